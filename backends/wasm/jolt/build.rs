//! Compiles the Jolt in `oxijolt-sys` for wasm32 and adapts that crate's bindings.

use std::fmt::Write as _;
use std::fs;
use std::path::Path;

use anyphys_engine_source::{
    Engine, Library, Result, amended_jolt_file, builds_only_docs, files_under, out_directory,
    targets_wasm,
};

/// The compute back ends, which `oxijolt-sys` switches off too.
const SKIPPED_FOLDERS: [&str; 4] = ["CPU", "DX12", "Shaders", "VK"];

/// The folders and files in which a heap of convex bodies spends its step. The rest is compiled for size.
const HOT: [&str; 9] = [
    "Jolt/Physics",
    "Physics/Body",
    "Physics/Collision",
    "Collision/BroadPhase",
    "ContactConstraintManager.cpp",
    "ConvexShape.cpp",
    "BoxShape.cpp",
    "CapsuleShape.cpp",
    "SphereShape.cpp",
];

/// Most of a file's compile time goes into headers, so files are compiled in groups.
const FILES_PER_UNIT: usize = 20;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if !targets_wasm() {
        return Ok(());
    }
    let root = Engine::Jolt.source()?;
    let out = out_directory()?;
    if !builds_only_docs() {
        compile(&root, &out)?;
    }

    let bindings = fs::read_to_string(root.join("src/bindings/gnu/single_precision.rs"))?;
    Ok(fs::write(out.join("bindings.rs"), without_layout_checks(&bindings))?)
}

fn compile(root: &Path, out: &Path) -> Result<()> {
    let mut library = Library::new("jolt", Engine::Jolt.build()?);
    library.file(root.join("vendor/joltc/src/joltc.cpp"), &["-Oz"]);
    for file in files_under(&root.join("native/joltc_ext"), "cpp")? {
        library.file(file, &["-Oz"]);
    }

    let mut files = files_under(&root.join("vendor/JoltPhysics/Jolt"), "cpp")?;
    files.retain(|file| {
        let folder = file.parent().unwrap_or(file);
        !SKIPPED_FOLDERS.iter().any(|skipped| folder.ends_with(skipped))
    });
    let (hot, cold): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_hot(file));
    let hot = hot.chunks(FILES_PER_UNIT).map(|group| (group, &[][..]));
    let cold = cold.chunks(FILES_PER_UNIT).map(|group| (group, &["-Oz"][..]));
    for (number, (group, flags)) in hot.chain(cold).enumerate() {
        let mut text = String::new();
        for file in group {
            // A copy lies beside the unit. Its name alone keeps the object's key the same everywhere.
            let is_amended = amended_jolt_file(file)?.is_some();
            let name = file.file_name().filter(|_| is_amended).unwrap_or(file.as_os_str());
            let _ = writeln!(text, "#include \"{}\"", name.display());
        }
        let unit = out.join(format!("unit{number}.cpp"));
        fs::write(&unit, text)?;
        library.file(unit, flags);
    }
    library.link()
}

fn is_hot(file: &Path) -> bool {
    let is_listed = |path: &Path| HOT.iter().any(|name| path.ends_with(name));
    is_listed(file) || file.parent().is_some_and(is_listed)
}

/// The bindings are plain `repr(C)` and fit any pointer width, but assert 64-bit sizes.
fn without_layout_checks(bindings: &str) -> String {
    let mut inside = false;
    let mut kept = String::new();
    for line in bindings.split_inclusive('\n') {
        inside |= line.starts_with("const _: () = {");
        if inside {
            inside = !line.starts_with("};");
        } else if !line.starts_with("#[allow(clippy::unnecessary_operation") {
            kept += line;
        }
    }
    kept
}
