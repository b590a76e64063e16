//! Stepping islands on the contact stage, in place of the engine.
//!
//! An island grows from a body that needs the stage until it holds every dynamic body that any of
//! its members may meet. Only then can the engine's result for it be thrown away with no harm to
//! another. It is left to the engine when it gets too large, or reaches what only the engine can
//! step: a joint, a vehicle or a soft body.

use std::ops::ControlFlow::{self, Break, Continue};

use anyphys_core::internal::Id;
use anyphys_stage::{Entrant, Island, Memory, Progress, Side, Solid};
use glam::Vec3;

use super::Substep;
use super::movers::Movers;
use super::near::{self, body_bounds, may_touch, solid_colliders};
use super::rest::Rest;
use super::watch::{FAST, Need, Watches};
use crate::backend::{Backend, BodyChange, BodyMotion, BodySlot, RawContact, StepOutput};
use crate::body::{BodyRecord, body_slot};
use crate::collider::collider_slot;
use crate::store::SlotSet;
use crate::world::State;
use crate::{BodyId, BodyKind, ColliderId, Result};

/// An island may have this many bodies, and [`COMPANY`] more for each that needs the stage, so that
/// one pebble does not put a whole heap on it.
const SMALL_ISLAND: usize = 64;
const COMPANY: usize = 4;
const LARGEST_ISLAND: usize = 512;
/// How often the bodies of an island may be turned aside in one substep, for each of them.
const MOST_DETOURS: usize = 64;
/// An island whose bodies have rested long enough sleeps, unless one is now faster than this, in m/s.
const STILL: f32 = 0.02;

/// What an island is gathered from.
#[derive(Clone, Copy)]
struct Source<'a> {
    substep: Substep<'a>,
    backend: &'a dyn Backend,
    watches: &'a Watches,
    memory: &'a Memory,
}

#[derive(Debug, Default)]
pub(super) struct Takeover {
    /// The bodies that need the stage, with how far each will move in metres.
    seeds: Vec<(f32, BodyId, Need)>,
    is_seed: SlotSet,
    movers: Movers,
    /// The bodies of the islands that were stepped, found clear of everything, or left to the engine.
    taken: SlotSet,
    clear: SlotSet,
    refused: SlotSet,

    island: Island,
    /// Its dynamic bodies, and how many of those are seeds.
    members: Vec<BodyId>,
    seed_count: usize,
    /// Its colliders that may meet and are not yet paired.
    links: Vec<[ColliderId; 2]>,
    near: Vec<ColliderId>,

    motions: Vec<BodyMotion>,
    contacts: Vec<RawContact>,
    /// Those of the taken bodies that the engine moved.
    disturbed: SlotSet,
    next_memory: Memory,
}

impl Takeover {
    /// Whether a body cannot have tunnelled in this substep.
    pub(super) fn has_seen_to(&self, slot: BodySlot) -> bool {
        self.taken.contains(slot.0) || self.clear.contains(slot.0)
    }

    /// The bodies that the stage stepped.
    pub(super) fn bodies(&self) -> impl Iterator<Item = BodySlot> {
        self.motions.iter().map(|motion| motion.body)
    }

    /// Steps the islands that need it, and keeps the result for [`commit`](Self::commit).
    pub(super) fn run(
        &mut self,
        substep: Substep<'_>,
        backend: &dyn Backend,
        watches: &mut Watches,
        rest: &Rest,
        memory: &mut Memory,
    ) {
        [&mut self.is_seed, &mut self.taken, &mut self.clear, &mut self.refused]
            .into_iter()
            .for_each(SlotSet::clear);
        self.motions.clear();
        self.contacts.clear();
        self.next_memory.clear();
        self.find_seeds(substep, backend, watches);
        for index in 0..self.seeds.len() {
            let (_, seed, need) = self.seeds[index];
            if self.has_seen_to(body_slot(seed)) || self.refused.contains(seed.index()) {
                continue;
            }
            let first = self.motions.len();
            let set =
                match self.step_island(Source { substep, backend, watches, memory }, seed, need) {
                    Continue(true) => {
                        self.island
                            .overlapping()
                            .for_each(|slot| watches.hold(slot, substep.dt, 1));
                        lull(substep.state, watches, rest, &mut self.motions[first..]);
                        &mut self.taken
                    }
                    Continue(false) => &mut self.clear,
                    Break(()) => {
                        self.members.iter().for_each(|&member| watches.release(body_slot(member)));
                        &mut self.refused
                    }
                };
            self.members.iter().for_each(|member| set.set(member.index(), true));
        }
        std::mem::swap(memory, &mut self.next_memory);
    }

