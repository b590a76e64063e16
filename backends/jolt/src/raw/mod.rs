//! Safe wrappers around joltc and the C++ in `cpp/`.

mod body;
mod ids;
mod jobs;
mod query;
mod shape;
mod state;
mod step;
mod system;

use std::ffi::{CStr, c_char};
use std::panic::catch_unwind;
use std::sync::Once;

use anyphys_core::Pose;
use glam::{Quat, Vec3};
use oxijolt_sys::{JPH_Init, JPH_SetTraceHandler};

pub(crate) use self::body::{Dynamics, RawBody, Traits};
pub(crate) use self::ids::BodyIds;
pub(crate) use self::query::{Hit, Query};
pub(crate) use self::shape::RawShape;
pub(crate) use self::state::RawState;
pub(crate) use self::step::{Manifold, Needs, Probe, Response, Rules, Touch};
pub(crate) use self::system::{Layer, System};

/// A pose as C++ takes it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct RawPose {
    position: Vec3,
    rotation: [f32; 4],
}

impl From<&Pose> for RawPose {
    fn from(pose: &Pose) -> Self {
        Self { position: pose.position, rotation: pose.rotation.to_array() }
    }
}

impl From<RawPose> for Pose {
    fn from(pose: RawPose) -> Self {
        Self { position: pose.position, rotation: Quat::from_array(pose.rotation) }
    }
}

/// A body, by its user data, and the sub shape of it that was touched or hit.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Part {
    pub(crate) user_data: u64,
    pub(crate) sub_shape: u32,
}

/// A triangle's index as C++ reports it, where all ones stands for none.
pub(crate) fn triangle(index: u32) -> Option<u32> {
    (index != u32::MAX).then_some(index)
}

/// Starts Jolt, once for the process. It is never shut down, since shapes outlive worlds.
pub(crate) fn initialize() {
    static START: Once = Once::new();

    unsafe extern "C" fn trace(message: *const c_char) {
        // SAFETY: joltc passes its own buffer, terminated by `vsnprintf`.
        let message = unsafe { CStr::from_ptr(message) }.to_string_lossy();
        // A logger that panics must not unwind into Jolt.
        let _ = catch_unwind(|| log::warn!(target: "anyphys::jolt", "{message}"));
    }

    // SAFETY: `Once` keeps every other caller waiting until the globals are written.
    START.call_once(|| unsafe {
        #[cfg(target_arch = "wasm32")]
        oxijolt_sys::run_constructors();
        JPH_SetTraceHandler(Some(trace));
        JPH_Init();
    });
}
