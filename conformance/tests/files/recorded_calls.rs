//! No call that changes a world escapes a recording.
//!
//! This reads the facade's source, so it also sees a method that no other test calls. That the
//! recorded calls replay rightly is for `state/replay_is_exact` and the random-call test.

use std::fs;
use std::path::Path;

/// Methods that take `&mut self` and change nothing that a replay needs.
const EXEMPT: [&str; 4] =
    ["start_recording", "start_recording_to", "take_recorded", "stop_recording"];

struct Method {
    name: String,
    body: String,
    is_public: bool,
}

/// The methods with `&mut self` on `World` and on the views that change it.
fn collect(folder: &Path, methods: &mut Vec<Method>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            collect(&path, methods);
            continue;
        }
        // rustfmt puts each `impl` at the margin, and each method one level in.
        for block in fs::read_to_string(&path).unwrap().split("\nimpl").skip(1) {
            let head = block.lines().next().unwrap();
            if !(head == " World {" || head.contains("Mut<") || head.contains("DerefMut")) {
                continue;
            }
            for item in block.split("\n}").next().unwrap().split("\n    }") {
                let code: Vec<_> =
                    item.lines().filter(|line| !line.trim().starts_with("//")).collect();
                let code: String = code.concat().split_whitespace().collect();
                let Some((before, rest)) = code.split_once("fn") else { continue };
                let (signature, body) = rest.split_once('{').unwrap();
                if signature.contains("&mutself") {
                    let name = signature.split(['(', '<']).next().unwrap().to_owned();
                    methods.push(Method {
                        name,
                        body: body.to_owned(),
                        is_public: before.ends_with("pub"),
                    });
                }
            }
        }
    }
}

/// Whether a method hands itself to the recorder, or changes the world through public methods only.
fn is_recorded(method: &Method, all: &[Method]) -> bool {
    let calls = |other: &&Method| {
        ["self.", "self.world."]
            .iter()
            .any(|receiver| method.body.contains(&format!("{receiver}{}(", other.name)))
    };
    let is_public = |name: &str| all.iter().any(|other| other.name == name && other.is_public);
    let reaches_in =
        ["&mutself.state", "&mutself.world.state", "self.backend", "self.world.backend"];
    let assigns = method.body.split(';').any(|statement| {
        let target = statement.split('=').next().unwrap();
        target.len() < statement.len() && target.contains(".state.") && !target.contains("let")
    });
    method.body.contains(".is_recording()")
        || (!assigns
            && !reaches_in.iter().any(|text| method.body.contains(text))
            && all.iter().filter(calls).all(|callee| is_public(&callee.name)))
}

fn facade() -> Vec<Method> {
    let mut methods = Vec::new();
    collect(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../facade/src"), &mut methods);
    methods
}

#[test]
fn every_public_mutator_is_recorded() {
    let all = facade();
    let public: Vec<_> =
        all.iter().filter(|method| method.is_public && !EXEMPT.contains(&&*method.name)).collect();
    assert!(public.len() > 100, "only {} methods were found", public.len());
    let escaping: Vec<_> = public
        .iter()
        .filter(|method| !is_recorded(method, &all))
        .map(|method| &method.name)
        .collect();
    assert!(escaping.is_empty(), "these change a world unrecorded: {escaping:?}");
}

#[test]
fn a_mutator_without_its_hook_would_be_seen() {
    let all = facade();
    for method in
        all.iter().filter(|method| method.is_public && method.body.contains(".is_recording()"))
    {
        let body = method.body.replace(".is_recording()", "");
        let unhooked = Method { name: method.name.clone(), body, is_public: true };
        assert!(!is_recorded(&unhooked, &all), "{} would pass without its hook", method.name);
    }
}
