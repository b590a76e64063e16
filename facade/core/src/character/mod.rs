//! Descriptions of characters.

pub(crate) mod backend;
