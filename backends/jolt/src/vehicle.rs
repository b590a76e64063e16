//! Vehicles, on Jolt's `VehicleConstraint`. The Rust side of `cpp/vehicle.cpp`.

pub(crate) mod rollback;

use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::Arc;

use anyphys_core::backend::{
    self, BodySlot, JointSlot, Slot, SlotMap, VehicleBackend, VehicleDrive, VehicleSlot,
    VehicleSpec,
};
use anyphys_core::validate::{self, Validate};
use anyphys_core::{BodyKind, Capability, Result, Support, VehicleEngine, VehicleKind};
use glam::Vec3;
use oxijolt_sys::{JPH_Body, JPH_PhysicsSystem};
use rustc_hash::FxHashSet;

use self::rollback::Blueprint;
use crate::{JoltBackend, failure};

#[repr(C)]
struct WheelSpec {
    position: Vec3,
    radius: f32,
    inertia: f32,
    travel: f32,
}

#[repr(C)]
struct Axle {
    /// The second is -1 when there is only one.
    wheels: [i32; 2],
    torque_share: f32,
}

#[repr(C)]
struct Spec {
    priority: u32,
    kind: VehicleKind,
    forward: Vec3,
    up: Vec3,
    max_torque: f32,
    idle_rpm: f32,
    max_rpm: f32,
    engine_inertia: f32,
    engine_damping: f32,
    limited_slip: f32,
    max_lean: f32,
    curve_count: u32,
    wheel_count: u32,
    axle_count: u32,
    curve: *const [f32; 2],
    wheels: *const WheelSpec,
    axles: *const Axle,
}

#[derive(Clone)]
#[repr(C)]
struct WheelDrive {
    /// The id of a body, or all ones.
    ground: u32,
    point: Vec3,
    normal: Vec3,
    extension: f32,
    friction: f32,
    spin: f32,
    steering_angle: f32,
    brake_torque: f32,
    stiffness: f32,
    damping: f32,
    preload: f32,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Controls {
    dt: f32,
    rpm: f32,
    throttle: f32,
    ratio: f32,
    clutch: f32,
    steering: f32,
    lean: Vec3,
}

#[repr(C)]
struct Drive {
    controls: Controls,
    wheels: *const WheelDrive,
}

#[derive(Default)]
#[repr(C)]
struct WheelMotion {
    spin: f32,
    steering_angle: f32,
    impulse: f32,
}

unsafe extern "C" {
    fn anyphys_jolt_create_vehicle(
        world: *mut JPH_PhysicsSystem,
        chassis: *mut JPH_Body,
        spec: &Spec,
    ) -> *mut c_void;
    fn anyphys_jolt_destroy_vehicle(world: *mut JPH_PhysicsSystem, vehicle: *mut c_void);
    fn anyphys_jolt_drive_vehicle(vehicle: *mut c_void, drive: &Drive);
    fn anyphys_jolt_read_wheel(vehicle: *const c_void, index: u32, motion: &mut WheelMotion);
    fn anyphys_jolt_read_rpm(vehicle: *const c_void) -> f32;
}

/// A constraint in the world's system.
struct Vehicle {
    raw: NonNull<c_void>,
    chassis: BodySlot,
    wheel_count: usize,
    blueprint: Arc<Blueprint>,
    /// What it was last given, which Jolt goes on using until it is given more.
    controls: Option<Controls>,
    wheels: Vec<WheelDrive>,
}

impl Vehicle {
    /// Hands Jolt `controls` and `wheels`.
    fn drive(&mut self) {
        if let Some(controls) = self.controls.filter(|_| self.wheels.len() == self.wheel_count) {
            let drive = Drive { controls, wheels: self.wheels.as_ptr() };
            // SAFETY: the vehicle is live, and there is an entry for each of its wheels.
            unsafe { anyphys_jolt_drive_vehicle(self.raw.as_ptr(), &drive) };
        }
    }
}

// SAFETY: a vehicle belongs to no thread.
unsafe impl Send for Vehicle {}
// SAFETY: it is changed only through `&mut JoltBackend`.
unsafe impl Sync for Vehicle {}

/// The vehicles of one world.
#[derive(Default)]
pub(crate) struct Vehicles {
    vehicles: SlotMap<VehicleSlot, Vehicle>,
    chassis: FxHashSet<BodySlot>,
    scratch: Vec<WheelDrive>,
}

pub(crate) fn support(_capability: Capability) -> Support {
    Support::NATIVE
}

/// Whether a vehicle points to the body, which then must not be removed.
pub(crate) fn holds_body(backend: &JoltBackend, body: BodySlot) -> bool {
    backend.vehicles.chassis.contains(&body)
}

/// Frees all that must go before the system and its bodies do.
pub(crate) fn release(backend: &mut JoltBackend) {
    for (_, vehicle) in std::mem::take(&mut backend.vehicles).vehicles.iter() {
        // SAFETY: the vehicle is live in this system, and is forgotten here.
        unsafe { anyphys_jolt_destroy_vehicle(backend.system.as_ptr(), vehicle.raw.as_ptr()) };
    }
}

impl Vehicles {
    /// A vehicle that has `wheel_count` wheels.
    fn get(&self, slot: VehicleSlot, wheel_count: usize) -> Result<NonNull<c_void>> {
        let vehicle = self.vehicles.find(slot)?;
        validate::in_range("wheels.len()", wheel_count, vehicle.wheel_count..=vehicle.wheel_count)?;
        Ok(vehicle.raw)
    }
}

fn axles(spec: &VehicleSpec<'_>) -> Result<Vec<Axle>> {
    let total: f32 = spec.differentials.iter().map(|axle| axle.torque_share).sum();
    let mut axles = Vec::new();
    for axle in spec.differentials {
        let mut wheels = [-1; 2];
        for (place, &wheel) in wheels.iter_mut().zip(&axle.clone().validated()?.wheels) {
            *place = validate::in_range("wheel", wheel, 0..=spec.wheels.len() as u32 - 1)? as i32;
        }
        axles.push(Axle { wheels, torque_share: axle.torque_share / total });
    }
    Ok(axles)
}

impl VehicleBackend for JoltBackend {
    fn create_vehicle(&mut self, spec: &VehicleSpec<'_>) -> Result<()> {
        self.vehicles.vehicles.check_free(spec.slot)?;
        let chassis = self.tables.body(spec.chassis)?;
        if chassis.kind != BodyKind::Dynamic || holds_body(self, spec.chassis) {
            return Err(failure("a chassis must be dynamic, and that of one vehicle only"));
        }
        // Jolt keeps an array of this length on the stack.
        validate::in_range("wheels.len()", spec.wheels.len(), 1..=1024)?;
        let engine = spec.engine.clone().validated()?;
        let axles = axles(spec)?;
        let wheels = spec.wheels.iter().map(|wheel| WheelSpec {
            position: wheel.position,
            radius: wheel.radius,
            inertia: wheel.inertia,
            travel: wheel.travel,
        });
        let wheels: Vec<_> = wheels.collect();
        let top_speed = engine.max_rpm * VehicleEngine::RPM;
        let raw_spec = Spec {
            // After the joints, and in an order that does not depend on what was removed before.
            priority: JointSlot::COUNT + spec.slot.0,
            kind: spec.kind,
            forward: spec.forward,
            up: spec.up,
            max_torque: engine.max_torque,
            idle_rpm: engine.idle_rpm,
            max_rpm: engine.max_rpm,
            engine_inertia: engine.inertia,
            engine_damping: engine.drag * engine.max_torque / (engine.inertia * top_speed),
            limited_slip: spec.limited_slip.unwrap_or(f32::MAX),
            max_lean: spec.max_lean,
            curve_count: engine.torque_curve.len() as u32,
            wheel_count: wheels.len() as u32,
            axle_count: axles.len() as u32,
            curve: engine.torque_curve.as_ptr(),
            wheels: wheels.as_ptr(),
            axles: axles.as_ptr(),
        };
        // SAFETY: the arrays have the lengths given, the axles' wheels are in range, and
        // `holds_body` keeps the chassis alive for as long as the vehicle.
        let raw = unsafe {
            anyphys_jolt_create_vehicle(self.system.as_ptr(), chassis.raw.as_ptr(), &raw_spec)
        };
        let raw = NonNull::new(raw).ok_or_else(|| failure("each track needs a wheel"))?;
        let vehicle = Vehicle {
            raw,
            chassis: spec.chassis,
            wheel_count: wheels.len(),
            blueprint: Arc::new(Blueprint::of(spec)),
            controls: None,
            wheels: Vec::new(),
        };
        self.vehicles.vehicles.insert(spec.slot, vehicle);
        self.vehicles.chassis.insert(spec.chassis);
        Ok(())
    }

