//! Wheels that each turn by themselves, driven through differentials.

use anyphys_core::backend::VehicleDrive;
use anyphys_core::internal::Portable;

use super::tyre::{Rim, Tyre};
use super::{Chassis, RunningGear, wheels};
use crate::VehicleDesc;

/// The rim speed below which a limited-slip differential takes wheels for equal, in m/s.
const EQUAL_SPEED: f32 = 0.5;

pub(super) struct Axles<'a> {
    desc: &'a VehicleDesc,
    drive: &'a VehicleDrive<'a>,
}

impl<'a> Axles<'a> {
    pub(super) fn new(
        desc: &'a VehicleDesc,
        drive: &'a VehicleDrive<'a>,
        tyres: &mut [Tyre],
    ) -> Self {
        for (tyre, wheel) in tyres.iter_mut().zip(drive.wheels) {
            (tyre.driven_spin, tyre.spin) = (wheel.spin, wheel.spin);
        }
        share_torque(desc, tyres);
        Self { desc, drive }
    }
}

impl RunningGear for Axles<'_> {
    fn response(&self, tyres: &[Tyre]) -> f32 {
        let geared = tyres.iter().zip(&self.desc.wheels);
        geared.map(|(tyre, wheel)| (tyre.share * self.drive.ratio).squared() / wheel.inertia).sum()
    }

    fn spin(&self, tyres: &[Tyre]) -> f32 {
        tyres.iter().map(|tyre| tyre.share * tyre.spin).sum()
    }

    fn turn(&mut self, tyres: &mut [Tyre], impulse: f32) {
        for (tyre, wheel) in tyres.iter_mut().zip(&self.desc.wheels) {
            tyre.driven_spin += impulse * tyre.share / wheel.inertia;
        }
    }

    fn solve_grip(&mut self, chassis: &mut Chassis, tyres: &mut [Tyre]) {
        for (tyre, wheel) in tyres.iter_mut().zip(wheels(self.desc, self.drive)) {
            let radius = wheel.desc.radius;
            let mass = wheel.desc.inertia / (radius * radius);
            let brake = wheel.drive.brake_torque * self.drive.dt / radius;
            let rim = Rim { mass, momentum: tyre.driven_spin * radius * mass, brake };
            if let Some(ground) = &wheel.drive.ground {
                tyre.solve_grip(chassis, ground, rim, 1.0);
            }
            tyre.spin = rim.momentum_after(tyre.along.impulse) / (mass * radius);
        }
    }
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
