//! The API of `physx-sys` on wasm32, a target that its build script refuses.
//!
//! The engine and the bindings are taken from that crate at build time. This crate is empty on
//! every other target.

#![cfg(target_arch = "wasm32")]

#[allow(
    warnings,
    missing_docs,
    clippy::all,
    clippy::restriction,
    reason = "the bindings are generated"
)]
mod bindings {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

pub use anyphys_wasm_runtime::run_constructors;
pub use bindings::*;
