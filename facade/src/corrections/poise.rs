//! Islands that stand still on the stage, but are not asleep.
//!
//! The stage would find the same forces for such an island in every substep. So its result is kept,
//! and used again for as long as all that lies near is as it was.

use std::sync::Arc;

use anyphys_stage::{Outcome, StageBody};
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Substep;
use super::gather::{FORESIGHT, Gathering, Source, stage_body};
use super::near;
use crate::backend::BodyMotion;
use crate::joint::Handling;
use crate::rigid::{BodyRecord, ColliderRecord, body_slot};
use crate::{BodyId, Bounds, ColliderId};

/// A body whose surface is slower than this stands still, in m/s.
const STILL: f32 = 1e-5;
/// Nor may it have more than this share of the speed that gravity gives in a substep, or a faint
/// pull would never get it going.
const UNBALANCED: f32 = 1e-4;

/// An island in balance.
#[derive(Debug)]
pub(super) struct Poise {
    pub(super) members: Vec<BodyId>,
    pub(super) outcome: Outcome,
    dt: f32,
    /// All that its members could meet lies within this.
    reach: Bounds,
    /// What was there, the members too, in the order of the ids.
    scene: Vec<(ColliderId, ColliderRecord, StageBody)>,
}

/// The poised islands, by the seeds that they grew from.
#[derive(Clone, Debug, Default)]
pub(super) struct Poises {
    earlier: FxHashMap<BodyId, Arc<Poise>>,
    present: FxHashMap<BodyId, Arc<Poise>>,
    near: Vec<ColliderId>,
}

impl Poises {
    /// Forgets those that the last substep did not use.
    pub(super) fn begin_substep(&mut self) {
        std::mem::swap(&mut self.earlier, &mut self.present);
        self.present.clear();
    }

    /// The island of a seed, if stepping it would give its kept result.
    pub(super) fn recall(&mut self, source: Source<'_>, seed: BodyId) -> Option<&Poise> {
        let (poise, state) = (self.earlier.remove(&seed)?, source.substep.state);
        near::find(state, source.backend, &poise.reach, None, &mut self.near);
        let is_same = |(&now, (id, collider, body)): (_, &(_, ColliderRecord, _))| {
            now == *id
                && state.colliders()[now] == *collider
                && stage_body(source.substep, source.watches, collider.body) == *body
        };
        let holds = poise.dt == source.substep.dt
            && self.near.len() == poise.scene.len()
            && self.near.iter().zip(&poise.scene).all(is_same)
            && is_left_alone(source, &poise.members, &poise.reach);
        holds.then(|| &**self.present.entry(seed).or_insert(poise))
    }

    /// Stops an island whose `motions` all but stand still, and keeps it if it had stopped before.
    pub(super) fn settle(
        &mut self,
        source: Source<'_>,
        seed: BodyId,
        gathering: &mut Gathering,
        motions: &mut [BodyMotion],
    ) {
        let (substep, state) = (source.substep, source.substep.state);
        let before = |motion: &BodyMotion| Some(state.bodies().at(motion.body.0)?.1);
        let is_still = |motion: &BodyMotion| {
            let outer = source.watches.get(motion.body).size.outer;
            before(motion).is_some_and(|body| stands_still(substep, body, motion, outer))
        };
        let reach = gathering.reach.grown(FORESIGHT);
        if !motions.iter().all(is_still) || !is_left_alone(source, &gathering.members, &reach) {
            return;
        }
        for motion in motions.iter_mut() {
            motion.pose = before(motion).map_or(motion.pose, |body| body.pose);
            (motion.linear_velocity, motion.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
        }
        near::find(state, source.backend, &reach, None, &mut self.near);
        let is_stopped = |&id: &ColliderId| {
            let body = &state.bodies()[state.colliders()[id].body];
            body.linear_velocity == Vec3::ZERO && body.angular_velocity == Vec3::ZERO
        };
        let mut outcome = Outcome::default();
        if !self.near.iter().all(is_stopped) || !gathering.island.finish(&mut outcome) {
            return;
        }
        outcome.motions = motions.to_vec();
        let scene = self.near.iter().map(|&id| {
            let collider = &state.colliders()[id];
            (id, collider.clone(), stage_body(substep, source.watches, collider.body))
        });
        let (members, scene) = (gathering.members.clone(), scene.collect());
        let poise = Poise { members, outcome, dt: substep.dt, reach, scene };
        self.present.insert(seed, Arc::new(poise));
    }
}

fn stands_still(substep: Substep<'_>, body: &BodyRecord, motion: &BodyMotion, outer: f32) -> bool {
    let fall = substep.drive(motion.body, body).0.length() * substep.dt;
    let still = STILL.min(UNBALANCED * fall);
    let speed = |linear: Vec3, angular: Vec3| linear.length() + angular.length() * outer;
    // The way out of an overlap has no speed.
    let turn = (motion.pose.rotation * body.pose.rotation.conjugate()).xyz() * 2.0;
    let travel = speed(motion.pose.position - body.pose.position, turn);
    let rounding = 4.0 * f32::EPSILON * (body.pose.position.abs().max_element() + outer);
    speed(body.linear_velocity, body.angular_velocity) <= still
        && speed(motion.linear_velocity, motion.angular_velocity) <= still
        && travel <= still * substep.dt + rounding
}

/// Whether nothing but gravity and the colliders within `reach` acts on the members.
fn is_left_alone(source: Source<'_>, members: &[BodyId], reach: &Bounds) -> bool {
    let (substep, state, areas) = (source.substep, source.substep.state, source.substep.areas);
    let is_plain = |&id: &BodyId| {
        let slot = body_slot(id);
        !source.taken.contains(slot.0)
            && !source.refused.contains(slot.0)
            && !substep.loads.contains_key(&slot)
            && !areas.joints.has_any(slot)
            && substep.handling(id, &state.bodies()[id]) == Handling::Idle
            && state.ignored().partners(id).next().is_none()
            && !areas.vehicles.engine_bears_on(id)
            && areas.vehicles.of_chassis(id).is_none()
    };
    members.iter().all(is_plain)
        && !areas.soft_bodies.reach_into(reach)
        && source.seeds.movers.crossing(*reach).all(|mover| members.contains(&mover))
}
