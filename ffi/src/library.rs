//! The library as a whole: its version, its engines and its log.

use std::ffi::{CString, c_char};
use std::sync::{PoisonError, RwLock};

use anyphys::{Area, Capability, Engine, EngineInfo, Error, Support, SupportLevel};

use crate::boundary::{
    Buffer, Outcome, ReadC, call_back, choices, guard, refuse_in_callback, to_c,
};
use crate::{AnyphysStatus, Context, Enum, In, Out};

/// The version of the ABI. It changes only when old programs would break.
pub const ANYPHYS_ABI_VERSION: u32 = 1;

/// The revision of that version. It rises when functions, fields or values are added.
pub const ANYPHYS_ABI_REVISION: u32 = 1;

/// Returns `ANYPHYS_STATUS_OK` if this library can serve a program that was built with these
/// values of `ANYPHYS_ABI_VERSION` and `ANYPHYS_ABI_REVISION`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_check_abi(version: u32, revision: u32) -> AnyphysStatus {
    guard(|| {
        if version != ANYPHYS_ABI_VERSION || !(0..=ANYPHYS_ABI_REVISION).contains(&revision) {
            let allowed =
                format_args!("{ANYPHYS_ABI_VERSION}, with a revision up to {ANYPHYS_ABI_REVISION}");
            let value = format_args!("{version} revision {revision}");
            return Err(Error::invalid("version", value, allowed).into());
        }
        Ok(())
    })
}

/// The release of anyphys, such as "0.1.0". The text lasts as long as the process.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_get_version(version: Out<In<c_char>>) -> AnyphysStatus {
    guard(|| version.put("version", env!("CARGO_PKG_VERSION")))
}

/// A physics engine.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysEngine {
    /// The first of Jolt, PhysX and Rapier that is compiled in.
    Default = 0,
    /// Jolt Physics.
    Jolt = 1,
    /// NVIDIA PhysX.
    Physx = 2,
    /// Rapier.
    Rapier = 3,
}

choices!(Engine, AnyphysEngine {
    Jolt = Engine::Jolt,
    Physx = Engine::PhysX,
    Rapier = Engine::Rapier,
});

impl Enum<AnyphysEngine> {
    /// The engine, unless it is left to the library.
    pub(crate) fn named(self) -> Outcome<Option<Engine>> {
        (self.0 != AnyphysEngine::Default as u32).then(|| self.read("engine")).transpose()
    }

    pub(crate) fn chosen(self) -> Outcome<Engine> {
        // With no engine at all, asking for Rapier gets the error that names a feature.
        Ok(self.named()?.or_else(|| anyphys::engines().first().copied()).unwrap_or(Engine::Rapier))
    }
}

/// An engine with its name and version. The texts last as long as the process.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysEngineInfo {
    /// The engine.
    pub engine: Enum<AnyphysEngine>,
    /// Its lower-case name.
    pub name: In<c_char>,
    /// Its version, such as `"5.6.0"`.
    pub version: In<c_char>,
}

to_c! {
    EngineInfo => AnyphysEngineInfo
    { engine, name, version }
}

/// A part of the API.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysArea {
    /// Stepping and the world's settings.
    World = 0,
    /// Rigid bodies and their materials.
    Body = 1,
    /// Shapes and colliders.
    Shape = 2,
    /// Rays, casts and overlaps.
    Query = 3,
    /// Contacts, sensors and contact rules.
    Event = 4,
    /// Joints and articulations.
    Joint = 5,
    /// Character controllers.
    Character = 6,
    /// Vehicles.
    Vehicle = 7,
    /// Cloth, rope and jelly.
    SoftBody = 8,
    /// Saving and restoring.
    State = 9,
}

choices!(Area, AnyphysArea:
    World, Body, Shape, Query, Event, Joint, Character, Vehicle, SoftBody, State,
);

