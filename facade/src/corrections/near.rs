//! Finding what lies near a body.

use anyphys_stage::Solid;

use crate::backend::Backend;
use crate::rigid::BodyRecord;
use crate::rigid::ColliderRecord;
use crate::rigid::RigidState;
use crate::{BodyId, Bounds, ColliderId};

/// Lists the solid colliders of bodies but `own` that reach into `bounds`, in the order of their ids.
pub(super) fn find(
    state: &RigidState,
    backend: &dyn Backend,
    bounds: &Bounds,
    own: Option<BodyId>,
    near: &mut Vec<ColliderId>,
) {
    find_where(state, backend, bounds, near, |body, _| Some(body) != own);
}

/// The same, of those that pass a test of their body and their own bounds.
pub(super) fn find_where(
    state: &RigidState,
    backend: &dyn Backend,
    bounds: &Bounds,
    near: &mut Vec<ColliderId>,
    is_wanted: impl Fn(BodyId, &Bounds) -> bool,
) {
    near.clear();
    backend.colliders_near(bounds, &mut |slot| {
        if let Some((id, collider)) = state.colliders().at(slot.0)
            && !collider.desc.sensor
            && let found = state.bounds_of(collider)
            // The engine's broad phase is looser, and looser on some runs than on others.
            && found.intersects(bounds)
            && is_wanted(collider.body, &found)
        {
            near.push(id);
        }
    });
    near.sort_unstable();
    near.dedup();
}

pub(super) fn solid_colliders<'a>(
    state: &'a RigidState,
    body: &'a BodyRecord,
) -> impl Iterator<Item = (ColliderId, &'a ColliderRecord)> {
    let colliders = body.colliders.iter().map(|&id| (id, &state.colliders()[id]));
    colliders.filter(|(_, collider)| !collider.desc.sensor)
}

/// The box around a body's solid colliders, if it has any.
pub(super) fn body_bounds(state: &RigidState, body: &BodyRecord) -> Option<Bounds> {
    let bounds = solid_colliders(state, body).map(|(id, _)| state.collider_bounds(id));
    bounds.reduce(|all, one| all.union(&one))
}

/// Whether the filters and the ignored pairs let two solid colliders touch.
pub(super) fn may_touch(
    state: &RigidState,
    first: &ColliderRecord,
    second: &ColliderRecord,
) -> bool {
    first.desc.filter.allows(&second.desc.filter)
        && !state.ignored().contains(first.body, second.body)
}

/// A collider in world space.
pub(super) fn solid(state: &RigidState, id: ColliderId) -> Solid {
    Solid { shape: state.colliders()[id].desc.shape.clone(), pose: state.collider_pose(id) }
}
