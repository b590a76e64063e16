//! A Cargo that builds for another platform.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use anyphys_engine_source::cache_directory;

use crate::process;
use crate::web::conda_create;
use crate::workspace::Workspace;

pub(super) struct Cross<'a> {
    workspace: &'a Workspace,
    /// In the cache. It holds this platform's tools and its build.
    pub(super) folder: PathBuf,
    target: &'static str,
    variables: Vec<(String, OsString)>,
    path: Vec<PathBuf>,
}

impl<'a> Cross<'a> {
    /// `conda` has the packages of a Rust for `target`, for a machine where rustup cannot add it.
    pub(super) fn new(
        workspace: &'a Workspace,
        target: &'static str,
        conda: &[&str],
    ) -> Result<Self> {
        let folder = cache_directory()?.join("platforms").join(target);
        fs::create_dir_all(&folder)?;
        let path = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        let mut cross = Self { workspace, folder, target, variables: Vec::new(), path };
        let rust = cross.folder.join("rust");
        if !rust.is_dir()
            && process::succeeds(Command::new("rustup").args(["target", "add", target]))
        {
            return Ok(cross);
        }
        cross.add_programs("rust", conda)?;
        if !rust.join("lib/rustlib").join(target).is_dir() {
            cross.set_tool("RUSTC_BOOTSTRAP", "1");
            cross.set_tool("CARGO_UNSTABLE_BUILD_STD", "std,panic_unwind");
        }
        Ok(cross)
    }

    /// Gets packages from conda-forge, and puts their programs first on the path.
    pub(super) fn add_programs(&mut self, name: &str, packages: &[&str]) -> Result<()> {
        let prefix = self.folder.join(name);
        if !prefix.join("bin").is_dir() {
            conda_create(&prefix, packages)?;
        }
        self.path.insert(0, prefix.join("bin"));
        Ok(())
    }

    /// Sets a variable for Cargo. `{}` in its name stands for the target.
    pub(super) fn set_tool(&mut self, variable: &str, value: impl Into<OsString>) {
        let target = self.target.replace('-', "_");
        let target = if variable.starts_with("CARGO_") { target.to_uppercase() } else { target };
        self.variables.push((variable.replace("{}", &target), value.into()));
    }

    pub(super) fn cargo(&self) -> Command {
        let mut command = self.workspace.cargo(&[]);
        command.env_remove("CARGO").envs(self.variables.iter().cloned());
        command.envs(env::join_paths(&self.path).map(|path| ("PATH", path)));
        command.env("CARGO_BUILD_TARGET", self.target);
        // A folder of its own, because this may be another version of Rust than the native one.
        command.env("CARGO_BUILD_BUILD_DIR", self.folder.join("build"));
        command.env("CARGO_TARGET_DIR", self.folder.join("target"));
        command
    }

    /// A finished file, such as `debug/anyphys`.
    pub(super) fn built(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.join("target").join(self.target).join(name)
    }
}
