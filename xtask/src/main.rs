//! The project's tasks, run as `cargo xtask TASK`.

mod bench;
mod c;
mod compare;
mod compatibility;
mod freshness;
mod outside;
mod platforms;
mod process;
mod same_bits;
mod sandbox;
mod soak;
mod test;
mod tools;
mod web;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;

use crate::workspace::Workspace;

const USAGE: &str = "\
Usage: cargo xtask TASK [ARGUMENTS]

Tasks:
  bench [ARGUMENTS]    build optimised with all three engines and run `anyphys bench ARGUMENTS`;
                       `bench box3d` adds that peer, and `bench bevy` times the plugin instead
  compare [ARGUMENTS]  build all three engines and run `anyphys check ARGUMENTS`;
                       start with another sub-command, such as `capabilities`, to run that
  compatibility COMMIT [rust|c|typescript...]
                       fail if the Rust API, the C header or the TypeScript types break a
                       program that was written against COMMIT
  header               write ffi/include/anyphys.h and each backend's cpp/border.h from the Rust source
  install PREFIX [ENGINE...]
                       install the C library, with all engines or those named
  outside [ENGINE...]  use anyphys from a project elsewhere, by git URL and by package archive,
                       on all engines or those named
  platforms [NAME...]  run the scenarios on aarch64 Linux and on Windows, and link for macOS
  sandbox [build]      serve the browser sandbox, or write it as a static site
  soak [PART...]       search for crashes for about an hour, with assertions and sanitizers
  test [STAGE...]      run the lints and all tests, or only the stages named
  web [ARGUMENTS]      build for the browser";

type Task = fn(&Workspace, &[String]) -> Result<ExitCode>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if std::env::var_os(soak::AS_COMPILER).is_some() {
        return soak::compile_with_coverage(&arguments).unwrap_or(ExitCode::FAILURE);
    }
    let task: Task = match arguments.first().map(String::as_str) {
        Some("bench") => bench::run,
        Some("compare") => compare::run,
        Some("compatibility") => compatibility::run,
        Some("header") => c::header,
        Some("install") => c::install,
        Some("outside") => outside::run,
        Some("platforms") => platforms::run,
        Some("sandbox") => sandbox::run,
        Some("soak") => soak::run,
        Some("test") => test::run,
        Some("web") => |workspace, rest| web::run(workspace, rest).map(|()| ExitCode::SUCCESS),
        Some("help" | "--help" | "-h") => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        Some(unknown) => return wrong_call(&format!("there is no task `{unknown}`")),
        None => return wrong_call("name a task"),
    };
    run(task, &arguments).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task, arguments: &[String]) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    freshness::claim_build_directory(&workspace)?;
    if freshness::built_from_another_checkout(&workspace) {
        return freshness::rebuild_and_rerun(&workspace, arguments);
    }
    task(&workspace, &arguments[1..])
}

fn wrong_call(message: &str) -> ExitCode {
    eprintln!("error: {message}\n\n{USAGE}");
    ExitCode::from(2)
}
