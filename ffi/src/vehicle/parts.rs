//! The parts of a vehicle.

use anyphys::{
    AntiRollBar, Differential, Gearbox, Target, VehicleEngine, VehicleInput, VehicleState, Wheel,
    WheelContact, WheelDesc, WheelSpin,
};

use crate::boundary::{Descriptor, Permanent, Same, ToC, descriptor, from_c, guard, to_c};
use crate::{AnyphysPose, AnyphysStatus, AnyphysTarget, AnyphysVec3, In, Out};

/// A wheel with its suspension, tyre and brakes. It is a ray, not a body: nothing bumps into it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysWheelDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// Its hub with the suspension fully compressed, in the chassis' frame and metres. Default:
    /// zero.
    pub position: AnyphysVec3,
    /// Its radius, in metres from 0.005 to 100. Default: 0.3.
    pub radius: f32,
    /// Its moment of inertia about its axle, in kg·m² from 1e-8 to 1e8. Default: 0.9.
    pub inertia: f32,
    /// How far the hub can drop below `position`, in metres from 0.001 to 100. Default: 0.3.
    pub travel: f32,
    /// The frequency at which its share of the chassis bounces, in Hz from 0.1 to 30. At rest the
    /// suspension is compressed by `g / (2π frequency)²`. Default: 1.5.
    pub frequency: f32,
    /// The damping ratio of that bounce, from 0 to 10, where 1 is critical. Default: 0.5.
    pub damping_ratio: f32,
    /// How far it turns at full lock, in radians from -1.4 to 1.4; negative for a rear wheel that
    /// steers against the front. The inner wheel of an axle turns more and the outer less, so that
    /// both follow one circle. Default: 0.
    pub max_steering_angle: f32,
    /// The torque of the brake, in N·m from 0 to 1e9. Default: 1000.
    pub brake_torque: f32,
    /// The torque of the handbrake, in N·m from 0 to 1e9. Default: 0.
    pub handbrake_torque: f32,
    /// The tyre's friction coefficient, from 0 to 100, on ground whose friction is the default 0.5
    /// or more. On more slippery ground it falls in proportion. Default: 1.
    pub grip: f32,
    /// The share of its load with which it resists rolling, from 0 to 1. Default: 0.015.
    pub rolling_resistance: f32,
}

from_c! {
    AnyphysWheelDesc => WheelDesc, |_| WheelDesc::default(),
    {
        position, radius, inertia, travel, frequency, damping_ratio, max_steering_angle,
        brake_torque, handbrake_torque, grip, rolling_resistance,
    }
}

to_c! {
    WheelDesc => AnyphysWheelDesc
    {
        position, radius, inertia, travel, frequency, damping_ratio, max_steering_angle,
        brake_torque, handbrake_torque, grip, rolling_resistance,
    }
    other |_| { size: size_of::<AnyphysWheelDesc>() as u32 }
}

descriptor!(AnyphysWheelDesc, WheelDesc::default().to_c());

/// Writes the defaults of an `AnyphysWheelDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_wheel_desc_init(
    desc: Out<AnyphysWheelDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// A spring between two wheels' suspensions that keeps the chassis level in turns.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysAntiRollBar {
    /// The indices of two different wheels.
    pub wheels: [u32; 2],
    /// The force on each for a metre of difference in compression, in N/m from 0 to 1e12. More than
    /// a step can hold steady acts as that much.
    pub stiffness: f32,
}

from_c! {
    AnyphysAntiRollBar => AntiRollBar, |_| AntiRollBar::new([0, 1], 0.0),
    { wheels, stiffness }
}

to_c! {
    AntiRollBar => AnyphysAntiRollBar
    { wheels, stiffness }
}

/// The engine of a vehicle. It never stalls: below idle its clutch slips.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysVehicleEngine {
    /// The torque at full throttle where `torque_curve` is 1, in N·m from 1e-4 to 1e9. Default:
    /// 250.
    pub max_torque: f32,
    /// From 1 to 64 points `[share of max_rpm, share of max_torque]`, each from 0 to 1, by rising
    /// speed. The curve is straight between them and level beyond them. Default: `[[0, 0.8], [0.65,
    /// 1], [1, 0.8]]`.
    pub torque_curve: In<[f32; 2]>,
    /// How many there are in `torque_curve`, each of 2 numbers.
    pub torque_curve_point_count: usize,
    /// Its lowest speed, in revolutions a minute from 1 to 1e5. Default: 900.
    pub idle_rpm: f32,
    /// Its highest speed, in revolutions a minute from 1.1 times `idle_rpm` to 1e6. Default: 6500.
    pub max_rpm: f32,
    /// Its moment of inertia, in kg·m² from 1e-9 to 1e6. Default: 0.25.
    pub inertia: f32,
    /// The share of `max_torque` that friction takes at `max_rpm`, from 0 to 1; it falls in
    /// proportion to speed. It is what slows a vehicle in gear off the throttle. Default: 0.15.
    pub drag: f32,
}

