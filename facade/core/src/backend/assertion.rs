//! What becomes of a failed assertion of an engine that was built with them.

use std::io::Write;
use std::panic::catch_unwind;
use std::sync::{Mutex, PoisonError};

use crate::Engine;

/// Says so once for each place, in the log and on standard error, and lets the game go on as a
/// release build would. It never unwinds.
pub fn report_assertion(engine: Engine, expression: &str, file: &str, line: u32) {
    static REPORTED: Mutex<Vec<String>> = Mutex::new(Vec::new());

    let file = file.rsplit(['/', '\\']).next().unwrap_or_default();
    let message = format!(
        "{engine}: assertion failed: {expression} ({file}:{line}); please report this to anyphys"
    );
    let mut reported = REPORTED.lock().unwrap_or_else(PoisonError::into_inner);
    if !reported.contains(&message) {
        let _ = writeln!(std::io::stderr(), "{message}");
        let _ = catch_unwind(|| log::error!("{message}"));
        // For `cargo xtask soak`, whose programs start others and keep what those print.
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(path) = std::env::var_os("ANYPHYS_ASSERTION_LOG") {
            let log = std::fs::File::options().append(true).open(path);
            let _ = log.and_then(|mut log| log.write_all(format!("{message}\n").as_bytes()));
        }
        reported.push(message);
    }
}
