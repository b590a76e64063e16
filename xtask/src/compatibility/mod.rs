//! `cargo xtask compatibility`: whether programs written against an earlier commit still work.

mod c;
mod header;
mod rust;
mod typescript;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use anyphys_engine_source::cache_directory;

use crate::process;
use crate::workspace::Workspace;

const RELEASE: &str = "2d0a316";

/// From the earlier and the present workspace to a line for each break.
type Comparer = fn(&Workspace, &Workspace) -> Result<Vec<String>>;

const LANGUAGES: [(&str, Comparer); 3] =
    [("c", c::breaks), ("typescript", typescript::breaks), ("rust", rust::breaks)];

/// Compares the languages named after the commit, or all. A break does not stop the others.
pub(crate) fn run(workspace: &Workspace, arguments: &[String]) -> Result<ExitCode> {
    let Some((commit, chosen)) = arguments.split_first().filter(|(it, _)| !it.starts_with('-'))
    else {
        return Ok(crate::wrong_call("name the commit to compare with"));
    };
    let names = LANGUAGES.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        let message = format!("there is no language `{unknown}`: choose from {}", names.join(", "));
        return Ok(crate::wrong_call(&message));
    }
    let earlier = unpack(workspace, commit)?;

    let mut summary = String::new();
    let mut code = ExitCode::SUCCESS;
    for (name, comparer) in LANGUAGES {
        if !chosen.is_empty() && !chosen.iter().any(|chosen| chosen == name) {
            continue;
        }
        eprintln!("\n== {name}");
        let (verdict, lines) = match comparer(&earlier, workspace) {
            Ok(breaks) if breaks.is_empty() => ("ok", breaks),
            Ok(breaks) => ("BROKEN", breaks),
            Err(error) => ("NOT COMPARED", vec![format!("{error:#}")]),
        };
        if !lines.is_empty() {
            code = ExitCode::FAILURE;
        }
        summary += &format!("\n{name:<12} {verdict}");
        summary.extend(lines.iter().map(|line| format!("\n    {line}")));
    }
    println!("{summary}");
    Ok(code)
}

/// The stage `compatibility` of `cargo xtask test`, against the latest release. The tool for Rust
/// has 400 crates, which a fresh machine has no time to compile.
pub(crate) fn test(workspace: &Workspace) -> Result<()> {
    let code = run(workspace, &[RELEASE, "c", "typescript"].map(str::to_owned))?;
    ensure!(code == ExitCode::SUCCESS, "a program written against {RELEASE} would break");
    Ok(())
}

/// The files of `commit`, in a folder that is named after it and so never goes stale.
fn unpack(workspace: &Workspace, commit: &str) -> Result<Workspace> {
    let revision = format!("{commit}^{{commit}}");
    let hash =
        process::output(&mut workspace.git(&["rev-parse", "--verify", "--quiet", &revision]));
    let hash = hash.ok().with_context(|| format!("there is no commit `{commit}`"))?;
    let folder = scratch(workspace).join(hash.trim());
    if !folder.exists() {
        let (partial, archive) = (folder.with_extension("partial"), folder.with_extension("tar"));
        fs::create_dir_all(&partial)?;
        process::run(workspace.git(&["archive", hash.trim(), "--output"]).arg(&archive))?;
        process::run(Command::new("tar").current_dir(&partial).arg("-xf").arg(&archive))?;
        fs::remove_file(archive)?;
        fs::rename(partial, &folder)?;
    }
    Workspace::around(&folder)
}

fn scratch(workspace: &Workspace) -> PathBuf {
    workspace.target_directory.join("compatibility")
}

/// Apart from the main one, since these builds have other features and flags.
fn build_directory(workspace: &Workspace) -> PathBuf {
    workspace.build_directory.join("compatibility")
}

/// Where a tool of this version is kept.
fn tool_directory(name: &str, version: &str) -> Result<PathBuf> {
    Ok(cache_directory()?.join("compatibility").join(format!("{name}-{version}")))
}
