//! The results of the families, as a table, Markdown or JSON.

use serde::Serialize;

use super::matrix::{outcome_styles, style};
use super::output::{FAINT, Grid, one_line, paint};
use crate::Outcome;
use crate::agreement::{Conditions, Finding, Spread};

/// The findings of one run, all with the same engines in the same order.
#[derive(Serialize)]
pub(super) struct Agreement {
    #[serde(flatten)]
    conditions: Conditions,
    /// How many families hold. One that the ledger excuses does not.
    agree: usize,
    families: Vec<Finding>,
}

impl Agreement {
    /// There must be at least one finding.
    pub(super) fn new(families: Vec<Finding>, conditions: Conditions) -> Self {
        let agree = families.iter().filter(|finding| finding.holds).count();
        Self { conditions, agree, families }
    }

    pub(super) fn findings(&self) -> &[Finding] {
        &self.families
    }

    /// The headline figure.
    pub(super) fn tally(&self) -> String {
        format!("{} of {} families agree", self.agree, self.families.len())
    }

    pub(super) fn table(&self) -> String {
        self.grid().table(&outcome_styles())
    }

    /// What goes under the table: the failures, and then the tally. The row of a deviation says
    /// all but its cause, which is left to `verbose`.
    pub(super) fn notes(&self, verbose: bool) -> String {
        let mut shown = Vec::from_iter(&self.families);
        shown.retain(|finding| verbose || !finding.outcome.is_expected());
        shown.sort_by_key(|finding| !finding.outcome.is_expected());
        let mut text = String::new();
        for finding in shown {
            let outcome = paint(finding.outcome.name(), style(finding.outcome));
            text += &format!("\n{outcome}: {}\n", finding.family);
            let mut lines = explanation(finding);
            if verbose {
                lines.extend(finding.engines.iter().map(|spread| paint(&samples(spread), FAINT)));
            }
            text.extend(
                lines.iter().flat_map(|line| line.lines()).map(|line| format!("  {line}\n")),
            );
        }
        format!("{text}\n{}\n", self.tally())
    }

    pub(super) fn markdown(&self) -> String {
        let mut text = format!("## Agreement\n\n{}", self.grid().markdown());
        for finding in self.families.iter().filter(|finding| finding.outcome != Outcome::Pass) {
            text += &format!("\n**{}**: `{}`\n\n", finding.outcome.name(), finding.family);
            text.extend(
                explanation(finding)
                    .iter()
                    .map(|line| format!("- {}\n", super::escape::markdown(line))),
            );
        }
        format!("{text}\n{}\n", self.tally())
    }

    /// A row for each family: each engine's mean and standard deviation, and what is right.
    fn grid(&self) -> Grid {
        let engines = self.families[0].engines.iter().map(|spread| spread.engine.as_str());
        let header = ["family", "outcome"].into_iter().chain(engines).chain(["right", "figure"]);
        let mut grid = Grid::new(header);
        for finding in &self.families {
            let cells = finding.engines.iter().map(|spread| {
                let mark = if finding.rule.miss_of(spread).is_some() { " !" } else { "" };
                format!("{:.3} ±{:.3}{mark}", spread.mean, spread.deviation)
            });
            let start = [short_name(finding), finding.outcome.name()].map(String::from);
            let end = [finding.rule.to_string(), finding.figure.to_owned()];
            grid.row(start.into_iter().chain(cells).chain(end));
        }
        grid
    }
}

/// A family's name without its area.
pub(super) fn short_name(finding: &Finding) -> &'static str {
    finding.family.strip_prefix("agreement/").unwrap_or(finding.family)
}

/// All that keeps a finding from being a plain pass.
pub(super) fn explanation(finding: &Finding) -> Vec<String> {
    let cause = finding.cause.iter().map(|cause| format!("known cause: {}", one_line(cause)));
    let why = (finding.outcome == Outcome::Fail).then(|| format!("why: {}", finding.why));
    let lines = finding.problems.iter().cloned().chain(cause).chain(why);
    lines.map(|line| super::escape::printable(&line)).collect()
}

fn samples(spread: &Spread) -> String {
    let figures = spread.samples.iter().map(|sample| format!(" {sample:.3}"));
    let seconds = spread.seconds.unwrap_or(0.0);
    format!("{} ({seconds:.2} s):{}", spread.engine, String::from_iter(figures))
}
