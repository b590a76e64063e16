//! The calls of [`World`] for snapshots.

use super::capture::capture;
use crate::backend::Backend;
use crate::rigid::Dispatch;
use crate::{Engine, Result, Snapshot, World, WorldDesc};

impl World {
    /// The whole world as data, which [`from_snapshot`](Self::from_snapshot) opens on any engine.
    pub fn snapshot(&self) -> Snapshot {
        capture(self.rigid(), self.areas())
    }

    /// Opens a snapshot on an engine, which need not be the one that it came from; `None` is the
    /// one that [`new`](Self::new) takes. Every id of the source world is valid in the new one.
    ///
    /// If the engine lacks something that the snapshot holds, the error lists all of it.
    pub fn from_snapshot(engine: impl Into<Option<Engine>>, snapshot: &Snapshot) -> Result<Self> {
        Self::open_on(engine.into(), snapshot)
    }

    /// Opens a snapshot on a third party's backend, which `create` makes from the checked settings.
    pub fn from_snapshot_with_backend(
        snapshot: &Snapshot,
        create: impl FnOnce(&WorldDesc) -> Result<Box<dyn Backend>>,
    ) -> Result<Self> {
        Self::open(snapshot, |desc| create(desc).map(Dispatch::Custom))
    }
}
