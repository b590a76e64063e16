//! The settings that `oxijolt-sys`, with no features, passes to Jolt's CMake files.

use std::fs;
use std::path::Path;

use crate::environment::{out_directory, target_is, targets_wasm};
use crate::{Error, Result};

pub(crate) const CRATE: &str = "oxijolt-sys";
pub(crate) const VERSION: &str = "1.5.0";

const X86_FEATURES: [&str; 8] =
    ["AVX", "AVX2", "F16C", "FMADD", "LZCNT", "SSE4_1", "SSE4_2", "TZCNT"];
const X86_FLAGS: [&str; 7] =
    ["-mavx2", "-mbmi", "-mpopcnt", "-mlzcnt", "-mf16c", "-mfma", "-mfpmath=sse"];

pub(crate) fn configure(build: &mut cc::Build, root: &Path) -> Result<()> {
    let generated = out_directory()?.join("joltc_generated");
    write_physics_system_header(root, &generated)?;
    build
        .std("c++17")
        .include(root.join("vendor/JoltPhysics"))
        .include(root.join("vendor/joltc/include"))
        .include(root.join("native/joltc_ext"))
        .include(generated)
        .define("NDEBUG", None)
        .define("JPH_OBJECT_LAYER_BITS", "32")
        .define("JPH_OBJECT_STREAM", None);

    let x86 = target_is("ARCH", "x86_64");
    if x86 {
        for feature in X86_FEATURES {
            build.define(&format!("JPH_USE_{feature}"), None);
        }
    }
    if target_is("ENV", "msvc") {
        build.flags(["/GR-", "/fp:fast", "/Zc:__cplusplus"]);
        build.flags(x86.then_some("/arch:AVX2"));
        return Ok(());
    }
    build.flags(["-fno-rtti", "-fno-exceptions", "-ffp-contract=off"]);
    if targets_wasm() {
        build.flag("-msse4.2");
    } else if x86 {
        build.flags(X86_FLAGS);
    }
    Ok(())
}

/// joltc keeps the struct behind `JPH_PhysicsSystem` private. Its extensions, and ours, reach
/// Jolt through a header with the same definition, which the crate's CMake file also generates.
fn write_physics_system_header(root: &Path, folder: &Path) -> Result<()> {
    let source = fs::read_to_string(root.join("vendor/joltc/src/joltc.cpp"))?;
    let definition = source
        .find("struct JPH_PhysicsSystem final")
        .and_then(|start| source[start..].split_inclusive("};").next())
        .ok_or_else(|| Error::new("joltc.cpp does not define JPH_PhysicsSystem"))?;
    fs::create_dir_all(folder)?;
    fs::write(
        folder.join("joltc_physics_system.h"),
        format!(
            "#pragma once\n#include <Jolt/Jolt.h>\n#include <Jolt/Physics/PhysicsSystem.h>\n{definition}\n"
        ),
    )?;
    Ok(())
}
