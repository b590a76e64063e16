//! What a scenario measured.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

/// All that happened when a scenario was played, before it is judged.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The checks, in the order they were made.
    pub checks: Vec<Check>,
    /// Quantities followed over time.
    pub traces: Vec<Trace>,
    /// The figure of each variant, where a family of the area `agreement` was played.
    #[serde(default, deserialize_with = "numbers_or_nan")]
    pub samples: Vec<f64>,
    /// The names of the scenario's capabilities that the engine says it lacks.
    pub lacking: Vec<String>,
    /// How the scenario ended.
    pub ending: Ending,
}

impl Record {
    /// The record of a scenario that ended before it measured anything.
    pub fn ended(ending: Ending) -> Self {
        Self {
            checks: Vec::new(),
            traces: Vec::new(),
            samples: Vec::new(),
            lacking: Vec::new(),
            ending,
        }
    }
}

/// How a scenario ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// It ran to its end.
    Finished,
    /// A call was refused for lack of the capabilities with these names.
    Unsupported(Vec<String>),
    /// A call returned this other error.
    Error(String),
    /// It panicked, its process died, or it ran out of time; the text says which.
    Crash(String),
}

/// How a measured value must relate to the expected one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Relation {
    /// Within the tolerance of it.
    Near,
    /// Not above it.
    AtMost,
    /// Not below it.
    AtLeast,
    /// A statement, measured as 1 when it holds and 0 when it does not.
    Holds,
}

/// One measured value beside the right one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Check {
    /// What was measured. Ledgers refer to the check by this name.
    pub name: String,
    /// The measured value. JSON has `null` for one that is not finite.
    #[serde(deserialize_with = "number_or_nan")]
    pub measured: f64,
    /// The right value, or the bound.
    #[serde(deserialize_with = "number_or_nan")]
    pub expected: f64,
    /// The largest difference allowed by [`Relation::Near`]; otherwise 0.
    #[serde(deserialize_with = "number_or_nan")]
    pub tolerance: f64,
    /// How the two must relate.
    pub relation: Relation,
    /// Whether they do. A value that is not finite meets no check.
    pub met: bool,
    /// What the numbers leave out, such as an error's text.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

impl Check {
    pub(crate) fn new(
        name: String,
        relation: Relation,
        measured: f64,
        expected: f64,
        tolerance: f64,
    ) -> Self {
        let relates = match relation {
            Relation::Near | Relation::Holds => (measured - expected).abs() <= tolerance,
            Relation::AtMost => measured <= expected,
            Relation::AtLeast => measured >= expected,
        };
        let met = relates && [measured, expected, tolerance].iter().all(|value| value.is_finite());
        Self { name, measured, expected, tolerance, relation, met, detail: String::new() }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, measured, expected, tolerance, .. } = self;
        let (measured, [expected, tolerance]) =
            (*measured as f32, [*expected, *tolerance].map(tidy));
        write!(formatter, "{name}: measured ")?;
        match self.relation {
            Relation::Near if tolerance == 0.0 => {
                write!(formatter, "{measured}, expected {expected}")
            }
            Relation::Near => write!(formatter, "{measured}, expected {expected} ± {tolerance}"),
            Relation::AtMost => write!(formatter, "{measured}, expected at most {expected}"),
            Relation::AtLeast => write!(formatter, "{measured}, expected at least {expected}"),
            Relation::Holds => write!(formatter, "{}, expected true", self.met),
        }?;
        if !self.detail.is_empty() {
            write!(formatter, " ({})", self.detail)?;
        }
        Ok(())
    }
}

/// Drops the noise of single precision, so that `15 * 0.005` does not print as 0.074999996.
fn tidy(value: f64) -> f64 {
    if value.fract() == 0.0 {
        return value;
    }
    format!("{value:.5e}").parse().unwrap_or(value)
}

/// A quantity followed over time, for plots. It is not judged.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// The quantity and its unit, such as `height (m)`.
    pub name: String,
    /// The samples, in the order they were taken.
    pub samples: Vec<Sample>,
}

/// One point of a [`Trace`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// Simulated time, in seconds.
    #[serde(deserialize_with = "number_or_nan")]
    pub time: f64,
    /// The engine's value.
    #[serde(deserialize_with = "number_or_nan")]
    pub measured: f64,
    /// The value that mechanics gives.
    #[serde(deserialize_with = "number_or_nan")]
    pub exact: f64,
}

fn number_or_nan<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or(f64::NAN))
}

fn numbers_or_nan<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
    let numbers = Vec::<Option<f64>>::deserialize(deserializer)?;
    Ok(numbers.into_iter().map(|number| number.unwrap_or(f64::NAN)).collect())
}
