//! What an engine does for vehicles.

use glam::Vec3;

use crate::backend::{BodySlot, VehicleSlot};
use crate::{Differential, Result, VehicleEngine, VehicleKind, WheelDesc};

/// The vehicles of an engine that has its own.
///
/// The engine solves springs, tyres, brakes, clutch and differentials along with its contacts. The
/// `World` finds the ground under each wheel, works the gearbox, the steering and the lean, and
/// holds the speeds of the engine and the wheels between steps.
pub trait VehicleBackend {
    /// Puts wheels on a dynamic body.
    fn create_vehicle(&mut self, vehicle: &VehicleSpec<'_>) -> Result<()>;

    /// Takes them off again.
    fn remove_vehicle(&mut self, vehicle: VehicleSlot) -> Result<()>;

    /// Sets what a vehicle does in the next `step`. Called before every step.
    fn drive_vehicle(&mut self, vehicle: VehicleSlot, drive: &VehicleDrive<'_>) -> Result<()>;

    /// Fills in what each wheel did in the last `step`, and returns the engine's speed in rpm.
    fn read_vehicle(&self, vehicle: VehicleSlot, wheels: &mut [WheelMotion]) -> Result<f32>;
}

/// A vehicle to create.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the other fields are those of `VehicleDesc`")]
#[non_exhaustive]
pub struct VehicleSpec<'a> {
    /// Its slot, which is free.
    pub slot: VehicleSlot,
    pub chassis: BodySlot,
    pub kind: VehicleKind,
    pub forward: Vec3,
    pub up: Vec3,
    pub wheels: &'a [WheelDesc],
    pub engine: &'a VehicleEngine,
    pub differentials: &'a [Differential],
    pub limited_slip: Option<f32>,
    pub max_lean: f32,
}

impl<'a> VehicleSpec<'a> {
    /// A wheeled vehicle along +Z that drives no wheel.
    pub fn new(
        slot: VehicleSlot,
        chassis: BodySlot,
        wheels: &'a [WheelDesc],
        engine: &'a VehicleEngine,
    ) -> Self {
        Self {
            slot,
            chassis,
            kind: VehicleKind::Wheeled,
            forward: Vec3::Z,
            up: Vec3::Y,
            wheels,
            engine,
            differentials: &[],
            limited_slip: None,
            max_lean: 0.0,
        }
    }
}

/// What a vehicle does in one step.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct VehicleDrive<'a> {
    /// The length of the step, in seconds.
    pub dt: f32,
    /// The engine's speed at its start, in revolutions a minute.
    pub rpm: f32,
    /// The share of its torque that the engine gives, from 0 to 1.
    pub throttle: f32,
    /// Turns of the engine for one of the driven wheels: negative in reverse, 0 when disengaged.
    pub ratio: f32,
    /// The clutch's torque for each rad/s by which it slips, in N·m·s.
    pub clutch: f32,
    /// The driver's steering, from -1 for left to 1 for right.
    pub steering: f32,
    /// The way that a motorcycle's up should point: a unit vector in world space, square to its
    /// forward. Zero for other kinds.
    pub lean: Vec3,
    /// One for each wheel.
    pub wheels: &'a [WheelDrive],
}

/// What a wheel does in one step.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WheelDrive {
    /// What it stands on.
    pub ground: Option<WheelGround>,
    /// Its spin at the start, in rad/s; positive when it rolls forward.
    pub spin: f32,
    /// Its angle about the chassis' up, in radians; positive to the left.
    pub steering_angle: f32,
    /// The most torque with which it is braked, either way, in N·m.
    pub brake_torque: f32,
    /// Of its spring, in N/m, above zero.
    pub stiffness: f32,
    /// Of its damper, in N·s/m.
    pub damping: f32,
    /// The force that anti-roll bars add to its spring's, in newtons.
    pub preload: f32,
}

/// The ground under a wheel.
///
/// A rolling tyre grips with up to `friction` times its load along it, and as much again across
/// it. A locked one that slides has that much in all, against its sliding.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WheelGround {
    /// The body.
    pub body: BodySlot,
    /// The point under the hub, in metres.
    pub point: Vec3,
    /// The ground's unit normal there.
    pub normal: Vec3,
    /// How far the hub hangs below its `position`, in metres: at most its travel, and down to
    /// minus its radius when the suspension has bottomed out.
    pub extension: f32,
    /// The tyre's friction coefficient on this ground.
    pub friction: f32,
}

impl WheelGround {
    /// The speed above which a locked tyre counts as sliding, in m/s.
    pub const SLIDING_SPEED: f32 = 0.2;

    /// The share of its grip that a track has sideways, so that it can skid into a turn.
    pub const TRACK_SIDE_GRIP: f32 = 0.35;

    /// Gathers the fields.
    #[inline]
    pub fn new(body: BodySlot, point: Vec3, normal: Vec3, extension: f32, friction: f32) -> Self {
        Self { body, point, normal, extension, friction }
    }
}

/// What a wheel did in one step.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WheelMotion {
    /// Its spin at the end, in rad/s.
    pub spin: f32,
    /// The angle at which it stood, in radians; positive to the left.
    pub steering_angle: f32,
    /// The impulse with which the ground held it up, in N·s.
    pub impulse: f32,
}
