//! Snapshots, checkpoints and replay.

mod between_steps;
mod checkpoints;
mod recordings;
mod snapshots;
mod yard;

pub use self::yard::Yard;
use crate::Scenario;

pub(super) fn scenarios() -> Vec<Scenario> {
    [checkpoints::SCENARIOS, snapshots::SCENARIOS, between_steps::SCENARIOS, recordings::SCENARIOS]
        .concat()
}
