//! The job systems that run steps. Which one runs a step does not change its result.

use std::sync::{Mutex, PoisonError};

use oxijolt_sys::{
    JPH_JobSystem, JPH_JobSystem_Destroy, JPH_JobSystemSingleThreaded_Create,
    JPH_JobSystemThreadPool_Create, JobSystemThreadPoolConfig,
};

/// Jolt's `cMaxPhysicsJobs`.
const JOBS_PER_STEP: u32 = 2048;
/// With fewer awake bodies, a step would rather run alone than wait for a busy pool.
const WORTH_WAITING: u32 = 512;

/// Where a world's steps run.
pub(super) struct Jobs {
    /// The calling thread alone.
    inline: JobSystem,
    /// It and the workers of a pool that lasts as long as the process.
    ///
    /// A pool serves one step at a time. Its queue is bounded, and only workers empty it: when
    /// other steps fill it while a worker is inside a job, that worker waits for itself for ever.
    shared: Option<&'static Mutex<JobSystem>>,
}

struct JobSystem(*mut JPH_JobSystem);

// SAFETY: a job system belongs to no thread.
unsafe impl Send for JobSystem {}

impl Drop for JobSystem {
    fn drop(&mut self) {
        // SAFETY: it is owned, and no step is running on it.
        unsafe { JPH_JobSystem_Destroy(self.0) }
    }
}

impl Jobs {
    /// Jolt must be initialised.
    pub(super) fn new(threads: usize) -> Self {
        Self {
            // SAFETY: it takes no pointer.
            inline: JobSystem(unsafe { JPH_JobSystemSingleThreaded_Create(JOBS_PER_STEP) }),
            // A pool of no workers would start one for every core.
            shared: (threads > 1).then(|| pool(threads)),
        }
    }

    /// Lends a job system to one step.
    pub(super) fn run(&mut self, awake_bodies: u32, step: impl FnOnce(*mut JPH_JobSystem)) {
        let shared = self.shared.and_then(|pool| {
            if awake_bodies < WORTH_WAITING { pool.try_lock().ok() } else { pool.lock().ok() }
        });
        step(shared.as_deref().unwrap_or(&self.inline).0);
    }
}

fn pool(threads: usize) -> &'static Mutex<JobSystem> {
    static POOLS: Mutex<Vec<(usize, &'static Mutex<JobSystem>)>> = Mutex::new(Vec::new());

    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = pools.iter().find(|(count, _)| *count == threads) {
        return pool;
    }
    let config = JobSystemThreadPoolConfig {
        // The queue may still hold finished jobs of earlier steps.
        maxJobs: 2 * JOBS_PER_STEP,
        maxBarriers: 1,
        numThreads: threads as i32 - 1,
    };
    // SAFETY: `config` is read during the call.
    let system = JobSystem(unsafe { JPH_JobSystemThreadPool_Create(&config) });
    let pool = Box::leak(Box::new(Mutex::new(system)));
    pools.push((threads, pool));
    pool
}
