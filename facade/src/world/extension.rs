//! How the areas that build on rigid bodies take part in what a world does.

use glam::Vec3;

use super::{StateHasher, World};
use crate::{BodyId, Bounds, Capability, DebugLine, DebugOptions, Result, Support};

/// The areas, in the order in which they are called.
pub(crate) const EXTENSIONS: [&dyn Extension; 5] = [
    &crate::articulation::Hooks,
    &crate::joint::Hooks,
    &crate::vehicle::Hooks,
    &crate::character::Hooks,
    &crate::soft_body::Hooks,
];

/// An area's hooks. Each runs for every body or step, so it must return at once when the area has
/// nothing to do.
#[expect(unused_variables, reason = "the defaults name their arguments for the reader")]
pub(crate) trait Extension {
    /// The answer for a capability that this area provides above the engine, given the engine's.
    fn support(
        &self,
        capability: Capability,
        native: &dyn Fn(Capability) -> Support,
    ) -> Option<Support> {
        None
    }

    /// Before a step of `dt` that simulates `span` seconds, which is 0 when it is too short to run.
    fn before_step(&self, world: &mut World, dt: f32, span: f32) -> Result<()> {
        Ok(())
    }

    /// Before each substep. Kinematic bodies have their velocities, and
    /// [`add_substep_load`](World::add_substep_load) still counts.
    fn before_substep(&self, world: &mut World, dt: f32) -> Result<()> {
        Ok(())
    }

    /// After each substep, with the bodies read back.
    fn after_substep(&self, world: &mut World, dt: f32) -> Result<()> {
        Ok(())
    }

    /// After the last substep of a step of `dt`, before sensors are updated and events are sorted.
    fn after_step(&self, world: &mut World, dt: f32) -> Result<()> {
        Ok(())
    }

    /// A body is about to leave the engine or to get new mass properties: take whatever holds it
    /// out of the engine. It may be detached already.
    fn detach_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        Ok(())
    }

    /// A body is in the engine again: put back whatever holds it.
    fn attach_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        Ok(())
    }

    /// A detached body is about to be removed for good: remove whatever depends on it.
    fn remove_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        Ok(())
    }

    /// A body was teleported, or a kinematic one began to move: wake whatever hangs from it.
    fn disturb_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        Ok(())
    }

    /// A body that an area owns left the world or became non-finite. Its record has its last
    /// finite pose. The area disables and reports it.
    fn body_escaped(&self, world: &mut World, body: BodyId) -> Result<()> {
        Ok(())
    }

    /// Something that lay within `bounds` was removed, moved or reshaped: wake what rested on it.
    fn wake_within(&self, world: &mut World, bounds: &Bounds) -> Result<()> {
        Ok(())
    }

    /// Gravity changed.
    fn gravity_changed(&self, world: &mut World) -> Result<()> {
        Ok(())
    }

    /// The box around the area's points that must stay within the world's extent.
    fn occupied(&self, world: &World) -> Option<Bounds> {
        None
    }

    /// `offset` was subtracted from the engine's and the bodies' positions.
    fn shift_origin(&self, world: &mut World, offset: Vec3) -> Result<()> {
        Ok(())
    }

    /// Adds the area's state to the world's hash.
    fn hash(&self, world: &World, hasher: &mut StateHasher) {}

    /// Appends the area's debug lines.
    fn debug_lines(&self, world: &World, options: &DebugOptions, lines: &mut Vec<DebugLine>) {}
}

impl World {
    /// Calls one hook of every area, up to the first that fails.
    pub(crate) fn extensions(
        &mut self,
        hook: impl Fn(&dyn Extension, &mut Self) -> Result<()>,
    ) -> Result<()> {
        EXTENSIONS.into_iter().try_for_each(|extension| hook(extension, self))
    }
}