/// A feature that an engine may have, approximate or lack.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysCapability {
    /// A step uses several threads.
    ParallelStep = 0,
    /// The origin can be moved under a running world.
    OriginShift = 1,
    /// Every body is kept in the XY plane.
    PlanarWorlds = 2,
    /// Fast bodies do not pass through fixed or moving ones.
    Ccd = 3,
    /// Spinning bodies precess and tumble.
    GyroscopicForce = 4,
    /// A material can hold harder at rest than when it slides.
    StaticFriction = 5,
    /// Exact cylinders.
    Cylinders = 6,
    /// Exact cones.
    Cones = 7,
    /// A triangle mesh can be the shape of a dynamic body.
    DynamicMeshes = 8,
    /// Colliders that report what is inside them.
    Sensors = 9,
    /// A contact reports the impulse that the solver applied.
    ContactImpulses = 10,
    /// A surface can move like a conveyor belt.
    SurfaceVelocity = 11,
    /// A collider can block from one side only.
    OneWayColliders = 12,
    /// Rolling bodies slow down and stop.
    RollingResistance = 13,
    /// Fixed, point, hinge, slider and distance joints, with limits.
    Joints = 14,
    /// Velocity and position motors with a largest effort.
    JointMotors = 15,
    /// Limits that give like a spring.
    SoftJointLimits = 16,
    /// A joint breaks above a force or torque.
    JointBreaking = 17,
    /// A distance joint keeps a smallest distance, as a rod does.
    MinimumDistance = 18,
    /// Cone and swing-twist joints.
    SwingTwistJoints = 19,
    /// Joints with each of six degrees of freedom free, limited or locked.
    SixDofJoints = 20,
    /// Two rotations coupled by a ratio.
    GearJoints = 21,
    /// A rotation coupled to a translation.
    RackAndPinionJoints = 22,
    /// Two bodies on one rope over fixed points.
    PulleyJoints = 23,
    /// Trees of links that are driven and read in joint space.
    Articulations = 24,
    /// One joint of an articulation follows another.
    MimicJoints = 25,
    /// A spring acts on a weighted sum of an articulation's joints.
    Tendons = 26,
    /// Kinematic character controllers.
    Characters = 27,
    /// The engine has a vehicle of its own.
    EngineVehicles = 28,
    /// Cars with suspension and a drivetrain.
    WheeledVehicles = 29,
    /// Vehicles that run and steer on two tracks.
    TrackedVehicles = 30,
    /// Two-wheeled vehicles that keep their balance.
    Motorcycles = 31,
    /// The engine has a soft-body solver of its own.
    EngineSoftBodies = 32,
    /// Soft surfaces that stretch and bend.
    Cloth = 33,
    /// Soft chains of edges.
    Rope = 34,
    /// Closed soft surfaces filled with gas.
    Pressure = 35,
    /// Soft solids of tetrahedra.
    SoftVolumes = 36,
    /// A vertex attached to a dynamic body pulls on that body.
    TwoWayAttachments = 37,
    /// Soft bodies collide with each other.
    SoftAgainstSoft = 38,
    /// A soft body collides with itself.
    SelfCollision = 39,
    /// Rays hit soft bodies that have no faces.
    RopeRayCasts = 40,
    /// A world can be rolled back to an earlier state.
    Checkpoints = 41,
    /// After a rollback, the same calls give the same bits as the first time.
    ExactCheckpoints = 42,
    /// Nothing tunnels, catches on a seam or gains energy, and only what is at rest sleeps.
    ContactCorrections = 43,
    /// Joints hold under any load, keep their energy, and pass on no more than breaks them.
    JointCorrections = 44,
    /// Zones of gravity and wind, a gravity for one body, and explosions.
    Fields = 45,
    /// Fluids in which bodies float and characters swim.
    Water = 46,
    /// Ground with a material for each cell, which can be edited in place.
    Terrain = 47,
}

choices!(Capability, AnyphysCapability:
    ParallelStep, OriginShift, PlanarWorlds, Ccd, GyroscopicForce, StaticFriction, Cylinders, Cones,
    DynamicMeshes, Sensors, ContactImpulses, SurfaceVelocity, OneWayColliders, RollingResistance,
    Joints, JointMotors, SoftJointLimits, JointBreaking, MinimumDistance, SwingTwistJoints,
    SixDofJoints, GearJoints, RackAndPinionJoints, PulleyJoints, Articulations, MimicJoints,
    Tendons, Characters, EngineVehicles, WheeledVehicles, TrackedVehicles, Motorcycles,
    EngineSoftBodies, Cloth, Rope, Pressure, SoftVolumes, TwoWayAttachments, SoftAgainstSoft,
    SelfCollision, RopeRayCasts, Checkpoints, ExactCheckpoints, ContactCorrections,
    JointCorrections, Fields, Water, Terrain,
);

