//! The benchmarks' bookkeeping. Nothing here depends on how long anything really takes.

use std::cell::Cell;
use std::process::{Command, Output};

use anyphys::{Pose, Ray, Vec3};
use anyphys_conformance::Result;
use anyphys_conformance::bench::{self, Report, Row, Settings, Twins};
use anyphys_twins::{Motion, Plan, Simulation, Strike};

thread_local! {
    /// A clock that moves by 1 ms with each reading, and by what a fake twin adds.
    static CLOCK: Cell<f64> = const { Cell::new(0.0) };
}

/// A twin that takes 3 ms more for a step, shows its awake bodies `sunk` metres below their start,
/// and hits nothing.
struct Fake<'a> {
    plan: &'a Plan,
    sunk: f32,
}

impl Simulation for Fake<'_> {
    fn populate(&mut self) -> anyphys::Result<()> {
        Ok(())
    }

    fn advance(&mut self, _: f32) -> anyphys::Result<()> {
        CLOCK.set(CLOCK.get() + 3.0);
        Ok(())
    }

    fn read_moved(&mut self, motions: &mut [Motion]) -> usize {
        let bodies = self.plan.bodies.iter().zip(motions);
        let awake = bodies.filter(|(body, _)| body.role == anyphys_twins::Role::Awake);
        let sink = Vec3::Y * self.sunk;
        awake.map(|(body, motion)| motion.pose.position = body.pose.position - sink).count()
    }

    fn read_poses(&self, _: &mut [Pose]) -> anyphys::Result<()> {
        Ok(())
    }

    fn cast_rays(&self, _: &[Ray], _: &mut [Option<Strike>]) -> anyphys::Result<()> {
        Ok(())
    }
}

fn against_fake(name: &str, sunk: f32) -> Result<Row> {
    let now = || CLOCK.replace(CLOCK.get() + 1.0);
    let twins: Box<Twins> = Box::new(move |_, plan, _| Ok(Some(Box::new(Fake { plan, sunk }))));
    let mut settings = Settings::new(&now);
    (settings.repeats, settings.samples, settings.twins) = (Some(1), Some(2), Some(&*twins));
    let scene = bench::scenes().into_iter().find(|scene| scene.name == name);
    scene.ok_or("no such scene")?.measure(anyphys::engines()[0], &settings)
}

#[test]
fn the_ratio_is_anyphys_over_raw() -> Result {
    let row = against_fake("open_world/10000", 0.0)?;
    assert!(row.healthy, "{:?}", row.problems);
    assert_eq!((row.median_ms, row.raw_median_ms, row.ratio), (1.0, Some(4.0), Some(0.25)));
    assert_eq!(row.quality.moved, Some(100));
    Ok(())
}

#[test]
fn bodies_that_sink_or_are_lost_cost_the_ratio() -> Result {
    let sunk = against_fake("open_world/10000", 0.2)?;
    let quality = sunk.raw_quality.ok_or("the twin has a quality")?;
    for measure in [quality.drift, quality.penetration] {
        assert!(measure.is_some_and(|metres| (metres - 0.2).abs() < 0.01), "{quality:?}");
    }
    assert_eq!((sunk.healthy, sunk.ratio, sunk.problems.len()), (false, None, 2));

    let lost = against_fake("open_world/10000", 5.0)?;
    assert_eq!(lost.raw_quality.map(|quality| quality.lost), Some(100));
    assert_eq!((lost.healthy, lost.ratio), (false, None));
    Ok(())
}

#[test]
fn rays_that_disagree_cost_the_ratio() -> Result {
    let row = against_fake("rays", 0.0)?;
    assert_eq!((row.healthy, row.ratio), (false, None));
    assert!(row.problems[0].contains("answers differ"), "{:?}", row.problems);
    assert!(row.alternatives[0].ratio.is_some(), "the batch agrees with single rays");
    Ok(())
}

fn command(arguments: &str) -> Result<Output> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_anyphys"));
    Ok(command.arg("bench").args(arguments.split(' ')).output()?)
}

#[test]
fn every_twin_is_healthy_and_a_scene_without_one_has_no_ratio() -> Result {
    let scenes = "--filter convex_vs_mesh --filter open_world/ --filter vehicles";
    let output = command(&format!("{scenes} --repeats 1 --samples 2 --format json"))?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Report = serde_json::from_slice(&output.stdout)?;
    assert_eq!(report.results.len(), 3 * anyphys::engines().len());
    for row in &report.results {
        assert!(row.healthy, "{row:?}");
        assert_eq!(row.ratio.is_some(), row.scene != "vehicles", "{row:?}");
    }
    let json: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    for field in "scene engine threads median_ms p95_ms raw_median_ms ratio healthy".split(' ') {
        assert!(json["results"][0].get(field).is_some(), "{field}");
    }
    Ok(())
}

#[test]
fn a_filter_takes_a_whole_name_or_a_part_and_must_match() -> Result {
    let rows = |filter: &str| -> Result<usize> {
        let listed = command(&format!("--list --filter {filter}"))?;
        Ok(String::from_utf8(listed.stdout)?.lines().count() - 1)
    };
    assert_eq!((rows("pile")?, rows("pile/")?), (1, 3));
    for (wrong, cause) in [("--filter piles", "piles"), ("--repeats 0", "--repeats")] {
        let refused = command(wrong)?;
        assert_eq!(refused.status.code(), Some(2));
        assert!(String::from_utf8(refused.stderr)?.contains(cause));
    }
    Ok(())
}
