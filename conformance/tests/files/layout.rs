//! The walls that `docs/architecture.md` draws, read from the source.

use std::fs;
use std::path::{Path, PathBuf};

/// The folders of `facade/src` in layers. Each may name only those of the layers before its own.
const LAYERS: [&[&str]; 8] = [
    &["store"],
    &["rigid"],
    &["joint", "fluid"],
    &["field", "water", "terrain"],
    &["articulation", "character", "vehicle", "soft_body"],
    &["corrections", "query", "debug", "snapshot", "ragdoll", "explosion"],
    &["recording", "gltf", "network"],
    &["world"],
];
/// The files of a folder that hold its public calls, and so may name `World`.
const PUBLIC: [&str; 3] = ["api.rs", "view.rs", "setters.rs"];

struct Source {
    /// Below the folder that was read, with `/` between its parts.
    path: String,
    text: String,
}

impl Source {
    fn folder(&self) -> &str {
        self.path.split('/').next().unwrap()
    }

    fn is_named(&self, names: &[&str]) -> bool {
        names.contains(&self.path.rsplit('/').next().unwrap())
    }

    fn code(&self) -> String {
        Vec::from_iter(self.text.lines().filter(|line| !line.trim().starts_with("//"))).join("\n")
    }
}

fn read(folder: &str) -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let (mut open, mut sources) = (vec![root.clone()], Vec::new());
    while let Some(path) = open.pop() {
        if path.is_dir() {
            open.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if let Ok(text) = fs::read_to_string(&path) {
            let path = PathBuf::from(path.strip_prefix(&root).unwrap());
            sources.push(Source { path: path.to_string_lossy().replace('\\', "/"), text });
        }
    }
    sources
}

fn layer_of(folder: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&folder))
}

#[test]
fn dependencies_run_one_way() {
    for source in read("facade/src").iter().filter(|it| it.path.contains('/')) {
        let own =
            layer_of(source.folder()).unwrap_or_else(|| panic!("{} has no layer", source.path));
        let code = source.code();
        let named = code.split("crate::").skip(1).filter_map(|rest| Some(rest.split_once("::")?.0));
        for other in named.filter(|&other| other != source.folder() && !source.is_named(&PUBLIC)) {
            let is_below = layer_of(other).is_none_or(|layer| layer < own);
            // A recorder knows checkpoints by what they share.
            let is_known = (source.path.as_str(), other) == ("recording/recorder.rs", "world");
            assert!(is_below || is_known, "{} names `{other}`", source.path);
        }
    }
}

#[test]
fn no_area_takes_the_world() {
    let areas = read("facade/src").into_iter().filter(|it| {
        layer_of(it.folder()).is_some_and(|layer| layer < 5) || it.folder() == "corrections"
    });
    for source in areas.filter(|it| !it.is_named(&PUBLIC)) {
        // A message may point to a call, in backticks.
        let code = source.code().replace("`World", "");
        let mut words = code.split(|sign: char| !sign.is_alphanumeric());
        assert!(!words.any(|word| word == "World"), "{} names `World`", source.path);
    }
}

/// Outside `world`, whose fields are private, the only way to change a world is `change`, which records.
#[test]
fn the_world_is_extended_only_by_forwards_in_api_files() {
    let mut forwards = 0;
    for source in read("facade/src").iter().filter(|it| it.folder() != "world") {
        let code = source.code();
        if !source.is_named(&["api.rs"]) {
            let reaches_in =
                ["impl World", ".change(", ".change_rigid("].iter().any(|it| code.contains(it));
            assert!(!reaches_in, "{} belongs in an api.rs", source.path);
            continue;
        }
        // rustfmt ends each method one level in.
        for method in code.split_once("impl World {").unwrap().1.split("\n    }") {
            assert!(
                !method.trim_end().trim_end_matches(';').contains(";\n"),
                "{}: {method}",
                source.path
            );
            forwards += 1;
        }
    }
    assert!(forwards > 60, "only {forwards} methods were found");
}

#[test]
fn each_workaround_names_what_fails_without_it() {
    let mut known =
        Vec::from_iter(anyphys_conformance::scenarios::all().iter().map(|it| it.name.to_string()));
    let backends = read("backends");
    for source in read("conformance/tests")
        .iter()
        .chain(backends.iter().filter(|it| it.path.contains("/tests/")))
    {
        known.extend(
            source
                .text
                .split("#[test]\nfn ")
                .skip(1)
                .map(|it| it.split('(').next().unwrap().to_owned()),
        );
    }
    let has_header = |source: &Source| {
        backends
            .iter()
            .any(|it| source.path.ends_with(".cpp") && it.path == source.path.replace(".cpp", ".h"))
    };
    let workarounds = backends.iter().filter(|it| {
        it.path.contains("/workarounds/") && !it.is_named(&["mod.rs"]) && !has_header(it)
    });
    let mut count = 0;
    for source in workarounds {
        let named = source
            .text
            .split_once("Fails without it: `")
            .and_then(|(_, rest)| rest.split('`').next());
        assert!(
            named.is_some_and(|name| known.iter().any(|it| it == name)),
            "{}: {named:?}",
            source.path
        );
        count += 1;
    }
    assert!(count > 25, "only {count} workarounds were found");
}
