//! Timing a scene's entrants in turns, so that whatever disturbs one disturbs the others alike.

use anyphys::Engine;
use anyphys_twins::{Plan, Simulation, process};

use super::entrants::{Entrant, Side, Work};
use super::health::{disagreement, worse};
use super::{Alternative, Quality, Row, Scene};
use crate::Result;

/// Makes the raw twin of a plan, on an engine with a count of threads.
pub type Twins =
    dyn for<'a> Fn(Engine, &'a Plan, u32) -> anyphys::Result<Option<Box<dyn Simulation + 'a>>>;

/// How to measure.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Settings<'a> {
    /// The clock, in milliseconds from any start.
    pub now: &'a dyn Fn() -> f64,
    /// The threads of each world. Default: 1.
    pub threads: u32,
    /// How many fresh worlds each side gets, at least 1. Default: none, the scene's own count.
    pub repeats: Option<u32>,
    /// How many samples each world gives, at least 1. Default: none, the scene's own count.
    pub samples: Option<u32>,
    /// Where raw twins come from. Default: none, so that no row has a ratio.
    pub twins: Option<&'a Twins>,
}

impl<'a> Settings<'a> {
    /// The defaults, on this clock.
    pub fn new(now: &'a dyn Fn() -> f64) -> Self {
        Self { now, threads: 1, repeats: None, samples: None, twins: None }
    }
}

/// All that one side showed.
struct Tally {
    side: Side,
    /// The time of each sample of each repeat.
    times: Vec<Vec<f64>>,
    memory: Option<u64>,
    quality: Quality,
    problems: Vec<String>,
}

impl Tally {
    fn quantile(&self, share: f64) -> f64 {
        quantile(self.times.concat(), share)
    }

    /// For each repeat, the median of this side's time over `other`'s for the same sample.
    fn ratios(&self, other: &Self) -> Vec<f64> {
        let repeats = self.times.iter().zip(&other.times);
        let paired = |(ours, theirs): (&Vec<f64>, &Vec<f64>)| {
            ours.iter().zip(theirs).map(|(ours, theirs)| ours / theirs).collect()
        };
        repeats.map(|pair| quantile(paired(pair), 0.5)).collect()
    }
}

