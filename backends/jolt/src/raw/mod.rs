//! Safe wrappers around joltc and the C++ in `cpp/`.

mod body;
mod ids;
mod jobs;
mod query;
mod shape;
mod start;
mod state;
mod step;
mod system;

use anyphys_core::Pose;
use glam::{Quat, Vec3};

pub(crate) use self::body::{Dynamics, RawBody, Traits};
pub(crate) use self::ids::BodyIds;
pub(crate) use self::query::{Hit, Query};
pub(crate) use self::shape::RawShape;
pub(crate) use self::state::{BodyState, RawState};
pub(crate) use self::step::{Manifold, Needs, Probe, Response, Rules, Touch};
pub(crate) use self::system::{Layer, System};

/// Jolt's own type for four numbers.
type Float4 = [f32; 4];

/// A pose as C++ takes it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct RawPose {
    position: Vec3,
    rotation: Float4,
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

/// Runs `work` with the stack that Jolt's collision code needs, which a game's thread may lack.
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(not(target_arch = "wasm32"))]
    return stacker::maybe_grow(384 << 10, 1 << 20, work);
    #[cfg(target_arch = "wasm32")]
    work()
}
