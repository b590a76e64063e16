//! Bad input, and odd input that is allowed.

mod accepted;
mod crowds;
mod ids;
mod limits;
mod refused;
mod refused_shapes;
mod traps;
mod trial;

use crate::Scenario;

pub(super) fn scenarios() -> Vec<Scenario> {
    let subjects = [
        refused::SCENARIOS,
        refused_shapes::SCENARIOS,
        ids::SCENARIOS,
        accepted::SCENARIOS,
        traps::SCENARIOS,
        limits::SCENARIOS,
        crowds::SCENARIOS,
    ];
    subjects.concat()
}
