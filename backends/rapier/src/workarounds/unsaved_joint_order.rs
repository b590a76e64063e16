//! The pipeline, which cannot be saved, keeps an order of the joints from an earlier step that a
//! restored world could not arrive at.
//!
//! In `StagedIslandSolver`.
//! Fails without it: `many_chains_that_land_roll_back_exactly`.

use rapier3d::prelude::ImpulseJointHandle;

use crate::Simulation;

impl Simulation {
    /// Has the next step order its joints anew.
    pub(crate) fn forget_joint_order(&mut self) {
        if !self.impulse_joints.is_empty() && self.activity.awake_count() > 0 {
            // Asking for any joint does that, also for one that does not exist.
            self.impulse_joints.get_mut(ImpulseJointHandle::invalid(), false);
        }
    }
}
