//! Compiles the C++ beside the backend with the defines and flags of the engine.

mod constructors;

use std::env;
use std::path::PathBuf;

use anyphys_engine_source::{
    Engine, Library, Result, amended_jolt_file, builds_only_docs, files_under, targets_wasm,
};

fn main() -> Result<()> {
    println!("cargo::rustc-check-cfg=cfg(defers_constructors)");
    if builds_only_docs() {
        return Ok(());
    }
    if targets_wasm() {
        return Engine::Jolt.compile_folder("cpp");
    }

    // Linked whole and ahead of Jolt's archives, an object here replaces its namesake there.
    let mut build = Engine::Jolt.build()?;
    let mut library = Library::new("anyphys_jolt_cpp", build.clone());
    library.folder("cpp")?;
    let mut replaced = Vec::new();
    let as_jolt: &[&str] = if build.get_compiler().is_like_msvc() { &[] } else { &["-O3"] };
    for file in files_under(&Engine::Jolt.source()?.join("vendor/JoltPhysics/Jolt"), "cpp")? {
        if let Some(copy) = amended_jolt_file(&file)? {
            library.file(copy, as_jolt);
            replaced.extend(file.file_name().map(|name| name.to_string_lossy().into_owned()));
        }
    }
    let mut objects = library.compile()?;

    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("ARCH") == "x86_64" && target("OS") == "linux" {
        let prefix = PathBuf::from(env::var_os("DEP_JOLTC_ROOT").unwrap_or_default());
        let archives = files_under(&prefix.join("lib"), "a")?;
        objects = constructors::defer(&objects, &archives, &replaced)?;
        println!("cargo::rustc-cfg=defers_constructors");
    }
    Ok(build
        .link_lib_modifier("+whole-archive")
        .objects(objects)
        .try_compile("anyphys_jolt_cpp")?)
}
