//! The parts of a vehicle.

pub(crate) mod backend;
mod drivetrain;
mod wheel;

use serde::{Deserialize, Serialize};

pub use self::drivetrain::{Differential, Gearbox, VehicleEngine};
pub use self::wheel::{AntiRollBar, WheelDesc};
use crate::validate::{self, Validate};
use crate::{Capability, Result, setters};

/// How a vehicle steers and stays upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[repr(u32)]
#[non_exhaustive]
pub enum VehicleKind {
    /// It steers by turning wheels.
    #[default]
    Wheeled,
    /// The wheels on each side carry one driven track, and it steers by slowing the inner one,
    /// which stands at half lock and runs backward at full lock. The gearbox turns the first wheel,
    /// and there is no use for differentials.
    Tracked,
    /// It has two wheels in line, keeps its balance, and leans into turns.
    Motorcycle,
}

impl VehicleKind {
    /// What an engine needs for this kind.
    pub fn capability(self) -> Capability {
        match self {
            Self::Wheeled => Capability::WheeledVehicles,
            Self::Tracked => Capability::TrackedVehicles,
            Self::Motorcycle => Capability::Motorcycles,
        }
    }
}

/// What simulates a vehicle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum VehicleSolver {
    /// The engine's own vehicle where it has one, else the shared one.
    #[default]
    Automatic,
    /// The engine's own. Where it has none, that is an [`Error::Unsupported`](crate::Error).
    Engine,
    /// The ray-cast vehicle of anyphys, which handles the same on every engine.
    Shared,
}

/// What the driver does. It holds until it is replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct VehicleInput {
    /// From -1 to 1. An automatic gearbox takes the sign as the way to go, and brakes first when
    /// the vehicle rolls the other way; a manual one ignores the sign. Default: 0.
    pub throttle: f32,
    /// From -1, full lock to the left, to 1, full lock to the right. Default: 0.
    pub steering: f32,
    /// From 0 to 1. Default: 0.
    pub brake: f32,
    /// From 0 to 1. Default: 0.
    pub handbrake: f32,
}

impl VehicleInput {
    setters! { throttle: f32, steering: f32, brake: f32, handbrake: f32 }
}

impl Validate for VehicleInput {
    fn validated(self) -> Result<Self> {
        validate::in_range("throttle", self.throttle, -1.0..=1.0)?;
        validate::in_range("steering", self.steering, -1.0..=1.0)?;
        validate::in_range("brake", self.brake, 0.0..=1.0)?;
        validate::in_range("handbrake", self.handbrake, 0.0..=1.0)?;
        Ok(self)
    }
}
