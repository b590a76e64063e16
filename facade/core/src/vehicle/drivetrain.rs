//! What turns a vehicle's wheels.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::allowance::metered;
use crate::validate::{self, Validate};
use crate::{Result, setters};

/// The engine of a vehicle. It never stalls: below idle its clutch slips.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct VehicleEngine {
    /// The torque at full throttle where `torque_curve` is 1, in N·m from 1e-4 to 1e9.
    /// Default: 250.
    pub max_torque: f32,
    /// From 1 to 64 points `[share of max_rpm, share of max_torque]`, each from 0 to 1, by rising
    /// speed. The curve is straight between them and level beyond them.
    /// Default: `[[0, 0.8], [0.65, 1], [1, 0.8]]`.
    #[serde(deserialize_with = "metered")]
    pub torque_curve: Vec<[f32; 2]>,
    /// Its lowest speed, in revolutions a minute from 1 to 1e5. Default: 900.
    pub idle_rpm: f32,
    /// Its highest speed, in revolutions a minute from 1.1 times `idle_rpm` to 1e6. Default: 6500.
    pub max_rpm: f32,
    /// Its moment of inertia, in kg·m² from 1e-9 to 1e6. Default: 0.25.
    pub inertia: f32,
    /// The share of `max_torque` that friction takes at `max_rpm`, from 0 to 1; it falls in
    /// proportion to speed. It is what slows a vehicle in gear off the throttle. Default: 0.15.
    pub drag: f32,
}

impl Default for VehicleEngine {
    fn default() -> Self {
        Self {
            max_torque: 250.0,
            torque_curve: vec![[0.0, 0.8], [0.65, 1.0], [1.0, 0.8]],
            idle_rpm: 900.0,
            max_rpm: 6500.0,
            inertia: 0.25,
            drag: 0.15,
        }
    }
}

impl VehicleEngine {
    /// One revolution a minute, in rad/s.
    pub const RPM: f32 = TAU / 60.0;

    setters! {
        max_torque: f32,
        torque_curve: (into Vec<[f32; 2]>),
        idle_rpm: f32,
        max_rpm: f32,
        inertia: f32,
        drag: f32,
    }

    /// The torque at full throttle and `rpm`, before drag, in N·m.
    pub fn torque_at(&self, rpm: f32) -> f32 {
        let speed = rpm / self.max_rpm;
        let above = self.torque_curve.partition_point(|point| point[0] < speed);
        let share = match (self.torque_curve[..above].last(), self.torque_curve.get(above)) {
            (Some(low), Some(high)) => {
                low[1] + (high[1] - low[1]) * (speed - low[0]) / (high[0] - low[0])
            }
            (Some(end), None) | (None, Some(end)) => end[1],
            (None, None) => 0.0,
        };
        share * self.max_torque
    }
}

impl Validate for VehicleEngine {
    fn validated(self) -> Result<Self> {
        validate::in_range("max_torque", self.max_torque, 1e-4..=1e9)?;
        validate::in_range("torque_curve.len()", self.torque_curve.len(), 1..=64)?;
        let mut before = -1.0;
        for (index, &[speed, torque]) in self.torque_curve.iter().enumerate() {
            let name = |part| format!("torque_curve[{index}][{part}]");
            validate::in_range(&name(0), speed, 0.0..=1.0)?;
            validate::require(&name(0), speed, speed > before, "above that of the point before")?;
            validate::in_range(&name(1), torque, 0.0..=1.0)?;
            before = speed;
        }
        validate::in_range("idle_rpm", self.idle_rpm, 1.0..=1e5)?;
        validate::in_range("max_rpm", self.max_rpm, 1.1 * self.idle_rpm..=1e6)?;
        validate::in_range("inertia", self.inertia, 1e-9..=1e6)?;
        validate::in_range("drag", self.drag, 0.0..=1.0)?;
        Ok(self)
    }
}

