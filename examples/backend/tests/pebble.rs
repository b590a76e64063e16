//! Plays the conformance suite on Pebble.

use anyphys_conformance::{Ledger, Outcome, Subject, run, scenarios};
use anyphys_example_backend::Pebble;

/// Pebble's bodies never come to sleep, so this one takes it half a minute.
const TOO_SLOW: &str = "world/pyramid";

/// The starts of the names of the scenarios that it must pass. It misses those about falling
/// asleep, tall stacks, lively bounces and the inner edges of meshes.
const WITHIN_REACH: &[&str] = &[
    "world/bounds",
    "world/planar",
    "world/same_calls_same_bits",
    "body/collision",
    "body/conveyor_belt",
    "body/damping",
    "body/force_",
    "body/free_fall",
    "body/impulse_",
    "body/kinematic_",
    "body/rest_height",
    "body/slide_",
    "body/slope",
    "shape/add_and_remove_colliders",
    "shape/every_shape_rests_on_triangles",
    "shape/triangle_index_",
    "query/",
    "event/contact_begins",
    "event/every_begin_has_one_end",
    "event/filter",
    "event/impact_impulse",
    "event/one_way_",
    "event/sensor_of_any_shape",
    "vehicle/slow_circle",
    "soft_body/drape",
    "state/queries_after_opening",
    "input/refused_bodies",
];

/// Among those, the ones that need what it lacks.
const BEYOND_REACH: &[&str] = &["query/overlap_after_a_ccd_hit", "query/overlap_of_aligned_shapes"];

fn subject() -> Subject {
    let ledger = Ledger::parse(include_str!("gaps.toml")).unwrap();
    Subject::custom("pebble", Pebble::create).with_ledger(ledger)
}

fn outcome(name: &str) -> Outcome {
    run(&scenarios::find(name).unwrap(), &subject()).outcome
}

#[test]
fn no_scenario_crashes_and_those_within_reach_pass() {
    let mut all = scenarios::all();
    all.retain(|scenario| !scenario.heavy && scenario.name != TOO_SLOW);
    for start in WITHIN_REACH {
        assert!(all.iter().any(|it| it.name.starts_with(start)), "no name starts with {start}");
    }
    for scenario in &all {
        let verdict = run(scenario, &subject());
        let must_pass = WITHIN_REACH.iter().any(|start| scenario.name.starts_with(start))
            && !BEYOND_REACH.contains(&scenario.name);
        let outcome = verdict.outcome;
        let is_right = if must_pass { outcome == Outcome::Pass } else { outcome != Outcome::Crash };
        assert!(is_right, "{} is {outcome:?}: {:?}", scenario.name, verdict.problems);
    }
}

#[test]
fn what_it_lacks_is_refused() {
    for name in ["joint/pendulum", "character/walk", "body/ccd_head_on", "state/rollback_restores"]
    {
        assert_eq!(outcome(name), Outcome::Unsupported, "{name}");
    }
}

#[test]
fn its_ledger_excuses_a_miss() {
    assert_eq!(outcome("query/overlap_of_aligned_shapes"), Outcome::Deviation);
}
