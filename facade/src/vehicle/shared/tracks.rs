//! Two tracks, which the steering holds at a ratio of speeds, so that they move as one mass.

use anyphys_core::backend::{VehicleDrive, WheelGround};
use anyphys_core::internal::Portable;

use super::tyre::{Rim, Tyre};
use super::{Chassis, RunningGear, wheels};
use crate::VehicleDesc;

pub(super) struct Tracks<'a> {
    desc: &'a VehicleDesc,
    drive: &'a VehicleDrive<'a>,
    /// Both tracks, as seen from the faster.
    both: Rim,
    /// What the ground has taken of their momentum, in N·s.
    ground_impulse: f32,
}

impl<'a> Tracks<'a> {
    pub(super) fn new(
        desc: &'a VehicleDesc,
        drive: &'a VehicleDrive<'a>,
        tyres: &mut [Tyre],
    ) -> Self {
        let mut both = Rim::default();
        for (tyre, wheel) in tyres.iter_mut().zip(wheels(desc, drive)) {
            let (share, radius) = (desc.track_share(wheel.desc, drive.steering), wheel.desc.radius);
            let mass = wheel.desc.inertia / (radius * radius);
            both.mass += share * share * mass;
            both.momentum += share * mass * wheel.drive.spin * radius;
            both.brake += share.abs() * wheel.drive.brake_torque * drive.dt / radius;
            tyre.share = share;
        }
        Self { desc, drive, both, ground_impulse: 0.0 }
    }

    /// That of the wheel which the gearbox turns, in metres.
    fn radius(&self) -> f32 {
        self.desc.wheels[0].radius
    }

    /// That of the faster track, in m/s.
    fn speed(&self) -> f32 {
        self.both.momentum_after(self.ground_impulse) / self.both.mass
    }
}

impl RunningGear for Tracks<'_> {
    fn response(&self, _: &[Tyre]) -> f32 {
        (self.drive.ratio / self.radius()).squared() / self.both.mass
    }

    fn spin(&self, _: &[Tyre]) -> f32 {
        self.speed() / self.radius()
    }

    fn turn(&mut self, _: &mut [Tyre], impulse: f32) {
        self.both.momentum += impulse / self.radius();
    }

    fn solve_grip(&mut self, chassis: &mut Chassis, tyres: &mut [Tyre]) {
        for (tyre, wheel) in tyres.iter_mut().zip(self.drive.wheels) {
            let Some(ground) = &wheel.ground else { continue };
            let share = tyre.share;
            let others = self.ground_impulse - share * tyre.along.impulse;
            let rim = Rim {
                mass: self.both.mass / (share * share),
                momentum: (self.both.momentum - others) / share,
                brake: self.both.brake / share.abs(),
            };
            tyre.solve_grip(chassis, ground, rim, WheelGround::TRACK_SIDE_GRIP);
            self.ground_impulse = others + share * tyre.along.impulse;
        }
        for (tyre, wheel) in tyres.iter_mut().zip(&self.desc.wheels) {
            tyre.spin = tyre.share * self.speed() / wheel.radius;
        }
    }
}
