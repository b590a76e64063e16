//! PhysX's solver knows nothing of locks: it clears velocities afterwards, and for rotations in a
//! space scaled by the inertia, where a tilted body leaks spin and gains energy. So what is locked
//! is also made infinitely heavy, which PhysX writes as zero.
//!
//! In `Dy::integrateCoreStep`.
//! Fails without it: `body/rotation_locks`.

use anyphys_core::AxisLocks;
use glam::Vec3;

use crate::PhysXBackend;

/// The locked axis of a body that turns about the other two. That axis wanders in the body's frame,
/// so its inertia must follow.
pub(crate) fn only_locked_rotation(locks: AxisLocks) -> Option<Vec3> {
    let locked = Vec3::ONE - locks.free_angular(Vec3::ONE);
    (locked.element_sum() == 1.0).then_some(locked)
}

impl PhysXBackend {
    /// After the step, since PhysX turns a torque into an acceleration when it is applied.
    pub(crate) fn follow_locks(&mut self) {
        for slot in self.awake.intersection(&self.singly_locked) {
            if let Some(body) = self.bodies.get_mut(slot) {
                body.follow_lock();
            }
        }
    }
}
