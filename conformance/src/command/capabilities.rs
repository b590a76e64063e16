//! `anyphys capabilities`: what each engine supports.

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyphys::{Capability, Engine, Support, SupportLevel};
use clap::Args;
use serde::Serialize;

use super::options::{Engines, Format};
use super::output::{self, BAD, GOOD, Grid, NOTABLE, one_line};
use crate::{Ledger, Result};

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    engines: Engines,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
}

/// All that one engine says of itself.
struct Column {
    engine: Engine,
    version: &'static str,
    support: BTreeMap<Capability, Support>,
}

impl Column {
    fn ask(engine: Engine) -> Result<Self> {
        let version = anyphys::engine_info(engine)?.version;
        let answer = |&one| Ok((one, anyphys::engine_support(engine, one)?));
        let support = Capability::ALL.iter().map(answer).collect::<Result<_>>()?;
        Ok(Self { engine, version, support })
    }

    fn title(&self) -> String {
        format!("{} {}", self.engine, self.version)
    }

    fn notes(&self) -> impl Iterator<Item = (&Capability, &Support)> {
        self.support.iter().filter(|(_, support)| !support.note.is_empty())
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let columns = arguments.engines.chosen()?.into_iter().map(Column::ask);
    let columns = columns.collect::<Result<Vec<_>>>()?;
    output::print(&match arguments.format {
        Format::Table => table(&columns),
        Format::Json => json(&columns)?,
        Format::Markdown => markdown(&columns),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn levels(columns: &[Column], capability: Capability) -> impl Iterator<Item = String> {
    columns.iter().map(move |column| column.support[&capability].level.name().to_owned())
}

fn table(columns: &[Column]) -> String {
    let titles = columns.iter().map(Column::title);
    let mut grid = Grid::new(["capability".to_owned()].into_iter().chain(titles));
    for &capability in Capability::ALL {
        grid.row([capability.name().to_owned()].into_iter().chain(levels(columns, capability)));
    }
    let mut text = grid.table(&[
        (SupportLevel::Native.name(), GOOD),
        (SupportLevel::Emulated.name(), GOOD),
        (SupportLevel::Approximate.name(), NOTABLE),
        (SupportLevel::Unsupported.name(), BAD),
    ]);
    for column in columns {
        let is_limited = |(_, support): &(_, &Support)| {
            matches!(support.level, SupportLevel::Approximate | SupportLevel::Unsupported)
        };
        let lines: String = (column.notes().filter(is_limited))
            .map(|(capability, support)| format!("  {capability}: {}\n", one_line(support.note)))
            .collect();
        if !lines.is_empty() {
            text += &format!("\nLimits of {}\n{lines}", column.engine);
        }
    }
    text
}

fn json(columns: &[Column]) -> Result<String> {
    #[derive(Serialize)]
    struct Answer {
        support: SupportLevel,
        note: &'static str,
    }
    #[derive(Serialize)]
    struct Entry {
        engine: Engine,
        version: &'static str,
        capabilities: BTreeMap<Capability, Answer>,
    }
    let entries = columns.iter().map(|column| Entry {
        engine: column.engine,
        version: column.version,
        capabilities: (column.support.iter())
            .map(|(&name, support)| (name, Answer { support: support.level, note: support.note }))
            .collect(),
    });
    output::json(&BTreeMap::from([("engines", entries.collect::<Vec<_>>())]))
}

const INTRODUCTION: &str = "\
# Features by engine

This page is generated: `cargo xtask compare capabilities --format markdown > docs/features.md`.

- **native**: the engine does it.
- **emulated**: anyphys does it, written once above the engines.
- **approximate**: it works, but less exactly than the contract asks.
- **unsupported**: using it returns `Error::Unsupported`.

What is not listed here works on every engine. A game asks with `World::support`, or insists with
`WorldDesc::require`.
";

/// The page `docs/features.md`.
fn markdown(columns: &[Column]) -> String {
    let header = ["Capability", "What it is"].map(String::from);
    let mut grid = Grid::new(header.into_iter().chain(columns.iter().map(Column::title)));
    for &capability in Capability::ALL {
        let start = [format!("`{capability}`"), capability.description().to_owned()];
        grid.row(start.into_iter().chain(levels(columns, capability)));
    }
    let mut text = format!("{INTRODUCTION}\n{}", grid.markdown());
    for column in columns {
        let mut notes = Grid::new(["Capability", "Support", "Note"]);
        for (capability, support) in column.notes() {
            notes.row([&format!("`{capability}`"), support.level.name(), support.note]);
        }
        text += &format!("\n## {}\n\n{}\n", column.engine, notes.markdown());
        text += &deviations(&Ledger::embedded(column.engine));
    }
    text
}

fn deviations(ledger: &Ledger) -> String {
    if ledger.gaps().is_empty() {
        return "It has no known deviation.\n".to_owned();
    }
    let mut grid = Grid::new(["Scenario", "Check", "Measures", "Cause"]);
    for gap in ledger.gaps() {
        let bounds = format!("{} to {}", gap.min, gap.max);
        grid.row([&format!("`{}`", gap.scenario), &gap.check, &bounds, &gap.cause]);
    }
    format!("Known deviations:\n\n{}", grid.markdown())
}
