//! Snapshots and checkpoints.

mod bytes;
mod recording;

use std::ffi::c_char;

use anyphys::{Checkpoint, Snapshot, World};

use crate::boundary::{Buffer, ReadC, guard, handle};
use crate::{
    AnyphysCapability, AnyphysEngine, AnyphysStatus, AnyphysWorld, AnyphysWorldDesc, Enum, In, Out,
};

pub use self::bytes::*;
pub use self::recording::*;

/// A whole world at one moment, in a form that opens on any engine: to save a game, to send it to a
/// peer, or to switch engines.
///
/// It keeps every id, pose, velocity and setting, and which pairs touch. It leaves out the engine's
/// caches, so the run goes on plausibly but not bit for bit.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSnapshot {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysSnapshot, SNAPSHOTS: Snapshot, "snapshot");

/// Takes a snapshot of the whole world. The handle is a new one, which the caller destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_snapshot(
    world: AnyphysWorld,
    snapshot: Out<AnyphysSnapshot>,
) -> AnyphysStatus {
    world.read(|world| snapshot.fill("snapshot", || Ok(AnyphysSnapshot::new(world.snapshot()))))
}

/// Opens a snapshot on an engine, which need not be the one that it came from. Every id of the
/// source world is valid in the new one.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_from_snapshot(
    engine: Enum<AnyphysEngine>,
    snapshot: AnyphysSnapshot,
    world: Out<AnyphysWorld>,
) -> AnyphysStatus {
    world.host(|| Ok(World::from_snapshot(engine.chosen()?, &snapshot.read("snapshot")?)?))
}

/// Reads a file in either form.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_snapshot_load(
    path: In<c_char>,
    snapshot: Out<AnyphysSnapshot>,
) -> AnyphysStatus {
    guard(|| {
        snapshot.fill("snapshot", || Ok(AnyphysSnapshot::new(Snapshot::load(path.text("path")?)?)))
    })
}

/// Reads either form, binary or JSON.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_snapshot_create_from_bytes(
    bytes: In<u8>,
    byte_count: usize,
    snapshot: Out<AnyphysSnapshot>,
) -> AnyphysStatus {
    guard(|| {
        snapshot.fill("snapshot", || {
            Ok(AnyphysSnapshot::new(Snapshot::from_bytes(&bytes.list::<u8>(byte_count, "bytes")?)?))
        })
    })
}

/// Reads the JSON form.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_snapshot_create_from_json(
    text: In<c_char>,
    snapshot: Out<AnyphysSnapshot>,
) -> AnyphysStatus {
    guard(|| {
        snapshot.fill("snapshot", || {
            Ok(AnyphysSnapshot::new(Snapshot::from_json(&text.text("text")?)?))
        })
    })
}

/// This snapshot with other settings, such as another gravity or thread count. They are checked
/// when it is opened. The handle is a new one, which the caller destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_snapshot_create_with_desc(
    snapshot: AnyphysSnapshot,
    desc: In<AnyphysWorldDesc>,
    result: Out<AnyphysSnapshot>,
) -> AnyphysStatus {
    guard(|| {
        result.fill("result", || {
            Ok(AnyphysSnapshot::new(
                snapshot.read::<Snapshot>("snapshot")?.with_desc(desc.descriptor("desc")?),
            ))
        })
    })
}

/// Destroys a snapshot. Worlds that were opened from it stay.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_snapshot_destroy(snapshot: AnyphysSnapshot) -> AnyphysStatus {
    guard(|| snapshot.remove().map(drop))
}

/// Writes a file: JSON if its name ends in `.json`, else the binary form. The file is replaced
/// whole or not at all.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_snapshot_save(
    snapshot: AnyphysSnapshot,
    path: In<c_char>,
) -> AnyphysStatus {
    guard(|| Ok(snapshot.read::<Snapshot>("snapshot")?.save(path.text("path")?)?))
}

/// The compact binary form, which the caller destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_snapshot_to_bytes(
    snapshot: AnyphysSnapshot,
    bytes: Out<AnyphysBytes>,
) -> AnyphysStatus {
    guard(|| bytes.hold(|| Ok(snapshot.read::<Snapshot>("snapshot")?.to_bytes()?)))
}

/// The readable JSON form, which the caller destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_snapshot_to_json(
    snapshot: AnyphysSnapshot,
    bytes: Out<AnyphysBytes>,
) -> AnyphysStatus {
    guard(|| bytes.hold(|| Ok(snapshot.read::<Snapshot>("snapshot")?.to_json()?.into_bytes())))
}

/// The settings of its world. `desc` must have its size already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_snapshot_get_desc(
    snapshot: AnyphysSnapshot,
    desc: Out<AnyphysWorldDesc>,
) -> AnyphysStatus {
    guard(|| desc.put_descriptor("desc", snapshot.read::<Snapshot>("snapshot")?.desc()))
}

/// Every capability that an engine needs to open it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_snapshot_get_capabilities(
    snapshot: AnyphysSnapshot,
    capabilities: Out<Enum<AnyphysCapability>>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        Buffer::new("capabilities", capabilities, capacity, stride)?
            .put(count, snapshot.read::<Snapshot>("snapshot")?.capabilities())
    })
}

/// A moment of one world, to roll that world back to. It lives in memory only.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysCheckpoint {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysCheckpoint, CHECKPOINTS: Checkpoint, "checkpoint");

/// Saves this moment, for `anyphys_world_restore`. The handle is a new one, which the caller
/// destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_checkpoint(
    world: AnyphysWorld,
    checkpoint: Out<AnyphysCheckpoint>,
) -> AnyphysStatus {
    world.write(|world| {
        checkpoint.fill("checkpoint", || Ok(AnyphysCheckpoint::new(world.checkpoint()?)))
    })
}

/// Goes back, or forward, to a checkpoint of this world, across any creations and removals. Its ids
/// are valid again, and later ones are handed out again in the same order.
///
/// With `ANYPHYS_CAPABILITY_EXACT_CHECKPOINTS`, the same calls then give the same bits as the first
/// time. Without it the world is rebuilt: every pose and velocity is right, and the run goes on
/// plausibly but not identically.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_restore(
    world: AnyphysWorld,
    checkpoint: AnyphysCheckpoint,
) -> AnyphysStatus {
    world.write(|world| Ok(world.restore(&checkpoint.read("checkpoint")?)?))
}

/// Destroys a checkpoint.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_checkpoint_destroy(checkpoint: AnyphysCheckpoint) -> AnyphysStatus {
    guard(|| checkpoint.remove().map(drop))
}
