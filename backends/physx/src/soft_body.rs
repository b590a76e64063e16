//! Soft bodies, which this build of PhysX lacks.

use anyphys_core::{Capability, Support};

pub(crate) fn support(_capability: Capability) -> Support {
    Support::unsupported("PhysX simulates soft bodies only on a GPU.")
}
