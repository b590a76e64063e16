//! The page of `anyphys bench`.

use super::chart::{Look, Series, chart, charts, series_of};
use super::{Tone, escape, list, number, table};
use crate::bench::{Quality, Report, Row};

type Measure = fn(&Quality) -> Option<f32>;

pub(in crate::command) fn page(report: &Report) -> String {
    let scenes = || report.results.chunk_by(|a, b| a.scene == b.scene);
    let problems = report.results.iter().flat_map(|row| {
        row.problems
            .iter()
            .map(|problem| format!("{} on {}: {problem}", row.scene, row.engine.name()))
    });
    let figures = charts(scenes().filter_map(speed_against_quality));
    let figures = match figures.is_empty() {
        true => figures,
        false => format!(
            "<h2>Speed against quality</h2>\n<p class=note>Lower left is better.</p>\n{figures}"
        ),
    };
    let header = [
        "scene",
        "engine",
        "threads",
        "median (ms)",
        "p95 (ms)",
        "raw (ms)",
        "ratio",
        "drift (mm)",
        "overlap (mm)",
        "lost",
        "healthy",
    ];
    format!(
        "<p>Each scene ran through anyphys and, where it has a twin, straight on the engine, in turns in one process. \
         The ratio is anyphys over raw. A run that is not healthy gets none.</p>\n{figures}<h2>All figures</h2>\n{}{}",
        table(
            &header,
            scenes().flat_map(|rows| rows
                .iter()
                .enumerate()
                .map(|(index, row)| cells(row, index == 0)))
        ),
        list(problems),
    )
}

fn millimetres(metres: f32) -> f64 {
    f64::from(metres) * 1e3
}

fn cells(row: &Row, is_first: bool) -> Vec<String> {
    let figure = |value: Option<f64>| value.map_or("–".to_owned(), |value| number(value, 3));
    vec![
        if is_first { format!("<b>{}</b>", escape(&row.scene)) } else { String::new() },
        row.engine.name().to_owned(),
        row.threads.to_string(),
        figure(Some(row.median_ms)),
        figure(Some(row.p95_ms)),
        figure(row.raw_median_ms),
        row.ratio.map_or("–".to_owned(), |ratio| format!("{ratio:.2}")),
        figure(row.quality.drift.map(millimetres)),
        figure(row.quality.penetration.map(millimetres)),
        row.quality.lost.to_string(),
        if row.healthy { Tone::Good.mark("yes") } else { Tone::Bad.mark("no") },
    ]
}

/// One scene's engines by their time and by the first measure of quality that the scene has.
fn speed_against_quality(rows: &[Row]) -> Option<String> {
    let measures: [(&str, Measure); 2] =
        [("drift (mm)", |quality| quality.drift), ("overlap (mm)", |quality| quality.penetration)];
    let (label, measure) =
        measures.into_iter().find(|(_, measure)| measure(&rows[0].quality).is_some())?;
    let series = rows.iter().map(|row| Series {
        name: row.engine.name().to_owned(),
        look: Look::Points(series_of(row.engine.name())),
        points: Vec::from_iter(
            measure(&row.quality).map(|error| [row.median_ms, millimetres(error)]),
        ),
    });
    Some(chart(&rows[0].scene, ["median time (ms)", label], &Vec::from_iter(series)))
}
