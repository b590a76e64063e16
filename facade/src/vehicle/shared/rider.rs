//! What keeps a motorcycle up: a torque about its forward axis, which leans it into turns.

use anyphys_core::backend::VehicleDrive;
use anyphys_core::internal::Portable;
use glam::Vec3;

use super::Chassis;

/// The natural frequency of the critically damped lean, in rad/s.
const LEAN_RATE: f32 = 8.0;

pub(super) struct Rider {
    axis: Vec3,
    /// The change of the chassis' angular velocity for one N·m·s.
    response: Vec3,
    /// The rate at which it should roll after the step, in rad/s.
    rate: f32,
    impulse: f32,
}

impl Rider {
    /// None while a wheel is in the air, or the chassis cannot roll.
    pub(super) fn new(chassis: &Chassis, drive: &VehicleDrive<'_>) -> Option<Self> {
        let (axis, dt) = (chassis.forward, drive.dt);
        let error =
            chassis.up.cross(drive.lean).dot(axis).portable_atan2(chassis.up.dot(drive.lean));
        let rate = (chassis.angular.dot(axis) + LEAN_RATE * LEAN_RATE * dt * error)
            / (1.0 + LEAN_RATE * dt).squared();
        let response = chassis.angular_response(axis);
        // With the roll all but locked, the torque would only turn it about the other axes.
        let is_free = axis.dot(response) > 0.1 * axis.dot(chassis.inverse_inertia * axis);
        let stands = drive.wheels.iter().all(|wheel| wheel.ground.is_some());
        (is_free && stands).then_some(Self { axis, response, rate, impulse: 0.0 })
    }

    pub(super) fn solve(&mut self, chassis: &mut Chassis) {
        let change = (self.rate - chassis.angular.dot(self.axis)) / self.axis.dot(self.response);
        chassis.angular += self.response * change;
        self.impulse += change;
    }

    /// The angular impulse that it gives the chassis, in N·m·s.
    pub(super) fn impulse(&self) -> Vec3 {
        self.axis * self.impulse
    }
}
