//! Snapshots, recordings and glTF as files: as people save them, and as they break.

mod commands;
mod gltf;
mod gltf_faults;
mod gltf_geometry;
mod gltf_godot;
mod gltf_joints;
mod html;
mod layout;
mod mutations;
mod samples;
mod saving;
mod seeds;
mod snapshots;

use std::path::{Path, PathBuf};

use anyphys::prelude::*;
use anyphys_conformance::Subject;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/samples").join(name)
}

fn small_world(engine: Engine) -> World {
    World::with_engine(engine, Subject::built_in(engine).desc()).unwrap()
}

fn some_world() -> World {
    small_world(*anyphys::engines().last().unwrap())
}

#[track_caller]
fn assert_refused<T>(result: anyphys::Result<T>, words: &[&str]) {
    let message = result.err().expect("it was accepted").to_string();
    for word in words {
        assert!(message.contains(word), "{message:?} does not name {word:?}");
    }
}
