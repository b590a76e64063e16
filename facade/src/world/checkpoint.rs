//! Rolling a world back.

use std::fmt::{self, Debug};
use std::sync::Arc;

use super::{AsBackend, State, World};
use crate::backend::SavedState;
use crate::{Capability, Error, Result, Snapshot};

/// A moment of one world, to roll that world back to. It lives in memory only; a [`Snapshot`] is
/// what can be stored. Cloning shares it.
#[derive(Clone)]
pub struct Checkpoint(pub(crate) Arc<Saved>);

pub(crate) struct Saved {
    world: Arc<()>,
    form: Form,
}

enum Form {
    Exact(Box<State>, SavedState),
    /// For an engine that cannot resume exactly.
    Rebuilt(Snapshot),
}

impl World {
    /// Saves this moment, for [`restore`](Self::restore).
    ///
    /// ```
    /// # use anyphys::prelude::*;
    /// # let mut world = World::new(WorldDesc::default())?;
    /// let ball = world.create_body(BodyDesc::dynamic())?;
    /// let before = world.checkpoint()?;
    /// world.step(1.0 / 60.0)?;
    /// world.remove_body(ball)?;
    /// world.restore(&before)?;
    /// assert_eq!(world.body(ball)?.position(), Vec3::ZERO);
    /// # anyphys::Result::<()>::Ok(())
    /// ```
    pub fn checkpoint(&mut self) -> Result<Checkpoint> {
        if self.is_recording() {
            return self.record_checkpoint();
        }
        self.require(Capability::Checkpoints)?;
        let form = match self.backend.get_mut().checkpoints_mut() {
            Some(engine) => Form::Exact(Box::new(self.state.clone()), engine.save()?),
            None => Form::Rebuilt(self.snapshot()),
        };
        Ok(Checkpoint(Arc::new(Saved { world: self.identity.clone(), form })))
    }

    /// Goes back, or forward, to a checkpoint of this world, across any creations and removals.
    /// Its ids are valid again, and later ones are handed out again in the same order.
    ///
    /// With [`Capability::ExactCheckpoints`], the same calls then give the same bits as the first
    /// time. Without it the world is rebuilt: every pose and velocity is right, and the run goes on
    /// plausibly but not identically.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        if self.is_recording() {
            return self.record_restore(checkpoint);
        }
        if !Arc::ptr_eq(&checkpoint.0.world, &self.identity) {
            return Err(Error::invalid("checkpoint", "of another world", "of this one"));
        }
        match &checkpoint.0.form {
            Form::Exact(state, saved) => {
                let (capability, engine) = (Capability::ExactCheckpoints, self.engine());
                let backend = self.backend.get_mut().checkpoints_mut();
                backend.ok_or(Error::Unsupported { capability, engine })?.restore(saved)?;
                self.state.clone_from(state);
                Ok(())
            }
            Form::Rebuilt(snapshot) => self.reopen(snapshot),
        }
    }

    /// Becomes the world in `snapshot`, on the same engine, unless that fails.
    pub(crate) fn reopen(&mut self, snapshot: &Snapshot) -> Result<()> {
        let rebuilt = Self::from_snapshot(self.engine(), snapshot)?;
        (self.backend, self.state) = (rebuilt.backend, rebuilt.state);
        Ok(())
    }
}

impl Debug for Checkpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_exact = matches!(self.0.form, Form::Exact(..));
        formatter.debug_struct("Checkpoint").field("is_exact", &is_exact).finish_non_exhaustive()
    }
}
