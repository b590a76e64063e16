//! Assembles the npm package in `web/pkg`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use super::toolchain::{TARGET, Toolchain};
use super::{instructions, npm, order};
use crate::process;
use crate::workspace::{ENGINES, Workspace};

/// Cargo settings, from the root of the workspace.
pub(super) const SIZE_SETTINGS: &str = "web/size.toml";

/// One module of the package, in a folder of its name.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) name: &'static str,
    features: &'static [&'static str],
}

pub(super) const ALL: Entry = Entry { name: "all", features: &ENGINES };

pub(super) const ENTRIES: [Entry; 7] = [
    Entry { name: "rapier", features: &["rapier"] },
    Entry { name: "rapier-lean", features: &["rapier", "lean"] },
    Entry { name: "jolt", features: &["jolt"] },
    Entry { name: "jolt-lean", features: &["jolt", "lean"] },
    Entry { name: "physx", features: &["physx"] },
    Entry { name: "physx-lean", features: &["physx", "lean"] },
    ALL,
];

/// `cargo SUBCOMMAND` on the web crate with the features of `entry`.
pub(super) fn cargo(
    workspace: &Workspace,
    toolchain: &Toolchain,
    subcommand: &str,
    entry: Entry,
) -> Command {
    let features: Vec<_> =
        entry.features.iter().map(|feature| format!("anyphys-web/{feature}")).collect();
    let mut command = toolchain.cargo(workspace);
    command.args([subcommand, "--release", "--target", TARGET, "--package", "anyphys-web"]);
    command.args(["--config", SIZE_SETTINGS]);
    // Rapier turns on features of crates that all entries use. With its backend selected, though
    // not linked, the entries share one build of those.
    if !entry.features.contains(&"rapier") {
        command.args(["--package", "anyphys-rapier"]);
        command.args(["--features", "anyphys-rapier/enhanced-determinism"]);
    }
    command.args(["--no-default-features", "--features", &features.join(",")]);
    command
}

/// Replaces the package with one of `entries`.
pub(super) fn build(workspace: &Workspace, toolchain: &Toolchain, entries: &[Entry]) -> Result<()> {
    let web = workspace.root.join("web");
    let (template, package) = (web.join("package"), web.join("pkg"));
    if package.exists() {
        fs::remove_dir_all(&package)?;
    }

    let module = workspace.target_directory.join(TARGET).join("release/anyphys_web.wasm");
    for &entry in entries {
        let folder = package.join(entry.name);
        process::run(&mut cargo(workspace, toolchain, "build", entry))?;
        let mut bindgen = toolchain.wasm_bindgen();
        bindgen.args(["--target", "web", "--out-name", "module"]);
        process::run(bindgen.arg("--out-dir").arg(&folder).arg(&module))?;
        let bound = folder.join("module_bg.wasm");
        fs::write(&bound, instructions::substitute(&fs::read(&bound)?)?)?;
        compact(toolchain, &bound)?;
        copy(&template, &folder, &["index.js", "index.d.ts"])?;
    }

    npm(workspace, "web", &["ci", "--prefer-offline"])?;
    npm(workspace, "web", &["run", "build:three"])?;
    copy(&template, &package, &["README.md"])?;
    copy(&workspace.root, &package, &["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"])?;
    // As text, since the order of an export's conditions matters.
    let manifest = fs::read_to_string(template.join("package.json"))?;
    let version = Value::from(env!("CARGO_PKG_VERSION"));
    fs::write(package.join("package.json"), manifest.replace("\"0.0.0\"", &version.to_string()))?;
    Ok(())
}

/// Builds the scenarios' module, with the features of [`ALL`], so that nothing else is compiled.
pub(super) fn build_scenarios(workspace: &Workspace, toolchain: &Toolchain) -> Result<()> {
    let mut build = cargo(workspace, toolchain, "build", ALL);
    process::run(build.args(["--package", "anyphys-web-conformance"]))
}

/// Checks the sizes and the imports of the modules.
pub(super) fn check(workspace: &Workspace, entries: &[Entry]) -> Result<()> {
    let mut check = Command::new("node");
    check.arg(workspace.root.join("web").join("tests/support/check-modules.js"));
    process::run(check.args(entries.iter().map(|entry| entry.name)))
}

/// Takes a seventh off the gzipped size: with related functions side by side, gzip finds their repeats.
/// Merging them, or inlining any but the smallest, would spoil those.
fn compact(toolchain: &Toolchain, module: &Path) -> Result<()> {
    let optimise = |passes: &[&str]| {
        let mut command = toolchain.wasm_opt()?;
        command.args(passes).arg("--reorder-functions-by-name");
        process::run(command.arg(module).arg("-o").arg(module))
    };
    optimise(&[
        "-Oz",
        // The lowest addresses are the far end of the stack.
        "--low-memory-unused",
        "--zero-filled-memory",
        "--skip-pass=merge-similar-functions",
        "--one-caller-inline-max-function-size=30",
        "--flexible-inline-max-function-size=0",
        "--duplicate-function-elimination",
        "--remove-unused-module-elements",
    ])?;
    let mut bytes = fs::read(module)?;
    order::name_in_order(&mut bytes)?;
    fs::write(module, bytes)?;
    optimise(&[])
}

fn copy(from: &Path, to: &Path, names: &[&str]) -> Result<()> {
    for name in names {
        let source = from.join(name);
        fs::copy(&source, to.join(name))
            .with_context(|| format!("cannot copy {}", source.display()))?;
    }
    Ok(())
}
