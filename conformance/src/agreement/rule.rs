//! When a family holds.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::Spread;

/// The share of the larger mean by which two means may differ.
const ALIKE: f64 = 0.15;

/// By how many standard errors two means may differ.
const NOISE: f64 = 3.0;

/// How a family's figures are judged. Bounds are in the figure's unit, and serve all engines.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Rule {
    /// Each engine's mean lies in the range that mechanics gives.
    Mean {
        /// The lowest right mean.
        min: f64,
        /// The highest right mean.
        max: f64,
    },
    /// So does every single figure: for faults that are rare and that a mean would hide.
    Each {
        /// The lowest right figure.
        min: f64,
        /// The highest right figure.
        max: f64,
    },
    /// Mechanics gives no range. Any two means lie within 15% of the larger, or within the floor,
    /// or within three standard errors of their difference.
    Alike {
        /// A difference that no player would notice.
        floor: f64,
    },
}

impl Rule {
    /// For a share of cases in which something happens that never may.
    pub const NEVER: Self = Self::mean(0.0, 0.0);

    /// [`Rule::Mean`].
    pub const fn mean(min: f64, max: f64) -> Self {
        Self::Mean { min, max }
    }

    /// [`Rule::Each`].
    pub const fn each(min: f64, max: f64) -> Self {
        Self::Each { min, max }
    }

    /// [`Rule::Alike`].
    pub const fn alike(floor: f64) -> Self {
        Self::Alike { floor }
    }

    /// The range that mechanics gives. A rule without one needs two engines.
    pub fn range(self) -> Option<RangeInclusive<f64>> {
        match self {
            Self::Mean { min, max } | Self::Each { min, max } => Some(min..=max),
            Self::Alike { .. } => None,
        }
    }

    /// How one engine leaves the range, if there is one and it does.
    pub fn miss_of(self, spread: &Spread) -> Option<String> {
        let (range, Spread { engine, samples, mean, .. }) = (self.range()?, spread);
        let (min, max) = (*range.start(), *range.end());
        if let Self::Mean { .. } = self {
            return (!range.contains(mean))
                .then(|| format!("{engine}: the mean is {mean:.4}, expected {self}"));
        }
        let excess = |sample: f64| (min - sample).max(sample - max);
        let outside = || samples.iter().enumerate().filter(|(_, sample)| !range.contains(*sample));
        let (variant, worst) = outside().max_by(|a, b| excess(*a.1).total_cmp(&excess(*b.1)))?;
        Some(format!(
            "{engine}: {} of {} figures are outside {min} to {max}; variant {variant} gives {worst:.4}",
            outside().count(),
            samples.len()
        ))
    }

    /// A line for each engine, or pair of engines, that breaks the rule.
    pub(super) fn misses(self, spreads: &[Spread]) -> Vec<String> {
        let Self::Alike { floor } = self else {
            return spreads.iter().filter_map(|spread| self.miss_of(spread)).collect();
        };
        let pairs = spreads.iter().enumerate().flat_map(|(index, first)| {
            spreads[index + 1..].iter().map(move |second| (first, second))
        });
        pairs.filter_map(|(first, second)| difference(first, second, floor)).collect()
    }
}

fn difference(first: &Spread, second: &Spread, floor: f64) -> Option<String> {
    let larger = first.mean.abs().max(second.mean.abs());
    let allowed = (ALIKE * larger).max(floor).max(NOISE * first.noise_against(second));
    let apart = (first.mean - second.mean).abs();
    (apart > allowed).then(|| {
        let (first, second) = (&first.engine, &second.engine);
        format!("{first} and {second}: the means are {apart:.4} apart, and may be {allowed:.4}")
    })
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Mean { min, max } if min == max => write!(formatter, "{min}"),
            Self::Mean { min, max } => write!(formatter, "{min} to {max}"),
            Self::Each { min, max } => write!(formatter, "each {min} to {max}"),
            Self::Alike { floor } => write!(formatter, "alike or ±{floor}"),
        }
    }
}
