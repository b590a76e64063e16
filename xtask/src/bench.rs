//! `cargo xtask bench`: builds the `anyphys` command optimised and runs its benchmarks.

use std::process::ExitCode;

use anyhow::Result;

use crate::workspace::{ENGINES, Workspace};
use crate::{process, tools};

/// The dev profile has every dependency like this already. Raising it compiles only the workspace's
/// own crates again, where the release profile would compile the engines a second time.
pub(crate) const OPTIMISED: [(&str, &str); 4] = [
    // Incremental builds are cut into many units, between which less is inlined.
    ("CARGO_PROFILE_DEV_INCREMENTAL", "false"),
    ("CARGO_PROFILE_DEV_OPT_LEVEL", "3"),
    ("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "false"),
    ("CARGO_PROFILE_DEV_OVERFLOW_CHECKS", "false"),
];

pub(crate) fn run(workspace: &Workspace, arguments: &[String]) -> Result<ExitCode> {
    tools::ensure_engine_tools()?;
    let program = if arguments == ["bevy"] { "frame" } else { "anyphys" };
    let mut build = workspace.cargo_with_engines(&["build", "--bin", program], &ENGINES);
    let arguments = match arguments.split_first() {
        Some((first, rest)) if first == "box3d" => {
            // Its build script would not optimise in a dev profile.
            build.args(["--features", "anyphys-conformance/box3d"]).env("CFLAGS", "-O3 -DNDEBUG");
            rest
        }
        _ => arguments,
    };
    process::run(build.envs(OPTIMISED))?;
    process::exit_code(workspace.program(program).arg("bench").args(arguments))
}
