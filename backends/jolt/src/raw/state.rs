//! The Rust side of `cpp/checkpoint.cpp`.

use std::ffi::c_void;

use anyphys_core::backend::BodySlot;
use oxijolt_sys::{JPH_Body, JPH_PhysicsSystem};

use super::{RawBody, System};

/// The pose, motion and readiness to sleep of a rigid body, in Jolt's own bytes.
#[repr(C)]
pub(crate) struct BodyState {
    bytes: [u8; 144],
}

/// The contacts, constraint impulses and soft bodies of a world, as bytes that point to nothing.
pub(crate) struct RawState(*mut c_void);

// SAFETY: the bytes belong to no thread.
unsafe impl Send for RawState {}
// SAFETY: they are never changed.
unsafe impl Sync for RawState {}

unsafe extern "C" {
    fn anyphys_jolt_awake_bodies(
        world: *const JPH_PhysicsSystem,
        slots: *mut u32,
        room: u32,
    ) -> u32;
    fn anyphys_jolt_save_body(
        world: *const JPH_PhysicsSystem,
        body: *const JPH_Body,
        state: &mut BodyState,
    );
    fn anyphys_jolt_restore_body(
        world: *mut JPH_PhysicsSystem,
        body: *mut JPH_Body,
        state: &BodyState,
    );
    fn anyphys_jolt_save(
        world: *const JPH_PhysicsSystem,
        soft_ids: *const u32,
        count: u32,
    ) -> *mut c_void;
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
    /// The rigid bodies that are awake, in any order.
    pub(crate) fn awake_bodies(&self) -> Vec<BodySlot> {
        // SAFETY: nothing changes the world while it is borrowed, and a slot is a `u32`. The first
        // call only counts, and the second has room for all.
        unsafe {
            let count = anyphys_jolt_awake_bodies(self.as_ptr(), std::ptr::null_mut(), 0);
            let mut slots = vec![BodySlot(0); count as usize];
            anyphys_jolt_awake_bodies(self.as_ptr(), slots.as_mut_ptr().cast(), count);
            slots
        }
    }

    pub(crate) fn save_body(&self, body: &RawBody) -> BodyState {
        let mut state = BodyState { bytes: [0; _] };
        // SAFETY: the body is live, and nothing changes it while its world is borrowed.
        unsafe { anyphys_jolt_save_body(self.as_ptr(), body.as_ptr(), &mut state) };
        state
    }

    /// # Safety
    /// `state` must be that of a body of the same kind.
    pub(crate) unsafe fn restore_body(&mut self, body: &RawBody, state: &BodyState) {
        // SAFETY: the body is live and added, and its world is held exclusively.
        unsafe { anyphys_jolt_restore_body(self.as_ptr(), body.as_ptr(), state) }
    }

    /// `soft_ids` are those of all soft bodies.
    pub(crate) fn save(&self, soft_ids: &[u32]) -> RawState {
        // SAFETY: nothing changes the world while it is borrowed, and the ids are of live bodies.
        RawState(unsafe {
            anyphys_jolt_save(self.as_ptr(), soft_ids.as_ptr(), soft_ids.len() as u32)
        })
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
