//! Vehicles, which this build of PhysX lacks.

use anyphys_core::{Capability, Support};

pub(crate) fn support(_capability: Capability) -> Support {
    Support::unsupported("physx-sys binds neither of PhysX's vehicle libraries.")
}
