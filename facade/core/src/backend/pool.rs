//! Thread pools shared by all worlds.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The process's one rayon pool of `threads` workers, or `None` where threads cannot be started.
pub fn shared_pool(threads: usize) -> Option<Arc<ThreadPool>> {
    static POOLS: Mutex<Vec<Arc<ThreadPool>>> = Mutex::new(Vec::new());

    if cfg!(target_arch = "wasm32") {
        return None;
    }
    let threads = threads.max(1);
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(pool) = pools.iter().find(|pool| pool.current_num_threads() == threads) {
        return Some(pool.clone());
    }
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    let pool = Arc::new(builder.thread_name(|index| format!("anyphys-{index}")).build().ok()?);
    pools.push(pool.clone());
    Some(pool)
}
