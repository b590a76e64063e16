//! What an engine does for articulations.

/// The articulations of an engine.
pub trait ArticulationBackend {}
