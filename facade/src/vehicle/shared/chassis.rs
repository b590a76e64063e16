//! The chassis while a step is solved, and the rows that push it.

use anyphys_core::AxisLocks;
use glam::{Mat3, Vec3};

/// A chassis, with the velocity that it would have after the step without its wheels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chassis {
    pub(crate) center: Vec3,
    pub(crate) forward: Vec3,
    pub(crate) up: Vec3,
    pub(crate) inverse_mass: f32,
    pub(crate) inverse_inertia: Mat3,
    pub(crate) locks: AxisLocks,
    pub(crate) linear: Vec3,
    pub(crate) angular: Vec3,
}

impl Chassis {
    /// The change of its angular velocity for an angular impulse.
    pub(super) fn angular_response(&self, impulse: Vec3) -> Vec3 {
        self.locks.free_angular(self.inverse_inertia * self.locks.free_angular(impulse))
    }
}

/// One direction in which a tyre pushes the chassis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    pub(super) direction: Vec3,
    moment: Vec3,
    linear_response: Vec3,
    angular_response: Vec3,
    /// The change of speed for one N·s.
    pub(super) response: f32,
    ground_speed: f32,
    pub(super) impulse: f32,
}

impl Row {
    pub(super) fn new(
        chassis: &Chassis,
        point: Vec3,
        direction: Vec3,
        ground_velocity: Vec3,
    ) -> Self {
        let moment = (point - chassis.center).cross(direction);
        let linear_response = chassis.locks.free_linear(direction) * chassis.inverse_mass;
        let angular_response = chassis.angular_response(moment);
        let response = direction.dot(linear_response) + moment.dot(angular_response);
        Self {
            direction,
            moment,
            linear_response,
            angular_response,
            // Along a locked axis there is none.
            response: response.max(1e-3 * chassis.inverse_mass),
            ground_speed: ground_velocity.dot(direction),
            impulse: 0.0,
        }
    }

    pub(super) fn speed(&self, chassis: &Chassis) -> f32 {
        chassis.linear.dot(self.direction) + chassis.angular.dot(self.moment) - self.ground_speed
    }

    /// The speed that there would be without this row's impulse.
    pub(super) fn free_speed(&self, chassis: &Chassis) -> f32 {
        self.speed(chassis) - self.impulse * self.response
    }

    pub(super) fn set(&mut self, chassis: &mut Chassis, impulse: f32) {
        chassis.linear += self.linear_response * (impulse - self.impulse);
        chassis.angular += self.angular_response * (impulse - self.impulse);
        self.impulse = impulse;
    }
}
