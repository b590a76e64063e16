//! What rigid bodies tell the areas that build on them.

use glam::Vec3;

use super::Rigid;
use crate::{BodyId, Bounds, Result};

/// A change that joints, vehicles and the like must follow at once.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Notice {
    /// A body is about to leave the engine or to get new mass properties: take whatever holds it
    /// out of the engine. It may be detached already.
    Detach(BodyId),
    /// A body is in the engine again: put back whatever holds it.
    Attach(BodyId),
    /// A detached body is about to be removed for good: remove whatever depends on it.
    Remove(BodyId),
    /// A body was teleported, or a kinematic one began to move: wake whatever hangs from it.
    Disturb(BodyId),
    /// Something that lay within the box was removed, moved or reshaped: wake what rested on it.
    WakeWithin(Bounds),
    /// The ground rose over a body that an area owns: move it by this many metres, if that can be done.
    Lift(BodyId, Vec3),
    /// The wind changed within the box: wake what is light, and no rigid body.
    AirChanged(Bounds),
    GravityChanged,
}

/// Takes notices. It gets no observer itself, so one notice cannot lead to another.
pub(crate) trait Observer {
    fn notify(&mut self, rigid: &mut Rigid, notice: Notice) -> Result<()>;
}

/// Each in turn, up to the first that fails.
impl<O: Observer + ?Sized> Observer for &mut [&mut O] {
    fn notify(&mut self, rigid: &mut Rigid, notice: Notice) -> Result<()> {
        self.iter_mut().try_for_each(|observer| observer.notify(rigid, notice))
    }
}
