//! What the stages add to the features of an engine.

use crate::{Capability, Support};

/// The answer for a capability that the corrections provide, given the engine's answers.
#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
pub(crate) fn support(
    capability: Capability,
    native: &dyn Fn(Capability) -> Support,
) -> Option<Support> {
    use Capability::*;
    let has_joints = || native(Joints).is_usable() && native(JointMotors).is_usable();
    Some(Support::emulated(match capability {
        ContactCorrections => {
            "The contact stage steps the islands that are fast, thin, round, bouncy, overlapped or heavily loaded."
        }
        JointCorrections if native(Joints).is_usable() => {
            "The joint stage steps every awake island with joints, but for ragdolls that move gently."
        }
        Articulations if has_joints() => {
            "The links are bodies on joints, which the joint stage solves exactly."
        }
        MimicJoints | Tendons if has_joints() => {
            "A row of the joint stage, across the bodies of all the joints."
        }
        Characters if native(Characters).is_usable() => {
            "One solver slides the capsule, on the engine's sweeps and overlaps."
        }
        GearJoints | RackAndPinionJoints | PulleyJoints
            if has_joints() && !native(capability).is_usable() =>
        {
            "A row of the joint stage."
        }
        _ => return None,
    }))
}
