//! The engines' own solvers, which the stages keep most scenarios from.

use anyphys::Engine::{self, Jolt, PhysX, Rapier};
use anyphys_conformance::{Outcome, Scenario, Subject, run, scenarios};

/// What an engine misses by itself, and only the stages put right.
const NEED_CORRECTIONS: &[(&str, &[Engine])] = &[
    ("character/corner_of_any_angle", &[Rapier]),
    ("character/leaned_on", &[PhysX, Rapier]),
    ("character/wall_glide", &[Jolt, PhysX]),
    ("character/wall_on_a_slope", ALL),
    ("joint/arm_holds_a_pose", &[PhysX, Rapier]),
    ("joint/arm_pulled_too_far", ALL),
    ("joint/bolas", ALL),
    ("joint/driven_skeleton", &[PhysX, Rapier]),
    ("joint/every_kind_on_every_end", &[Jolt, PhysX]),
    ("joint/heavy_chain_rolls_back", &[Jolt]),
    ("joint/heavy_chain_sleeps", ALL),
    ("joint/planar_tower", &[Jolt]),
    ("joint/redundant_hinges", ALL),
    ("joint/slider_motor", &[PhysX]),
    ("joint/tendon", &[PhysX]),
    ("joint/tonne_on_fifty_links", ALL),
];
/// Those of other areas in which a workaround acts only without the stages.
const ALSO: [&str; 2] = ["body/ccd_head_on", "shape/every_shape_rests_on_triangles"];
const ALL: &[Engine] = &[Jolt, PhysX, Rapier];

/// They still step every island that a stage refuses.
#[test]
fn the_engines_own_joints_articulations_and_controllers_work() {
    let mut problems = Vec::new();
    for engine in anyphys::engines() {
        let subject = Subject::built_in(engine).without_corrections();
        let all = scenarios::all().into_iter().filter(|scenario| !scenario.heavy);
        let is_chosen =
            |it: &Scenario| matches!(it.area(), "joint" | "character") || ALSO.contains(&it.name);
        for scenario in all.filter(is_chosen) {
            let verdict = run(&scenario, &subject);
            let is_known = (NEED_CORRECTIONS.iter())
                .any(|(name, engines)| *name == scenario.name && engines.contains(&engine));
            if verdict.outcome == Outcome::Crash || verdict.outcome.is_expected() == is_known {
                problems.push(format!("{} on {engine}: {:?}", scenario.name, verdict.problems));
            }
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}
