//! What an engine does for vehicles.

/// The vehicles of an engine.
pub trait VehicleBackend {}
