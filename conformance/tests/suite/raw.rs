//! The engines' own solvers, which the stages keep most scenarios from.

use anyphys::Engine;
use anyphys_conformance::{Outcome, Subject, run, scenarios};

/// What an engine misses by itself, and only the stages put right.
const NEED_CORRECTIONS: &[(Engine, &str)] = &[];

/// They still step every island that a stage refuses.
#[test]
fn the_engines_own_joints_articulations_and_controllers_work() {
    let mut problems = Vec::new();
    for engine in anyphys::engines() {
        let subject = Subject::built_in(engine).without_corrections();
        let all = scenarios::all().into_iter().filter(|scenario| !scenario.heavy);
        for scenario in all.filter(|scenario| matches!(scenario.area(), "joint" | "character")) {
            let verdict = run(&scenario, &subject);
            let is_known = NEED_CORRECTIONS.contains(&(engine, scenario.name));
            if verdict.outcome == Outcome::Crash || verdict.outcome.is_expected() == is_known {
                problems.push(format!("{} on {engine}: {:?}", scenario.name, verdict.problems));
            }
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}
