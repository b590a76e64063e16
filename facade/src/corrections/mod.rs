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
mod nets;
mod pace;
mod poise;
mod rest;
mod rise;
mod screens;
mod seeds;
mod support;
mod survey;
mod takeover;
mod watch;

use anyphys_stage::Memory;
use glam::Vec3;
use rustc_hash::FxHashMap;

use self::lead::Leads;
use self::poise::Poises;
use self::rest::Rest;
use self::rise::Rise;
use self::screens::Screens;
pub(crate) use self::support::support;
use self::survey::Survey;
use self::takeover::{Knowledge, Takeover};
use self::watch::Watches;
use crate::areas::Areas;
use crate::backend::{Backend, BodySlot, StepOutput};
use crate::joint::Handling;
use crate::rigid::{BodyRecord, Changes, EngineStep, Load, Rigid, RigidState, limit_length};
use crate::store::SlotSet;
use crate::{BodyId, ColliderId, Result};

/// What the corrections remember between steps. All of it is a cache, which a snapshot leaves out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Corrections {
    /// The bodies that were made, moved or changed since the last step.
    changed: SlotSet,
    watches: Watches,
    screens: Screens,
    rest: Rest,
    leads: Leads,
    memory: Memory,
    poises: Poises,
}

/// Memory that steps reuse.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    survey: Survey,
    takeover: Takeover,
    near: Vec<ColliderId>,
}

/// A substep that is about to be taken, or was taken and is not yet read back.
#[derive(Clone, Copy)]
struct Substep<'a> {
    state: &'a RigidState,
    areas: &'a Areas,
    /// The game's loads and the world's own.
    loads: &'a FxHashMap<BodySlot, Load>,
    /// Its length, and that of the step which it is part of, in seconds.
    dt: f32,
    span: f32,
}

impl Substep<'_> {
    /// The most that a dynamic body's joints need the stage.
    #[inline]
    fn handling(&self, id: BodyId, body: &BodyRecord) -> Handling {
        let own = self.areas.joints.handling(id);
        if body.is_link() { own.max(Handling::Stage) } else { own }
    }

    /// What gravity and its load give a dynamic body, in m/s², and the torque on it.
    #[inline]
    fn drive(&self, slot: BodySlot, body: &BodyRecord) -> (Vec3, Vec3) {
        let desc = self.state.desc();
        let mut acceleration = desc.gravity * body.engine_gravity_scale();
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
    /// Has the engine take a substep of `dt` seconds, of a step of `span`, and corrects what it did.
    /// Returns whether the engine left contacts out.
    pub(crate) fn step(
        &mut self,
        rigid: &mut Rigid,
        areas: &mut Areas,
        workspace: &mut Workspace,
        dt: f32,
        span: f32,
    ) -> Result<bool> {
        self.follow(rigid.changes_mut());
        let dropped =
            rigid.step_engine(|EngineStep { state, loads, backend, output, on_stage }| {
                let substep = Substep { state, areas, loads, dt, span };
                self.before(substep, backend, workspace)?;
                backend.step(dt, output)?;
                self.after(substep, backend, workspace, output, on_stage)
            })?;
        let (replaced, on_top) = workspace.takeover.joints();
        areas.joints.store_reactions(replaced, None);
        areas.joints.store_reactions(on_top, Some(rigid.backend()));
        Ok(dropped)
    }

    /// `offset` was subtracted from every position.
    pub(crate) fn shift_origin(&mut self, rigid: &mut Rigid, offset: Vec3) {
        self.follow(rigid.changes_mut());
        self.rest.shift_origin(offset);
        self.screens.renew_all();
        self.watches.calm.clear();
    }

    /// Drops from the caches what `changes` have made wrong, and empties that list.
    fn follow(&mut self, changes: &mut Changes) {
        changes.drain_left().for_each(|collider| self.screens.forget(collider));
        changes.changed.iter().for_each(|slot| self.changed.set(slot, true));
        changes.woken.iter().for_each(|slot| self.rest.restart(BodySlot(slot)));
        for slot in changes.velocity_sent.iter().map(BodySlot) {
            self.leads.forget(slot);
            self.watches.disturb(slot);
        }
        [&mut changes.changed, &mut changes.woken, &mut changes.velocity_sent]
            .into_iter()
            .for_each(SlotSet::clear);
    }

    fn knowledge(&mut self) -> Knowledge<'_> {
        let Self { watches, rest, memory, poises, .. } = self;
        Knowledge { watches, rest, memory, poises }
    }

    /// Readies the engine for a substep, and steps the islands that it would get wrong.
    fn before(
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
            self.watches.nets.review(substep);
        }
        survey.run(substep, &mut self.watches, backend, round);
        self.watches.follow_locks(substep.state, backend)?;
        takeover.run(substep, backend, self.knowledge());
        self.leads.give(substep, backend)
    }

    /// Corrects the engine's `output`, and the engine to match.
    fn after(
        &mut self,
        substep: Substep<'_>,
        backend: &mut dyn Backend,
        workspace: &mut Workspace,
        output: &mut StepOutput,
        on_stage: &mut SlotSet,
    ) -> Result<()> {
        let Workspace { takeover, near, .. } = workspace;
        self.leads.take(substep, backend.integration_steps(), &mut output.moved);
        let usual = Rise::new(substep.state.desc().gravity * substep.dt);
        for motion in &mut output.moved {
            let rise = usual.under(substep.state.gravity_around(motion.body) * substep.dt);
            if on_stage.len() > 0 {
                on_stage.set(motion.body.0, false);
            }
            if self.watches.foresee(motion) && !rise.is_suspect(motion) {
                continue;
            }
            let Some((id, body)) = substep.state.bodies().at(motion.body.0) else { continue };
            if body.sleeping && substep.handling(id, body) >= Handling::Stage {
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
            on_stage.set(slot.0, true);
        }
        takeover.commit(substep.state, backend, output, &mut self.memory)
    }
}
