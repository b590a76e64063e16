//! How the areas that build on rigid bodies take part in what a world does.

use std::any::Any;

use glam::Vec3;

use crate::hash::StateHasher;
use crate::rigid::{Notice, Observer, Rigid};
use crate::{BodyId, Bounds, Capability, DebugLine, DebugOptions, Result, Support};

/// An area's state. Each hook runs for every body or step, so it must return at once when the area
/// has nothing to do.
#[expect(unused_variables, reason = "the defaults name their arguments for the reader")]
pub(crate) trait Extension: Observer + Any {
    /// With no objects yet. Its ids carry `tag`.
    fn new(tag: u16) -> Self
    where
        Self: Sized;

    /// The answer for a capability that this area provides above the engine, given the engine's.
    fn support(capability: Capability, native: &dyn Fn(Capability) -> Support) -> Option<Support>
    where
        Self: Sized,
    {
        None
    }

    /// Panics if its stores contradict each other or the rigid bodies.
    fn validate(&self, rigid: &Rigid)
    where
        Self: Sized;

    /// Adds its state to the world's hash.
    fn hash(&self, hasher: &mut StateHasher);

    /// `offset` was subtracted from the engine's and the bodies' positions.
    fn shift_origin(&mut self, rigid: &Rigid, offset: Vec3);

    /// The box around its points that must stay within the world's extent.
    fn occupied(&self) -> Option<Bounds> {
        None
    }

    /// Before a step of `dt` that simulates `span` seconds, which is 0 when it is too short to run.
    fn before_step(&mut self, rigid: &Rigid, dt: f32, span: f32) {}

    /// Before each substep. Kinematic bodies have their velocities, and
    /// [`add_substep_load`](Rigid::add_substep_load) still counts.
    fn before_substep(&mut self, rigid: &mut Rigid, dt: f32) -> Result<()>;

    /// After each substep, with the bodies read back.
    fn after_substep(&mut self, rigid: &mut Rigid, others: &mut Others<'_>, dt: f32) -> Result<()>;

    /// After the last substep of a step.
    fn after_step(&mut self) {}

    /// A body that some area owns left the world or became non-finite. Its record has its last
    /// finite pose. The owner disables and reports it.
    fn body_escaped(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        body: BodyId,
    ) -> Result<()> {
        Ok(())
    }

    /// Appends its debug lines.
    fn debug_lines(&self, rigid: &Rigid, options: &DebugOptions, lines: &mut Vec<DebugLine>) {}
}

/// The areas before and after the one at work, which it can only pass notices to.
pub(crate) struct Others<'a> {
    before: &'a mut dyn Observer,
    after: &'a mut dyn Observer,
}

impl<'a> Others<'a> {
    pub(crate) fn new(before: &'a mut dyn Observer, after: &'a mut dyn Observer) -> Self {
        Self { before, after }
    }

    /// All areas, with `own` in its place among them.
    pub(crate) fn and<'b>(&'b mut self, own: &'b mut dyn Observer) -> AllAreas<'b> {
        AllAreas([&mut *self.before, own, &mut *self.after])
    }
}

pub(crate) struct AllAreas<'a>([&'a mut dyn Observer; 3]);

impl Observer for AllAreas<'_> {
    fn notify(&mut self, rigid: &mut Rigid, notice: Notice) -> Result<()> {
        self.0.as_mut_slice().notify(rigid, notice)
    }
}
