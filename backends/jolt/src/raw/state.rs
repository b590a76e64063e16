//! The Rust side of `cpp/checkpoint.cpp`.

use std::ffi::c_void;

use oxijolt_sys::JPH_PhysicsSystem;

use super::System;

/// The motion, contacts and constraint impulses of a world, as bytes that point to nothing.
pub(crate) struct RawState(*mut c_void);

// SAFETY: the bytes belong to no thread.
unsafe impl Send for RawState {}
// SAFETY: they are never changed.
unsafe impl Sync for RawState {}

unsafe extern "C" {
    fn anyphys_jolt_save(world: *const JPH_PhysicsSystem) -> *mut c_void;
    fn anyphys_jolt_restore(world: *mut JPH_PhysicsSystem, state: *const c_void) -> bool;
    fn anyphys_jolt_destroy_state(state: *mut c_void);
}

impl Drop for RawState {
    fn drop(&mut self) {
        // SAFETY: it is owned.
        unsafe { anyphys_jolt_destroy_state(self.0) }
    }
}

impl System {
    pub(crate) fn save(&self) -> RawState {
        // SAFETY: nothing changes the world while it is borrowed.
        RawState(unsafe { anyphys_jolt_save(self.as_ptr()) })
    }

    /// Returns whether Jolt took all of it.
    ///
    /// # Safety
    /// The world must hold bodies and constraints of the same ids, kinds and sizes as when `state`
    /// was saved: Jolt does not check what it reads.
    pub(crate) unsafe fn restore(&mut self, state: &RawState) -> bool {
        // SAFETY: the world is held exclusively, and the caller vouches for the rest.
        unsafe { anyphys_jolt_restore(self.as_ptr(), state.0) }
    }
}
