//! Descriptions of soft bodies.

pub(crate) mod backend;
