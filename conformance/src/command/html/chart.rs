//! Charts as inline SVG.

use super::{escape, number};

const SIZE: [f64; 2] = [360.0, 230.0];
/// The plotting area's ends along X and along Y, which runs upward.
const AREA: [[f64; 2]; 2] = [[50.0, 346.0], [194.0, 24.0]];
/// For a plot with a row for each engine: its width, the ends of its axis, and a row's height.
pub(super) const WIDTH: f64 = SIZE[0];
pub(super) const ENDS: [f64; 2] = [58.0, 340.0];
pub(super) const ROW: f64 = 26.0;
/// The most points that are drawn of a curve. Longer ones keep each stretch's extremes.
const MAX_POINTS: usize = 600;
/// A shape for each series, around the origin.
const MARKERS: [&str; 4] = [
    "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "m-4.5-4.5h9v9h-9z",
    "m0-6 6 10h-12z",
    "m0-6 6 6-6 6-6-6z",
];

#[derive(Clone, Copy)]
pub(super) enum Look {
    /// A line, in the colour and dashes of the series with this number.
    Curve(usize),
    /// A line for the pair of engines with this number, in a colour that no engine has.
    Pair(usize),
    /// Markers, in its colour and shape.
    Points(usize),
    /// A broad pale line for the others to be read against.
    Reference,
}

pub(super) struct Series {
    pub(super) name: String,
    pub(super) look: Look,
    pub(super) points: Vec<[f64; 2]>,
}

/// Round numbers that span the values.
pub(super) struct Axis {
    pub(super) ticks: Vec<f64>,
    ends: [f64; 2],
}

impl Axis {
    /// An axis between the places `ends` that takes in `anchor` and all `values`.
    pub(super) fn new(anchor: f64, values: impl Iterator<Item = f64>, ends: [f64; 2]) -> Self {
        let (low, high) =
            values.fold((anchor, anchor), |(low, high), value| (low.min(value), high.max(value)));
        let high = if high - low < 1e-12 { low + 1.0 } else { high };
        let rough = (high - low) / 5.0;
        let power = 10_f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= rough).unwrap_or(10.0) * power;
        let counts = (low / step + 1e-3).floor() as i32..=(high / step - 1e-3).ceil() as i32;
        Self { ticks: counts.map(|count| f64::from(count) * step).collect(), ends }
    }

    /// For an axis that runs across: a line at each tick down to `bottom`, with its number below.
    pub(super) fn upright_grid(&self, bottom: f64) -> String {
        let line = |&tick: &f64| {
            format!(
                "<path class=grid d='M{0:.1} 0V{bottom}'/><text x={0:.1} y={1} text-anchor=middle>{2}</text>",
                self.place(tick),
                bottom + 14.0,
                number(tick, 4)
            )
        };
        self.ticks.iter().map(line).collect()
    }

    pub(super) fn place(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        self.ends[0] + (self.ends[1] - self.ends[0]) * (value - low) / (high - low)
    }
}

/// A figure of `series` over two named axes, which both include zero.
pub(super) fn chart(title: &str, [across, up]: [&str; 2], series: &[Series]) -> String {
    let finite = |point: &&[f64; 2]| point.iter().all(|value| value.is_finite());
    let all = || series.iter().flat_map(|one| &one.points).filter(finite);
    let [x, y] = [0, 1].map(|side| Axis::new(0.0, all().map(|point| point[side]), AREA[side]));
    let ([left, right], [bottom, top]) = (AREA[0], AREA[1]);
    let mut svg = String::new();
    for &tick in &y.ticks {
        let (at, text) = (y.place(tick), number(tick, 3));
        svg += &format!(
            "<path class=grid d='M{left} {at:.1}H{right}'/><text x={} y={:.1} text-anchor=end>{text}</text>",
            left - 6.0,
            at + 4.0
        );
    }
    for &tick in &x.ticks {
        let (at, text) = (x.place(tick), number(tick, 3));
        svg += &format!("<text x={at:.1} y={} text-anchor=middle>{text}</text>", bottom + 16.0);
    }
    svg += &format!("<text x=0 y={}>{}</text>", top - 12.0, escape(up));
    svg +=
        &format!("<text x={right} y={} text-anchor=end>{}</text>", SIZE[1] - 4.0, escape(across));
    let mut legend = String::new();
    for one in series {
        let places: Vec<_> = one
            .points
            .iter()
            .filter(finite)
            .map(|point| [x.place(point[0]), y.place(point[1])])
            .collect();
        svg += &draw(one.look, &thinned(places));
        let sample: &[_] = if matches!(one.look, Look::Points(_)) {
            &[[12.0, 6.0]]
        } else {
            &[[0.0, 6.0], [24.0, 6.0]]
        };
        legend += &format!(
            "<span><svg width=24 height=12 aria-hidden=true>{}</svg> {}</span>",
            draw(one.look, sample),
            escape(&one.name)
        );
    }
    let (title, [width, height]) = (escape(title), SIZE);
    format!(
        "<figure><figcaption>{title}</figcaption>\
         <svg viewBox='0 0 {width} {height}' role=img aria-label='{title}'>{svg}</svg>\
         <div class=legend>{legend}</div></figure>\n"
    )
}

pub(super) fn draw(look: Look, places: &[[f64; 2]]) -> String {
    let each = places.iter().map(|[x, y]| format!("{x:.1} {y:.1}"));
    let (class, path) = match look {
        Look::Points(index) => {
            let markers = each.map(|place| format!("M{place}{}", MARKERS[index % 4]));
            (format!("point series-{}", index % 4), markers.collect())
        }
        Look::Curve(index) => {
            (format!("curve series-{}", index % 4), format!("M{}", Vec::from_iter(each).join(" ")))
        }
        Look::Pair(index) => {
            (format!("curve pair-{}", index % 3), format!("M{}", Vec::from_iter(each).join(" ")))
        }
        Look::Reference => {
            ("curve reference".to_owned(), format!("M{}", Vec::from_iter(each).join(" ")))
        }
    };
    if places.is_empty() { String::new() } else { format!("<path class='{class}' d='{path}'/>") }
}

fn thinned(places: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    if places.len() <= MAX_POINTS {
        return places;
    }
    let stretches = places.chunks(places.len().div_ceil(MAX_POINTS / 2));
    let extremes = stretches.flat_map(|stretch| {
        let by_height = |a: &&[f64; 2], b: &&[f64; 2]| a[1].total_cmp(&b[1]);
        let mut ends = [stretch.iter().min_by(by_height), stretch.iter().max_by(by_height)]
            .map(|end| *end.unwrap_or(&stretch[0]));
        ends.sort_by(|a, b| a[0].total_cmp(&b[0]));
        ends
    });
    extremes.collect()
}

/// Figures side by side; nothing if there are none.
pub(super) fn charts(figures: impl IntoIterator<Item = String>) -> String {
    let figures: String = figures.into_iter().collect();
    if figures.is_empty() { figures } else { format!("<div class=charts>\n{figures}</div>\n") }
}

/// The number of an engine's series, which is the same in every chart. Its look is that of the sandbox.
pub(super) fn series_of(engine: &str) -> usize {
    anyphys::Engine::ALL.iter().position(|known| known.name() == engine).unwrap_or(3)
}
