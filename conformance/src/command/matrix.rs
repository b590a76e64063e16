//! The results of the scenarios, as a table or Markdown.

use anstyle::Style;

use super::output::{BAD, FAINT, GOOD, Grid, NOTABLE, one_line, paint};
use crate::{Outcome, Verdict};

/// A column of verdicts for each engine, all of the same scenarios in the same order.
pub(super) struct Matrix {
    columns: Vec<Vec<Verdict>>,
}

impl Matrix {
    /// There must be at least one column, and at least one scenario.
    pub(super) fn new(columns: Vec<Vec<Verdict>>) -> Self {
        Self { columns }
    }

    /// Each engine's name and verdicts.
    pub(super) fn columns(&self) -> impl Iterator<Item = (&str, &[Verdict])> {
        self.columns.iter().map(|column| (column[0].engine.as_str(), column.as_slice()))
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Vec<&Verdict>> {
        let row = |index: usize| self.columns.iter().map(|column| &column[index]).collect();
        (0..self.columns[0].len()).map(row)
    }

    /// Scenario by scenario.
    pub(super) fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.rows().flatten()
    }

    pub(super) fn table(&self) -> String {
        self.outcomes().table(&outcome_styles())
    }

    /// What goes under the table: the explanations, and then the totals.
    pub(super) fn notes(&self, verbose: bool) -> String {
        let mut text = String::new();
        for verdict in self.explained(verbose) {
            let outcome = paint(verdict.outcome.name(), style(verdict.outcome));
            text += &format!("\n{outcome}: {} on {}", verdict.scenario, verdict.engine);
            let mut lines = explanation(verdict);
            if let (true, Some(seconds)) = (verbose, verdict.seconds) {
                text += &format!(" ({seconds:.2} s)");
                let met = verdict.checks.iter().filter(|check| check.met);
                lines.extend(met.map(|check| paint(&check.to_string(), FAINT)));
            }
            text.extend(
                lines.iter().flat_map(|line| line.lines()).map(|line| format!("\n  {line}")),
            );
            text.push('\n');
        }
        text + "\n" + &self.totals().table(&[])
    }

    pub(super) fn markdown(&self) -> String {
        let (totals, outcomes) = (self.totals().markdown(), self.outcomes().markdown());
        let mut text = format!("{totals}\n{outcomes}");
        for verdict in self.explained(false) {
            let Verdict { scenario, engine, outcome, .. } = verdict;
            text += &format!("\n**{}**: `{scenario}` on {engine}\n\n", outcome.name());
            text.extend(
                explanation(verdict)
                    .iter()
                    .map(|line| format!("- {}\n", super::escape::markdown(line))),
            );
        }
        text
    }

    /// The verdicts that need more than a word, with the failures last.
    fn explained(&self, verbose: bool) -> Vec<&Verdict> {
        let is_shown = |verdict: &&Verdict| match verdict.outcome {
            Outcome::NotBuilt => false,
            Outcome::Pass | Outcome::Unsupported => verbose,
            Outcome::Deviation | Outcome::Fail | Outcome::Crash => true,
        };
        let mut verdicts: Vec<_> = self.verdicts().filter(is_shown).collect();
        verdicts.sort_by_key(|verdict| !verdict.outcome.is_expected());
        verdicts
    }

    fn outcomes(&self) -> Grid {
        let engines = self.columns().map(|(engine, _)| engine);
        let mut grid = Grid::new(["scenario"].into_iter().chain(engines).chain(["lacking"]));
        for row in self.rows() {
            let mut lacking: Vec<&str> =
                row.iter().flat_map(|verdict| &verdict.lacking).map(String::as_str).collect();
            lacking.sort_unstable();
            lacking.dedup();
            let lacking = lacking.join(", ");
            let outcomes = row.iter().map(|verdict| verdict.outcome.name());
            grid.row([row[0].scenario].into_iter().chain(outcomes).chain([lacking.as_str()]));
        }
        grid
    }

    fn totals(&self) -> Grid {
        let names = Outcome::ALL.iter().map(|outcome| outcome.name());
        let mut grid = Grid::new(["engine"].into_iter().chain(names));
        for (engine, verdicts) in self.columns() {
            let counts = Outcome::ALL.iter().map(|outcome| {
                verdicts.iter().filter(|verdict| verdict.outcome == *outcome).count().to_string()
            });
            grid.row([engine.to_owned()].into_iter().chain(counts));
        }
        grid
    }
}

/// Each outcome's name and colour, for [`Grid::table`].
pub(super) fn outcome_styles() -> Vec<(&'static str, Style)> {
    Outcome::ALL.iter().map(|&one| (one.name(), style(one))).collect()
}

pub(super) fn style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Pass => GOOD,
        Outcome::Unsupported | Outcome::Deviation => NOTABLE,
        Outcome::Fail | Outcome::Crash => BAD,
        Outcome::NotBuilt => FAINT,
    }
}

/// All that keeps a verdict from being a plain pass.
pub(super) fn explanation(verdict: &Verdict) -> Vec<String> {
    let mut lines = verdict.problems.clone();
    for gap in &verdict.gaps {
        let missed = verdict.checks.iter().filter(|check| !check.met && check.name == gap.check);
        lines.extend(missed.map(ToString::to_string));
        lines.push(format!("known cause: {}", one_line(&gap.cause)));
    }
    match verdict.outcome {
        Outcome::Unsupported => lines.push(format!("lacks {}", verdict.lacking.join(", "))),
        Outcome::NotBuilt => lines.push("the engine is not built in".to_owned()),
        Outcome::Fail => lines.push(format!("why: {}", verdict.why)),
        Outcome::Pass | Outcome::Deviation | Outcome::Crash => {}
    }
    lines.iter().map(|line| super::escape::printable(line)).collect()
}