    fn remove_vehicle(&mut self, slot: VehicleSlot) -> Result<()> {
        let vehicle = self.vehicles.vehicles.take(slot)?;
        self.vehicles.chassis.remove(&vehicle.chassis);
        // SAFETY: the vehicle is live in this system, and is forgotten here.
        unsafe { anyphys_jolt_destroy_vehicle(self.system.as_ptr(), vehicle.raw.as_ptr()) };
        Ok(())
    }

    fn drive_vehicle(&mut self, slot: VehicleSlot, drive: &VehicleDrive<'_>) -> Result<()> {
        self.vehicles.get(slot, drive.wheels.len())?;
        let wheels = &mut self.vehicles.scratch;
        wheels.clear();
        for wheel in drive.wheels {
            let ground = wheel.ground.as_ref();
            wheels.push(WheelDrive {
                ground: match ground {
                    Some(ground) => self.tables.body(ground.body)?.raw.id(),
                    None => u32::MAX,
                },
                point: ground.map_or(Vec3::ZERO, |ground| ground.point),
                normal: ground.map_or(Vec3::Y, |ground| ground.normal),
                extension: ground.map_or(0.0, |ground| ground.extension),
                friction: ground.map_or(0.0, |ground| ground.friction),
                spin: wheel.spin,
                steering_angle: wheel.steering_angle,
                brake_torque: wheel.brake_torque,
                stiffness: wheel.stiffness,
                damping: wheel.damping,
                preload: wheel.preload,
            });
        }
        let VehicleDrive { dt, rpm, throttle, ratio, clutch, steering, lean, .. } = *drive;
        let vehicle = self.vehicles.vehicles.find_mut(slot)?;
        vehicle.controls = Some(Controls { dt, rpm, throttle, ratio, clutch, steering, lean });
        vehicle.wheels.clone_from(wheels);
        vehicle.drive();
        Ok(())
    }

    fn read_vehicle(&self, slot: VehicleSlot, wheels: &mut [backend::WheelMotion]) -> Result<f32> {
        let raw = self.vehicles.get(slot, wheels.len())?;
        for (index, wheel) in wheels.iter_mut().enumerate() {
            let mut motion = WheelMotion::default();
            // SAFETY: the vehicle is live, and has this wheel.
            unsafe { anyphys_jolt_read_wheel(raw.as_ptr(), index as u32, &mut motion) };
            wheel.spin = motion.spin;
            wheel.steering_angle = motion.steering_angle;
            wheel.impulse = motion.impulse;
        }
        // SAFETY: the vehicle is live.
        Ok(unsafe { anyphys_jolt_read_rpm(raw.as_ptr()) })
    }
}
