//! What Emscripten's libc and libc++ need of a host, so that C++ runs in a plain
//! `wasm32-unknown-unknown` module that imports nothing from WASI or Emscripten.
//!
//! The crate is empty on every other target.

#![cfg(target_arch = "wasm32")]

mod heap;
mod host;

use std::sync::Once;

unsafe extern "C" {
    fn __wasm_call_ctors();
}

/// Runs the constructors of C++ statics, once. Call it before any other C++ function.
///
/// If nothing called them, the linker would run them again on every call into the module.
pub fn run_constructors() {
    static DONE: Once = Once::new();
    // SAFETY: the linker defines the function, and `Once` keeps a static from being made twice.
    DONE.call_once(|| unsafe { __wasm_call_ctors() });
}
