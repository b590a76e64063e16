//! The shared vehicle: springs, tyres, brakes and clutch, solved together by sequential impulses.
//!
//! It finds the impulses that leave the chassis with the right velocity at the end of the step, so
//! a parked vehicle stands still on a slope. The engine then gets them as forces.

use anyphys_core::backend::{VehicleDrive, WheelDrive, WheelGround, WheelMotion};
use anyphys_core::{AxisLocks, VehicleEngine, WheelDesc};
use glam::{Mat3, Vec3};

use super::VehicleDesc;

const ITERATIONS: u32 = 24;
/// The time in which a suspension that has bottomed out recovers, in seconds.
const BUMP_TIME: f32 = 0.1;
/// The rim speed below which a limited-slip differential takes wheels for equal, in m/s.
const EQUAL_SPEED: f32 = 0.5;

/// A chassis, with the velocity that it would have after the step without its wheels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chassis {
    pub(super) center: Vec3,
    pub(super) up: Vec3,
    pub(super) inverse_mass: f32,
    pub(super) inverse_inertia: Mat3,
    pub(super) locks: AxisLocks,
    pub(super) linear: Vec3,
    pub(super) angular: Vec3,
}

/// One direction in which a tyre pushes the chassis.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    direction: Vec3,
    moment: Vec3,
    linear_response: Vec3,
    angular_response: Vec3,
    /// The change of speed for one N·s.
    response: f32,
    ground_speed: f32,
    impulse: f32,
}

impl Row {
    fn new(chassis: &Chassis, point: Vec3, direction: Vec3, ground_velocity: Vec3) -> Self {
        let Chassis { locks, .. } = chassis;
        let moment = (point - chassis.center).cross(direction);
        let linear_response = locks.free_linear(direction) * chassis.inverse_mass;
        let angular_response =
            locks.free_angular(chassis.inverse_inertia * locks.free_angular(moment));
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

    fn speed(&self, chassis: &Chassis) -> f32 {
        chassis.linear.dot(self.direction) + chassis.angular.dot(self.moment) - self.ground_speed
    }

    /// The speed that there would be without this row's impulse.
    fn free_speed(&self, chassis: &Chassis) -> f32 {
        self.speed(chassis) - self.impulse * self.response
    }

    fn set(&mut self, chassis: &mut Chassis, impulse: f32) {
        chassis.linear += self.linear_response * (impulse - self.impulse);
        chassis.angular += self.angular_response * (impulse - self.impulse);
        self.impulse = impulse;
    }
}

/// The working memory of one wheel.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tyre {
    normal: Row,
    along: Row,
    across: Row,
    /// Its share of the engine's torque.
    share: f32,
    /// Its spin with the clutch's impulse, but without the brake's and the ground's, in rad/s.
    driven_spin: f32,
    spin: f32,
}

