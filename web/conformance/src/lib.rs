//! The conformance scenarios and the benchmarks as a wasm module. It imports only a clock, so a
//! fresh instance can take over after a trap.
//!
//! Each function leaves its answer in a text that the caller then reads.

#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;
use std::panic;

use anyphys_conformance::{Subject, bench, run, scenarios};
use serde_json::json;

thread_local! {
    static TEXT: RefCell<String> = const { RefCell::new(String::new()) };
}

#[link(wasm_import_module = "clock")]
unsafe extern "C" {
    /// Milliseconds from any start.
    safe fn now() -> f64;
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

/// Lists the engines, the scenarios and the benchmarks, as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn list() {
    let engines: Vec<_> = anyphys::engines().iter().map(|engine| engine.name()).collect();
    let scenarios: Vec<_> = scenarios::all()
        .iter()
        .map(|scenario| {
            json!({
                "name": scenario.name,
                "summary": scenario.why,
                "needsThreads": scenario.threaded,
                "isHeavy": scenario.heavy,
            })
        })
        .collect();
    let benchmarks: Vec<_> = bench::scenes()
        .iter()
        .map(|scene| json!({ "name": scene.name, "summary": scene.summary, "size": scene.size }))
        .collect();
    TEXT.set(
        json!({ "engines": engines, "scenarios": scenarios, "benchmarks": benchmarks }).to_string(),
    );
}

/// Plays a scenario on an engine, both by their place in [`list`], and gives the outcome with its
/// reasons as JSON. If it traps instead, the text is the panic's message or empty.
#[unsafe(no_mangle)]
pub extern "C" fn play(scenario: usize, engine: usize) {
    keep_panics();
    let subject = Subject::built_in(anyphys::engines()[engine]);
    let verdict = run(&scenarios::all()[scenario], &subject);
    let excuses = Vec::from_iter(verdict.excuses());
    TEXT.set(
        json!({ "outcome": verdict.outcome, "problems": verdict.problems, "excuses": excuses })
            .to_string(),
    );
}

/// Times a benchmark on an engine, both by their place in [`list`], and gives its row or an `error`
/// as JSON. A count of 0 means the scene's own.
#[unsafe(no_mangle)]
pub extern "C" fn measure(scene: usize, engine: usize, repeats: u32, samples: u32) {
    keep_panics();
    let clock = || now();
    let mut settings = bench::Settings::new(&clock);
    settings.repeats = (repeats > 0).then_some(repeats);
    settings.samples = (samples > 0).then_some(samples);
    let answer = match bench::scenes()[scene].measure(anyphys::engines()[engine], &settings) {
        Ok(row) => json!(row),
        Err(error) => json!({ "error": error.to_string() }),
    };
    TEXT.set(answer.to_string());
}

fn keep_panics() {
    TEXT.set(String::new());
    panic::set_hook(Box::new(|panic| TEXT.set(panic.to_string())));
}
