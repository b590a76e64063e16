//! What an engine does for rollback.

use std::any::Any;
use std::sync::Arc;

use crate::Result;

/// All of a backend's state at one moment, in a form that only that backend reads.
pub type SavedState = Arc<dyn Any + Send + Sync>;

/// Saving and restoring, for an engine that can resume bit for bit.
pub trait CheckpointBackend {
    /// Saves everything, between any two calls, without changing what happens next. The state may
    /// outlive the backend.
    fn save(&mut self) -> Result<SavedState>;

    /// Makes the backend what it was when it saved `state`, whatever was created, changed, removed
    /// or restored since: the same calls then give the same bits. A state can be restored any
    /// number of times, and in any order with others.
    fn restore(&mut self, state: &SavedState) -> Result<()>;
}
