//! Compiles `cpp/`: the callbacks and queries that `physx-sys` has no binding for.

use anyphys_engine_source::{Engine, Library, Result, builds_only_docs};

fn main() -> Result<()> {
    if builds_only_docs() {
        return Ok(());
    }
    let internals = Engine::PhysX.source()?.join("physx/physx/source");
    let mut build = Engine::PhysX.build()?;
    // `cpp/ccd.cpp` completes a table that only the engine's private headers describe.
    build.include(internals.join("common/src")).include(internals.join("geomutils/src/ccd"));
    Library::new("anyphys_physx_cpp", build).folder("cpp")?.link()
}