/// The value that the share `share` of `values` lies below, between neighbours if need be.
fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    let place = share * (values.len() - 1) as f64;
    let (below, above) = (values[place.floor() as usize], values[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

impl Scene {
    /// Times the scene on `engine`.
    pub fn measure(&self, engine: Engine, settings: &Settings<'_>) -> Result<Row> {
        let repeats = settings.repeats.unwrap_or(self.repeats);
        let samples = settings.samples.unwrap_or(self.samples);
        if repeats == 0 || samples == 0 {
            let given = format!("{repeats} repeats of {samples} samples");
            return Err(format!("{given} measure nothing: each must be at least 1").into());
        }
        let plan = (self.plan)(self.size)?;
        let lesser =
            if let Work::Against(plan) = self.work { Some(plan(self.size)?) } else { None };
        let mut tallies: Vec<Tally> = Vec::new();
        for repeat in 0..repeats as usize {
            // What is built first lies elsewhere in memory, so the sides take turns at that too.
            let mut sides = [self.work.sides(), self.peers].concat();
            if repeat % 2 == 1 {
                sides.reverse();
            }
            let mut field = Vec::new();
            for side in sides {
                let before = process::resident_bytes();
                let plan = lesser.as_ref().filter(|_| side == Side::Lesser).unwrap_or(&plan);
                let Some(entrant) = self.enter(side, engine, plan, settings)? else { continue };
                let grown = process::resident_bytes().zip(before);
                let known = tallies.iter().position(|tally| tally.side == side);
                field.push((known.unwrap_or(tallies.len()), entrant));
                if known.is_none() {
                    let memory = grown.map(|(after, before)| after.saturating_sub(before));
                    let (times, quality, problems) = Default::default();
                    tallies.push(Tally { side, times, memory, quality, problems });
                }
            }
            field.sort_by_key(|(index, _)| *index);
            let mut field: Vec<_> = field.into_iter().map(|(_, entrant)| entrant).collect();
            let times = self.race(&mut field, samples as usize, settings.now)?;
            for ((tally, entrant), times) in tallies.iter_mut().zip(&field).zip(times) {
                tally.times.push(times);
                tally.quality = worse(tally.quality, entrant.quality()?);
                if tally.problems.is_empty() {
                    tally.problems.extend(disagreement(field[0].answers(), entrant.answers()));
                }
            }
        }
        Ok(self.row(engine, settings.threads, tallies))
    }

    fn race(
        &self,
        field: &mut [Box<dyn Entrant + '_>],
        samples: usize,
        now: &dyn Fn() -> f64,
    ) -> Result<Vec<Vec<f64>>> {
        let mut times = vec![Vec::with_capacity(samples); field.len()];
        for (round, first) in (0..samples).step_by(self.block).enumerate() {
            for turn in 0..field.len() {
                let index = if round % 2 == 0 { turn } else { field.len() - 1 - turn };
                for _ in first..samples.min(first + self.block) {
                    field[index].prepare()?;
                    let start = now();
                    field[index].sample()?;
                    times[index].push((now() - start) * self.work.samples_in_unit());
                }
            }
        }
        Ok(times)
    }

    fn row(&self, engine: Engine, threads: u32, mut tallies: Vec<Tally>) -> Row {
        let moved = tallies[0].quality.moved;
        for tally in &mut tallies {
            tally.problems.extend(self.limits.breaches(&tally.quality));
            if let Some((theirs, ours)) = tally.quality.moved.zip(moved).filter(|(a, b)| a != b) {
                tally.problems.push(format!("it moved {theirs} bodies, and anyphys {ours}"));
            }
        }
        let (ours, raw) = (&tallies[0], tallies.iter().find(|tally| tally.side == Side::Raw));
        let ratios = |other: &Tally| {
            (ours.problems.is_empty() && other.problems.is_empty()).then(|| ours.ratios(other))
        };
        let named = |tally: &Tally| -> Vec<String> {
            tally.problems.iter().map(|text| format!("{}: {text}", tally.side.name())).collect()
        };
        let problems: Vec<_> = [ours].into_iter().chain(raw).flat_map(named).collect();
        let others = tallies[1..].iter().filter(|tally| tally.side != Side::Raw);
        let raw_ratios = raw.and_then(ratios);
        Row {
            scene: self.name.clone(),
            engine,
            threads,
            size: self.size,
            median_ms: ours.quantile(0.5),
            p95_ms: ours.quantile(0.95),
            raw_median_ms: raw.map(|raw| raw.quantile(0.5)),
            raw_p95_ms: raw.map(|raw| raw.quantile(0.95)),
            ratio: raw_ratios.clone().map(|ratios| quantile(ratios, 0.5)),
            ratio_range: raw_ratios.map(|all| [0.0, 1.0].map(|end| quantile(all.clone(), end))),
            memory_bytes: ours.memory,
            raw_memory_bytes: raw.and_then(|raw| raw.memory),
            healthy: problems.is_empty(),
            problems,
            quality: ours.quality,
            raw_quality: raw.map(|raw| raw.quality),
            alternatives: others
                .map(|other| Alternative {
                    name: other.side.name().to_owned(),
                    median_ms: other.quantile(0.5),
                    ratio: ratios(other).map(|ratios| quantile(ratios, 0.5)),
                    quality: other.quality,
                })
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::quantile;

    #[test]
    fn quantiles_lie_between_neighbours() {
        assert_eq!(quantile(vec![4.0, 1.0, 2.0, 3.0], 0.5), 2.5);
        assert_eq!(quantile((0..=100).map(f64::from).collect(), 0.95), 95.0);
        assert_eq!(quantile(vec![7.0], 0.95), 7.0);
    }
}
