//! Joints.

use crate::JointId;
use crate::store::Arena;
use crate::world::Extension;

pub(crate) mod prelude {
    pub use crate::JointId;
}

/// This area's part of a world's state.
#[derive(Clone, Debug)]
pub(crate) struct Joints {
    pub(crate) records: Arena<JointId, ()>,
}

impl Joints {
    pub(crate) fn new(world: u16) -> Self {
        Self { records: Arena::new(world) }
    }
}

/// This area's part in what a world does.
pub(crate) struct Hooks;

impl Extension for Hooks {}

/// A joint that broke.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct JointBreak {
    /// The joint.
    pub joint: JointId,
}
