//! Descriptions of characters.

pub(crate) mod backend;

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::validate::{self, Validate};
use crate::{CollisionFilter, Result, setters};

/// A character to create: an upright capsule that walks where it is told and is never knocked over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias(
    "KinematicCharacterController",
    "CharacterVirtual",
    "PxController",
    "CharacterController",
    "CharacterBody3D"
))]
pub struct CharacterDesc {
    /// Its feet, the lowest point of the capsule, in world space and metres. Default: zero.
    pub position: Vec3,
    /// The direction from its feet to its head, in world space. Default: +Y.
    pub up: Vec3,
    /// The capsule's radius, in metres from 0.02 to 100. Default: 0.3.
    pub radius: f32,
    /// From feet to head, in metres from twice the radius to 1000. Default: 1.8.
    pub height: f32,
    /// The steepest ground that it climbs and stands on, in radians from 0 to 1.5. Default: π/4.
    pub max_slope: f32,
    /// The highest ledge that it walks onto, in metres from 0 to 1000. Whatever this is, its round
    /// foot rides over a ledge lower than `radius * (1 - cos(max_slope))`. Default: 0.35.
    pub step_height: f32,
    /// How far it is pulled down to stay on ground that falls away, in metres from 0 to 1000.
    /// Default: 0.35.
    pub snap_distance: f32,
    /// The factor on gravity, from 0 to 1000. At 0 it flies: it follows all of `desired_velocity`,
    /// as on a ladder. Default: 1.
    pub gravity_scale: f32,
    /// The mass with which it weighs on a dynamic body and resists wind and impulses, in kg from 0 to
    /// 1e9. Default: 80.
    pub mass: f32,
    /// The largest force with which it pushes dynamic bodies, in newtons from 0 to 1e12.
    /// Default: 500.
    pub push_force: f32,
    /// What blocks it, and which sensors see it.
    pub filter: CollisionFilter,
    /// The velocity at which it tries to walk over its ground, in world axes and m/s up to 1000.
    /// The part along `up` counts only while it flies or swims. Default: zero.
    pub desired_velocity: Vec3,
    /// What is added to `desired_velocity` off the ground, in world space and m/s up to 1000: its
    /// fall, its jump and the velocity of the ground that it left. Default: zero.
    pub air_velocity: Vec3,
    /// Whether it moves, blocks and is found by queries. Default: true.
    pub enabled: bool,
    /// A number for the game's own use. Default: 0.
    pub user_data: u64,
    /// Whether bodies, other characters and explosions knock it about as a body of its `mass`, which
    /// must be at least 1 g. Its feet then brake it by the friction of its ground. Default: false,
    /// so that nothing but a kinematic body moves it.
    pub pushable: bool,
    /// Whether `up` turns against the gravity that it feels, by up to one turn a second, and takes
    /// `desired_velocity` along. Default: false.
    pub turns_with_gravity: bool,
    /// The share of its height that is under water while it floats, from 0.2 to 1. In shallower
    /// water it wades. Default: 0.75.
    pub swim_depth: f32,
    /// How fast it drifts up to that depth from below, in m/s from -100 to 100. At 0 it hovers, and
    /// below that it sinks. Default: 0.5.
    pub rise_speed: f32,
}

impl Default for CharacterDesc {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            up: Vec3::Y,
            radius: 0.3,
            height: 1.8,
            max_slope: FRAC_PI_4,
            step_height: 0.35,
            snap_distance: 0.35,
            gravity_scale: 1.0,
            mass: 80.0,
            push_force: 500.0,
            filter: CollisionFilter::default(),
            desired_velocity: Vec3::ZERO,
            air_velocity: Vec3::ZERO,
            enabled: true,
            user_data: 0,
            pushable: false,
            turns_with_gravity: false,
            swim_depth: 0.75,
            rise_speed: 0.5,
        }
    }
}

impl CharacterDesc {
    /// The largest desired or air velocity, in m/s.
    pub const MAX_SPEED: f32 = 1000.0;

    setters! {
        position: (vector),
        up: (vector),
        radius: f32,
        height: f32,
        max_slope: f32,
        step_height: f32,
        snap_distance: f32,
        gravity_scale: f32,
        mass: f32,
        push_force: f32,
        filter: CollisionFilter,
        desired_velocity: (vector),
        air_velocity: (vector),
        enabled: bool,
        user_data: u64,
        pushable: bool,
        turns_with_gravity: bool,
        swim_depth: f32,
        rise_speed: f32,
    }
}

impl Validate for CharacterDesc {
    fn validated(mut self) -> Result<Self> {
        validate::position("position", self.position)?;
        self.up = validate::direction("up", self.up)?;
        validate::in_range("radius", self.radius, 0.02..=100.0)?;
        validate::in_range("height", self.height, 2.0 * self.radius..=1000.0)?;
        validate::in_range("max_slope", self.max_slope, 0.0..=1.5)?;
        validate::in_range("step_height", self.step_height, 0.0..=1000.0)?;
        validate::in_range("snap_distance", self.snap_distance, 0.0..=1000.0)?;
        validate::in_range("gravity_scale", self.gravity_scale, 0.0..=1000.0)?;
        validate::in_range("mass", self.mass, if self.pushable { 1e-3 } else { 0.0 }..=1e9)?;
        validate::in_range("swim_depth", self.swim_depth, 0.2..=1.0)?;
        validate::in_range("rise_speed", self.rise_speed, -100.0..=100.0)?;
        validate::in_range("push_force", self.push_force, 0.0..=1e12)?;
        for (name, velocity) in
            [("desired_velocity", self.desired_velocity), ("air_velocity", self.air_velocity)]
        {
            let usable = velocity.length() <= Self::MAX_SPEED;
            validate::require(name, velocity, usable, "finite and at most 1000 m/s")?;
        }
        Ok(self)
    }
}
