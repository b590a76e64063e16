//! What a scenario gets its worlds from, and records its checks in.

use std::fmt::Display;

use anyphys::prelude::*;

use crate::{Check, Ending, Record, Relation, Sample, Subject, Trace};

/// A value that a check can measure: a float or a count.
pub trait Number: Copy {
    /// The value as reports hold it.
    fn to_f64(self) -> f64;
}

impl Number for f32 {
    fn to_f64(self) -> f64 {
        // By way of the shortest decimal, so that 9.81 is not reported as 9.8100004196167.
        self.to_string().parse().unwrap_or(f64::NAN)
    }
}

impl Number for f64 {
    fn to_f64(self) -> f64 {
        self
    }
}

macro_rules! counts_are_numbers {
    ($($count:ty),*) => {$(
        impl Number for $count {
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}
counts_are_numbers!(i32, i64, u32, u64, usize);

/// Gives a scenario its worlds and collects its checks.
///
/// A missed check does not stop the scenario. Give each check a name of its own that is the same
/// on every engine and every run, since ledgers refer to it.
#[derive(Debug)]
pub struct Context {
    subject: Subject,
    capabilities: &'static [Capability],
    checks: Vec<Check>,
    traces: Vec<Trace>,
}

impl Context {
    pub(crate) fn new(subject: Subject, capabilities: &'static [Capability]) -> Self {
        Self { subject, capabilities, checks: Vec::new(), traces: Vec::new() }
    }

    pub(crate) fn finish(self, ending: Ending) -> Record {
        // After a panic the engine may be in no state to make another world.
        let lacking = match &ending {
            Ending::Crash(_) => Vec::new(),
            Ending::Unsupported(refused) => self.lacking(refused),
            _ => self.lacking(&[]),
        };
        Record { checks: self.checks, traces: self.traces, lacking, ..Record::ended(ending) }
    }

    fn lacking(&self, refused: &[String]) -> Vec<String> {
        // Scenarios need not declare what all built-in engines have, but a third party may lack it.
        let is_common = |capability: &Capability| {
            let has = |engine| anyphys::engine_support(engine, *capability);
            anyphys::engines().into_iter().all(|engine| has(engine).is_ok_and(|it| it.is_usable()))
        };
        let common = refused.iter().filter_map(|name| name.parse().ok()).filter(is_common);
        let mut needed = self.capabilities.to_vec();
        needed.extend(common.filter(|capability| !self.capabilities.contains(capability)));
        if needed.is_empty() {
            return Vec::new();
        }
        // Only a world can answer for a third party's backend.
        let Ok(world) = self.world_with(self.desc().max_bodies(1).max_contacts(1)) else {
            return Vec::new();
        };
        let lacking = needed.iter().filter(|capability| !world.support(**capability).is_usable());
        lacking.map(|capability| capability.name().to_owned()).collect()
    }

    /// The descriptor that [`world`](Self::world) uses: see [`Subject::desc`].
    pub fn desc(&self) -> WorldDesc {
        self.subject.desc()
    }

    /// A new, empty world on the engine under test.
    pub fn world(&self) -> anyphys::Result<World> {
        self.world_with(self.desc())
    }

    /// A new, empty world with no gravity.
    pub fn weightless_world(&self) -> anyphys::Result<World> {
        self.world_with(self.desc().gravity(Vec3::ZERO))
    }

    /// A new world from `desc`, which should start from [`desc`](Self::desc).
    pub fn world_with(&self, desc: WorldDesc) -> anyphys::Result<World> {
        self.subject.world(desc)
    }

    /// The engine under test, for making worlds on other threads and for [`Subject::others`].
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// Checks that `measured` is within `tolerance` of `expected`.
    pub fn near(
        &mut self,
        name: impl Into<String>,
        measured: impl Number,
        expected: impl Number,
        tolerance: impl Number,
    ) {
        self.check(name, Relation::Near, measured, expected, tolerance.to_f64());
    }

    /// Checks that two vectors are at most `tolerance` apart. The distance is what is measured.
    pub fn near_vector(
        &mut self,
        name: impl Into<String>,
        measured: impl Into<[f32; 3]>,
        expected: impl Into<[f32; 3]>,
        tolerance: impl Number,
    ) {
        let (measured, expected) = (Vec3::from(measured.into()), Vec3::from(expected.into()));
        let distance = measured.distance(expected);
        self.check(name, Relation::Near, distance, 0.0, tolerance.to_f64()).detail =
            format!("the distance of {measured} from {expected}");
    }

    /// Checks that `measured`, usually a count, is exactly `expected`.
    pub fn equal(&mut self, name: impl Into<String>, measured: impl Number, expected: impl Number) {
        self.near(name, measured, expected, 0.0);
    }

    /// Checks that `measured` is not above `limit`.
    pub fn at_most(&mut self, name: impl Into<String>, measured: impl Number, limit: impl Number) {
        self.check(name, Relation::AtMost, measured, limit, 0.0);
    }

    /// Checks that `measured` is not below `limit`.
    pub fn at_least(&mut self, name: impl Into<String>, measured: impl Number, limit: impl Number) {
        self.check(name, Relation::AtLeast, measured, limit, 0.0);
    }

    /// Checks that the statement `name` holds.
    pub fn is_true(&mut self, name: impl Into<String>, holds: bool) {
        self.check(name, Relation::Holds, u32::from(holds), 1, 0.0);
    }

    /// Checks that `result` is an error whose message contains each of `words`.
    pub fn is_error<T, E: Display>(
        &mut self,
        name: impl Into<String>,
        result: std::result::Result<T, E>,
        words: &[&str],
    ) {
        let (holds, detail) = match result.map_err(|error| error.to_string()) {
            Ok(_) => (false, "the call was accepted".to_owned()),
            Err(message) => match words.iter().find(|word| !message.contains(**word)) {
                Some(word) => (false, format!("the error does not name `{word}`: {message}")),
                None => (true, message),
            },
        };
        self.check(name, Relation::Holds, u32::from(holds), 1, 0.0).detail = detail;
    }

    /// Adds a sample at `time`, in seconds, to the trace called `name`.
    pub fn trace(
        &mut self,
        name: &str,
        time: impl Number,
        measured: impl Number,
        exact: impl Number,
    ) {
        let (time, measured, exact) = (time.to_f64(), measured.to_f64(), exact.to_f64());
        let sample = Sample { time, measured, exact };
        match self.traces.iter_mut().find(|trace| trace.name == name) {
            Some(trace) => trace.samples.push(sample),
            None => self.traces.push(Trace { name: name.to_owned(), samples: vec![sample] }),
        }
    }

    fn check(
        &mut self,
        name: impl Into<String>,
        relation: Relation,
        measured: impl Number,
        expected: impl Number,
        tolerance: f64,
    ) -> &mut Check {
        let index = self.checks.len();
        let (measured, expected) = (measured.to_f64(), expected.to_f64());
        self.checks.push(Check::new(name.into(), relation, measured, expected, tolerance));
        &mut self.checks[index]
    }
}
