//! Ragdolls.

pub(crate) mod prelude {}
