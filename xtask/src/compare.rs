//! `cargo xtask compare`: builds all three engines and runs the `anyphys` command.

use std::process::ExitCode;

use anyhow::Result;

use crate::workspace::{ENGINES, Workspace};
use crate::{process, tools};

pub(crate) fn run(workspace: &Workspace, arguments: &[String]) -> Result<ExitCode> {
    tools::ensure_engine_tools()?;
    build(workspace)?;
    let mut command = workspace.program("anyphys");
    if arguments.first().is_none_or(|first| first.starts_with('-')) {
        command.arg("check");
    }
    process::exit_code(command.args(arguments))
}

/// Builds the `anyphys` command with every engine.
pub(crate) fn build(workspace: &Workspace) -> Result<()> {
    process::run(&mut workspace.cargo_with_engines(&["build", "--bin", "anyphys"], &ENGINES))
}
