//! Articulations.

use crate::ArticulationId;
use crate::store::Arena;
use crate::world::Extension;

pub(crate) mod prelude {
    pub use crate::ArticulationId;
}

/// This area's part of a world's state.
#[derive(Clone, Debug)]
pub(crate) struct Articulations {
    pub(crate) records: Arena<ArticulationId, ()>,
}

impl Articulations {
    pub(crate) fn new(world: u16) -> Self {
        Self { records: Arena::new(world) }
    }
}

/// This area's part in what a world does.
pub(crate) struct Hooks;

impl Extension for Hooks {}
