//! The JavaScript API of anyphys.
//!
//! The build script reads the facade's public functions and types, and writes from them the
//! JavaScript classes, their TypeScript declarations, and one Rust function behind each method.
//! What JavaScript needs in another form than Rust is written by hand in `api`.
//!
//! The crate is empty on any target but wasm32.

#![cfg(target_arch = "wasm32")]

mod answer;
mod api;
mod call;
mod failure;
mod objects;

#[allow(unused, clippy::all, reason = "the generator writes every function in one way")]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/generated.rs"));
}

use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::call::Call;
use crate::generated::{FUNCTIONS, runtime};

/// Hands the JavaScript classes their way into the module.
#[wasm_bindgen(start, private)]
fn start() {
    std::panic::set_hook(Box::new(|panic| runtime::report_panic(&panic.to_string())));
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    let invoke = |index: usize, values: Array| Ok(FUNCTIONS[index](&mut Call::new(values))?);
    runtime::connect(
        Closure::<dyn Fn(usize, Array) -> Result<JsValue, JsValue>>::new(invoke).into_js_value(),
        Closure::<dyn Fn(usize)>::new(objects::release).into_js_value(),
    );
}

/// Sends the warnings of the facade and the engines to the console.
struct Console;

impl log::Log for Console {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        runtime::warn(&record.args().to_string());
    }

    fn flush(&self) {}
}
