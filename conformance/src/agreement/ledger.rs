//! The families that are known not to hold.

use serde::Deserialize;

use crate::LedgerError;

/// A family that is known not to hold.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disagreement {
    /// The family's name.
    pub name: String,
    /// What inside the engines causes it.
    pub cause: String,
    /// A base seed with which the family does not hold. Default: 0.
    ///
    /// A chaotic family near its threshold holds with some seeds and not with others. The entry
    /// excuses it with all of them, and is stale only if it holds with this one.
    #[serde(default)]
    pub seed: u32,
}

/// The families that are known not to hold. One ledger serves all engines; the default is empty.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FamilyLedger {
    #[serde(default, rename = "family")]
    entries: Vec<Disagreement>,
}

impl FamilyLedger {
    /// Reads TOML with one `[[family]]` table for each [`Disagreement`].
    pub fn parse(text: &str) -> Result<Self, LedgerError> {
        let ledger: Self = toml::from_str(text).map_err(|error| LedgerError(error.to_string()))?;
        for (index, Disagreement { name, cause, .. }) in ledger.entries.iter().enumerate() {
            if cause.trim().is_empty() {
                return Err(LedgerError(format!("the entry of {name} gives no cause")));
            }
            if ledger.entries[..index].iter().any(|other| other.name == *name) {
                return Err(LedgerError(format!("{name} is listed twice")));
            }
        }
        Ok(ledger)
    }

    /// The ledger that was compiled in from `gaps/agreement.toml`.
    ///
    /// # Panics
    /// If that file is malformed, which the suite's own tests rule out.
    pub fn embedded() -> Self {
        Self::parse(include_str!("../../gaps/agreement.toml"))
            .unwrap_or_else(|error| panic!("gaps/agreement.toml: {error}"))
    }

    /// Every entry, in the file's order.
    pub fn entries(&self) -> &[Disagreement] {
        &self.entries
    }
}
