//! Saving and restoring.

use std::sync::Arc;

use anyphys_core::backend::{CheckpointBackend, SavedState};
use anyphys_core::{Error, Result};
use rapier3d::prelude::PhysicsPipeline;

use crate::{RapierBackend, Simulation};

impl CheckpointBackend for RapierBackend {
    fn save(&mut self) -> Result<SavedState> {
        Ok(Arc::new(self.simulation.clone()))
    }

    fn restore(&mut self, state: &SavedState) -> Result<()> {
        let saved = state.downcast_ref::<Simulation>();
        let saved = saved.ok_or_else(|| Error::invalid("state", "another engine's", "Rapier's"))?;
        let mut level = std::mem::take(&mut self.simulation.level);
        level.restore(&saved.level);
        self.simulation = Simulation { level, ..saved.clone() };
        // Its caches are keyed by counters that have just gone back.
        self.pipeline = PhysicsPipeline::new();
        Ok(())
    }
}
