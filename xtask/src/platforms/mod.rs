//! `cargo xtask platforms`: builds for other platforms from x86-64 Linux, and runs what can be emulated.

mod cross;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};

use self::cross::Cross;
use crate::tools::{self, Tool};
use crate::workspace::{ENGINES, Workspace};
use crate::{process, same_bits};

type Platform = (&'static str, fn(&Workspace) -> Result<()>);

const PLATFORMS: [Platform; 3] = [("aarch64", aarch64), ("windows", windows), ("macos", macos)];

pub(crate) fn run(workspace: &Workspace, chosen: &[String]) -> Result<ExitCode> {
    let names = PLATFORMS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        let message = format!("there is no platform `{unknown}`: choose from {}", names.join(", "));
        return Ok(crate::wrong_call(&message));
    }
    tools::ensure_engine_tools()?;
    let mut code = ExitCode::SUCCESS;
    for (name, check) in PLATFORMS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            match check(workspace) {
                Ok(()) => eprintln!("\n{name}: ok"),
                Err(error) => {
                    eprintln!("\n{name}: FAILED: {error:#}");
                    code = ExitCode::FAILURE;
                }
            }
        }
    }
    Ok(code)
}

const fn debian(program: &'static str, purpose: &'static str, package: &'static str) -> Tool {
    Tool { program, purpose, package, renamed: &[] }
}

fn aarch64(workspace: &Workspace) -> Result<()> {
    tools::ensure_installed(&[
        debian("aarch64-linux-gnu-g++", "compile for aarch64", "g++-aarch64-linux-gnu"),
        debian("qemu-aarch64", "run aarch64 programs", "qemu-user"),
    ])?;
    let conda = ["rust=1.94.0", "rust-std-aarch64-unknown-linux-gnu=1.94.0"];
    let mut cross = Cross::new(workspace, "aarch64-unknown-linux-gnu", &conda)?;
    cross.set_tool("CARGO_TARGET_{}_LINKER", "aarch64-linux-gnu-gcc");
    let emulated = |program: PathBuf| {
        let mut command = Command::new("qemu-aarch64");
        command.env("QEMU_LD_PREFIX", "/usr/aarch64-linux-gnu");
        command.env("ANYPHYS_EMULATOR", "qemu-aarch64").arg(program);
        command
    };
    let features = [ENGINES.as_slice(), &["enhanced-determinism"]].concat();
    build(&cross, &features)?;
    let here = same_bits::run_natively(workspace)?;
    let there = process::output(&mut emulated(cross.built("debug/examples/same_bits")))?;
    eprint!("{there}");
    play_scenarios(emulated(cross.built("debug/anyphys")))?;
    let is_alike = here.lines().all(|line| there.lines().any(|other| other == line));
    ensure!(is_alike, "the state hashes differ from this machine's:\n{here}");
    Ok(())
}

fn windows(workspace: &Workspace) -> Result<()> {
    const COMPILER: &str = "x86_64-w64-mingw32-g++-posix";
    tools::ensure_installed(&[
        debian(COMPILER, "compile for Windows", "g++-mingw-w64-x86-64-posix"),
        debian("wine", "run Windows programs", "wine"),
    ])?;
    let mut cross =
        Cross::new(workspace, "x86_64-pc-windows-gnu", &["rust=1.96.0", "rust-src=1.96.0"])?;
    cross.set_tool("CARGO_TARGET_{}_LINKER", "x86_64-w64-mingw32-gcc-posix");
    cross.set_tool("CC_{}", "x86_64-w64-mingw32-gcc-posix");
    cross.set_tool("CXX_{}", COMPILER);

    // Rust's standard library imports this, and Wine 8 lacks it.
    let source = workspace.root.join("xtask/src/platforms/bcryptprimitives.c");
    let mut stand_in = Command::new(COMPILER);
    stand_in.args(["-shared", "-x", "c"]).arg(source).args(["-ladvapi32", "-o"]);
    process::run(stand_in.arg(cross.folder.join("bcryptprimitives.dll")))?;
    let mut search = vec![cross.folder.display().to_string()];
    for library in ["libstdc++-6.dll", "libwinpthread-1.dll"] {
        let path =
            process::output(Command::new(COMPILER).arg(format!("-print-file-name={library}")))?;
        search.extend(path.rsplit_once('/').map(|(folder, _)| folder.to_owned()));
    }
    let emulated = |program: PathBuf| {
        let mut command = Command::new("wine");
        command.env("WINEPREFIX", cross.folder.join("wine")).env("WINEDEBUG", "-all");
        command.env("WINEPATH", search.join(";")).arg(program.with_extension("exe"));
        command
    };
    // `physx-sys` refuses every Windows target but MSVC.
    build(&cross, &["jolt", "rapier"])?;
    play_scenarios(emulated(cross.built("debug/anyphys")))
}

fn macos(workspace: &Workspace) -> Result<()> {
    let conda = ["rust=1.96.0", "rust-std-aarch64-apple-darwin=1.96.0"];
    let mut cross = Cross::new(workspace, "aarch64-apple-darwin", &conda)?;
    cross.add_programs("zig", &["zig=0.15.2"])?;
    for (variable, mode) in
        [("CARGO_TARGET_{}_LINKER", "cc"), ("CC_{}", "cc"), ("CXX_{}", "c++"), ("AR_{}", "ar")]
    {
        let script = cross.folder.join(format!("zig-{mode}"));
        fs::copy(workspace.root.join("xtask/src/platforms/zig.sh"), &script)?;
        cross.set_tool(variable, script);
    }
    // PhysX needs one number from a header of Apple's SDK that Zig lacks.
    fs::create_dir_all(cross.folder.join("include/sys"))?;
    fs::write(cross.folder.join("include/sys/syscall.h"), "#define SYS_gettid 286\n")?;
    let mut build = cross.cargo();
    build.args(["build", "--profile", "quick", "--package", "anyphys-examples"]);
    process::run(build.args(["--example", "hello", "--features", &ENGINES.join(",")]))
}

/// Builds the `anyphys` command and the example `same_bits`.
fn build(cross: &Cross, features: &[&str]) -> Result<()> {
    let mut build = cross.cargo();
    build.args(["build", "--package", "anyphys-conformance", "--package", "anyphys-examples"]);
    build.args(["--bin", "anyphys", "--example", "same_bits"]);
    process::run(build.args(["--features", &features.join(",")]))
}

/// An emulated processor is some twenty times slower.
fn play_scenarios(mut anyphys: Command) -> Result<()> {
    process::run(anyphys.args(["check", "--no-families", "--time-limit", "1200"]))
}
