//! What an engine without articulations does for mimic joints and tendons.

use super::backend::LinkMotion;
use crate::backend::{BodySlot, Gains, JointSlot};
use crate::{Pose, Result};

/// Constraints on a weighted sum of the positions of ordinary joints. They share their slots with
/// those of `JointBackend`.
///
/// A coupling is never changed: after a teleport, the `World` removes it and creates it anew.
pub trait CouplingBackend {
    /// Creates a coupling. It wakes nothing, and its bodies then sleep and wake together.
    fn create_coupling(&mut self, coupling: JointSlot, spec: &CouplingSpec) -> Result<()>;

    /// Removes a coupling, which happens before any of its bodies is removed.
    fn remove_coupling(&mut self, coupling: JointSlot) -> Result<()>;
}

/// Holds the sum of each term's weight times its position at `rest`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CouplingSpec {
    /// From 1 to 32 hinges and sliders.
    pub terms: Vec<CouplingTerm>,
    /// The sum at which it does nothing.
    pub rest: f32,
    /// The spring on the sum, either of whose gains may be zero; with none, the sum is held rigidly.
    pub spring: Option<Gains>,
}

impl CouplingSpec {
    /// Gathers the fields.
    pub fn new(terms: Vec<CouplingTerm>, rest: f32, spring: Option<Gains>) -> Self {
        Self { terms, rest, spring }
    }
}

/// A hinge or a slider in a coupling. An ordinary joint holds its other axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CouplingTerm {
    /// The parent, and then the link, which is dynamic.
    pub bodies: [BodySlot; 2],
    /// The frame in each, measured from the body's origin. They coincide at position zero.
    pub frames: [Pose; 2],
    /// How it moves about or along their X.
    pub motion: LinkMotion,
    /// Its position now, in metres or radians. The backend counts a hinge's turns on from there.
    pub position: f32,
    /// The factor on its position.
    pub weight: f32,
}

impl CouplingTerm {
    /// Gathers the fields.
    pub fn new(
        bodies: [BodySlot; 2],
        frames: [Pose; 2],
        motion: LinkMotion,
        position: f32,
        weight: f32,
    ) -> Self {
        Self { bodies, frames, motion, position, weight }
    }
}
