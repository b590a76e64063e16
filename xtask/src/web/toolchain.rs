//! Gets the programs of the web build. What the machine lacks goes into the cache, not onto `PATH`.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use anyphys_engine_source::{Emscripten, cache_directory};

use crate::process;
use crate::workspace::Workspace;

pub(super) const TARGET: &str = "wasm32-unknown-unknown";

/// The version of the `wasm-bindgen` crate, which its command must match.
const WASM_BINDGEN_VERSION: &str = "0.2.130";
const WASM_PACK_VERSION: &str = "0.14.0";

/// For a machine where rustup cannot add the target.
const CONDA_RUST: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

pub(super) struct Toolchain {
    /// Holds `tools` and `build`.
    cache: PathBuf,
    /// `PATH`, with the cached tools first.
    path: OsString,
    emscripten: Emscripten,
}

impl Toolchain {
    /// Gets Rust for wasm32, wasm-bindgen and Emscripten.
    pub(super) fn get() -> Result<Self> {
        let cache = cache_directory()?.join("web");
        let tools = cache.join("tools");
        let cached = ["rust/bin", "bindgen/bin", "wasm-pack/bin"].map(|folder| tools.join(folder));
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(cached.into_iter().chain(env::split_paths(&inherited)))?;

        let toolchain = Self { cache, path, emscripten: get_emscripten()? };
        toolchain.ensure_target()?;
        toolchain.ensure_wasm_bindgen()?;
        Ok(toolchain)
    }

    /// A Cargo that can build for wasm32, in the root of the workspace.
    pub(super) fn cargo(&self, workspace: &Workspace) -> Command {
        self.builder("cargo", workspace)
    }

    pub(super) fn wasm_bindgen(&self) -> Command {
        self.command("wasm-bindgen")
    }

    /// The one that comes with Emscripten.
    pub(super) fn wasm_opt(&self) -> Result<Command> {
        let root = process::output(self.emscripten.command("em-config").arg("BINARYEN_ROOT"))?;
        Ok(Command::new(Path::new(root.trim()).join("bin/wasm-opt")))
    }

    /// Gets wasm-pack too, which only the tests need.
    pub(super) fn wasm_pack(&self, workspace: &Workspace) -> Result<Command> {
        if !process::succeeds(self.command("wasm-pack").arg("--version")) {
            let built = format!("wasm-pack={WASM_PACK_VERSION}");
            let source = ["wasm-pack", "--version", WASM_PACK_VERSION, "--locked"];
            conda_create(&self.cache.join("tools/wasm-pack"), &[&built])
                .or_else(|_| self.cargo_install("wasm-pack", &source))?;
        }
        Ok(self.builder("wasm-pack", workspace))
    }

    fn builder(&self, program: &str, workspace: &Workspace) -> Command {
        let mut command = self.command(program);
        for (name, _) in workspace.cargo(&[]).get_envs().filter(|(_, value)| value.is_none()) {
            command.env_remove(name);
        }
        // A folder of its own, because this may be another version of Rust than the native one.
        command.current_dir(&workspace.root).env("CARGO_BUILD_BUILD_DIR", self.cache.join("build"));
        command
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // `CARGO` names the Cargo that runs xtask, and wasm-pack would call that one.
        command.env("PATH", &self.path).env_remove("CARGO");
        command
    }

    fn ensure_target(&self) -> Result<()> {
        let has_target = || {
            let mut rustc = self.command("rustc");
            let folder =
                process::output(rustc.args(["--print", "target-libdir", "--target", TARGET]));
            folder.is_ok_and(|folder| Path::new(folder.trim()).is_dir())
        };
        if has_target() || process::succeeds(Command::new("rustup").args(["target", "add", TARGET]))
        {
            return Ok(());
        }
        conda_create(&self.cache.join("tools/rust"), &CONDA_RUST).with_context(|| {
            format!("Rust lacks the target, and `rustup target add {TARGET}` failed")
        })
    }

    fn ensure_wasm_bindgen(&self) -> Result<()> {
        let version = process::output(self.wasm_bindgen().arg("--version")).unwrap_or_default();
        if version.split_whitespace().any(|word| word == WASM_BINDGEN_VERSION) {
            return Ok(());
        }
        let package =
            ["wasm-bindgen-cli", "--version", WASM_BINDGEN_VERSION, "--bin", "wasm-bindgen"];
        self.cargo_install("bindgen", &package)
    }

    fn cargo_install(&self, folder: &str, arguments: &[&str]) -> Result<()> {
        let mut command = self.command("cargo");
        command.arg("install").args(arguments);
        command.arg("--root").arg(self.cache.join("tools").join(folder));
        // These run for seconds, so a full optimisation would cost more than it saves.
        process::run(command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1"))
    }
}

fn get_emscripten() -> Result<Emscripten> {
    let missing = match Emscripten::find() {
        Ok(found) => return Ok(found),
        Err(missing) => missing,
    };
    let package = format!("emscripten={}", Emscripten::VERSION);
    conda_create(&Emscripten::default_environment()?, &[&package]).context(missing)?;
    Ok(Emscripten::find()?)
}

/// Makes an environment of conda-forge packages in `folder`.
pub(crate) fn conda_create(folder: &Path, packages: &[&str]) -> Result<()> {
    let Some(conda) = ["micromamba", "mamba", "conda"].into_iter().find_map(process::find) else {
        bail!(
            "install micromamba, mamba or conda, and this task gets {} from conda-forge",
            packages.join(", ")
        );
    };
    let mut command = Command::new(conda);
    command.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]);
    process::run(command.arg("--prefix").arg(folder).args(packages))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wasm_bindgen_command_matches_the_crate() {
        let pin = format!("wasm-bindgen = \"={WASM_BINDGEN_VERSION}\"");
        assert!(include_str!("../../../web/Cargo.toml").contains(&pin));
    }
}
