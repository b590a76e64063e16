//! What Cargo and the user tell a build script.

use std::env;
use std::path::PathBuf;

use crate::{Error, Result};

/// A variable that Cargo sets for every build script.
pub(crate) fn required(name: &str) -> Result<String> {
    env::var(name)
        .map_err(|_| Error::new(format!("{name} is not set: call this from a build script")))
}

/// A variable that the user may set. Cargo runs the script again when it changes.
pub(crate) fn setting(name: &str) -> Option<PathBuf> {
    if env::var_os("OUT_DIR").is_some() {
        println!("cargo::rerun-if-env-changed={name}");
    }
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

pub(crate) fn target_is(key: &str, value: &str) -> bool {
    env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|found| found == value)
}

/// Whether the crate is being built for wasm32.
pub fn targets_wasm() -> bool {
    target_is("ARCH", "wasm32")
}

/// Whether this is docs.rs, where nothing is linked and so nothing need be compiled.
pub fn builds_only_docs() -> bool {
    setting("DOCS_RS").is_some()
}

/// The build script's `OUT_DIR`.
pub fn out_directory() -> Result<PathBuf> {
    required("OUT_DIR").map(PathBuf::from)
}

/// The folder for tools and objects that outlive a checkout: `ANYPHYS_CACHE`, or `$CARGO_HOME/anyphys`.
pub fn cache_directory() -> Result<PathBuf> {
    let cargo_home = || {
        env::var_os("CARGO_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".cargo")))
    };
    setting("ANYPHYS_CACHE")
        .or_else(|| Some(cargo_home()?.join("anyphys")))
        .ok_or_else(|| Error::new("there is no home folder for the cache: set ANYPHYS_CACHE"))
}

/// Where compiled objects are kept. A native build stays inside `OUT_DIR` unless asked otherwise.
pub(crate) fn object_directory() -> Result<PathBuf> {
    let parent = if targets_wasm() || setting("ANYPHYS_CACHE").is_some() {
        cache_directory()?
    } else {
        out_directory()?
    };
    Ok(parent.join("objects"))
}
