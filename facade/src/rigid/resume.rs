//! Putting back what a snapshot holds and no call of a game's can make.

use anyphys_core::internal::Id;
use anyphys_core::validate;

use super::{Clock, KinematicTarget, Rigid, body_slot};
use crate::store::IdOrder;
use crate::{BodyId, BodyKind, Capability, ColliderId, Contact, Result};

impl Rigid {
    /// Fixes the ids that the next bodies and colliders get, while there are none.
    pub(crate) fn reserve_ids(
        &mut self,
        bodies: &IdOrder<BodyId>,
        colliders: &IdOrder<ColliderId>,
    ) -> Result<()> {
        self.state.bodies.records.reserve_ids(bodies)?;
        self.state.colliders.reserve_ids(colliders)
    }

    pub(crate) fn resume_required(&mut self, required: Vec<Capability>) {
        self.state.desc.required = required;
    }

    pub(crate) fn resume_clock(&mut self, clock: Clock) -> Result<()> {
        validate::in_range("carried", clock.carried, 0.0..=0.001)?;
        self.state.clock = clock;
        Ok(())
    }

    /// `force` is in newtons, and `announced` is whether its begin event went out.
    pub(crate) fn resume_contact(
        &mut self,
        colliders: [ColliderId; 2],
        contact: Contact,
        force: f32,
        announced: bool,
    ) -> Result<()> {
        self.check_pair(colliders)?;
        self.state.adopt_contact(colliders, contact, force, announced)
    }

    /// `pair` is a sensor and its visitor.
    pub(crate) fn resume_visit(&mut self, pair: [ColliderId; 2]) -> Result<()> {
        self.check_pair(pair)?;
        self.state.set_visit(pair, true);
        self.state.sensors.mark(self.state.colliders[pair[0]].body);
        Ok(())
    }

    /// Forgets the events that making the world has raised.
    pub(crate) fn clear_events(&mut self) {
        self.state.events.waiting.clear();
        self.state.bodies.sleep_changed.clear();
    }

    /// Has a kinematic body stop when the next step begins.
    pub(crate) fn resume_arrival(&mut self, body: BodyId) -> Result<()> {
        let record = self.body(body)?;
        let is_kinematic = record.enabled && record.kind == BodyKind::Kinematic;
        validate::require("body", body, is_kinematic, "kinematic and enabled")?;
        self.state.bodies.targets.insert(body_slot(body), KinematicTarget::Arrived);
        Ok(())
    }

    /// Has the next step report that a body fell asleep or woke.
    pub(crate) fn resume_sleep_change(&mut self, body: BodyId) -> Result<()> {
        self.body(body)?;
        self.state.bodies.sleep_changed.set(body.index(), true);
        Ok(())
    }

    fn check_pair(&self, pair: [ColliderId; 2]) -> Result<()> {
        let bodies = [self.colliders.get(pair[0])?.body, self.colliders.get(pair[1])?.body];
        let is_possible =
            bodies[0] != bodies[1] && bodies.iter().all(|&it| self.bodies[it].enabled);
        validate::require(
            "colliders[1]",
            pair[1],
            is_possible,
            "on another body, with both enabled",
        )
        .map(drop)
    }
}
