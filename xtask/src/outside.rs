//! `cargo xtask outside`: uses anyphys as a project elsewhere would.
//!
//! That project sees neither the checkout's files nor its Cargo settings. It shares the build
//! directory, the locked versions and the dependencies' profile, so the engines compile only once.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::workspace::{Workspace, chosen_engines};
use crate::{freshness, process, tools};

const VERSION: &str = env!("CARGO_PKG_VERSION");

const IN_EVERY_ARCHIVE: [&str; 4] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "NOTICE"];

/// The crates of the runner, which a game does not depend on.
const RUNNER: [&str; 2] = ["anyphys-conformance", "anyphys-twins"];

/// The section of the workspace's manifest that the project takes over.
const PROFILE: &str = "[profile.dev.package.\"*\"]";

pub(crate) fn run(workspace: &Workspace, arguments: &[String]) -> Result<ExitCode> {
    let engines = match chosen_engines(arguments) {
        Ok(engines) => engines,
        Err(message) => return Ok(crate::wrong_call(&message)),
    };
    if engines.iter().any(|engine| *engine != "rapier") {
        tools::ensure_engine_tools()?;
    }
    if !process::output(&mut workspace.git(&["status", "--porcelain"]))?.is_empty() {
        eprintln!("warning: uncommitted changes reach the archives, but not the git URL");
    }
    let commit = process::output(&mut workspace.git(&["rev-parse", "HEAD"]))?;
    let (url, commit) = (file_url(&workspace.root), commit.trim());

    let folder = env::temp_dir().join(format!("anyphys-outside-{}", std::process::id()));
    fs::create_dir(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let outside = Outside { workspace, folder, engines };
    let uses = || {
        eprintln!("\n== from {url}");
        outside.play(&format!("git = {}, rev = \"{commit}\"", Value::from(&*url)), "")?;
        eprintln!("\n== from the archives");
        outside.play(&format!("version = \"{VERSION}\""), &outside.unpack_archives()?)?;
        eprintln!("\n== the installed runner");
        outside.install_and_check(&url, commit)
    };
    uses().with_context(|| format!("in {}, which is kept", outside.folder.display()))?;
    fs::remove_dir_all(&outside.folder)?;
    eprintln!("\nanyphys works from outside on {}", outside.engines.join(", "));
    Ok(ExitCode::SUCCESS)
}

struct Outside<'a> {
    workspace: &'a Workspace,
    folder: PathBuf,
    engines: Vec<&'a str>,
}

impl Outside<'_> {
    fn cargo(&self, folder: &Path, arguments: &[&str]) -> Command {
        let mut command = self.workspace.cargo(arguments);
        command.current_dir(folder);
        command.env("CARGO_BUILD_BUILD_DIR", &self.workspace.build_directory);
        command.env("CARGO_TARGET_DIR", self.folder.join("target"));
        command
    }

    /// Plays the example `game`, with anyphys from `source`, on each engine.
    fn play(&self, source: &str, patches: &str) -> Result<()> {
        let (root, game) = (&self.workspace.root, self.folder.join("game"));
        fs::create_dir_all(game.join("src"))?;
        for file in fs::read_dir(root.join("examples/game"))? {
            let file = file?;
            fs::copy(file.path(), game.join("src").join(file.file_name()))?;
        }
        let profiles = self.profiles()?;
        for engine in &self.engines {
            let manifest = format!(
                "[workspace]\n\n[package]\nname = \"game\"\nedition = \"2024\"\n\n[dependencies]\n\
                 anyphys = {{ {source}, features = [\"gltf\", \"{engine}\"] }}\n\
                 serde = {{ version = \"1\", features = [\"derive\"] }}\nserde_json = \"1\"\n\n\
                 {patches}\n{profiles}"
            );
            fs::write(game.join("Cargo.toml"), manifest)?;
            // Anew each time, since Cargo drops the versions that the last engine did not need.
            fs::copy(root.join("Cargo.lock"), game.join("Cargo.lock"))?;
            let said = process::output(&mut self.cargo(&game, &["run"]))?;
            eprint!("{said}");
            ensure!(
                said.to_lowercase().contains(&format!("running on {engine}")),
                "with the feature `{engine}`, the game did not run on that engine"
            );
        }
        Ok(())
    }

    /// So small a game needs no optimised anyphys, which would take minutes to compile.
    fn profiles(&self) -> Result<String> {
        let manifest = fs::read_to_string(self.workspace.root.join("Cargo.toml"))?;
        let lines = manifest.lines().skip_while(|line| *line != PROFILE);
        let section: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        ensure!(!section.is_empty(), "the workspace's manifest has no {PROFILE}");
        let mut text = format!("[profile.dev]\ndebug = false\n\n{}\n", section.join("\n"));
        for name in self.libraries() {
            write!(text, "\n[profile.dev.package.{name}]\nopt-level = 0\n")?;
        }
        Ok(text)
    }

    fn libraries(&self) -> impl Iterator<Item = &str> {
        self.workspace.published().filter(|name| !RUNNER.contains(name))
    }

    /// Packages and unpacks the published crates. Returns what puts them in the registry's place.
    fn unpack_archives(&self) -> Result<String> {
        let arguments = ["package", "--no-verify", "--allow-dirty", "--locked"];
        let mut package = self.cargo(&self.workspace.root, &arguments);
        process::run(
            package.args(self.workspace.published().flat_map(|name| ["--package", name])),
        )?;
        for name in self.workspace.published() {
            let archive = format!("target/package/{name}-{VERSION}.crate");
            process::run(Command::new("tar").current_dir(&self.folder).args(["-xmzf", &archive]))?;
            for file in IN_EVERY_ARCHIVE {
                // Where git makes no symbolic links, a file holds only the path to its text.
                let packed = fs::read(self.folder.join(format!("{name}-{VERSION}/{file}"))).ok();
                let original = fs::read(self.workspace.root.join(file))?;
                ensure!(packed == Some(original), "the archive of {name} lacks the text of {file}");
            }
        }
        let patch = |name| format!("{name} = {{ path = \"../{name}-{VERSION}\" }}\n");
        Ok(format!("[patch.crates-io]\n{}", self.libraries().map(patch).collect::<String>()))
    }

    fn install_and_check(&self, url: &str, commit: &str) -> Result<()> {
        // `cargo install` builds its clone as a workspace, so that clone is one more checkout.
        freshness::give_up_build_directory(self.workspace)?;
        let mut install = self.cargo(&self.folder, &["install", "--git", url, "--rev", commit]);
        install.args(["anyphys-conformance", "--locked", "--debug", "--root", "runner"]);
        process::run(install.args(["--features", &self.engines.join(",")]))?;

        let program = format!("runner/bin/anyphys{}", env::consts::EXE_SUFFIX);
        let mut check = Command::new(self.folder.join(program));
        check.current_dir(&self.folder).arg("check");
        // Named one by one, so that an engine left out of the build is an error.
        process::run(check.args(self.engines.iter().flat_map(|engine| ["--engine", engine])))
    }
}

fn file_url(folder: &Path) -> String {
    let path = folder.to_string_lossy().replace('\\', "/");
    format!("file:///{}", path.trim_start_matches('/'))
}
