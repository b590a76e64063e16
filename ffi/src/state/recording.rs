//! Recordings and replays.

use std::ffi::c_char;

use anyphys::{Difference, Error, Replay, ReplayedStep};

use crate::boundary::{Failure, Outcome, to_c};
use crate::world::{Host, Simulation};
use crate::{
    AnyphysBodyId, AnyphysBytes, AnyphysEngine, AnyphysStatus, AnyphysStep, AnyphysWorld, Enum, In,
    Out,
};

/// Starts recording into memory: a snapshot, then every call that changes the world. A replay plays
/// it back, bit for bit if the world is still new now.
///
/// While it records, each step also takes a hash of the state and writes about 50 bytes for each
/// body that moved, and no shape that it has seen is freed.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_start_recording(world: AnyphysWorld) -> AnyphysStatus {
    world.write(|world| Ok(world.start_recording()?))
}

/// Starts recording into a file, which is written before each step, so that it outlasts a crash.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_start_recording_to(
    world: AnyphysWorld,
    path: In<c_char>,
) -> AnyphysStatus {
    world.write(|world| Ok(world.start_recording_to(path.text("path")?)?))
}

/// Whether it is recording.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_is_recording(
    world: AnyphysWorld,
    recording: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| recording.put("recording", world.is_recording()))
}

/// Takes the bytes recorded into memory since the last call, which the caller destroys. Joined in
/// order, they are the recording.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_take_recorded(
    world: AnyphysWorld,
    bytes: Out<AnyphysBytes>,
) -> AnyphysStatus {
    world.write(|world| bytes.hold(|| Ok(world.take_recorded()?)))
}

/// Stops recording, and hands over the bytes not yet taken, which the caller destroys. With a file
/// there are none, or the call fails with the error at which writing stopped.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_stop_recording(
    world: AnyphysWorld,
    bytes: Out<AnyphysBytes>,
) -> AnyphysStatus {
    world.write(|world| bytes.hold(|| Ok(world.stop_recording()?)))
}

/// How far a body is from where it was recorded.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysDifference {
    /// The body.
    pub body: AnyphysBodyId,
    /// Its user data.
    pub user_data: u64,
    /// The distance between the two origins, in metres.
    pub distance: f32,
    /// The angle between the two rotations, in radians.
    pub angle: f32,
}

to_c! {
    Difference => AnyphysDifference
    { body, user_data, distance, angle }
}

/// How one step of a replay compares with the recording.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysReplayedStep {
    /// Its number in the recording, from 1, or 0 when the recording has ended. Steps that were
    /// rolled back count too.
    pub number: u64,
    /// Whether the whole world is now bit for bit as it was recorded.
    pub same_bits: bool,
    /// Of the bodies that moved, the one furthest from where it was recorded. All is zero if none
    /// differs.
    pub furthest: AnyphysDifference,
}

const NO_DIFFERENCE: AnyphysDifference =
    AnyphysDifference { body: AnyphysBodyId { bits: 0 }, user_data: 0, distance: 0.0, angle: 0.0 };

to_c! {
    Option<ReplayedStep> => AnyphysReplayedStep {}
    other |step| {
        number: step.as_ref().map_or(0, |step| step.number),
        same_bits: step.as_ref().is_some_and(|step| step.same_bits),
        furthest: match step.as_ref().and_then(|step| step.furthest.as_ref()) {
            Some(difference) => difference.to_c(),
            None => NO_DIFFERENCE,
        },
    }
}

/// Opens a recording in a file, as a world that can be read like any other but that only
/// `anyphys_replay_step` changes. Here the default engine is the one that made the recording.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_replay_load(
    engine: Enum<AnyphysEngine>,
    path: In<c_char>,
    world: Out<AnyphysWorld>,
) -> AnyphysStatus {
    world.host(|| Ok(Replay::load(engine.named()?, path.text("path")?)?))
}

/// Opens a recording in memory, as `anyphys_replay_load` opens a file.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_replay_create_from_bytes(
    engine: Enum<AnyphysEngine>,
    bytes: In<u8>,
    byte_count: usize,
    world: Out<AnyphysWorld>,
) -> AnyphysStatus {
    world.host(|| Ok(Replay::from_bytes(engine.named()?, bytes.list(byte_count, "bytes")?)?))
}

/// Makes the recorded calls up to the next step, takes it and compares it. `step` may be null, and
/// is left alone at the end of the recording.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_replay_step(
    world: AnyphysWorld,
    step: Out<AnyphysStep>,
    replayed: Out<AnyphysReplayedStep>,
) -> AnyphysStatus {
    world.write_host(&mut |host| {
        let Simulation::Replayed(replay) = &mut host.simulation else { return Err(no_replay()) };
        replayed.fill("replayed", || {
            let taken = replay.step()?;
            taken.iter().try_for_each(|taken| host.arrays.report(&taken.step, step))?;
            Ok(taken)
        })
    })
}

/// The engine that made the recording.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_replay_get_recorded_engine(
    world: AnyphysWorld,
    engine: Out<Enum<AnyphysEngine>>,
) -> AnyphysStatus {
    world.read_host(&mut |host| engine.put("engine", replay(host)?.recorded_engine()))
}

/// Whether the same version of anyphys made it, for the same platform and with the same features.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_replay_is_from_this_build(
    world: AnyphysWorld,
    same: Out<bool>,
) -> AnyphysStatus {
    world.read_host(&mut |host| same.put("same", replay(host)?.is_from_this_build()))
}

/// Whether each step should have the same bits: the build and the engine are the same, and
/// the recording began in a new world and has restored no checkpoint from before that.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_replay_is_exact(world: AnyphysWorld, exact: Out<bool>) -> AnyphysStatus {
    world.read_host(&mut |host| exact.put("exact", replay(host)?.is_exact()))
}

/// Whether the recording has ended in the middle of a call or a step, as after a crash.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_replay_is_cut_short(
    world: AnyphysWorld,
    cut_short: Out<bool>,
) -> AnyphysStatus {
    world.read_host(&mut |host| cut_short.put("cut_short", replay(host)?.is_cut_short()))
}

fn replay(host: &Host) -> Outcome<&Replay> {
    match &host.simulation {
        Simulation::Replayed(replay) => Ok(replay),
        Simulation::Own(_) => Err(no_replay()),
    }
}

fn no_replay() -> Failure {
    Error::not_allowed("use this world as a replay", "it was not opened from a recording").into()
}
