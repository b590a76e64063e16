//! A libFuzzer target for the readers of files, which `cargo xtask soak` builds and runs. Whatever
//! they accept must step, and its snapshot must open.

#![no_main]

use anyphys::prelude::*;
use anyphys::{GltfScene, Replay, Result, Snapshot};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use xxhash_rust::xxh3::xxh3_64;

const SNAPSHOT: &[u8] = b"\x89APHSNAP\x01\0\0\0";
const RECORDING: &[u8] = b"\x89APHRECD\x02\0\0\0";

fn saves(world: &World) {
    let bytes = world.snapshot().to_bytes().unwrap();
    World::from_snapshot(world.engine(), &Snapshot::from_bytes(&bytes).unwrap()).unwrap();
}

fn read(bytes: &[u8]) -> Result<()> {
    let small = |desc: &WorldDesc| desc.clone().threads(1).substeps(1).rapier(Default::default());
    if bytes.starts_with(&RECORDING[..8]) {
        let mut replay = Replay::from_bytes(Engine::Rapier, bytes.to_vec())?;
        while replay.step()?.is_some() {}
        saves(replay.world());
        return Ok(());
    }
    let mut world = if std::env::var_os("ANYPHYS_READER").is_some_and(|name| name == "gltf") {
        let mut world = World::with_engine(Engine::Rapier, small(&WorldDesc::default()))?;
        world.import_gltf(&GltfScene::from_bytes(bytes)?)?;
        world
    } else {
        let snapshot = Snapshot::from_bytes(bytes)?;
        let desc = small(snapshot.desc());
        World::from_snapshot(Engine::Rapier, &snapshot.with_desc(desc))?
    };
    world.step(1.0 / 60.0)?;
    saves(&world);
    Ok(())
}

fn mutated(bytes: &[u8]) -> Vec<u8> {
    let mut room = [bytes, &[0; 256]].concat();
    let length = fuzzer_mutate(&mut room, bytes.len(), bytes.len() + 256);
    room[..length].to_vec()
}

/// Changes what a binary snapshot packs, which its checksum would otherwise shield.
fn mutated_snapshot(bytes: &[u8]) -> Option<Vec<u8>> {
    let packed = bytes.strip_prefix(SNAPSHOT)?.get(8..)?;
    let plain = mutated(&miniz_oxide::inflate::decompress_to_vec_zlib(packed).ok()?);
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&plain, 1);
    Some([SNAPSHOT, &(plain.len() as u64).to_le_bytes(), &packed].concat())
}

/// The same for one frame of a recording. A snapshot within a frame stays shielded.
fn mutated_recording(bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
    let (mut rest, mut frames) = (bytes.strip_prefix(&RECORDING[..8])?.get(4..)?, Vec::new());
    while let Some(&length) = rest.first_chunk()
        && let Some((frame, after)) =
            rest.split_at_checked(12 + u32::from_le_bytes(length) as usize)
    {
        frames.push(frame[12..].to_vec());
        rest = after;
    }
    let chosen = (seed as usize / 16).checked_rem(frames.len())?;
    frames[chosen] = mutated(&frames[chosen]);
    let check = |bytes: &[u8]| (xxh3_64(bytes) as u32).to_le_bytes();
    let framed = frames.iter().flat_map(|data| {
        let length = (data.len() as u32).to_le_bytes();
        [&length[..], &check(&length), &check(data), data].concat()
    });
    Some(RECORDING.iter().copied().chain(framed).collect())
}

fuzz_target!(|bytes: &[u8]| drop(read(bytes)));

fuzz_mutator!(|bytes: &mut [u8], length: usize, room: usize, seed: u32| {
    let old = &bytes[..length];
    let inside = || mutated_snapshot(old).or_else(|| mutated_recording(old, seed));
    match (!seed.is_multiple_of(16)).then(inside).flatten().filter(|new| new.len() <= room) {
        Some(new) => {
            bytes[..new.len()].copy_from_slice(&new);
            new.len()
        }
        None => fuzzer_mutate(bytes, length, room),
    }
});
