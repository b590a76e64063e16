//! The world: it owns the parts, and the public calls go through it to them.

mod checkpoint;
mod edit;
mod recording;
mod step;
mod support;

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use anyphys_core::internal::IdParts;
use anyphys_core::validate::Validate;
use glam::Vec3;

pub use self::checkpoint::Checkpoint;
pub(crate) use self::checkpoint::Saved;
pub use self::edit::WorldEdit;
use self::support::{default_engine, usable_capabilities};
pub use self::support::{engine_info, engine_support, engines};
use crate::areas::Areas;
use crate::backend::{Backend, Workers};
use crate::corrections::{Corrections, Workspace};
use crate::hash::StateHasher;
use crate::query::{Queried, Queries};
use crate::recording::Listener;
use crate::rigid::{Dispatch, Rigid};
use crate::{Engine, EngineInfo, Result, Snapshot, WorldDesc};

/// One simulation, on one engine.
///
/// A world is `Send` and `Sync`: queries take `&self` and may run on many threads at once. Any
/// number of worlds may exist together, on the same engine or on different ones.
#[doc(alias("PhysicsWorld", "PhysicsSystem", "PxScene", "PhysicsScene", "World3D"))]
pub struct World {
    rigid: Rigid,
    areas: Areas,
    /// `None` when they are off.
    corrections: Option<Box<Corrections>>,
    workspace: Workspace,
    /// Asking the system for its cores reads files, so it is done once.
    threads: usize,
    workers: Workers,
    /// Tells this world from those opened from its snapshots, which share its ids.
    identity: Arc<()>,
    recorder: Option<Box<dyn Listener>>,
    queried: Queried,
    /// Whether a debug build checks the invariants after each step.
    validates: bool,
}

impl World {
    /// A world on the first of Jolt, PhysX and Rapier that is compiled in.
    pub fn new(desc: WorldDesc) -> Result<Self> {
        Self::with_engine(default_engine()?, desc)
    }

    /// A world on the given engine, which must be compiled in.
    pub fn with_engine(engine: Engine, desc: WorldDesc) -> Result<Self> {
        Self::assemble(desc, |desc| Dispatch::new(engine, desc))
    }

    /// A world on a third party's backend, which `create` makes from the checked settings.
    pub fn with_backend(
        desc: WorldDesc,
        create: impl FnOnce(&WorldDesc) -> Result<Box<dyn Backend>>,
    ) -> Result<Self> {
        Self::assemble(desc, |desc| create(desc).map(Dispatch::Custom))
    }

    fn assemble(
        desc: WorldDesc,
        create: impl FnOnce(&WorldDesc) -> Result<Dispatch>,
    ) -> Result<Self> {
        // The tag in its ids differs from those of the worlds made just before.
        static NEXT_TAG: AtomicU16 = AtomicU16::new(1);
        let tag = NEXT_TAG.fetch_add(1, Ordering::Relaxed) % IdParts::WORLDS;
        Ok(Self::from_parts((empty(desc, tag, create)?, Areas::new(tag))))
    }

    pub(crate) fn open_on(engine: Option<Engine>, snapshot: &Snapshot) -> Result<Self> {
        let engine = engine.map_or_else(default_engine, Ok)?;
        Self::open(snapshot, |desc| Dispatch::new(engine, desc))
    }

    pub(crate) fn open(
        snapshot: &Snapshot,
        create: impl FnOnce(&WorldDesc) -> Result<Dispatch>,
    ) -> Result<Self> {
        snapshot.open(|desc, tag| empty(desc, tag, create)).map(Self::from_parts)
    }

    fn from_parts((rigid, areas): (Rigid, Areas)) -> Self {
        Self {
            corrections: rigid.desc().corrections.then(Box::default),
            workspace: Workspace::default(),
            threads: rigid.desc().thread_count(),
            workers: Workers::default(),
            identity: Arc::default(),
            recorder: None,
            queried: Queried::default(),
            validates: false,
            rigid,
            areas,
        }
    }

    #[inline]
    pub(crate) fn rigid(&self) -> &Rigid {
        &self.rigid
    }

    #[inline]
    pub(crate) fn areas(&self) -> &Areas {
        &self.areas
    }

    #[inline]
    pub(crate) fn queries(&self) -> Queries<'_> {
        let Self { rigid, areas, workers, threads, queried, .. } = self;
        Queries { rigid, soft_bodies: &areas.soft_bodies, workers, threads: *threads, queried }
    }

    /// The engine that runs it.
    pub fn engine(&self) -> Engine {
        self.engine_info().engine
    }

    /// That engine's name and version.
    pub fn engine_info(&self) -> EngineInfo {
        self.rigid.backend().info()
    }

    /// Its settings, with the present gravity.
    pub fn desc(&self) -> &WorldDesc {
        self.rigid.desc()
    }

    /// Its gravity, in m/s².
    pub fn gravity(&self) -> Vec3 {
        self.desc().gravity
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
            || bits.try_into().is_ok_and(|id| self.field(id).is_ok())
            || bits.try_into().is_ok_and(|id| self.water(id).is_ok())
            || bits.try_into().is_ok_and(|id| self.terrain(id).is_ok())
    }

    /// A hash of the simulation's state, for finding the step at which two runs part.
    ///
    /// Two worlds that got the same calls on the same engine and build have the same hash. It
    /// covers every object's motion and settings, but not the engine's caches, user data or the
    /// choice of events. It takes time in proportion to the world's size, and may differ between
    /// versions of anyphys.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        self.rigid.hash(&mut hasher);
        self.areas.all().iter().for_each(|area| area.hash(&mut hasher));
        hasher.finish()
    }

    /// For the conformance suite: in a debug build, each step then panics if the world's stores
    /// contradict each other or the engine. That takes time in proportion to the world's size.
    #[doc(hidden)]
    #[must_use]
    pub fn validating(mut self) -> Self {
        self.validates = true;
        self
    }

    fn validate(&self) {
        self.queried.raise();
        self.rigid.validate();
        self.areas.validate_each(&self.rigid);
        let Areas { joints, articulations, .. } = &self.areas;
        self.rigid.validate_joint_slots(joints.slots().chain(articulations.slots()));
    }
}

/// The rigid bodies of a new world, on the backend that `create` makes from the checked settings.
fn empty(
    desc: WorldDesc,
    tag: u16,
    create: impl FnOnce(&WorldDesc) -> Result<Dispatch>,
) -> Result<Rigid> {
    let desc = desc.validated()?;
    let backend = create(&desc)?;
    let usable = usable_capabilities(&backend, &desc);
    let rigid = Rigid::new(desc, tag, backend, usable);
    rigid.require_all(&rigid.desc().required)?;
    Ok(rigid)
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
