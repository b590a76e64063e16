//! What a networked game needs: peers that stay alike, and shots into the past.

mod lag;
mod peers;

use crate::prelude::*;

pub(super) fn scenarios() -> Vec<Scenario> {
    [peers::SCENARIOS, lag::SCENARIOS].concat()
}
