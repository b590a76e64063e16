//! Where a step runs.

pub(crate) use self::target::Threads;

#[cfg(not(target_arch = "wasm32"))]
mod target {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use anyphys_core::backend::shared_pool;
    use anyphys_core::{Engine, Error, Result};
    use rayon::{ThreadPool, ThreadPoolBuilder};

    /// By thread count, whether a world is stepping on that shared pool. Rapier blocks a worker
    /// while it waits for a task of its own, so two steps on one pool could deadlock.
    static BUSY: [AtomicBool; 257] = [const { AtomicBool::new(false) }; 257];

    thread_local! {
        /// Outside any pool Rapier would start rayon's global one, on every core. One worker for
        /// each calling thread keeps worlds on different threads from queueing.
        static LONE_WORKER: Option<ThreadPool> = ThreadPoolBuilder::new()
            .num_threads(1)
            .thread_name(|_| "anyphys-rapier".into())
            .build()
            .ok();
    }

    /// A world's workers. Rapier gives the same bits on any number of them.
    pub(crate) struct Threads(Option<Arc<ThreadPool>>);

    struct Turn(&'static AtomicBool);

    impl Turn {
        fn take(pool: &ThreadPool) -> Option<Self> {
            let busy = &BUSY[pool.current_num_threads().min(BUSY.len() - 1)];
            (!busy.swap(true, Ordering::Acquire)).then(|| Self(busy))
        }
    }

    impl Drop for Turn {
        fn drop(&mut self) {
            self.0.store(false, Ordering::Release);
        }
    }

    impl Threads {
        pub(crate) fn new(count: usize) -> Self {
            Self(if count > 1 { shared_pool(count) } else { None })
        }

        /// Runs `work` on the shared pool if `parallel` and that is free, else on one worker.
        pub(crate) fn run(&self, parallel: bool, work: impl FnOnce() + Send) -> Result<()> {
            if let Some(pool) = self.0.as_ref().filter(|_| parallel)
                && let Some(_turn) = Turn::take(pool)
            {
                pool.install(work);
                return Ok(());
            }
            let done = LONE_WORKER.try_with(|pool| pool.as_ref().map(|pool| pool.install(work)));
            done.ok()
                .flatten()
                .ok_or_else(|| Error::engine_failed(Engine::Rapier, "no thread can start"))
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod target {
    use anyphys_core::Result;

    /// The caller's thread, which is the only one.
    pub(crate) struct Threads;

    impl Threads {
        pub(crate) fn new(_count: usize) -> Self {
            Self
        }

        pub(crate) fn run(&self, _parallel: bool, work: impl FnOnce()) -> Result<()> {
            work();
            Ok(())
        }
    }
}
