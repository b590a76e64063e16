//! Character controllers.

use anyphys_core::backend::{CharacterBackend, StepOutput};
use anyphys_core::{Capability, Support};
use glam::Vec3;

use crate::PhysXBackend;

/// The character controllers of a scene.
#[derive(Default)]
pub(crate) struct Characters {}

pub(crate) fn support(_capability: Capability) -> Support {
    Support::unsupported("The PhysX backend has no character controllers yet.")
}

pub(crate) fn backend(_backend: &PhysXBackend) -> Option<&dyn CharacterBackend> {
    None
}

pub(crate) fn backend_mut(_backend: &mut PhysXBackend) -> Option<&mut dyn CharacterBackend> {
    None
}

pub(crate) fn before_step(_backend: &mut PhysXBackend, _dt: f32) {}

/// Runs once `output` is complete.
pub(crate) fn after_step(_backend: &mut PhysXBackend, _dt: f32, _output: &mut StepOutput) {}

/// Runs after `PxScene::shiftOrigin`.
pub(crate) fn shift_origin(_backend: &mut PhysXBackend, _offset: Vec3) {}

/// Runs before the scene, the actors and the shapes are released.
pub(crate) fn release(_backend: &mut PhysXBackend) {}
