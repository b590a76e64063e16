//! The page of `anyphys check`.

use std::collections::BTreeMap;

use super::chart::{Look, Series, chart, charts, series_of};
use super::{Tone, agreement, escape, list, misses, number, table};
use crate::command::matrix::Matrix;
use crate::command::report::Report;
use crate::{AREAS, Check, Outcome, Relation, Verdict};

pub(in crate::command) fn page(report: &Report) -> String {
    let verdict = match report.failures() {
        0 => Tone::Good.mark("Nothing failed."),
        failed => Tone::Bad.mark(format!("{failed} failed or crashed.")),
    };
    let tally =
        report.agreement.iter().map(|all| format!(" <a href='#agreement'>{}</a>.", all.tally()));
    let mut page = format!("<p>{verdict}{}</p>\n", String::from_iter(tally));
    page.extend(report.matrix.as_ref().map(scenarios));
    page.extend(report.agreement.as_ref().map(agreement::section));
    page
}

fn scenarios(matrix: &Matrix) -> String {
    let engines: Vec<_> = matrix.columns().map(|(engine, _)| engine).collect();
    let rows: Vec<_> = matrix.rows().collect();
    let rows_in = |area| Vec::from_iter(rows.iter().filter(|row| row[0].area == area));
    let areas = Vec::from_iter(AREAS.iter().map(|&area| (area, rows_in(area))));
    let areas = || areas.iter().filter(|(_, rows)| !rows.is_empty());
    let mut page = format!(
        "<p>{} scenarios, whose right answers come from mechanics or geometry, ran on each engine with one tolerance for all.</p>\n",
        rows.len()
    );
    page += &table(
        &[&["area"], &engines[..]].concat(),
        areas().map(|(area, rows)| {
            let cells = (0..engines.len()).map(|column| tally(rows.iter().map(|row| row[column])));
            [format!("<a href='#{area}'>{}</a>", title(area))].into_iter().chain(cells).collect()
        }),
    );
    page += &gaps(matrix);
    let head: String =
        engines.iter().map(|engine| format!("<span>{}</span>", escape(engine))).collect();
    for (area, rows) in areas() {
        let scenarios: String = rows.iter().map(|row| scenario(row)).collect();
        page += &format!(
            "<h2 id={area}>{}</h2>\n<div class=matrix><div class='row head'><span>scenario</span>{head}</div>\n{scenarios}</div>\n",
            title(area)
        );
    }
    page
}

fn title(area: &str) -> String {
    area[..1].to_uppercase() + &area[1..].replace('_', " ")
}

pub(super) fn tone(outcome: Outcome) -> Tone {
    match outcome {
        Outcome::Pass => Tone::Good,
        Outcome::Unsupported | Outcome::NotBuilt => Tone::Absent,
        Outcome::Deviation => Tone::Notable,
        Outcome::Fail | Outcome::Crash => Tone::Bad,
    }
}

fn tally<'a>(verdicts: impl Iterator<Item = &'a Verdict> + Clone) -> String {
    let counts = Outcome::ALL.iter().filter_map(|&outcome| {
        let count = verdicts.clone().filter(|verdict| verdict.outcome == outcome).count();
        (count > 0).then(|| tone(outcome).mark(format!("{count} {}", outcome.name())))
    });
    Vec::from_iter(counts).join(" ")
}

/// Each failure, missing capability and deviation once, with its cause.
fn gaps(matrix: &Matrix) -> String {
    let mut gaps = BTreeMap::new();
    for verdict in matrix.verdicts() {
        let link = format!("<a href='#{0}'>{0}</a>", escape(verdict.scenario));
        let mut add = |rank: u8, what: String, cause: &str| {
            gaps.entry((rank, verdict.engine.as_str(), what))
                .or_insert((verdict.outcome, escape(cause)));
        };
        match verdict.outcome {
            Outcome::Fail | Outcome::Crash => add(0, link, &verdict.problems.join("; ")),
            Outcome::Unsupported => {
                verdict.lacks().for_each(|(name, note)| add(1, escape(name), note))
            }
            Outcome::Deviation => {
                verdict.gaps.iter().take(1).for_each(|gap| add(2, link.clone(), &gap.cause))
            }
            Outcome::Pass | Outcome::NotBuilt => {}
        }
    }
    if gaps.is_empty() {
        return String::new();
    }
    let rows = gaps.into_iter().map(|((_, engine, what), (outcome, cause))| {
        vec![
            escape(engine),
            tone(outcome).mark(outcome.name()),
            what,
            format!("<span class=wide>{cause}</span>"),
        ]
    });
    format!(
        "<h2>Gaps and their causes</h2>\n{}",
        table(&["engine", "outcome", "what", "cause"], rows)
    )
}

