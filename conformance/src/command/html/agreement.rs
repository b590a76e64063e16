//! The families on the page of `anyphys check`: a plot of each engine's spread.

use super::chart::{Axis, ENDS, Look, ROW, WIDTH, charts, draw, series_of};
use super::check::tone;
use super::{escape, list, number};
use crate::agreement::{Finding, Spread};
use crate::command::agreement::{Agreement, short_name};

/// The height of the labels under the rows.
const FOOT: f64 = 36.0;

pub(super) fn section(agreement: &Agreement) -> String {
    format!(
        "<h2 id=agreement>Agreement</h2>\n<p>{}. A family is an untidy scene at default settings, in \
         seeded variants. Each marker is one variant, the bar is an engine's mean, and the band is \
         the range that mechanics gives. Where there is none, the means must be alike: within 15% \
         of each other, or the stated floor, or the noise.</p>\n{}",
        agreement.tally(),
        charts(agreement.findings().iter().map(figure)),
    )
}

fn figure(finding: &Finding) -> String {
    let Finding { family, why, rule, outcome, problems, cause, .. } = finding;
    format!(
        "<figure id='{}'><figcaption>{} {}</figcaption>{}<p class=note>{} Right: {}.</p>{}</figure>\n",
        escape(family),
        escape(short_name(finding)),
        tone(*outcome).mark(outcome.name()),
        plot(finding),
        escape(why),
        escape(rule),
        list(problems.iter().chain(cause)),
    )
}

fn finite(spread: &Spread) -> impl Iterator<Item = f64> {
    spread.samples.iter().copied().filter(|sample| sample.is_finite())
}

fn plot(finding: &Finding) -> String {
    let range = finding.rule.range().map(|range| range.into_inner());
    // A range is the scale that matters. Without one, differences count against the whole.
    let (min, max) = range.unwrap_or_default();
    let axis = Axis::new(min, finding.engines.iter().flat_map(finite).chain([max]), ENDS);
    let bottom = ROW * finding.engines.len() as f64;
    let mut svg = axis.upright_grid(bottom);
    if range.is_some() {
        let [left, right] = [min, max].map(|bound| axis.place(bound));
        svg += &format!("<path class=range d='M{left:.1} 0H{right:.1}V{bottom}H{left:.1}z'/>");
    }
    for (index, spread) in finding.engines.iter().enumerate() {
        svg += &row(spread, &axis, ROW * (index as f64 + 0.5));
    }
    let (label, height) = (escape(finding.figure), bottom + FOOT);
    format!(
        "<svg viewBox='0 0 {WIDTH} {height}' role=img aria-label='{label}, by engine'>{svg}\
         <text x={WIDTH} y={} text-anchor=end>{label}</text></svg>",
        height - 4.0
    )
}

/// One engine's name, samples and mean, about the height `middle`.
fn row(spread: &Spread, axis: &Axis, middle: f64) -> String {
    let (engine, look) = (escape(&spread.engine), Look::Points(series_of(&spread.engine)));
    let mut svg = format!("<text x=0 y={}>{engine}</text>", middle + 4.0);
    for sample in finite(spread) {
        // Each is a group of its own, so that markers darken where they overlap.
        svg += &format!("<g class=sample>{}</g>", draw(look, &[[axis.place(sample), middle]]));
    }
    if spread.mean.is_finite() {
        svg += &format!(
            "<path class=mean d='M{:.1} {}v20'><title>{engine}: {}</title></path>",
            axis.place(spread.mean),
            middle - 10.0,
            number(spread.mean, 4)
        );
    }
    svg
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agreement::{Conditions, Family, FamilyLedger, Judge, Rule};
    use crate::{Ending, Record};

    /// The section of one family that the ledger names, with markup in every text.
    fn page(rule: Rule, samples: &[f64], ending: Ending) -> String {
        let family = Family::new("agreement/<i>", "<i>why", "'><i>m", rule, |_, _| Ok(0.0));
        let ledger = "[[family]]\nname = 'agreement/<i>'\ncause = '<i>cause'";
        let judge = Judge::new(FamilyLedger::parse(ledger).unwrap(), Conditions::default());
        let record = Record { samples: samples.to_vec(), ..Record::ended(ending) };
        let finding = judge.judge(&family, vec![Spread::new("<i>engine", record)]);
        section(&Agreement::new(vec![finding], Conditions::default()))
    }

    #[test]
    fn text_stays_text_and_an_excused_family_does_not_agree() {
        let page = page(Rule::NEVER, &[0.0, 1.0], Ending::Finished);
        assert!(!page.contains("<i>") && page.contains("&lt;i&gt;cause"), "{page}");
        assert!(page.contains("deviation") && page.contains("0 of 1 families agree"));
    }

    #[test]
    fn the_range_and_the_mean_lie_where_the_axis_says() {
        // The axis runs from 1 to 6, so that each unit is 56.4 wide.
        let page = page(Rule::mean(1.0, 2.0), &[4.0, 6.0], Ending::Finished);
        assert!(page.contains("class=range d='M58.0 0H114.4V"), "{page}");
        assert!(page.contains("class=mean d='M283.6 "), "{page}");
    }

    #[test]
    fn what_is_not_a_number_is_not_drawn() {
        let blown_up = page(Rule::NEVER, &[f64::NAN, 1.0, f64::INFINITY], Ending::Finished);
        let crashed = page(Rule::alike(0.1), &[], Ending::Crash("<i>died".into()));
        for (page, samples) in [(blown_up, 1), (crashed, 0)] {
            assert_eq!(page.matches("class=sample").count(), samples);
            assert!(["NaN", "inf", "<i>", "class=mean"].iter().all(|text| !page.contains(text)));
        }
    }
}
