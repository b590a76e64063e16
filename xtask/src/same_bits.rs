//! The example `same_bits`, built with `enhanced-determinism`.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::process;
use crate::workspace::Workspace;

/// Runs it on this machine, and returns the hashes. They are in `target/same-bits` too, with its recordings.
pub(crate) fn run_natively(workspace: &Workspace) -> Result<String> {
    // Optimising would change no bit of Rust's arithmetic, and Jolt is optimised in any profile.
    let mut build =
        workspace.cargo(&["build", "--profile", "quick", "--package", "anyphys-examples"]);
    process::run(build.args([
        "--example",
        "same_bits",
        "--features",
        "jolt,rapier,enhanced-determinism",
    ]))?;
    let folder = workspace.target_directory.join("same-bits");
    fs::create_dir_all(&folder)?;
    let program = workspace.target_directory.join("quick/examples/same_bits");
    let hashes = process::output(Command::new(program).arg(&folder))?;
    fs::write(folder.join("hashes.txt"), &hashes)?;
    Ok(hashes)
}
