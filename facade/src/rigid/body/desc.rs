//! The description of a body.

use anyphys_core::internal::metered;
use anyphys_core::setters;
use anyphys_core::validate::{self, Validate};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{AxisLocks, BodyKind, Capability, ColliderDesc, Inertia, MassProperties, Pose, Result};

/// A rigid body to create.
///
/// ```
/// # use anyphys::prelude::*;
/// let barrel = BodyDesc::dynamic()
///     .position([0.0, 2.0, 0.0])
///     .collider(ColliderDesc::new(&Shape::cylinder(0.45, 0.3)?).friction(0.8))
///     .mass(40.0);
/// # anyphys::Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias(
    "RigidBodyBuilder",
    "BodyCreationSettings",
    "PxRigidActor",
    "Rigidbody",
    "RigidBody3D"
))]
pub struct BodyDesc {
    /// What moves it. Default: dynamic.
    pub kind: BodyKind,
    /// Its origin in world space, in metres, within the world's extent. Default: zero.
    pub position: Vec3,
    /// Its rotation in world space, as xyzw. Default: none.
    pub rotation: Quat,
    /// The velocity of its centre of mass in world space, in m/s. Default: zero.
    pub linear_velocity: Vec3,
    /// Its spin in world space, in rad/s. Default: zero.
    pub angular_velocity: Vec3,
    /// Its colliders. Default: none.
    #[serde(deserialize_with = "metered")]
    pub colliders: Vec<ColliderDesc>,
    /// Its mass in kg, from 1e-9 to 1e12; the colliders' inertia is scaled to match. Default: that
    /// of its solid colliders, or 1 kg when they have no volume.
    pub mass: Option<f32>,
    /// Its centre of mass in its own frame, in metres. Default: that of its solid colliders.
    pub center_of_mass: Option<Vec3>,
    /// Its inertia. Default: that of its solid colliders about their own centre of mass.
    pub inertia: Option<Inertia>,
    /// The rate `c`, in 1/s, at which its speed decays as `exp(-c t)`. Default: 0.
    pub linear_damping: f32,
    /// The same for its spin. Default: 0.
    pub angular_damping: f32,
    /// The factor on gravity, from -1000 to 1000. Default: 1.
    pub gravity_scale: f32,
    /// The world axes along or about which it does not move while dynamic. Default: none.
    pub locks: AxisLocks,
    /// A speed cap below the world's, in m/s. Default: none.
    pub max_linear_speed: Option<f32>,
    /// A spin cap below the world's, in rad/s. Default: none.
    pub max_angular_speed: Option<f32>,
    /// Whether the gyroscopic force acts, so that it precesses and tumbles. Default: false.
    pub gyroscopic: bool,
    /// Whether continuous collision detection keeps it from passing through dynamic bodies, also in
    /// a large heap. No body passes through a fixed or a kinematic one. Default: false.
    #[doc(alias(
        "ccd_enabled",
        "LinearCast",
        "eENABLE_CCD",
        "collisionDetectionMode",
        "continuous_cd"
    ))]
    pub ccd: bool,
    /// Whether it falls asleep at rest. Default: true.
    pub can_sleep: bool,
    /// Whether it starts asleep, with no velocity, if it is dynamic and can sleep. Default: false.
    pub sleeping: bool,
    /// Whether it takes part in the simulation and in queries. Default: true.
    pub enabled: bool,
    /// A number of the game's own, which hits and events carry. Default: 0.
    pub user_data: u64,
    /// A gravity of its own in world space, in m/s², in place of the world's and of any field's.
    /// `gravity_scale` applies to it too. Default: none.
    pub gravity: Option<Vec3>,
}

impl Default for BodyDesc {
    fn default() -> Self {
        Self::new(BodyKind::Dynamic)
    }
}

