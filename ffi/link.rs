//! The static and the shared library, which `cargo xtask install` builds.

pub use anyphys_ffi::*;
