//! The C library: its header, its installation and its tests.

mod install;
mod plain;
mod test;

use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::Result;

pub(crate) use self::test::test;
use crate::workspace::{Workspace, chosen_engines};
use crate::{bench, process};

/// `cargo xtask header`
pub(crate) fn header(workspace: &Workspace, arguments: &[String]) -> Result<ExitCode> {
    if let Some(argument) = arguments.first() {
        return Ok(crate::wrong_call(&format!("`header` takes no argument, but got `{argument}`")));
    }
    run_header_tool(workspace, "write")?;
    Ok(ExitCode::SUCCESS)
}

/// `cargo xtask install PREFIX [ENGINE...]`
pub(crate) fn install(workspace: &Workspace, arguments: &[String]) -> Result<ExitCode> {
    let Some((prefix, named)) =
        arguments.split_first().filter(|(first, _)| !first.starts_with('-'))
    else {
        return Ok(crate::wrong_call("name the folder to install into"));
    };
    let engines = match chosen_engines(named) {
        Ok(engines) => engines,
        Err(message) => return Ok(crate::wrong_call(&message)),
    };
    install::run(workspace, Path::new(prefix), &engines, &bench::OPTIMISED)?;
    eprintln!("Installed anyphys with {} into {prefix}", engines.join(", "));
    Ok(ExitCode::SUCCESS)
}

/// `cargo SUBCOMMAND` on the header's tool, which is a workspace of its own.
fn header_tool(workspace: &Workspace, subcommand: &str) -> Command {
    let mut command = workspace.cargo(&[subcommand, "--manifest-path", "ffi/header/Cargo.toml"]);
    command.env("CARGO_TARGET_DIR", workspace.target_directory.join("header"));
    command.env("CARGO_BUILD_BUILD_DIR", workspace.build_directory.join("header"));
    command
}

fn run_header_tool(workspace: &Workspace, task: &str) -> Result<()> {
    // All checkouts share its build, and Cargo would take another checkout's for this one's.
    process::run(header_tool(workspace, "clean").args(["--quiet", "--package", "anyphys-header"]))?;
    // Its output is only what a build script would tell Cargo.
    process::output(header_tool(workspace, "run").args(["--quiet", "--", task])).map(drop)
}
