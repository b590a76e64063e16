//! Saving and restoring.

use std::sync::Arc;

use anyphys_core::backend::{CheckpointBackend, SavedState};
use anyphys_core::{Error, Result};
use rapier3d::prelude::{ImpulseJointHandle, PhysicsPipeline};

use crate::{RapierBackend, Simulation};

impl CheckpointBackend for RapierBackend {
    fn save(&mut self) -> Result<SavedState> {
        Ok(Arc::new(self.simulation.clone()))
    }

    fn restore(&mut self, state: &SavedState) -> Result<()> {
        let saved = state.downcast_ref::<Simulation>();
        let saved = saved.ok_or_else(|| Error::invalid("state", "another engine's", "Rapier's"))?;
        self.simulation.clone_from(saved);
        // Its caches are keyed by counters that have just gone back.
        self.pipeline = PhysicsPipeline::new();
        Ok(())
    }
}

impl Simulation {
    /// Has the next step order its joints anew. The pipeline, which cannot be saved, would keep an
    /// order from an earlier step that a restored world could not arrive at.
    pub(crate) fn forget_joint_order(&mut self) {
        if !self.impulse_joints.is_empty() && self.activity.awake_count() > 0 {
            // Asking for any joint does that, also for one that does not exist.
            self.impulse_joints.get_mut(ImpulseJointHandle::invalid(), false);
        }
    }
}
