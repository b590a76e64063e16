//! What an engine does for shapes and colliders.

use glam::Vec3;

use super::{BodySlot, ColliderSlot, SharedScreen};
use crate::{CollisionFilter, Material, Pose, Result, Shape};

/// The colliders of an engine. Those that a body starts with arrive in its `BodySpec`.
///
/// Colliders add no mass. Planes come only on fixed bodies, height fields never on dynamic ones,
/// and meshes on dynamic ones only where the engine has that capability. After each call here the
/// `World` sends the body's new mass and wakes what lies near; queries see the change at once.
pub trait ColliderBackend {
    /// Adds a collider to a body.
    fn create_collider(&mut self, body: BodySlot, collider: &ColliderSpec) -> Result<()>;

    /// Removes a collider, which may be its body's last.
    fn remove_collider(&mut self, collider: ColliderSlot) -> Result<()>;

    /// Changes a collider, also for pairs that touch already. A failure leaves it as it was.
    fn update_collider(&mut self, collider: ColliderSlot, change: &ColliderChange) -> Result<()>;

    /// Gives a collider a screen for its contacts, or takes it away; it goes with the collider. Hand
    /// it to [`ContactRules::set_screen`](super::ContactRules::set_screen). Without this method,
    /// bodies catch on the seams between fixed colliders.
    fn set_screen(&mut self, _collider: ColliderSlot, _screen: Option<SharedScreen>) -> Result<()> {
        Ok(())
    }
}

/// A collider to create.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ColliderSpec {
    /// Its slot, which is free.
    pub slot: ColliderSlot,
    /// Its shape. [`Shape::cooked`] keeps the engine's form of it.
    pub shape: Shape,
    /// The shape's pose in the frame of its body's origin.
    pub pose: Pose,
    /// What it touches, and how.
    pub surface: ColliderSurface,
}

impl ColliderSpec {
    /// Gathers the fields.
    pub fn new(slot: ColliderSlot, shape: Shape, pose: Pose, surface: ColliderSurface) -> Self {
        Self { slot, shape, pose, surface }
    }
}

/// What a collider touches, and how. [`ContactRules`](super::ContactRules) reads it for a backend.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ColliderSurface {
    /// Its friction and restitution. Rolling resistance is the `World`'s work.
    pub material: Material,
    /// Which colliders it touches.
    pub filter: CollisionFilter,
    /// Whether it touches nothing, stops no fast body, and is there for queries alone.
    pub sensor: bool,
    /// Whether each step lists its contacts in `StepOutput::contacts`.
    pub report_contacts: bool,
    /// The velocity of its surface in m/s, in its **body's** frame.
    pub surface_velocity: Vec3,
    /// The unit direction, in its **body's** frame, of the only side from which it blocks.
    pub one_way: Option<Vec3>,
}

impl ColliderSurface {
    /// Whether its contacts need [`ContactRules::respond`](super::ContactRules::respond) for more
    /// than their material.
    #[inline]
    pub fn modifies_contacts(&self) -> bool {
        self.surface_velocity != Vec3::ZERO || self.one_way.is_some()
    }

    /// Whether two colliders may touch, unless their bodies are an ignored pair.
    #[inline]
    pub fn allows(&self, other: &Self) -> bool {
        !self.sensor && !other.sensor && self.filter.allows(&other.filter)
    }
}

/// A change to a collider.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ColliderChange {
    /// Replaces its shape and that shape's pose in the body's frame.
    Shape(Shape, Pose),
    /// Replaces its surface.
    Surface(ColliderSurface),
}
