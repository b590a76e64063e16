//! What an engine does for soft bodies.

use std::sync::Arc;

use glam::Vec3;

pub use super::model::{SoftCell, SoftHinge, SoftModel, SoftSpring};
use crate::backend::{BodySlot, SoftBodySlot};
use crate::{Result, validate};

/// The soft bodies of an engine. They advance in `Backend::step`.
///
/// The `World` asks only for what `Backend::support` allows. It keeps a copy of the vertices, casts
/// rays against that, and changes a body's model or teleports it by creating it anew. Soft bodies
/// touch no sensor, are in no `StepOutput` and are hit by no query. A list of values for the
/// vertices that has another length is an error.
pub trait SoftBodyBackend {
    /// Creates a soft body, awake.
    fn create_soft_body(&mut self, spec: &SoftBodySpec<'_>) -> Result<()>;

    /// Removes a soft body. The `World` wakes what lay near.
    fn remove_soft_body(&mut self, body: SoftBodySlot) -> Result<()>;

    /// Changes a soft body. Every change but `Step` wakes it.
    fn update_soft_body(&mut self, body: SoftBodySlot, change: &SoftBodyChange<'_>) -> Result<()>;

    /// Whether a soft body is asleep.
    fn is_soft_body_sleeping(&self, body: SoftBodySlot) -> Result<bool>;

    /// Copies out each vertex's position, in metres, and velocity, in m/s.
    fn read_soft_body(
        &self,
        body: SoftBodySlot,
        positions: &mut [Vec3],
        velocities: &mut [Vec3],
    ) -> Result<()>;
}

/// A soft body to create.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SoftBodySpec<'a> {
    /// Its slot, which is free.
    pub slot: SoftBodySlot,
    /// Its masses and elements.
    pub model: &'a Arc<SoftModel>,
    /// Where each vertex starts, in metres.
    pub positions: &'a [Vec3],
    /// Each vertex's velocity, in m/s.
    pub velocities: &'a [Vec3],
    /// The gas pressure at the model's `gas_volume`, in Pa. Pressure times volume stays constant.
    pub pressure: f32,
    /// The vertices that are held. Default: none.
    pub holds: &'a [SoftHold],
}

impl<'a> SoftBodySpec<'a> {
    /// A body with no pressure, that nothing holds.
    pub fn new(
        slot: SoftBodySlot,
        model: &'a Arc<SoftModel>,
        positions: &'a [Vec3],
        velocities: &'a [Vec3],
    ) -> Self {
        Self { slot, model, positions, velocities, pressure: 0.0, holds: &[] }
    }

    /// Checks its lists and holds against its model.
    pub fn check(&self) -> Result<()> {
        self.model.check_lists(&[self.positions, self.velocities])?;
        SoftBodyChange::Holds(self.holds).check(self.model)
    }
}

/// What holds one vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoftHold {
    /// The vertex.
    pub vertex: u32,
    /// A dynamic body, and the point in the frame of its origin at which the two are joined. With
    /// none the vertex is pinned: it has infinite mass, and moves only by `SoftBodyChange::Step`.
    pub attachment: Option<(BodySlot, Vec3)>,
}

impl SoftHold {
    /// Gathers the fields.
    #[inline]
    pub fn new(vertex: u32, attachment: Option<(BodySlot, Vec3)>) -> Self {
        Self { vertex, attachment }
    }
}

/// A change to a soft body.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SoftBodyChange<'a> {
    /// Sets every vertex's velocity, in m/s.
    Velocities(&'a [Vec3]),
    /// Replaces all holds. An attachment is taken off this way before its body is removed.
    Holds(&'a [SoftHold]),
    /// Sets the gas pressure at the model's `gas_volume`, in Pa.
    Pressure(f32),
    /// Wakes it, or restarts its countdown to sleep.
    Wake,
    /// Comes last before every step that the body starts awake, and holds for that step only.
    Step {
        /// The length of the step, in seconds.
        dt: f32,
        /// A force on each vertex, in newtons, or empty for none.
        forces: &'a [Vec3],
        /// Each pinned vertex, and where it ends the step, in metres. It moves there evenly.
        pins: &'a [(u32, Vec3)],
    },
}

impl SoftBodyChange<'_> {
    /// Checks its lists and vertex numbers against a model.
    pub fn check(&self, model: &SoftModel) -> Result<()> {
        let last = model.mesh.vertices().len() as u32 - 1;
        let check = |vertex| validate::in_range("vertex", vertex, 0..=last).map(drop);
        match *self {
            Self::Velocities(velocities) => model.check_lists(&[velocities]),
            Self::Holds(holds) => holds.iter().try_for_each(|hold| check(hold.vertex)),
            Self::Step { forces, pins, .. } => {
                pins.iter().try_for_each(|&(vertex, _)| check(vertex))?;
                if forces.is_empty() { Ok(()) } else { model.check_lists(&[forces]) }
            }
            Self::Pressure(_) | Self::Wake => Ok(()),
        }
    }
}
