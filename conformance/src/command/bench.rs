//! `anyphys bench`: the speed of each engine through anyphys, beside the raw engine.

use std::process::ExitCode;
use std::time::Instant;

use anyphys::Engine;
use anyphys_twins::{Plan, Simulation, process};
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::html::{self, Html};
use super::options::{Engines, Format, Threads};
use super::output::{self, BAD, GOOD, Grid, NOTABLE};
use crate::Result;
use crate::bench::{self, Quality, Report, Row, Scene, Settings};

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    engines: Engines,
    /// Only the scene of this name, or else those whose names contain it. Repeatable
    #[arg(long = "filter", value_name = "TEXT")]
    filters: Vec<String>,
    /// Print the scenes and time nothing
    #[arg(long)]
    list: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    #[command(flatten)]
    html: Html,
    #[command(flatten)]
    threads: Threads,
    /// Fresh worlds for each side [default: each scene's own, mostly 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    repeats: Option<u32>,
    /// Timed samples in each world, after its warm-up [default: each scene's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    samples: Option<u32>,
    /// What to measure
    #[arg(long, value_enum, default_value_t = Clock::Wall)]
    clock: Clock,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Clock {
    /// The time that passes
    Wall,
    /// The processor time of all threads, which is steadier on a busy machine (Linux only)
    Processor,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let scenes = select(&arguments.filters)?;
    let engines = arguments.engines.chosen()?;
    if arguments.list {
        output::print(&list(&scenes, arguments.format)?)?;
        return Ok(ExitCode::SUCCESS);
    }
    if arguments.clock == Clock::Processor && process::processor_ms().is_none() {
        return Err("this system does not tell processor time: use `--clock wall`".into());
    }
    if cfg!(debug_assertions) {
        let advice = "this build has debug assertions, so it makes anyphys look slower than it is; \
                      use `cargo xtask bench`, or build with `--release`";
        anstream::eprintln!("{}: {advice}", output::paint("warning", NOTABLE));
    }
    let report = measure(&scenes, &engines, arguments)?;
    output::print(&match arguments.format {
        Format::Json => output::json(&report)?,
        Format::Table => grid(&report).table(&[("yes", GOOD), ("no", BAD)]) + &notes(&report),
        Format::Markdown => grid(&report).markdown() + &notes(&report),
    })?;
    arguments.html.write("Benchmarks", || html::bench::page(&report))?;
    Ok(ExitCode::SUCCESS)
}

fn select(filters: &[String]) -> Result<Vec<Scene>> {
    let all = bench::scenes();
    let picks = |filter: &String, scene: &Scene| match all.iter().any(|one| one.name == *filter) {
        true => scene.name == *filter,
        false => scene.name.contains(filter),
    };
    if let Some(idle) = filters.iter().find(|filter| !all.iter().any(|scene| picks(filter, scene)))
    {
        return Err(format!("no scene's name contains {idle:?}: see `anyphys bench --list`").into());
    }
    let is_wanted =
        |scene: &&Scene| filters.is_empty() || filters.iter().any(|filter| picks(filter, scene));
    Ok(all.iter().filter(is_wanted).cloned().collect())
}

fn list(scenes: &[Scene], format: Format) -> Result<String> {
    let mut grid = Grid::new(["scene", "size", "times"]);
    for scene in scenes {
        grid.row([&scene.name, &scene.size.to_string(), scene.summary]);
    }
    let entry = |Scene { name, size, summary, .. }: &Scene| serde_json::json!({"scene": name, "size": size, "summary": summary});
    match format {
        Format::Table => Ok(grid.table(&[])),
        Format::Markdown => Ok(grid.markdown()),
        Format::Json => {
            output::json(&serde_json::json!({"scenes": Vec::from_iter(scenes.iter().map(entry))}))
        }
    }
}

