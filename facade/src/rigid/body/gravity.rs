//! Bodies that feel another gravity than the world's.
//!
//! An engine has one gravity. Such a body gets none from it, and its weight as a load. So does one
//! that floats: a body that wakes within the engine's step has no load in it, and must not drop.

use anyphys_core::internal::{Id, SharedSlotMap};
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::{BodyRecord, Load, body_slot};
use crate::backend::{BodyChange, BodySlot};
use crate::rigid::{AsBackend, Rigid, RigidState};
use crate::store::SlotSet;
use crate::{BodyId, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Gravities {
    /// What the game gave to single bodies.
    own: FxHashMap<BodySlot, Vec3>,
    /// The bodies whose weight is a load in the present substep, and the gravity that each feels.
    weighed: SlotSet,
    felt: SharedSlotMap<BodySlot, Vec3>,
    /// Whether any body has ever been among those.
    is_used: bool,
}

impl Gravities {
    #[inline]
    pub(crate) fn own(&self, id: BodyId) -> Option<Vec3> {
        self.own.get(&body_slot(id)).copied()
    }

    #[inline]
    pub(crate) fn has_own(&self) -> bool {
        !self.own.is_empty()
    }

    /// Whether a body's weight is a load in the present substep.
    #[inline]
    pub(crate) fn is_weighed(&self, id: BodyId) -> bool {
        self.weighed.contains(id.index())
    }

    #[inline]
    pub(in crate::rigid) fn set_own(&mut self, id: BodyId, gravity: Option<Vec3>) {
        match gravity {
            Some(gravity) => _ = self.own.insert(body_slot(id), gravity),
            None if self.own.is_empty() => {}
            None => _ = self.own.remove(&body_slot(id)),
        }
    }

    pub(in crate::rigid) fn begin_substep(&mut self) {
        self.weighed.clear();
    }
}

impl BodyRecord {
    /// The factor with which the engine applies the world's gravity to it.
    #[inline]
    pub(crate) fn engine_gravity_scale(&self) -> f32 {
        if self.weight_is_load { 0.0 } else { self.options.gravity_scale }
    }
}

impl RigidState {
    /// The gravity around a body in the present substep, before its own factor, in m/s².
    #[inline]
    pub(crate) fn gravity_around(&self, slot: BodySlot) -> Vec3 {
        let Gravities { weighed, felt, .. } = &self.bodies.gravities;
        let felt = weighed.contains(slot.0).then(|| felt.get(slot)).flatten();
        *felt.unwrap_or(&self.desc.gravity)
    }
}

impl Rigid {
    /// Has a dynamic body feel `gravity` in the coming substep. The caller adds its weight as a load.
    #[inline]
    pub(crate) fn take_over_weight(&mut self, id: BodyId, gravity: Vec3) {
        let gravities = &mut self.state.bodies.gravities;
        gravities.weighed.set(id.index(), true);
        gravities.felt.insert(body_slot(id), gravity);
        gravities.is_used = true;
    }

    /// A body's weight, and the loads of the game and of the coming substep so far.
    pub(crate) fn outside_load(&self, id: BodyId) -> Load {
        let (bodies, slot) = (&self.state.bodies, body_slot(id));
        let mut load = bodies.loads.get(&slot).copied().unwrap_or_default();
        if !bodies.gravities.is_weighed(id) {
            load.force +=
                self.state.desc.gravity * bodies[id].options.gravity_scale * bodies[id].mass.mass;
        }
        if let Some(more) = self.substep_load(slot) {
            load.add(more.force, more.torque);
        }
        load
    }

    /// Turns the engine's gravity off for the bodies whose weight was taken over, and on for the others.
    pub(crate) fn send_weights(&mut self) -> Result<()> {
        let (bodies, world) = (&mut self.state.bodies, &self.state.desc);
        if !bodies.gravities.is_used {
            return Ok(());
        }
        let awake = bodies.awake().iter().filter_map(|slot| bodies.at(slot));
        let wrong =
            awake.filter(|&(id, body)| body.weight_is_load != bodies.gravities.is_weighed(id));
        for id in Vec::from_iter(wrong.map(|(id, _)| id)) {
            let body = &mut bodies.records[id];
            body.weight_is_load = !body.weight_is_load;
            self.backend
                .get_mut()
                .update_body(body_slot(id), &BodyChange::Options(body.engine_options(world)))?;
        }
        Ok(())
    }
}
