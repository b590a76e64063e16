//! Axis locks.
//!
//! PhysX's solver knows nothing of locks: it clears velocities afterwards, and for rotations in a
//! space scaled by the inertia, where a tilted body leaks spin and gains energy. So what is locked
//! is also made infinitely heavy, which PhysX writes as zero.

use anyphys_core::{AxisLocks, Inertia};
use glam::{Mat3, Quat, Vec3};

/// The locked axis of a body that turns about the other two. That axis wanders in the body's frame,
/// so its inertia must follow.
pub(crate) fn only_locked_rotation(locks: AxisLocks) -> Option<Vec3> {
    let locked = Vec3::ONE - locks.free_angular(Vec3::ONE);
    (locked.element_sum() == 1.0).then_some(locked)
}

/// The principal moments and their frame that a body with this rotation shows under `locks`.
pub(crate) fn locked_inertia(inertia: &Inertia, rotation: Quat, locks: AxisLocks) -> (Vec3, Quat) {
    let free = locks.free_angular(Vec3::ONE);
    if free == Vec3::ONE || free == Vec3::ZERO {
        return (inertia.moments * free, inertia.frame);
    }
    let tensor = inertia.tensor();
    let moment = |first: Vec3, second: Vec3| first.dot(tensor * second);
    let to_body = |axis: Vec3| (rotation.inverse() * axis).normalize();

    let Some(locked) = only_locked_rotation(locks).map(to_body) else {
        let axis = to_body(free);
        return (Vec3::Z * moment(axis, axis), Quat::from_rotation_arc(Vec3::Z, axis));
    };
    // The principal axes within the plane of the two free ones.
    let across = locked.any_orthonormal_vector();
    let along = locked.cross(across);
    let difference = moment(across, across) - moment(along, along);
    let (sine, cosine) = (0.5 * (2.0 * moment(across, along)).atan2(difference)).sin_cos();
    let x = across * cosine + along * sine;
    let y = locked.cross(x);
    let frame = Quat::from_mat3(&Mat3::from_cols(x, y, locked)).normalize();
    (Vec3::new(moment(x, x), moment(y, y), 0.0), frame)
}
