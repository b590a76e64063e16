//! Queries: rays, shape casts, overlaps and closest points.

mod api;
mod filter;
mod history;
mod hit;
mod ray;
mod shape;

use std::sync::atomic::{AtomicBool, Ordering};

pub use self::filter::QueryFilter;
pub use self::history::PoseHistory;
pub use self::hit::{Hit, Overlap};
use crate::backend::{Backend, Workers};
use crate::rigid::Rigid;
use crate::soft_body::SoftBodies;

/// What queries read.
pub(crate) struct Queries<'a> {
    pub(crate) rigid: &'a Rigid,
    pub(crate) soft_bodies: &'a SoftBodies,
    pub(crate) workers: &'a Workers,
    pub(crate) threads: usize,
    pub(crate) queried: &'a Queried,
}

impl Queries<'_> {
    #[inline]
    fn backend(&self) -> &dyn Backend {
        self.queried.raise();
        self.rigid.backend()
    }
}

/// Whether the engine was queried, which a recording must know: PhysX then updates its trees.
#[derive(Debug, Default)]
pub(crate) struct Queried(AtomicBool);

impl Queried {
    #[inline]
    pub(crate) fn raise(&self) {
        // Reading first keeps the threads of a batch from fighting over the flag.
        if !self.0.load(Ordering::Relaxed) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    pub(crate) fn take(&mut self) -> bool {
        std::mem::take(self.0.get_mut())
    }
}
