//! `anyphys compare`: runs a scene on every engine, and says what each lacks, where they part and
//! what each costs.

use std::process::ExitCode;
use std::time::Instant;

use anyphys::{BodyKind, Capability, Engine, Error};
use clap::Args;
use serde::Serialize;

use super::html::{self, Html};
use super::options::{Engines, Format, parse_distance};
use super::output::{self, Grid};
use super::recommend;
use super::scene_file::{self, Label, Run, SceneFile, SceneOptions};
use crate::Result;

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    #[command(flatten)]
    engines: Engines,
    /// Two engines have parted once a body is this far from itself
    #[arg(long, value_name = "METRES", default_value_t = 0.1, value_parser = parse_distance)]
    tolerance: f32,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    #[command(flatten)]
    html: Html,
}

#[derive(Serialize)]
pub(super) struct Report {
    /// Which engine to try first, and why.
    pub(super) verdict: String,
    pub(super) file: String,
    pub(super) steps: u32,
    pub(super) dt: f32,
    pub(super) tolerance: f32,
    pub(super) engines: Vec<Column>,
    pub(super) pairs: Vec<Pair>,
}

/// One engine's run.
#[derive(Default, Serialize)]
pub(super) struct Column {
    pub(super) engine: &'static str,
    /// Whether it could hold the scene. If not, the figures are null or empty.
    pub(super) ran: bool,
    pub(super) lacking: Vec<Lack>,
    pub(super) warnings: Vec<String>,
    /// How many of the warnings tell of something that the import approximated or left out.
    pub(super) approximations: usize,
    /// How many tell of something that the run lost.
    pub(super) mishaps: usize,
    pub(super) median_ms: Option<f64>,
    pub(super) p95_ms: Option<f64>,
    /// How many dynamic and soft bodies are still awake at the end.
    pub(super) awake: Option<usize>,
    /// For each step.
    pub(super) step_ms: Vec<f64>,
    /// Of all dynamic and soft bodies after each step, in joules.
    pub(super) kinetic_energy: Vec<f32>,
}

#[derive(Serialize)]
pub(super) struct Lack {
    pub(super) capability: Capability,
    pub(super) note: &'static str,
}

/// How two engines' runs part.
#[derive(Serialize)]
pub(super) struct Pair {
    pub(super) engines: [Engine; 2],
    /// The first step, from 1, after which a body is further from itself than the tolerance.
    pub(super) first_step: Option<u32>,
    pub(super) first_body: Option<Label>,
    /// The body that ends furthest from itself.
    pub(super) last_body: Option<Label>,
    /// The largest distance of a body, a character or a soft body's vertex from itself after each step, in metres.
    pub(super) distances: Vec<f32>,
}

impl Pair {
    /// When they part, with steps of `dt` seconds.
    pub(super) fn parting(&self, dt: f32) -> String {
        self.first_step
            .map_or("never".to_owned(), |step| format!("{:.2} s (step {step})", step as f32 * dt))
    }

    pub(super) fn name(&self) -> String {
        self.engines.map(Engine::name).join(" and ")
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let report = compare(arguments)?;
    for column in &report.engines {
        column
            .warnings
            .iter()
            .for_each(|warning| scene_file::warn(&format!("{}: {warning}", column.engine)));
    }
    output::print(&match arguments.format {
        Format::Json => output::json(&report)?,
        format => text(&report, format),
    })?;
    let name = arguments.scene.file.file_name().unwrap_or_default().to_string_lossy();
    arguments.html.write(&format!("{name} on each engine"), || html::compare::page(&report))?;
    Ok(ExitCode::SUCCESS)
}

fn compare(arguments: &Arguments) -> Result<Report> {
    let options = &arguments.scene;
    let scene = SceneFile::load(options)?;
    let (mut columns, mut runs) = (Vec::new(), Vec::new());
    for engine in arguments.engines.chosen()? {
        let mut lacking = Vec::new();
        for capability in scene.capabilities() {
            let support = anyphys::engine_support(engine, capability)?;
            lacking
                .extend((!support.is_usable()).then_some(Lack { capability, note: support.note }));
        }
        let mut approximations = 0;
        match scene.start(engine) {
            Ok(run) => {
                approximations = run.warnings.len();
                runs.push((columns.len(), run));
            }
            Err(Error::MissingCapabilities { .. } | Error::Unsupported { .. }) => {}
            Err(error) => return Err(scene_file::about(options, error).into()),
        }
        columns.push(Column {
            engine: engine.name(),
            lacking,
            approximations,
            ..Column::default()
        });
    }
    let sides: Vec<_> =
        (0..runs.len()).flat_map(|second| (0..second).map(move |first| [first, second])).collect();
    let pairs = sides.iter().map(|sides| Pair {
        engines: sides.map(|side| runs[side].1.world.engine()),
        first_step: None,
        first_body: None,
        last_body: None,
        distances: Vec::new(),
    });
    let mut pairs: Vec<_> = pairs.collect();
    // The engines take turns, so that a busy machine slows them alike.
    for number in 1..=options.steps {
        for (column, run) in &mut runs {
            let start = Instant::now();
            let step = run.world.step(options.dt)?;
            columns[*column].step_ms.push(start.elapsed().as_secs_f64() * 1e3);
            columns[*column].kinetic_energy.push(kinetic_energy(run));
            run.note(&step);
        }
        for (pair, [first, second]) in pairs.iter_mut().zip(&sides) {
            let (distance, body) = furthest(&runs[*first].1, &runs[*second].1)?;
            if distance > arguments.tolerance && pair.first_step.is_none() {
                (pair.first_step, pair.first_body) = (Some(number), body.clone());
            }
            pair.last_body = body;
            pair.distances.push(distance);
        }
    }
    for (column, run) in runs {
        let column = &mut columns[column];
        let mut times = column.step_ms.clone();
        times.sort_by(f64::total_cmp);
        [column.median_ms, column.p95_ms] =
            [50, 95].map(|share| times.get(times.len() * share / 100).copied());
        let soft = run.world.soft_bodies().filter(|body| body.is_enabled() && !body.is_sleeping());
        (column.ran, column.awake) = (true, Some(awake(&run).count() + soft.count()));
        column.mishaps = run.warnings.len() - column.approximations;
        column.warnings = run.warnings;
    }
    let (file, tolerance) = (options.file.display().to_string(), arguments.tolerance);
    let verdict = recommend::verdict(&columns);
    Ok(Report {
        verdict,
        file,
        steps: options.steps,
        dt: options.dt,
        tolerance,
        engines: columns,
        pairs,
    })
}

fn awake(run: &Run) -> impl Iterator<Item = anyphys::Body<'_>> {
    run.world.awake_bodies().filter(|body| body.kind() == BodyKind::Dynamic)
}

