//! What an engine does for rigid bodies.

use glam::Vec3;

use super::{BodySlot, ColliderSpec};
use crate::{AxisLocks, BodyKind, MassProperties, Pose, Result};

/// The rigid bodies of an engine.
///
/// Engine damping is zero. A body keeps its kind for life: to switch or disable one, the `World`
/// removes it and creates it again. A kinematic body moves by its velocity, however slow, about its
/// centre of mass; it has contacts with dynamic bodies only, and wakes those that it moves into.
pub trait BodyBackend {
    /// Creates all of `bodies`, or none. Queries see them at once.
    fn create_bodies(&mut self, bodies: &[BodySpec<'_>]) -> Result<()>;

    /// Removes bodies with their colliders and ignored pairs. Their joints, vehicles and
    /// attachments were removed before, and the `World` wakes what lay near.
    fn remove_bodies(&mut self, bodies: &[BodySlot]) -> Result<()>;

    /// Changes a body. Queries see the change at once.
    fn update_body(&mut self, body: BodySlot, change: &BodyChange) -> Result<()>;

    /// Sets whether two bodies pass through each other, also when they touch already. The `World`
    /// wakes both.
    fn set_pair_ignored(&mut self, first: BodySlot, second: BodySlot, ignored: bool) -> Result<()>;
}

/// A body to create.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BodySpec<'a> {
    /// Its slot, which is free.
    pub slot: BodySlot,
    /// What moves it.
    pub kind: BodyKind,
    /// The pose of its origin.
    pub pose: Pose,
    /// The velocity of its centre of mass, in m/s; zero on a fixed body.
    pub linear_velocity: Vec3,
    /// Its spin, in rad/s; zero on a fixed body.
    pub angular_velocity: Vec3,
    /// Its mass properties, to be used in place of any that the engine would compute.
    pub mass: MassProperties,
    /// Its options.
    pub options: BodyOptions,
    /// Whether a dynamic body starts asleep, and stays so on fixed or sleeping neighbours.
    pub sleeping: bool,
    /// Its colliders; there may be none.
    pub colliders: &'a [ColliderSpec],
}

impl BodySpec<'_> {
    /// A body of 1 kg at rest, with default options and no collider.
    pub fn new(slot: BodySlot, kind: BodyKind, pose: Pose) -> Self {
        Self {
            slot,
            kind,
            pose,
            linear_velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            mass: MassProperties::default(),
            options: BodyOptions::default(),
            sleeping: false,
            colliders: &[],
        }
    }
}

/// How a dynamic body behaves.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct BodyOptions {
    /// The factor on gravity. Default: 1.
    pub gravity_scale: f32,
    /// The world axes that are locked; possibly all six. Default: none.
    pub locks: AxisLocks,
    /// The speed cap in m/s, at most the world's. The `World` also applies both caps after each
    /// step, so an engine with only one cap for all may leave these alone. Default: 500.
    pub max_linear_speed: f32,
    /// The spin cap in rad/s, at most the world's. Default: 200.
    pub max_angular_speed: f32,
    /// Whether the gyroscopic force acts. Default: false.
    pub gyroscopic: bool,
    /// Whether it must not pass through fixed or moving bodies. Default: false.
    pub ccd: bool,
    /// Whether it may fall asleep. Default: true.
    pub can_sleep: bool,
}

impl Default for BodyOptions {
    fn default() -> Self {
        Self {
            gravity_scale: 1.0,
            locks: AxisLocks::empty(),
            max_linear_speed: 500.0,
            max_angular_speed: 200.0,
            gyroscopic: false,
            ccd: false,
            can_sleep: true,
        }
    }
}

/// A change to a body.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum BodyChange {
    /// Teleports its origin, keeping its velocity. Any kind of body.
    Pose(Pose),
    /// Sets the velocity of a kinematic or an awake dynamic body. Damping arrives this way before
    /// every step, so it must be cheap and must not restart a dynamic body's countdown to sleep.
    Velocity {
        /// Of the centre of mass, in m/s.
        linear: Vec3,
        /// In rad/s.
        angular: Vec3,
    },
    /// Loads an awake dynamic body during the next `step` only. Sent at most once between steps.
    Load {
        /// At the centre of mass, in newtons.
        force: Vec3,
        /// In newton metres.
        torque: Vec3,
    },
    /// Sets its mass properties, keeping its origin. A new `Velocity` follows. Any kind of body.
    Mass(MassProperties),
    /// Sets its options. Any kind of body.
    Options(BodyOptions),
    /// Wakes a dynamic body, or restarts its countdown to sleep.
    Wake,
    /// Puts a dynamic body to sleep, with no velocity.
    Sleep,
}
