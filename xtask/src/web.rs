//! `cargo xtask web`: the build for the browser.

use anyhow::{Result, ensure};

use crate::process;
use crate::workspace::Workspace;

pub(crate) fn run(workspace: &Workspace, arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), "`web` takes no arguments");
    let build = [
        "build",
        "--package",
        "anyphys-web",
        "--target",
        "wasm32-unknown-unknown",
    ];
    process::run(&mut workspace.cargo(&build))
}

/// The `web` stage of `cargo xtask test`.
pub(crate) fn test(workspace: &Workspace) -> Result<()> {
    run(workspace, &[])
}
