//! Finds the folder of a crate that is not built for the current target.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::environment::{out_directory, required, setting};
use crate::{Error, Result, run};

/// A crate that ships an engine's source.
pub(crate) struct SourceCrate {
    pub(crate) name: &'static str,
    pub(crate) version: &'static str,
    /// The environment variable with which the user names its folder.
    pub(crate) variable: &'static str,
}

impl SourceCrate {
    /// The folder that holds its `Cargo.toml`.
    pub(crate) fn root(&self) -> Result<PathBuf> {
        let Self { name, version, variable } = self;
        if let Some(root) = setting(variable) {
            let error = format!("{variable} is {}, which has no Cargo.toml", root.display());
            return root.join("Cargo.toml").is_file().then_some(root).ok_or(Error::new(error));
        }
        let workspace = self.workspace()?;
        let found = match &workspace {
            Some((folder, true)) => self.ask_workspace(folder),
            other => self.ask_scratch_package(other.as_ref().map(|(folder, _)| folder.as_path())),
        };
        found.map_err(|error| {
            Error::new(format!(
                "cannot get the source of {name} {version}; set {variable} to its folder: {error}"
            ))
        })
    }

    /// The workspace that is being built, and whether it patches the crate. Cargo does not name it,
    /// but it lies above the target folder or above where Cargo was started.
    fn workspace(&self) -> Result<Option<(PathBuf, bool)>> {
        let starts = [out_directory()?, env::var_os("PWD").unwrap_or_default().into()];
        Ok(starts.iter().flat_map(|start| start.ancestors()).find_map(|folder| {
            let lock = folder.join("Cargo.lock");
            let patched = is_patched(&fs::read_to_string(&lock).ok()?, self.name)?;
            println!("cargo::rerun-if-changed={}", lock.display());
            Some((folder.to_owned(), patched))
        }))
    }

    fn ask_workspace(&self, folder: &Path) -> Result<PathBuf> {
        let ask = |flags: &[&str]| self.ask(folder, folder, flags);
        ask(&["--all-features", "--frozen"]).or_else(|_| ask(&["--all-features", "--locked"]))
    }

    /// Asks about a package that depends on the crate alone. Asking about the calling crate's own
    /// manifest would fail once it is vendored, and would write into the checkout.
    fn ask_scratch_package(&self, workspace: Option<&Path>) -> Result<PathBuf> {
        let Self { name, version, .. } = self;
        let scratch = out_directory()?.join(format!("find-{name}-{version}"));
        let answer = scratch.join("root");
        if let Ok(root) = fs::read_to_string(&answer).map(PathBuf::from)
            && root.join("Cargo.toml").is_file()
        {
            return Ok(root);
        }

        fs::create_dir_all(&scratch)?;
        fs::write(scratch.join("lib.rs"), "")?;
        fs::write(
            scratch.join("Cargo.toml"),
            format!(
                "[workspace]\n[package]\nname = \"find\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n\
                 [dependencies]\n{name} = {{ version = \"={version}\", default-features = false }}\n"
            ),
        )?;

        // Cargo looks for the user's configuration, such as vendored sources, above its working folder.
        let package = PathBuf::from(required("CARGO_MANIFEST_DIR")?);
        let mut folders = workspace.into_iter().chain([scratch.as_path(), &package]);
        let root = match folders.find_map(|from| self.ask(&scratch, from, &["--offline"]).ok()) {
            Some(root) => root,
            None => self.ask(&scratch, workspace.unwrap_or(&scratch), &[])?,
        };
        fs::write(answer, root.to_string_lossy().as_bytes())?;
        Ok(root)
    }

    /// Where `cargo metadata` finds the crate among the dependencies of `package`.
    fn ask(&self, package: &Path, working_directory: &Path, flags: &[&str]) -> Result<PathBuf> {
        let metadata = run(Command::new(required("CARGO")?)
            .current_dir(working_directory)
            .args(["metadata", "--format-version=1", "--filter-platform"])
            .arg(required("HOST")?)
            .args(flags)
            .arg("--manifest-path")
            .arg(package.join("Cargo.toml")))?;
        root_in(&metadata, self.name).ok_or_else(|| Error::new("`cargo metadata` does not list it"))
    }
}

/// Whether a lock file takes the crate from a path or from git; `None` if it does not list it.
fn is_patched(lock: &str, name: &str) -> Option<bool> {
    let listed = format!("name = \"{name}\"");
    let used = lock.split("[[patch.unused]]").next()?;
    let entry = used.split("[[package]]").find(|entry| entry.lines().any(|line| line == listed))?;
    Some(!entry.contains("source = \"registry+") && !entry.contains("source = \"sparse+"))
}

fn root_in(metadata: &str, name: &str) -> Option<PathBuf> {
    let metadata: serde_json::Value = serde_json::from_str(metadata).ok()?;
    let packages = metadata["packages"].as_array()?;
    let package = packages.iter().find(|package| package["name"] == name)?;
    Some(Path::new(package["manifest_path"].as_str()?).parent()?.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_file_tells_a_patched_crate_from_a_published_one() {
        let lock = "[[package]]\nname = \"a\"\nsource = \"registry+x\"\n\n\
                    [[package]]\nname = \"b\"\ndependencies = [\n \"a\",\n]\n\n\
                    [[package]]\r\nname = \"c\"\r\nsource = \"git+x\"\r\n\n\
                    [[patch.unused]]\nname = \"d\"\n";
        let found = ["a", "b", "c", "d"].map(|name| is_patched(lock, name));
        assert_eq!(found, [Some(false), Some(true), Some(true), None]);
    }
}
