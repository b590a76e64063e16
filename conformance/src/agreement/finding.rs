//! Judging a family.

use anyphys::Engine;
use serde::Serialize;

use super::{Conditions, Disagreement, Family, FamilyLedger, Rule, Spread};
use crate::{Ending, Outcome};

/// How the engines did together in one family.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The family's name.
    pub family: &'static str,
    /// What the figure is, with its unit.
    pub figure: &'static str,
    /// What the scene is, and why its range is right.
    pub why: &'static str,
    /// How the figures were judged.
    pub rule: Rule,
    /// Whether they keep the rule, whatever the ledger says.
    pub holds: bool,
    /// The result in a word: a pass, a deviation, a failure or a crash.
    pub outcome: Outcome,
    /// Each engine's figures.
    pub engines: Vec<Spread>,
    /// Each way in which the rule is broken, each breakdown and a stale entry, as lines of text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<String>,
    /// The ledger's cause, if that excused the family.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

/// Judges the families of one run. The default excuses nothing.
#[derive(Clone, Debug, Default)]
pub struct Judge {
    ledger: FamilyLedger,
    conditions: Conditions,
}

impl Judge {
    /// A judge of families that were played under `conditions`.
    pub fn new(ledger: FamilyLedger, conditions: Conditions) -> Self {
        Self { ledger, conditions }
    }

    /// Judges the figures of `engines`. The ledger excuses a broken rule, and never a breakdown.
    pub fn judge(&self, family: &Family, engines: Vec<Spread>) -> Finding {
        let Family { name, figure, why, rule, .. } = *family;
        let entry = self.ledger.entries().iter().find(|entry| entry.name == name);
        let mut problems = breakdowns(rule, &engines);
        let is_played = problems.is_empty();
        if is_played {
            problems = rule.misses(&engines);
        }
        let holds = problems.is_empty();
        let outcome = match entry {
            _ if engines.iter().any(|one| matches!(one.ending, Ending::Crash(_))) => Outcome::Crash,
            Some(entry) if holds && self.is_tested(entry, &engines) => {
                problems.push("the family holds: delete its stale entry from the ledger".into());
                Outcome::Fail
            }
            _ if holds => Outcome::Pass,
            Some(_) if is_played => Outcome::Deviation,
            _ => Outcome::Fail,
        };
        let excuse = entry.filter(|_| outcome == Outcome::Deviation);
        let cause = excuse.map(|entry| entry.cause.clone());
        Finding { family: name, figure, why, rule, holds, outcome, engines, problems, cause }
    }

    /// Whether this is the run that `entry` describes. In any other the family may well hold: the
    /// engine at fault may be absent, or the variants kinder.
    fn is_tested(&self, entry: &Disagreement, engines: &[Spread]) -> bool {
        let took_part = |engine: &Engine| engines.iter().any(|one| one.engine == engine.name());
        self.conditions == Conditions { seed: entry.seed, crowd: false }
            && Engine::ALL.iter().all(took_part)
    }
}

/// Each reason why the rule cannot be applied.
fn breakdowns(rule: Rule, engines: &[Spread]) -> Vec<String> {
    let needed = if rule.range().is_some() { 1 } else { 2 };
    let too_few = (engines.len() < needed)
        .then(|| format!("its rule needs the figures of {needed} or more engines"));
    engines.iter().filter_map(Spread::breakdown).chain(too_few).collect()
}
