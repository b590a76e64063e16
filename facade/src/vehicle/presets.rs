//! Vehicles that drive as they are.
//!
//! Each has its origin on the ground below its middle, as it stands at rest under Earth's gravity.

use std::f32::consts::TAU;

use anyphys_core::internal::Portable;
use glam::{Quat, Vec3};

use super::{DrivenAxles, VehicleDesc};
use crate::{
    AntiRollBar, BodyDesc, ColliderDesc, CollisionFilter, Differential, Gearbox, Shape,
    VehicleEngine, VehicleInput, VehicleKind, VehicleSolver, WheelDesc,
};

impl Default for VehicleDesc {
    fn default() -> Self {
        Self::car()
    }
}

impl VehicleDesc {
    /// A car of 1200 kg with all-wheel drive and an automatic gearbox: wheelbase 2.8 m, track 1.6 m
    /// and wheels of radius 0.3 m. It faces +Z, and its origin is on the ground below its middle.
    pub fn car() -> Self {
        let front = WheelDesc::default().max_steering_angle(0.55).brake_torque(1100.0);
        let rear = WheelDesc::default().brake_torque(550.0).handbrake_torque(3000.0);
        let wheels = [(front, 1.4), (rear, -1.4)]
            .into_iter()
            .flat_map(|(wheel, ahead)| [0.8, -0.8].map(|left| standing(wheel, left, ahead)));
        Self {
            kind: VehicleKind::Wheeled,
            solver: VehicleSolver::Automatic,
            chassis: chassis(1200.0, [0.9, 0.3, 2.1], 0.65, 0.5).into(),
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            forward: Vec3::Z,
            up: Vec3::Y,
            wheels: wheels.collect(),
            engine: VehicleEngine::default(),
            gearbox: Gearbox::default(),
            differentials: Vec::new(),
            limited_slip: Some(2.0),
            anti_roll_bars: vec![AntiRollBar::new([0, 1], 12e3), AntiRollBar::new([2, 3], 8e3)],
            max_lean: 0.7,
            filter: CollisionFilter::default(),
            input: VehicleInput::default(),
            state: None,
            user_data: 0,
        }
        .drive(DrivenAxles::All)
    }

    /// A tracked vehicle of 4000 kg with five wheels on each side, placed as [`car`](Self::car) is.
    pub fn tank() -> Self {
        let wheel = WheelDesc::default().inertia(3.0).brake_torque(1500.0).rolling_resistance(0.04);
        let wheels = [1.6, 0.8, 0.0, -0.8, -1.6]
            .into_iter()
            .flat_map(|ahead| [1.4, -1.4].map(|left| standing(wheel, left, ahead)));
        Self::car()
            .kind(VehicleKind::Tracked)
            .chassis(chassis(4000.0, [1.5, 0.45, 2.2], 0.85, 0.6))
            .wheels(wheels.collect::<Vec<_>>())
            .engine(VehicleEngine::default().max_torque(450.0).max_rpm(4000.0).idle_rpm(600.0))
            .gearbox(Gearbox::default().ratios([3.2, 2.2, 1.5]).final_ratio(5.0))
            .differentials([])
            .anti_roll_bars([])
    }

    /// A motorcycle of 240 kg with its rider, placed as [`car`](Self::car) is.
    pub fn motorcycle() -> Self {
        let wheel = WheelDesc::default().inertia(0.5).damping_ratio(0.7);
        let front = standing(wheel.max_steering_angle(0.5).brake_torque(400.0), 0.0, 0.75);
        let rear = standing(wheel.brake_torque(150.0).handbrake_torque(600.0), 0.0, -0.75);
        Self::car()
            .kind(VehicleKind::Motorcycle)
            .chassis(chassis(240.0, [0.25, 0.45, 0.9], 0.85, 0.5))
            .wheels([front, rear])
            .engine(VehicleEngine::default().max_torque(40.0).max_rpm(9000.0).inertia(0.03))
            .differentials([Differential::new([1])])
            .anti_roll_bars([])
    }
}

/// A box whose middle is `height` metres above the origin, and its centre of mass `balance`.
fn chassis(mass: f32, half_extents: [f32; 3], height: f32, balance: f32) -> BodyDesc {
    let shape = Shape::cuboid(half_extents).expect("a preset's box is sound");
    let collider = ColliderDesc::new(&shape).position(Vec3::Y * height);
    BodyDesc::dynamic().collider(collider).mass(mass).center_of_mass(Vec3::Y * balance)
}

/// `wheel`, placed so that at rest it touches the ground at the level of the origin.
fn standing(wheel: WheelDesc, left: f32, ahead: f32) -> WheelDesc {
    let sag = 9.81 / (TAU * wheel.frequency).squared();
    wheel.position([left, wheel.radius + wheel.travel - sag, ahead])
}
