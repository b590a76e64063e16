//! What a step hands back.

use glam::Vec3;

use super::{BodySlot, ColliderSlot};
use crate::Pose;

/// What one step of a backend did. The lists may be in any order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StepOutput {
    /// Once each: every dynamic body that was awake at any time since the step before ended, other
    /// than by `BodyChange::Sleep`, and every kinematic body with a velocity. One that became
    /// non-finite is listed with those values. Idle kinematic bodies may be listed too.
    pub moved: Vec<BodyMotion>,
    /// Every contact point of every pair in which a collider has `report_contacts` and a dynamic
    /// body is awake, in every step, new or not. Points that the engine holds with a gap count too;
    /// those that a one-way collider lets through do not.
    pub contacts: Vec<RawContact>,
    /// Whether the engine ran out of room and ignored contacts.
    pub contacts_dropped: bool,
}

impl StepOutput {
    /// Empties the lists and keeps their memory.
    pub fn clear(&mut self) {
        self.moved.clear();
        self.contacts.clear();
        self.contacts_dropped = false;
    }
}

/// A body after a step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BodyMotion {
    /// The body.
    pub body: BodySlot,
    /// The pose of its origin.
    pub pose: Pose,
    /// The velocity of its centre of mass, in m/s.
    pub linear_velocity: Vec3,
    /// Its spin, in rad/s.
    pub angular_velocity: Vec3,
    /// Whether it is asleep now.
    pub sleeping: bool,
}

impl BodyMotion {
    /// Gathers the fields.
    #[inline]
    pub fn new(
        body: BodySlot,
        pose: Pose,
        linear_velocity: Vec3,
        angular_velocity: Vec3,
        sleeping: bool,
    ) -> Self {
        Self { body, pose, linear_velocity, angular_velocity, sleeping }
    }
}

/// One contact point of a step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RawContact {
    /// The two colliders, in either order.
    pub colliders: [ColliderSlot; 2],
    /// The point, in metres.
    pub point: Vec3,
    /// The unit normal, from the first collider to the second.
    pub normal: Vec3,
    /// The gap when the contact was found, in metres; negative where they overlap.
    pub separation: f32,
    /// The impulse along the normal over this whole step, in N·s: zero or more, and zero across a
    /// gap that the step did not close.
    pub impulse: f32,
    /// For each collider that is a mesh, the index into `TriangleMesh::triangles`.
    pub triangles: [Option<u32>; 2],
}

impl RawContact {
    /// A point on no mesh.
    #[inline]
    pub fn new(
        colliders: [ColliderSlot; 2],
        point: Vec3,
        normal: Vec3,
        separation: f32,
        impulse: f32,
    ) -> Self {
        Self { colliders, point, normal, separation, impulse, triangles: [None; 2] }
    }
}
