//! Brings the vehicles back to those of a saved state. Their impulses follow with Jolt's own state.

use std::sync::Arc;

use anyphys_core::backend::{BodySlot, SlotMap, VehicleBackend, VehicleSlot, VehicleSpec};
use anyphys_core::{Differential, Result, VehicleEngine, VehicleKind, WheelDesc};
use glam::Vec3;

use super::{Controls, WheelDrive};
use crate::JoltBackend;

/// A `VehicleSpec` that owns its parts.
pub(super) struct Blueprint {
    chassis: BodySlot,
    kind: VehicleKind,
    forward: Vec3,
    up: Vec3,
    wheels: Vec<WheelDesc>,
    engine: VehicleEngine,
    differentials: Vec<Differential>,
    limited_slip: Option<f32>,
    max_lean: f32,
}

impl Blueprint {
    pub(super) fn of(spec: &VehicleSpec<'_>) -> Self {
        let VehicleSpec { chassis, kind, forward, up, limited_slip, max_lean, .. } = *spec;
        let (wheels, engine) = (spec.wheels.to_vec(), spec.engine.clone());
        let differentials = spec.differentials.to_vec();
        Self { chassis, kind, forward, up, wheels, engine, differentials, limited_slip, max_lean }
    }

    fn spec(&self, slot: VehicleSlot) -> VehicleSpec<'_> {
        let mut spec = VehicleSpec::new(slot, self.chassis, &self.wheels, &self.engine);
        (spec.kind, spec.forward, spec.up) = (self.kind, self.forward, self.up);
        spec.differentials = &self.differentials;
        (spec.limited_slip, spec.max_lean) = (self.limited_slip, self.max_lean);
        spec
    }
}

pub(crate) type Saved = SlotMap<VehicleSlot, SavedVehicle>;

pub(crate) struct SavedVehicle {
    blueprint: Arc<Blueprint>,
    controls: Option<Controls>,
    wheels: Vec<WheelDrive>,
}

pub(crate) fn save(backend: &JoltBackend) -> Saved {
    let mut saved = Saved::default();
    for (slot, vehicle) in backend.vehicles.vehicles.iter() {
        let (blueprint, wheels) = (vehicle.blueprint.clone(), vehicle.wheels.clone());
        saved.insert(slot, SavedVehicle { blueprint, controls: vehicle.controls, wheels });
    }
    saved
}

/// Removes the vehicles that are not the saved ones, or whose chassis is about to go.
pub(crate) fn discard(
    backend: &mut JoltBackend,
    saved: &Saved,
    is_doomed: impl Fn(BodySlot) -> bool,
) -> Result<()> {
    let stale = backend.vehicles.vehicles.iter().filter(|(slot, vehicle)| {
        // Only a new vehicle is like one that was never driven.
        let same = |saved: &SavedVehicle| {
            Arc::ptr_eq(&saved.blueprint, &vehicle.blueprint) && saved.controls.is_some()
        };
        !saved.get(*slot).is_some_and(same) || is_doomed(vehicle.chassis)
    });
    let stale: Vec<_> = stale.map(|(slot, _)| slot).collect();
    stale.into_iter().try_for_each(|slot| backend.remove_vehicle(slot))
}

/// Creates the saved vehicles that are missing, and gives all what they had last been given.
pub(crate) fn remake(backend: &mut JoltBackend, saved: &Saved) -> Result<()> {
    for (slot, saved) in saved.iter() {
        if !backend.vehicles.vehicles.contains(slot) {
            backend.create_vehicle(&saved.blueprint.spec(slot))?;
        }
        let vehicle = backend.vehicles.vehicles.find_mut(slot)?;
        vehicle.blueprint = saved.blueprint.clone();
        vehicle.controls = saved.controls;
        vehicle.wheels.clone_from(&saved.wheels);
        vehicle.drive();
    }
    Ok(())
}
