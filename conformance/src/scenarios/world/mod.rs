//! The world as a whole.

mod corrections;
mod determinism;
mod scale;
mod settings;
mod stepping;

use crate::Scenario;

pub(super) fn scenarios() -> Vec<Scenario> {
    [
        settings::SCENARIOS,
        stepping::SCENARIOS,
        corrections::SCENARIOS,
        determinism::SCENARIOS,
        scale::SCENARIOS,
    ]
    .concat()
}
