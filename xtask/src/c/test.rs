//! The stage `c` of `cargo xtask test`: programs in C, C++, C# and Python against an installed prefix.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use anyphys_engine_source::cache_directory;

use super::{header_tool, install, run_header_tool};
use crate::tools::{self, Tool};
use crate::workspace::{ENGINES, Workspace};
use crate::{process, web};

const fn tool(program: &'static str, purpose: &'static str, package: &'static str) -> Tool {
    Tool { program, purpose, package, renamed: &[] }
}

const TOOLS: [Tool; 4] = [
    Tool { renamed: &[("apt-get", "mono-mcs")], ..tool("mcs", "run the example in C#", "mono") },
    tool("cc", "compile the C tests", "gcc"),
    Tool { renamed: &[("apt-get", "pkg-config")], ..tool("pkg-config", "find them", "pkgconf") },
    Tool { renamed: &[("pacman", "python")], ..tool("python3", "run an example", "python3") },
];

const STRICT_C: [&str; 6] = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-g"];

pub(crate) fn test(workspace: &Workspace) -> Result<()> {
    tools::ensure_component("fmt", "rustfmt")?;
    tools::ensure_component("clippy", "clippy")?;
    process::run(header_tool(workspace, "fmt").arg("--check"))?;
    run_header_tool(workspace, "check")?;
    process::run(header_tool(workspace, "clippy").args(["--quiet", "--", "--deny", "warnings"]))?;
    if !cfg!(target_os = "linux") {
        eprintln!("The C programs are run on Linux only.");
        return Ok(());
    }
    tools::ensure_installed(&TOOLS)?;
    let folder = workspace.target_directory.join("c");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    // In the profile of the other stages, whose crates are compiled already.
    install::run(workspace, &folder.join("prefix"), &ENGINES, &[])?;
    let installed = Installed { workspace, prefix: folder.join("prefix"), folder };
    installed.symbols()?;
    installed.suite()?;
    installed.host()?;
    installed.same_bits()?;
    installed.examples()?;
    installed.moved()
}

/// A valgrind that can run Jolt: those before 3.24 stop at a `vmovq` between registers.
fn valgrind() -> Result<PathBuf> {
    let is_recent = |program: &Path| {
        let said = process::output(Command::new(program).arg("--version")).unwrap_or_default();
        let numbers = said.trim_start_matches("valgrind-").split('.').map(str::parse::<u32>);
        numbers.map_while(Result::ok).ge([3, 24])
    };
    let folder = cache_directory()?.join("c/valgrind");
    let cached = folder.join("bin/valgrind");
    if is_recent(&cached) {
        return Ok(cached);
    }
    tools::ensure_installed(&[tool("valgrind", "find leaks", "valgrind")])?;
    if is_recent(Path::new("valgrind")) {
        return Ok("valgrind".into());
    }
    web::conda_create(&folder, &["valgrind>=3.24"]).context("Jolt needs valgrind 3.24 or later")?;
    Ok(cached)
}

/// Gets a package into the cache. Returns the folder for `PYTHONPATH`.
fn python_package(name: &str) -> Result<PathBuf> {
    let folder = cache_directory()?.join("c/python");
    let python = |arguments: &[&str]| {
        let mut command = Command::new("python3");
        command.env("PYTHONPATH", &folder).args(arguments);
        command
    };
    if !process::succeeds(&mut python(&["-c", &format!("import {name}")])) {
        process::run(
            python(&["-m", "pip", "install", "--quiet", "--upgrade", name, "--target"])
                .arg(&folder),
        )?;
    }
    Ok(folder)
}

struct Installed<'a> {
    workspace: &'a Workspace,
    prefix: PathBuf,
    /// Where the programs go.
    folder: PathBuf,
}

