//! What follows from where a vehicle's wheels are: their loads at rest, and their steering angles.

use std::f32::consts::TAU;

use anyphys_core::MassProperties;
use anyphys_core::backend::WheelDrive;
use anyphys_core::internal::Portable;
use glam::{Mat2, Vec2, Vec3};

use super::VehicleDesc;
use crate::WheelDesc;

/// The least part of an even share of the weight that a wheel's spring is made for.
const LEAST_SHARE: f32 = 0.1;
/// Short of a right angle, in radians.
const SHARPEST_STEERING: f32 = 1.5;
/// The least share of the faster track's speed that the other has, since solvers divide by it.
const SLOWEST_TRACK: f32 = 0.01;

impl VehicleDesc {
    /// The direction to its left, in the chassis' frame.
    pub(super) fn left(&self) -> Vec3 {
        self.up.cross(self.forward)
    }

    /// A point of the chassis as seen from above: how far left, and how far forward.
    pub(super) fn plan(&self, point: Vec3) -> Vec2 {
        Vec2::new(point.dot(self.left()), point.dot(self.forward))
    }

    /// Sizes each spring for the mass that it carries at rest, so that the chassis sits level and
    /// bounces at the wheels' frequency wherever its centre of mass is.
    pub(super) fn tune_springs(&self, mass: &MassProperties, drives: &mut [WheelDrive]) {
        let count = self.wheels.len() as f32;
        let places = || self.wheels.iter().map(|wheel| self.plan(wheel.position));
        let middle = places().sum::<Vec2>() / count;
        let arms = || places().map(move |place| place - middle);
        // The most even loads whose moments balance. The added trace copes with wheels in line.
        let spread: Mat2 = arms().map(|arm| Mat2::from_cols(arm * arm.x, arm * arm.y)).sum();
        let slack = 1e-4 * (spread.x_axis.x + spread.y_axis.y) + 1e-9;
        let tilt = (spread + Mat2::from_diagonal(Vec2::splat(slack))).inverse()
            * (self.plan(mass.center_of_mass) - middle);
        let shares = || arms().map(|arm| (1.0 / count + tilt.dot(arm)).max(LEAST_SHARE / count));
        let total: f32 = shares().sum();
        for ((drive, wheel), share) in drives.iter_mut().zip(&self.wheels).zip(shares()) {
            let (carried, rate) = (mass.mass * share / total, TAU * wheel.frequency);
            drive.stiffness = carried * rate * rate;
            drive.damping = 2.0 * wheel.damping_ratio * carried * rate;
        }
    }

    /// Sets the force that the anti-roll bars put on each spring.
    pub(super) fn load_bars(&self, drives: &mut [WheelDrive], dt: f32) {
        for drive in drives.iter_mut() {
            drive.preload = 0.0;
        }
        for bar in &self.anti_roll_bars {
            let [first, second] = bar.wheels.map(|index| index as usize);
            let compression = |index: usize| {
                let travel = self.wheels[index].travel;
                drives[index].ground.map_or(0.0, |ground| travel - ground.extension.max(0.0))
            };
            // A bar's force is held for the whole step; the springs' resistance must outweigh it.
            let steady =
                |index: usize| 0.5 * (drives[index].damping / dt + drives[index].stiffness);
            let stiffness = bar.stiffness.min(steady(first)).min(steady(second));
            let force = stiffness * (compression(first) - compression(second));
            drives[first].preload += force;
            drives[second].preload -= force;
        }
    }

    /// Turns the wheels so that those of an axle point round one centre (Ackermann steering).
    pub(super) fn steer(&self, steering: f32, drives: &mut [WheelDrive]) {
        // That centre lies abreast of the wheels that do not steer, or of all if all do.
        let all_steer = self.wheels.iter().all(|wheel| wheel.max_steering_angle != 0.0);
        let fixed = self.wheels.iter().filter(|wheel| all_steer || wheel.max_steering_angle == 0.0);
        let sum: Vec2 = fixed.clone().map(|wheel| self.plan(wheel.position)).sum();
        let pivot = sum / fixed.count() as f32;
        for (drive, wheel) in drives.iter_mut().zip(&self.wheels) {
            let (sine, cosine) = (-steering * wheel.max_steering_angle).portable_sin_cos();
            let arm = self.plan(wheel.position) - pivot;
            let inward = if arm.y.abs() > wheel.radius { sine * arm.x / arm.y } else { 0.0 };
            drive.steering_angle =
                sine.portable_atan2(cosine - inward).clamp(-SHARPEST_STEERING, SHARPEST_STEERING);
        }
    }

    /// The speed of the track that `wheel` carries, as a share of the faster track's.
    pub(super) fn track_share(&self, wheel: &WheelDesc, steering: f32) -> f32 {
        let is_inner = (self.plan(wheel.position).x > 0.0) == (steering < 0.0);
        let share = if is_inner { 1.0 - 2.0 * steering.abs() } else { 1.0 };
        share.abs().max(SLOWEST_TRACK).copysign(share)
    }
}
