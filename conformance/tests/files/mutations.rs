//! Seeded damage to good files. Whatever a reader makes of it, nothing may panic or crash.

use std::fs;

use anyphys::prelude::*;
use anyphys::{GltfScene, Replay, Snapshot};
use anyphys_conformance::scene::{DT, Random};
use serde_json::{Value, json};

use crate::{sample, small_world};

fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            // Long lists repeat themselves.
            let items = items
                .iter()
                .enumerate()
                .filter(|(index, _)| *index < 4 || index + 2 >= items.len());
            items.for_each(|(index, item)| pointers(item, format!("{here}/{index}"), all));
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| pointers(field, format!("{here}/{key}"), all))
        }
        _ => {}
    }
    all.push(here);
}

/// Copies of a JSON file, each with one value replaced by an odd one or by another of the file.
fn damaged_json(name: &str, count: usize) -> impl Iterator<Item = (String, Vec<u8>)> {
    let document: Value = serde_json::from_slice(&fs::read(sample(name)).unwrap()).unwrap();
    let (mut random, mut places) = (Random::new(5), Vec::new());
    pointers(&document, String::new(), &mut places);
    let odd = [
        json!(0),
        json!(1),
        json!(3),
        json!(-1),
        json!(1e-20),
        json!(1e9),
        json!(1e38),
        json!(u32::MAX),
        json!(null),
        json!([]),
        json!(true),
        json!(false),
    ];
    (0..count).map(move |_| {
        let [place, other] = [(); 2].map(|()| &places[random.index(places.len())]);
        let value = if random.chance(0.8) {
            &odd[random.index(odd.len())]
        } else {
            document.pointer(other).unwrap()
        };
        let mut damaged = document.clone();
        *damaged.pointer_mut(place).unwrap() = value.clone();
        (place.clone(), damaged.to_string().into_bytes())
    })
}

fn damaged_bytes(bytes: Vec<u8>, count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Random::new(6);
    (0..count).map(move |_| {
        let (mut damaged, at) = (bytes.clone(), random.index(bytes.len().min(4000)));
        match random.index(3) {
            0 => damaged.truncate(at),
            1 => drop(damaged.remove(at)),
            _ => damaged[at] ^= 1 << random.index(8),
        }
        damaged
    })
}

fn some_engine(turn: usize) -> Engine {
    anyphys::engines()[turn % anyphys::engines().len()]
}

/// Both outcomes must be common, or the damage tests nothing.
#[track_caller]
fn assert_mixed(accepted: Vec<bool>) {
    let count = accepted.iter().filter(|&&accepted| accepted).count();
    assert!(
        count * 10 > accepted.len() && count * 10 < accepted.len() * 9,
        "{count} were accepted"
    );
}

#[test]
fn damaged_json_snapshots_are_refused_or_run() {
    let outcomes = damaged_json("yard-1.json", 400).enumerate().map(|(turn, (place, bytes))| {
        eprintln!("{turn}: {place}");
        let world = Snapshot::from_bytes(&bytes)
            .and_then(|snapshot| World::from_snapshot(some_engine(turn), &snapshot));
        world.map(|mut world| (0..2).for_each(|_| drop(world.step(DT).unwrap()))).is_ok()
    });
    assert_mixed(outcomes.collect());
}

#[test]
fn damaged_binary_snapshots_are_refused() {
    let bytes = fs::read(sample("yard-1.snapshot")).unwrap();
    let clean = Snapshot::from_bytes(&bytes).unwrap().to_json();
    for damaged in damaged_bytes(bytes, 200) {
        // A few bits of a zlib stream mean nothing.
        assert!(Snapshot::from_bytes(&damaged).ok().is_none_or(|read| read.to_json() == clean));
    }
}

#[test]
fn damaged_recordings_are_refused_or_end_early() {
    for damaged in damaged_bytes(fs::read(sample("yard-1.recording")).unwrap(), 100) {
        let step =
            Replay::from_bytes(Some(some_engine(0)), damaged).and_then(|mut replay| replay.step());
        assert!(!matches!(step, Ok(Some(_))), "the damage lies before the first step");
    }
}

#[test]
fn damaged_gltf_is_refused_or_runs() {
    let outcomes =
        damaged_json("playground.gltf", 600).enumerate().map(|(turn, (place, bytes))| {
            eprintln!("{turn}: {place}");
            let mut world = small_world(some_engine(turn));
            let import = GltfScene::from_bytes(&bytes).and_then(|scene| world.import_gltf(&scene));
            assert!(import.is_ok() || world.body_count() == 0);
            world.step(DT).unwrap();
            import.is_ok()
        });
    assert_mixed(outcomes.collect());
    let packed = crate::gltf::as_glb(&fs::read(sample("playground.gltf")).unwrap(), &[0; 8]);
    let refused = damaged_bytes(packed, 600).filter(|bytes| GltfScene::from_bytes(bytes).is_err());
    assert!(refused.count() > 200, "a third are cut short");
}
