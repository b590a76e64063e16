//! Rays, casts and overlaps.

use crate::Scenario;

pub(super) fn scenarios() -> Vec<Scenario> {
    Vec::new()
}
