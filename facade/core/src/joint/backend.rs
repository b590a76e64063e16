//! What an engine does for joints.

/// The joints of an engine.
pub trait JointBackend {}
