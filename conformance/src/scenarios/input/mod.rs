//! Bad input, and odd input that is allowed.

use crate::Scenario;

pub(super) fn scenarios() -> Vec<Scenario> {
    Vec::new()
}
