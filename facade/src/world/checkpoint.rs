//! Rolling a world back.

use std::fmt::{self, Debug};
use std::sync::Arc;

use super::World;
use crate::areas::Areas;
use crate::backend::SavedState;
use crate::corrections::Corrections;
use crate::rigid::RigidState;
use crate::snapshot::capture;
use crate::{Capability, Error, Result, Snapshot};

/// A moment of one world, to roll that world back to. It lives in memory only; a [`Snapshot`] is
/// what can be stored. Cloning shares it.
#[derive(Clone)]
#[doc(alias("StateRecorder"))]
pub struct Checkpoint(pub(crate) Arc<Saved>);

pub(crate) struct Saved {
    world: Arc<()>,
    form: Form,
}

enum Form {
    Exact(Box<Exact>),
    /// For an engine that cannot resume exactly.
    Rebuilt(Snapshot),
}

struct Exact {
    rigid: (RigidState, SavedState),
    areas: Areas,
    corrections: Option<Box<Corrections>>,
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
        self.rigid.require(Capability::Checkpoints)?;
        let form = match self.rigid.save()? {
            Some(rigid) => Form::Exact(Box::new(Exact {
                rigid,
                areas: self.areas.clone(),
                corrections: self.corrections.clone(),
            })),
            None => Form::Rebuilt(self.snapshot()),
        };
        let checkpoint = Checkpoint(Arc::new(Saved { world: self.identity.clone(), form }));
        self.recorder().into_iter().for_each(|recorder| recorder.checkpoint(&checkpoint));
        Ok(checkpoint)
    }

    /// Goes back, or forward, to a checkpoint of this world, across any creations and removals.
    /// Its ids are valid again, and later ones are handed out again in the same order.
    ///
    /// With [`Capability::ExactCheckpoints`], the same calls then give the same bits as the first
    /// time. Without it the world is rebuilt: every pose and velocity is right, and the run goes on
    /// plausibly but not identically.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        if !Arc::ptr_eq(&checkpoint.0.world, &self.identity) {
            let allowed = "of this one, and later than its last resynchronisation";
            return Err(Error::invalid("checkpoint", "of another world", allowed));
        }
        match &checkpoint.0.form {
            Form::Exact(saved) => {
                self.rigid.restore(&saved.rigid)?;
                self.areas.clone_from(&saved.areas);
                self.corrections.clone_from(&saved.corrections);
            }
            Form::Rebuilt(snapshot) => self.reopen(snapshot)?,
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.note_queries(&mut self.queried);
            recorder.restore(checkpoint, || capture(&self.rigid, &self.areas));
        }
        Ok(())
    }

    /// Becomes the world in `snapshot`, on the same engine and with its own number of threads, and
    /// drops the engine's caches. All worlds that do so, or are [opened](Self::from_snapshot) from it,
    /// go on bit for bit alike on one engine and build: that is how a peer joins late.
    ///
    /// It takes as long as opening the snapshot. Checkpoints from before can no longer be restored.
    #[doc(alias("resync", "late join"))]
    pub fn resynchronize(&mut self, snapshot: &Snapshot) -> Result<()> {
        let mut desc = snapshot.desc().clone();
        desc.threads = self.desc().threads;
        let snapshot = snapshot.clone().with_desc(desc);
        self.reopen(&snapshot)?;
        self.identity = Arc::default();
        self.recorder().into_iter().for_each(|recorder| recorder.reopen(snapshot.clone()));
        Ok(())
    }

    /// Becomes the world in `snapshot`, on the same engine, unless that fails.
    pub(crate) fn reopen(&mut self, snapshot: &Snapshot) -> Result<()> {
        let mut rebuilt = Self::from_snapshot(self.engine(), snapshot)?;
        std::mem::swap(&mut self.rigid, &mut rebuilt.rigid);
        std::mem::swap(&mut self.areas, &mut rebuilt.areas);
        self.corrections = rebuilt.corrections.take();
        Ok(())
    }
}

impl Debug for Checkpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_exact = matches!(self.0.form, Form::Exact(..));
        formatter.debug_struct("Checkpoint").field("is_exact", &is_exact).finish_non_exhaustive()
    }
}
