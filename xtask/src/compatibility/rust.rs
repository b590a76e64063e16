//! Compares the Rust API and the Cargo features, with cargo-semver-checks.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use super::{build_directory, tool_directory};
use crate::process;
use crate::workspace::Workspace;

const TOOL: &str = "cargo-semver-checks";

/// It must know the rustdoc format of the Rust in use. This one reads that of Rust 1.95.
const VERSION: &str = "0.49.0";

/// The crates with a stable API, and the features that add to it. The tool does not follow a
/// re-export into another crate, so the part of `anyphys` that is `anyphys-core` is named too.
const CRATES: [(&str, &[&str]); 3] =
    [("anyphys-core", &[]), ("anyphys", &["gltf"]), ("anyphys-conformance", &[])];

pub(super) fn breaks(earlier: &Workspace, present: &Workspace) -> Result<Vec<String>> {
    let tool = ensure_tool(present)?;
    let mut breaks = Vec::new();
    for (name, features) in CRATES {
        eprintln!("$ {TOOL} --package {name}");
        let mut command = Command::new(&tool);
        command.current_dir(&present.root).env("CARGO_BUILD_BUILD_DIR", build_directory(present));
        command.args([
            "semver-checks",
            "--color",
            "never",
            "--package",
            name,
            "--default-features",
        ]);
        command.args(features.iter().flat_map(|feature| ["--features", feature]));
        // The version numbers are not to excuse a break.
        command.args(["--release-type", "minor", "--baseline-root"]).arg(&earlier.root);
        let output = command.stderr(std::io::stderr()).output()?;
        let report = String::from_utf8_lossy(&output.stdout);
        eprint!("{report}");
        let found = failures(&report);
        ensure!(output.status.success() || !found.is_empty(), "{TOOL} could not check {name}");
        breaks.extend(found.into_iter().map(|failure| format!("{name}: {failure}")));
    }
    Ok(breaks)
}

/// Each item that the tool's report lists under a failure, after the failure's title.
fn failures(report: &str) -> Vec<String> {
    let mut found = Vec::new();
    for section in format!("\n{report}").split("\n--- ") {
        let Some((title, rest)) = section.split_once(" ---") else { continue };
        let Some((_, title)) = title.strip_prefix("failure ").and_then(|it| it.split_once(": "))
        else {
            continue;
        };
        let items = rest.split_once("Failed in:").map_or("", |(_, items)| items).lines();
        let items = items.map(str::trim).filter(|item| !item.is_empty());
        found.extend(items.map(|item| format!("{title}: {item}")));
    }
    // An item is listed once for each path that it can be imported by.
    found.dedup();
    found
}

fn ensure_tool(workspace: &Workspace) -> Result<PathBuf> {
    let root = tool_directory(TOOL, VERSION)?;
    let program = root.join(format!("bin/{TOOL}{}", env::consts::EXE_SUFFIX));
    if !program.is_file() {
        // Optimising its 400 crates would cost more time than it saves.
        let arguments = ["install", TOOL, "--version", VERSION, "--locked", "--debug", "--root"];
        let mut install = workspace.cargo(&arguments);
        process::run(install.arg(&root).env("CARGO_PROFILE_DEV_DEBUG", "false"))?;
    }
    Ok(program)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_are_named_and_warnings_are_not() {
        let report = "\n--- failure function_missing: function removed ---\n\nDescription:\nText.\n\n\
                      Failed in:\n  one\n  one\n  two\n\n--- warning other: a doubt ---\n\nFailed in:\n  three\n";
        assert_eq!(failures(report), ["function removed: one", "function removed: two"]);
    }
}
