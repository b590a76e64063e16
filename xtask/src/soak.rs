//! `cargo xtask soak`: the long search for crashes, on engines that check themselves.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::workspace::{ENGINES, Workspace};
use crate::{process, tools};

type Part = (&'static str, fn(&Workspace, &str) -> Result<()>);

const PARTS: [Part; 7] = [
    ("scenarios", |workspace, _| scenarios(workspace)),
    ("jolt", random_calls),
    ("physx", random_calls),
    ("rapier", random_calls),
    ("snapshot", reader),
    ("recording", reader),
    ("gltf", reader),
];

/// Set when Cargo runs this program in place of rustc.
pub(crate) const AS_COMPILER: &str = "ANYPHYS_ADD_COVERAGE";

/// Runs the parts named, or all. One that fails does not stop the others.
pub(crate) fn run(workspace: &Workspace, chosen: &[String]) -> Result<ExitCode> {
    let names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        let message = format!("there is no part `{unknown}`: choose from {}", names.join(", "));
        return Ok(crate::wrong_call(&message));
    }
    tools::ensure_engine_tools()?;
    let (mut summary, mut code) = (String::new(), ExitCode::SUCCESS);
    for (name, part) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            eprintln!("\n== {name}");
            let outcome = part(workspace, name).inspect_err(|_| code = ExitCode::FAILURE);
            let verdict =
                outcome.map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".into());
            summary += &format!("\n{name:<12} {verdict}");
        }
    }
    eprintln!("{summary}");
    Ok(code)
}

/// Builds one program of the conformance crate, linked with the runtime of a `sanitizer`.
fn build(
    workspace: &Workspace,
    mut cargo: Command,
    target: &[&str],
    features: &str,
    sanitizer: &str,
) -> Result<PathBuf> {
    cargo.args(["--profile", "soak", "--package", "anyphys-conformance", "--features", features]);
    cargo.args(target).args([
        "--message-format",
        "json-render-diagnostics",
        "--",
        "-Clinker=clang++",
    ]);
    cargo.arg(format!("-Clink-arg=-fsanitize={sanitizer}")).arg("-Cdefault-linker-libraries");
    cargo.envs([("CC", "clang"), ("CXX", "clang++")]);
    let ignored = workspace.root.join("conformance/soak/padding.txt");
    let flags = "-fsanitize=address -fno-omit-frame-pointer -fsanitize-ignorelist";
    cargo.env("CXXFLAGS", format!("{flags}={}", ignored.display()));
    let said =
        process::output(&mut cargo).context("this needs clang with its sanitizer runtimes")?;
    let mut messages =
        said.lines().rev().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let program = messages.find_map(|message| {
        let is_wanted = message["target"]["name"] == target[1];
        message["executable"].as_str().filter(|_| is_wanted).map(PathBuf::from)
    });
    program.context("Cargo named no program")
}

/// A program with every engine's assertions, and AddressSanitizer in the C++.
fn checked(workspace: &Workspace, target: &[&str]) -> Result<Command> {
    let program = build(
        workspace,
        workspace.cargo(&["rustc"]),
        target,
        "jolt-assertions,physx,rapier",
        "address",
    )?;
    let mut command = Command::new(program);
    command.current_dir(workspace.root.join("conformance"));
    // The engines are never shut down; `tests/soak.rs` and valgrind look for leaks.
    command.env("ASAN_OPTIONS", "detect_leaks=0:allocator_may_return_null=1");
    Ok(command)
}

/// Runs a program, which gets a file for the engines' failed assertions, and returns those.
fn assertions_of(
    workspace: &Workspace,
    name: &str,
    command: &mut Command,
) -> Result<BTreeSet<String>> {
    let path = folder(workspace, name)?.join("assertions.txt");
    fs::write(&path, "")?;
    process::run(command.env("ANYPHYS_ASSERTION_LOG", &path))?;
    Ok(fs::read_to_string(&path)?.lines().map(str::to_owned).collect())
}

fn ensure_none(failed: BTreeSet<String>) -> Result<()> {
    ensure!(failed.is_empty(), "assertions failed:\n{}", Vec::from_iter(failed).join("\n"));
    Ok(())
}

fn folder(workspace: &Workspace, name: &str) -> Result<PathBuf> {
    let folder = workspace.target_directory.join("soak-runs").join(name);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn scenarios(workspace: &Workspace) -> Result<()> {
    let mut check = checked(workspace, &["--bin", "anyphys"])?;
    check.args(["check", "--heavy", "--time-limit", "1200"]);
    check.args(ENGINES.iter().flat_map(|engine| ["--engine", engine]));
    ensure_none(assertions_of(workspace, "scenarios", &mut check)?)
}

fn random_calls(workspace: &Workspace, engine: &str) -> Result<()> {
    let mut test = checked(workspace, &["--example", "soak_calls"])?;
    test.arg(engine);
    let calls: u64 = env::var("ANYPHYS_FUZZ_CALLS").map_or(Ok(1_000_000), |text| text.parse())?;
    test.env("ANYPHYS_FUZZ_CALLS", calls.div_ceil(2).to_string());
    ensure_none(assertions_of(workspace, engine, test.env("ANYPHYS_FUZZ_ONLY", "ordinary"))?)?;
    // Masses 1e24 apart overflow any solver, and its assertions then fail by the dozen. The calls
    // check that such a body is disabled and reported.
    process::run(test.env("ANYPHYS_FUZZ_ONLY", "extreme").env_remove("ANYPHYS_ASSERTION_LOG"))
}

fn reader(workspace: &Workspace, name: &str) -> Result<()> {
    let mut cargo = workspace.cargo(&["rustc"]);
    // Unlike `RUSTFLAGS`, a wrapper leaves the build of every dependency as it is.
    cargo.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(AS_COMPILER, "1");
    let program = build(workspace, cargo, &["--example", "soak_readers"], "libfuzzer", "fuzzer")?;
    let folder = folder(workspace, name)?;
    let corpus = folder.join("corpus");
    fs::create_dir_all(&corpus)?;
    let mut seeds = workspace.cargo_with_engines(&["test", "--test", "files"], &ENGINES);
    seeds.args(["--", "--ignored", "write_seeds"]).env("ANYPHYS_SEEDS", &corpus);
    process::run(seeds.env("ANYPHYS_READER", name))?;

    let seconds = env::var("ANYPHYS_FUZZ_SECONDS").unwrap_or("600".into());
    let mut fuzzer = Command::new(program);
    fuzzer.current_dir(&folder).env("ANYPHYS_READER", name).arg(Path::new("corpus"));
    fuzzer.args(["-rss_limit_mb=3000", "-timeout=30", "-verbosity=0", "-print_final_stats=1"]);
    process::run(fuzzer.arg(format!("-max_total_time={seconds}")))
        .with_context(|| format!("the input is in {}", folder.display()))
}

/// Runs rustc with the arguments that Cargo gave, and the counters that libFuzzer reads.
pub(crate) fn compile_with_coverage(arguments: &[String]) -> Result<ExitCode> {
    let mut rustc = Command::new(&arguments[0]);
    rustc.args(&arguments[1..]);
    let is_reader = |name: &String| ["anyphys", "anyphys_core"].contains(&name.as_str());
    let is_library = arguments.iter().any(|argument| argument == "lib");
    if is_library && arguments.iter().any(is_reader) {
        let options = ["level=4", "inline-8bit-counters", "pc-table", "trace-compares"];
        rustc.arg("-Cpasses=sancov-module");
        rustc.args(options.map(|option| format!("-Cllvm-args=-sanitizer-coverage-{option}")));
    }
    process::exit_code(&mut rustc)
}
