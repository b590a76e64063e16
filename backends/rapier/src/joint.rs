//! Joints.

use anyphys_core::backend::{JointBackend, StepOutput};
use anyphys_core::{Capability, Support};
use glam::Vec3;

use crate::{RapierBackend, Simulation};

/// What this area keeps between steps.
#[derive(Clone, Default)]
pub(crate) struct State {}

pub(crate) fn support(_capability: Capability) -> Support {
    Support::unsupported("The backend does not adapt it.")
}

pub(crate) fn backend(_backend: &RapierBackend) -> Option<&dyn JointBackend> {
    None
}

pub(crate) fn backend_mut(_backend: &mut RapierBackend) -> Option<&mut dyn JointBackend> {
    None
}

pub(crate) fn before_step(simulation: &mut Simulation, _dt: f32) {
    let State {} = simulation.joint;
}

pub(crate) fn after_step(_simulation: &mut Simulation, _dt: f32, _output: &mut StepOutput) {}

pub(crate) fn shift_origin(_simulation: &mut Simulation, _offset: Vec3) {}