impl Installed<'_> {
    /// Each library exports the header's functions and nothing else.
    fn symbols(&self) -> Result<()> {
        let header = install::read(&self.prefix.join("include/anyphys.h"))?;
        let declared: BTreeSet<&str> = install::functions(&header).into_iter().collect();
        for (library, table) in [("libanyphys.so", "--dynamic"), ("libanyphys.a", "--extern-only")]
        {
            let mut list = Command::new("nm");
            list.args([table, "--defined-only"]).arg(self.prefix.join("lib").join(library));
            let list = process::output(&mut list)?;
            let exported = list.lines().filter_map(|line| line.split_whitespace().nth(2)).collect();
            let odd: Vec<_> = declared.symmetric_difference(&exported).take(10).collect();
            ensure!(odd.is_empty(), "{library} and the header differ in symbols such as {odd:?}");
            eprintln!("{library} exports the header's {} functions alone", exported.len());
        }
        Ok(())
    }

    fn suite(&self) -> Result<()> {
        let mut sources = Vec::new();
        for entry in fs::read_dir(self.workspace.root.join("ffi/tests/suite"))? {
            sources.push(entry?.path());
        }
        sources.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
        let suite = self.compile("suite", &sources, false)?;
        process::run(self.command(&suite).args(ENGINES))?;

        let mut valgrind = self.command(valgrind()?);
        valgrind.args(["--quiet", "--error-exitcode=1", "--leak-check=full", "--fair-sched=try"]);
        valgrind.args(["--num-callers=40", "--errors-for-leak-kinds=definite,indirect"]);
        valgrind.arg("--show-leak-kinds=definite,indirect");
        valgrind.arg("--suppressions=ffi/tests/valgrind.supp");
        process::run(valgrind.arg(suite).args(ENGINES))
    }

    /// A program that loads and unloads the library, also on a processor of 2008.
    fn host(&self) -> Result<()> {
        let (host, library) = (self.folder.join("host"), self.prefix.join("lib/libanyphys.so"));
        let mut compile = self.command("cc");
        compile.args(STRICT_C).arg("ffi/tests/host.c").arg("-I").arg(self.prefix.join("include"));
        process::run(compile.args(["-pthread", "-ldl", "-o"]).arg(&host))?;
        for engine in ENGINES {
            let said = process::output(self.command(&host).arg(&library).arg(engine))?;
            ensure!(said == "ok\n", "on {engine} the host said: {said}");
            if cfg!(target_arch = "x86_64") {
                tools::ensure_installed(&[tool(
                    "qemu-x86_64",
                    "try an old processor",
                    "qemu-user",
                )])?;
                let mut old = self.command("qemu-x86_64");
                old.args(["-cpu", "Nehalem"]).arg(&host).arg(&library).args([engine, "emulated"]);
                let (said, expected) =
                    (process::output(&mut old)?, if engine == "jolt" { "AVX2" } else { "ok" });
                ensure!(said.contains(expected), "on {engine} without AVX2 the host said: {said}");
            }
        }
        eprintln!("every engine survives a small stack, a fork and unloading");
        Ok(())
    }

    /// The scene in C, linked statically, ends as its twin in Rust does.
    fn same_bits(&self) -> Result<()> {
        let scene = self.compile("scene", &["ffi/tests/scene.c".into()], true)?;
        let twin = ["build", "--example", "c_scene"];
        process::run(&mut self.workspace.cargo_with_engines(&twin, &ENGINES))?;
        for engine in ENGINES {
            let from_c = process::output(Command::new(&scene).arg(engine))?;
            let from_rust =
                process::output(self.workspace.program("examples/c_scene").arg(engine))?;
            ensure!(
                from_c == from_rust && !from_c.is_empty(),
                "on {engine} the scene ends differently.\nC:\n{from_c}\nRust:\n{from_rust}"
            );
            eprintln!("{engine}: the same bits from C and Rust");
        }
        Ok(())
    }

    fn examples(&self) -> Result<()> {
        let hello = self.compile("hello", &["ffi/examples/hello.c".into()], false)?;
        let build = self.folder.join("cpp");
        let mut configure = self.command("cmake");
        configure.args(["-S", "ffi/examples/cpp", "--log-level=WARNING", "-B"]).arg(&build);
        configure.arg("-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror -pedantic");
        process::run(configure.env("CMAKE_PREFIX_PATH", &self.prefix))?;
        process::run(self.command("cmake").arg("--build").arg(&build))?;
        let mut python = self.command("python3");
        python.arg("ffi/examples/drop_ball.py").arg(self.prefix.join("lib/libanyphys.so"));

        let mut cffi = self.command("python3");
        cffi.env("PYTHONPATH", python_package("cffi")?)
            .arg("ffi/examples/drop_box.py")
            .arg(&self.prefix);
        let assembly = self.folder.join("DropBall.exe");
        let mut compile = self.command("mcs");
        compile.args(["-unsafe", "-warnaserror", "-nowarn:649", "ffi/examples/DropBall.cs"]);
        process::run(compile.arg(format!("-out:{}", assembly.display())))?;
        let mut csharp = self.command("mono");
        csharp.arg(assembly);

        // CMake's programs must find the library by themselves.
        let [shared, linked] = ["ball", "ball_static"].map(|name| Command::new(build.join(name)));
        for mut example in [self.command(hello), shared, linked, python, cffi, csharp] {
            let said = process::output(&mut example)?;
            eprint!("{said}");
            // Each drops something that is 1 m high.
            let mut heights = said.split("rests at ").skip(1).peekable();
            let rests = heights.peek().is_some() && heights.all(|text| text.starts_with("0.50 m"));
            ensure!(rests, "`{}` left its ball elsewhere", process::describe(&example));
        }
        Ok(())
    }

    /// A game that CMake linked runs with the library somewhere else, as when it is shipped.
    fn moved(&self) -> Result<()> {
        let elsewhere = self.folder.join("moved");
        fs::rename(&self.prefix, &elsewhere)?;
        let mut game = Command::new(self.folder.join("cpp/ball"));
        let ran = process::output(game.env("LD_LIBRARY_PATH", elsewhere.join("lib")));
        fs::rename(&elsewhere, &self.prefix)?;
        ran.map(drop)
    }

    /// Compiles a C program with the flags that pkg-config gives.
    fn compile(&self, name: &str, sources: &[PathBuf], is_static: bool) -> Result<PathBuf> {
        let mut ask = self.command("pkg-config");
        ask.args(["--cflags", "--libs", "anyphys"]).args(is_static.then_some("--static"));
        // Relative to the root, so that no space in its path is taken for the end of a flag.
        let prefix = self.prefix.strip_prefix(&self.workspace.root).unwrap_or(&self.prefix);
        let flags = process::output(ask.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig")))?;
        let program = self.folder.join(name);
        let mut compile = self.command("cc");
        compile.args(STRICT_C).args(sources).args(flags.split_whitespace());
        process::run(compile.args(["-pthread", "-lm", "-o"]).arg(&program))?;
        let needs = process::output(Command::new("readelf").arg("--dynamic").arg(&program))?;
        ensure!(
            needs.contains("[libanyphys.so.1]") != is_static,
            "{name} is linked the wrong way:\n{needs}"
        );
        Ok(program)
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.workspace.root).env("LD_LIBRARY_PATH", self.prefix.join("lib"));
        command
    }
}
