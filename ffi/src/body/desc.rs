//! What a body is made from.

use anyphys::{AxisLocks, BodyDesc, BodyKind, BodyKinds, Error, Inertia, MassProperties, Vec3};

use crate::boundary::{Descriptor, FromC, Outcome, ToC, choices, descriptor, from_c, guard, to_c};
use crate::{AnyphysColliderDesc, AnyphysQuat, AnyphysStatus, AnyphysVec3, Enum, In, Out};

/// What moves a body.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysBodyKind {
    /// Nothing: level geometry.
    Fixed = 0,
    /// The game, by a velocity or a target. It pushes dynamic bodies and nothing pushes it.
    Kinematic = 1,
    /// Gravity, forces, contacts and joints.
    Dynamic = 2,
}

choices!(BodyKind, AnyphysBodyKind: Fixed, Kinematic, Dynamic);

/// The bits of a set of world axes along or about which a dynamic body does not move.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysAxisLocks {
    /// No movement along X.
    TranslationX = 1,
    /// No movement along Y.
    TranslationY = 2,
    /// No movement along Z.
    TranslationZ = 4,
    /// No turning about X.
    RotationX = 8,
    /// No turning about Y.
    RotationY = 16,
    /// No turning about Z.
    RotationZ = 32,
    /// No movement along any axis.
    Translation = 7,
    /// No turning about any axis.
    Rotation = 56,
    /// Only what stays in the XY plane.
    Planar = 28,
}

/// The bits of a set of kinds of body.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysBodyKinds {
    /// Fixed bodies.
    Fixed = 1,
    /// Kinematic bodies and characters.
    Kinematic = 2,
    /// Dynamic bodies and soft bodies.
    Dynamic = 4,
}

macro_rules! flags {
    ($($rust:ident),+) => {$(
        impl FromC<u32> for $rust {
            fn from_c(bits: &u32, name: &str) -> Outcome<Self> {
                let allowed = concat!("made of the bits of `Anyphys", stringify!($rust), "`");
                let flags = u8::try_from(*bits).ok().and_then(Self::from_bits);
                flags.ok_or_else(|| Error::invalid(name, bits, allowed).into())
            }
        }

        impl ToC<u32> for $rust {
            fn to_c(&self) -> u32 {
                self.bits().into()
            }
        }
    )+};
}

flags!(AxisLocks, BodyKinds);

/// A body's resistance to turning, about its centre of mass.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysInertia {
    /// The principal moments, in kg·m², each from 1e-12 to 1e18.
    pub moments: AnyphysVec3,
    /// The rotation from the principal axes to the body's frame. Default: none.
    pub frame: AnyphysQuat,
}

from_c! {
    AnyphysInertia => Inertia, |_| Inertia::new(Vec3::ONE),
    { moments, frame }
}

to_c! {
    Inertia => AnyphysInertia
    { moments, frame }
}

/// How a body resists forces and torques.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysMassProperties {
    /// The mass, in kg.
    pub mass: f32,
    /// The centre of mass in the body's frame, in metres.
    pub center_of_mass: AnyphysVec3,
    /// The inertia about that centre.
    pub inertia: AnyphysInertia,
}

to_c! {
    MassProperties => AnyphysMassProperties
    { mass, center_of_mass, inertia }
}

/// A rigid body to create.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysBodyDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// What moves it. Default: dynamic.
    pub kind: Enum<AnyphysBodyKind>,
    /// Its origin in world space, in metres, within the world's extent. Default: zero.
    pub position: AnyphysVec3,
    /// Its rotation in world space, as xyzw. Default: none.
    pub rotation: AnyphysQuat,
    /// The velocity of its centre of mass in world space, in m/s. Default: zero.
    pub linear_velocity: AnyphysVec3,
    /// Its spin in world space, in rad/s. Default: zero.
    pub angular_velocity: AnyphysVec3,
    /// Its colliders. Default: none.
    pub colliders: In<AnyphysColliderDesc>,
    /// How many there are in `colliders`.
    pub collider_count: usize,
    /// Its mass in kg, from 1e-9 to 1e12; the colliders' inertia is scaled to match. Default:
    /// `ANYPHYS_UNSET`, which means that of its solid colliders, or 1 kg when they have no volume.
    pub mass: f32,
    /// Its centre of mass in its own frame, in metres. Default: `ANYPHYS_UNSET_VEC3`, which means
    /// that of its solid colliders.
    pub center_of_mass: AnyphysVec3,
    /// Whether `inertia` counts. Default: false.
    pub has_inertia: bool,
    /// Its inertia, in place of that of its solid colliders about their own centre of mass.
    pub inertia: AnyphysInertia,
    /// The rate `c`, in 1/s, at which its speed decays as `exp(-c t)`. Default: 0.
    pub linear_damping: f32,
    /// The same for its spin. Default: 0.
    pub angular_damping: f32,
    /// The factor on gravity, from -1000 to 1000. Default: 1.
    pub gravity_scale: f32,
    /// The `AnyphysAxisLocks` that hold while it is dynamic. Default: none.
    pub locks: u32,
    /// A speed cap below the world's, in m/s. Default: `ANYPHYS_UNSET`, for none.
    pub max_linear_speed: f32,
    /// A spin cap below the world's, in rad/s. Default: `ANYPHYS_UNSET`, for none.
    pub max_angular_speed: f32,
    /// Whether the gyroscopic force acts, so that it precesses and tumbles. Default: false.
    pub gyroscopic: bool,
    /// Whether continuous collision detection keeps it from passing through others. Default: false.
    pub ccd: bool,
    /// Whether it falls asleep at rest. Default: true.
    pub can_sleep: bool,
    /// Whether it starts asleep, with no velocity, if it is dynamic and can sleep. Default: false.
    pub sleeping: bool,
    /// Whether it takes part in the simulation and in queries. Default: true.
    pub enabled: bool,
    /// A number of the game's own, which hits and events carry. Default: 0.
    pub user_data: u64,
}

from_c! {
    AnyphysBodyDesc => BodyDesc, |_| BodyDesc::default(),
    {
        kind, position, rotation, linear_velocity, angular_velocity, mass, center_of_mass,
        linear_damping, angular_damping, gravity_scale, locks, max_linear_speed, max_angular_speed,
        gyroscopic, ccd, can_sleep, sleeping, enabled, user_data,
    }
    optional { inertia if has_inertia }
    descriptors { colliders * collider_count }
}

to_c! {
    BodyDesc => AnyphysBodyDesc
    {
        kind, position, rotation, linear_velocity, angular_velocity, mass, center_of_mass,
        linear_damping, angular_damping, gravity_scale, locks, max_linear_speed, max_angular_speed,
        gyroscopic, ccd, can_sleep, sleeping, enabled, user_data,
    }
    optional { inertia if has_inertia else Inertia::new(Vec3::ONE).to_c() }
    lists { colliders * collider_count }
    other |_| { size: size_of::<AnyphysBodyDesc>() as u32 }
}

descriptor!(AnyphysBodyDesc, BodyDesc::default().to_c());

/// Writes the defaults of an `AnyphysBodyDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_desc_init(desc: Out<AnyphysBodyDesc>, size: usize) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}
