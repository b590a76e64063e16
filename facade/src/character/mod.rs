//! Characters.

use crate::CharacterId;
use crate::store::Arena;
use crate::world::Extension;

pub(crate) mod prelude {
    pub use crate::CharacterId;
}

/// This area's part of a world's state.
#[derive(Clone, Debug)]
pub(crate) struct Characters {
    pub(crate) records: Arena<CharacterId, ()>,
}

impl Characters {
    pub(crate) fn new(world: u16) -> Self {
        Self { records: Arena::new(world) }
    }
}

/// This area's part in what a world does.
pub(crate) struct Hooks;

impl Extension for Hooks {}
