//! Wheels and their suspension.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::validate::{self, Validate};
use crate::{Result, setters};

/// A wheel with its suspension, tyre and brakes. It is a ray, not a body: nothing bumps into it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct WheelDesc {
    /// Its hub with the suspension fully compressed, in the chassis' frame and metres.
    /// Default: zero.
    pub position: Vec3,
    /// Its radius, in metres from 0.005 to 100. Default: 0.3.
    pub radius: f32,
    /// Its moment of inertia about its axle, in kg·m² from 1e-8 to 1e8. Default: 0.9.
    pub inertia: f32,
    /// How far the hub can drop below `position`, in metres from 0.001 to 100. Default: 0.3.
    pub travel: f32,
    /// The frequency at which its share of the chassis bounces, in Hz from 0.1 to 30. At rest the
    /// suspension is compressed by `g / (2π frequency)²`. Default: 1.5.
    pub frequency: f32,
    /// The damping ratio of that bounce, from 0 to 10, where 1 is critical. Default: 0.5.
    pub damping_ratio: f32,
    /// How far it turns at full lock, in radians from -1.4 to 1.4; negative for a rear wheel that
    /// steers against the front. The inner wheel of an axle turns more and the outer less, so that
    /// both follow one circle. Default: 0.
    pub max_steering_angle: f32,
    /// The torque of the brake, in N·m from 0 to 1e9. Default: 1000.
    pub brake_torque: f32,
    /// The torque of the handbrake, in N·m from 0 to 1e9. Default: 0.
    pub handbrake_torque: f32,
    /// The tyre's friction coefficient, from 0 to 100, on ground whose friction is the default 0.5
    /// or more. On more slippery ground it falls in proportion. Default: 1.
    pub grip: f32,
    /// The share of its load with which it resists rolling, from 0 to 1. Default: 0.015.
    pub rolling_resistance: f32,
}

impl Default for WheelDesc {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            radius: 0.3,
            inertia: 0.9,
            travel: 0.3,
            frequency: 1.5,
            damping_ratio: 0.5,
            max_steering_angle: 0.0,
            brake_torque: 1000.0,
            handbrake_torque: 0.0,
            grip: 1.0,
            rolling_resistance: 0.015,
        }
    }
}

impl WheelDesc {
    /// A car's wheel that does not steer, at [`position`](#structfield.position).
    pub fn new(position: impl Into<[f32; 3]>) -> Self {
        Self::default().position(position)
    }

    setters! {
        position: (vector),
        radius: f32,
        inertia: f32,
        travel: f32,
        frequency: f32,
        damping_ratio: f32,
        max_steering_angle: f32,
        brake_torque: f32,
        handbrake_torque: f32,
        grip: f32,
        rolling_resistance: f32,
    }
}

impl Validate for WheelDesc {
    fn validated(self) -> Result<Self> {
        validate::local_position("position", self.position)?;
        validate::in_range("radius", self.radius, 0.005..=100.0)?;
        validate::in_range("inertia", self.inertia, 1e-8..=1e8)?;
        validate::in_range("travel", self.travel, 0.001..=100.0)?;
        validate::in_range("frequency", self.frequency, 0.1..=30.0)?;
        validate::in_range("damping_ratio", self.damping_ratio, 0.0..=10.0)?;
        validate::in_range("max_steering_angle", self.max_steering_angle, -1.4..=1.4)?;
        validate::in_range("brake_torque", self.brake_torque, 0.0..=1e9)?;
        validate::in_range("handbrake_torque", self.handbrake_torque, 0.0..=1e9)?;
        validate::in_range("grip", self.grip, 0.0..=100.0)?;
        validate::in_range("rolling_resistance", self.rolling_resistance, 0.0..=1.0)?;
        Ok(self)
    }
}

/// A spring between two wheels' suspensions that keeps the chassis level in turns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AntiRollBar {
    /// The indices of two different wheels.
    pub wheels: [u32; 2],
    /// The force on each for a metre of difference in compression, in N/m from 0 to 1e12. More
    /// than a step can hold steady acts as that much.
    pub stiffness: f32,
}

impl AntiRollBar {
    /// A bar of `stiffness` N/m between two wheels.
    pub fn new(wheels: [u32; 2], stiffness: f32) -> Self {
        Self { wheels, stiffness }
    }
}

impl Validate for AntiRollBar {
    fn validated(self) -> Result<Self> {
        let [first, second] = self.wheels;
        validate::require("wheels[1]", second, first != second, "another wheel than the first")?;
        validate::in_range("stiffness", self.stiffness, 0.0..=1e12)?;
        Ok(self)
    }
}
