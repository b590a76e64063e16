//! What the solver asks of the world that it runs in, and what it hands back.

use anyphys_core::backend::{BodySlot, ColliderSlot, ColliderSurface};
use anyphys_core::{AxisLocks, BodyKind, Bounds, MassProperties, Pose, Shape};
use glam::Vec3;

/// The rigid bodies of a world, as they are just before their engine steps.
pub trait Host {
    /// Finds at least every collider that may meet `bounds` within `dt` seconds, in any order.
    fn colliders_near(&self, bounds: &Bounds, dt: f32, found: &mut dyn FnMut(ColliderSlot));

    /// A collider that takes part in the step.
    fn collider(&self, collider: ColliderSlot) -> Option<HostCollider<'_>>;

    /// A body that takes part in the step.
    fn body(&self, body: BodySlot) -> Option<HostBody>;
}

/// A collider of the host.
#[derive(Clone, Copy, Debug)]
pub struct HostCollider<'a> {
    /// Its body.
    pub body: BodySlot,
    /// Its shape.
    pub shape: &'a Shape,
    /// The shape's pose in the frame of the body's origin.
    pub pose: Pose,
    /// What it touches, and how.
    pub surface: ColliderSurface,
}

/// A rigid body of the host.
#[derive(Clone, Copy, Debug)]
pub struct HostBody {
    /// What moves it.
    pub kind: BodyKind,
    /// The pose of its origin.
    pub pose: Pose,
    /// The velocity of its centre of mass, in m/s.
    pub linear_velocity: Vec3,
    /// Its spin, in rad/s.
    pub angular_velocity: Vec3,
    /// Its mass properties.
    pub mass: MassProperties,
    /// The world axes that are locked.
    pub locks: AxisLocks,
    /// The force on it in this step, its weight and drag included, in newtons.
    pub force: Vec3,
    /// The torque on it in this step, in newton metres.
    pub torque: Vec3,
    /// Whether it is asleep.
    pub sleeping: bool,
}

/// What soft bodies do to a dynamic body during a step: the opposite of what it does to them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reaction {
    /// The body. If it is asleep, the host must wake it.
    pub body: BodySlot,
    /// The mean force at its centre of mass, in newtons.
    pub force: Vec3,
    /// The mean torque, in newton metres.
    pub torque: Vec3,
}
