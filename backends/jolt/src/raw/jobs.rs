//! The job systems that run steps.

use std::sync::{Condvar, Mutex, PoisonError};

use oxijolt_sys::{
    JPH_JobSystem, JPH_JobSystem_Destroy, JPH_JobSystemSingleThreaded_Create,
    JPH_JobSystemThreadPool_Create, JobSystemThreadPoolConfig,
};

/// Jolt's `cMaxPhysicsJobs`.
const JOBS_PER_STEP: u32 = 2048;
/// A pool has a barrier and jobs for this many steps. Jolt does not check for running out of
/// either, so further steps wait.
const STEPS_PER_POOL: u32 = 8;

/// Where a world's steps run.
pub(super) enum Jobs {
    /// On the calling thread alone.
    Inline(JobSystem),
    /// On the calling thread and the workers of a pool that lasts as long as the process.
    Shared(&'static Pool),
}

pub(super) struct JobSystem(*mut JPH_JobSystem);

// SAFETY: a job system belongs to no thread.
unsafe impl Send for JobSystem {}
// SAFETY: a pool is made for use from many threads; an inline one is used only through `&mut`.
unsafe impl Sync for JobSystem {}

impl Drop for JobSystem {
    fn drop(&mut self) {
        // SAFETY: it is owned, and no step is running on it.
        unsafe { JPH_JobSystem_Destroy(self.0) }
    }
}

pub(super) struct Pool {
    threads: usize,
    system: JobSystem,
    running: Mutex<u32>,
    finished: Condvar,
}

impl Jobs {
    /// Jolt must be initialised.
    pub(super) fn new(threads: usize) -> Self {
        static POOLS: Mutex<Vec<&'static Pool>> = Mutex::new(Vec::new());

        if threads <= 1 {
            // SAFETY: it takes no pointer. A pool of no workers would start one for every core.
            return Self::Inline(JobSystem(unsafe {
                JPH_JobSystemSingleThreaded_Create(JOBS_PER_STEP)
            }));
        }
        let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pool) = pools.iter().find(|pool| pool.threads == threads) {
            return Self::Shared(pool);
        }
        let config = JobSystemThreadPoolConfig {
            maxJobs: JOBS_PER_STEP * STEPS_PER_POOL,
            maxBarriers: STEPS_PER_POOL,
            numThreads: threads as i32 - 1,
        };
        // SAFETY: `config` is read during the call.
        let system = JobSystem(unsafe { JPH_JobSystemThreadPool_Create(&config) });
        let pool = Pool { threads, system, running: Mutex::new(0), finished: Condvar::new() };
        let pool = Box::leak(Box::new(pool));
        pools.push(pool);
        Self::Shared(pool)
    }

    /// Lends the job system to one step.
    pub(super) fn run(&mut self, step: impl FnOnce(*mut JPH_JobSystem)) {
        let pool = match self {
            Self::Inline(system) => return step(system.0),
            Self::Shared(pool) => pool,
        };
        let lock = || pool.running.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = pool.finished.wait_while(lock(), |running| *running == STEPS_PER_POOL);
        *waited.unwrap_or_else(PoisonError::into_inner) += 1;
        step(pool.system.0);
        *lock() -= 1;
        pool.finished.notify_one();
    }
}
