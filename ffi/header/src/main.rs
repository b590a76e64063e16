//! `anyphys-header write|check`, run in the root of the checkout by `cargo xtask`.

mod abi;
mod border;
mod coverage;
mod exceptions;
mod header;

// The reader of the facade's source, from which the JavaScript API is made.
#[allow(dead_code, reason = "JavaScript needs more of it")]
#[path = "../../../web/generator"]
mod facade {
    pub(crate) mod attributes;
    pub(crate) mod exports;
    pub(crate) mod source;
    pub(crate) mod table;
    pub(crate) mod text;
    pub(crate) mod types;
}

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use crate::abi::Abi;
use crate::facade::{attributes, exports, source, table, text, types};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const HEADER: &str = "ffi/include/anyphys.h";

fn main() -> ExitCode {
    let problems = run().unwrap_or_else(|error| vec![error.to_string()]);
    problems.iter().for_each(|problem| eprintln!("error: {problem}"));
    if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run() -> Result<Vec<String>> {
    let abi = Abi::read(Path::new("ffi/src"))?;
    let header = header::generate(&abi)?;
    let crates = [("anyphys", "facade/src"), ("anyphys_core", "facade/core/src")];
    // The last folder is for additions in Rust, of which C has none.
    let mut problems = coverage::gaps(&source::Source::read(&crates, "ffi/include"), &abi);
    let mut files = vec![(PathBuf::from(HEADER), header)];
    for backend in border::BACKENDS.map(Path::new) {
        files.push((backend.join("cpp/border.h"), border::generate(backend)?));
    }
    let task = env::args().nth(1);
    for (path, text) in files {
        let is_current = fs::read_to_string(&path).is_ok_and(|old| old.lines().eq(text.lines()));
        match task.as_deref() {
            Some("write" | "check") if is_current => {}
            Some("write") => fs::write(path, text)?,
            Some("check") => {
                problems.push(format!("{} is stale: run `cargo xtask header`", path.display()))
            }
            _ => return Err("name a task: write or check".into()),
        }
    }
    Ok(problems)
}
