//! The page of `anyphys compare`.

use super::chart::{Look, Series, chart, charts, series_of};
use super::{Tone, escape, list, number, table};
use crate::command::compare::{Column, Report};
use crate::command::scene_file::Label;

pub(in crate::command) fn page(report: &Report) -> String {
    let (steps, dt, tolerance) = (report.steps, number(report.dt.into(), 3), report.tolerance);
    let seconds = number(f64::from(steps) * f64::from(report.dt), 3);
    let figure = |value: Option<f64>| value.map_or("–".to_owned(), |value| number(value, 3));
    let name =
        |body: &Option<Label>| body.as_ref().map_or("–".to_owned(), |body| escape(body.text()));
    let costs = report.engines.iter().map(|column| {
        let holds = match (column.ran, column.lacking.is_empty() && column.approximations == 0) {
            (true, true) => Tone::Good.mark("whole"),
            (true, false) => Tone::Notable.mark("approximated"),
            (false, _) => Tone::Bad.mark("not at all"),
        };
        let awake = column.awake.map(|count| count as f64);
        vec![
            column.engine.to_owned(),
            holds,
            figure(column.median_ms),
            figure(column.p95_ms),
            awake.map_or("–".to_owned(), |count| count.to_string()),
        ]
    });
    let parting = report.pairs.iter().map(|pair| {
        vec![
            pair.name(),
            pair.parting(report.dt),
            name(&pair.first_body),
            figure(pair.distances.last().map(|&distance| distance.into())),
            name(&pair.last_body),
        ]
    });
    let notes = report.engines.iter().flat_map(|column| {
        let lacks =
            column.lacking.iter().map(|lack| format!("lacks {}: {}", lack.capability, lack.note));
        lacks
            .chain(column.warnings.iter().cloned())
            .map(|line| format!("{}: {line}", column.engine))
    });
    let notes = list(notes);
    format!(
        "<p class=verdict>{}</p>\n<p>{seconds} s on each engine, in {steps} steps of {dt} s. Two engines have parted once a body is {tolerance} m from itself. \
         That is no fault: each follows its own trajectory, and a pile magnifies any difference.</p>\n\
         {}<h2>What each costs</h2>\n{}<h2>Where they part</h2>\n{}<h2>What each lacks, approximates or loses</h2>\n{}",
        escape(&report.verdict),
        figures(report),
        table(&["engine", "holds the scene", "median (ms)", "p95 (ms)", "awake at the end"], costs),
        table(
            &["engines", "part at", "first body", "apart at the end (m)", "furthest body"],
            parting
        ),
        if notes.is_empty() { "<p>Nothing.</p>" } else { &notes },
    )
}

fn figures(report: &Report) -> String {
    let dt = f64::from(report.dt);
    let over_time = |values: Vec<f64>| {
        Vec::from_iter((1..).zip(values).map(|(step, value)| [f64::from(step) * dt, value]))
    };
    let by_engine = |values: fn(&Column) -> Vec<f64>| {
        let ran = report.engines.iter().filter(|column| column.ran);
        let series = ran.map(|column| Series {
            name: column.engine.to_owned(),
            look: Look::Curve(series_of(column.engine)),
            points: over_time(values(column)),
        });
        Vec::from_iter(series)
    };
    let points =
        [0, report.steps].map(|step| [f64::from(step) * dt, report.tolerance.into()]).to_vec();
    let tolerance = Series { name: "tolerance".to_owned(), look: Look::Reference, points };
    let pairs = report.pairs.iter().enumerate().map(|(index, pair)| Series {
        name: pair.name(),
        look: Look::Pair(index),
        points: over_time(pair.distances.iter().map(|&distance| distance.into()).collect()),
    });
    let energies =
        by_engine(|column| column.kinetic_energy.iter().map(|&energy| energy.into()).collect());
    charts([
        chart(
            "Divergence",
            ["time (s)", "furthest body (m)"],
            &Vec::from_iter([tolerance].into_iter().chain(pairs)),
        ),
        chart("Energy of motion", ["time (s)", "joules"], &energies),
        chart("Time of a step", ["time (s)", "ms"], &by_engine(|column| column.step_ms.clone())),
    ])
}
