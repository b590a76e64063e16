//! What can act on one degree of freedom: limits, motors and friction.

use glam::Quat;
use serde::{Deserialize, Serialize};

use crate::validate::{self, Validate};
use crate::{Result, setters};

/// The largest position of a limit or a motor, in metres or radians.
const MAX_POSITION: f32 = 1e6;
/// The largest speed of a motor, in m/s or rad/s.
const MAX_SPEED: f32 = 1e5;

/// How a spring pulls.
///
/// Its stiffness is `m (2π frequency)²` and its damping `2 m damping_ratio (2π frequency)`, where
/// `m` is the mass or inertia that the two bodies, by themselves, put against that motion.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Spring {
    /// The undamped frequency, in Hz from 0.001 to 10,000. Default: 2.
    pub frequency: f32,
    /// From 0 to 1,000; 1 is the least that does not overshoot. Default: 1.
    pub damping_ratio: f32,
    /// What to take for `m`, in kg, or kg·m² for a rotation: for a joint that moves more than its
    /// own two bodies. Default: none.
    pub mass: Option<f32>,
}

impl Default for Spring {
    fn default() -> Self {
        Self::new(2.0, 1.0)
    }
}

impl Spring {
    /// A spring of `frequency` Hz.
    pub const fn new(frequency: f32, damping_ratio: f32) -> Self {
        Self { frequency, damping_ratio, mass: None }
    }

    /// A spring of `stiffness` N/m and `damping` N·s/m whatever it moves; for a rotation, N·m/rad
    /// and N·m·s/rad.
    pub fn from_stiffness(stiffness: f32, damping: f32) -> Self {
        // Any mass gives the same spring. This one keeps the other two numbers in their ranges.
        let (frequency, damping_ratio) = match damping / (2.0 * stiffness) {
            lag if lag > 100.0 => (0.001, lag * 0.001 * std::f32::consts::TAU),
            lag => (1.0, lag * std::f32::consts::TAU),
        };
        let rate = frequency * std::f32::consts::TAU;
        Self { frequency, damping_ratio, mass: Some(stiffness / (rate * rate)) }
    }

    setters! { frequency: f32, damping_ratio: f32, mass: (some f32) }
}

impl Validate for Spring {
    fn validated(self) -> Result<Self> {
        validate::in_range("frequency", self.frequency, 0.001..=1e4)?;
        validate::in_range("damping_ratio", self.damping_ratio, 0.0..=1e3)?;
        optional(self.mass, |mass| validate::positive("mass", mass))?;
        Ok(self)
    }
}

/// The range of a position, in metres, or of an angle, in radians.
///
/// It may lie anywhere, and equal ends lock. A range of angles of a full turn or more is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Limit {
    /// The lower end, at most 1e6 in size.
    pub min: f32,
    /// The upper end, at most 1e6 in size.
    pub max: f32,
    /// What pushes back beyond the ends of a soft limit. Default: none, which is hard.
    #[serde(default)]
    pub spring: Option<Spring>,
}

impl Limit {
    /// A hard limit.
    pub const fn new(min: f32, max: f32) -> Self {
        Self { min, max, spring: None }
    }

    setters! { spring: (some Spring) }
}

impl From<[f32; 2]> for Limit {
    fn from([min, max]: [f32; 2]) -> Self {
        Self::new(min, max)
    }
}

impl Validate for Limit {
    fn validated(self) -> Result<Self> {
        validate::in_range("max", self.max, -MAX_POSITION..=MAX_POSITION)?;
        validate::in_range("min", self.min, -MAX_POSITION..=self.max)?;
        part("spring", self.spring)?;
        Ok(self)
    }
}

/// Drives one degree of freedom. Turning follows the right-hand rule about the axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias("JointMotor", "MotorSettings", "PxD6JointDrive", "JointDrive"))]
pub struct Motor {
    /// The position to pull toward, in metres or radians; one beyond a limit counts as that
    /// limit. Without a limit, a hinge takes the shorter way round. Default: none, which makes this
    /// a velocity motor.
    pub position: Option<f32>,
    /// The speed to hold, or with a position the speed that is not damped; in m/s or rad/s, at most
    /// 1e5 in size. Default: 0.
    pub velocity: f32,
    /// How it pulls toward a position. Default: 2 Hz, critically damped.
    pub spring: Spring,
    /// The largest force in newtons, or torque in newton metres. Default: none.
    pub max_effort: Option<f32>,
}

