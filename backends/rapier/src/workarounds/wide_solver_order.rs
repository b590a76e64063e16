//! Rapier's wide solver orders the linear locks before the angular ones and its plain solver after, so
//! the impulses of a joint with both could not be read. A coupled limit keeps a joint out of the wide
//! one, and on a locked axis it makes no row.
//!
//! In `JointConstraint::update`.
//! Fails without it: `many_welded_beams_report_their_reactions`.

use rapier3d::prelude::{GenericJoint, JointAxesMask};

use crate::joint::build::bit;

pub(crate) fn keep_out_of_wide_solver(joint: &mut GenericJoint) {
    let linear = (joint.locked_axes & JointAxesMask::LIN_AXES).bits();
    if linear != 0 && joint.locked_axes.intersects(JointAxesMask::ANG_AXES) {
        let axis = bit(linear.trailing_zeros() as usize);
        joint.limit_axes |= axis;
        joint.coupled_axes |= axis;
    }
}
