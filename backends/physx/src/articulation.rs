//! Articulations.

use anyphys_core::backend::{ArticulationBackend, BodyChange, BodySlot, StepOutput};
use anyphys_core::{Capability, Result, Support};
use glam::Vec3;

use crate::PhysXBackend;

/// The articulations of a scene.
#[derive(Default)]
pub(crate) struct Articulations {}

pub(crate) fn support(_capability: Capability) -> Support {
    Support::unsupported("The PhysX backend has no articulations yet.")
}

pub(crate) fn backend(_backend: &PhysXBackend) -> Option<&dyn ArticulationBackend> {
    None
}

pub(crate) fn backend_mut(_backend: &mut PhysXBackend) -> Option<&mut dyn ArticulationBackend> {
    None
}

pub(crate) fn before_step(_backend: &mut PhysXBackend, _dt: f32) {}

/// Runs once `output` is complete.
pub(crate) fn after_step(_backend: &mut PhysXBackend, _dt: f32, _output: &mut StepOutput) {}

/// Runs after `PxScene::shiftOrigin`.
pub(crate) fn shift_origin(_backend: &mut PhysXBackend, _offset: Vec3) {}

/// Runs before the scene, the actors and the shapes are released.
pub(crate) fn release(_backend: &mut PhysXBackend) {}

/// Applies the changes that a link takes only through its articulation: `Pose`, `Velocity`, `Wake`
/// and `Sleep`.
pub(crate) fn update_link(
    _backend: &mut PhysXBackend,
    _link: BodySlot,
    _change: &BodyChange,
) -> Result<()> {
    Err(crate::failure("a link moves only with its articulation"))
}
