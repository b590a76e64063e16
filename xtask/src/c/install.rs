//! Builds the C libraries and lays them out in a prefix.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process;
use crate::tools::{self, Tool};
use crate::workspace::Workspace;

const fn binutils(program: &'static str) -> Tool {
    Tool {
        program,
        purpose: "hide the static library's symbols",
        package: "binutils",
        renamed: &[],
    }
}

/// What the libraries are called and need on one platform.
struct Platform {
    /// Cargo's name for the shared library, and the one that linkers look for.
    shared: &'static str,
    /// Where programs load it from, with `#` for the ABI version.
    loaded: &'static str,
    /// The file that stands for it when linking, if that is another.
    import: Option<&'static str>,
    archive: &'static str,
    /// The flags that link the archive, and drop the shared library that follows it.
    link_statically: &'static str,
    /// What a program that links the static library needs too.
    system: &'static [&'static str],
    cpp_runtime: Option<&'static str>,
}

const PLATFORM: Platform = if cfg!(windows) {
    Platform {
        shared: "anyphys.dll",
        loaded: "bin/anyphys.dll",
        import: Some("anyphys.dll.lib"),
        archive: "anyphys.lib",
        link_statically: "${libdir}/anyphys.lib",
        system: &["advapi32", "bcrypt", "dbghelp", "ntdll", "userenv", "ws2_32"],
        cpp_runtime: None,
    }
} else if cfg!(target_vendor = "apple") {
    Platform {
        shared: "libanyphys.dylib",
        loaded: "lib/libanyphys.#.dylib",
        import: None,
        archive: "libanyphys.a",
        link_statically: "${libdir}/libanyphys.a -Wl,-dead_strip_dylibs",
        system: &[],
        cpp_runtime: Some("c++"),
    }
} else {
    Platform {
        shared: "libanyphys.so",
        loaded: "lib/libanyphys.so.#",
        import: None,
        archive: "libanyphys.a",
        link_statically: "-L${libdir} -l:libanyphys.a -Wl,--as-needed",
        system: &["m", "pthread", "dl"],
        cpp_runtime: Some("stdc++"),
    }
};

/// `profile` is the environment that adjusts Cargo's dev profile.
pub(super) fn run(
    workspace: &Workspace,
    prefix: &Path,
    engines: &[&str],
    profile: &[(&str, &str)],
) -> Result<()> {
    // Before the build, so that a prefix that cannot be written costs no wait.
    for folder in ["include", "lib/pkgconfig", "lib/cmake/anyphys", "share/doc/anyphys"] {
        create_folder(&prefix.join(folder))?;
    }
    let needs_cpp = engines.iter().any(|engine| *engine != "rapier");
    if needs_cpp {
        tools::ensure_engine_tools()?;
    }
    let mut build = workspace.cargo_with_engines(&["build", "--example", "anyphys"], engines);
    process::run(build.envs(profile.iter().copied()))?;

    let built = workspace.target_directory.join("debug/examples");
    let header = read(&workspace.root.join("ffi/include/anyphys.h"))?;
    let abi = header.lines().find_map(|line| line.strip_prefix("#define ANYPHYS_ABI_VERSION "));
    let loaded = PLATFORM.loaded.replace('#', abi.context("the header has no ABI version")?);
    let lib = prefix.join("lib");
    write(&prefix.join("include/anyphys.h"), &header)?;
    write(&prefix.join("include/anyphys_plain.h"), &super::plain::declarations(&header))?;
    copy(&built.join(PLATFORM.shared), &prefix.join(&loaded))?;
    match PLATFORM.import {
        Some(import) => copy(&built.join(import), &lib.join(import))?,
        None => link(loaded.trim_start_matches("lib/"), &lib.join(PLATFORM.shared))?,
    }
    let mut archive = built.join(PLATFORM.archive);
    if cfg!(target_os = "linux") {
        let sealed = workspace.target_directory.join("c").join(PLATFORM.archive);
        seal(&archive, &sealed, &functions(&header))?;
        archive = sealed;
    }
    copy(&archive, &lib.join(PLATFORM.archive))?;
    for file in ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"] {
        copy(&workspace.root.join(file), &prefix.join("share/doc/anyphys").join(file))?;
    }

    let cpp_runtime = PLATFORM.cpp_runtime.filter(|_| needs_cpp);
    let system: Vec<_> = cpp_runtime.iter().chain(PLATFORM.system).copied().collect();
    let values = [
        ("@VERSION@", env!("CARGO_PKG_VERSION").to_owned()),
        ("@ENGINES@", engines.join(" ")),
        ("@SHARED@", loaded),
        ("@IMPORT@", PLATFORM.import.unwrap_or_default().to_owned()),
        ("@ARCHIVE@", PLATFORM.archive.to_owned()),
        ("@STATIC@", PLATFORM.link_statically.to_owned()),
        ("@SYSTEM@", system.join(";")),
        ("@SYSTEM_FLAGS@", system.iter().map(|name| format!(" -l{name}")).collect()),
    ];
    for (folder, file) in [
        ("pkgconfig", "anyphys.pc"),
        ("pkgconfig", "anyphys-shared.pc"),
        ("cmake/anyphys", "anyphys-config.cmake"),
        ("cmake/anyphys", "anyphys-config-version.cmake"),
    ] {
        let text = read(&workspace.root.join(format!("ffi/package/{file}.in")))?;
        let text = values.iter().fold(text, |text, (name, value)| text.replace(name, value));
        write(&lib.join(folder).join(file), &text)?;
    }
    Ok(())
}

