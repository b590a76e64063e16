//! `cargo xtask sandbox`, and the `sandbox` stage of `cargo xtask test`.

use std::process::ExitCode;

use anyhow::Result;

use crate::tools;
use crate::web::{self, CHROMIUM, NODE, NPM, npm};
use crate::workspace::Workspace;

const FOLDER: &str = "web/sandbox";

/// Serves the sandbox on loopback, or with `build` writes the static site.
pub(crate) fn run(workspace: &Workspace, arguments: &[String]) -> Result<ExitCode> {
    let script = match arguments {
        [] => "serve",
        [word] if word == "build" => "build",
        _ => {
            let given = arguments.join(" ");
            return Ok(crate::wrong_call(&format!(
                "`sandbox` takes `build` or nothing, not `{given}`"
            )));
        }
    };
    prepare(workspace)?;
    npm(workspace, FOLDER, &["run", script])?;
    if script == "build" {
        eprintln!("The site is in {}", workspace.root.join(FOLDER).join("dist").display());
    }
    Ok(ExitCode::SUCCESS)
}

/// Lints the sandbox, builds its site, and tests that in Chromium.
pub(crate) fn test(workspace: &Workspace) -> Result<()> {
    if std::env::var_os("CHROMIUM").is_none() {
        tools::ensure_installed(&[CHROMIUM])?;
    }
    prepare(workspace)?;
    let lint = npm(workspace, FOLDER, &["run", "lint"]);
    npm(workspace, FOLDER, &["run", "build"])?;
    npm(workspace, FOLDER, &["test"]).and(lint)
}

/// Builds the wasm modules, and gets three.js and the tools.
fn prepare(workspace: &Workspace) -> Result<()> {
    tools::ensure_installed(&[NODE, NPM])?;
    web::build_for_sandbox(workspace)?;
    npm(workspace, FOLDER, &["ci", "--prefer-offline"])
}
