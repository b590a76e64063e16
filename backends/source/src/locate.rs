//! Finds the folder of a crate that is not built for the current target.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::environment::{out_directory, required};
use crate::{Error, Result, run};

/// Asks Cargo about a scratch package that depends on the crate alone. Asking about the calling
/// crate's own manifest would fail once it is vendored, and would write into the checkout.
pub(crate) fn crate_root(name: &str, version: &str) -> Result<PathBuf> {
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

    // Cargo looks for the user's configuration, such as vendored sources, above its working
    // folder. Either `OUT_DIR` or the calling crate may be the one inside the user's project.
    let package = PathBuf::from(required("CARGO_MANIFEST_DIR")?);
    let metadata = metadata(&scratch, &scratch, true)
        .or_else(|_| metadata(&scratch, &package, true))
        .or_else(|_| metadata(&scratch, &scratch, false))
        .map_err(|error| {
            Error::new(format!("cannot get the source of {name} {version}: {error}"))
        })?;

    let root = root_in(&metadata, name)
        .ok_or_else(|| Error::new(format!("`cargo metadata` does not list {name}")))?;
    fs::write(answer, root.to_string_lossy().as_bytes())?;
    Ok(root)
}

fn metadata(scratch: &Path, working_directory: &Path, offline: bool) -> Result<String> {
    run(Command::new(required("CARGO")?)
        .current_dir(working_directory)
        .args(["metadata", "--format-version=1", "--filter-platform"])
        .arg(required("HOST")?)
        .args(offline.then_some("--offline"))
        .arg("--manifest-path")
        .arg(scratch.join("Cargo.toml")))
}

fn root_in(metadata: &str, name: &str) -> Option<PathBuf> {
    let metadata: serde_json::Value = serde_json::from_str(metadata).ok()?;
    let packages = metadata["packages"].as_array()?;
    let package = packages.iter().find(|package| package["name"] == name)?;
    Some(Path::new(package["manifest_path"].as_str()?).parent()?.to_owned())
}
