//! Vehicles.

use crate::VehicleId;
use crate::store::Arena;
use crate::world::Extension;

pub(crate) mod prelude {
    pub use crate::VehicleId;
}

/// This area's part of a world's state.
#[derive(Clone, Debug)]
pub(crate) struct Vehicles {
    pub(crate) records: Arena<VehicleId, ()>,
}

impl Vehicles {
    pub(crate) fn new(world: u16) -> Self {
        Self { records: Arena::new(world) }
    }
}

/// This area's part in what a world does.
pub(crate) struct Hooks;

impl Extension for Hooks {}
