//! Poses from the hierarchy as it is now. `GlobalTransform` is a frame behind, and eased.

use anyphys::Pose;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use glam::{Affine3A, Vec3};

use crate::RigidBody;
use crate::components::BakedScale;

/// The deepest hierarchy that is followed, which also ends a cycle.
const DEEPEST: usize = 256;

pub(crate) fn ancestors(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    let parent = |&entity: &Entity| world.get::<ChildOf>(entity).map(ChildOf::parent);
    std::iter::successors(parent(&entity), parent).take(DEEPEST)
}

pub(crate) fn children(world: &World, entity: Entity) -> &[Entity] {
    world.get::<Children>(entity).map_or(&[], |children| children)
}

/// Parents come before their children.
pub(crate) fn descendants(world: &World, entity: Entity) -> Vec<Entity> {
    let (mut all, mut next) = (children(world, entity).to_vec(), 0);
    while let Some(&below) = all.get(next).filter(|&&below| below != entity) {
        all.extend(children(world, below));
        next += 1;
    }
    all
}

/// The entity whose body a collider on `entity` belongs to.
pub(crate) fn body_of(world: &World, entity: Entity) -> Entity {
    let mut line = std::iter::once(entity).chain(ancestors(world, entity));
    line.find(|&it| world.get::<RigidBody>(it).is_some()).unwrap_or(entity)
}

pub(crate) fn local(world: &World, entity: Entity) -> Transform {
    world.get::<Transform>(entity).copied().unwrap_or_default()
}

/// The frame of an entity's parent in that of `top`, or with none in the world's. It is none where
/// that is the parent's own.
pub(crate) fn parent_frame(world: &World, entity: Entity, top: Option<Entity>) -> Option<Affine3A> {
    let line = ancestors(world, entity).take_while(|&it| Some(it) != top);
    line.map(|it| local(world, it).compute_affine()).reduce(|below, above| above * below)
}

/// A pose with a scale.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) pose: Pose,
    pub(crate) scale: Vec3,
}

impl Placement {
    pub(crate) fn within(frame: Option<Affine3A>, local: Transform) -> Self {
        let (scale, rotation, position) = match frame {
            Some(frame) => (frame * local.compute_affine()).to_scale_rotation_translation(),
            None => (local.scale, local.rotation, local.translation),
        };
        let rotation = if frame.is_some() { rotation.normalize() } else { rotation };
        Self { pose: Pose { position, rotation }, scale }
    }

    pub(crate) fn in_world(world: &World, entity: Entity) -> Self {
        Self::within(parent_frame(world, entity, None), local(world, entity))
    }

    /// In the frame of a body at or above it. That frame has no scale.
    pub(crate) fn on_body(world: &World, entity: Entity, body: Entity) -> Self {
        let baked = world.get::<BakedScale>(body).map_or(Vec3::ONE, |baked| baked.0);
        let scale = Self::in_world(world, body).scale;
        if entity == body {
            return Self { pose: Pose::IDENTITY, scale };
        }
        let scale = scale / baked;
        let scaling = (!scale.abs_diff_eq(Vec3::ONE, 1e-5)).then(|| Affine3A::from_scale(scale));
        let frames = scaling.into_iter().chain(parent_frame(world, entity, Some(body)));
        Self::within(frames.reduce(|above, below| above * below), local(world, entity))
    }
}

/// The pose that an entity must have in its parent's frame to be at `pose` in the world.
pub(crate) fn to_local(world: &World, entity: Entity, pose: Pose) -> Pose {
    let Some(frame) = parent_frame(world, entity, None) else { return pose };
    let (now, turn) = (Placement::in_world(world, entity), local(world, entity).rotation);
    // Under a mirror, the same turn goes the other way.
    let change = pose.rotation * now.pose.rotation.inverse();
    let axis = frame.inverse().transform_vector3(change.xyz()).normalize_or_zero();
    let axis = axis * change.xyz().length() * frame.matrix3.determinant().signum();
    let rotation = (glam::Quat::from_vec4(axis.extend(change.w)) * turn).normalize();
    Pose { position: frame.inverse().transform_point3(pose.position), rotation }
}