impl Motor {
    /// Holds a speed, in m/s or rad/s.
    pub fn at_velocity(velocity: f32) -> Self {
        Self { velocity, ..Self::default() }
    }

    /// Pulls toward a position, in metres or radians.
    pub fn to_position(position: f32, spring: Spring) -> Self {
        Self { position: Some(position), spring, ..Self::default() }
    }

    setters! { position: (some f32), velocity: f32, spring: Spring, max_effort: (some f32) }
}

impl Validate for Motor {
    fn validated(self) -> Result<Self> {
        let positions = -MAX_POSITION..=MAX_POSITION;
        optional(self.position, |position| validate::in_range("position", position, positions))?;
        validate::in_range("velocity", self.velocity, -MAX_SPEED..=MAX_SPEED)?;
        part("spring", Some(self.spring))?;
        effort("max_effort", self.max_effort)?;
        Ok(self)
    }
}

/// Turns the second frame of a swing-twist joint toward a rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct RotationMotor {
    /// The rotation of the second frame within the first; one beyond the limits is moved onto
    /// them. Default: none.
    pub rotation: Quat,
    /// How it pulls. Default: 2 Hz, critically damped.
    pub spring: Spring,
    /// The largest torque about each axis, in newton metres. Default: none.
    pub max_torque: Option<f32>,
}

impl RotationMotor {
    /// Pulls toward `rotation`, a quaternion as xyzw.
    pub fn new(rotation: impl Into<[f32; 4]>, spring: Spring) -> Self {
        Self { rotation: Quat::from_array(rotation.into()), spring, max_torque: None }
    }

    setters! { max_torque: (some f32) }
}

impl Validate for RotationMotor {
    fn validated(self) -> Result<Self> {
        part("spring", Some(self.spring))?;
        effort("max_torque", self.max_torque)?;
        Ok(Self { rotation: validate::rotation("rotation", self.rotation)?, ..self })
    }
}

/// One degree of freedom: a movement along an axis or a turn about it. By default it is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Freedom {
    /// Its range. Default: none.
    pub limit: Option<Limit>,
    /// Its motor. Default: none.
    pub motor: Option<Motor>,
    /// The force in newtons, or torque in newton metres, that resists any motion. Default: 0.
    pub friction: f32,
}

impl Freedom {
    /// No limit, motor or friction.
    pub const FREE: Self = Self { limit: None, motor: None, friction: 0.0 };
    /// Held at zero.
    pub const LOCKED: Self = Self { limit: Some(Limit::new(0.0, 0.0)), ..Self::FREE };

    /// Free between `min` and `max`, in metres or radians.
    pub const fn limited(min: f32, max: f32) -> Self {
        Self { limit: Some(Limit::new(min, max)), ..Self::FREE }
    }

    setters! { limit: (some Limit), motor: (some Motor), friction: f32 }
}

impl Validate for Freedom {
    fn validated(self) -> Result<Self> {
        part("limit", self.limit)?;
        part("motor", self.motor)?;
        validate::non_negative("friction", self.friction)?;
        Ok(self)
    }
}

/// Checks the field `name` of a descriptor, if it is there.
pub(crate) fn part<T: Validate>(name: &str, value: Option<T>) -> Result<Option<T>> {
    optional(value, |value| value.validated().map_err(|error| error.within(name)))
}

pub(crate) fn effort(name: &str, value: Option<f32>) -> Result<Option<f32>> {
    optional(value, |value| validate::non_negative(name, value))
}

pub(crate) fn optional<T>(
    value: Option<T>,
    check: impl FnOnce(T) -> Result<T>,
) -> Result<Option<T>> {
    value.map(check).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spring_from_stiffness_is_valid_and_has_that_stiffness_and_damping() {
        for (stiffness, damping) in [(100.0, 0.0), (1e6, 1e3), (0.01, 500.0)] {
            let spring = Spring::from_stiffness(stiffness, damping).validated().unwrap();
            let (mass, rate) = (spring.mass.unwrap(), spring.frequency * std::f32::consts::TAU);
            assert!((mass * rate * rate - stiffness).abs() <= 1e-5 * stiffness);
            assert!((2.0 * mass * spring.damping_ratio * rate - damping).abs() <= 1e-5 * damping);
        }
    }
}
