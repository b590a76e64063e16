//! `anyphys check`: runs the scenarios and the families on each engine.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyphys::Engine;
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::agreement::Agreement;
use super::html::{self, Html};
use super::matrix::Matrix;
use super::options::{Engines, Threads, Variation};
use super::report::Report;
use super::selection::{Job, Selection};
use super::{junit, output, serve};
use crate::agreement::{self, FamilyLedger, Judge, Spread};
use crate::worker::Worker;
use crate::{Ledger, Record, Result, Verdict, scenarios};

const TIME_LIMIT: Duration = Duration::from_secs(60);
const HEAVY_TIME_LIMIT: Duration = Duration::from_secs(600);

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    engines: Engines,
    /// Run only scenarios and families whose name contains TEXT. Repeatable
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Run the slow ones too. Without this, one runs only if a filter is its whole name
    #[arg(long)]
    heavy: bool,
    /// Leave out the families of the area `agreement`, which take most of the time
    #[arg(long)]
    no_families: bool,
    /// List the scenarios and the families instead of running them
    #[arg(long)]
    list: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    #[command(flatten)]
    html: Html,
    /// In a table, also print every check that was met, and each time and each family's figures
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    variation: Variation,
    /// Call a scenario hung after this long [default: 60, or 600 for a heavy one or with --crowd]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Read each ledger from FOLDER/ENGINE.toml, and FOLDER/agreement.toml if it exists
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
    let mut selection = Selection::new(&arguments.filter, arguments.heavy, !arguments.no_families)?;
    if arguments.list {
        output::print(&match arguments.format {
            Format::Table => selection.names(),
            Format::Json => selection.json()?,
            Format::Markdown => selection.markdown(),
            Format::Junit => Err("--list has no junit format: use table, json or markdown")?,
        })?;
        return Ok(ExitCode::SUCCESS);
    }
    if engines.len() == 1 {
        selection.leave_out_comparisons()?;
    }

    let report = play_and_judge(&selection, &engines, arguments)?;
    output::print(&match arguments.format {
        Format::Table => report.table(arguments.verbose),
        Format::Json => report.json()?,
        Format::Markdown => report.markdown(),
        Format::Junit => junit::report(&report)?,
    })?;
    arguments.html.write("Conformance", || html::check::page(&report))?;
    Ok(if report.failures() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn play_and_judge(
    selection: &Selection,
    engines: &[Engine],
    arguments: &Arguments,
) -> Result<Report> {
    let Selection { scenarios, families } = selection;
    let ledgers = engines.iter().map(|engine| ledger(*engine, arguments));
    let ledgers = ledgers.collect::<Result<Vec<_>>>()?;
    let conditions = arguments.variation.conditions();
    let judge = Judge::new(family_ledger(arguments)?, conditions);

    let (mut columns, mut spreads) = (Vec::new(), vec![Vec::new(); families.len()]);
    let played = play_all(selection, engines, arguments)?;
    for ((engine, ledger), played) in engines.iter().zip(&ledgers).zip(played) {
        let mut played = played.into_iter();
        let verdicts = scenarios.iter().zip(&mut played).map(|(scenario, (record, seconds))| {
            let verdict = Verdict::judge(scenario, engine.name(), record, ledger);
            Verdict { seconds: Some(seconds), ..verdict }
        });
        columns.push(verdicts.collect());
        for (row, (record, seconds)) in spreads.iter_mut().zip(played) {
            let mut spread = Spread::new(engine.name(), record);
            spread.seconds = Some(seconds);
            row.push(spread);
        }
    }
    for engine in arguments.engines.not_built() {
        let not_built = |scenario| Verdict::not_built(scenario, engine.name());
        columns.push(scenarios.iter().map(not_built).collect());
    }
    let findings = families.iter().zip(spreads).map(|(family, row)| judge.judge(family, row));
    Ok(Report {
        matrix: (!scenarios.is_empty()).then(|| Matrix::new(columns)),
        agreement: (!families.is_empty()).then(|| Agreement::new(findings.collect(), conditions)),
    })
}

fn ledger(engine: Engine, arguments: &Arguments) -> Result<Ledger> {
    let Some(folder) = &arguments.gaps else {
        return Ok(Ledger::embedded(engine));
    };
    read_ledger(&folder.join(format!("{}.toml", engine.name())), |text| {
        let ledger = Ledger::parse(text)?;
        match ledger.gaps().iter().find(|gap| scenarios::find(&gap.scenario).is_none()) {
            Some(gap) => Err(format!("there is no scenario {}", gap.scenario).into()),
            None => Ok(ledger),
        }
    })
}

/// A folder that has only the engines' ledgers leaves this one as it was compiled in.
fn family_ledger(arguments: &Arguments) -> Result<FamilyLedger> {
    let path = arguments.gaps.as_ref().map(|folder| folder.join("agreement.toml"));
    let Some(path) = path.filter(|path| path.exists()) else {
        return Ok(FamilyLedger::embedded());
    };
    read_ledger(&path, |text| {
        let ledger = FamilyLedger::parse(text)?;
        match ledger.entries().iter().find(|entry| agreement::find(&entry.name).is_none()) {
            Some(entry) => Err(format!("there is no family {}", entry.name).into()),
            None => Ok(ledger),
        }
    })
}

fn read_ledger<T>(path: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
    let read = || parse(&fs::read_to_string(path)?);
    read().map_err(|error| format!("cannot read the ledger {}: {error}", path.display()).into())
}

/// The record of each of a selection's jobs on one engine, with its wall time in seconds.
type Column = Vec<(Record, f64)>;

/// One column for each engine. The engines run side by side, a child process each.
fn play_all(
    selection: &Selection,
    engines: &[Engine],
    arguments: &Arguments,
) -> Result<Vec<Column>> {
    let style = ProgressStyle::with_template("{elapsed:>3} {bar:30} {pos}/{len} {wide_msg}")?;
    let length = selection.jobs().count() * engines.len();
    let progress = &ProgressBar::new(length as u64).with_style(style);
    progress.enable_steady_tick(Duration::from_millis(250));
    let columns = thread::scope(|scope| {
        let threads: Vec<_> = (engines.iter())
            .map(|&engine| scope.spawn(move || play_column(selection, engine, arguments, progress)))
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
    selection: &Selection,
    engine: Engine,
    arguments: &Arguments,
    progress: &ProgressBar,
) -> Result<Column> {
    let conditions = arguments.variation.conditions();
    let mut worker = Worker::new(serve::command(engine, &arguments.threads, conditions)?);
    let mut column = Vec::new();
    for Job { name, heavy } in selection.jobs() {
        let label = format!("{name} on {}", engine.name());
        progress.set_message(label.clone());
        // A crowd costs far more than most of the scenes that it stands beside.
        let usual_limit = if heavy || conditions.crowd { HEAVY_TIME_LIMIT } else { TIME_LIMIT };
        let start = Instant::now();
        let record = worker
            .ask(name, arguments.time_limit.unwrap_or(usual_limit))
            .map_err(|error| format!("cannot start a child process: {error}"))?;
        column.push((record, start.elapsed().as_secs_f64()));
        for line in worker.printed() {
            progress.suspend(|| eprintln!("{label}: {}", super::escape::printable(line)));
        }
        progress.inc(1);
    }
    Ok(column)
}
