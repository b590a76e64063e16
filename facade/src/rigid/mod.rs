//! Rigid bodies with their colliders, contacts and sensors, and the engine that steps them.
//!
//! This is the lowest layer. It knows no area: it tells an [`Observer`] what those must follow.

mod api;
mod body;
mod changes;
mod collider;
mod contact;
mod dispatch;
mod joint_slots;
mod notice;
mod resume;
mod rewind;
mod settings;
mod state;
mod step;
mod validate;

use std::ops::Deref;

pub(crate) use self::body::{
    Bodies, BodyRecord, KinematicTarget, Load, Owner, RESTING_GAP, body_slot, limit_length,
};
pub use self::body::{Body, BodyDesc, BodyEdit, BodyMut, BodyState, BodyView};
pub(crate) use self::changes::Changes;
pub use self::collider::{Collider, ColliderDesc, ColliderEdit, ColliderMut, ColliderView};
pub(crate) use self::collider::{ColliderRecord, collider_slot, keep_nearest};
pub use self::contact::{Contact, ContactPoint};
pub(crate) use self::dispatch::{AsBackend, BUILT_IN, BuiltIn, Dispatch};
pub(crate) use self::notice::{Notice, Observer};
pub(crate) use self::state::{RigidState, storable};
use self::step::Scratch;
pub(crate) use self::step::{Clock, EngineStep};
pub use self::step::{MovedBody, Step, StepStatistics};
use crate::backend::{ArticulationBackend, Backend, SavedState};
use crate::{Capability, Engine, Error, Event, Result, WorldDesc};

/// The engine, and the world's own copy of what is in it. Reading goes through [`RigidState`].
pub(crate) struct Rigid {
    state: RigidState,
    backend: Dispatch,
    scratch: Scratch,
    /// The capabilities that the world has, from the engine or from above it, in order.
    usable: Vec<Capability>,
}

impl Deref for Rigid {
    type Target = RigidState;

    #[inline]
    fn deref(&self) -> &RigidState {
        &self.state
    }
}

impl Rigid {
    /// With no bodies yet. Its ids carry `tag`.
    pub(crate) fn new(
        desc: WorldDesc,
        tag: u16,
        backend: Dispatch,
        mut usable: Vec<Capability>,
    ) -> Self {
        usable.sort_unstable();
        Self { state: RigidState::new(desc, tag), backend, scratch: Scratch::default(), usable }
    }

    pub(crate) fn engine(&self) -> Engine {
        self.backend().info().engine
    }

    pub(crate) fn dispatch(&self) -> &Dispatch {
        &self.backend
    }

    #[inline]
    pub(crate) fn backend(&self) -> &dyn Backend {
        self.backend.get()
    }

    /// The engine, for an area's own objects. Bodies and colliders change only through `Rigid`.
    #[inline]
    pub(crate) fn backend_mut(&mut self) -> &mut dyn Backend {
        self.backend.get_mut()
    }

    /// The same, with the state to read meanwhile.
    pub(crate) fn state_and_backend(&mut self) -> (&RigidState, &mut dyn Backend) {
        (&self.state, self.backend.get_mut())
    }

    pub(crate) fn has(&self, capability: Capability) -> bool {
        self.usable.binary_search(&capability).is_ok()
    }

    /// Refuses a call that needs a feature which the world lacks.
    pub(crate) fn require(&self, capability: Capability) -> Result<()> {
        if self.has(capability) {
            return Ok(());
        }
        Err(Error::Unsupported { capability, engine: self.engine() })
    }

    /// Refuses with every one of `needed` that the world lacks.
    pub(crate) fn require_all(&self, needed: &[Capability]) -> Result<()> {
        let mut capabilities = Vec::from_iter(needed.iter().copied().filter(|&it| !self.has(it)));
        capabilities.sort_unstable();
        capabilities.dedup();
        if capabilities.is_empty() {
            return Ok(());
        }
        Err(Error::MissingCapabilities { capabilities, engine: self.engine() })
    }

    /// The engine's articulations, if this world's links are those and not bodies on joints.
    pub(crate) fn native_articulations(&self) -> Option<&dyn ArticulationBackend> {
        // Links in reduced coordinates take no axis locks, and the joint stage cannot move them.
        let is_emulated = self.state.desc.planar || self.has(Capability::JointCorrections);
        self.backend().articulations().filter(|_| !is_emulated)
    }

    pub(crate) fn push_event(&mut self, event: Event) {
        self.state.events.push(event);
    }

    /// What changed since the corrections last emptied this list.
    pub(crate) fn changes_mut(&mut self) -> &mut Changes {
        &mut self.state.changes
    }

    /// All that it takes to resume bit for bit, if the engine can.
    pub(crate) fn save(&mut self) -> Result<Option<(RigidState, SavedState)>> {
        let Some(engine) = self.backend.get_mut().checkpoints_mut() else { return Ok(None) };
        Ok(Some((self.state.clone(), engine.save()?)))
    }

    pub(crate) fn restore(&mut self, (state, saved): &(RigidState, SavedState)) -> Result<()> {
        let (capability, engine) = (Capability::ExactCheckpoints, self.engine());
        let backend = self.backend.get_mut().checkpoints_mut();
        backend.ok_or(Error::Unsupported { capability, engine })?.restore(saved)?;
        self.state.clone_from(state);
        Ok(())
    }
}
