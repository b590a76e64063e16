//! `cargo xtask test`: the lints and all tests.

use std::process::{Command, ExitCode};
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::tools::Tool;
use crate::workspace::{ENGINES, Workspace};
use crate::{c, compare, compatibility, freshness, process, sandbox, tools, web};

type Stage = (&'static str, fn(&Workspace) -> Result<()>);

const STAGES: [Stage; 11] = [
    ("format", format),
    ("clippy", clippy),
    ("docs", docs),
    ("tests", tests),
    ("doctests", doctests),
    ("conformance", conformance),
    ("features", features),
    ("c", c::test),
    ("web", web::test),
    ("sandbox", sandbox::test),
    ("compatibility", compatibility::test),
];

/// Runs the stages named, or all. One that fails does not stop the others.
pub(crate) fn run(workspace: &Workspace, chosen: &[String]) -> Result<ExitCode> {
    let names = STAGES.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        let message = format!("there is no stage `{unknown}`: choose from {}", names.join(", "));
        return Ok(crate::wrong_call(&message));
    }
    tools::ensure_engine_tools()?;
    if chosen.is_empty() {
        // A plain `cargo build` in another checkout leaves no trace that a task could see, and a
        // full run must judge this checkout's code.
        freshness::refresh_members(workspace)?;
    }

    let mut summary = String::new();
    let mut code = ExitCode::SUCCESS;
    for (name, stage) in STAGES {
        if !chosen.is_empty() && !chosen.iter().any(|chosen| chosen == name) {
            continue;
        }
        eprintln!("\n== {name}");
        let start = Instant::now();
        let verdict = match stage(workspace) {
            Ok(()) => "ok",
            Err(error) => {
                eprintln!("error: {error:#}");
                code = ExitCode::FAILURE;
                "FAILED"
            }
        };
        summary += &format!("\n{name:<14} {verdict:<6} {:>5} s", start.elapsed().as_secs());
    }
    eprintln!("{summary}");
    Ok(code)
}

fn format(workspace: &Workspace) -> Result<()> {
    tools::ensure_component("fmt", "rustfmt")?;
    process::run(&mut workspace.cargo(&["fmt", "--all", "--check"]))?;
    process::run(&mut workspace.cargo(&[
        "fmt",
        "--manifest-path",
        "bevy/example/Cargo.toml",
        "--check",
    ]))?;

    tools::ensure_installed(&[CLANG_FORMAT])?;
    let mut files = Command::new("git");
    files.args(["ls-files", "backends/*.cpp", "backends/*.h", ":!*/border.h"]);
    let files = process::output(files.current_dir(&workspace.root))?;
    let mut command = Command::new(CLANG_FORMAT.program);
    process::run(
        command.args(["--dry-run", "--Werror"]).args(files.lines()).current_dir(&workspace.root),
    )
}

const CLANG_FORMAT: Tool = Tool {
    program: "clang-format",
    purpose: "check the layout of the C++",
    package: "clang-format",
    renamed: &[("dnf", "clang-tools-extra"), ("pacman", "clang"), ("zypper", "clang-tools")],
};

fn clippy(workspace: &Workspace) -> Result<()> {
    lint(workspace, "--all-targets", &[ENGINES.as_slice(), &["libfuzzer"]].concat())
}

fn lint(workspace: &Workspace, targets: &str, engines: &[&str]) -> Result<()> {
    tools::ensure_component("clippy", "clippy")?;
    let mut command = workspace.cargo_with_engines(&["clippy", targets], engines);
    process::run(command.args(["--", "--deny", "warnings"]))
}

fn docs(workspace: &Workspace) -> Result<()> {
    let mut command = workspace.cargo_with_engines(&["doc", "--no-deps"], &ENGINES);
    process::run(command.env("RUSTDOCFLAGS", "--deny warnings"))
}

fn tests(workspace: &Workspace) -> Result<()> {
    let arguments: &[&str] = if process::succeeds(&mut workspace.cargo(&["nextest", "--version"])) {
        &["nextest", "run", "--no-fail-fast"]
    } else {
        &["test", "--tests", "--no-fail-fast"]
    };
    process::run(&mut workspace.cargo_with_engines(arguments, &ENGINES))
}

fn doctests(workspace: &Workspace) -> Result<()> {
    process::run(&mut workspace.cargo_with_engines(&["test", "--doc", "--no-fail-fast"], &ENGINES))
}

fn conformance(workspace: &Workspace) -> Result<()> {
    compare::build(workspace)?;
    let mut command = workspace.program("anyphys");
    command.args(["check", "--heavy"]);
    // Named one by one, so that an engine left out of the build is an error.
    process::run(command.args(ENGINES.iter().flat_map(|engine| ["--engine", engine])))
}

/// Each engine alone and none. The other stages build all three together.
fn features(workspace: &Workspace) -> Result<()> {
    for engine in ENGINES {
        lint(workspace, "--lib", &[engine])?;
        let mut build = workspace.cargo_with_engines(&["build", "--example", "hello"], &[engine]);
        // Optimising the facade takes a minute for each set of features, and proves nothing here.
        build.args(["--config", "profile.dev.package.anyphys.opt-level=0"]);
        process::run(&mut build)?;
        let said = process::output(&mut workspace.program("examples/hello"))?;
        eprint!("{said}");
        ensure!(
            said.to_lowercase().contains(engine),
            "with the feature `{engine}`, the example `hello` did not name that engine"
        );
    }
    lint(workspace, "--lib", &[])?;

    // Selected alone, the facade gets none of the features that other members turn on for it.
    let alone = ["check", "--package", "anyphys", "--no-default-features"];
    process::run(&mut workspace.cargo(&alone))?;

    let tree = ["tree", "--edges", "normal,build", "--prefix", "none"];
    let default_build = process::output(&mut workspace.cargo(&tree))?;
    for package in ["cc ", "cmake "] {
        ensure!(
            !default_build.lines().any(|line| line.starts_with(package)),
            "the default build must need nothing but Rust, yet it depends on the crate {package}"
        );
    }
    Ok(())
}
