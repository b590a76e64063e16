//! Soft bodies: cloth, rope, balloons and jelly.

mod ambience;
mod anchors;
mod api;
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
use anyphys_core::validate;
use glam::Vec3;

pub use self::edit::SoftBodyEdit;
use self::record::SoftBodyRecord;
use self::step::Stepping;
pub use self::view::{SoftBody, SoftBodyMut, SoftBodyView};
use crate::store::{Arena, IdOrder};
use crate::{Bounds, Result, SoftBodyDesc, SoftBodyId};

/// The soft bodies of a world.
#[derive(Clone, Debug)]
pub(crate) struct SoftBodies {
    records: Arena<SoftBodyId, SoftBodyRecord>,
    /// From the first body on, so that a program that makes none links no solver.
    stepping: Option<Stepping>,
    /// The shared solver, from the first body that needs it.
    shared: Option<Box<Solver>>,
    /// How much of the present step is still to be simulated, in seconds.
    time_left: f32,
    /// Where positions are read to, until they are known to be sound.
    incoming: Vec<Vec3>,
    vertex_count: usize,
}

impl SoftBodies {
    /// The ids that it hands out next.
    pub(crate) fn unused_ids(&self) -> IdOrder<SoftBodyId> {
        self.records.unused()
    }

    /// Fixes the ids that its next objects get, while it has none.
    pub(crate) fn reserve_ids(&mut self, order: &IdOrder<SoftBodyId>) -> Result<()> {
        self.records.reserve_ids(order)
    }

    /// Whether it never had any.
    pub(crate) fn is_new(&self) -> bool {
        self.records.is_new()
    }

    /// Each soft body as a description that would create it again.
    pub(crate) fn descs(&self) -> impl Iterator<Item = (SoftBodyId, SoftBodyDesc)> {
        self.records.iter().map(|(id, record)| (id, record.desc.clone()))
    }

    /// The forces that wait for the next step.
    pub(crate) fn forces(&self) -> impl Iterator<Item = (SoftBodyId, Vec<Vec3>)> {
        let pushed = self.records.iter().filter(|(_, record)| !record.forces.is_empty());
        pushed.map(|(id, record)| (id, record.forces.clone()))
    }

    pub(crate) fn resume(&mut self, id: SoftBodyId, forces: &[Vec3]) -> Result<()> {
        let count = self.records.get(id)?.positions().len();
        validate::in_range("forces.len()", forces.len(), count..=count)?;
        for &force in forces {
            validate::require("force", force, force.is_finite(), "finite")?;
        }
        self.records[id].forces = forces.to_vec();
        Ok(())
    }

    /// Whether any that the engine itself simulates may touch what lies in `bounds`.
    pub(crate) fn reach_into(&self, bounds: &Bounds) -> bool {
        let mut records = self.records.iter().map(|(_, record)| record);
        records.any(|record| {
            record.desc.enabled && !record.is_shared && record.outer_bounds().intersects(bounds)
        })
    }
}
