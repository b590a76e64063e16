//! Descriptions of vehicles.

pub(crate) mod backend;
