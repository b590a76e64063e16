//! Who solves a joint.

use super::Tie;
use crate::backend::Backend;
use crate::body::Bodies;
use crate::{Capability, JointKind, WorldDesc};

/// An engine's solver holds two limbs together while neither is this many times the other's mass.
const MOST_UNEVEN: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Handling {
    /// Nobody: it is off, or has no body to move.
    Idle,
    /// The engine, unless its bodies come on the stage for another reason.
    Engine,
    /// The joint stage, unless that cannot take its island.
    Stage,
    /// The joint stage, since the engine has no such constraint.
    StageAlone,
}

impl Handling {
    /// For a joint that acts.
    pub(super) fn of(tie: &Tie, bodies: &Bodies, world: &WorldDesc, backend: &dyn Backend) -> Self {
        let coupling = match tie.kind {
            JointKind::Gear { .. } => Some(Capability::GearJoints),
            JointKind::RackAndPinion { .. } => Some(Capability::RackAndPinionJoints),
            JointKind::Pulley(_) => Some(Capability::PulleyJoints),
            _ => None,
        };
        if !world.corrections || is_limb(tie, bodies) {
            Self::Engine
        } else if coupling.is_some_and(|capability| !backend.support(capability).is_usable()) {
            Self::StageAlone
        } else {
            Self::Stage
        }
    }
}

/// Whether it is a joint such as a ragdoll's: slack within its limits, between two loose bodies of
/// like mass. Those come in heaps and lose their energy to contacts, so an engine does well enough.
fn is_limb(tie: &Tie, bodies: &Bodies) -> bool {
    let is_limited = match &tie.kind {
        JointKind::Hinge(freedom) => freedom.limit.is_some(),
        JointKind::SwingTwist(joint) => joint.swing.is_some(),
        _ => false,
    };
    let Some(first) = tie.first.filter(|_| is_limited && !tie.has_motor()) else { return false };
    let [first, second] = [first, tie.second].map(|body| &bodies.records[body]);
    let ratio = first.mass.mass / second.mass.mass;
    [first, second].iter().all(|body| body.is_simulated() && !body.is_link())
        && ratio.max(ratio.recip()) < MOST_UNEVEN
}
