//! Descriptions of articulations.

pub(crate) mod backend;
