//! `anyphys simulate`: runs a scene on one engine and prints where everything ends.

use std::process::ExitCode;

use anyphys::{BodyKind, Engine, Quat, Vec3};
use clap::Args;
use serde::Serialize;

use super::options::{Engines, Format};
use super::output::{self, Grid};
use super::scene_file::{self, Label, SceneFile, SceneOptions};
use crate::Result;

#[derive(Args)]
#[command(mut_arg("named", |engine| engine.help("The engine to use [default: the first built in of jolt, physx, rapier]")))]
pub(super) struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    #[command(flatten)]
    engines: Engines,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    engine: Engine,
    steps: u32,
    warnings: Vec<String>,
    bodies: Vec<Ending>,
}

#[derive(Serialize)]
struct Ending {
    #[serde(flatten)]
    label: Label,
    kind: BodyKind,
    mass: f32,
    position: Vec3,
    rotation: Quat,
    linear_velocity: Vec3,
    angular_velocity: Vec3,
    sleeping: bool,
    enabled: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let options = &arguments.scene;
    let engine = arguments.engines.chosen()?[0];
    if arguments.engines.named().iter().any(|&named| named != engine) {
        return Err("`simulate` runs one engine: name one, or use `anyphys compare`".into());
    }
    let mut run = SceneFile::load(options)?
        .start(engine)
        .map_err(|error| scene_file::about(options, error))?;
    for _ in 0..options.steps {
        let step = run.world.step(options.dt)?;
        run.note(&step);
    }
    run.warnings.iter().for_each(|warning| scene_file::warn(warning));
    let bodies = run.bodies.into_iter().map(|(id, label)| {
        let body = run.world.body(id)?;
        Ok(Ending {
            label,
            kind: body.kind(),
            mass: body.mass(),
            position: body.position(),
            rotation: body.rotation(),
            linear_velocity: body.linear_velocity(),
            angular_velocity: body.angular_velocity(),
            sleeping: body.is_sleeping(),
            enabled: body.is_enabled(),
        })
    });
    let bodies = bodies.collect::<Result<_>>()?;
    let report = Report { engine, steps: options.steps, warnings: run.warnings, bodies };
    let title = format!("{engine}, after {} steps of {:.4} s", options.steps, options.dt);
    output::print(&match arguments.format {
        Format::Json => output::json(&report)?,
        Format::Table => format!("{title}\n\n{}", grid(&report, arguments.format).table(&[])),
        Format::Markdown => format!("{title}\n\n{}", grid(&report, arguments.format).markdown()),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn grid(report: &Report, format: Format) -> Grid {
    let mut grid =
        Grid::new(["body", "state", "mass (kg)", "position (m)", "speed (m/s)", "spin (rad/s)"]);
    for body in &report.bodies {
        let state = match body.kind {
            _ if !body.enabled => "disabled",
            _ if body.sleeping => "asleep",
            BodyKind::Dynamic => "awake",
            BodyKind::Kinematic => "kinematic",
            BodyKind::Fixed => "fixed",
        };
        grid.row([
            format.escape(&body.label.text()),
            state.to_owned(),
            if body.kind == BodyKind::Dynamic {
                format!("{:.3}", body.mass)
            } else {
                String::new()
            },
            format!("{:.3}", body.position),
            format!("{:.3}", body.linear_velocity.length()),
            format!("{:.3}", body.angular_velocity.length()),
        ]);
    }
    grid
}
