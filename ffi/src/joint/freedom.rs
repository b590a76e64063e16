//! Springs, limits and motors, and the kinds of joint that are made of them.

use anyphys::{
    Freedom, Grab, JointAxis, Limit, Motor, Pulley, Reaction, RotationMotor, SixDof, Spring,
    SwingTwist, Vec3,
};

use crate::boundary::{choices, from_c, guard, to_c};
use crate::{AnyphysQuat, AnyphysStatus, AnyphysVec3, Out};

/// How a spring pulls.
///
/// Its stiffness is `m (2π frequency)²` and its damping `2 m damping_ratio (2π frequency)`, where
/// `m` is the mass or inertia that the two bodies, by themselves, put against that motion.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSpring {
    /// The undamped frequency, in Hz from 0.001 to 10,000. Default: 2.
    pub frequency: f32,
    /// From 0 to 1,000; 1 is the least that does not overshoot. Default: 1.
    pub damping_ratio: f32,
    /// What to take for `m`, in kg, or kg·m² for a rotation: for a joint that moves more than its
    /// own two bodies. Default: `ANYPHYS_UNSET`, for none.
    pub mass: f32,
}

from_c! {
    AnyphysSpring => Spring, |_| Spring::default(),
    { frequency, damping_ratio, mass }
}

to_c! {
    Spring => AnyphysSpring
    { frequency, damping_ratio, mass }
}

/// Writes the defaults of an `AnyphysSpring`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_spring_init(value: Out<AnyphysSpring>) -> AnyphysStatus {
    guard(|| value.put("value", Spring::default()))
}

/// A spring of `stiffness` N/m and `damping` N·s/m whatever it moves; for a rotation, N·m/rad and
/// N·m·s/rad.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_spring_from_stiffness(
    stiffness: f32,
    damping: f32,
    spring: Out<AnyphysSpring>,
) -> AnyphysStatus {
    guard(|| spring.put("spring", Spring::from_stiffness(stiffness, damping)))
}

/// The range of a position, in metres, or of an angle, in radians.
///
/// It may lie anywhere, and equal ends lock. A range of angles of a full turn or more is no limit.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysLimit {
    /// The lower end, at most 1e6 in size.
    pub min: f32,
    /// The upper end, at most 1e6 in size.
    pub max: f32,
    /// Whether `spring` counts. Default: false.
    pub has_spring: bool,
    /// What pushes back beyond the ends of a soft limit. Without it the limit is hard.
    pub spring: AnyphysSpring,
}

from_c! {
    AnyphysLimit => Limit, |_| Limit::new(0.0, 0.0),
    { min, max }
    optional { spring if has_spring }
}

to_c! {
    Limit => AnyphysLimit
    { min, max }
    optional { spring if has_spring else Spring::default().to_c() }
}

/// Writes the defaults of an `AnyphysLimit`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_limit_init(value: Out<AnyphysLimit>) -> AnyphysStatus {
    guard(|| value.put("value", Limit::new(0.0, 0.0)))
}

/// Drives one degree of freedom. Turning follows the right-hand rule about the axis.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysMotor {
    /// The position to pull toward, in metres or radians; one beyond a limit counts as that limit.
    /// Without a limit, a hinge takes the shorter way round. Default: `ANYPHYS_UNSET`, which makes
    /// this a velocity motor.
    pub position: f32,
    /// The speed to hold, or with a position the speed that is not damped; in m/s or rad/s, at most
    /// 1e5 in size. Default: 0.
    pub velocity: f32,
    /// How it pulls toward a position. Default: 2 Hz, critically damped.
    pub spring: AnyphysSpring,
    /// The largest force in newtons, or torque in newton metres. Default: `ANYPHYS_UNSET`, for
    /// none.
    pub max_effort: f32,
}

from_c! {
    AnyphysMotor => Motor, |_| Motor::default(),
    { position, velocity, spring, max_effort }
}

to_c! {
    Motor => AnyphysMotor
    { position, velocity, spring, max_effort }
}

/// Writes the defaults of an `AnyphysMotor`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_motor_init(value: Out<AnyphysMotor>) -> AnyphysStatus {
    guard(|| value.put("value", Motor::default()))
}

/// Turns the second frame of a swing-twist joint toward a rotation.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysRotationMotor {
    /// The rotation of the second frame within the first; one beyond the limits is moved onto them.
    /// Default: none.
    pub rotation: AnyphysQuat,
    /// How it pulls. Default: 2 Hz, critically damped.
    pub spring: AnyphysSpring,
    /// The largest torque about each axis, in newton metres. Default: `ANYPHYS_UNSET`, for none.
    pub max_torque: f32,
}

from_c! {
    AnyphysRotationMotor => RotationMotor, |_| RotationMotor::default(),
    { rotation, spring, max_torque }
}

to_c! {
    RotationMotor => AnyphysRotationMotor
    { rotation, spring, max_torque }
}

/// Writes the defaults of an `AnyphysRotationMotor`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_rotation_motor_init(value: Out<AnyphysRotationMotor>) -> AnyphysStatus {
    guard(|| value.put("value", RotationMotor::default()))
}

