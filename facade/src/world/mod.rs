//! The world: its creation, its settings and its state.

mod checkpoint;
mod dispatch;
mod edit;
mod extension;
mod hash;
mod state;
mod support;

use std::fmt::{self, Debug};
use std::sync::Arc;

use anyphys_core::validate::Validate;
use glam::Vec3;

pub use self::checkpoint::Checkpoint;
pub(crate) use self::checkpoint::Saved;
pub(crate) use self::dispatch::{AsBackend, Dispatch};
pub use self::edit::WorldEdit;
pub(crate) use self::edit::storable;
pub(crate) use self::extension::{EXTENSIONS, Extension};
pub(crate) use self::hash::StateHasher;
pub(crate) use self::state::State;
pub(crate) use self::support::default_engine;
pub use self::support::{engine_info, engine_support, engines};
use crate::backend::{Backend, Workers};
use crate::recording::Recorder;
use crate::step::Scratch;
use crate::{Engine, EngineInfo, Error, Result, WorldDesc};

/// One simulation, on one engine.
///
/// A world is `Send` and `Sync`: queries take `&self` and may run on many threads at once. Any
/// number of worlds may exist together, on the same engine or on different ones.
pub struct World {
    pub(crate) backend: Dispatch,
    pub(crate) state: State,
    pub(crate) scratch: Scratch,
    /// Asking the system for its cores reads files, so it is done once.
    pub(crate) threads: usize,
    pub(crate) workers: Workers,
    /// Tells this world from those opened from its snapshots, which share its ids.
    pub(crate) identity: Arc<()>,
    pub(crate) recorder: Option<Box<Recorder>>,
}

impl World {
    /// A world on the first of Jolt, PhysX and Rapier that is compiled in.
    pub fn new(desc: WorldDesc) -> Result<Self> {
        Self::with_engine(default_engine()?, desc)
    }

    /// A world on the given engine, which must be compiled in.
    pub fn with_engine(engine: Engine, desc: WorldDesc) -> Result<Self> {
        Self::assemble(desc, State::next_tag(), |desc| Dispatch::new(engine, desc))
    }

    /// A world on a third party's backend, which `create` makes from the checked settings.
    pub fn with_backend(
        desc: WorldDesc,
        create: impl FnOnce(&WorldDesc) -> Result<Box<dyn Backend>>,
    ) -> Result<Self> {
        Self::assemble(desc, State::next_tag(), |desc| create(desc).map(Dispatch::Custom))
    }

    pub(crate) fn assemble(
        desc: WorldDesc,
        tag: u16,
        create: impl FnOnce(&WorldDesc) -> Result<Dispatch>,
    ) -> Result<Self> {
        let desc = desc.validated()?;
        let world = Self {
            backend: create(&desc)?,
            threads: desc.thread_count(),
            workers: Workers::default(),
            state: State::new(desc, tag),
            scratch: Scratch::default(),
            identity: Arc::default(),
            recorder: None,
        };
        world.require_all(&world.state.desc.required)?;
        Ok(world)
    }

    /// The engine that runs it.
    pub fn engine(&self) -> Engine {
        self.engine_info().engine
    }

    /// That engine's name and version.
    pub fn engine_info(&self) -> EngineInfo {
        self.backend.get().info()
    }

    /// Its settings, with the present gravity.
    pub fn desc(&self) -> &WorldDesc {
        &self.state.desc
    }

    /// Its gravity, in m/s².
    pub fn gravity(&self) -> Vec3 {
        self.state.desc.gravity
    }

    /// Whether an id of any kind, or its number, names something in this world now. An event may
    /// name what has been removed since.
    pub fn contains(&self, id: impl Into<u64>) -> bool {
        let bits = id.into();
        bits.try_into().is_ok_and(|id| self.body(id).is_ok())
            || bits.try_into().is_ok_and(|id| self.collider(id).is_ok())
            || bits.try_into().is_ok_and(|id| self.joint(id).is_ok())
            || bits.try_into().is_ok_and(|id| self.articulation(id).is_ok())
            || bits.try_into().is_ok_and(|id| self.character(id).is_ok())
            || bits.try_into().is_ok_and(|id| self.vehicle(id).is_ok())
            || bits.try_into().is_ok_and(|id| self.soft_body(id).is_ok())
    }

    /// Refuses a point beyond the world's extent.
    pub(crate) fn check_inside(&self, name: &str, position: Vec3) -> Result<()> {
        let extent = self.state.desc.extent;
        if position.abs().cmple(Vec3::splat(extent)).all() {
            return Ok(());
        }
        let allowed = format_args!("within the world's extent of {extent} m on each axis");
        Err(Error::invalid(name, position, allowed))
    }
}

impl Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("World")
            .field("engine", &self.engine_info().name)
            .field("bodies", &self.body_count())
            .finish_non_exhaustive()
    }
}

const _: fn() = || {
    fn shared_between_threads<T: Send + Sync>() {}
    shared_between_threads::<World>();
};
