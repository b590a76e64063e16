//! Soft bodies, on Jolt's XPBD solver.

mod raw;
pub(crate) mod rollback;

use std::sync::Arc;

use anyphys_core::backend::{
    SlotMap, SoftBodyBackend, SoftBodyChange, SoftBodySlot, SoftBodySpec, SoftHold, SoftModel,
};
use anyphys_core::internal::Portable;
use anyphys_core::{Capability, Engine, Error, Result, Support};
use glam::Vec3;

use self::raw::{RawSoftBody, SoftDrive};
use crate::{JoltBackend, failure, unknown};

/// Marks the user data of a soft body, above the flags of rigid ones.
const SOFT: u64 = 1 << 63;

/// The soft bodies of one world.
#[derive(Default)]
pub(crate) struct SoftBodies(SlotMap<SoftBodySlot, SoftBody>);

struct SoftBody {
    raw: RawSoftBody,
    model: Arc<SoftModel>,
    pressure: f32,
    /// The inverse masses that it was made with, from which Jolt ordered its constraints.
    first_inverse_masses: Arc<[f32]>,
    inverse_masses: Arc<[f32]>,
}

impl SoftBody {
    fn drive(&self, dt: f32) -> SoftDrive {
        // Each iteration is a small step, and edges give way by the square of its length. Small
        // bodies can afford more, short of where rounding shows in the velocities. Fine meshes need
        // more, or gain energy as they swing, and so does gas, which Jolt applies explicitly.
        let springs = self.model.springs.len() as f32;
        let rate = (240_000.0 / springs).clamp(600.0, 1200.0).max(8.5 * springs.sqrt());
        let rate = rate.max(12.0 * self.model.skin_frequency(self.pressure)).min(12_000.0);
        let iterations = (rate * dt).round().max(1.0);
        let part = dt / iterations;
        SoftDrive {
            iterations: iterations as u32,
            damping: -(-self.model.material.damping * part).portable_exp_m1() / part,
            pressure: self.pressure * self.model.gas_volume,
            sleep_speed: SoftModel::SLEEP_SPEED,
        }
    }
}

fn inverse_masses(model: &SoftModel, holds: &[SoftHold]) -> Result<Arc<[f32]>> {
    let mut inverse_masses: Vec<_> = model.masses.iter().map(|mass| mass.recip()).collect();
    for hold in holds {
        if hold.attachment.is_some() {
            let capability = Capability::TwoWayAttachments;
            return Err(Error::Unsupported { capability, engine: Engine::Jolt });
        }
        inverse_masses[hold.vertex as usize] = 0.0;
    }
    Ok(inverse_masses.into())
}

impl SoftBodyBackend for JoltBackend {
    fn create_soft_body(&mut self, spec: &SoftBodySpec<'_>) -> Result<()> {
        self.soft_bodies.0.check_free(spec.slot)?;
        spec.check()?;
        let (model, user_data) = (spec.model.clone(), SOFT | u64::from(spec.slot.0));
        let inverse_masses = inverse_masses(&model, spec.holds)?;
        let raw =
            RawSoftBody::new(&mut self.system, &model, spec.positions, &inverse_masses, user_data);
        let mut raw = raw.ok_or_else(|| failure("it has no room for another body"))?;
        raw.set_velocities(spec.velocities);
        self.tables.guest_filters.insert(user_data, model.filter);
        let (pressure, first_inverse_masses) = (spec.pressure, inverse_masses.clone());
        let body = SoftBody { raw, model, pressure, first_inverse_masses, inverse_masses };
        self.soft_bodies.0.insert(spec.slot, body);
        Ok(())
    }

    fn remove_soft_body(&mut self, slot: SoftBodySlot) -> Result<()> {
        let body = self.soft_bodies.0.take(slot)?;
        body.raw.destroy(&mut self.system);
        self.tables.guest_filters.remove(&(SOFT | u64::from(slot.0)));
        Ok(())
    }

    fn update_soft_body(&mut self, slot: SoftBodySlot, change: &SoftBodyChange<'_>) -> Result<()> {
        let body = self.soft_bodies.0.find_mut(slot)?;
        change.check(&body.model)?;
        match *change {
            SoftBodyChange::Velocities(velocities) => body.raw.set_velocities(velocities),
            SoftBodyChange::Holds(holds) => {
                body.inverse_masses = inverse_masses(&body.model, holds)?;
                body.raw.set_inverse_masses(&body.inverse_masses);
            }
            SoftBodyChange::Pressure(pressure) => body.pressure = pressure,
            SoftBodyChange::Wake => {}
            SoftBodyChange::Step { dt, forces, pins } => {
                if !forces.is_empty() {
                    // The push depends on this step's number of iterations.
                    body.raw.drive(&body.drive(dt));
                    body.raw.push(forces, dt);
                }
                pins.iter().for_each(|&(vertex, target)| body.raw.aim(vertex, target, dt));
                return Ok(());
            }
            _ => return Err(unknown(change)),
        }
        body.raw.wake(&mut self.system);
        Ok(())
    }

    fn is_soft_body_sleeping(&self, slot: SoftBodySlot) -> Result<bool> {
        Ok(!self.soft_bodies.0.find(slot)?.raw.is_awake())
    }

    fn read_soft_body(
        &self,
        slot: SoftBodySlot,
        positions: &mut [Vec3],
        velocities: &mut [Vec3],
    ) -> Result<()> {
        let body = self.soft_bodies.0.find(slot)?;
        body.model.check_lists(&[positions, velocities])?;
        body.raw.read(positions, velocities);
        Ok(())
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
pub(crate) fn support(capability: Capability) -> Support {
    match capability {
        Capability::TwoWayAttachments => {
            Support::unsupported("Jolt's constraints do not act on soft bodies.")
        }
        Capability::SoftAgainstSoft | Capability::SelfCollision => {
            Support::unsupported("Jolt collides a soft body's vertices with rigid bodies only.")
        }
        Capability::RopeRayCasts => Support::unsupported("Jolt's rays test faces only."),
        _ => Support::NATIVE,
    }
}

/// Sleepers are included, since Jolt simulates one in the step in which something wakes it.
pub(crate) fn before_step(backend: &mut JoltBackend, dt: f32) {
    for (_, body) in backend.soft_bodies.0.iter_mut() {
        let drive = body.drive(dt);
        body.raw.drive(&drive);
    }
}

/// The rigid bodies have been moved by `-offset` already.
pub(crate) fn shift_origin(backend: &mut JoltBackend, offset: Vec3) {
    for (_, body) in backend.soft_bodies.0.iter_mut() {
        body.raw.shift(&mut backend.system, offset);
    }
}
