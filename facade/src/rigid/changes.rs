//! What was done to bodies since the last substep, for the caches of the corrections.

use anyphys_core::internal::Id;

use crate::store::SlotSet;
use crate::{BodyId, ColliderId};

/// It grows with the number of slots, not of calls.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    /// Bodies that entered or left the engine, were teleported, or got other colliders, mass or
    /// options.
    pub(crate) changed: SlotSet,
    /// Bodies whose velocity the engine was given as the world holds it.
    pub(crate) velocity_sent: SlotSet,
    /// Bodies whose countdown to sleep started anew.
    pub(crate) woken: SlotSet,
    /// The first collider to leave each slot. No later one there has been in a substep.
    left: Vec<ColliderId>,
    left_slots: SlotSet,
}

impl Changes {
    pub(super) fn body_entered(&mut self, body: BodyId) {
        self.body_changed(body);
        self.body_woken(body);
        self.velocity_sent(body);
    }

    #[inline]
    pub(super) fn body_changed(&mut self, body: BodyId) {
        self.changed.set(body.index(), true);
    }

    #[inline]
    pub(super) fn velocity_sent(&mut self, body: BodyId) {
        self.velocity_sent.set(body.index(), true);
    }

    #[inline]
    pub(super) fn body_woken(&mut self, body: BodyId) {
        self.woken.set(body.index(), true);
    }

    pub(super) fn collider_left(&mut self, collider: ColliderId) {
        if !self.left_slots.contains(collider.index()) {
            self.left_slots.toggle(collider.index());
            self.left.push(collider);
        }
    }

    /// Takes the colliders that were removed, or left the engine with their bodies.
    pub(crate) fn drain_left(&mut self) -> impl Iterator<Item = ColliderId> {
        self.left_slots.clear();
        self.left.drain(..)
    }
}