    fn find_seeds(&mut self, substep: Substep<'_>, backend: &dyn Backend, watches: &mut Watches) {
        let state = substep.state;
        self.seeds.clear();
        self.movers.clear();
        for (id, body) in
            state.bodies.awake().iter().filter_map(|slot| state.bodies.records.at(slot))
        {
            if body.kind == BodyKind::Dynamic {
                self.seeds.extend(
                    watches.need(substep, id, body).map(|(need, travel)| (travel, id, need)),
                );
            } else if body.is_moving() {
                self.add_kinematic(substep, backend, watches, id, body);
            }
        }
        // The fastest first, since it reaches furthest for the others.
        self.seeds.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for &(_, id, _) in &self.seeds {
            let body = &state.bodies.records[id];
            self.is_seed.set(id.index(), true);
            if let Some(bounds) = body_bounds(state, body) {
                self.movers.add(id, entrant(substep, watches, id).sweep(&bounds, substep.dt));
            }
        }
        if !self.seeds.is_empty() {
            self.movers.sort();
        }
    }

    /// Notes a kinematic body's path, and takes as seeds the bodies that it is fast for.
    fn add_kinematic(
        &mut self,
        substep: Substep<'_>,
        backend: &dyn Backend,
        watches: &Watches,
        id: BodyId,
        body: &BodyRecord,
    ) {
        let (state, size) = (substep.state, watches.get(body_slot(id)).size);
        let Some(bounds) = body_bounds(state, body) else { return };
        let path = entrant(substep, watches, id).sweep(&bounds, substep.dt);
        self.movers.add(id, path);
        let speed = body.linear_velocity.length() + body.angular_velocity.length() * size.arm;
        // A character pushes by rules of its own.
        if speed * substep.dt <= FAST * watches.thinnest || !body.is_visible() {
            return;
        }
        near::find(state, backend, &path, Some(id), &mut self.near);
        for other in self.near.iter().map(|&collider| state.colliders[collider].body) {
            let (record, watch) = (&state.bodies.records[other], watches.get(body_slot(other)));
            let travel = body.velocity_at(record.center_of_mass()).distance(record.linear_velocity)
                * substep.dt;
            if watch.eligible && travel > FAST * watch.size.inner {
                self.seeds.push((travel, other, Need::Contacts));
            }
        }
    }

    /// Returns whether the stage has a result for the island, or breaks if it cannot take it.
    fn step_island(
        &mut self,
        source: Source<'_>,
        seed: BodyId,
        need: Need,
    ) -> ControlFlow<(), bool> {
        let state = source.substep.state;
        self.island.begin(
            state.bodies.records[seed].pose.position,
            source.substep.dt,
            state.desc.bounce_threshold,
        );
        self.members.clear();
        self.links.clear();
        self.seed_count = 0;
        self.admit(source, seed)?;
        self.gather(source, seed, 1)?;
        if self.island.is_clear() && need == Need::Contacts {
            return Continue(false);
        }
        let mut detours = 0;
        while let Progress::Strayed(slot) = self.island.advance() {
            detours += 1;
            match state.bodies.records.at(slot.0) {
                Some((id, _)) if detours <= MOST_DETOURS * self.members.len() => {
                    self.gather(source, id, self.members.len())?
                }
                _ => return Break(()),
            }
        }
        if !self.island.has_touched() && need == Need::Contacts {
            return Continue(false);
        }
        let is_sound =
            self.island.finish(&mut self.motions, &mut self.contacts, &mut self.next_memory);
        if is_sound { Continue(true) } else { Break(()) }
    }

    /// Pairs a member with all that it may meet, and so each member from index `next` on.
    fn gather(&mut self, source: Source<'_>, member: BodyId, mut next: usize) -> ControlFlow<()> {
        self.look_around(source, member)?;
        while let Some(&member) = self.members.get(next) {
            self.look_around(source, member)?;
            next += 1;
        }
        self.links.drain(..).try_for_each(|link| {
            let [own, other] = link.map(|collider| side(source.substep.state, collider));
            self.island.pair(&own, &other, source.memory)
        })
    }

