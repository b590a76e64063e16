//! Recordings: a snapshot, then every call that changed the world.
//!
//! Each public method that changes a world starts by asking [`World::is_recording`]. If so, it
//! hands itself to the recorder, which steps aside while the call runs: calls made inside a call
//! are therefore not recorded twice.
//!
//! [`World::is_recording`]: crate::World::is_recording

mod call;
mod frame;
mod recorder;
mod replay;

pub(crate) use self::call::Call;
pub(crate) use self::recorder::Recorder;
pub use self::replay::{Difference, Replay, ReplayedStep};