from_c! {
    AnyphysVehicleEngine => VehicleEngine, |_| VehicleEngine::default(),
    { max_torque, idle_rpm, max_rpm, inertia, drag }
    lists { torque_curve * torque_curve_point_count }
}

to_c! {
    VehicleEngine => AnyphysVehicleEngine
    { max_torque, idle_rpm, max_rpm, inertia, drag }
    lists { torque_curve * torque_curve_point_count }
}

/// Writes the defaults of an `AnyphysVehicleEngine`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_engine_init(value: Out<AnyphysVehicleEngine>) -> AnyphysStatus {
    static INITIAL: Permanent<AnyphysVehicleEngine> =
        Permanent::new(|| VehicleEngine::default().to_c());
    guard(|| value.put("value", Same(INITIAL.get())))
}

/// The torque at full throttle and `rpm`, before drag, in N·m.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_engine_get_torque_at(
    engine: In<AnyphysVehicleEngine>,
    rpm: f32,
    torque: Out<f32>,
) -> AnyphysStatus {
    guard(|| torque.put("torque", engine.value::<VehicleEngine>("engine")?.torque_at(rpm)))
}

/// The gearbox of a vehicle. Gears count from 1; 0 is neutral and -1 is reverse.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysGearbox {
    /// Whether it picks its own gear. Default: true.
    pub automatic: bool,
    /// Turns of the engine for one of the output, for 1 to 32 forward gears: each from 0.01 to 1000
    /// and below the one before. Default: `[3.2, 2, 1.4, 1.05, 0.82]`.
    pub ratios: In<f32>,
    /// How many there are in `ratios`.
    pub ratio_count: usize,
    /// The same for reverse, from 0.01 to 1000. Default: 3.2.
    pub reverse_ratio: f32,
    /// Turns of the output for one of the driven wheels, from 0.01 to 1000. Default: 3.4.
    pub final_ratio: f32,
    /// The share of the engine's `max_rpm` at which an automatic shifts up, from 0.1 to 1. Default:
    /// 0.9.
    pub shift_up: f32,
    /// The share at which it shifts down, from 0 to `shift_up`. Default: 0.4.
    pub shift_down: f32,
    /// How long the wheels get no torque in a shift, in seconds from 0 to 10. Default: 0.2.
    pub shift_time: f32,
}

from_c! {
    AnyphysGearbox => Gearbox, |_| Gearbox::default(),
    { automatic, reverse_ratio, final_ratio, shift_up, shift_down, shift_time }
    lists { ratios * ratio_count }
}

to_c! {
    Gearbox => AnyphysGearbox
    { automatic, reverse_ratio, final_ratio, shift_up, shift_down, shift_time }
    lists { ratios * ratio_count }
}

/// Writes the defaults of an `AnyphysGearbox`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gearbox_init(value: Out<AnyphysGearbox>) -> AnyphysStatus {
    static INITIAL: Permanent<AnyphysGearbox> = Permanent::new(|| Gearbox::default().to_c());
    guard(|| value.put("value", Same(INITIAL.get())))
}

/// Turns of the engine for one of the driven wheels in `gear`: negative in reverse, and 0 in
/// neutral or a gear that it lacks.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gearbox_get_ratio(
    gearbox: In<AnyphysGearbox>,
    gear: i32,
    ratio: Out<f32>,
) -> AnyphysStatus {
    guard(|| ratio.put("ratio", gearbox.value::<Gearbox>("gearbox")?.ratio(gear)))
}

/// A driven axle.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysDifferential {
    /// The indices of its one or two wheels, which no other differential drives.
    pub wheels: In<u32>,
    /// How many there are in `wheels`.
    pub wheel_count: usize,
    /// Its part of the engine's torque, weighed against those of the others, from 0.001 to 1000.
    /// Default: 1.
    pub torque_share: f32,
}

from_c! {
    AnyphysDifferential => Differential, |_| Differential::new([]),
    { torque_share }
    lists { wheels * wheel_count }
}

to_c! {
    Differential => AnyphysDifferential
    { torque_share }
    lists { wheels * wheel_count }
}

/// Writes the defaults of an `AnyphysDifferential`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_differential_init(value: Out<AnyphysDifferential>) -> AnyphysStatus {
    guard(|| value.put("value", Differential::new([])))
}

