//! Which scenarios and families `check` plays, and their list.

use serde_json::json;

use super::output::{self, Grid};
use crate::agreement::{self, Family};
use crate::{Result, Scenario, scenarios};

/// A scenario or a family, as far as playing it in a child process goes.
pub(super) struct Job {
    pub(super) name: &'static str,
    pub(super) heavy: bool,
}

/// What a call asks for: at least one scenario or family.
pub(super) struct Selection {
    pub(super) scenarios: Vec<Scenario>,
    pub(super) families: Vec<Family>,
}

impl Selection {
    /// All whose name contains one of `filters`, or all if there are none.
    pub(super) fn new(filters: &[String], with_heavy: bool, with_families: bool) -> Result<Self> {
        let mut left_out = 0;
        let mut is_wanted = |name: &str, heavy: bool| {
            let matches = filters.is_empty() || filters.iter().any(|text| name.contains(text));
            let is_allowed = !heavy || with_heavy || filters.iter().any(|text| text == name);
            left_out += u32::from(matches && !is_allowed);
            matches && is_allowed
        };
        let mut selection = Self { scenarios: scenarios::all(), families: agreement::all() };
        selection.scenarios.retain(|scenario| is_wanted(scenario.name, scenario.heavy));
        selection.families.retain(|family| with_families && is_wanted(family.name, family.heavy));
        if selection.is_empty() {
            let filters = filters.join("` or `");
            return Err(match left_out {
                0 => format!("no scenario's name contains `{filters}`: see `anyphys check --list`"),
                _ => format!("only heavy scenarios match `{filters}`: add --heavy"),
            }
            .into());
        }
        if left_out > 0 {
            eprintln!("Heavy scenarios left out: {left_out}. Add --heavy to include them.");
        }
        Ok(selection)
    }

    /// Drops the families that have no range, and so cannot be judged on one engine.
    pub(super) fn leave_out_comparisons(&mut self) -> Result {
        let left_out = self.families.extract_if(.., |family| family.rule.range().is_none()).count();
        if self.is_empty() {
            return Err("these families only compare engines: use two or more".into());
        }
        if left_out > 0 {
            eprintln!("Families left out, since they need two engines: {left_out}.");
        }
        Ok(())
    }

    fn is_empty(&self) -> bool {
        self.jobs().next().is_none()
    }

    /// The scenarios, and then the families.
    pub(super) fn jobs(&self) -> impl Iterator<Item = Job> {
        let scenarios = self.scenarios.iter().map(|one| Job { name: one.name, heavy: one.heavy });
        scenarios.chain(self.families.iter().map(|one| Job { name: one.name, heavy: one.heavy }))
    }

    /// A name on each line.
    pub(super) fn names(&self) -> String {
        self.jobs().map(|job| job.name.to_owned() + "\n").collect()
    }

    pub(super) fn json(&self) -> Result<String> {
        let scenarios = self.scenarios.iter().map(|scenario| {
            json!({
                "scenario": scenario.name,
                "area": scenario.area(),
                "why": scenario.why,
                "capabilities": needs(scenario),
                "heavy": scenario.heavy,
                "threaded": scenario.threaded,
            })
        });
        let families = self.families.iter().map(|family| {
            json!({
                "family": family.name,
                "figure": family.figure,
                "why": family.why,
                "rule": family.rule,
                "seeds": family.seeds,
                "heavy": family.heavy,
            })
        });
        output::json(&json!({
            "scenarios": Vec::from_iter(scenarios),
            "families": Vec::from_iter(families),
        }))
    }

    pub(super) fn markdown(&self) -> String {
        let mut scenarios = Grid::new(["Scenario", "Why its answer is right", "Needs"]);
        for scenario in &self.scenarios {
            scenarios.row([scenario.name, scenario.why, &needs(scenario).join(", ")]);
        }
        let mut families = Grid::new(["Family", "Scene", "Figure", "Right"]);
        for family in &self.families {
            families.row([family.name, family.why, family.figure, &family.rule.to_string()]);
        }
        let grids = [(scenarios, self.scenarios.len()), (families, self.families.len())];
        let filled = grids.iter().filter(|(_, rows)| *rows > 0);
        filled.map(|(grid, _)| grid.markdown() + "\n").collect()
    }
}

fn needs(scenario: &Scenario) -> Vec<&'static str> {
    scenario.capabilities.iter().map(|capability| capability.name()).collect()
}
