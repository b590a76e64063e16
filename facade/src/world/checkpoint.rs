//! Rolling a world back.

use std::fmt::{self, Debug};
use std::sync::Arc;

use anyphys_core::internal::Id;

use super::World;
use crate::areas::Areas;
use crate::backend::SavedState;
use crate::corrections::Corrections;
use crate::joint::JointData;
use crate::rigid::RigidState;
use crate::snapshot::capture;
use crate::store::SlotSet;
use crate::{Capability, Error, Result, Snapshot};

/// A moment of one world, to roll that world back to. It lives in memory only; a [`Snapshot`] is
/// what can be stored. Cloning shares it.
///
/// It shares with the world all that stays as it is, so fixed bodies add next to nothing to its size
/// or to the time of a rollback.
#[derive(Clone)]
#[doc(alias("StateRecorder"))]
pub struct Checkpoint(pub(crate) Arc<Saved>);

pub(crate) struct Saved {
    world: Arc<()>,
    form: Form,
}

enum Form {
    Exact(Box<Exact>),
    /// For an engine that cannot resume exactly: what differs is created anew.
    Rewound(Box<(RigidState, Areas)>),
    /// For such an engine that also runs links, vehicles or soft bodies: all is created anew.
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
            None if self.rigid.can_rewind() => {
                Form::Rewound(Box::new((RigidState::clone(&self.rigid), self.areas.clone())))
            }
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
    /// time. Without it the bodies that differ are created anew: every pose and velocity is right,
    /// and the run goes on plausibly but not identically.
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
            Form::Rewound(saved) => self.rewind(&saved.0, saved.1.clone())?,
            Form::Rebuilt(snapshot) => self.reopen(snapshot)?,
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.note_queries(&mut self.queried);
            recorder.restore(checkpoint, &|| capture(&self.rigid, &self.areas));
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

    fn rewind(&mut self, rigid: &RigidState, mut areas: Areas) -> Result<()> {
        fn joints(areas: &mut Areas) -> impl Iterator<Item = &mut JointData> {
            areas.joints.data_mut().chain(areas.articulations.joints_mut())
        }
        // An engine wakes the bodies of a constraint that goes, so they go too.
        let mut jointed = SlotSet::default();
        for (state, areas) in [(&*self.rigid, &mut self.areas), (rigid, &mut areas)] {
            for body in joints(areas).flat_map(|joint| joint.bodies()) {
                if state.bodies()[body].is_simulated() {
                    jointed.set(body.index(), true);
                }
            }
        }
        self.rigid.rewind(rigid, jointed)?;
        self.areas = areas;
        joints(&mut self.areas).try_for_each(|joint| joint.send_anew(&mut self.rigid))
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
