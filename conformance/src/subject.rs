//! The engine under test.

use std::fmt;
use std::sync::Arc;

use anyphys::backend::Backend;
use anyphys::{Engine, Replay, Snapshot, World, WorldDesc};

use crate::Ledger;

type Factory = dyn Fn(&WorldDesc) -> anyphys::Result<Box<dyn Backend>> + Send + Sync;

#[derive(Clone)]
enum Source {
    BuiltIn(Engine),
    Custom(Arc<Factory>),
}

/// An engine that scenarios are played on: one that is built in, or a third party's backend.
#[derive(Clone)]
pub struct Subject {
    name: String,
    source: Source,
    threads: u32,
    corrections: bool,
    ledger: Option<Arc<Ledger>>,
}

impl Subject {
    /// One of the facade's engines. If it is not compiled in, creating a world says so.
    pub fn built_in(engine: Engine) -> Self {
        Self::new(engine.name().to_owned(), Source::BuiltIn(engine))
    }

    /// Every engine that is compiled in.
    pub fn all_built_in() -> Vec<Self> {
        anyphys::engines().into_iter().map(Self::built_in).collect()
    }

    /// A backend of your own. `factory` is called once for each world.
    ///
    /// ```
    /// use anyphys_conformance::{Subject, run, scenarios};
    /// # fn my_backend(desc: &anyphys::WorldDesc) -> anyphys::Result<Box<dyn anyphys::backend::Backend>> {
    /// #     anyphys::backend::create(anyphys::engines()[0], desc)
    /// # }
    ///
    /// let subject = Subject::custom("mine", my_backend);
    /// for scenario in scenarios::all().iter().take(3) {
    ///     println!("{}: {}", scenario.name, run(scenario, &subject).outcome.name());
    /// }
    /// ```
    pub fn custom(
        name: impl Into<String>,
        factory: impl Fn(&WorldDesc) -> anyphys::Result<Box<dyn Backend>> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name.into(), Source::Custom(Arc::new(factory)))
    }

    fn new(name: String, source: Source) -> Self {
        Self { name, source, threads: 1, corrections: true, ledger: None }
    }

    /// Sets the threads of each world whose scenario does not choose a count. Default 1.
    #[must_use]
    pub fn with_threads(mut self, threads: u32) -> Self {
        self.threads = threads;
        self
    }

    /// Turns `WorldDesc::corrections` off in its worlds, to test the engine's own solver.
    #[must_use]
    pub fn without_corrections(mut self) -> Self {
        self.corrections = false;
        self
    }

    /// Sets the known deviations. A built-in engine has its own by default, a custom one none.
    #[must_use]
    pub fn with_ledger(mut self, ledger: Ledger) -> Self {
        self.ledger = Some(Arc::new(ledger));
        self
    }

    /// The name shown in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The known deviations that [`run`](crate::run) judges against.
    pub fn ledger(&self) -> Ledger {
        match (&self.ledger, &self.source) {
            (Some(ledger), _) => Ledger::clone(ledger),
            (None, Source::BuiltIn(engine)) => Ledger::embedded(*engine),
            (None, Source::Custom(_)) => Ledger::default(),
        }
    }

    /// The facade's defaults, with this subject's threads and room for only 1,024 bodies and 8,192
    /// touching pairs, which makes a world cheap to create.
    pub fn desc(&self) -> WorldDesc {
        WorldDesc::default()
            .corrections(self.corrections)
            .threads(self.threads)
            .max_bodies(1024)
            .max_contacts(8192)
    }

    /// A new world on this engine. In a debug build it checks its invariants after each step.
    pub fn world(&self, desc: WorldDesc) -> anyphys::Result<World> {
        let world = match &self.source {
            Source::BuiltIn(engine) => World::with_engine(*engine, desc),
            Source::Custom(factory) => World::with_backend(desc, |desc| factory(desc)),
        };
        world.map(World::validating)
    }

    /// The world in `snapshot`, on this engine.
    pub fn open(&self, snapshot: &Snapshot) -> anyphys::Result<World> {
        let world = match &self.source {
            Source::BuiltIn(engine) => World::from_snapshot(*engine, snapshot),
            Source::Custom(factory) => {
                World::from_snapshot_with_backend(snapshot, |desc| factory(desc))
            }
        };
        world.map(World::validating)
    }

    /// A replay of `recording` on this engine.
    pub fn replay(&self, recording: Vec<u8>) -> anyphys::Result<Replay> {
        match &self.source {
            Source::BuiltIn(engine) => Replay::from_bytes(Some(*engine), recording),
            Source::Custom(factory) => Replay::with_backend(recording, |desc| factory(desc)),
        }
    }

    /// Every engine that is compiled in, other than this one.
    pub fn others(&self) -> Vec<Self> {
        let others = anyphys::engines().into_iter();
        others
            .filter(|other| !matches!(self.source, Source::BuiltIn(engine) if engine == *other))
            .map(|other| Self::built_in(other).with_threads(self.threads))
            .collect()
    }
}

impl fmt::Debug for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Subject");
        fields.field("name", &self.name).field("threads", &self.threads).finish_non_exhaustive()
    }
}
