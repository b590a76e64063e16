//! Vectors and poses, and the numbers that stand for none.

use anyphys::{Bounds, Error, Pose, Quat, Ray, Vec2, Vec3};

use crate::boundary::{FromC, Outcome, ReadC, ToC, from_c, guard, to_c};
use crate::{AnyphysStatus, Out};

/// Stands for none in a `float` that may be left out. It is the lowest finite `float`.
pub const ANYPHYS_UNSET: f32 = -3.402_823_5e38;

/// Stands for none in a `uint32_t` that may be left out.
pub const ANYPHYS_UNSET_INTEGER: u32 = 0xFFFF_FFFF;

/// Two numbers.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct AnyphysVec2 {
    pub x: f32,
    pub y: f32,
}

/// A point or a direction. Space is right-handed, with Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct AnyphysVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation, as a unit quaternion. No rotation is `{0, 0, 0, 1}`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct AnyphysQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

macro_rules! vector {
    ($rust:ident, $c:ident, $length:literal: $($axis:ident),+) => {
        impl From<$c> for [f32; $length] {
            fn from(value: $c) -> Self {
                [$(value.$axis),+]
            }
        }

        impl FromC<$c> for $rust {
            fn from_c(value: &$c, _: &str) -> Outcome<Self> {
                Ok(Self::from_array((*value).into()))
            }
        }

        to_c! { $rust => $c { $($axis),+ } }
    };
}

vector!(Vec2, AnyphysVec2, 2: x, y);
vector!(Vec3, AnyphysVec3, 3: x, y, z);
vector!(Quat, AnyphysQuat, 4: x, y, z, w);

/// Lets one value of a C type stand for `None`.
macro_rules! unset {
    ($rust:ty, $c:ty, $unset:expr) => {
        impl FromC<$c> for Option<$rust> {
            fn from_c(value: &$c, name: &str) -> Outcome<Self> {
                (*value != $unset).then(|| value.read(name)).transpose()
            }
        }

        impl ToC<$c> for Option<$rust> {
            fn to_c(&self) -> $c {
                self.as_ref().map_or($unset, ToC::to_c)
            }
        }
    };
}

const UNSET_VECTOR: AnyphysVec3 =
    AnyphysVec3 { x: ANYPHYS_UNSET, y: ANYPHYS_UNSET, z: ANYPHYS_UNSET };

unset!(f32, f32, ANYPHYS_UNSET);
unset!(u32, u32, ANYPHYS_UNSET_INTEGER);

impl FromC<AnyphysVec3> for Option<Vec3> {
    fn from_c(value: &AnyphysVec3, name: &str) -> Outcome<Self> {
        if *value == UNSET_VECTOR {
            return Ok(None);
        }
        // After `desc.axis.y = 1`, the other two would pass for a direction.
        if [value.x, value.y, value.z].contains(&ANYPHYS_UNSET) {
            return Err(
                Error::invalid(name, "partly unset", "set on all three axes or none").into()
            );
        }
        value.read(name).map(Some)
    }
}

impl ToC<AnyphysVec3> for Option<Vec3> {
    fn to_c(&self) -> AnyphysVec3 {
        self.as_ref().map_or(UNSET_VECTOR, ToC::to_c)
    }
}

/// A position and a rotation: a frame, given in its parent frame.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysPose {
    /// The frame's origin, in metres. Default: zero.
    pub position: AnyphysVec3,
    /// Its rotation, a unit quaternion as xyzw. Default: none.
    pub rotation: AnyphysQuat,
}

from_c! {
    AnyphysPose => Pose, |_| Pose::IDENTITY,
    { position, rotation }
}

to_c! {
    Pose => AnyphysPose
    { position, rotation }
}

/// Writes the defaults of an `AnyphysPose`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_pose_init(value: Out<AnyphysPose>) -> AnyphysStatus {
    guard(|| value.put("value", Pose::IDENTITY))
}

impl From<AnyphysPose> for Pose {
    fn from(pose: AnyphysPose) -> Self {
        Self::new(pose.position, pose.rotation)
    }
}

/// The pose of `child` in the frame that `parent` is given in.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_pose_multiply(
    parent: AnyphysPose,
    child: AnyphysPose,
    result: Out<AnyphysPose>,
) -> AnyphysStatus {
    guard(|| result.put("result", Pose::from(parent) * Pose::from(child)))
}

/// The parent frame as seen from this one.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_pose_inverse(
    pose: AnyphysPose,
    result: Out<AnyphysPose>,
) -> AnyphysStatus {
    guard(|| result.put("result", pose.read::<Pose>("pose")?.inverse()))
}

/// Takes a point from this frame to the parent frame.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_pose_transform_point(
    pose: AnyphysPose,
    point: AnyphysVec3,
    result: Out<AnyphysVec3>,
) -> AnyphysStatus {
    guard(|| result.put("result", pose.read::<Pose>("pose")?.transform_point(point)))
}

/// Takes a point from the parent frame to this frame.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_pose_inverse_transform_point(
    pose: AnyphysPose,
    point: AnyphysVec3,
    result: Out<AnyphysVec3>,
) -> AnyphysStatus {
    guard(|| result.put("result", pose.read::<Pose>("pose")?.inverse_transform_point(point)))
}

/// The pose at `fraction` of the way to `other`: 0 is this one, 1 the other.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_pose_interpolate(
    pose: AnyphysPose,
    other: AnyphysPose,
    fraction: f32,
    result: Out<AnyphysPose>,
) -> AnyphysStatus {
    guard(|| {
        result
            .put("result", pose.read::<Pose>("pose")?.interpolate(&other.read("other")?, fraction))
    })
}

/// A box along the axes of its frame.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysBounds {
    /// The corner with the smallest coordinates, in metres.
    pub min: AnyphysVec3,
    /// The corner with the largest coordinates, in metres.
    pub max: AnyphysVec3,
}

from_c! {
    AnyphysBounds => Bounds, |_| Bounds::new(Vec3::ZERO, Vec3::ZERO),
    { min, max }
}

to_c! {
    Bounds => AnyphysBounds
    { min, max }
}

/// A stretch of a straight line, in world space.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysRay {
    /// Where it starts, in metres.
    pub origin: AnyphysVec3,
    /// Where it points; any length but zero, since queries normalise it.
    pub direction: AnyphysVec3,
    /// How far it reaches, in metres: zero or more, and finite.
    pub max_distance: f32,
}

from_c! {
    AnyphysRay => Ray, |_| Ray::new(Vec3::ZERO, Vec3::ZERO, 0.0),
    { origin, direction, max_distance }
}
