//! One engine's figures in one family.

use serde::Serialize;

use crate::{Ending, Record};

/// The figures that one engine gave, with their statistics. All are in the family's unit.
#[derive(Clone, Debug, Serialize)]
pub struct Spread {
    /// The engine's name.
    pub engine: String,
    /// The figure of each variant that was played to its end, in order.
    pub samples: Vec<f64>,
    /// Their mean; NaN if there are none.
    pub mean: f64,
    /// Their standard deviation; NaN if there are fewer than two.
    pub deviation: f64,
    /// Wall time in seconds, where the caller measured it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    #[serde(skip)]
    pub(super) ending: Ending,
}

impl Spread {
    /// The statistics of what `engine` recorded.
    pub fn new(engine: impl Into<String>, record: Record) -> Self {
        let Record { samples, ending, .. } = record;
        let (mean, deviation) = mean_and_deviation(&samples);
        Self { engine: engine.into(), samples, mean, deviation, seconds: None, ending }
    }

    /// The standard error of the difference of two means.
    ///
    /// Engines play the same variants, so the samples are paired: what a variant does to both
    /// engines alike cancels, and is no excuse for a difference.
    pub(super) fn noise_against(&self, other: &Self) -> f64 {
        let pairs = self.samples.iter().zip(&other.samples);
        let differences: Vec<f64> = pairs.map(|(own, theirs)| own - theirs).collect();
        mean_and_deviation(&differences).1 / (differences.len() as f64).sqrt()
    }

    /// Why these figures cannot be judged, if they cannot.
    pub(super) fn breakdown(&self) -> Option<String> {
        let (engine, variant) = (&self.engine, self.samples.len());
        match &self.ending {
            Ending::Finished => {
                let variant = self.samples.iter().position(|sample| !sample.is_finite())?;
                Some(format!("{engine}: the figure of variant {variant} is not finite"))
            }
            Ending::Unsupported(names) => Some(format!("{engine} lacks {}", names.join(", "))),
            Ending::Error(message) => {
                Some(format!("{engine}: variant {variant} was stopped by an error: {message}"))
            }
            Ending::Crash(message) => Some(format!("{engine}: {message}")),
        }
    }
}

fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (mean, if values.len() < 2 { f64::NAN } else { (squares / (count - 1.0)).sqrt() })
}