fn kinetic_energy(run: &Run) -> f32 {
    let soft = run.world.soft_bodies().filter(|body| body.is_enabled()).map(|body| {
        let vertices = body.vertex_masses().iter().zip(body.vertex_velocities());
        vertices.map(|(mass, velocity)| mass * velocity.length_squared() / 2.0).sum()
    });
    awake(run).map(|body| body.kinetic_energy()).chain(soft).sum::<f32>() + 0.0
}

fn furthest(first: &Run, second: &Run) -> Result<(f32, Option<Label>)> {
    let mut furthest = (0.0, None);
    let mut compete = |distance: f32, label: &dyn Fn() -> Label| {
        if distance > furthest.0 {
            furthest = (distance, Some(label()));
        }
    };
    let named = |kind: &str, index, user_data| Label {
        node: None,
        name: Some(format!("{kind} {index}")),
        user_data,
        index,
    };
    let [one, other] = [&first.world, &second.world];
    for ((here, label), (there, _)) in first.bodies.iter().zip(&second.bodies) {
        compete(one.body(*here)?.position().distance(other.body(*there)?.position()), &|| {
            label.clone()
        });
    }
    for (index, (here, there)) in one.characters().zip(other.characters()).enumerate() {
        compete(here.position().distance(there.position()), &|| {
            named("character", index, here.user_data())
        });
    }
    for (index, (here, there)) in one.soft_bodies().zip(other.soft_bodies()).enumerate() {
        let vertices = here.vertex_positions().iter().zip(there.vertex_positions());
        let distance = vertices.map(|(here, there)| here.distance(*there)).fold(0.0, f32::max);
        compete(distance, &|| named("soft body", index, here.user_data()));
    }
    Ok(furthest)
}

fn text(report: &Report, format: Format) -> String {
    let draw = |grid: &Grid| {
        if matches!(format, Format::Markdown) { grid.markdown() } else { grid.table(&[]) }
    };
    let mut costs = Grid::new(["engine", "median (ms)", "p95 (ms)", "awake at the end", "lacks"]);
    let mut notes = String::new();
    for column in &report.engines {
        let time = |time: Option<f64>| time.map_or("-".to_owned(), |time| format!("{time:.3}"));
        let awake =
            column.awake.map_or("cannot hold the scene".to_owned(), |count| count.to_string());
        let lacks: Vec<_> = column.lacking.iter().map(|lack| lack.capability.name()).collect();
        costs.row([
            column.engine.to_owned(),
            time(column.median_ms),
            time(column.p95_ms),
            awake,
            lacks.join(", "),
        ]);
        for lack in &column.lacking {
            notes += &format!(
                "\n- {} lacks {}: {}",
                column.engine,
                lack.capability,
                output::one_line(lack.note)
            );
        }
    }
    let parts = format!("part by {} m at", report.tolerance);
    let mut parting =
        Grid::new(["engines", &parts, "first body", "apart at the end (m)", "furthest body"]);
    for pair in &report.pairs {
        let name = |body: &Option<Label>| {
            body.as_ref().map_or("-".to_owned(), |body| format.escape(&body.text()))
        };
        parting.row([
            pair.name(),
            pair.parting(report.dt),
            name(&pair.first_body),
            format!("{:.3}", pair.distances.last().unwrap_or(&0.0)),
            name(&pair.last_body),
        ]);
    }
    let parting =
        if report.pairs.is_empty() { String::new() } else { format!("\n{}", draw(&parting)) };
    format!(
        "{}\n\n{}, {} steps of {:.4} s\n\n{}{parting}{notes}",
        report.verdict,
        format.escape(&report.file),
        report.steps,
        report.dt,
        draw(&costs)
    )
}
