//! What an engine does for soft bodies.

/// The soft bodies of an engine.
pub trait SoftBodyBackend {}
