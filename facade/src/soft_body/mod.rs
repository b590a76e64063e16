//! SoftBodies.

use crate::SoftBodyId;
use crate::store::Arena;
use crate::world::Extension;

pub(crate) mod prelude {
    pub use crate::SoftBodyId;
}

/// This area's part of a world's state.
#[derive(Clone, Debug)]
pub(crate) struct SoftBodies {
    pub(crate) records: Arena<SoftBodyId, ()>,
}

impl SoftBodies {
    pub(crate) fn new(world: u16) -> Self {
        Self { records: Arena::new(world) }
    }
}

/// This area's part in what a world does.
pub(crate) struct Hooks;

impl Extension for Hooks {}

/// Hands `found` the nearest hit of a checked `ray` on each soft body that `filter` accepts.
#[inline]
pub(crate) fn cast_ray(
    _world: &crate::World,
    _ray: &crate::Ray,
    _filter: &crate::QueryFilter<'_>,
    _found: &mut dyn FnMut(crate::Hit),
) {
}
