//! Where a step runs.

use anyphys_core::backend::Workers;
use anyphys_core::{Engine, Error, Result};

/// A world's workers. Rapier gives the same bits on any number of them.
pub(crate) struct Threads {
    workers: Workers,
    count: usize,
}

impl Threads {
    pub(crate) fn new(count: usize) -> Self {
        Self { workers: Workers::default(), count }
    }

    /// Runs `work` on the shared pool if `parallel` and that is free, else on one worker.
    pub(crate) fn run(&self, parallel: bool, work: impl FnOnce() + Send) -> Result<()> {
        if cfg!(target_arch = "wasm32") {
            work();
            return Ok(());
        }
        // Rapier blocks a worker while it waits for a task of its own, so two steps on one pool
        // could deadlock.
        if parallel
            && self.count > 1
            && let Some(pool) = self.workers.pool(self.count)
            && let Some(_turn) = pool.reserve()
        {
            pool.run(work);
            return Ok(());
        }
        // Outside any pool Rapier would start rayon's global one, on every core.
        let ran = self.workers.run_alone(work);
        ran.then_some(()).ok_or_else(|| Error::engine_failed(Engine::Rapier, "no thread can start"))
    }
}
