//! Kinds of body, and axis locks.

use glam::{BVec3, Vec3};
use serde::{Deserialize, Serialize};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[doc(alias("RigidBodyType", "EMotionType"))]
pub enum BodyKind {
    /// Nothing: level geometry.
    Fixed,
    /// The game, by a velocity or a target. It pushes dynamic bodies and nothing pushes it.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    #[default]
    Dynamic,
}

bitflags::bitflags! {
    /// A set of [`BodyKind`]s. Stored as a list of their names.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(from = "Vec<BodyKind>", into = "Vec<BodyKind>")]
    pub struct BodyKinds: u8 {
        /// Fixed bodies.
        const FIXED = 1;
        /// Kinematic bodies and characters.
        const KINEMATIC = 2;
        /// Dynamic bodies and soft bodies.
        const DYNAMIC = 4;
    }
}

impl From<BodyKind> for BodyKinds {
    #[inline]
    fn from(kind: BodyKind) -> Self {
        Self::from_bits_retain(1 << kind as u8)
    }
}

impl From<Vec<BodyKind>> for BodyKinds {
    fn from(kinds: Vec<BodyKind>) -> Self {
        kinds.into_iter().map(Self::from).collect()
    }
}

impl From<BodyKinds> for Vec<BodyKind> {
    fn from(set: BodyKinds) -> Self {
        let all = [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic];
        all.into_iter().filter(|&kind| set.contains(kind.into())).collect()
    }
}

bitflags::bitflags! {
    /// World axes along or about which a dynamic body does not move. Stored as a list of names,
    /// such as `["translationZ", "rotationX"]`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(from = "Vec<AxisLock>", into = "Vec<AxisLock>")]
    #[doc(alias("LockedAxes", "EAllowedDOFs", "PxRigidDynamicLockFlag", "RigidbodyConstraints", "set_axis_lock"))]
    pub struct AxisLocks: u8 {
        /// No movement along X.
        const TRANSLATION_X = 1;
        /// No movement along Y.
        const TRANSLATION_Y = 2;
        /// No movement along Z.
        const TRANSLATION_Z = 4;
        /// No turning about X.
        const ROTATION_X = 8;
        /// No turning about Y.
        const ROTATION_Y = 16;
        /// No turning about Z.
        const ROTATION_Z = 32;
        /// No movement along any axis.
        const TRANSLATION = 7;
        /// No turning about any axis.
        const ROTATION = 56;
        /// Only what stays in the XY plane.
        const PLANAR = 28;
    }
}

impl AxisLocks {
    /// `velocity` without its locked parts.
    #[inline]
    pub fn free_linear(self, velocity: Vec3) -> Vec3 {
        without(self.bits(), velocity)
    }

    /// The angular `velocity` without its locked parts.
    #[inline]
    pub fn free_angular(self, velocity: Vec3) -> Vec3 {
        without(self.bits() >> 3, velocity)
    }
}

#[inline]
fn without(bits: u8, vector: Vec3) -> Vec3 {
    Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), Vec3::ZERO, vector)
}

/// One locked axis, as it is stored.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum AxisLock {
    TranslationX,
    TranslationY,
    TranslationZ,
    RotationX,
    RotationY,
    RotationZ,
}

impl From<Vec<AxisLock>> for AxisLocks {
    fn from(locks: Vec<AxisLock>) -> Self {
        locks.into_iter().map(|lock| Self::from_bits_retain(1 << lock as u8)).collect()
    }
}

impl From<AxisLocks> for Vec<AxisLock> {
    fn from(set: AxisLocks) -> Self {
        use AxisLock::*;
        let all = [TranslationX, TranslationY, TranslationZ, RotationX, RotationY, RotationZ];
        all.into_iter().filter(|&lock| set.bits() & (1 << lock as u8) != 0).collect()
    }
}
