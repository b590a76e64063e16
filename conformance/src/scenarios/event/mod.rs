//! Contact and sensor events.

use crate::Scenario;

pub(super) fn scenarios() -> Vec<Scenario> {
    Vec::new()
}
