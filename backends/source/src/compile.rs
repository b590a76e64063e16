//! Compiles C++ files into a static library, keeping each object under a hash of its inputs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, thread};

use crate::environment::{object_directory, out_directory, required, targets_wasm};
use crate::{Error, Result};

/// A static library whose objects are compiled only when no earlier build has made them.
///
/// An object's key covers the compiler, its flags, the file, and the headers that the file
/// includes by a quoted path relative to itself. An engine's other headers count as unchanging,
/// since the flags name their folder and that names the version.
#[derive(Debug)]
pub struct Library {
    name: String,
    build: cc::Build,
    units: Vec<Unit>,
}

#[derive(Debug)]
struct Unit {
    file: PathBuf,
    flags: Vec<String>,
}

impl Library {
    /// An empty library called `name`, to be compiled with the settings of `build`.
    pub fn new(name: &str, build: cc::Build) -> Self {
        Self { name: name.to_owned(), build, units: Vec::new() }
    }

    /// Adds one file, with flags of its own.
    pub fn file(&mut self, file: impl Into<PathBuf>, flags: &[&str]) -> &mut Self {
        let flags = flags.iter().map(|&flag| flag.to_owned()).collect();
        self.units.push(Unit { file: file.into(), flags });
        self
    }

    /// Adds every `.cpp` file under `folder`, and has Cargo watch the folder.
    pub fn folder(&mut self, folder: impl AsRef<Path>) -> Result<&mut Self> {
        println!("cargo::rerun-if-changed={}", folder.as_ref().display());
        for file in files_under(folder.as_ref(), "cpp")? {
            self.file(file, &[]);
        }
        Ok(self)
    }

    /// Compiles what is missing, archives the objects and tells Cargo to link them.
    pub fn link(&self) -> Result<()> {
        if self.units.is_empty() {
            return Ok(());
        }
        let objects = self.compile()?;
        let mut build = self.build.clone();
        if targets_wasm() {
            // The runtime crate links Emscripten's standard library.
            build.cpp_link_stdlib(None);
        }
        Ok(build.objects(objects).try_compile(&self.name)?)
    }

    /// Compiles what is missing, and returns the objects in the order of their files.
    pub fn compile(&self) -> Result<Vec<PathBuf>> {
        let compiler = self.build.try_get_compiler()?;
        let folder = object_directory()?.join(required("TARGET")?).join(&self.name);
        fs::create_dir_all(&folder)?;
        // A second build waits here and then finds the objects made.
        let lock = File::create(folder.join("lock"))?;
        lock.lock()?;

        let out = out_directory()?.to_string_lossy().into_owned();
        let portable = |text: &str| text.replace(&out, "OUT_DIR");
        let mut settings = DefaultHasher::new();
        compiler.path().to_string_lossy().hash(&mut settings);
        for argument in compiler.args() {
            portable(&argument.to_string_lossy()).hash(&mut settings);
        }

        let mut objects = Vec::new();
        let mut missing = Vec::new();
        for unit in &self.units {
            let mut key = settings.clone();
            unit.flags.iter().for_each(|flag| portable(flag).hash(&mut key));
            // Sorted by text, so that the key does not depend on where the checkout is.
            BTreeSet::from_iter(with_local_headers(&unit.file)?.values()).hash(&mut key);
            let stem = unit.file.file_stem().unwrap_or_default().to_string_lossy();
            let object = folder.join(format!("{stem}-{:016x}.o", key.finish()));
            if !object.exists() {
                missing.push((unit, object.clone()));
            }
            objects.push(object);
        }

        in_parallel(missing, |(unit, object)| {
            // An interrupted compiler must not leave half an object under the final name.
            let partial = object.with_extension("partial.o");
            let mut command = compiler.to_command();
            command.args(&unit.flags).arg("-c").arg(&unit.file);
            if compiler.is_like_msvc() {
                command.arg(format!("-Fo{}", partial.display()));
            } else {
                command.arg("-o").arg(&partial);
            }
            run(&mut command)?;
            Ok(fs::rename(partial, object)?)
        })?;
        Ok(objects)
    }
}

/// The text of `file` and of all that it includes, at any depth, by a quoted relative path.
fn with_local_headers(file: &Path) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut found = BTreeMap::new();
    let mut pending = vec![file.to_owned()];
    while let Some(path) = pending.pop() {
        let unreadable = |error| Error::new(format!("cannot read {}: {error}", path.display()));
        let path = path.canonicalize().map_err(unreadable)?;
        if found.contains_key(&path) {
            continue;
        }
        let text = fs::read(&path)?;
        for line in String::from_utf8_lossy(&text).lines() {
            let header = quoted_include(line).map(|name| path.with_file_name(name));
            pending.extend(header.filter(|header| header.is_file()));
        }
        found.insert(path, text);
    }
    Ok(found)
}

fn quoted_include(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    rest.trim_start().strip_prefix('"')?.split('"').next()
}

/// Runs `work` on as many threads as Cargo allows jobs, and stops at the first error.
fn in_parallel<T: Send>(items: Vec<T>, work: impl Fn(T) -> Result<()> + Sync) -> Result<()> {
    let jobs = env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok()).unwrap_or(1);
    let queue = Mutex::new(items.into_iter());
    let next = || queue.lock().ok()?.next();
    let worker = || -> Result<()> {
        while let Some(item) = next() {
            work(item).inspect_err(|_| while next().is_some() {})?;
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().try_for_each(|worker| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

/// The files under `folder`, at any depth, whose names end in `.extension`, sorted by path.
pub fn files_under(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let entries = fs::read_dir(folder)
        .map_err(|error| Error::new(format!("cannot read {}: {error}", folder.display())))?;
    for entry in entries {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path, extension)?);
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// Runs a program and returns its standard output. The error holds all that it printed.
pub fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output =
        command.output().map_err(|error| Error::new(format!("cannot start {program}: {error}")))?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    if output.status.success() {
        return Ok(printed);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(Error::new(format!("{program} failed ({}):\n{printed}{complaint}", output.status)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_quoted_includes_are_followed() {
        assert_eq!(quoted_include("  # include \"a/b.h\" // why"), Some("a/b.h"));
        assert_eq!(quoted_include("#include <Jolt/Jolt.h>"), None);
        assert_eq!(quoted_include("// #include \"a.h\""), None);
    }

    #[test]
    fn a_key_covers_nested_headers_and_no_others() -> Result<()> {
        let folder = env::temp_dir().join(format!("anyphys-headers-{}", std::process::id()));
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("a.cpp"), "#include \"b.h\"\n#include \"engine.h\"")?;
        fs::write(folder.join("b.h"), "#include \"c.h\"")?;
        fs::write(folder.join("c.h"), "#include \"b.h\"")?;
        fs::write(folder.join("unused.h"), "")?;
        let found = with_local_headers(&folder.join("a.cpp"))?;
        fs::remove_dir_all(folder)?;
        let names: Vec<_> = found.keys().filter_map(|path| path.file_name()).collect();
        assert_eq!(names, ["a.cpp", "b.h", "c.h"]);
        Ok(())
    }
}