/// One degree of freedom: a movement along an axis or a turn about it. By default it is free.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysFreedom {
    /// Whether `limit` counts. Default: false.
    pub has_limit: bool,
    /// Its range.
    pub limit: AnyphysLimit,
    /// Whether `motor` counts. Default: false.
    pub has_motor: bool,
    /// Its motor.
    pub motor: AnyphysMotor,
    /// The force in newtons, or torque in newton metres, that resists any motion. Default: 0.
    pub friction: f32,
}

from_c! {
    AnyphysFreedom => Freedom, |_| Freedom::FREE,
    { friction }
    optional { limit if has_limit, motor if has_motor }
}

to_c! {
    Freedom => AnyphysFreedom
    { friction }
    optional {
        limit if has_limit else Limit::new(0.0, 0.0).to_c(),
        motor if has_motor else Motor::default().to_c(),
    }
}

/// Writes the defaults of an `AnyphysFreedom`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_freedom_init(value: Out<AnyphysFreedom>) -> AnyphysStatus {
    guard(|| value.put("value", Freedom::FREE))
}

/// A ball joint with limits, such as a shoulder. Without a twist limit it is a cone joint.
///
/// The second frame is the first, twisted about X and then swung the shortest way to its own axis.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSwingTwist {
    /// The largest angle between the two axes, in radians from 0 to π. Default: `ANYPHYS_UNSET`,
    /// for none.
    pub swing: f32,
    /// Whether `twist` counts. Default: false.
    pub has_twist: bool,
    /// The range of the twist, which is hard.
    pub twist: AnyphysLimit,
    /// Whether `motor` counts. Default: false.
    pub has_motor: bool,
    /// Its motor.
    pub motor: AnyphysRotationMotor,
    /// The torque that resists turning about each axis, in newton metres. Default: 0.
    pub friction: f32,
}

from_c! {
    AnyphysSwingTwist => SwingTwist, |_| SwingTwist::default(),
    { swing, friction }
    optional { twist if has_twist, motor if has_motor }
}

to_c! {
    SwingTwist => AnyphysSwingTwist
    { swing, friction }
    optional {
        twist if has_twist else Limit::new(0.0, 0.0).to_c(),
        motor if has_motor else RotationMotor::default().to_c(),
    }
}

/// One of the six degrees of freedom of a joint's second frame within its first.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysJointAxis {
    /// Along X, as a slider moves.
    TranslationX = 0,
    /// Along Y.
    TranslationY = 1,
    /// Along Z.
    TranslationZ = 2,
    /// About X, as a hinge turns.
    RotationX = 3,
    /// About Y.
    RotationY = 4,
    /// About Z.
    RotationZ = 5,
}

choices!(JointAxis, AnyphysJointAxis:
    TranslationX, TranslationY, TranslationZ, RotationX, RotationY, RotationZ,
);

/// A joint described one degree of freedom at a time. By default all six are locked.
///
/// One rotation that is not locked acts as a hinge's does. Two are a swing without twist; three are
/// a twist about X and a swing. Limits of rotations are hard, and those of a swing lie within ±π.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSixDof {
    /// The degrees of freedom, indexed by `AnyphysJointAxis`.
    pub freedoms: [AnyphysFreedom; 6],
}

from_c! {
    AnyphysSixDof => SixDof, |_| SixDof::default(),
    { freedoms }
}

to_c! {
    SixDof => AnyphysSixDof
    { freedoms }
}

/// A rope from the first origin over two fixed points to the second origin. It can go slack.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysPulley {
    /// The point from which each body hangs, in world space and metres.
    pub points: [AnyphysVec3; 2],
    /// How many strands hold the second body, from 0.001 to 1,000. Default: 1.
    pub ratio: f32,
    /// The most that the first side plus `ratio` times the second may measure, in metres. Default:
    /// `ANYPHYS_UNSET`, which means what they measure at creation.
    pub length: f32,
}

from_c! {
    AnyphysPulley => Pulley, |_| Pulley::new(Vec3::ZERO, Vec3::ZERO),
    { points, ratio, length }
}

to_c! {
    Pulley => AnyphysPulley
    { points, ratio, length }
}

/// How a grab joint pulls.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysGrab {
    /// The spring, measured against the body's mass. Default: 5 Hz with a damping ratio of 0.7.
    pub spring: AnyphysSpring,
    /// The largest force along each axis, in newtons. Default: `ANYPHYS_UNSET`, for none.
    pub max_force: f32,
}

from_c! {
    AnyphysGrab => Grab, |_| Grab::default(),
    { spring, max_force }
}

to_c! {
    Grab => AnyphysGrab
    { spring, max_force }
}

/// What a joint does to its second body, in world space.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysReaction {
    /// The force at the origin of the second frame, in newtons.
    pub force: AnyphysVec3,
    /// The torque about that point, in newton metres.
    pub torque: AnyphysVec3,
}

to_c! {
    Reaction => AnyphysReaction
    { force, torque }
}
