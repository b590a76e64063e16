//! The conformance scenarios as a wasm module with no imports, so that a fresh instance can take
//! over after a trap. Each function leaves its answer in a text that the caller then reads.

#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;
use std::panic;

use anyphys_conformance::{Subject, run, scenarios};
use serde_json::json;

thread_local! {
    static TEXT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Where the text starts in the module's memory.
#[unsafe(no_mangle)]
pub extern "C" fn text_start() -> *const u8 {
    TEXT.with_borrow(|text| text.as_ptr())
}

/// The text's length in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn text_length() -> usize {
    TEXT.with_borrow(String::len)
}

/// Lists the engines and the scenarios, as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn list() {
    let engines: Vec<_> = anyphys::engines().iter().map(|engine| engine.name()).collect();
    let scenarios: Vec<_> = scenarios::all()
        .iter()
        .map(|scenario| {
            json!({
                "name": scenario.name,
                "needsThreads": scenario.needs_threads,
                "isHeavy": scenario.is_heavy,
            })
        })
        .collect();
    TEXT.set(json!({ "engines": engines, "scenarios": scenarios }).to_string());
}

/// Plays a scenario on an engine, both by their place in [`list`], and gives the outcome and its
/// problems as JSON. If it traps instead, the text is the panic's message or empty.
#[unsafe(no_mangle)]
pub extern "C" fn play(scenario: usize, engine: usize) {
    TEXT.set(String::new());
    panic::set_hook(Box::new(|panic| TEXT.set(panic.to_string())));
    let subject = Subject::built_in(anyphys::engines()[engine]);
    let verdict = run(&scenarios::all()[scenario], &subject);
    TEXT.set(json!({ "outcome": verdict.outcome, "problems": verdict.problems }).to_string());
}
