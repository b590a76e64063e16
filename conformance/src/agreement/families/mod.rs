//! The families, a file for each kind of fault.

mod ccd;
mod energy;
mod fluids;
mod ground;
mod joints;
mod machines;
mod overlap;
mod play;
mod props;
mod rolling;
mod seams;
mod sleep;
mod stacks;
mod tunnelling;
mod watch;

use super::Family;

/// All that a file of families needs.
mod prelude {
    pub(super) use std::f32::consts::{FRAC_PI_2, TAU};

    pub(super) use super::ground::*;
    pub(super) use super::props::*;
    pub(super) use super::watch::*;
    pub(super) use crate::agreement::{Family, Rule};
    pub(super) use crate::prelude::*;
}

/// Every family, kind by kind.
pub fn all() -> Vec<Family> {
    [
        tunnelling::FAMILIES,
        ccd::FAMILIES,
        seams::FAMILIES,
        rolling::FAMILIES,
        energy::FAMILIES,
        sleep::FAMILIES,
        stacks::FAMILIES,
        overlap::FAMILIES,
        joints::FAMILIES,
        machines::FAMILIES,
        play::FAMILIES,
        fluids::FAMILIES,
    ]
    .concat()
}

/// The family with exactly this name.
pub fn find(name: &str) -> Option<Family> {
    all().into_iter().find(|family| family.name == name)
}
