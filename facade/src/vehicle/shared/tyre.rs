//! One wheel's spring, and its grip on the ground.

use anyphys_core::WheelDesc;
use anyphys_core::backend::{WheelDrive, WheelGround};
use glam::Vec3;

use super::chassis::{Chassis, Row};

/// The time in which a suspension that has bottomed out recovers, in seconds.
const BUMP_TIME: f32 = 0.1;

/// The working memory of one wheel.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tyre {
    pub(super) normal: Row,
    pub(super) along: Row,
    across: Row,
    /// Its share of the engine's torque, or on a track, of the faster track's speed.
    pub(super) share: f32,
    /// Its spin with the clutch's impulse, but without the brake's and the ground's, in rad/s.
    pub(super) driven_spin: f32,
    pub(super) spin: f32,
}

/// What a wheel is, and what it does in this step.
pub(super) struct Wheel<'a> {
    pub(super) desc: &'a WheelDesc,
    pub(super) drive: &'a WheelDrive,
}

/// All that turns with a tyre, as a mass at its rim.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rim {
    /// In kg.
    pub(super) mass: f32,
    /// Without the brake's and the ground's impulse, in N·s.
    pub(super) momentum: f32,
    /// The most that the brake takes of that in the step, in N·s.
    pub(super) brake: f32,
}

impl Rim {
    /// Its momentum once the ground has taken `impulse`, and the brake what it can of the rest.
    pub(super) fn momentum_after(&self, impulse: f32) -> f32 {
        let left = self.momentum - impulse;
        left.signum() * (left.abs() - self.brake).max(0.0)
    }
}

impl Tyre {
    /// A wheel on `ground`, which moves at `velocity`. Its `axle` points to the left.
    pub(crate) fn new(chassis: &Chassis, ground: &WheelGround, axle: Vec3, velocity: Vec3) -> Self {
        let (along, across) = tread_axes(axle, ground.normal);
        let row = |direction| Row::new(chassis, ground.point, direction, velocity);
        Self {
            normal: row(ground.normal),
            along: row(along),
            across: row(across),
            ..Self::default()
        }
    }

    /// The impulse that it gives the chassis at its contact, in N·s.
    pub(crate) fn impulse(&self) -> Vec3 {
        [self.normal, self.along, self.across].iter().map(|row| row.direction * row.impulse).sum()
    }

    pub(super) fn solve_spring(&mut self, chassis: &mut Chassis, wheel: &Wheel<'_>, dt: f32) {
        let Some(ground) = &wheel.drive.ground else { return };
        let WheelDrive { stiffness, damping, preload, .. } = *wheel.drive;
        let cosine = ground.normal.dot(chassis.up).max(0.1);
        let free = self.normal.free_speed(chassis);
        // The force is taken at the end of the step, which keeps any spring stable.
        let force = stiffness * (wheel.desc.travel - ground.extension) + preload;
        let resistance = (damping + stiffness * dt) * dt / cosine;
        let spring =
            (force * dt / cosine - resistance * free) / (1.0 + resistance * self.normal.response);
        let time = if ground.extension < 0.0 { BUMP_TIME } else { dt };
        let bump_stop = (-ground.extension * cosine / time - free) / self.normal.response;
        self.normal.set(chassis, spring.max(bump_stop).max(0.0));
    }

    /// Sideways it has `side_grip` times the grip that it has along.
    pub(super) fn solve_grip(
        &mut self,
        chassis: &mut Chassis,
        ground: &WheelGround,
        Rim { mass, momentum, brake }: Rim,
        side_grip: f32,
    ) {
        let mut grip = [ground.friction * self.normal.impulse; 2];
        let slip = [self.along.speed(chassis), self.across.speed(chassis)];
        let speed = (slip[0] * slip[0] + slip[1] * slip[1]).sqrt();
        if brake - momentum.abs() >= grip[0] && speed > WheelGround::SLIDING_SPEED {
            let whole = grip[0];
            grip = slip.map(|part| whole * part.abs() / speed);
        }
        grip[1] *= side_grip;

        // What stops the contact with the wheel locked, unless the brake cannot hold that.
        let free = self.along.free_speed(chassis);
        let rolling =
            |braking: f32| (momentum + braking - free * mass) / (1.0 + self.along.response * mass);
        let push = (-free / self.along.response).max(rolling(-brake)).min(rolling(brake));
        self.along.set(chassis, push.max(-grip[0]).min(grip[0]));

        let push = -self.across.free_speed(chassis) / self.across.response;
        self.across.set(chassis, push.max(-grip[1]).min(grip[1]));
    }
}

/// The directions on the ground in which a wheel rolls, and to its left.
pub(crate) fn tread_axes(axle: Vec3, normal: Vec3) -> (Vec3, Vec3) {
    let along = axle.cross(normal).normalize_or(normal.any_orthonormal_vector());
    (along, normal.cross(along))
}
