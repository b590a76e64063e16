//! Seeded random calls against a world, checked against a simple model.
//!
//! An episode makes a world and plays random actions on it, with valid, stale and absurd arguments.
//! A valid call must be accepted. A bad one must be refused and leave the state hash as it was.
//! After each, ids, bodies and the pairing of events must be as the model says.
//!
//! ```
//! use anyphys_conformance::{Subject, fuzz};
//!
//! for subject in Subject::all_built_in() {
//!     let summary = fuzz::episode(&subject, 7, 100, &mut |_call| {})?;
//!     assert!(summary.calls >= 100);
//! }
//! # Ok::<(), fuzz::Failure>(())
//! ```
//!
//! To cover another area, add a file with an `AREA` and list it in `AREAS`. Its actions draw their
//! arguments from the `Session` and hand each call to `Session::call`.

mod arguments;
mod articulation;
mod body;
mod campaign;
mod character;
mod collider;
mod environment;
mod joint;
mod model;
mod query;
mod session;
mod soft_body;
mod state;
mod vehicle;
mod world;

use std::fmt;
use std::ops::AddAssign;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use self::campaign::survives;
use self::session::Session;
use crate::{Result, Subject};

const AREAS: &[Area] = &[
    world::AREA,
    body::AREA,
    collider::AREA,
    query::AREA,
    joint::AREA,
    articulation::AREA,
    character::AREA,
    vehicle::AREA,
    soft_body::AREA,
    environment::AREA,
    state::AREA,
];

/// How many of the last calls a failure shows.
const CALLS_SHOWN: usize = 12;

/// One part of the API.
struct Area {
    actions: &'static [Action],
    /// What must hold after every action of any area.
    invariant: fn(&Session) -> Result,
}

/// How often an action is played, relative to the others, and what it does.
type Action = (u32, fn(&mut Session) -> Result);

/// What episodes did, which shows that they tested something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Calls made.
    pub calls: u64,
    /// Those that were refused.
    pub refused: u64,
    /// Contacts that began.
    pub contacts: u64,
    /// Sensor visits that began.
    pub visits: u64,
    /// Hits and overlaps that queries found.
    pub hits: u64,
    /// Bodies that left the world or became non-finite.
    pub lost_bodies: u64,
    /// The sum of the final state hashes.
    pub hash: u64,
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.calls += other.calls;
        self.refused += other.refused;
        self.contacts += other.contacts;
        self.visits += other.visits;
        self.hits += other.hits;
        self.lost_bodies += other.lost_bodies;
        self.hash = self.hash.wrapping_add(other.hash);
    }
}

/// An episode that went wrong. The same seed plays it again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The episode's seed.
    pub seed: u64,
    /// What was wrong.
    pub problem: String,
    /// Every call up to the one that showed it.
    pub calls: Vec<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.calls.len();
        write!(formatter, "seed {}, call {count}: {}", self.seed, self.problem)?;
        let last = &self.calls[count.saturating_sub(CALLS_SHOWN)..];
        last.iter().try_for_each(|call| write!(formatter, "\n    {call}"))
    }
}

impl std::error::Error for Failure {}

/// Plays `calls` random calls on a new world. `watch` is told of each before it is made, which
/// finds the one that aborts the process.
pub fn episode(
    subject: &Subject,
    seed: u64,
    calls: u64,
    watch: &mut dyn FnMut(&str),
) -> Result<Summary, Failure> {
    let mut log = Vec::new();
    let mut record = |call: String| {
        watch(&call);
        log.push(call);
    };
    let played = catch_unwind(AssertUnwindSafe(|| play(subject, seed, calls, &mut record)));
    let problem = match played {
        Ok(Ok(summary)) => return Ok(summary),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "it panicked".to_owned(),
    };
    Err(Failure { seed, problem, calls: log })
}

/// Each action as many times as its weight.
fn lots() -> Vec<fn(&mut Session) -> Result> {
    let actions = AREAS.iter().flat_map(|area| area.actions);
    actions.flat_map(|&(weight, action)| (0..weight).map(move |_| action)).collect()
}

fn play(
    subject: &Subject,
    seed: u64,
    calls: u64,
    record: &mut dyn FnMut(String),
) -> Result<Summary> {
    let lots = lots();
    let mut session = Session::new(subject, seed, record)?;
    while session.summary.calls < calls {
        session.pick(&lots)(&mut session)?;
        AREAS.iter().try_for_each(|area| (area.invariant)(&session))?;
    }
    let summary = Summary { hash: session.world.state_hash(), ..session.summary };
    state::check_replay(subject, &mut session)?;
    world::empty(&mut session)?;
    Ok(summary)
}

/// Fails the episode with a formatted message unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)+).into());
        }
    };
}
use ensure;