fn twin(
    engine: Engine,
    plan: &Plan,
    threads: u32,
) -> anyphys::Result<Option<Box<dyn Simulation + '_>>> {
    // SAFETY: the command uses the engines from its main thread alone.
    unsafe { anyphys_twins::twin(engine, plan, threads) }
}

fn measure(scenes: &[Scene], engines: &[Engine], arguments: &Arguments) -> Result<Report> {
    let start = Instant::now();
    let now = || match arguments.clock {
        Clock::Wall => start.elapsed().as_secs_f64() * 1e3,
        Clock::Processor => process::processor_ms().unwrap_or(f64::NAN),
    };
    let mut settings = Settings::new(&now);
    settings.threads = arguments.threads.count;
    (settings.repeats, settings.samples) = (arguments.repeats, arguments.samples);
    settings.twins = Some(&twin);

    // It has no ticker, which would be another thread at work.
    let progress = ProgressBar::new((scenes.len() * engines.len()) as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?);
    let mut report = Report::default();
    for (scene, &engine) in scenes.iter().flat_map(|one| engines.iter().map(move |on| (one, on))) {
        let task = format!("{} on {engine}", scene.name);
        progress.set_message(task.clone());
        let row = scene.measure(engine, &settings);
        report.results.push(row.map_err(|error| format!("{task}: {error}"))?);
        progress.inc(1);
    }
    progress.finish_and_clear();
    Ok(report)
}

/// Three significant digits, or all before the point.
fn figure(value: f64) -> String {
    let decimals = if value > 0.0 { (2.0 - value.log10().floor()).clamp(0.0, 4.0) } else { 0.0 };
    format!("{value:.*}", decimals as usize)
}

fn grid(report: &Report) -> Grid {
    let mut grid = Grid::new([
        "scene", "engine", "threads", "ms", "p95", "raw ms", "ratio", "MB", "raw MB", "drift mm",
        "depth mm", "lost", "healthy",
    ]);
    let cell = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
    let megabytes =
        |bytes: Option<u64>| cell(bytes.map(|bytes| format!("{:.1}", bytes as f64 / 1e6)));
    let millimetres =
        |metres: Option<f32>| cell(metres.map(|metres| format!("{:.1}", metres * 1e3)));
    for row in &report.results {
        grid.row([
            row.scene.clone(),
            row.engine.name().to_owned(),
            row.threads.to_string(),
            figure(row.median_ms),
            figure(row.p95_ms),
            cell(row.raw_median_ms.map(figure)),
            cell(row.ratio.map(|ratio| format!("{ratio:.2}"))),
            megabytes(row.memory_bytes),
            megabytes(row.raw_memory_bytes),
            millimetres(row.quality.drift),
            millimetres(row.quality.penetration),
            row.quality.lost.to_string(),
            if row.healthy { "yes" } else { "no" }.to_owned(),
        ]);
    }
    grid
}

/// What was not healthy, and how the alternatives did.
fn notes(report: &Report) -> String {
    let lines = |row: &Row| {
        let alternatives = row.alternatives.iter().map(|other| {
            let verdict = match other.ratio {
                Some(ratio) if ratio >= 1.0 => format!("{} times as fast", figure(ratio)),
                Some(ratio) => format!("{} times as slow", figure(ratio.recip())),
                None => "not healthy".to_owned(),
            };
            let Quality { drift, penetration, .. } = other.quality;
            let length = |(name, metres): (&str, Option<f32>)| {
                Some(format!(", {name} {:.1} mm", metres? * 1e3))
            };
            let lengths: String =
                [("drift", drift), ("depth", penetration)].into_iter().filter_map(length).collect();
            format!("{}: {} ms, {verdict}{lengths}", other.name, figure(other.median_ms))
        });
        let texts = row.problems.iter().cloned().chain(alternatives);
        texts.map(|text| format!("\n- {} on {}, {text}", row.scene, row.engine)).collect::<String>()
    };
    report.results.iter().map(lines).collect()
}
