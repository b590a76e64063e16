//! Worlds.

mod desc;
mod host;
mod step;

use anyphys::{World, WorldDesc};

use crate::boundary::{ReadC, guard};
use crate::{
    AnyphysBodyId, AnyphysCapability, AnyphysEngine, AnyphysEngineInfo, AnyphysStatus,
    AnyphysSupport, AnyphysVec3, Enum, In, Out,
};

pub use self::desc::*;
pub use self::host::AnyphysWorld;
pub(crate) use self::host::{Host, Simulation};
pub use self::step::*;

/// Creates a world on an engine. A null `desc` means the default settings.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create(
    engine: Enum<AnyphysEngine>,
    desc: In<AnyphysWorldDesc>,
    world: Out<AnyphysWorld>,
) -> AnyphysStatus {
    world.host(|| {
        let desc = if desc.is_null() { WorldDesc::default() } else { desc.descriptor("desc")? };
        Ok(World::with_engine(engine.chosen()?, desc)?)
    })
}

/// Destroys a world with everything in it. It waits for the calls that other threads are making on
/// the world, and later ones are refused.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_destroy(world: AnyphysWorld) -> AnyphysStatus {
    guard(|| world.destroy())
}

/// The engine that runs it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_engine(
    world: AnyphysWorld,
    engine: Out<Enum<AnyphysEngine>>,
) -> AnyphysStatus {
    world.read(|world| engine.put("engine", world.engine()))
}

/// That engine's name and version.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_engine_info(
    world: AnyphysWorld,
    info: Out<AnyphysEngineInfo>,
) -> AnyphysStatus {
    world.read(|world| info.put("info", world.engine_info()))
}

/// How well this world's engine has a feature.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_support(
    world: AnyphysWorld,
    capability: Enum<AnyphysCapability>,
    support: Out<AnyphysSupport>,
) -> AnyphysStatus {
    world.read(|world| support.put("support", world.support(capability.read("capability")?)))
}

/// Its settings, with the present gravity. `desc` must have its size already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_desc(
    world: AnyphysWorld,
    desc: Out<AnyphysWorldDesc>,
) -> AnyphysStatus {
    world.read(|world| desc.put_descriptor("desc", world.desc()))
}

/// Its gravity, in m/s².
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_gravity(
    world: AnyphysWorld,
    gravity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| gravity.put("gravity", world.gravity()))
}

/// Sets gravity, in m/s², and wakes every body.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_set_gravity(
    world: AnyphysWorld,
    gravity: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.set_gravity(gravity)?))
}

/// Sets into how many equal parts each step is split, from 1 to 64.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_set_substeps(world: AnyphysWorld, substeps: u32) -> AnyphysStatus {
    world.write(|world| Ok(world.set_substeps(substeps)?))
}

/// Moves the origin to the point `offset`, which is subtracted from every position, so that a large
/// world stays precise near the player. Nothing wakes and no contact ends. It is refused when it
/// would put a body beyond the world's extent.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_shift_origin(
    world: AnyphysWorld,
    offset: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.shift_origin(offset)?))
}

/// Sets whether two bodies pass through each other and stay unseen by each other's sensors. It
/// holds until it is unset or one of them is removed.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_set_pair_ignored(
    world: AnyphysWorld,
    first: AnyphysBodyId,
    second: AnyphysBodyId,
    ignored: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.set_pair_ignored(first.id()?, second.id()?, ignored)?))
}

/// Whether two bodies were set to pass through each other.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_is_pair_ignored(
    world: AnyphysWorld,
    first: AnyphysBodyId,
    second: AnyphysBodyId,
    ignored: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| ignored.put("ignored", world.is_pair_ignored(first.id()?, second.id()?)?))
}

/// How many steps it has taken, not counting those of length 0.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_step_count(
    world: AnyphysWorld,
    count: Out<u64>,
) -> AnyphysStatus {
    world.read(|world| count.put("count", world.step_count()))
}

/// The sum of the lengths of its steps, in seconds.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_time(world: AnyphysWorld, seconds: Out<f64>) -> AnyphysStatus {
    world.read(|world| seconds.put("seconds", world.time()))
}

/// A hash of the simulation's state, for finding the step at which two runs part.
///
/// Two worlds that got the same calls on the same engine and build have the same hash. It covers
/// every object's motion and settings, but not the engine's caches. It takes time in proportion to
/// the world's size, and may differ between versions of anyphys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_state_hash(
    world: AnyphysWorld,
    hash: Out<u64>,
) -> AnyphysStatus {
    world.read(|world| hash.put("hash", world.state_hash()))
}

/// Whether the `bits` of an id of any kind name something in this world now. An event may name what
/// has been removed since.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_contains(
    world: AnyphysWorld,
    id: u64,
    contains: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| contains.put("contains", world.contains(id)))
}
