//! Recordings: a snapshot, then every call that changed the world.

mod call;
mod frame;
mod recorder;
mod replay;

pub(crate) use self::call::Call;
pub(crate) use self::recorder::{Listener, Recorder};
pub use self::replay::{Difference, Replay, ReplayedStep};
