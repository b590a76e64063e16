//! The last guard against tunnelling, for fast bodies that the stage could not take.
//!
//! If the middle of such a body went into something fixed or kinematic, the body is put back in
//! front of it and loses its speed into it. From there the engine's own contacts hold it.

use anyphys_stage::{Crossing, Solid};
use glam::{Quat, Vec3};

use super::Substep;
use super::near::{self, may_touch, solid, solid_colliders};
use super::pace::FAST;
use super::watch::Watches;
use crate::backend::{Backend, BodyChange, BodyMotion, ContactProbe, RawContact};
use crate::rigid::BodyRecord;
use crate::rigid::collider_slot;
use crate::{BodyKind, Bounds, ColliderId, Pose, Result};

/// The middle of a body may end this share of its half thickness from a surface, and no nearer.
const MARGIN: f32 = 0.25;

/// Whether a body moved far for its size.
#[inline]
pub(super) fn is_due(body: &BodyRecord, watches: &Watches, motion: &BodyMotion) -> bool {
    let least = FAST * watches.get(motion.body).size.inner;
    let travel = motion.pose.position.distance_squared(body.pose.position);
    travel > least * least && travel.is_finite() && body.kind == BodyKind::Dynamic
}

/// Corrects `motion`, and the engine, if the body went into an obstacle. Returns whether it did.
pub(super) fn hold_back(
    substep: Substep<'_>,
    backend: &mut dyn Backend,
    near: &mut Vec<ColliderId>,
    motion: &mut BodyMotion,
    contacts: &mut Vec<RawContact>,
) -> Result<bool> {
    let state = substep.state;
    let Some((id, body)) = state.bodies().at(motion.body.0) else { return Ok(false) };
    let cores =
        solid_colliders(state, body).filter_map(|(id, _)| Some((id, solid(state, id).core()?)));
    let Some((own, (start, radius))) = cores.max_by(|a, b| a.1.1.total_cmp(&b.1.1)) else {
        return Ok(false);
    };
    let end = motion.pose.transform_point(body.pose.inverse_transform_point(start));
    let Some(way) = Bounds::around([start, end]).filter(|_| end.is_finite()) else {
        return Ok(false);
    };
    near::find(state, backend, &way.grown(radius), Some(id), near);

    let hits = near
        .iter()
        .filter_map(|&other| Some((other, crossing(substep, own, other, [start, end], radius)?)));
    let Some((other, (hit, point))) = hits.min_by(|a, b| a.1.0.share.total_cmp(&b.1.0.share))
    else {
        return Ok(false);
    };
    let surfaces = [own, other].map(|collider| state.colliders()[collider].surface(state.desc()));
    let obstacle = &state.bodies()[state.colliders()[other].body];
    let locks = body.locks(state.desc());
    let closing = (obstacle.velocity_at(point) - motion.linear_velocity).dot(hit.normal).max(0.0);
    let bounces = closing >= state.desc().bounce_threshold;
    let restitution =
        if bounces { surfaces[0].material.restitution_with(&surfaces[1].material) } else { 0.0 };
    let kick = closing * (1.0 + restitution);
    motion.pose.position += locks.free_linear(point + hit.normal * radius - end);
    motion.linear_velocity += locks.free_linear(hit.normal * kick);
    if surfaces.iter().any(|surface| surface.report_contacts) {
        contacts.push(RawContact::new(
            [other, own].map(collider_slot),
            point,
            hit.normal,
            0.0,
            kick * body.mass.mass,
        ));
    }
    let (linear, angular) = (motion.linear_velocity, motion.angular_velocity);
    backend.update_body(motion.body, &BodyChange::Pose(motion.pose))?;
    backend.update_body(motion.body, &BodyChange::Velocity { linear, angular })?;
    Ok(true)
}

/// Where the way of a body's middle enters an obstacle that would stop it, as that lies at the end
/// of the substep.
fn crossing(
    substep: Substep<'_>,
    own: ColliderId,
    other: ColliderId,
    [start, end]: [Vec3; 2],
    radius: f32,
) -> Option<(Crossing, Vec3)> {
    let state = substep.state;
    let records = [own, other].map(|collider| &state.colliders()[collider]);
    let [body, obstacle] = records.map(|record| &state.bodies()[record.body]);
    if obstacle.kind == BodyKind::Dynamic || !may_touch(state, records[0], records[1]) {
        return None;
    }
    let center = obstacle.center_of_mass();
    let turn = Quat::from_scaled_axis(obstacle.angular_velocity * substep.dt);
    let shift = match obstacle.is_moving() {
        true => Pose::new(center + obstacle.linear_velocity * substep.dt - turn * center, turn),
        false => Pose::IDENTITY,
    };
    let start = shift.transform_point(start);
    let travel = end - start + (end - start).normalize_or_zero() * MARGIN * radius;
    let solid = solid(state, other);
    let hit = Solid { pose: shift * solid.pose, ..solid }.crossing(start, travel)?;
    let probe =
        ContactProbe::new([obstacle.pose.rotation, body.pose.rotation], hit.normal, 0.0, 0.0);
    let sides = [records[1], records[0]].map(|record| record.surface(state.desc()).one_way);
    probe.blocks(sides, || false).then(|| (hit, start + travel * hit.share))
}
