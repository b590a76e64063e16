//! The JavaScript API of anyphys.
//!
//! The build script reads the facade's public functions and types, and writes from them the
//! JavaScript classes, their TypeScript declarations, and one Rust function behind each method.
//! What JavaScript needs in another form than Rust is written by hand in `api`.
//!
//! The crate is empty on any target but wasm32.

#![cfg(target_arch = "wasm32")]
#![cfg_attr(feature = "lean", expect(unused, reason = "some serves only what is left out"))]

mod api;
mod arguments;
mod failure;
mod filter;
mod flat;
mod objects;
mod results;
mod wire;

#[allow(unused, clippy::all, reason = "the generator writes every function in one way")]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/generated.rs"));
}

use wasm_bindgen::prelude::*;

use crate::generated::{FUNCTIONS, runtime};
use crate::wire::Call;

/// Hands the JavaScript classes their way into the module.
#[wasm_bindgen(start, private)]
fn start() {
    std::panic::set_hook(Box::new(|panic| runtime::report_panic(&panic.to_string())));
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    runtime::connect(wasm_bindgen::exports());
}

// Plain exports, since a call through wasm-bindgen's glue would cost more than most methods do.

#[unsafe(no_mangle)]
extern "C" fn anyphys_call(index: usize, base: usize) -> bool {
    FUNCTIONS[index](&mut Call::at(base)).is_ok()
}

#[unsafe(no_mangle)]
extern "C" fn anyphys_grow_wire() {
    wire::grow();
}

#[unsafe(no_mangle)]
extern "C" fn anyphys_release(handle: usize) {
    objects::release(handle);
}

/// Sends the warnings of the facade and the engines to the console.
struct Console;

impl log::Log for Console {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        runtime::report_warning(&record.args().to_string());
    }

    fn flush(&self) {}
}
