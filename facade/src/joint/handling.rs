//! Who solves a joint.

use anyphys_core::internal::unlisted;

use super::JointData;
use crate::backend::Backend;
use crate::rigid::Bodies;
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
    pub(super) fn of(
        data: &JointData,
        bodies: &Bodies,
        world: &WorldDesc,
        backend: &dyn Backend,
    ) -> Self {
        let coupling = match data.kind {
            JointKind::Gear { .. } => Some(Capability::GearJoints),
            JointKind::RackAndPinion { .. } => Some(Capability::RackAndPinionJoints),
            JointKind::Pulley(_) => Some(Capability::PulleyJoints),
            JointKind::Fixed
            | JointKind::Point
            | JointKind::Hinge(_)
            | JointKind::Slider(_)
            | JointKind::Distance(_)
            | JointKind::SwingTwist(_)
            | JointKind::SixDof(_)
            | JointKind::Grab(_) => None,
            _ => unlisted(),
        };
        if !world.corrections || is_limb(data, bodies) {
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
fn is_limb(data: &JointData, bodies: &Bodies) -> bool {
    let is_limited = match &data.kind {
        JointKind::Hinge(freedom) => freedom.limit.is_some(),
        JointKind::SwingTwist(joint) => joint.swing.is_some(),
        JointKind::Fixed
        | JointKind::Point
        | JointKind::Slider(_)
        | JointKind::Distance(_)
        | JointKind::SixDof(_)
        | JointKind::Gear { .. }
        | JointKind::RackAndPinion { .. }
        | JointKind::Pulley(_)
        | JointKind::Grab(_) => false,
        _ => unlisted(),
    };
    let Some(first) = data.first.filter(|_| is_limited && !data.has_motor()) else { return false };
    let [first, second] = [first, data.second].map(|body| &bodies[body]);
    let ratio = first.mass.mass / second.mass.mass;
    [first, second].iter().all(|body| body.is_simulated() && !body.is_link())
        && ratio.max(ratio.recip()) < MOST_UNEVEN
}
