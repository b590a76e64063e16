//! Growing one island for the stage, and stepping it.
//!
//! An island grows from a body that needs the stage until it holds every dynamic body that any of
//! its members is joined to or may meet. Only then can the engine's result for it be thrown away with
//! no harm to another. It is left to the engine when it gets too large, or reaches what only the
//! engine can step: a dynamic mesh, or a vehicle or a soft body of the engine's own.

use std::ops::ControlFlow::{self, Break, Continue};

use anyphys_core::internal::Id;
use anyphys_stage::{Island, Memory, Outcome, Progress, Side, StageBody, StageJoint};
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Substep;
use super::near::{self, may_touch, solid_colliders};
use super::pace::{DEEPEST, Need};
use super::seeds::Seeds;
use super::watch::Watches;
use crate::areas::Areas;
use crate::backend::{Backend, BodyMotion, BodySlot};
use crate::joint::Handling;
use crate::rigid::RigidState;
use crate::rigid::collider_slot;
use crate::rigid::{Owner, body_slot};
use crate::store::SlotSet;
use crate::{ArticulationId, BodyId, BodyKind, Bounds, ColliderId};

/// An island may have this many bodies, and [`COMPANY`] more for each that needs the stage, so that
/// one pebble does not put a whole heap on it. Those whose joints need the stage are not
/// counted, and give it the most room.
const SMALL_ISLAND: usize = 64;
const COMPANY: usize = 4;
/// A limb counts as so many, which leaves heaps of ragdolls to the engine.
const LIMB: usize = 2;
const LARGEST_ISLAND: usize = 512;
/// How often the bodies of an island may be turned aside in one substep, for each of them.
const MOST_DETOURS: usize = 64;
/// No engine makes a contact across a wider gap than this, in metres. A body that it would stop
/// against an island must be in that, or the island's share of the blow would be thrown away.
pub(super) const FORESIGHT: f32 = 0.05;

/// When an island is stepped.
#[derive(Clone, Copy)]
pub(super) enum Turn<'a> {
    BeforeEngine,
    /// From the same start, though the engine's queries now see the bodies where it moved them.
    AfterEngine,
    /// On top of the engine's step, which gave these motions. The island has only the joined bodies
    /// and the level, and no gravity or motors.
    OnTop(&'a FxHashMap<BodySlot, BodyMotion>),
}

/// What an island is gathered from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) substep: Substep<'a>,
    pub(super) backend: &'a dyn Backend,
    pub(super) watches: &'a Watches,
    pub(super) memory: &'a Memory,
    pub(super) seeds: &'a Seeds,
    /// The bodies of the islands that were stepped, and of those left to the engine.
    pub(super) taken: &'a SlotSet,
    pub(super) refused: &'a SlotSet,
    pub(super) turn: Turn<'a>,
}

#[derive(Debug, Default)]
pub(super) struct Gathering {
    pub(super) island: Island,
    /// Its dynamic bodies.
    pub(super) members: Vec<BodyId>,
    /// The box around all that they may reach.
    pub(super) reach: Bounds,
    /// What those count against its room, and how many of them add to that.
    size: usize,
    seeds: usize,
    /// Whether it has a joint that needs the stage.
    is_rigged: bool,
    /// Whether it was given up for its joints.
    pub(super) is_too_dense: bool,
    /// Whether it reached a heap that is known to be too large.
    met_crowd: bool,
    articulations: Vec<ArticulationId>,
    /// Its colliders that may meet and are not yet paired.
    links: Vec<[ColliderId; 2]>,
    near: Vec<ColliderId>,
}

