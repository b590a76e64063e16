//! Stepping islands on the stage, in place of the engine.

use std::ops::ControlFlow::{Break, Continue};

use anyphys_core::internal::Id;
use anyphys_stage::{JointOutcome, Memory, Outcome};
use rustc_hash::FxHashMap;

use super::Substep;
use super::gather::{Gathering, Source, Turn};
use super::pace::Need;
use super::poise::Poises;
use super::rest::Rest;
use super::seeds::Seeds;
use super::watch::Watches;
use crate::backend::{Backend, BodyChange, BodyMotion, BodySlot, StepOutput};
use crate::joint::Handling;
use crate::rigid::RigidState;
use crate::rigid::body_slot;
use crate::store::SlotSet;
use crate::{BodyId, Result};

/// An island whose bodies have rested long enough sleeps, unless one is now faster than this, in m/s.
const STILL: f32 = 0.02;
/// The room that more seeds than this took is given back. They come in bursts, as when a level
/// loads, and beside the work on so many an allocation costs nothing.
const BURST: usize = 4096;

/// What the corrections know of the bodies.
pub(super) struct Knowledge<'a> {
    pub(super) watches: &'a mut Watches,
    pub(super) rest: &'a Rest,
    pub(super) memory: &'a Memory,
    pub(super) poises: &'a mut Poises,
}

#[derive(Debug, Default)]
pub(super) struct Takeover {
    seeds: Seeds,
    gathering: Gathering,
    /// The bodies of the islands that were stepped, found clear of everything, or left to the engine.
    taken: SlotSet,
    clear: SlotSet,
    refused: SlotSet,
    /// The taken bodies whose contacts with other dynamic ones are still the engine's.
    mended: SlotSet,
    outcome: Outcome,
    /// How many of its joints were solved in place of the engine, and not on top of it.
    replaced_joints: usize,
    /// The bodies with joints for the stage that the engine woke.
    pub(super) woken: Vec<BodyId>,
    engine_motions: FxHashMap<BodySlot, BodyMotion>,
    /// Those of the taken bodies that the engine moved.
    disturbed: SlotSet,
}

impl Takeover {
    /// Whether a body cannot have tunnelled in this substep.
    pub(super) fn has_seen_to(&self, slot: BodySlot) -> bool {
        self.taken.contains(slot.0) || self.clear.contains(slot.0)
    }

    /// The bodies that the stage stepped.
    pub(super) fn bodies(&self) -> impl Iterator<Item = BodySlot> {
        self.outcome.motions.iter().map(|motion| motion.body)
    }

    /// The joints that it solved in place of the engine, and those on top of it.
    pub(super) fn joints(&self) -> (&[JointOutcome], &[JointOutcome]) {
        self.outcome.joints.split_at(self.replaced_joints)
    }

    /// Before the engine steps: steps the islands that need it, and keeps the result for
    /// [`commit`](Self::commit).
    pub(super) fn run(
        &mut self,
        substep: Substep<'_>,
        backend: &dyn Backend,
        mut known: Knowledge<'_>,
    ) {
        [&mut self.taken, &mut self.clear, &mut self.refused, &mut self.mended]
            .into_iter()
            .for_each(SlotSet::clear);
        self.outcome.clear();
        self.woken.clear();
        known.poises.begin_substep();
        self.seeds.find(substep, backend, known.watches);
        for index in 0..self.seeds.all.len() {
            let (travel, seed, need) = self.seeds.all[index];
            // One that is slower than this is still in its heap, or beside it, by the next poll.
            let is_in_crowd = need == Need::Contacts
                && known.watches.crowded.contains(seed.index())
                && travel < known.watches.get(body_slot(seed)).size.inner;
            if !(is_in_crowd
                || self.has_seen_to(body_slot(seed))
                || self.refused.contains(seed.index()))
            {
                self.step(substep, backend, &mut known, (seed, need), Turn::BeforeEngine);
            }
        }
    }

    /// After the engine has stepped: steps the jointed islands that it woke, and gives those that
    /// were left to it their articulations and the joints that it lacks.
    pub(super) fn catch_up(
        &mut self,
        substep: Substep<'_>,
        backend: &dyn Backend,
        mut known: Knowledge<'_>,
        moved: &[BodyMotion],
    ) {
        let state = substep.state;
        // The engine's order may depend on its threads.
        self.woken.sort_unstable();
        for index in 0..self.woken.len() {
            let seed = self.woken[index];
            if !self.taken.contains(seed.index()) && !self.refused.contains(seed.index()) {
                self.step(substep, backend, &mut known, (seed, Need::Joints), Turn::AfterEngine);
            }
        }
        self.replaced_joints = self.outcome.joints.len();

        let mut motions = std::mem::take(&mut self.engine_motions);
        motions.clear();
        let refused = std::mem::take(&mut self.refused);
        for (id, body) in refused.iter().filter_map(|slot| state.bodies().at(slot)) {
            if (body.is_link() || substep.handling(id, body) == Handling::StageAlone)
                && !self.taken.contains(id.index())
            {
                if motions.is_empty() {
                    motions.extend(moved.iter().map(|motion| (motion.body, *motion)));
                }
                self.step(substep, backend, &mut known, (id, Need::Joints), Turn::OnTop(&motions));
            }
        }
        (self.engine_motions, self.refused) = (motions, refused);
    }

