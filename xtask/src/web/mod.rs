//! `cargo xtask web`: the npm package, and the `web` stage of `cargo xtask test`.

mod instructions;
mod order;
mod package;
mod toolchain;

use std::process::Command;

use anyhow::{Result, bail};

use self::package::{ENTRIES, Entry};
use self::toolchain::Toolchain;
pub(crate) use self::toolchain::conda_create;
use crate::tools::{self, Tool};
use crate::workspace::Workspace;
use crate::{process, same_bits};

pub(crate) const NODE: Tool = Tool {
    program: "node",
    purpose: "check the npm package",
    package: "nodejs",
    renamed: &[("brew", "node"), ("winget", "OpenJS.NodeJS.LTS")],
};

pub(crate) const NPM: Tool = Tool {
    program: if cfg!(windows) { "npm.cmd" } else { "npm" },
    purpose: "get the linters",
    package: "npm",
    ..NODE
};

pub(crate) const CHROMIUM: Tool = Tool {
    program: "chromium",
    purpose: "run the browser tests, unless CHROMIUM names a browser",
    package: "chromium",
    renamed: &[],
};

/// Builds the package, with the entries named or all of them.
pub(crate) fn run(workspace: &Workspace, arguments: &[String]) -> Result<()> {
    let names = ENTRIES.map(|entry| entry.name);
    if let Some(unknown) = arguments.iter().find(|name| !names.contains(&name.as_str())) {
        bail!("there is no entry `{unknown}`: choose from {}", names.join(", "));
    }
    let is_chosen =
        |entry: &Entry| arguments.is_empty() || arguments.iter().any(|name| name == entry.name);
    let entries: Vec<Entry> = ENTRIES.into_iter().filter(is_chosen).collect();

    tools::ensure_installed(&[NODE, NPM])?;
    let toolchain = Toolchain::get()?;
    package::build(workspace, &toolchain, &entries)?;
    package::check(workspace, &entries)
}

/// Builds the entry with all engines, and the scenarios' module.
pub(crate) fn build_for_sandbox(workspace: &Workspace) -> Result<()> {
    let toolchain = Toolchain::get()?;
    package::build(workspace, &toolchain, &[package::ALL])?;
    package::build_scenarios(workspace, &toolchain)
}

/// Builds everything for wasm32, lints it, and runs the tests in Node and Chromium.
pub(crate) fn test(workspace: &Workspace) -> Result<()> {
    tools::ensure_installed(&[NODE, NPM])?;
    if std::env::var_os("CHROMIUM").is_none() {
        tools::ensure_installed(&[CHROMIUM])?;
    }
    let toolchain = Toolchain::get()?;
    package::build(workspace, &toolchain, &ENTRIES)?;
    package::build_scenarios(workspace, &toolchain)?;

    same_bits::run_natively(workspace)?;

    // The native lints see these crates empty.
    let mut clippy = package::cargo(workspace, &toolchain, "clippy", package::ALL);
    for name in ["web-conformance", "wasm-jolt", "wasm-physx", "wasm-runtime"] {
        clippy.args(["--package", &format!("anyphys-{name}")]);
    }
    clippy.args(["--no-deps", "--", "--deny", "warnings"]);
    let rust_lint = process::run(&mut clippy);

    let wasm_pack_output = workspace.target_directory.join("wasm-pack");
    let mut wasm_pack = toolchain.wasm_pack(workspace)?;
    wasm_pack.args(["build", "web", "--mode", "no-install", "--out-dir"]);
    // With the package's settings, it compiles nothing anew.
    wasm_pack.arg(&wasm_pack_output).args(["--", "--config"]);
    process::run(wasm_pack.arg(workspace.root.join(package::SIZE_SETTINGS)))?;

    let lint = npm(workspace, "web", &["run", "lint"]);
    npm(workspace, "web", &["test"])
        .and(package::check(workspace, &ENTRIES))
        .and(rust_lint)
        .and(lint)
}

/// Runs npm in a folder of the checkout.
pub(crate) fn npm(workspace: &Workspace, folder: &str, arguments: &[&str]) -> Result<()> {
    let mut command = Command::new(NPM.program);
    command.current_dir(workspace.root.join(folder)).args(arguments);
    process::run(command.env("CARGO_TARGET_DIR", &workspace.target_directory))
}
