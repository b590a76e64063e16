//! `anyphys serve`: the child process of `check`.

use std::process::{Command, ExitCode};

use anyphys::Engine;
use clap::Args;

use super::options::{Threads, Variation};
use crate::agreement::{self, Conditions};
use crate::{Result, Subject, scenarios, worker};

#[derive(Args)]
pub(super) struct Arguments {
    engine: Engine,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    variation: Variation,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let subject = Subject::built_in(arguments.engine).with_threads(arguments.threads.count);
    let conditions = arguments.variation.conditions();
    worker::answer(|name| match scenarios::find(name) {
        Some(scenario) => Some(scenario.play(&subject)),
        None => Some(agreement::find(name)?.play(&subject, conditions)),
    })?;
    Ok(ExitCode::SUCCESS)
}

/// The command that starts such a child.
pub(super) fn command(
    engine: Engine,
    threads: &Threads,
    conditions: Conditions,
) -> Result<Command> {
    // An emulator such as qemu-user does not follow a program into its children.
    let program = std::env::current_exe()?;
    let mut command = match std::env::var_os("ANYPHYS_EMULATOR") {
        Some(emulator) => {
            let mut command = Command::new(emulator);
            command.arg(program);
            command
        }
        None => Command::new(program),
    };
    command.args(["serve", engine.name(), "--threads", &threads.count.to_string()]);
    command
        .args(["--seed", &conditions.seed.to_string()])
        .args(conditions.crowd.then_some("--crowd"));
    Ok(command)
}
