//! `anyphys check`: runs the scenarios on each engine.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyphys::Engine;
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::html::{self, Html};
use super::matrix::Matrix;
use super::options::{Engines, Threads};
use super::output::{self, Grid};
use super::{junit, serve};
use crate::worker::Worker;
use crate::{Ledger, Result, Scenario, Verdict, scenarios};

const TIME_LIMIT: Duration = Duration::from_secs(60);
const HEAVY_TIME_LIMIT: Duration = Duration::from_secs(600);

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    engines: Engines,
    /// Run only scenarios whose name contains TEXT. Repeatable
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Run the slow scenarios too. Without this, one runs only if a filter is its whole name
    #[arg(long)]
    heavy: bool,
    /// List the scenarios instead of running them
    #[arg(long)]
    list: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    #[command(flatten)]
    html: Html,
    /// In a table, also print every check that was met, and each scenario's time
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    threads: Threads,
    /// Call a scenario hung after this long [default: 60, or 600 for a heavy one]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Read each ledger from FOLDER/ENGINE.toml instead of using the one compiled in
    #[arg(long, value_name = "FOLDER")]
    gaps: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
    Markdown,
    Junit,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| *seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("it must be a finite number of seconds above 0")
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let engines = arguments.engines.chosen()?;
    let scenarios = select(arguments)?;
    if arguments.list {
        output::print(&list(&scenarios, arguments.format)?)?;
        return Ok(ExitCode::SUCCESS);
    }

    let mut columns = play_all(&scenarios, &engines, arguments)?;
    for engine in arguments.engines.not_built() {
        let not_built = |scenario| Verdict::not_built(scenario, engine.name());
        columns.push(scenarios.iter().map(not_built).collect());
    }
    let matrix = Matrix::new(columns);
    output::print(&match arguments.format {
        Format::Table => matrix.table(arguments.verbose),
        Format::Json => matrix.json()?,
        Format::Markdown => matrix.markdown(),
        Format::Junit => junit::report(&matrix)?,
    })?;
    arguments.html.write("Conformance", || html::check::page(&matrix))?;
    let as_expected = matrix.verdicts().all(|verdict| verdict.outcome.is_expected());
    Ok(if as_expected { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn select(arguments: &Arguments) -> Result<Vec<Scenario>> {
    let filters = &arguments.filter;
    let matches = |scenario: &Scenario| {
        filters.is_empty() || filters.iter().any(|text| scenario.name.contains(text.as_str()))
    };
    let is_wanted = |scenario: &Scenario| {
        !scenario.heavy || arguments.heavy || filters.iter().any(|text| text == scenario.name)
    };
    let (wanted, heavy): (Vec<_>, Vec<_>) =
        scenarios::all().into_iter().filter(matches).partition(is_wanted);
    if wanted.is_empty() {
        let filters = filters.join("` or `");
        return Err(match heavy.is_empty() {
            true => format!("no scenario's name contains `{filters}`: see `anyphys check --list`"),
            false => format!("only heavy scenarios match `{filters}`: add --heavy"),
        }
        .into());
    }
    if !heavy.is_empty() {
        eprintln!("Heavy scenarios left out: {}. Add --heavy to include them.", heavy.len());
    }
    Ok(wanted)
}

fn list(scenarios: &[Scenario], format: Format) -> Result<String> {
    let needs = |scenario: &Scenario| -> Vec<&str> {
        scenario.capabilities.iter().map(|capability| capability.name()).collect()
    };
    match format {
        Format::Table => Ok(scenarios.iter().map(|one| format!("{}\n", one.name)).collect()),
        Format::Json => {
            let entries = scenarios.iter().map(|scenario| {
                json!({
                    "scenario": scenario.name,
                    "area": scenario.area(),
                    "why": scenario.why,
                    "capabilities": needs(scenario),
                    "heavy": scenario.heavy,
                    "threaded": scenario.threaded,
                })
            });
            output::json(&json!({ "scenarios": entries.collect::<Vec<_>>() }))
        }
        Format::Markdown => {
            let mut grid = Grid::new(["Scenario", "Why its answer is right", "Needs"]);
            for scenario in scenarios {
                grid.row([scenario.name, scenario.why, &needs(scenario).join(", ")]);
            }
            Ok(grid.markdown())
        }
        Format::Junit => Err("--list has no junit format: use table, json or markdown".into()),
    }
}

fn ledger(engine: Engine, arguments: &Arguments) -> Result<Ledger> {
    let Some(folder) = &arguments.gaps else {
        return Ok(Ledger::embedded(engine));
    };
    let path = folder.join(format!("{}.toml", engine.name()));
    let read = || -> Result<Ledger> {
        let ledger = Ledger::parse(&fs::read_to_string(&path)?)?;
        match ledger.gaps().iter().find(|gap| scenarios::find(&gap.scenario).is_none()) {
            Some(gap) => Err(format!("there is no scenario {}", gap.scenario).into()),
            None => Ok(ledger),
        }
    };
    read().map_err(|error| format!("cannot read the ledger {}: {error}", path.display()).into())
}

/// One column of verdicts for each engine. The engines run side by side, a child process each.
fn play_all(
    scenarios: &[Scenario],
    engines: &[Engine],
    arguments: &Arguments,
) -> Result<Vec<Vec<Verdict>>> {
    let ledgers = engines.iter().map(|engine| ledger(*engine, arguments));
    let ledgers = ledgers.collect::<Result<Vec<_>>>()?;
    let style = ProgressStyle::with_template("{elapsed:>3} {bar:30} {pos}/{len} {wide_msg}")?;
    let progress = &ProgressBar::new((scenarios.len() * engines.len()) as u64).with_style(style);
    progress.enable_steady_tick(Duration::from_millis(250));
    let columns = thread::scope(|scope| {
        let threads: Vec<_> = (engines.iter().zip(&ledgers))
            .map(|(&engine, ledger)| {
                scope.spawn(move || play_column(scenarios, engine, ledger, arguments, progress))
            })
            .collect();
        let results = threads.into_iter().map(|thread| thread.join());
        results
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    progress.finish_and_clear();
    columns
}

fn play_column(
    scenarios: &[Scenario],
    engine: Engine,
    ledger: &Ledger,
    arguments: &Arguments,
    progress: &ProgressBar,
) -> Result<Vec<Verdict>> {
    let mut worker = Worker::new(serve::command(engine, &arguments.threads)?);
    let mut column = Vec::new();
    for scenario in scenarios {
        let label = format!("{} on {}", scenario.name, engine.name());
        progress.set_message(label.clone());
        let usual_limit = if scenario.heavy { HEAVY_TIME_LIMIT } else { TIME_LIMIT };
        let start = Instant::now();
        let record = worker
            .play(scenario, arguments.time_limit.unwrap_or(usual_limit))
            .map_err(|error| format!("cannot start a child process: {error}"))?;
        let mut verdict = Verdict::judge(scenario, engine.name(), record, ledger);
        verdict.seconds = Some(start.elapsed().as_secs_f64());
        for line in worker.printed() {
            progress.suspend(|| eprintln!("{label}: {line}"));
        }
        column.push(verdict);
        progress.inc(1);
    }
    Ok(column)
}
