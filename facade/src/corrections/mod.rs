//! What the world corrects in every engine's step, unless `WorldDesc::corrections` is off.
//!
//! Before the engine steps, [`Watches`] picks the bodies that an engine would get wrong, and
//! [`Takeover`] steps their islands on the contact and joint stages. Afterwards its result replaces
//! the engine's. An island that it cannot take stays the engine's, and the [`backstop`] keeps that out
//! of the level. [`Screens`], [`Rest`] and [`Leads`] act on all bodies.

mod backstop;
mod gather;
mod lead;
mod movers;
mod near;
mod pace;
mod rest;
mod rise;
mod screens;
mod seeds;
mod support;
mod survey;
mod takeover;
mod watch;

use anyphys_core::internal::Id;
use anyphys_stage::Memory;
use glam::Vec3;
use rustc_hash::FxHashMap;

use self::lead::Leads;
use self::rest::Rest;
use self::rise::Rise;
use self::screens::Screens;
pub(crate) use self::support::support;
use self::survey::Survey;
use self::takeover::{Knowledge, Takeover};
use self::watch::{Watches, handling};
use crate::backend::{Backend, BodySlot, StepOutput};
use crate::body::{BodyRecord, Load, body_slot, limit_length};
use crate::joint::{Handling, Joints};
use crate::store::SlotSet;
use crate::world::State;
use crate::{BodyId, ColliderId, Result};

/// This area's part of a world's state. All of it is a cache, which a snapshot leaves out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Corrections {
    /// The bodies that were made, moved or changed since the last step.
    changed: SlotSet,
    watches: Watches,
    screens: Screens,
    rest: Rest,
    leads: Leads,
    memory: Memory,
    /// The bodies that the stage stepped when they last moved.
    on_stage: SlotSet,
}

/// Memory that steps reuse.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    survey: Survey,
    takeover: Takeover,
    near: Vec<ColliderId>,
}

impl Workspace {
    /// Tells the joints that the stage solved in the last substep their reactions.
    pub(crate) fn book_reactions(&self, joints: &mut Joints, backend: &dyn Backend) {
        let (replaced, on_top) = self.takeover.joints();
        joints.book(replaced, None);
        joints.book(on_top, Some(backend));
    }
}

/// A substep that is about to be taken, or was taken and is not yet read back.
#[derive(Clone, Copy)]
pub(crate) struct Substep<'a> {
    pub(crate) state: &'a State,
    /// The game's loads and the world's own.
    pub(crate) loads: &'a FxHashMap<BodySlot, Load>,
    /// Its length, and that of the step which it is part of, in seconds.
    pub(crate) dt: f32,
    pub(crate) span: f32,
}

impl Substep<'_> {
    /// What gravity and its load give a dynamic body, in m/s², and the torque on it.
    #[inline]
    fn drive(&self, slot: BodySlot, body: &BodyRecord) -> (Vec3, Vec3) {
        let desc = &self.state.desc;
        let mut acceleration = desc.gravity * body.options.gravity_scale;
        let mut torque = Vec3::ZERO;
        if !self.loads.is_empty()
            && let Some(load) = self.loads.get(&slot)
        {
            // More than turns the body round at its speed cap would only overflow.
            let (speed, spin) = body.speed_caps(desc);
            let heaviest = body.mass.inertia.moments.max_element();
            let most = |cap: f32, mass: f32| (2.0 * cap * mass / self.dt).min(1e18);
            acceleration += limit_length(load.force, most(speed, body.mass.mass)) / body.mass.mass;
            torque = limit_length(load.torque, most(spin, heaviest));
        }
        (body.locks(desc).free_linear(acceleration), torque)
    }
}

impl Corrections {
    /// A body entered the engine.
    pub(crate) fn body_entered(&mut self, body: BodyId) {
        self.body_changed(body);
        self.body_woken(body);
        self.velocity_sent(body);
    }

    /// A body left the engine, was teleported, or got other colliders, mass or options.
    pub(crate) fn body_changed(&mut self, body: BodyId) {
        self.changed.set(body.index(), true);
    }

    /// A collider is about to be removed, or to leave the engine with its body.
    pub(crate) fn collider_left(&mut self, collider: ColliderId) {
        self.screens.forget(collider);
    }

    /// The engine was given a body's velocity as the world holds it.
    pub(crate) fn velocity_sent(&mut self, body: BodyId) {
        self.leads.forget(body_slot(body));
        self.watches.disturb(body_slot(body));
    }

    /// A body's countdown to sleep starts anew.
    pub(crate) fn body_woken(&mut self, body: BodyId) {
        self.rest.restart(body_slot(body));
    }

    /// `offset` was subtracted from every position.
    pub(crate) fn origin_shifted(&mut self, offset: Vec3) {
        self.rest.shift_origin(offset);
        self.screens.renew_all();
        self.watches.calm.clear();
    }

    /// Whether the stage stepped a body when it last moved, and not the engine.
    pub(crate) fn was_on_stage(&self, body: BodySlot) -> bool {
        self.on_stage.contains(body.0)
    }

    fn knowledge(&mut self) -> Knowledge<'_> {
        Knowledge { watches: &mut self.watches, rest: &self.rest, memory: &self.memory }
    }

    /// Readies the engine for a substep, and steps the islands that it would get wrong.
    pub(crate) fn before(
        &mut self,
        substep: Substep<'_>,
        backend: &mut dyn Backend,
        workspace: &mut Workspace,
    ) -> Result<()> {
        let Workspace { survey, takeover, near } = workspace;
        if self.changed.len() > 0 || self.screens.is_stale() {
            self.watches.renew(substep.state, &self.changed, backend)?;
            self.screens.renew(substep.state, &self.changed, backend, near)?;
            self.changed.clear();
        }
        let round = self.rest.poll(substep, &mut self.watches, backend)?;
        if round.is_some() {
            self.watches.crowded.clear();
        }
        survey.run(substep, &mut self.watches, backend, round);
        self.watches.follow_locks(substep.state, backend)?;
        takeover.run(substep, backend, self.knowledge());
        self.leads.give(substep, backend)
    }

    /// Corrects the engine's `output`, and the engine to match.
    pub(crate) fn after(
        &mut self,
        substep: Substep<'_>,
        backend: &mut dyn Backend,
        workspace: &mut Workspace,
        output: &mut StepOutput,
    ) -> Result<()> {
        let Workspace { takeover, near, .. } = workspace;
        self.leads.take(substep, backend.integration_steps(), &mut output.moved);
        let rise = Rise::new(substep);
        for motion in &mut output.moved {
            if self.on_stage.len() > 0 {
                self.on_stage.set(motion.body.0, false);
            }
            if self.watches.foresee(substep, motion) && !rise.is_suspect(motion) {
                continue;
            }
            let Some((id, body)) = substep.state.bodies.records.at(motion.body.0) else { continue };
            if body.sleeping && handling(substep.state, id, body) >= Handling::Stage {
                takeover.woken.push(id);
            }
            if !backstop::is_due(body, &self.watches, motion) {
                rise.steady(substep, body, motion);
            } else if !takeover.has_seen_to(motion.body)
                && backstop::hold_back(substep, backend, near, motion, &mut output.contacts)?
            {
                self.leads.forget(motion.body);
                self.watches.disturb(motion.body);
            }
        }
        takeover.catch_up(substep, backend, self.knowledge(), &output.moved);
        for slot in takeover.bodies() {
            self.leads.forget(slot);
            self.watches.disturb(slot);
            self.on_stage.set(slot.0, true);
        }
        takeover.commit(substep.state, backend, output, &mut self.memory)
    }
}
