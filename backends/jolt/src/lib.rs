//! The [Jolt Physics](https://github.com/jrouwe/JoltPhysics) backend of anyphys.
//!
//! Games turn on the `jolt` feature of `anyphys` and need nothing from this crate.

// A new kind of joint, shape or edit must be named in every `match` on its enum.
#![warn(clippy::wildcard_enum_match_arm)]
// For the same bits on every platform.
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::iter_over_hash_type))]

#[cfg(target_arch = "wasm32")]
extern crate anyphys_wasm_jolt as oxijolt_sys;

mod body;
mod character;
mod checkpoint;
mod collider;
mod contacts;
mod edits;
mod joint;
mod query;
mod raw;
mod shape;
mod soft_body;
mod support;
mod tables;
mod vehicle;

use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use anyphys_core::backend::{
    Backend, BodyMotion, BodySlot, CharacterBackend, CheckpointBackend, CouplingBackend,
    JointBackend, SoftBodyBackend, StepOutput, VehicleBackend,
};
use anyphys_core::validate::Validate;
use anyphys_core::{Capability, Engine, EngineInfo, Error, Result, Support, WorldDesc};
use glam::Vec3;

use crate::edits::OpenBodies;
use crate::raw::{Needs, System};
pub use crate::support::support;
use crate::tables::Tables;

/// The version of Jolt.
pub const VERSION: &str = "5.6.0";

/// One Jolt world.
pub struct JoltBackend {
    pub(crate) joints: joint::Joints,
    pub(crate) vehicles: vehicle::Vehicles,
    pub(crate) soft_bodies: soft_body::SoftBodies,
    pub(crate) tables: Tables,
    open: OpenBodies,
    /// How many bodies need the contact listener.
    listeners: u32,
    /// How many bodies have CCD.
    swept: u32,
    /// Whether stiff joints get more iterations than the world's, which the game did not choose.
    adapts_iterations: bool,
    /// Shared with its saved states, and with no others.
    identity: Arc<()>,
    pub(crate) system: System,
}

impl JoltBackend {
    /// An empty world. The first one also starts Jolt.
    pub fn new(desc: &WorldDesc) -> Result<Self> {
        Ok(Self {
            system: System::new(&desc.clone().validated()?)?,
            joints: Default::default(),
            adapts_iterations: desc.jolt.velocity_iterations.is_none(),
            vehicles: Default::default(),
            soft_bodies: Default::default(),
            tables: Tables::default(),
            open: OpenBodies::default(),
            listeners: 0,
            swept: 0,
            identity: Arc::default(),
        })
    }
}

impl Backend for JoltBackend {
    fn info(&self) -> EngineInfo {
        EngineInfo::new(Engine::Jolt, VERSION)
    }

    fn support(&self, capability: Capability) -> Support {
        support(capability)
    }

    fn set_gravity(&mut self, gravity: Vec3) {
        self.system.set_gravity(gravity);
    }

    fn shift_origin(&mut self, offset: Vec3) -> Result<()> {
        if !offset.is_finite() {
            return Err(Error::invalid("offset", offset, "finite"));
        }
        for (_, body) in self.tables.bodies.iter() {
            let mut pose = self.system.pose(&body.raw);
            pose.position -= offset;
            self.system.set_pose(&body.raw, &pose);
        }
        self.tables.journal.touch(self.tables.bodies.iter().map(|(slot, _)| slot));
        joint::shift_origin(self, offset);
        soft_body::shift_origin(self, offset);
        // Moving a body only ever widens the bounds above it.
        self.system.rebuild_broad_phase();
        Ok(())
    }

    fn step(&mut self, dt: f32, output: &mut StepOutput) -> Result<()> {
        if !(dt > 0.0 && dt.is_finite()) {
            return Err(Error::invalid("dt", dt, "finite and above zero"));
        }
        self.close_compounds()?;
        soft_body::before_step(self, dt);

        let needs = Needs { listener: self.listeners > 0, sweeps: self.swept > 0 };
        let outcome = self.system.step(dt, &self.tables, &needs)?;
        output.moved.extend(outcome.motions.iter().map(|motion| {
            BodyMotion::new(
                BodySlot(motion.slot),
                motion.pose.into(),
                motion.linear_velocity,
                motion.angular_velocity,
                motion.sleeping,
            )
        }));
        self.tables.journal.touch(outcome.motions.iter().map(|motion| BodySlot(motion.slot)));
        for manifold in outcome.manifolds {
            self.tables.read_contacts(manifold, &mut output.contacts);
        }
        output.contacts_dropped = outcome.contacts_dropped;
        self.tables.rules.end_step();
        Ok(())
    }

    fn checkpoints_mut(&mut self) -> Option<&mut dyn CheckpointBackend> {
        Some(self)
    }

    fn joints(&self) -> Option<&dyn JointBackend> {
        Some(self)
    }

    fn joints_mut(&mut self) -> Option<&mut dyn JointBackend> {
        Some(self)
    }

    fn couplings_mut(&mut self) -> Option<&mut dyn CouplingBackend> {
        Some(self)
    }

    fn characters(&self) -> Option<&dyn CharacterBackend> {
        Some(self)
    }

    fn characters_mut(&mut self) -> Option<&mut dyn CharacterBackend> {
        Some(self)
    }

    fn vehicles(&self) -> Option<&dyn VehicleBackend> {
        Some(self)
    }

    fn vehicles_mut(&mut self) -> Option<&mut dyn VehicleBackend> {
        Some(self)
    }

    fn soft_bodies(&self) -> Option<&dyn SoftBodyBackend> {
        Some(self)
    }

    fn soft_bodies_mut(&mut self) -> Option<&mut dyn SoftBodyBackend> {
        Some(self)
    }
}

impl Drop for JoltBackend {
    fn drop(&mut self) {
        // The system frees its bodies and joints itself.
        vehicle::release(self);
    }
}

impl Debug for JoltBackend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("JoltBackend").finish_non_exhaustive()
    }
}

#[cold]
pub(crate) fn failure(message: impl Display) -> Error {
    Error::engine_failed(Engine::Jolt, message)
}

/// For a change that is newer than this backend.
#[cold]
pub(crate) fn unknown(change: &impl Debug) -> Error {
    failure(format_args!("it cannot apply {change:?}"))
}
