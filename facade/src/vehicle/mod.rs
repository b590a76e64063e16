//! Vehicles: wheels on a dynamic body.
//!
//! The ground under the wheels, the springs' rates, the steering, the lean and the gearbox are
//! worked out here for every vehicle. Then either the engine's own vehicle or [`shared`] solves the step.

mod api;
mod desc;
mod edit;
mod gears;
mod ground;
mod hooks;
mod layout;
mod lean;
mod lifecycle;
mod presets;
mod setters;
mod shared;
mod step;
mod stored;
mod view;

use anyphys_core::internal::Id;
use rustc_hash::FxHashMap;

pub use self::desc::{Chassis, DrivenAxles, VehicleDesc, VehicleState, WheelSpin};
pub use self::edit::VehicleEdit;
use self::gears::Gears;
pub(crate) use self::stored::Tread;
pub use self::view::{Vehicle, VehicleMut, VehicleView, Wheel, WheelContact};
use crate::backend::{Backend, VehicleBackend, VehicleSlot, VehicleSpec, WheelDrive, WheelMotion};
use crate::rigid::body_slot;
use crate::store::{Arena, BoundsTree, IdOrder, SlotSet};
use crate::{BodyId, Capability, Error, Result, VehicleId};

/// The vehicles of a world.
#[derive(Clone, Debug)]
pub(crate) struct Vehicles {
    records: Arena<VehicleId, VehicleRecord>,
    by_chassis: FxHashMap<BodyId, VehicleId>,
    /// Where the wheels of each may be.
    wheels: BoundsTree<VehicleSlot>,
    /// The bodies that a vehicle of the engine's own bears on in this substep.
    borne: SlotSet,
    /// Memory that substeps reuse.
    tyres: Vec<shared::Tyre>,
}

impl Vehicles {
    /// The ids that it hands out next.
    pub(crate) fn unused_ids(&self) -> IdOrder<VehicleId> {
        self.records.unused()
    }

    /// Fixes the ids that its next objects get, while it has none.
    pub(crate) fn reserve_ids(&mut self, order: &IdOrder<VehicleId>) -> Result<()> {
        self.records.reserve_ids(order)
    }

    /// Each vehicle as a description that would create it again on its chassis.
    pub(crate) fn descs(&self) -> impl Iterator<Item = (VehicleId, VehicleDesc)> {
        self.records.iter().map(|(id, record)| (id, record.stored().0))
    }

    pub(crate) fn of_chassis(&self, body: BodyId) -> Option<VehicleId> {
        self.by_chassis.get(&body).copied()
    }

    /// Whether a body is the chassis of a vehicle of the engine's own, or has a wheel of one on it.
    pub(crate) fn engine_bears_on(&self, body: BodyId) -> bool {
        self.borne.contains(body.index())
    }

    fn list_borne_bodies(&mut self) {
        self.borne.clear();
        for (_, record) in self.records.iter().filter(|(_, record)| record.is_native) {
            let grounds = record.contacts.iter().flatten().filter_map(|wheel| wheel.target.body());
            grounds.chain([record.chassis]).for_each(|body| self.borne.set(body.index(), true));
        }
    }
}

#[derive(Clone, Debug)]
struct VehicleRecord {
    /// With an existing chassis, and no state.
    desc: VehicleDesc,
    chassis: BodyId,
    state: VehicleState,
    /// Whether the engine's own vehicle simulates it.
    is_native: bool,
    /// Whether the engine holds that vehicle now.
    is_attached: bool,
    /// Whether the ground may have changed while it slept.
    is_disturbed: bool,
    // Each has an entry for each wheel.
    drives: Vec<WheelDrive>,
    motions: Vec<WheelMotion>,
    contacts: Vec<Option<WheelContact>>,
}

impl VehicleDesc {
    fn gears(&self) -> Gears<'_> {
        Gears { engine: &self.engine, gearbox: &self.gearbox }
    }
}

impl VehicleRecord {
    /// What the engine is told in order to create it.
    fn spec(&self, id: VehicleId) -> VehicleSpec<'_> {
        let (desc, chassis) = (&self.desc, body_slot(self.chassis));
        let mut spec = VehicleSpec::new(vehicle_slot(id), chassis, &desc.wheels, &desc.engine);
        (spec.kind, spec.forward, spec.up) = (desc.kind, desc.forward, desc.up);
        spec.differentials = &desc.differentials;
        (spec.limited_slip, spec.max_lean) = (desc.limited_slip, desc.max_lean);
        spec
    }
}

fn vehicle_slot(id: VehicleId) -> VehicleSlot {
    VehicleSlot(id.index())
}

fn native(backend: &mut dyn Backend) -> Result<&mut dyn VehicleBackend> {
    let (capability, engine) = (Capability::WheeledVehicles, backend.info().engine);
    backend.vehicles_mut().ok_or(Error::Unsupported { capability, engine })
}
