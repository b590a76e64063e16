//! The threads that worlds share. They start on first use and end with the last world, so a game
//! may unload the library.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::thread::{self, JoinHandle};
use std::{fmt, mem, process};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Set here, since `RUST_MIN_STACK` could make it too small for an engine.
const STACK_BYTES: usize = 4 << 20;

/// A world's claim on the shared threads.
#[derive(Clone)]
pub struct Workers(Arc<Mutex<Pools>>);

#[derive(Default)]
struct Pools {
    /// The process that started them. A forked child has none of its parent's threads.
    process: u32,
    /// One for each count of threads.
    shared: Vec<Arc<Pool>>,
    /// Pools of one thread that nobody is using.
    idle: Vec<Pool>,
}

impl Pools {
    fn forget_if_forked(&mut self) {
        if !cfg!(target_arch = "wasm32") && self.process != process::id() {
            mem::forget((mem::take(&mut self.shared), mem::take(&mut self.idle)));
            self.process = process::id();
        }
    }
}

impl Drop for Pools {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}

impl Default for Workers {
    fn default() -> Self {
        static SHARED: Mutex<Weak<Mutex<Pools>>> = Mutex::new(Weak::new());

        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        let pools = shared.upgrade().unwrap_or_default();
        *shared = Arc::downgrade(&pools);
        Self(pools)
    }
}

impl Workers {
    /// The pool of `threads` workers, or `None` if they cannot start. Keep it for one call only.
    pub fn pool(&self, threads: usize) -> Option<Arc<Pool>> {
        if cfg!(target_arch = "wasm32") || threads == 0 {
            return None;
        }
        let mut pools = self.lock();
        if let Some(pool) = pools.shared.iter().find(|pool| pool.threads() == threads) {
            return Some(pool.clone());
        }
        let pool = Arc::new(Pool::start(threads)?);
        pools.shared.push(pool.clone());
        Some(pool)
    }

    /// Runs `work` in a pool of one thread that it has to itself. Returns whether one could start.
    pub fn run_alone(&self, work: impl FnOnce() + Send) -> bool {
        let idle = self.lock().idle.pop();
        let Some(pool) = idle.or_else(|| Pool::start(1)) else { return false };
        pool.run(work);
        self.lock().idle.push(pool);
        true
    }

    fn lock(&self) -> MutexGuard<'_, Pools> {
        let mut pools = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        pools.forget_if_forked();
        pools
    }
}

impl fmt::Debug for Workers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Workers").finish_non_exhaustive()
    }
}

/// A rayon pool whose threads have ended once it is dropped.
pub struct Pool {
    // Dropped in this order: the threads are told to end, and then awaited.
    rayon: ThreadPool,
    threads: Threads,
    reserved: AtomicBool,
}

struct Threads(Vec<JoinHandle<()>>);

impl Drop for Threads {
    fn drop(&mut self) {
        // Rayon hands a task's panic to its caller, so a thread has none to report.
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// Calls its function when it is dropped, also by a panic.
struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Pool {
    fn start(count: usize) -> Option<Self> {
        let mut threads = Threads(Vec::new());
        let rayon = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
            let builder = thread::Builder::new().name(format!("anyphys-{}", worker.index()));
            threads.0.push(builder.stack_size(STACK_BYTES).spawn(|| worker.run())?);
            Ok(())
        });
        Some(Self { rayon: rayon.build().ok()?, threads, reserved: AtomicBool::new(false) })
    }

    /// How many workers it has.
    pub fn threads(&self) -> usize {
        self.threads.0.len()
    }

    /// Has a worker run `task`, and does not wait.
    pub fn spawn(&self, task: impl FnOnce() + Send + 'static) {
        self.rayon.spawn(task);
    }

    /// Runs `work` in the pool, while the calling thread does nothing else.
    pub fn run(&self, work: impl FnOnce() + Send) {
        if rayon::current_thread_index().is_none() || self.rayon.current_thread_index().is_some() {
            return self.rayon.install(work);
        }
        // A worker of the game's own pool would take up other tasks while rayon made it wait. They
        // could want a lock that it holds, or nest until its stack is full. So it waits on a channel,
        // until the scope has nothing left to wait for.
        let (done, wait) = mpsc::channel();
        self.rayon.in_place_scope(|scope| {
            scope.spawn(|_| {
                // The scope counts this task as done only after it has returned, and its worker
                // takes up a broadcast no sooner.
                let worker = rayon::current_thread_index();
                let _signal = OnDrop(move || {
                    let done = done.clone();
                    rayon::spawn_broadcast(move |on| {
                        if Some(on.index()) == worker {
                            let _ = done.send(());
                        }
                    });
                });
                work();
            });
            let _ = wait.recv();
        });
    }

    /// Keeps other callers of this function out until the result is dropped; `None` if one is in.
    pub fn reserve(&self) -> Option<impl Drop> {
        let is_free = !self.reserved.swap(true, Ordering::Acquire);
        is_free.then(|| OnDrop(|| self.reserved.store(false, Ordering::Release)))
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Pool").field("threads", &self.threads()).finish_non_exhaustive()
    }
}