impl Gathering {
    /// Returns whether the stage has a result for the island, or breaks if it cannot take it.
    pub(super) fn step(
        &mut self,
        source: Source<'_>,
        (seed, need): (BodyId, Need),
        outcome: &mut Outcome,
    ) -> ControlFlow<(), bool> {
        let state = source.substep.state;
        let origin = state.bodies()[seed].pose.position;
        self.island.begin(origin, source.substep.dt, state.desc().bounce_threshold);
        self.members.clear();
        self.reach = Bounds::new(origin, origin);
        self.articulations.clear();
        self.links.clear();
        (self.size, self.seeds) = (0, 0);
        (self.is_rigged, self.is_too_dense, self.met_crowd) = (false, false, false);
        self.admit(source, seed)?;
        self.gather(source, 0)?;
        let is_wanted = |it: &Self| need > Need::Contacts || it.is_rigged;
        if self.island.is_clear() && !is_wanted(self) {
            return Continue(false);
        }
        for detours in 0.. {
            match self.island.advance() {
                Progress::Done => break,
                Progress::Strayed(slot) if detours < MOST_DETOURS * self.members.len() => {
                    let next = self.members.len();
                    state
                        .bodies()
                        .at(slot.0)
                        .map_or(Break(()), |(id, _)| self.look_around(source, id))?;
                    self.gather(source, next)?;
                }
                Progress::Strayed(_) => return Break(()),
                Progress::TooDense => {
                    self.is_too_dense = true;
                    return Break(());
                }
            }
        }
        if !self.island.has_touched() && !is_wanted(self) {
            return Continue(false);
        }
        if self.island.finish(outcome) { Continue(true) } else { Break(()) }
    }

    /// Adds the joints of each member from index `next` on, and pairs it with all that it may meet.
    fn gather(&mut self, source: Source<'_>, mut next: usize) -> ControlFlow<()> {
        while let Some(&member) = self.members.get(next) {
            self.follow_joints(source, member)?;
            self.look_around(source, member)?;
            next += 1;
        }
        self.links.drain(..).try_for_each(|link| {
            // Two members each find the other.
            if self.island.has_paired(link.map(collider_slot)) {
                return Continue(());
            }
            let [own, other] = link.map(|collider| side(source.substep.state, collider));
            self.island.pair(&own, &other, source.memory)
        })
    }

    fn follow_joints(&mut self, source: Source<'_>, member: BodyId) -> ControlFlow<()> {
        let Substep { state, areas: Areas { joints, articulations, .. }, .. } = source.substep;
        let (bodies, desc) = (state.bodies(), state.desc());
        let is_driven = !matches!(source.turn, Turn::OnTop(_));
        joints.partners(member).try_for_each(|partner| self.admit(source, partner))?;
        for joint in joints.for_stage(member, bodies, desc) {
            self.island.add_joint(&StageJoint { is_driven, ..joint }, source.memory);
        }
        if let Owner::Articulation(id) = bodies[member].owner
            && !self.articulations.contains(&id)
        {
            self.articulations.push(id);
            articulations.bodies(id).iter().try_for_each(|&link| self.admit(source, link))?;
            for joint in articulations.joints_for_stage(id, bodies, desc) {
                self.island.add_joint(&StageJoint { is_driven, ..joint }, source.memory);
            }
            if is_driven || articulations.is_stage_alone(id) {
                for (key, spec) in articulations.couplings_for_stage(id) {
                    self.island.add_coupling(key, &spec, source.memory);
                }
            }
        }
        Continue(())
    }

    fn look_around(&mut self, source: Source<'_>, member: BodyId) -> ControlFlow<()> {
        let state = source.substep.state;
        let is_on_top = matches!(source.turn, Turn::OnTop(_));
        let is_before = matches!(source.turn, Turn::BeforeEngine);
        let margin = if is_before { FORESIGHT } else { DEEPEST };
        for (own, record) in solid_colliders(state, &state.bodies()[member]) {
            let cover = self.island.cover(&side(state, own));
            if !(cover.min.is_finite() && cover.max.is_finite())
                || !is_on_top && source.substep.areas.soft_bodies.reach_into(&cover)
            {
                return Break(());
            }
            self.reach = self.reach.union(&cover);
            let is_near = |body, bounds: &Bounds| {
                body != member
                    && (!is_before
                        || will_reach(source.substep, body, bounds, &cover)
                        || source.seeds.movers.creeps_into(body, &cover))
            };
            near::find_where(state, source.backend, &cover.grown(margin), &mut self.near, is_near);
            for mover in source.seeds.movers.crossing(cover).filter(|&mover| mover != member) {
                self.near.extend(solid_colliders(state, &state.bodies()[mover]).map(|(id, _)| id));
            }
            self.near.sort_unstable();
            self.near.dedup();
            for index in 0..self.near.len() {
                let other = &state.colliders()[self.near[index]];
                // One that was stepped already did not find this one in its way.
                let is_left_out = source.taken.contains(other.body.index())
                    || is_on_top && state.bodies()[other.body].kind == BodyKind::Dynamic;
                if !is_left_out && may_touch(state, record, other) {
                    self.admit(source, other.body)?;
                    self.links.push([own, self.near[index]]);
                }
            }
        }
        Continue(())
    }

