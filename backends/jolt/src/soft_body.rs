//! Soft bodies.

use anyphys_core::backend::{BodySlot, SoftBodyBackend};
use anyphys_core::{Capability, Support};
use glam::Vec3;

use crate::JoltBackend;

/// The soft bodies of one world.
#[derive(Default)]
pub(crate) struct SoftBodies {}

pub(crate) fn support(_capability: Capability) -> Support {
    Support::unsupported("The Jolt backend has no soft bodies.")
}

pub(crate) fn backend(_backend: &JoltBackend) -> Option<&dyn SoftBodyBackend> {
    None
}

pub(crate) fn backend_mut(_backend: &mut JoltBackend) -> Option<&mut dyn SoftBodyBackend> {
    None
}

/// Whether something here points to the body, which then must not be removed.
pub(crate) fn holds_body(_backend: &JoltBackend, _body: BodySlot) -> bool {
    false
}

/// Jolt's centre of mass of a body moved by `offset` in the body's frame.
pub(crate) fn center_of_mass_moved(_backend: &mut JoltBackend, _body: BodySlot, _offset: Vec3) {}

pub(crate) fn before_step(_backend: &mut JoltBackend, _dt: f32) {}

pub(crate) fn after_step(_backend: &mut JoltBackend, _dt: f32) {}

/// The rigid bodies have been moved by `-offset` already.
pub(crate) fn shift_origin(_backend: &mut JoltBackend, _offset: Vec3) {}

/// Frees all that must go before the system and its bodies do.
pub(crate) fn release(backend: &mut JoltBackend) {
    backend.soft_bodies = SoftBodies::default();
}
