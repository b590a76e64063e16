//! Lets a build script compile C++ against Jolt or PhysX, natively and for wasm32.
//!
//! `oxijolt-sys` and `physx-sys` ship their engine's source but do not say where it is. This crate
//! finds it, and knows the defines and flags that the engine is built with. C++ that includes an
//! engine's headers must use the same ones, or the two disagree about class layouts.
//!
//! ```no_run
//! // build.rs: compiles every `cpp/*.cpp` of the crate and links the result.
//! anyphys_engine_source::Engine::Jolt.compile_folder("cpp")?;
//! # Ok::<(), anyphys_engine_source::Error>(())
//! ```
//!
//! | Environment variable | Meaning |
//! |---|---|
//! | `ANYPHYS_CACHE` | Where compiled objects are kept. Default: `OUT_DIR` natively, `$CARGO_HOME/anyphys` for wasm32. |
//! | `ANYPHYS_EMSCRIPTEN` | The folder that holds `em++`. See [`Emscripten::find`]. |
//! | `ANYPHYS_JOLT_SOURCE`, `ANYPHYS_PHYSX_SOURCE` | The folder of the engine's `-sys` crate. Default: the one that Cargo uses, also if it is vendored or patched. |

mod amend;
mod compile;
mod emscripten;
mod environment;
mod error;
mod jolt;
mod locate;
mod physx;

use std::path::{Path, PathBuf};

pub use amend::amended_jolt_file;
pub use compile::{Library, files_under, run};
pub use emscripten::Emscripten;
pub use environment::{builds_only_docs, cache_directory, out_directory, targets_wasm};
pub use error::{Error, Result};

/// An engine that is written in C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Jolt and its C wrapper joltc, from `oxijolt-sys`.
    Jolt,
    /// PhysX, from `physx-sys`.
    PhysX,
}

impl Engine {
    /// The root folder of the engine's `-sys` crate.
    pub fn source(self) -> Result<PathBuf> {
        match self {
            Self::Jolt => jolt::CRATE.root(),
            Self::PhysX => physx::CRATE.root(),
        }
    }

    /// A compiler with the engine's includes, defines and flags for the current target, and no files.
    pub fn build(self) -> Result<cc::Build> {
        let mut build = if targets_wasm() { Emscripten::find()?.build() } else { cc::Build::new() };
        // The engines' headers are mostly inline mathematics, far too slow when not optimised.
        build.cpp(true).opt_level(2).debug(false).warnings(false);
        match self {
            Self::Jolt => jolt::configure(&mut build, &self.source()?)?,
            Self::PhysX => physx::configure(&mut build, &self.source()?),
        }
        Ok(build)
    }

    /// Compiles every `.cpp` file under `folder` with [`Engine::build`] and links the result.
    ///
    /// A file is compiled again only when it, or a header of the folder that it includes, changed.
    pub fn compile_folder(self, folder: impl AsRef<Path>) -> Result<()> {
        let name = environment::required("CARGO_PKG_NAME")?.replace('-', "_") + "_cpp";
        Library::new(&name, self.build()?).folder(folder)?.link()
    }
}