/// The gearbox of a vehicle. Gears count from 1; 0 is neutral and -1 is reverse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Gearbox {
    /// Whether it picks its own gear. Default: true.
    pub automatic: bool,
    /// Turns of the engine for one of the output, for 1 to 32 forward gears: each from 0.01 to
    /// 1000 and below the one before. Default: `[3.2, 2, 1.4, 1.05, 0.82]`.
    #[serde(deserialize_with = "metered")]
    pub ratios: Vec<f32>,
    /// The same for reverse, from 0.01 to 1000. Default: 3.2.
    pub reverse_ratio: f32,
    /// Turns of the output for one of the driven wheels, from 0.01 to 1000. Default: 3.4.
    pub final_ratio: f32,
    /// The share of the engine's `max_rpm` at which an automatic shifts up, from 0.1 to 1.
    /// Default: 0.9.
    pub shift_up: f32,
    /// The share at which it shifts down, from 0 to `shift_up`. Default: 0.4.
    pub shift_down: f32,
    /// How long the wheels get no torque in a shift, in seconds from 0 to 10. Default: 0.2.
    pub shift_time: f32,
}

impl Default for Gearbox {
    fn default() -> Self {
        Self {
            automatic: true,
            ratios: vec![3.2, 2.0, 1.4, 1.05, 0.82],
            reverse_ratio: 3.2,
            final_ratio: 3.4,
            shift_up: 0.9,
            shift_down: 0.4,
            shift_time: 0.2,
        }
    }
}

impl Gearbox {
    setters! {
        automatic: bool,
        ratios: (into Vec<f32>),
        reverse_ratio: f32,
        final_ratio: f32,
        shift_up: f32,
        shift_down: f32,
        shift_time: f32,
    }

    /// Turns of the engine for one of the driven wheels in `gear`: negative in reverse, and 0 in
    /// neutral or a gear that it lacks.
    pub fn ratio(&self, gear: i32) -> f32 {
        let ratio = match gear {
            -1 => -self.reverse_ratio,
            1.. => self.ratios.get(gear as usize - 1).copied().unwrap_or(0.0),
            _ => 0.0,
        };
        ratio * self.final_ratio
    }
}

impl Validate for Gearbox {
    fn validated(self) -> Result<Self> {
        validate::in_range("ratios.len()", self.ratios.len(), 1..=32)?;
        let mut before = f32::INFINITY;
        for (index, &ratio) in self.ratios.iter().enumerate() {
            let name = format!("ratios[{index}]");
            validate::in_range(&name, ratio, 0.01..=1000.0)?;
            before = validate::require(&name, ratio, ratio < before, "below the ratio before")?;
        }
        validate::in_range("reverse_ratio", self.reverse_ratio, 0.01..=1000.0)?;
        validate::in_range("final_ratio", self.final_ratio, 0.01..=1000.0)?;
        validate::in_range("shift_up", self.shift_up, 0.1..=1.0)?;
        validate::in_range("shift_down", self.shift_down, 0.0..=self.shift_up)?;
        validate::in_range("shift_time", self.shift_time, 0.0..=10.0)?;
        Ok(self)
    }
}

/// A driven axle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Differential {
    /// The indices of its one or two wheels, which no other differential drives.
    #[serde(deserialize_with = "metered")]
    pub wheels: Vec<u32>,
    /// Its part of the engine's torque, weighed against those of the others, from 0.001 to 1000.
    /// Default: 1.
    #[serde(default = "equal_share")]
    pub torque_share: f32,
}

fn equal_share() -> f32 {
    1.0
}

impl Differential {
    /// Drives one wheel or two, by their indices.
    pub fn new(wheels: impl Into<Vec<u32>>) -> Self {
        Self { wheels: wheels.into(), torque_share: equal_share() }
    }

    setters! { torque_share: f32 }
}

impl Validate for Differential {
    fn validated(self) -> Result<Self> {
        validate::in_range("wheels.len()", self.wheels.len(), 1..=2)?;
        validate::in_range("torque_share", self.torque_share, 0.001..=1000.0)?;
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_torque_curve_is_straight_between_points_and_level_beyond() {
        let engine = VehicleEngine::default()
            .max_torque(100.0)
            .max_rpm(1000.0)
            .torque_curve([[0.25, 0.5], [0.75, 1.0]]);
        let torques = [0.0, 250.0, 500.0, 750.0, 1000.0].map(|rpm| engine.torque_at(rpm));
        assert_eq!(torques, [50.0, 50.0, 75.0, 100.0, 100.0]);
    }
}
