//! The settings that the build script of `physx-sys` compiles PhysX with.

use std::env;
use std::path::Path;

use crate::environment::{target_is, targets_wasm};
use crate::locate::SourceCrate;

pub(crate) const CRATE: SourceCrate =
    SourceCrate { name: "physx-sys", version: "0.11.5", variable: "ANYPHYS_PHYSX_SOURCE" };

pub(crate) fn configure(build: &mut cc::Build, root: &Path) {
    build
        .std("c++14")
        .include(root.join("physx/physx/include"))
        .define("NDEBUG", None)
        .define("PX_PHYSX_STATIC_LIB", None)
        .define("DISABLE_CUDA_PHYSX", None);

    if target_is("ENV", "msvc") {
        build.define("_ITERATOR_DEBUG_LEVEL", "0");
    } else {
        build.flags(["-fno-strict-aliasing", "-fno-exceptions"]);
    }

    if targets_wasm() {
        // The visual debugger needs sockets.
        build.define("PX_SUPPORT_PVD", "0").flag("-msse2");
    } else {
        build.define("PX_SUPPORT_PVD", "1");
        if env::var("HOST").is_ok_and(|host| host.contains("-linux-")) && !compiler_is_chosen() {
            build.compiler("clang++");
        }
    }
}

fn compiler_is_chosen() -> bool {
    let target = env::var("TARGET").unwrap_or_default();
    let names = [
        format!("CXX_{target}"),
        format!("CXX_{}", target.replace('-', "_")),
        "TARGET_CXX".to_owned(),
        "CXX".to_owned(),
    ];
    names.iter().any(|name| env::var_os(name).is_some())
}
