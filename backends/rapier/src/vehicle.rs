//! Vehicles, which the `World` builds itself on this engine.

use anyphys_core::{Capability, Support};

pub(crate) fn support(_capability: Capability) -> Support {
    Support::unsupported("Rapier's own vehicle has no drivetrain.")
}