    fn look_around(&mut self, source: Source<'_>, member: BodyId) -> ControlFlow<()> {
        let state = source.substep.state;
        for (own, record) in solid_colliders(state, &state.bodies.records[member]) {
            let cover = self.island.cover(&side(state, own));
            if !(cover.min.is_finite() && cover.max.is_finite())
                || state.soft_bodies.reach_into(&cover)
            {
                return Break(());
            }
            near::find(state, source.backend, &cover, Some(member), &mut self.near);
            for mover in self.movers.crossing(cover).filter(|&mover| mover != member) {
                self.near
                    .extend(solid_colliders(state, &state.bodies.records[mover]).map(|(id, _)| id));
            }
            self.near.sort_unstable();
            self.near.dedup();
            for index in 0..self.near.len() {
                let other = &state.colliders[self.near[index]];
                // One that was stepped already did not find this one in its way.
                if may_touch(state, record, other) && !self.taken.contains(other.body.index()) {
                    self.admit(source, other.body)?;
                    self.links.push([own, self.near[index]]);
                }
            }
        }
        Continue(())
    }

    fn admit(&mut self, source: Source<'_>, id: BodyId) -> ControlFlow<()> {
        let (state, slot) = (source.substep.state, body_slot(id));
        if self.island.contains(slot) {
            return Continue(());
        }
        if state.bodies.records[id].kind == BodyKind::Dynamic {
            let watch = source.watches.get(slot);
            self.seed_count += usize::from(self.is_seed.contains(slot.0));
            let room = (SMALL_ISLAND + COMPANY * self.seed_count).min(LARGEST_ISLAND);
            self.members.push(id);
            if !watch.eligible
                || self.members.len() > room
                || self.refused.contains(slot.0)
                || state.joints.holds(id)
                || state.vehicles.bear_on(id)
            {
                return Break(());
            }
            self.island.refine(watch.parts());
        }
        self.island.add(entrant(source.substep, source.watches, id), source.memory);
        Continue(())
    }

    /// Puts the stage's result in the place of the engine's, in `output` and in the engine.
    pub(super) fn commit(
        &mut self,
        state: &State,
        backend: &mut dyn Backend,
        output: &mut StepOutput,
    ) -> Result<()> {
        if self.motions.is_empty() {
            return Ok(());
        }
        self.disturbed.clear();
        for motion in output.moved.extract_if(.., |motion| self.taken.contains(motion.body.0)) {
            self.disturbed.set(motion.body.0, true);
        }
        let is_taken = |slot| {
            state.colliders.at(slot).is_some_and(|(_, it)| self.taken.contains(it.body.index()))
        };
        output
            .contacts
            .retain(|contact| !contact.colliders.iter().any(|collider| is_taken(collider.0)));
        output.contacts.append(&mut self.contacts);
        for mut motion in self.motions.iter().copied() {
            let slept_on = motion.sleeping
                && state.bodies.records.at(motion.body.0).is_some_and(|(_, body)| body.sleeping);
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
fn lull(state: &State, watches: &Watches, rest: &Rest, motions: &mut [BodyMotion]) {
    let rests = |motion: &BodyMotion| {
        let speed = motion.linear_velocity.length()
            + motion.angular_velocity.length() * watches.get(motion.body).size.outer;
        let may =
            state.bodies.records.at(motion.body.0).is_some_and(|(_, body)| body.options.can_sleep);
        motion.sleeping || may && speed < STILL && rest.is_over(motion.body)
    };
    if motions.iter().all(rests) {
        motions.iter_mut().for_each(|motion| motion.sleeping = true);
    }
}

fn entrant(substep: Substep<'_>, watches: &Watches, id: BodyId) -> Entrant {
    let (slot, body) = (body_slot(id), &substep.state.bodies.records[id]);
    let (acceleration, torque) = if body.kind == BodyKind::Dynamic {
        substep.drive(slot, body)
    } else {
        (Vec3::ZERO, Vec3::ZERO)
    };
    let mut mass = body.mass;
    if body.kind == BodyKind::Fixed {
        mass.center_of_mass = Vec3::ZERO;
    }
    Entrant {
        slot,
        kind: body.kind,
        pose: body.pose,
        linear_velocity: body.linear_velocity,
        angular_velocity: body.angular_velocity,
        acceleration,
        torque,
        mass,
        options: body.engine_options(&substep.state.desc),
        size: watches.get(slot).size,
        sleeping: body.sleeping,
    }
}

fn side(state: &State, id: ColliderId) -> Side {
    let record = &state.colliders[id];
    Side {
        body: body_slot(record.body),
        collider: collider_slot(id),
        solid: Solid { shape: record.desc.shape.clone(), pose: record.desc.local_pose() },
        surface: record.surface(&state.desc),
    }
}