/// What the driver does. It holds until it is replaced, and all zeros is nothing.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysVehicleInput {
    /// From -1 to 1. An automatic gearbox takes the sign as the way to go, and brakes first when
    /// the vehicle rolls the other way; a manual one ignores the sign. Default: 0.
    pub throttle: f32,
    /// From -1, full lock to the left, to 1, full lock to the right. Default: 0.
    pub steering: f32,
    /// From 0 to 1. Default: 0.
    pub brake: f32,
    /// From 0 to 1. Default: 0.
    pub handbrake: f32,
}

from_c! {
    AnyphysVehicleInput => VehicleInput, |_| VehicleInput::default(),
    { throttle, steering, brake, handbrake }
}

to_c! {
    VehicleInput => AnyphysVehicleInput
    { throttle, steering, brake, handbrake }
}

/// How a wheel turns about its axle. Positive rolls it forward.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysWheelSpin {
    /// In rad/s, at most 1e5 either way. Default: 0.
    pub spin: f32,
    /// How far it has turned, in radians. Default: 0.
    pub angle: f32,
}

from_c! {
    AnyphysWheelSpin => WheelSpin, |_| WheelSpin::default(),
    { spin, angle }
}

to_c! {
    WheelSpin => AnyphysWheelSpin
    { spin, angle }
}

/// What changes inside a vehicle as it drives.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysVehicleState {
    /// Its gear: from 1 up forward, 0 for neutral, -1 for reverse. Default: 0.
    pub gear: i32,
    /// Its engine's speed, in revolutions a minute; it is kept in the engine's range. Default: 0.
    pub rpm: f32,
    /// How much longer the present shift takes, in seconds from 0 to 10. Default: 0.
    pub shift_time_left: f32,
    /// One for each wheel.
    pub wheels: In<AnyphysWheelSpin>,
    /// How many there are in `wheels`.
    pub wheel_count: usize,
}

from_c! {
    AnyphysVehicleState => VehicleState, |_| VehicleState::default(),
    { gear, rpm, shift_time_left }
    lists { wheels * wheel_count }
}

to_c! {
    VehicleState => AnyphysVehicleState
    { gear, rpm, shift_time_left }
    lists { wheels * wheel_count }
}

/// Where a wheel meets the ground. Vectors are in world space.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysWheelContact {
    /// The body and collider.
    pub target: AnyphysTarget,
    /// The user data of that body.
    pub user_data: u64,
    /// The user data of the collider.
    pub collider_user_data: u64,
    /// The point under the hub, in metres.
    pub point: AnyphysVec3,
    /// The ground's unit normal there.
    pub normal: AnyphysVec3,
    /// The tyre's friction coefficient on this ground.
    pub friction: f32,
    /// The force with which the ground held it up in the last substep, in newtons.
    pub load: f32,
    /// The rim's speed less the ground's, over the larger of the two or 1 m/s: 0 when it rolls, 1
    /// when it spins on the spot and -1 when it is locked while going forward.
    pub slip_ratio: f32,
    /// The angle between where it points and where it goes, in radians; positive when it slides to
    /// its left.
    pub slip_angle: f32,
}

to_c! {
    WheelContact => AnyphysWheelContact
    { target, user_data, collider_user_data, point, normal, friction, load, slip_ratio, slip_angle }
}

impl Default for AnyphysWheelContact {
    fn default() -> Self {
        Self {
            target: None::<Target>.to_c(),
            user_data: 0,
            collider_user_data: 0,
            point: AnyphysVec3::default(),
            normal: AnyphysVec3::default(),
            friction: 0.0,
            load: 0.0,
            slip_ratio: 0.0,
            slip_angle: 0.0,
        }
    }
}

/// A wheel as it is now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysWheel {
    /// Its hub in world space, steered and turned. Unsteered and unturned it has the chassis' axes,
    /// so with the default ones its axle is X.
    pub world_pose: AnyphysPose,
    /// The same in the chassis' frame.
    pub local_pose: AnyphysPose,
    /// Its radius, in metres.
    pub radius: f32,
    /// In rad/s; positive when it rolls forward.
    pub spin: f32,
    /// Its angle about the chassis' up, in radians; positive to the left.
    pub steering_angle: f32,
    /// How far its suspension is compressed, in metres from 0 to its travel.
    pub compression: f32,
    /// Whether `contact` counts.
    pub has_contact: bool,
    /// What it stands on, unless it is in the air.
    pub contact: AnyphysWheelContact,
}

to_c! {
    Wheel => AnyphysWheel
    { world_pose, local_pose, radius, spin, steering_angle, compression }
    optional { contact if has_contact else AnyphysWheelContact::default() }
}
