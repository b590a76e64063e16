//! Soft bodies: cloth, rope, balloons and jelly.

mod anchors;
mod edit;
mod hooks;
mod host;
mod lifecycle;
mod ray;
mod record;
mod setters;
mod step;
mod view;

use anyphys_avbd::Solver;
use glam::Vec3;

pub use self::edit::SoftBodyEdit;
pub(crate) use self::hooks::Hooks;
pub(crate) use self::ray::cast_ray;
pub(crate) use self::record::SoftBodyRecord;
pub use self::view::{SoftBody, SoftBodyMut, SoftBodyView};
use crate::store::Arena;
use crate::{Bounds, SoftBodyId};

/// This area's part of a world's state.
#[derive(Clone, Debug)]
pub(crate) struct SoftBodies {
    pub(crate) records: Arena<SoftBodyId, SoftBodyRecord>,
    /// The shared solver, from the first body that needs it.
    shared: Option<Box<Solver>>,
    /// How much of the present step is still to be simulated, in seconds.
    time_left: f32,
    /// Where positions are read to, until they are known to be sound.
    incoming: Vec<Vec3>,
}

impl SoftBodies {
    pub(crate) fn new(world: u16) -> Self {
        Self { records: Arena::new(world), shared: None, time_left: 0.0, incoming: Vec::new() }
    }

    /// Whether any that the engine itself simulates may touch what lies in `bounds`.
    pub(crate) fn reach_into(&self, bounds: &Bounds) -> bool {
        let mut records = self.records.iter().map(|(_, record)| record);
        records.any(|record| {
            record.desc.enabled && !record.is_shared && record.outer_bounds().intersects(bounds)
        })
    }
}
