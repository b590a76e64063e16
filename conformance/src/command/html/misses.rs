//! A plot of each check that an engine missed.

use super::chart::{Axis, ENDS, Look, ROW, WIDTH, draw, series_of};
use super::{escape, number};
use crate::{Check, Relation, Verdict};

/// Each engine's value beside the band of right ones. `row` has the verdicts of one scenario.
pub(super) fn figure(row: &[&Verdict], missed: &Check) -> String {
    let own = |verdict: &Verdict| {
        verdict.checks.iter().find(|own| own.name == missed.name).map(|own| own.measured)
    };
    let values = || row.iter().filter_map(|verdict| own(verdict)).filter(|value| value.is_finite());
    let right = [missed.expected - missed.tolerance, missed.expected + missed.tolerance];
    if !right.iter().all(|bound| bound.is_finite()) {
        return String::new();
    }
    let axis = Axis::new(0.0, values().chain(right), ENDS);
    let [left, right] = match missed.relation {
        Relation::AtMost => [ENDS[0], axis.place(right[1])],
        Relation::AtLeast => [axis.place(right[0]), ENDS[1]],
        Relation::Near | Relation::Holds => right.map(|bound| axis.place(bound)),
    };
    let bottom = ROW * row.len() as f64;
    let mut svg = axis.upright_grid(bottom);
    svg += &format!("<path class=range d='M{left:.1} 0H{right:.1}V{bottom}H{left:.1}z'/>");
    for (index, verdict) in row.iter().enumerate() {
        let middle = ROW * (index as f64 + 0.5);
        svg += &format!("<text x=0 y={}>{}</text>", middle + 4.0, escape(&verdict.engine));
        if let Some(value) = own(verdict).filter(|value| value.is_finite()) {
            let marker =
                draw(Look::Points(series_of(&verdict.engine)), &[[axis.place(value), middle]]);
            svg += &format!("<g><title>{}</title>{marker}</g>", number(value, 4));
        }
    }
    format!(
        "<figure class=miss><figcaption>{0}</figcaption>\
         <svg viewBox='0 0 {WIDTH} {1}' role=img aria-label='{0}, by engine'>{svg}</svg>\
         <p class=note>The band is what is right.</p></figure>\n",
        escape(&missed.name),
        bottom + 20.0,
    )
}
