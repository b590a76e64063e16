//! The shared vehicle: springs, tyres, brakes and clutch, solved together by sequential impulses.
//!
//! It finds the impulses that leave the chassis with the right velocity at the end of the step, so
//! a parked vehicle stands still on a slope. The engine then gets them as forces.

mod axles;
mod chassis;
mod rider;
mod tracks;
mod tyre;

use anyphys_core::backend::{VehicleDrive, WheelMotion};
use glam::Vec3;

use self::axles::Axles;
pub(super) use self::chassis::Chassis;
use self::rider::Rider;
use self::tracks::Tracks;
use self::tyre::Wheel;
pub(super) use self::tyre::{Tyre, tread_axes};
use crate::{VehicleDesc, VehicleEngine, VehicleKind};

const ITERATIONS: u32 = 24;

/// What lies between the gearbox and the ground.
trait RunningGear {
    /// How much faster it turns the clutch for one N·m·s there, in rad/s.
    fn response(&self, tyres: &[Tyre]) -> f32;

    /// The spin of the gearbox's output, in rad/s.
    fn spin(&self, tyres: &[Tyre]) -> f32;

    /// Gives that output `impulse` N·m·s.
    fn turn(&mut self, tyres: &mut [Tyre], impulse: f32);

    /// Solves each tyre's grip and brake once, and sets its spin.
    fn solve_grip(&mut self, chassis: &mut Chassis, tyres: &mut [Tyre]);
}

/// What a step does apart from the tyres' impulses.
pub(super) struct Solution {
    /// The engine's new speed.
    pub(super) rpm: f32,
    /// The angular impulse that keeps a motorcycle up, in N·m·s.
    pub(super) balance: Vec3,
}

fn wheels<'a>(
    desc: &'a VehicleDesc,
    drive: &VehicleDrive<'a>,
) -> impl Iterator<Item = Wheel<'a>> + use<'a> {
    desc.wheels.iter().zip(drive.wheels).map(|(desc, drive)| Wheel { desc, drive })
}

/// Solves one step.
pub(super) fn solve(
    desc: &VehicleDesc,
    drive: &VehicleDrive<'_>,
    chassis: Chassis,
    tyres: &mut [Tyre],
    motions: &mut [WheelMotion],
) -> Solution {
    let solution = if desc.kind == VehicleKind::Tracked {
        iterate(desc, drive, chassis, &mut Tracks::new(desc, drive, tyres), tyres)
    } else {
        iterate(desc, drive, chassis, &mut Axles::new(desc, drive, tyres), tyres)
    };
    for ((motion, tyre), wheel) in motions.iter_mut().zip(tyres).zip(drive.wheels) {
        motion.spin = tyre.spin;
        motion.steering_angle = wheel.steering_angle;
        motion.impulse = tyre.normal.impulse;
    }
    solution
}

fn iterate(
    desc: &VehicleDesc,
    drive: &VehicleDrive<'_>,
    mut chassis: Chassis,
    gear: &mut dyn RunningGear,
    tyres: &mut [Tyre],
) -> Solution {
    let (engine, dt) = (&desc.engine, drive.dt);
    let drag = engine.drag * engine.max_torque * drive.rpm / engine.max_rpm;
    let rpm = (drive.rpm - drag * dt / engine.inertia / VehicleEngine::RPM).max(engine.idle_rpm);
    let mut engine_spin =
        rpm * VehicleEngine::RPM + drive.throttle * engine.torque_at(rpm) * dt / engine.inertia;

    let is_driven = desc.kind == VehicleKind::Tracked || !desc.differentials.is_empty();
    let is_engaged = drive.ratio != 0.0 && is_driven;
    let softness = if is_engaged { 1.0 / (drive.clutch * dt) } else { 0.0 };
    let response = 1.0 / engine.inertia + gear.response(tyres) + softness;
    let mut clutch_impulse = 0.0;
    let is_ridden = desc.kind == VehicleKind::Motorcycle;
    let mut rider = is_ridden.then(|| Rider::new(&chassis, drive)).flatten();

    for _ in 0..ITERATIONS {
        if let Some(rider) = &mut rider {
            rider.solve(&mut chassis);
        }
        for (tyre, wheel) in tyres.iter_mut().zip(wheels(desc, drive)) {
            tyre.solve_spring(&mut chassis, &wheel, dt);
        }
        if is_engaged && softness.is_finite() {
            let slip = engine_spin - gear.spin(tyres) * drive.ratio;
            let change = (slip - softness * clutch_impulse) / response;
            clutch_impulse += change;
            engine_spin -= change / engine.inertia;
            gear.turn(tyres, change * drive.ratio);
        }
        gear.solve_grip(&mut chassis, tyres);
    }
    let balance = rider.map_or(Vec3::ZERO, |rider| rider.impulse());
    Solution { rpm: engine_spin / VehicleEngine::RPM, balance }
}
