//! Compares the npm package's entries and types, without building it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::{build_directory, scratch, tool_directory};
use crate::web::{NODE, NPM};
use crate::workspace::Workspace;
use crate::{process, tools};

/// What stands in for the one type of the package that wasm-bindgen declares.
const FROM_BINDGEN: &str =
    "export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;\n";

pub(super) fn breaks(earlier: &Workspace, present: &Workspace) -> Result<Vec<String>> {
    tools::ensure_installed(&[NODE, NPM])?;
    let modules = ensure_compiler(present)?;
    let node = |script: &str| {
        let mut command = Command::new(NODE.program);
        command.current_dir(&present.root).env("NODE_PATH", &modules);
        command.arg(format!("xtask/src/compatibility/{script}"));
        command
    };
    // The comparer's tests need the compiler too, so they run here and not with the others.
    process::run(node("types.test.cjs").stdout(std::io::stderr()))?;

    let old = declarations(earlier, &scratch(present).join("earlier"), present)?;
    let new = declarations(present, &scratch(present).join("present"), present)?;
    let report = process::output(node("types.cjs").arg(old).arg(new))?;
    let mut breaks: Vec<_> = report.lines().map(String::from).collect();

    let manifest = |workspace| json(workspace, "web/package/package.json");
    let (old, new) = (manifest(earlier)?, manifest(present)?);
    let entries = old["exports"].as_object().context("the package has no exports")?.keys();
    let gone = entries.filter(|entry| new["exports"][entry].is_null());
    breaks.extend(gone.map(|entry| format!("the entry {entry} is gone")));
    Ok(breaks)
}

fn json(workspace: &Workspace, file: &str) -> Result<Value> {
    let text = fs::read_to_string(workspace.root.join(file));
    Ok(serde_json::from_str(&text.with_context(|| format!("cannot read {file}"))?)?)
}

/// Gets the TypeScript that the package is linted with. Returns the folder of modules.
fn ensure_compiler(workspace: &Workspace) -> Result<PathBuf> {
    let lock = json(workspace, "web/package-lock.json")?;
    let version = lock["packages"]["node_modules/typescript"]["version"].as_str();
    let version = version.context("web/package-lock.json has no TypeScript")?;
    let folder = tool_directory("typescript", version)?;
    if !folder.join("node_modules/typescript/package.json").is_file() {
        let mut npm = Command::new(NPM.program);
        npm.args(["install", "--no-audit", "--no-fund", &format!("typescript@{version}")]);
        process::run(npm.arg("--prefix").arg(&folder).stdout(std::io::stderr()))?;
    }
    Ok(folder.join("node_modules"))
}

/// Writes the declarations of `source` into `folder`, and returns the file to import.
///
/// That commit's own generator, a build script, runs as a program that is told it builds for wasm32.
fn declarations(source: &Workspace, folder: &Path, present: &Workspace) -> Result<PathBuf> {
    let web = source.root.join("web");
    let mut manifest = format!(
        "[workspace]\n[package]\nname = \"generator\"\nedition = \"2024\"\n\
         [profile.dev]\ndebug = false\n[[bin]]\nname = \"generator\"\npath = {}\n[dependencies]\n",
        Value::from(web.join("generator/main.rs").to_string_lossy())
    );
    let dependencies = source.member("anyphys-web")?["dependencies"].as_array();
    for needed in dependencies.into_iter().flatten().filter(|needed| needed["kind"] == "build") {
        let [name, version, features] = ["name", "req", "features"].map(|key| &needed[key]);
        manifest += &format!("{name} = {{ version = {version}, features = {features} }}\n");
    }
    fs::create_dir_all(folder)?;
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(source.root.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let generated = folder.join("generated.rs");
    fs::write(&generated, "")?;

    let cargo = |arguments: &[&str]| {
        let mut command = present.cargo(arguments);
        command.args(["--quiet", "--manifest-path"]).arg(folder.join("Cargo.toml"));
        command.env("CARGO_TARGET_DIR", folder.join("target"));
        command.env("CARGO_BUILD_BUILD_DIR", build_directory(present));
        command
    };
    // Cargo would take the other commit's generator for this one's.
    process::run(&mut cargo(&["clean", "--package", "generator"]))?;
    process::run(&mut cargo(&["build"]))?;
    let mut generator = Command::new(folder.join("target/debug/generator"));
    generator.current_dir(&web).env("CARGO_CFG_TARGET_ARCH", "wasm32").env("OUT_DIR", folder);
    let said = process::output(&mut generator)?;

    let code = fs::read_to_string(generated)?;
    let Some((_, literal)) = code.split_once("const TYPES: &str = \"") else {
        bail!("the generator wrote no types:\n{said}");
    };
    let types = unescape(literal).context("the generated types are no Rust string")?;
    fs::write(folder.join("module.d.ts"), types + FROM_BINDGEN)?;
    fs::copy(web.join("package/index.d.ts"), folder.join("index.d.ts"))?;
    Ok(folder.join("index.d.ts"))
}

/// The value of a string as `Debug` prints it, given the text after its opening quote.
fn unescape(literal: &str) -> Option<String> {
    let (mut signs, mut value) = (literal.chars(), String::new());
    loop {
        value.push(match signs.next()? {
            '"' => return Some(value),
            '\\' => match signs.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => {
                    let digits: String =
                        signs.by_ref().skip(1).take_while(|it| *it != '}').collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                }
                sign => sign,
            },
            sign => sign,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_string_is_read_back() {
        let text = "type A = \"a\\b\";\n\t/** m/s² e\u{301} */";
        assert_eq!(unescape(&format!("{text:?}; more")[1..]).as_deref(), Some(text));
    }
}
