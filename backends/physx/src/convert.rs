//! Values on their way into and out of PhysX.

use std::ffi::c_void;

use anyphys_core::backend::{BodySlot, ColliderSlot};
use anyphys_core::{Error, Pose, Result};
use glam::{Quat, Vec3};
use physx_sys::{PxQuat, PxTransform, PxVec3};

#[inline]
pub(crate) fn to_vector(vector: Vec3) -> PxVec3 {
    PxVec3 { x: vector.x, y: vector.y, z: vector.z }
}

#[inline]
pub(crate) fn from_vector(vector: PxVec3) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

#[inline]
pub(crate) fn from_rotation(rotation: PxQuat) -> Quat {
    Quat::from_xyzw(rotation.x, rotation.y, rotation.z, rotation.w)
}

#[inline]
pub(crate) fn to_transform(pose: &Pose) -> PxTransform {
    let [x, y, z, w] = pose.rotation.to_array();
    PxTransform { q: PxQuat { x, y, z, w }, p: to_vector(pose.position) }
}

#[inline]
pub(crate) fn from_transform(transform: PxTransform) -> Pose {
    Pose { position: from_vector(transform.p), rotation: from_rotation(transform.q) }
}

/// A slot as PhysX carries it in `userData` and filter data: one more, so that zero means none.
#[inline]
pub(crate) fn tag(slot: u32) -> u32 {
    slot + 1
}

/// A slot's [`tag`] as `userData`.
#[inline]
pub(crate) fn user_data(slot: u32) -> *mut c_void {
    std::ptr::without_provenance_mut(tag(slot) as usize)
}

/// The collider with this [`tag`]. Zero gives a slot that is never in use.
#[inline]
pub(crate) fn tagged_collider(tag: u32) -> ColliderSlot {
    ColliderSlot(tag.wrapping_sub(1))
}

/// The body of an actor's `userData`, if it is one.
#[inline]
pub(crate) fn body_of(user_data: *mut c_void) -> Option<BodySlot> {
    (user_data.addr() as u32).checked_sub(1).map(BodySlot)
}

/// The index of a triangle from C++, where all ones mean none.
#[inline]
pub(crate) fn triangle(index: u32) -> Option<u32> {
    (index != u32::MAX).then_some(index)
}

// A release build of PhysX checks nothing, and one NaN corrupts the trees that all bodies share.

#[inline]
pub(crate) fn finite(name: &str, vector: Vec3) -> Result<()> {
    if vector.is_finite() { Ok(()) } else { Err(Error::invalid(name, vector, "finite")) }
}

#[inline]
pub(crate) fn finite_pose(pose: &Pose) -> Result<()> {
    finite("pose.position", pose.position)?;
    if (pose.rotation.length_squared() - 1.0).abs() < 0.1 {
        Ok(())
    } else {
        Err(Error::invalid("pose.rotation", pose.rotation, "of unit length"))
    }
}
