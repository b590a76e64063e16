//! Joints, articulations, ragdolls and planar worlds.

mod breaking;
mod couplings;
mod distance;
mod hinge;
mod input;
mod lifetime;
mod planar;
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
        lifetime::SCENARIOS,
        input::SCENARIOS,
        planar::SCENARIOS,
    ]
    .concat()
}
