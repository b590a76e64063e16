//! `anyphys serve`: the child process of `check`.

use std::process::{Command, ExitCode};

use anyphys::Engine;
use clap::Args;

use super::options::Threads;
use crate::{Result, Subject, scenarios, worker};

#[derive(Args)]
pub(super) struct Arguments {
    engine: Engine,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let subject = Subject::built_in(arguments.engine).with_threads(arguments.threads.count);
    worker::serve(&scenarios::all(), &subject)?;
    Ok(ExitCode::SUCCESS)
}

/// The command that starts such a child.
pub(super) fn command(engine: Engine, threads: &Threads) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["serve", engine.name(), "--threads", &threads.count.to_string()]);
    Ok(command)
}