impl BodyDesc {
    /// A body of this kind at the origin, with no collider.
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            linear_velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            colliders: Vec::new(),
            mass: None,
            center_of_mass: None,
            inertia: None,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            locks: AxisLocks::empty(),
            max_linear_speed: None,
            max_angular_speed: None,
            gyroscopic: false,
            ccd: false,
            can_sleep: true,
            sleeping: false,
            enabled: true,
            user_data: 0,
            gravity: None,
        }
    }

    /// A body that never moves.
    #[doc(alias("Static", "PxRigidStatic", "StaticBody3D"))]
    pub fn fixed() -> Self {
        Self::new(BodyKind::Fixed)
    }

    /// A body that the game moves, by a velocity or a target.
    #[doc(alias("kinematic_position_based", "eKINEMATIC", "isKinematic", "AnimatableBody3D"))]
    pub fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A body that the simulation moves.
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    setters! {
        kind: BodyKind,
        position: (vector),
        rotation: (quaternion),
        linear_velocity: (vector),
        angular_velocity: (vector),
        mass: (some f32),
        center_of_mass: (some vector),
        linear_damping: f32,
        angular_damping: f32,
        gravity_scale: f32,
        gravity: (some vector),
        locks: AxisLocks,
        max_linear_speed: (some f32),
        max_angular_speed: (some f32),
        gyroscopic: bool,
        ccd: bool,
        can_sleep: bool,
        sleeping: bool,
        enabled: bool,
        user_data: u64,
    }

    /// Sets the position and the rotation.
    #[must_use]
    pub fn pose(self, pose: impl Into<Pose>) -> Self {
        let pose = pose.into();
        self.position(pose.position).rotation(pose.rotation)
    }

    /// Sets [`inertia`](#structfield.inertia).
    #[must_use]
    pub fn inertia(mut self, inertia: impl Into<Inertia>) -> Self {
        self.inertia = Some(inertia.into());
        self
    }

    /// What an engine needs for this body.
    pub(crate) fn capabilities(&self) -> impl Iterator<Item = Capability> {
        let options = [
            self.ccd.then_some(Capability::Ccd),
            self.gyroscopic.then_some(Capability::GyroscopicForce),
        ];
        let colliders = self.colliders.iter().flat_map(|collider| collider.capabilities(self.kind));
        options.into_iter().flatten().chain(colliders)
    }

    /// Adds a collider: a [`ColliderDesc`], or just a shape.
    #[must_use]
    pub fn collider(mut self, collider: impl Into<ColliderDesc>) -> Self {
        // Most bodies have one, and a first push would make room for four.
        self.colliders.reserve_exact(usize::from(self.colliders.is_empty()));
        self.colliders.push(collider.into());
        self
    }
}

/// Checks all but the colliders, which depend on the world.
impl Validate for BodyDesc {
    fn validated(mut self) -> Result<Self> {
        self.check().map(|()| self)
    }
}

impl BodyDesc {
    /// In place, since it is large and comes by the thousand.
    pub(super) fn check(&mut self) -> Result<()> {
        validate::position("position", self.position)?;
        self.rotation = validate::rotation("rotation", self.rotation)?;
        validate::vector("linear_velocity", self.linear_velocity)?;
        validate::vector("angular_velocity", self.angular_velocity)?;
        self.mass.map(check_mass).transpose()?;
        self.center_of_mass.map(check_center_of_mass).transpose()?;
        self.inertia = self.inertia.map(Inertia::validated).transpose()?;
        validate::non_negative("linear_damping", self.linear_damping)?;
        validate::non_negative("angular_damping", self.angular_damping)?;
        check_gravity_scale(self.gravity_scale)?;
        check_gravity(self.gravity)?;
        check_cap("max_linear_speed", self.max_linear_speed)?;
        check_cap("max_angular_speed", self.max_angular_speed)?;
        self.locks &= AxisLocks::all();
        Ok(())
    }
}

pub(super) fn check_mass(mass: f32) -> Result<f32> {
    validate::in_range("mass", mass, MassProperties::MASSES)
}

pub(super) fn check_center_of_mass(center: Vec3) -> Result<Vec3> {
    validate::local_position("center_of_mass", center)
}

pub(super) fn check_gravity_scale(scale: f32) -> Result<f32> {
    validate::in_range("gravity_scale", scale, -1000.0..=1000.0)
}

pub(super) fn check_cap(name: &str, cap: Option<f32>) -> Result<Option<f32>> {
    cap.map(|cap| validate::positive(name, cap)).transpose()
}

pub(super) fn check_gravity(gravity: Option<Vec3>) -> Result<Option<Vec3>> {
    gravity.map(|gravity| validate::acceleration("gravity", gravity)).transpose()
}
