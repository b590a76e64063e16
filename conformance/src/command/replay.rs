//! `anyphys replay`: plays a recording, and names the first step and body that differ.

use std::path::PathBuf;
use std::process::ExitCode;

use anyphys::{Difference, Engine, Replay};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::options::{Engines, Format, parse_distance};
use super::output::{self, BAD, GOOD, Grid};
use super::scene_file::warn;
use crate::Result;

#[derive(Args)]
#[command(mut_arg("named", |engine| engine.help("An engine to replay on. Repeatable [default: the one that recorded]")))]
pub(super) struct Arguments {
    /// A recording
    file: PathBuf,
    #[command(flatten)]
    engines: Engines,
    /// Where the bits cannot be the same, a body differs once it is this far off
    #[arg(long, value_name = "METRES", default_value_t = 0.1, value_parser = parse_distance)]
    tolerance: f32,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
}

#[derive(Serialize)]
struct Outcome {
    engine: Engine,
    recorded_engine: Engine,
    /// How many steps were replayed.
    steps: u64,
    /// Whether they were compared bit for bit, not by the tolerance.
    exact: bool,
    /// Whether another version of anyphys, or one for another platform, recorded it.
    other_build: bool,
    cut_short: bool,
    /// The first step, from 1, that differs.
    first_step: Option<u64>,
    /// The body furthest off in it; none if only something else differs.
    body: Option<Body>,
}

#[derive(Serialize)]
struct Body {
    id: u64,
    user_data: u64,
    distance: f32,
    angle: f32,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let engines = match arguments.engines.named() {
        [] => vec![None],
        _ => arguments.engines.chosen()?.into_iter().map(Some).collect(),
    };
    let outcomes = engines.into_iter().map(|engine| replay(arguments, engine));
    let outcomes = outcomes.collect::<anyphys::Result<Vec<_>>>().map_err(|error| match error {
        anyphys::Error::BadData { .. } => error.to_string(),
        _ => format!("{}: {error}", arguments.file.display()),
    })?;
    if let Some(outcome) = outcomes.iter().find(|outcome| outcome.cut_short) {
        warn(&format!("the recording is cut short after step {}", outcome.steps));
    }
    if outcomes.iter().any(|outcome| outcome.other_build) {
        warn("the recording is from another build of anyphys, so only its poses are compared");
    }
    output::print(&match arguments.format {
        Format::Json => output::json(&json!({ "results": outcomes }))?,
        Format::Table => {
            grid(&outcomes, arguments.tolerance).table(&[("same", GOOD), ("differs", BAD)])
        }
        Format::Markdown => grid(&outcomes, arguments.tolerance).markdown(),
    })?;
    Ok(ExitCode::from(u8::from(outcomes.iter().any(|outcome| outcome.first_step.is_some()))))
}

fn replay(arguments: &Arguments, engine: Option<Engine>) -> anyphys::Result<Outcome> {
    let mut replay = Replay::load(engine, &arguments.file)?;
    let is_beyond = |off: &Difference| off.distance > arguments.tolerance;
    let (mut steps, mut first) = (0, None);
    loop {
        let replayed = match replay.step() {
            Ok(Some(replayed)) => replayed,
            Ok(None) => break,
            // Calls that answer a run which this one has left may be refused.
            Err(error) if first.is_some() => break warn(&error.to_string()),
            Err(error) => return Err(error),
        };
        steps = replayed.number;
        let differs = if replay.is_exact() {
            !replayed.same_bits
        } else {
            replayed.furthest.as_ref().is_some_and(is_beyond)
        };
        if differs && first.is_none() {
            first = Some(replayed);
            if replay.is_from_this_build() {
                break;
            }
        }
    }
    Ok(Outcome {
        engine: replay.world().engine(),
        recorded_engine: replay.recorded_engine(),
        steps,
        exact: replay.is_exact(),
        other_build: !replay.is_from_this_build(),
        cut_short: replay.is_cut_short(),
        first_step: first.as_ref().map(|replayed| replayed.number),
        body: first.and_then(|replayed| replayed.furthest).map(|off| Body {
            id: off.body.to_bits(),
            user_data: off.user_data,
            distance: off.distance,
            angle: off.angle,
        }),
    })
}

fn grid(outcomes: &[Outcome], tolerance: f32) -> Grid {
    let mut grid = Grid::new(["engine", "recorded on", "compared", "result", "steps", "body"]);
    for outcome in outcomes {
        let body = outcome.body.as_ref().map_or(String::new(), |body| {
            let Body { id, user_data, distance, angle } = body;
            format!("{id} (user data {user_data}), off by {distance:.6} m and {angle:.6} rad")
        });
        grid.row([
            outcome.engine.name().to_owned(),
            outcome.recorded_engine.name().to_owned(),
            if outcome.exact { "bit for bit".to_owned() } else { format!("within {tolerance} m") },
            if outcome.first_step.is_some() { "differs" } else { "same" }.to_owned(),
            outcome.first_step.map_or(format!("all {}", outcome.steps), |step| {
                match outcome.other_build {
                    true => format!("from step {step} of {}", outcome.steps),
                    false => format!("from step {step}"),
                }
            }),
            body,
        ]);
    }
    grid
}