/// How well an engine has a `AnyphysCapability`.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysSupportLevel {
    /// The engine does it.
    Native = 0,
    /// anyphys does it, written once above the engines.
    Emulated = 1,
    /// It works, but less exactly than the contract asks.
    Approximate = 2,
    /// Using it is an `ANYPHYS_STATUS_UNSUPPORTED`.
    Unsupported = 3,
}

choices!(SupportLevel, AnyphysSupportLevel: Native, Emulated, Approximate, Unsupported);

/// An engine's answer about a capability. The text lasts as long as the process.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSupport {
    /// How well it has the feature.
    pub level: Enum<AnyphysSupportLevel>,
    /// A sentence on how or why; empty where there is nothing to add.
    pub note: In<c_char>,
}

to_c! {
    Support => AnyphysSupport
    { level, note }
}

/// The engines that are compiled in, the default one first.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_get_engines(
    engines: Out<Enum<AnyphysEngine>>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| Buffer::new("engines", engines, capacity, stride)?.put(count, anyphys::engines()))
}

/// The name and version of an engine that is compiled in.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_engine_get_info(
    engine: Enum<AnyphysEngine>,
    info: Out<AnyphysEngineInfo>,
) -> AnyphysStatus {
    guard(|| info.put("info", anyphys::engine_info(engine.chosen()?)?))
}

/// How well a world on an engine that is compiled in has a feature.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_engine_get_support(
    engine: Enum<AnyphysEngine>,
    capability: Enum<AnyphysCapability>,
    support: Out<AnyphysSupport>,
) -> AnyphysStatus {
    guard(|| {
        let (engine, capability) = (engine.chosen()?, capability.read("capability")?);
        support.put("support", anyphys::engine_support(engine, capability)?)
    })
}

/// The stable name of a feature, such as "joint_motors". The text lasts as long as the process.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_capability_get_name(
    capability: Enum<AnyphysCapability>,
    name: Out<In<c_char>>,
) -> AnyphysStatus {
    guard(|| name.put("name", capability.read::<Capability>("capability")?.name()))
}

/// What a feature is, in a sentence. The text lasts as long as the process.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_capability_get_description(
    capability: Enum<AnyphysCapability>,
    description: Out<In<c_char>>,
) -> AnyphysStatus {
    guard(|| {
        description.put("description", capability.read::<Capability>("capability")?.description())
    })
}

/// The part of the API that a feature belongs to.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_capability_get_area(
    capability: Enum<AnyphysCapability>,
    area: Out<Enum<AnyphysArea>>,
) -> AnyphysStatus {
    guard(|| area.put("area", capability.read::<Capability>("capability")?.area()))
}

/// Takes a warning of anyphys or of an engine, in UTF-8. It may run on any thread, on several at
/// once, and inside a step. It must return, and cannot use any world.
pub type AnyphysLogCallback = Option<extern "C" fn(message: In<c_char>, context: Context)>;

struct Logger(RwLock<(AnyphysLogCallback, Context)>);

static LOGGER: Logger = Logger(RwLock::new((None, Context::NULL)));

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() <= log::Level::Warn
    }

    fn log(&self, record: &log::Record<'_>) {
        // A warning about what the callback itself does would lock again.
        if refuse_in_callback("log").is_ok()
            && let (Some(callback), context) =
                *self.0.read().unwrap_or_else(PoisonError::into_inner)
            && let Ok(message) = CString::new(record.args().to_string())
        {
            call_back(|| callback(In::at_text(&message), context));
        }
    }

    fn flush(&self) {}
}

/// Sends warnings to `callback`, or with null to nowhere, which is the default. When this returns,
/// the callback before it is no longer running.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_set_log_callback(
    callback: AnyphysLogCallback,
    context: Context,
) -> AnyphysStatus {
    guard(|| {
        refuse_in_callback("set the log callback")?;
        *LOGGER.0.write().unwrap_or_else(PoisonError::into_inner) = (callback, context);
        if log::set_logger(&LOGGER).is_ok() {
            log::set_max_level(log::LevelFilter::Warn);
        }
        Ok(())
    })
}
