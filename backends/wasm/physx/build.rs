//! Compiles the PhysX in `physx-sys` for wasm32 and measures its 32-bit struct layouts.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyphys_engine_source::{
    files_under, out_directory, run, targets_wasm, Emscripten, Engine, Error, Library, Result,
};

/// Lists in the crate's `sources` folder that the backend never reaches. Were it to, the module
/// would fail to link or gain an import, which the package's tests refuse.
const SKIPPED_LISTS: [&str; 9] = [
    "cooking_convex",
    "extensions_binary",
    "extensions_serialization",
    "extensions_xml",
    "fastxml",
    "foundation_windows",
    "pvd",
    "vehicle",
    "vehicle_metadata",
];

/// Files that the crate's build script names itself.
const UNLISTED_FILES: [&str; 2] = ["px_globals", "NpImmediateMode"];

/// How the names of the files begin in which a heap spends its step. The rest is compiled for size.
const HOT: [&str; 17] = [
    "BpAABBManager",
    "BpBroadPhaseABP",
    "DyConstraintPartition",
    "DyConstraintSetup",
    "DyFrictionCorrelation",
    "DyTGS",
    "GuBV4_BoxOverlap",
    "GuBounds",
    "GuIntersectionTriangleBox",
    "GuPCM",
    "GuPersistentContactManifold",
    "NpRigidDynamic",
    "PxcNp",
    "PxsIslandSim",
    "PxsNphase",
    "ScBodySim",
    "ScShapeSim",
];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(feature, values(\"debug-structs\"))");
    if !targets_wasm() {
        return Ok(());
    }
    let root = Engine::PhysX.source()?;
    let out = out_directory()?;
    measure_layouts(&root, &out)?;
    write_bindings(&root, &out)?;
    compile(&root, &out)
}

/// Runs the crate's layout generator as wasm, which writes `structgen_out.hpp` and `.rs`.
fn measure_layouts(root: &Path, out: &Path) -> Result<()> {
    let emscripten = Emscripten::find()?;
    let objects = Library::new("physx_layouts", Engine::PhysX.build()?)
        .file(root.join("src/structgen/structgen.cpp"), &["-O0"])
        .compile()?;
    run(emscripten.command("em++").current_dir(out).args(objects).args([
        "-sNODERAWFS",
        "-sEXIT_RUNTIME",
        "-o",
        "structgen.cjs",
    ]))?;
    let node = run(emscripten.command("em-config").arg("NODE_JS"))?;
    // The setting is printed as a Python list, whose first item is the program.
    let node = node.split('\'').nth(1).unwrap_or(node.trim());
    run(Command::new(node).current_dir(out).arg("structgen.cjs")).map(drop)
}

/// The crate's `lib.rs` picks the layouts for its own targets, then goes on target-independently.
fn write_bindings(root: &Path, out: &Path) -> Result<()> {
    let library = fs::read_to_string(root.join("src/lib.rs"))?;
    let (_, handwritten) = library
        .split_once("include!(\"physx_generated.rs\");")
        .ok_or_else(|| Error::new("physx-sys does not include physx_generated.rs"))?;
    let layouts = fs::read_to_string(out.join("structgen_out.rs"))?;
    let generated = fs::read_to_string(root.join("src/physx_generated.rs"))?;
    Ok(fs::write(out.join("bindings.rs"), layouts + &generated + handwritten)?)
}

fn compile(root: &Path, out: &Path) -> Result<()> {
    let source = root.join("physx/physx/source");
    let portable = |extension| -> Result<Vec<PathBuf>> {
        let mut files = files_under(&source, extension)?;
        files.retain(|file| !file.parent().is_some_and(|folder| folder.ends_with("windows")));
        Ok(files)
    };

    let mut build = Engine::PhysX.build()?;
    let headers = portable("h")?;
    build.includes(BTreeSet::from_iter(headers.iter().filter_map(|header| header.parent())));
    for folder in ["common", "foundation", "pvd", "task"] {
        build.include(root.join("physx/physx/include").join(folder));
    }
    // The flags are part of an object's key, so they name the header by its content, not its place.
    let header = include_str!("cpp/size_hash.h");
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(header);
    let name = format!("size_hash_{hash:x}.h");
    fs::write(out.join(&name), header)?;
    build.include(out).flags(["-include", &name]);

    let mut library = Library::new("physx", build);
    library.file(root.join("src/physx_api.cpp"), &["-Oz"]);
    let files = portable("cpp")?;
    for name in listed_files(root)? {
        let file = files
            .iter()
            .find(|file| file.file_stem().is_some_and(|stem| *stem == *name))
            .ok_or_else(|| Error::new(format!("physx-sys lists {name}.cpp but lacks it")))?;
        let flags: &[&str] = match name.as_str() {
            // Its spin loop is an x86 `pause` instruction.
            "FdUnixThread" => &["-Oz", "-D__volatile__(x)=(\"nop\")"],
            _ if HOT.iter().any(|start| name.starts_with(start)) => &[],
            _ => &["-Oz"],
        };
        library.file(file, flags);
    }
    library.link()
}

/// Each list is a Rust array of file names without their extension.
fn listed_files(root: &Path) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::from(UNLISTED_FILES.map(String::from));
    for entry in fs::read_dir(root.join("sources"))? {
        let list = entry?.path();
        if !SKIPPED_LISTS.iter().any(|skipped| list.ends_with(skipped)) {
            let text = fs::read_to_string(list)?;
            names.extend(text.split('"').skip(1).step_by(2).map(String::from));
        }
    }
    Ok(names)
}
