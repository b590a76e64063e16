//! The `anyphys` command. Each sub-command has a file, with its `Arguments` and its `run`.

mod agreement;
mod bench;
mod capabilities;
mod check;
mod compare;
mod escape;
mod html;
mod junit;
mod matrix;
mod options;
mod output;
mod recommend;
mod replay;
mod report;
mod scene_file;
mod selection;
mod serve;
mod simulate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::Result;

/// Plays the same physics on Jolt, Rapier and PhysX, and shows where they differ.
#[derive(Parser)]
#[command(
    name = "anyphys",
    version,
    after_help = "Exit status: 0 as expected, 1 a scenario or a family failed or crashed or a \
                  replay differed, 2 a wrong call or an unreadable file."
)]
struct Call {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the scenarios and the families on each engine, and print the results
    Check(check::Arguments),
    /// Print what each engine supports
    Capabilities(capabilities::Arguments),
    /// Time the benchmark scenes on each engine, beside the raw engine
    Bench(bench::Arguments),
    /// Run a glTF scene or a snapshot on one engine and print where everything ends
    Simulate(simulate::Arguments),
    /// Run it on every engine: what each lacks, where they part, what each costs
    Compare(compare::Arguments),
    /// Replay a recording and name the first step and body that differ
    Replay(replay::Arguments),
    /// Be a child process of `check`
    #[command(hide = true)]
    Serve(serve::Arguments),
}

/// Runs the command with this process's arguments.
pub fn main() -> ExitCode {
    // An error is a wrong call or an unreadable file. A bad result is an `Ok` exit code.
    let result: Result<ExitCode> = match Call::parse().command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Capabilities(arguments) => capabilities::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Simulate(arguments) => simulate::run(&arguments),
        Command::Compare(arguments) => compare::run(&arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Serve(arguments) => serve::run(&arguments),
    };
    result.unwrap_or_else(|error| {
        let error = escape::printable(&error.to_string());
        anstream::eprintln!("{}: {error}", output::paint("error", output::BAD));
        ExitCode::from(2)
    })
}
