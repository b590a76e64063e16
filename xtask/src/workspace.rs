//! The checkout that the tasks work on, and how they call Cargo in it.
//!
//! Cargo compiles a dependency again for every new set of features in its tree, and the engines
//! take minutes. So the tasks always select the whole workspace, in which the three backends are
//! members whatever the features say, and choose engines by the members' own features alone.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process;

/// The Cargo features that choose engines.
pub(crate) const ENGINES: [&str; 3] = ["jolt", "physx", "rapier"];

/// The engines that a task's arguments name, or all if they name none.
pub(crate) fn chosen_engines(named: &[String]) -> Result<Vec<&str>, String> {
    match named.iter().find(|name| !ENGINES.contains(&name.as_str())) {
        Some(name) => {
            Err(format!("there is no engine `{name}`: choose from {}", ENGINES.join(", ")))
        }
        None if named.is_empty() => Ok(ENGINES.to_vec()),
        None => Ok(named.iter().map(String::as_str).collect()),
    }
}

pub(crate) struct Workspace {
    /// The folder of the top `Cargo.toml`.
    pub(crate) root: PathBuf,
    /// Where Cargo puts finished programs.
    pub(crate) target_directory: PathBuf,
    /// Where Cargo keeps intermediate files. All checkouts share it.
    pub(crate) build_directory: PathBuf,
    members: Vec<Value>,
}

impl Workspace {
    /// The workspace around the current directory.
    pub(crate) fn find() -> Result<Self> {
        Self::around(Path::new("."))
    }

    /// The workspace around `folder`.
    pub(crate) fn around(folder: &Path) -> Result<Self> {
        let arguments = ["metadata", "--no-deps", "--format-version=1"];
        let text = process::output(cargo().current_dir(folder).args(arguments))?;
        let metadata: Value = serde_json::from_str(&text)?;
        let path = |key: &str| {
            let path = metadata[key].as_str().map(PathBuf::from);
            path.with_context(|| format!("`cargo metadata` gave no {key}: update Rust"))
        };
        Ok(Self {
            root: path("workspace_root")?,
            target_directory: path("target_directory")?,
            build_directory: path("build_directory")?,
            members: metadata["packages"].as_array().cloned().unwrap_or_default(),
        })
    }

    /// `cargo ARGUMENTS`, in the root.
    pub(crate) fn cargo(&self, arguments: &[&str]) -> Command {
        let mut command = cargo();
        command.current_dir(&self.root).args(arguments);
        command
    }

    /// `cargo ARGUMENTS` on every member, with the features of exactly these engines.
    pub(crate) fn cargo_with_engines(&self, arguments: &[&str], engines: &[&str]) -> Command {
        let mut features = Vec::new();
        for member in &self.members {
            let name = member["name"].as_str().unwrap_or_default();
            let offered = engines.iter().filter(|engine| member["features"][engine].is_array());
            features.extend(offered.map(|engine| format!("{name}/{engine}")));
        }
        let mut command = self.cargo(arguments);
        command.args(["--workspace", "--no-default-features"]);
        if !features.is_empty() {
            command.args(["--features", &features.join(",")]);
        }
        command
    }

    /// A program of the dev profile, such as `anyphys` or `examples/hello`.
    pub(crate) fn program(&self, name: &str) -> Command {
        let file = format!("debug/{name}{}", env::consts::EXE_SUFFIX);
        Command::new(self.target_directory.join(file))
    }

    /// What `cargo metadata` says of the member with this name.
    pub(crate) fn member(&self, name: &str) -> Result<&Value> {
        let member = self.members.iter().find(|member| member["name"] == name);
        member.with_context(|| format!("{} has no crate {name}", self.root.display()))
    }

    /// The names of the members that go to a registry.
    pub(crate) fn published(&self) -> impl Iterator<Item = &str> {
        let members = self.members.iter().filter(|member| member["publish"].is_null());
        members.filter_map(|member| member["name"].as_str())
    }

    /// `git ARGUMENTS`, in the root.
    pub(crate) fn git(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.root).args(arguments);
        command
    }

    /// The top source file of every library, program, test and build script of every member.
    pub(crate) fn crate_roots(&self) -> impl Iterator<Item = &Path> {
        self.members
            .iter()
            .filter_map(|member| member["targets"].as_array())
            .flatten()
            .filter_map(|target| target["src_path"].as_str())
            .map(Path::new)
    }
}

fn cargo() -> Command {
    let mut command = Command::new("cargo");
    // `cargo run` describes xtask in these. A build script that watches one would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}
