//! The world as a whole.

mod determinism;
mod scale;
mod settings;
mod stepping;

use crate::Scenario;

pub(super) fn scenarios() -> Vec<Scenario> {
    [settings::SCENARIOS, stepping::SCENARIOS, determinism::SCENARIOS, scale::SCENARIOS].concat()
}