    pub(super) fn is_too_large(&self) -> bool {
        let room =
            if self.is_rigged { LARGEST_ISLAND } else { SMALL_ISLAND + COMPANY * self.seeds };
        self.met_crowd || self.size > room.min(LARGEST_ISLAND)
    }

    fn admit(&mut self, source: Source<'_>, id: BodyId) -> ControlFlow<()> {
        let (state, slot) = (source.substep.state, body_slot(id));
        if self.island.contains(slot) {
            return Continue(());
        }
        let (body, mut stage_body) =
            (&state.bodies()[id], stage_body(source.substep, source.watches, id));
        if body.kind == BodyKind::Dynamic {
            let watch = source.watches.get(slot);
            self.members.push(id);
            match source.substep.handling(id, body) {
                Handling::Engine => self.size += LIMB,
                Handling::Idle => {
                    self.size += 1;
                    self.seeds += usize::from(source.seeds.set.contains(slot.0));
                }
                Handling::Stage | Handling::StageAlone => self.is_rigged = true,
            }
            self.island.stack(watch.parts());
            self.met_crowd = !self.is_rigged
                && self.members.len() > 1
                && source.watches.crowded.contains(slot.0);
            if let Turn::OnTop(motions) = source.turn {
                (stage_body.acceleration, stage_body.torque) = (Vec3::ZERO, Vec3::ZERO);
                if let Some(motion) = motions.get(&slot) {
                    stage_body.linear_velocity = motion.linear_velocity;
                    stage_body.angular_velocity = motion.angular_velocity;
                    stage_body.sleeping = motion.sleeping;
                }
            } else if !watch.eligible
                || self.is_too_large()
                || source.refused.contains(slot.0)
                || source.watches.nets.contains(slot.0)
                || source.substep.areas.vehicles.engine_bears_on(id)
                || !self.island.is_jointed()
                    && source.substep.areas.vehicles.of_chassis(id).is_some()
            {
                return Break(());
            }
        }
        self.island.add(stage_body, source.memory);
        Continue(())
    }
}

pub(super) fn stage_body(substep: Substep<'_>, watches: &Watches, id: BodyId) -> StageBody {
    let (slot, body) = (body_slot(id), &substep.state.bodies()[id]);
    let (acceleration, torque) = if body.kind == BodyKind::Dynamic {
        substep.drive(slot, body)
    } else {
        (Vec3::ZERO, Vec3::ZERO)
    };
    let mut mass = body.mass;
    if body.kind == BodyKind::Fixed {
        mass.center_of_mass = Vec3::ZERO;
    }
    StageBody {
        slot,
        kind: body.kind,
        pose: body.pose,
        linear_velocity: body.linear_velocity,
        angular_velocity: body.angular_velocity,
        acceleration,
        torque,
        mass,
        options: body.engine_options(substep.state.desc()),
        size: watches.get(slot).size,
        sleeping: body.sleeping,
    }
}

/// Whether a collider's `bounds` reach into `cover`, or its body's speed takes them there in this
/// substep.
fn will_reach(substep: Substep<'_>, body: BodyId, bounds: &Bounds, cover: &Bounds) -> bool {
    let travel = substep.state.bodies()[body].linear_velocity * substep.dt;
    bounds.union(&Bounds::new(bounds.min + travel, bounds.max + travel)).intersects(cover)
}

fn side(state: &RigidState, id: ColliderId) -> Side<'_> {
    let record = &state.colliders()[id];
    Side {
        body: body_slot(record.body),
        collider: collider_slot(id),
        shape: &record.desc.shape,
        pose: record.desc.local_pose(),
        surface: record.surface(state.desc()),
    }
}
