//! The settings that `oxijolt-sys` passes to Jolt's CMake files.

use std::path::Path;
use std::{env, fs};

use crate::environment::{out_directory, target_is, targets_wasm};
use crate::locate::SourceCrate;
use crate::{Error, Result};

pub(crate) const CRATE: SourceCrate =
    SourceCrate { name: "oxijolt-sys", version: "1.5.0", variable: "ANYPHYS_JOLT_SOURCE" };

const X86_FEATURES: [&str; 7] = ["AVX", "AVX2", "F16C", "LZCNT", "SSE4_1", "SSE4_2", "TZCNT"];
const X86_FLAGS: [&str; 6] = ["-mavx2", "-mbmi", "-mpopcnt", "-mlzcnt", "-mf16c", "-mfpmath=sse"];

/// The features of `oxijolt-sys`, which any crate in a program can turn on.
#[derive(Debug, PartialEq)]
struct Features {
    asserts: bool,
    deterministic: bool,
}

impl Features {
    /// From the manifest that the crate writes beside its libraries.
    fn parse(manifest: &str) -> Result<Self> {
        let has = |name: &str| manifest.lines().any(|line| line.strip_suffix("=ON") == Some(name));
        match ["double_precision", "debug_renderer"].into_iter().find(|name| has(name)) {
            Some(name) => Err(Error::new(format!(
                "anyphys cannot use Jolt with the feature `{}` of oxijolt-sys; \
                 `cargo tree -e features -i oxijolt-sys` shows what turns it on",
                name.replace('_', "-")
            ))),
            None => Ok(Self {
                asserts: has("asserts"),
                deterministic: has("cross_platform_deterministic"),
            }),
        }
    }

    /// For wasm32 the caller builds Jolt itself. With no fused multiplication there to lose, it is
    /// always deterministic.
    fn of_this_build() -> Result<Self> {
        let Some(prefix) = env::var_os("DEP_JOLTC_ROOT") else {
            return Ok(Self { asserts: false, deterministic: targets_wasm() });
        };
        Self::parse(&fs::read_to_string(Path::new(&prefix).join("oxijolt-sys-manifest.txt"))?)
    }
}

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
        .define("JPH_OBJECT_LAYER_BITS", "32");
    // The native library is built with it.
    if !targets_wasm() {
        build.define("JPH_OBJECT_STREAM", None);
    }

    let features = Features::of_this_build()?;
    if features.asserts {
        build.define("JPH_ENABLE_ASSERTS", None);
    }
    if features.deterministic {
        build.define("JPH_CROSS_PLATFORM_DETERMINISTIC", None);
    }

    let (x86, fuses) = (target_is("ARCH", "x86_64"), !features.deterministic);
    if x86 {
        for feature in X86_FEATURES.into_iter().chain(fuses.then_some("FMADD")) {
            build.define(&format!("JPH_USE_{feature}"), None);
        }
    }
    if target_is("ENV", "msvc") {
        // Not Jolt's own `/fp:fast`, under which a test for NaN may be left out.
        build.flags(["/GR-", "/fp:precise", "/Zc:__cplusplus"]);
        build.flags(x86.then_some("/arch:AVX2"));
        return Ok(());
    }
    build.flags(["-fno-rtti", "-fno-exceptions", "-ffp-contract=off"]);
    if targets_wasm() {
        build.flag("-msse4.2");
    } else if x86 {
        build.flags(X86_FLAGS).flags(fuses.then_some("-mfma"));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn features_are_followed_or_refused_by_name() {
        let followed = Features::parse("asserts=ON\ncross_platform_deterministic=OFF\n");
        assert_eq!(followed.unwrap(), Features { asserts: true, deterministic: false });
        let refused = Features::parse("asserts=OFF\r\ndouble_precision=ON\r\n").unwrap_err();
        assert!(refused.to_string().contains("`double-precision`"), "{refused}");
    }
}
