//! How far a motorcycle leans and steers, worked out once for the shared vehicle and the engines' own.

use anyphys_core::internal::Portable;
use glam::{Quat, Vec3};

use super::VehicleRecord;
use crate::rigid::BodyRecord;

/// On ground steeper than 60°, as in a loop, it stands square to the ground, whatever gravity does.
const STEEP_COSINE: f32 = 0.5;

impl VehicleRecord {
    /// How far the first wheel is ahead of the second, in metres.
    fn wheelbase(&self) -> f32 {
        let [first, second] = &self.desc.wheels[..] else { return 0.0 };
        (first.position - second.position).dot(self.desc.forward)
    }

    /// The curvature of the path that the wheels steer while upright, in 1/m; positive to the left.
    fn curvature(&self) -> f32 {
        let [first, second] = &self.drives[..] else { return 0.0 };
        let curvature = (first.steering_angle.portable_tan()
            - second.steering_angle.portable_tan())
            / self.wheelbase();
        if curvature.is_finite() { curvature } else { 0.0 }
    }

    /// Turns a motorcycle's wheels no further than `max_lean` can balance at `speed` m/s.
    pub(super) fn limit_steering(&mut self, speed: f32, gravity: Vec3) {
        let wheelbase = self.wheelbase().abs();
        // A lean balances g tan(lean), and sharpens a wheel's angle on the ground by its secant.
        let most = (wheelbase * gravity.length() * self.desc.max_lean.portable_sin())
            .portable_atan2(speed * speed);
        for drive in self.drives.iter_mut().filter(|_| most > 0.0) {
            drive.steering_angle = drive.steering_angle.clamp(-most, most);
        }
    }

    /// The way that a motorcycle's up should point, in world space.
    pub(super) fn lean(&self, chassis: &BodyRecord, speed: f32, gravity: Vec3) -> Vec3 {
        let rotation = chassis.pose.rotation;
        let (forward, up) = (rotation * self.desc.forward, rotation * self.desc.up);
        let mut grounds = self.grounds();
        let Some((first, second)) = grounds.next().zip(grounds.next()) else { return up };
        let normal = (first.normal + second.normal).normalize_or(up);
        let (vertical, gravity) = (-gravity).normalize_and_length();
        let (upright, angle) = if gravity > 0.0 && normal.dot(vertical) > STEEP_COSINE {
            // It follows the steering: the rate of turn would feed each skid back into the lean.
            let most = first.friction.min(second.friction).portable_atan().min(self.desc.max_lean);
            let to_the_left =
                (speed * speed * self.curvature() / gravity).clamp(-1.0, 1.0).portable_asin();
            (vertical, -to_the_left.clamp(-most, most))
        } else {
            (normal, 0.0)
        };
        Quat::from_axis_angle(forward, angle) * upright.reject_from(forward).normalize_or(up)
    }
}
