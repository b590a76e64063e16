//! The quality of a run, measured in the same way for anyphys and for a twin.

use anyphys::prelude::*;
use anyphys_twins::{Plan, PlannedBody, Role};

use super::Quality;
use super::facade::describe;
use crate::Result;
use crate::scene::largest;

/// How many bodies are tested for overlaps.
const PROBES: usize = 500;
/// By how many metres two answers to one question may differ. The worlds behind them have stepped
/// apart, and Jolt's twin rounds the edges that its rays hit.
const AGREEMENT: f32 = 0.02;

/// Where mechanics puts a body's origin after a number of seconds.
pub(super) type Place = fn(&PlannedBody, f32) -> Vec3;

/// What a healthy run of a scene stays within, in metres. It loses nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) drift: f32,
    pub(super) penetration: f32,
}

impl Limits {
    pub(super) fn breaches(&self, quality: &Quality) -> Vec<String> {
        let measures = [
            ("drift", quality.drift, self.drift),
            ("penetration", quality.penetration, self.penetration),
        ];
        let breach = |(name, value, limit): (&str, Option<f32>, f32)| {
            let value = value.filter(|value| value.is_nan() || *value > limit)?;
            Some(format!("{name} is {value:.3} m, above {limit} m"))
        };
        let lost = (quality.lost > 0).then(|| format!("{} lost", quality.lost));
        measures.into_iter().filter_map(breach).chain(lost).collect()
    }
}

pub(super) fn worse(first: Quality, second: Quality) -> Quality {
    let larger = |first: Option<f32>, second| Some(largest(first.into_iter().chain([second?])));
    Quality {
        drift: larger(first.drift, second.drift),
        penetration: larger(first.penetration, second.penetration),
        lost: first.lost.max(second.lost),
        moved: first.moved.max(second.moved),
        substeps: first.substeps.max(second.substeps),
    }
}

/// Says so if more than one answer in a hundred differs. A ray that grazes a body may hit it in
/// one world and miss it in the other.
pub(super) fn disagreement(ours: Vec<f32>, theirs: Vec<f32>) -> Option<String> {
    let agreeing = ours.iter().zip(&theirs).filter(|&(a, b)| (a - b).abs() <= AGREEMENT);
    let differing = ours.len() - agreeing.count();
    (differing * 100 > ours.len())
        .then(|| format!("{differing} of {} answers differ from those of anyphys", ours.len()))
}

/// Judges the poses of a plan's bodies after `seconds`.
pub(super) fn judge(
    engine: Engine,
    plan: &Plan,
    poses: &[Pose],
    place: Option<Place>,
    seconds: f32,
) -> Result<Quality> {
    let dynamic = || plan.bodies.iter().zip(poses).filter(|(body, _)| body.role.is_dynamic());
    let room = room(plan);
    let is_kept = |pose: &Pose| {
        let inside = |room: Bounds| pose.position.clamp(room.min, room.max) == pose.position;
        pose.position.is_finite() && pose.rotation.is_finite() && room.is_none_or(inside)
    };
    let lost = dynamic().filter(|(_, pose)| !is_kept(pose)).count();
    let drift = match place {
        Some(place) => Some(largest(
            dynamic().map(|(body, pose)| pose.position.distance(place(body, seconds))),
        )),
        None => (!plan.joints.is_empty()).then(|| widest_gap(plan, poses)),
    };
    let penetration = (lost == 0).then(|| deepest_overlap(engine, plan, poses)).transpose()?;
    Ok(Quality { drift, penetration, lost, moved: None, substeps: None })
}

/// In any of a plan's joints, in metres.
pub(super) fn widest_gap(plan: &Plan, poses: &[Pose]) -> f32 {
    largest(plan.joints.iter().map(|joint| {
        let frames = joint.local_frames(plan);
        let ends = [0, 1].map(|side| (poses[joint.bodies[side]] * frames[side]).position);
        ends[0].distance(ends[1])
    }))
}

/// The space over the fixed bodies, if there are any.
fn room(plan: &Plan) -> Option<Bounds> {
    let fixed = plan.bodies.iter().filter(|body| body.role == Role::Fixed);
    let boxes = fixed.map(|body| plan.shapes[body.shape].bounds().transformed(&body.pose));
    let ground = boxes.reduce(|all, one| all.union(&one))?;
    Some(Bounds::new(ground.min, ground.max.with_y(1000.0)))
}

/// Asks a fresh world, so that the answer does not depend on who simulated the poses.
fn deepest_overlap(engine: Engine, plan: &Plan, poses: &[Pose]) -> Result<f32> {
    let mut world = World::with_engine(engine, plan.world.clone().threads(1).max_contacts(1))?;
    let solid = || plan.bodies.iter().enumerate().filter(|(_, body)| body.role != Role::Sensor);
    world.create_bodies(solid().map(|(index, body)| {
        describe(plan, index, &PlannedBody { role: Role::Fixed, pose: poses[index], ..*body })
    }))?;
    // Every awake body of a sleepy world comes before any sleeper.
    let role = |role| solid().filter(move |(_, body)| body.role == role);
    let stride = role(Role::Awake).count().div_ceil(PROBES).max(1);
    let mut deepest = 0.0_f32;
    for (index, body) in role(Role::Awake).step_by(stride).chain(role(Role::Asleep)).take(PROBES) {
        let shape = &plan.shapes[body.shape];
        for overlap in world.overlap_shape(shape, poses[index], &QueryFilter::default())? {
            let other = overlap.user_data as usize;
            let joined = |pair: [usize; 2]| pair == [index, other] || pair == [other, index];
            if other != index && !plan.joints.iter().any(|joint| joined(joint.bodies)) {
                deepest = deepest.max(overlap.depth);
            }
        }
    }
    Ok(deepest)
}
