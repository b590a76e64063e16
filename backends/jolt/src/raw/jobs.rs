//! The Rust side of `cpp/jobs.cpp`. Which threads run a step does not change its result.

use std::ffi::c_void;

use anyphys_core::backend::{Pool, Workers};

/// The workers that help the calling thread through one step.
#[repr(C)]
pub(super) struct Helpers<'a> {
    pool: Option<&'a Pool>,
    count: u32,
    spawn: extern "C" fn(&Pool, Job),
}

/// One reference to a job that is ready.
#[repr(transparent)]
struct Job(*mut c_void);

// SAFETY: a job runs on any thread, and keeps its job system alive.
unsafe impl Send for Job {}

unsafe extern "C" {
    /// Does nothing but drop the reference if the stepping thread has run the job already.
    fn anyphys_jolt_run_job(job: Job);
}

/// Where a world's steps run.
pub(super) struct Jobs {
    workers: Workers,
    threads: usize,
}

impl Jobs {
    pub(super) fn new(threads: usize) -> Self {
        Self { workers: Workers::default(), threads }
    }

    /// Lends workers to one step: none unless it is `worth_threads` and they can start.
    pub(super) fn run<T>(&self, worth_threads: bool, step: impl FnOnce(&Helpers<'_>) -> T) -> T {
        extern "C" fn spawn(pool: &Pool, job: Job) {
            // SAFETY: the reference is passed on once.
            pool.spawn(move || unsafe { anyphys_jolt_run_job(job) });
        }
        let pool = (worth_threads && self.threads > 1).then(|| self.workers.pool(self.threads - 1));
        let pool = pool.as_ref().and_then(Option::as_deref);
        let helpers = Helpers { pool, count: pool.map_or(0, |pool| pool.threads() as u32), spawn };
        step(&helpers)
    }
}
