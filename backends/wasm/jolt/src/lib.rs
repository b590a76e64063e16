//! The API of `oxijolt-sys` on wasm32, a target that its build script refuses.
//!
//! The engine and the bindings are taken from that crate at build time. This crate is empty on
//! every other target.

#![cfg(target_arch = "wasm32")]

#[allow(missing_docs, nonstandard_style, clippy::all, reason = "the bindings are generated")]
mod bindings {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

pub use anyphys_wasm_runtime::run_constructors;
pub use bindings::JPH_Mat4_RotationTranslation as JPH_RMat4_RotationTranslation;
pub use bindings::*;

/// The scalar of world positions.
pub type Real = f32;
