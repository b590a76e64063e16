//! Joints, articulations, ragdolls and planar worlds.

mod articulation;
mod breaking;
mod couplings;
mod distance;
mod ends;
mod hinge;
mod input;
mod lifetime;
mod links;
mod loaded;
mod mimics;
mod planar;
mod ragdoll;
mod reaction;
mod rig;
mod spatial;

use crate::Scenario;

pub(super) fn scenarios() -> Vec<Scenario> {
    [
        hinge::SCENARIOS,
        distance::SCENARIOS,
        spatial::SCENARIOS,
        couplings::SCENARIOS,
        reaction::SCENARIOS,
        breaking::SCENARIOS,
        loaded::SCENARIOS,
        ends::SCENARIOS,
        lifetime::SCENARIOS,
        input::SCENARIOS,
        articulation::SCENARIOS,
        links::SCENARIOS,
        mimics::SCENARIOS,
        ragdoll::SCENARIOS,
        planar::SCENARIOS,
    ]
    .concat()
}