fn scenario(row: &[&Verdict]) -> String {
    let Verdict { scenario, why, .. } = row[0];
    let marks: String = row
        .iter()
        .map(|verdict| {
            format!("<span>{}</span>", tone(verdict.outcome).mark(verdict.outcome.name()))
        })
        .collect();
    let notes = row.iter().flat_map(|verdict| {
        let lines = verdict.problems.iter().cloned().chain(verdict.excuses());
        lines.map(|line| format!("{}: {line}", verdict.engine))
    });
    let open = if row.iter().all(|verdict| verdict.outcome.is_expected()) { "" } else { " open" };
    // A link to what is inside a closed `details` opens it.
    format!(
        "<details{open}><summary class=row><span>{0}</span>{marks}</summary><div><p id='{0}' class=note>{1}</p>{2}{3}{4}</div></details>\n",
        escape(scenario),
        escape(why),
        list(notes),
        plots(row),
        checks(row),
    )
}

/// The first of each name among all engines' items.
fn distinct<'a, T>(items: impl Iterator<Item = &'a T>, name: fn(&T) -> &str) -> Vec<&'a T> {
    let mut seen = std::collections::BTreeSet::new();
    items.filter(|item| seen.insert(name(item))).collect()
}

fn checks(row: &[&Verdict]) -> String {
    let checks = distinct(row.iter().flat_map(|verdict| &verdict.checks), |check| &check.name);
    if checks.is_empty() {
        return String::new();
    }
    let header: Vec<_> = ["check", "expected"]
        .into_iter()
        .chain(row.iter().map(|verdict| verdict.engine.as_str()))
        .collect();
    let rows = checks.into_iter().map(|check| {
        let measured = row.iter().map(|verdict| {
            let Some(own) = verdict.checks.iter().find(|own| own.name == check.name) else {
                return String::new();
            };
            let excused = verdict.gaps.iter().any(|gap| gap.check == own.name);
            let tone = if own.met {
                Tone::Good
            } else if excused {
                Tone::Notable
            } else {
                Tone::Bad
            };
            let value = if own.relation == Relation::Holds {
                own.met.to_string()
            } else {
                number(own.measured, 5)
            };
            // Some right answers follow from an earlier measurement, and so differ by engine.
            let other = if expected(own) == expected(check) {
                String::new()
            } else {
                format!(" <span class=note>({})</span>", expected(own))
            };
            tone.mark(value) + &other
        });
        [format!("<span class=wide>{}</span>", escape(&check.name)), expected(check)]
            .into_iter()
            .chain(measured)
            .collect()
    });
    table(&header, rows)
}

fn expected(check: &Check) -> String {
    let value = number(check.expected, 5);
    match check.relation {
        Relation::Near if check.tolerance == 0.0 => value,
        Relation::Near => format!("{value}\u{a0}±\u{a0}{}", number(check.tolerance, 3)),
        Relation::AtMost => format!("≤\u{a0}{value}"),
        Relation::AtLeast => format!("≥\u{a0}{value}"),
        Relation::Holds => "true".to_owned(),
    }
}

fn plots(row: &[&Verdict]) -> String {
    let traces = distinct(row.iter().flat_map(|verdict| &verdict.traces), |trace| &trace.name);
    let missed = row.iter().flat_map(|verdict| &verdict.checks).filter(|check| !check.met);
    let missed =
        distinct(missed, |check| &check.name).into_iter().map(|check| misses::figure(row, check));
    charts(missed.chain(traces.into_iter().map(|trace| {
        let points = trace.samples.iter().map(|sample| [sample.time, sample.exact]).collect();
        let exact = Series { name: "exact".to_owned(), look: Look::Reference, points };
        let measured = row.iter().filter_map(|verdict| {
            let own = verdict.traces.iter().find(|own| own.name == trace.name)?;
            let points = own.samples.iter().map(|sample| [sample.time, sample.measured]).collect();
            Some(Series {
                name: verdict.engine.clone(),
                look: Look::Curve(series_of(&verdict.engine)),
                points,
            })
        });
        chart(&trace.name, ["time (s)", ""], &Vec::from_iter([exact].into_iter().chain(measured)))
    })))
}
