//! The known deviations of one engine.

use std::fmt;

use anyphys::Engine;
use serde::{Deserialize, Serialize};

const EMBEDDED: [(&str, &str); 3] = [
    ("jolt", include_str!("../gaps/jolt.toml")),
    ("physx", include_str!("../gaps/physx.toml")),
    ("rapier", include_str!("../gaps/rapier.toml")),
];

/// A check that an engine is known to miss, for a reason that no adapter can mend.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Gap {
    /// The scenario's name.
    pub scenario: String,
    /// The check's name.
    pub check: String,
    /// What inside the engine causes the miss.
    pub cause: String,
    /// The lowest measured value that is excused.
    pub min: f64,
    /// The highest measured value that is excused.
    pub max: f64,
}

/// The known deviations of one engine. The default has none.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    #[serde(default, rename = "gap")]
    gaps: Vec<Gap>,
}

/// Why a text is not a ledger.
#[derive(Clone, Debug)]
pub struct LedgerError(pub(crate) String);

impl fmt::Display for LedgerError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for LedgerError {}

impl Ledger {
    /// Reads TOML with one `[[gap]]` table for each [`Gap`].
    pub fn parse(text: &str) -> Result<Self, LedgerError> {
        let ledger: Self = toml::from_str(text).map_err(|error| LedgerError(error.to_string()))?;
        for (index, gap) in ledger.gaps.iter().enumerate() {
            let same = |other: &Gap| other.scenario == gap.scenario && other.check == gap.check;
            let fault = if gap.cause.trim().is_empty() {
                "gives no cause"
            } else if !(gap.min.is_finite() && gap.max.is_finite() && gap.min <= gap.max) {
                "needs finite bounds, with min at most max"
            } else if ledger.gaps[..index].iter().any(same) {
                "is listed twice"
            } else {
                continue;
            };
            let Gap { scenario, check, .. } = gap;
            return Err(LedgerError(format!("the gap of {scenario}, \"{check}\", {fault}")));
        }
        Ok(ledger)
    }

    /// The ledger that was compiled in from `gaps/ENGINE.toml`.
    ///
    /// # Panics
    /// If that file is malformed, which the suite's own tests rule out.
    pub fn embedded(engine: Engine) -> Self {
        let Some((name, text)) = EMBEDDED.iter().find(|(name, _)| *name == engine.name()) else {
            return Self::default();
        };
        Self::parse(text).unwrap_or_else(|error| panic!("gaps/{name}.toml: {error}"))
    }

    /// Every entry, in the file's order.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }
}