/// The functions that the header declares and the library defines.
pub(super) fn functions(header: &str) -> Vec<&str> {
    let declarations = header.lines().filter_map(|line| {
        line.strip_prefix("AnyphysStatus ").or_else(|| line.strip_prefix("const char *"))
    });
    declarations.filter_map(|rest| Some(rest.split_once('(')?.0)).collect()
}

/// Joins what `functions` need into one object, in which nothing else is global. A program can then
/// also link its own Jolt, its own PhysX or another Rust library.
fn seal(archive: &Path, sealed: &Path, functions: &[&str]) -> Result<()> {
    tools::ensure_installed(&["ld", "nm", "objcopy", "ar"].map(binutils))?;
    let object = sealed.with_file_name("anyphys.o");
    let roots = sealed.with_file_name("roots");
    write(&roots, &functions.iter().map(|name| format!("-u {name}\n")).collect::<String>())?;
    // Groups are dissolved, or the program's copy of an inline function would replace ours.
    let mut join = Command::new("ld");
    join.args(["--relocatable", "--gc-sections", "--force-group-allocation", "--strip-debug"]);
    process::run(join.arg(format!("@{}", roots.display())).arg(archive).arg("-o").arg(&object))?;
    let edit =
        |arguments: &[&str]| process::run(Command::new("objcopy").args(arguments).arg(&object));
    // Joined end to end, the bitcode of Rust's libraries would crash tools that read it.
    edit(&["--remove-section=.llvmbc", "--remove-section=.llvmcmd"])?;
    // C++'s static members are "unique" symbols, which can be made local only once they are weak.
    let symbols = process::output(Command::new("nm").arg("--defined-only").arg(&object))?;
    let unique = symbols.lines().filter_map(|line| line.split_once(" u "));
    let unique: String = unique.map(|(_, name)| format!("{name}\n")).collect();
    if !unique.is_empty() {
        let list = sealed.with_file_name("unique");
        write(&list, &unique)?;
        edit(&[&format!("--weaken-symbols={}", list.display())])?;
    }
    // By name, since the backends' C++ has the same prefix.
    let list = sealed.with_file_name("exported");
    write(&list, &(functions.join("\n") + "\n"))?;
    edit(&[&format!("--keep-global-symbols={}", list.display())])?;
    remove(sealed)?;
    process::run(Command::new("ar").arg("crsD").arg(sealed).arg(&object))
}

pub(super) fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn write(path: &Path, text: &str) -> Result<()> {
    remove(path)?;
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    remove(to)?;
    let copied = fs::copy(from, to).map(drop);
    copied.with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
}

fn link(target: &str, path: &Path) -> Result<()> {
    remove(path)?;
    process::run(Command::new("ln").args(["-s", target]).arg(path))
}

/// Makes room for a new file. Writing over a library would crash the programs that have it loaded.
fn remove(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), create_folder)?;
    if path.symlink_metadata().is_err() {
        return Ok(());
    }
    fs::remove_file(path).with_context(|| format!("cannot replace {}", path.display()))
}

fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}
