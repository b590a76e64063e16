//! Rigid bodies.

mod awake;
mod forces;
mod friction;
mod impacts;
mod kinematic;
mod lifetime;
mod mass;
mod motion;
mod options;
mod resting;
mod sleep;

use crate::Scenario;

pub(super) fn scenarios() -> Vec<Scenario> {
    [
        motion::SCENARIOS,
        forces::SCENARIOS,
        mass::SCENARIOS,
        friction::SCENARIOS,
        impacts::SCENARIOS,
        resting::SCENARIOS,
        sleep::SCENARIOS,
        awake::SCENARIOS,
        options::SCENARIOS,
        kinematic::SCENARIOS,
        lifetime::SCENARIOS,
    ]
    .concat()
}
