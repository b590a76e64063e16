//! Links Emscripten's libc and libc++.

use std::path::Path;

use anyphys_engine_source::{Emscripten, Result, run, targets_wasm};

/// In link order: each may call those after it.
const LIBRARIES: [&str; 3] = ["c++-noexcept", "c++abi-noexcept", "c"];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if !targets_wasm() {
        return Ok(());
    }
    let emscripten = Emscripten::find()?;
    // Emscripten builds each library once, from its own source, and keeps it in its cache.
    let names = LIBRARIES.map(|name| format!("lib{name}"));
    run(emscripten.command("embuilder").arg("build").args(names))?;

    let cache = run(emscripten.command("em-config").arg("CACHE"))?;
    let folder = Path::new(cache.trim()).join("sysroot/lib/wasm32-emscripten");
    println!("cargo::rustc-link-search=native={}", folder.display());
    for name in LIBRARIES {
        println!("cargo::rustc-link-lib=static:-bundle={name}");
    }
    Ok(())
}
