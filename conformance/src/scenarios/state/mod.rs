//! Snapshots, checkpoints and replay.

use crate::Scenario;

pub(super) fn scenarios() -> Vec<Scenario> {
    Vec::new()
}
