//! Emscripten, used on wasm32 only as a C++ compiler and as the source of libc and libc++.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::environment::{cache_directory, setting};
use crate::{Error, Result};

/// An installation of the one Emscripten version that the wasm runtime is written for.
#[derive(Clone, Debug)]
pub struct Emscripten {
    root: PathBuf,
}

impl Emscripten {
    /// The version needed: the runtime crate defines functions by Emscripten's internal names.
    pub const VERSION: &str = "4.0.9";

    /// Where a conda environment with Emscripten is looked for.
    pub fn default_environment() -> Result<PathBuf> {
        Ok(cache_directory()?.join("web/tools/emscripten"))
    }

    /// Looks in `ANYPHYS_EMSCRIPTEN` if that is set, and otherwise in
    /// [`Emscripten::default_environment`], in `EMSDK` and on `PATH`.
    pub fn find() -> Result<Self> {
        let environment = Self::default_environment()?;
        let folders: Vec<PathBuf> = match setting("ANYPHYS_EMSCRIPTEN") {
            Some(folder) => vec![folder],
            None => [environment.join("bin")]
                .into_iter()
                .chain(setting("EMSDK").map(|sdk| sdk.join("upstream/emscripten")))
                .chain(env::split_paths(&env::var_os("PATH").unwrap_or_default()))
                .collect(),
        };
        Self::first_in(&folders, &environment)
    }

    fn first_in(folders: &[PathBuf], environment: &Path) -> Result<Self> {
        let version = Self::VERSION;
        let mut others = String::new();
        for (root, found) in folders.iter().filter_map(|folder| installation(folder)) {
            if found == version {
                return Ok(Self { root });
            }
            others += &format!("Version {found} in {} will not do.\n", root.display());
        }
        Err(Error::new(format!(
            "Jolt and PhysX need Emscripten {version} to build for wasm32, and it was not found.\n{others}\
             Get it in one of these ways:\n  \
             micromamba create -p {} -c conda-forge emscripten={version}\n  \
             emsdk install {version} && emsdk activate {version}, with EMSDK set\n\
             or set ANYPHYS_EMSCRIPTEN to the folder that holds its em++.",
            environment.display()
        )))
    }

    /// One of Emscripten's programs, such as `em++` or `embuilder`.
    pub fn command(&self, name: &str) -> Command {
        let mut command = Command::new(self.program(name));
        command.envs(self.python());
        command
    }

    /// A compiler with the flags that all our C++ shares on wasm32.
    pub fn build(&self) -> cc::Build {
        let mut build = cc::Build::new();
        build
            .cpp(true)
            .compiler(self.program("em++"))
            .archiver(self.program("emar"))
            // The defaults would name Rust's target, which has no sysroot.
            .no_default_flags(true)
            .inherit_rustflags(false)
            .flags(["-O2", "-w", "-msimd128", "-fno-exceptions", "-fno-rtti"])
            .flag("-fno-threadsafe-statics");
        if let Some((name, python)) = self.python() {
            build.env(name, python);
        }
        build
    }

    fn program(&self, name: &str) -> PathBuf {
        let suffix = if cfg!(windows) { ".bat" } else { "" };
        self.root.join(format!("{name}{suffix}"))
    }

    /// A conda environment brings its own Python, so the system needs none.
    fn python(&self) -> Option<(&'static str, PathBuf)> {
        let python = self.root.parent()?.parent()?.join("bin/python3");
        python.is_file().then_some(("EMSDK_PYTHON", python))
    }
}

/// The root and the version of the Emscripten whose `em++`, or a link to it, is in `folder`.
fn installation(folder: &Path) -> Option<(PathBuf, String)> {
    let compiler = folder.join("em++");
    let root = if compiler.is_symlink() {
        compiler.canonicalize().ok()?.parent()?.to_owned()
    } else {
        folder.to_owned()
    };
    let text = fs::read_to_string(root.join("emscripten-version.txt")).ok()?;
    let version = text.trim().trim_matches('"').trim_end_matches("-git");
    Some((root, version.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_version_is_refused_with_the_way_to_get_the_right_one() -> Result<()> {
        let folder = env::temp_dir().join(format!("anyphys-emscripten-{}", std::process::id()));
        fs::create_dir_all(&folder)?;
        let folders = [folder.clone()];
        fs::write(folder.join("emscripten-version.txt"), "\"3.1.6\"\n")?;
        let old = Emscripten::first_in(&folders, Path::new("cache"));
        fs::write(folder.join("emscripten-version.txt"), Emscripten::VERSION)?;
        let right = Emscripten::first_in(&folders, Path::new("cache"));
        fs::remove_dir_all(&folder)?;

        let message = old.unwrap_err().to_string();
        assert!(message.contains("Version 3.1.6"), "{message}");
        assert!(message.contains("micromamba create -p cache"), "{message}");
        assert_eq!(right?.root, folder);
        Ok(())
    }
}