    fn step(
        &mut self,
        substep: Substep<'_>,
        backend: &dyn Backend,
        Knowledge { watches, rest, memory, poises }: &mut Knowledge<'_>,
        seed: (BodyId, Need),
        turn: Turn<'_>,
    ) {
        let Self { seeds, gathering, taken, refused, outcome, .. } = self;
        let source = Source { substep, backend, watches, memory, seeds, taken, refused, turn };
        let first = outcome.motions.len();
        let is_before = matches!(turn, Turn::BeforeEngine);
        if is_before && let Some(poise) = poises.recall(source, seed.0) {
            outcome.extend(&poise.outcome);
            sleep_if_at_rest(substep.state, watches, rest, &mut outcome.motions[first..]);
            return poise.members.iter().for_each(|member| taken.set(member.index(), true));
        }
        let progress = gathering.step(source, seed, outcome);
        if is_before && progress == Continue(true) {
            poises.settle(source, seed.0, gathering, &mut outcome.motions[first..]);
        }
        let members = || gathering.members.iter().map(|&member| body_slot(member));
        let set = match progress {
            Continue(true) if matches!(turn, Turn::OnTop(_)) => {
                members().for_each(|member| self.mended.set(member.0, true));
                taken
            }
            Continue(true) => {
                gathering.island.overlapping().for_each(|slot| watches.hold(slot, substep.dt, 1));
                sleep_if_at_rest(substep.state, watches, rest, &mut outcome.motions[first..]);
                taken
            }
            Continue(false) => &mut self.clear,
            Break(()) => {
                members().for_each(|member| watches.release(member));
                if gathering.is_too_large() {
                    members().for_each(|member| watches.crowded.set(member.0, true));
                }
                if gathering.is_too_dense {
                    watches.nets.add(substep, &gathering.members);
                }
                refused
            }
        };
        members().for_each(|member| set.set(member.0, true));
    }

    /// Puts the stage's result in the place of the engine's, in `output` and in the engine.
    pub(super) fn commit(
        &mut self,
        state: &RigidState,
        backend: &mut dyn Backend,
        output: &mut StepOutput,
        memory: &mut Memory,
    ) -> Result<()> {
        std::mem::swap(memory, &mut self.outcome.memory);
        if self.seeds.all.len() > BURST {
            (self.seeds, self.gathering) = Default::default();
        }
        if self.outcome.motions.is_empty() {
            return Ok(());
        }
        self.disturbed.clear();
        for motion in output.moved.extract_if(.., |motion| self.taken.contains(motion.body.0)) {
            self.disturbed.set(motion.body.0, true);
        }
        let is_taken = |slot| {
            let body = state.colliders().at(slot).map(|(_, collider)| collider.body.index());
            body.is_some_and(|body| self.taken.contains(body) && !self.mended.contains(body))
        };
        output
            .contacts
            .retain(|contact| !contact.colliders.iter().any(|collider| is_taken(collider.0)));
        output.contacts.append(&mut self.outcome.contacts);
        for mut motion in self.outcome.motions.iter().copied() {
            let slept_on = motion.sleeping
                && state.bodies().at(motion.body.0).is_some_and(|(_, body)| body.sleeping);
            if slept_on && !self.disturbed.contains(motion.body.0) {
                continue;
            }
            motion.sleeping &= !slept_on;
            let (linear, angular) = (motion.linear_velocity, motion.angular_velocity);
            backend.update_body(motion.body, &BodyChange::Pose(motion.pose))?;
            if motion.sleeping {
                backend.update_body(motion.body, &BodyChange::Sleep)?;
            } else {
                backend.update_body(motion.body, &BodyChange::Wake)?;
                backend.update_body(motion.body, &BodyChange::Velocity { linear, angular })?;
            }
            output.moved.push(motion);
        }
        Ok(())
    }
}

/// Lets an island sleep whose bodies are all at rest. The engine cannot, since it never sees them so.
fn sleep_if_at_rest(
    state: &RigidState,
    watches: &Watches,
    rest: &Rest,
    motions: &mut [BodyMotion],
) {
    let rests = |motion: &BodyMotion| {
        let speed = motion.linear_velocity.length()
            + motion.angular_velocity.length() * watches.get(motion.body).size.outer;
        let may = state.bodies().at(motion.body.0).is_some_and(|(_, body)| body.options.can_sleep);
        motion.sleeping || may && speed < STILL && rest.is_over(motion.body)
    };
    if motions.iter().all(rests) {
        motions.iter_mut().for_each(|motion| motion.sleeping = true);
    }
}
