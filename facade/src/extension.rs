//! How the areas that build on rigid bodies take part in what a world does.

use std::any::{Any, TypeId};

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
    fn before_substep(&mut self, rigid: &mut Rigid, others: &Others<'_>, dt: f32) -> Result<()> {
        Ok(())
    }

    /// After each substep, with the bodies read back.
    fn after_substep(&mut self, rigid: &mut Rigid, others: &mut Others<'_>, dt: f32) -> Result<()> {
        Ok(())
    }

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

/// Some of the areas, in their order.
pub(crate) trait AreaList: Observer {
    fn find(&self, area: TypeId) -> Option<&dyn Any>;
}

impl AreaList for &mut [&mut dyn Extension] {
    fn find(&self, area: TypeId) -> Option<&dyn Any> {
        self.iter().map(|it| &**it as &dyn Any).find(|it| (**it).type_id() == area)
    }
}

/// The areas around the one at work. It can read the earlier ones, and pass notices to all.
pub(crate) struct Others<'a> {
    before: &'a mut dyn AreaList,
    after: &'a mut dyn Observer,
}

impl<'a> Others<'a> {
    pub(crate) fn new(before: &'a mut dyn AreaList, after: &'a mut dyn Observer) -> Self {
        Self { before, after }
    }

    pub(crate) fn earlier<A: Extension>(&self) -> &A {
        let found = self.before.find(TypeId::of::<A>()).and_then(|area| area.downcast_ref());
        found.expect("an area reads only those before it in the list")
    }

    /// The other areas, for one that takes no notices itself.
    pub(crate) fn alone(&mut self) -> impl Observer {
        Observers([&mut *self.before, &mut *self.after])
    }

    /// All areas, with `own` in its place among them.
    pub(crate) fn and<'b>(&'b mut self, own: &'b mut dyn Observer) -> Observers<'b, 3> {
        Observers([&mut *self.before, own, &mut *self.after])
    }
}

pub(crate) struct Observers<'a, const N: usize>([&'a mut dyn Observer; N]);

impl<const N: usize> Observer for Observers<'_, N> {
    fn notify(&mut self, rigid: &mut Rigid, notice: Notice) -> Result<()> {
        self.0.as_mut_slice().notify(rigid, notice)
    }
}
