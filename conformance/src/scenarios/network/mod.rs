//! What a networked game needs: peers that stay alike, a server that rules, and shots into the past.

mod lag;
mod level;
mod peers;
mod server;

use crate::prelude::*;

pub(super) fn scenarios() -> Vec<Scenario> {
    [peers::SCENARIOS, level::SCENARIOS, server::SCENARIOS, lag::SCENARIOS].concat()
}
