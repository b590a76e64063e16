//! Descriptions of joints.

pub(crate) mod backend;
