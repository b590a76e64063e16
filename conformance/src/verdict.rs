//! Judging a record.

use anyphys::{Capability, Engine};
use serde::Serialize;

use crate::{Check, Ending, Gap, Ledger, Record, Scenario, Trace};

/// One cell of the matrix of scenarios and engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// Every check was met.
    Pass,
    /// The engine says it lacks a capability of the scenario, and did refuse the call.
    Unsupported,
    /// Every missed check is in the ledger, and within its bounds.
    Deviation,
    /// A check was missed, a call failed, or the ledger is out of date.
    Fail,
    /// The scenario panicked, killed its process or ran out of time.
    Crash,
    /// The engine is not compiled in.
    NotBuilt,
}

impl Outcome {
    /// Every outcome.
    pub const ALL: &[Self] =
        &[Self::Pass, Self::Unsupported, Self::Deviation, Self::Fail, Self::Crash, Self::NotBuilt];

    /// The stable name, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Unsupported => "unsupported",
            Self::Deviation => "deviation",
            Self::Fail => "fail",
            Self::Crash => "crash",
            Self::NotBuilt => "not_built",
        }
    }

    /// Whether this is anything but a failure or a crash.
    pub fn is_expected(self) -> bool {
        !matches!(self, Self::Fail | Self::Crash)
    }
}

/// How one engine did in one scenario.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The scenario's name.
    pub scenario: &'static str,
    /// The scenario's area.
    pub area: &'static str,
    /// The engine's name.
    pub engine: String,
    /// The result in a word.
    pub outcome: Outcome,
    /// Why the expected answer is right.
    pub why: &'static str,
    /// Every check that was made.
    pub checks: Vec<Check>,
    /// Each reason for a failure or a crash, as a line of text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<String>,
    /// The ledger's entries that excused a check.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<Gap>,
    /// The names of the scenario's capabilities that the engine lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lacking: Vec<String>,
    /// Quantities followed over time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traces: Vec<Trace>,
    /// Wall time in seconds, where the caller measured it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

impl Verdict {
    /// The verdict for an engine that is not compiled in.
    pub fn not_built(scenario: &Scenario, engine: &str) -> Self {
        Self {
            scenario: scenario.name,
            area: scenario.area(),
            engine: engine.to_owned(),
            outcome: Outcome::NotBuilt,
            why: scenario.why,
            checks: Vec::new(),
            problems: Vec::new(),
            gaps: Vec::new(),
            lacking: Vec::new(),
            traces: Vec::new(),
            seconds: None,
        }
    }

    /// Why the outcome is unsupported or a deviation, a sentence for each reason.
    pub fn excuses(&self) -> impl Iterator<Item = String> {
        let lacks =
            self.lacks().map(|(name, note)| format!("it lacks {name}. {note}").trim().to_owned());
        lacks.chain(self.gaps.iter().map(|gap| format!("{}: {}", gap.check, gap.cause)))
    }

    /// Each capability that is lacking, with the engine's own sentence if it is built in.
    pub(crate) fn lacks(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.lacking.iter().map(|name| {
            let ask = |engine| anyphys::engine_support(engine, name.parse::<Capability>()?);
            (
                name.as_str(),
                self.engine.parse::<Engine>().and_then(ask).map_or("", |support| support.note),
            )
        })
    }

    /// Judges what `engine` did in `scenario` against its `ledger`.
    pub fn judge(scenario: &Scenario, engine: &str, record: Record, ledger: &Ledger) -> Self {
        let listed: Vec<&Gap> =
            ledger.gaps().iter().filter(|gap| gap.scenario == scenario.name).collect();
        let (gaps, mut problems) = excuse_misses(&record.checks, &listed);
        problems.extend(ending_problem(&record));
        // A scenario that broke off may not have reached the listed check.
        if matches!(record.ending, Ending::Finished | Ending::Unsupported(_)) {
            problems.extend(listed.iter().filter_map(|gap| staleness(gap, &record.checks)));
        }
        let outcome = match record.ending {
            Ending::Crash(_) => Outcome::Crash,
            _ if !problems.is_empty() => Outcome::Fail,
            Ending::Unsupported(_) => Outcome::Unsupported,
            _ if !gaps.is_empty() => Outcome::Deviation,
            _ => Outcome::Pass,
        };
        let Record { checks, traces, lacking, .. } = record;
        Self {
            outcome,
            checks,
            problems,
            gaps,
            lacking,
            traces,
            ..Self::not_built(scenario, engine)
        }
    }
}

/// The entries that excuse a missed check, and a line for each miss that none does.
fn excuse_misses(checks: &[Check], listed: &[&Gap]) -> (Vec<Gap>, Vec<String>) {
    let (mut used, mut problems) = (Vec::new(), Vec::new());
    for check in checks.iter().filter(|check| !check.met) {
        match listed.iter().find(|gap| gap.check == check.name) {
            None => problems.push(check.to_string()),
            Some(Gap { min, max, .. }) if !(*min..=*max).contains(&check.measured) => {
                problems.push(format!("{check}; the ledger excuses only {min} to {max}"));
            }
            Some(&gap) if !used.contains(gap) => used.push(gap.clone()),
            Some(_) => {}
        }
    }
    (used, problems)
}

fn staleness(gap: &Gap, checks: &[Check]) -> Option<String> {
    let named = || checks.iter().filter(|check| check.name == gap.check);
    if named().any(|check| !check.met) {
        return None;
    }
    let state = if named().next().is_some() { "is met" } else { "was not made" };
    Some(format!("the check \"{}\" {state}: delete its stale entry from the ledger", gap.check))
}

/// An engine must refuse exactly what it says it lacks.
fn ending_problem(record: &Record) -> Option<String> {
    match &record.ending {
        Ending::Finished if !record.lacking.is_empty() => Some(format!(
            "the engine says it lacks {}, yet no call was refused",
            record.lacking.join(", ")
        )),
        Ending::Finished if record.checks.is_empty() => {
            Some("the scenario made no check".to_owned())
        }
        Ending::Finished => None,
        Ending::Unsupported(refused) => {
            let name = refused.iter().find(|name| !record.lacking.contains(name))?;
            Some(format!(
                "a call was refused for lack of {name}, which either the engine claims or the \
                 scenario does not declare"
            ))
        }
        Ending::Error(message) => Some(format!("stopped by an error: {message}")),
        Ending::Crash(message) => Some(message.clone()),
    }
}