impl Tyre {
    /// A wheel on `ground`, which moves at `velocity`. Its `axle` points to the left.
    pub(super) fn new(chassis: &Chassis, ground: &WheelGround, axle: Vec3, velocity: Vec3) -> Self {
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
    pub(super) fn impulse(&self) -> Vec3 {
        [self.normal, self.along, self.across].iter().map(|row| row.direction * row.impulse).sum()
    }

    fn solve_spring(&mut self, chassis: &mut Chassis, wheel: &Wheel<'_>, dt: f32) {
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

    fn solve_grip(&mut self, chassis: &mut Chassis, wheel: &Wheel<'_>, dt: f32) {
        // The wheel as a mass at its rim, and the brake as an impulse there.
        let radius = wheel.desc.radius;
        let rim_mass = wheel.desc.inertia / (radius * radius);
        let momentum = self.driven_spin * radius * rim_mass;
        let brake = wheel.drive.brake_torque * dt / radius;

        if let Some(ground) = &wheel.drive.ground {
            let mut grip = [ground.friction * self.normal.impulse; 2];
            let slip = [self.along.speed(chassis), self.across.speed(chassis)];
            let speed = (slip[0] * slip[0] + slip[1] * slip[1]).sqrt();
            if brake - momentum.abs() >= grip[0] && speed > WheelGround::SLIDING_SPEED {
                let whole = grip[0];
                grip = slip.map(|part| whole * part.abs() / speed);
            }

            // What stops the contact with the wheel locked, unless the brake cannot hold that.
            let free = self.along.free_speed(chassis);
            let rolling = |braking: f32| {
                (momentum + braking - free * rim_mass) / (1.0 + self.along.response * rim_mass)
            };
            let push = (-free / self.along.response).max(rolling(-brake)).min(rolling(brake));
            self.along.set(chassis, push.max(-grip[0]).min(grip[0]));

            let push = -self.across.free_speed(chassis) / self.across.response;
            self.across.set(chassis, push.max(-grip[1]).min(grip[1]));
        }
        let left = momentum - self.along.impulse;
        self.spin = left.signum() * (left.abs() - brake).max(0.0) / (rim_mass * radius);
    }
}

struct Wheel<'a> {
    desc: &'a WheelDesc,
    drive: &'a WheelDrive,
}

/// The directions on the ground in which a wheel rolls, and to its left.
pub(super) fn tread_axes(axle: Vec3, normal: Vec3) -> (Vec3, Vec3) {
    let along = axle.cross(normal).normalize_or(normal.any_orthonormal_vector());
    (along, normal.cross(along))
}

/// Solves one step, and returns the engine's new speed in rpm.
pub(super) fn solve(
    desc: &VehicleDesc,
    drive: &VehicleDrive<'_>,
    mut chassis: Chassis,
    tyres: &mut [Tyre],
    motions: &mut [WheelMotion],
) -> f32 {
    let (engine, dt) = (&desc.engine, drive.dt);
    let wheels = || desc.wheels.iter().zip(drive.wheels).map(|(desc, drive)| Wheel { desc, drive });
    for (tyre, wheel) in tyres.iter_mut().zip(drive.wheels) {
        (tyre.driven_spin, tyre.spin) = (wheel.spin, wheel.spin);
    }
    share_torque(desc, tyres);

    let drag = engine.drag * engine.max_torque * drive.rpm / engine.max_rpm;
    let rpm = (drive.rpm - drag * dt / engine.inertia / VehicleEngine::RPM).max(engine.idle_rpm);
    let mut engine_spin =
        rpm * VehicleEngine::RPM + drive.throttle * engine.torque_at(rpm) * dt / engine.inertia;

    let is_engaged = drive.ratio != 0.0 && !desc.differentials.is_empty();
    let softness = if is_engaged { 1.0 / (drive.clutch * dt) } else { 0.0 };
    let geared = tyres.iter().zip(&desc.wheels);
    let geared = geared.map(|(tyre, wheel)| (tyre.share * drive.ratio).powi(2) / wheel.inertia);
    let response = 1.0 / engine.inertia + geared.sum::<f32>() + softness;
    let mut clutch_impulse = 0.0;

    for _ in 0..ITERATIONS {
        for (tyre, wheel) in tyres.iter_mut().zip(wheels()) {
            tyre.solve_spring(&mut chassis, &wheel, dt);
        }
        if is_engaged && softness.is_finite() {
            let spin: f32 = tyres.iter().map(|tyre| tyre.share * tyre.spin).sum();
            let change = (engine_spin - spin * drive.ratio - softness * clutch_impulse) / response;
            clutch_impulse += change;
            engine_spin -= change / engine.inertia;
            for (tyre, wheel) in tyres.iter_mut().zip(&desc.wheels) {
                tyre.driven_spin += change * drive.ratio * tyre.share / wheel.inertia;
            }
        }
        for (tyre, wheel) in tyres.iter_mut().zip(wheels()) {
            tyre.solve_grip(&mut chassis, &wheel, dt);
        }
    }

    for ((motion, tyre), wheel) in motions.iter_mut().zip(tyres).zip(drive.wheels) {
        motion.spin = tyre.spin;
        motion.steering_angle = wheel.steering_angle;
        motion.impulse = tyre.normal.impulse;
    }
    engine_spin / VehicleEngine::RPM
}

/// Splits the engine's torque between the axles, and each axle's between its wheels.
fn share_torque(desc: &VehicleDesc, tyres: &mut [Tyre]) {
    let rim_speed = |tyres: &[Tyre], wheel: u32| {
        (tyres[wheel as usize].spin * desc.wheels[wheel as usize].radius).abs()
    };
    let axle_speed = |tyres: &[Tyre], wheels: &[u32]| {
        wheels.iter().map(|&wheel| rim_speed(tyres, wheel)).sum::<f32>() / wheels.len() as f32
    };
    let total: f32 = desc.differentials.iter().map(|axle| axle.torque_share).sum();
    let speeds = desc.differentials.iter().map(|axle| axle_speed(tyres, &axle.wheels));
    let between_axles = LimitedSlip::new(desc.limited_slip, speeds);
    for axle in &desc.differentials {
        let share = between_axles.share(axle.torque_share / total, axle_speed(tyres, &axle.wheels));
        let speeds = axle.wheels.iter().map(|&wheel| rim_speed(tyres, wheel));
        let between_wheels = LimitedSlip::new(desc.limited_slip, speeds);
        for &wheel in &axle.wheels {
            let even = 1.0 / axle.wheels.len() as f32;
            tyres[wheel as usize].share =
                share * between_wheels.share(even, rim_speed(tyres, wheel));
        }
    }
}

/// Moves torque from the faster outputs of a differential to the slower.
struct LimitedSlip {
    /// How much of the torque is moved, from 0 to 1.
    lock: f32,
    fastest: f32,
    /// The sum of what the outputs lag behind the fastest.
    lag: f32,
}

impl LimitedSlip {
    fn new(limit: Option<f32>, speeds: impl Iterator<Item = f32> + Clone) -> Self {
        let fastest = speeds.clone().fold(0.0, f32::max);
        let slowest = speeds.clone().fold(fastest, f32::min);
        let excess = (fastest - slowest) / slowest.max(EQUAL_SPEED);
        let lock = limit.map_or(0.0, |limit| (excess / (limit - 1.0)).min(1.0));
        Self { lock, fastest, lag: speeds.map(|speed| fastest - speed).sum() }
    }

    fn share(&self, open: f32, speed: f32) -> f32 {
        if self.lag <= 0.0 {
            return open;
        }
        open + self.lock * ((self.fastest - speed) / self.lag - open)
    }
}
