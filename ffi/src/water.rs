//! Volumes of water.

use anyphys::{Vec2, WaterDesc, WaterSample, Waves};

use crate::boundary::{Buffer, Descriptor, ToC, descriptor, from_c, guard, to_c};
use crate::{
    AnyphysBodyId, AnyphysPose, AnyphysStatus, AnyphysVec2, AnyphysVec3, AnyphysWaterId,
    AnyphysWorld, In, Out,
};

/// A grid of heights for the surface of water, with its middle at that water's origin.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysWaves {
    /// How many samples there are along X and Z, each from 2 to 4,097. Default: 2 by 2.
    pub samples: [u32; 2],
    /// The distance between them along X and Z, in metres from 0.001 to 1e5. Default: 1.
    pub spacing: AnyphysVec2,
    /// Above the water's origin, in metres from -1e4 to 1e4, indexed `z * nx + x`. Default: none,
    /// which means zeros.
    pub heights: In<f32>,
    /// How many there are in `heights`.
    pub height_count: usize,
    /// Whether the grid tiles the plane, with the first sample next after the last. Otherwise the
    /// heights at its rim go on outward. Default: false.
    pub repeats: bool,
}

from_c! {
    AnyphysWaves => Waves, |_| Waves::default(),
    { samples, spacing, repeats }
    lists { heights * height_count }
}

to_c! {
    Waves => AnyphysWaves
    { samples, spacing, repeats }
    lists { heights * height_count }
}

/// A volume of water, or of any other fluid, to create. Its surface is the plane `y = 0` of its
/// frame, or waves about that.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysWaterDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// Its frame in world space. Default: the world's.
    pub pose: AnyphysPose,
    /// Whether `half_extents` counts. Default: false, for water without end.
    pub has_half_extents: bool,
    /// How far it reaches from its origin along X and Z, each way, in metres.
    pub half_extents: AnyphysVec2,
    /// How far it reaches below its origin, in metres. Default: `ANYPHYS_UNSET`, which means
    /// without end.
    pub depth: f32,
    /// Whether `waves` counts. Default: false, for a flat surface.
    pub has_waves: bool,
    /// The heights of its surface.
    pub waves: AnyphysWaves,
    /// In kg/m³, from 0.001 to 1e5. Default: 1000.
    pub density: f32,
    /// The drag coefficient, from 0 to 100: a part under water meets `density * drag * area *
    /// speed² / 2`. Default: 1.
    pub drag: f32,
    /// The rate at which a floating body loses the rest of its motion, in 1/s from 0 to 100.
    /// Bobbing dies away faster, as it would by making waves. Default: 1.
    pub damping: f32,
    /// Its velocity in its own frame, in m/s up to 1000. Default: zero.
    pub flow: AnyphysVec3,
    /// The categories that it acts on. Default: all.
    pub mask: u32,
    /// A number of the game's own. Default: 0.
    pub user_data: u64,
}

from_c! {
    AnyphysWaterDesc => WaterDesc, |_| WaterDesc::default(),
    { pose, depth, density, drag, damping, flow, mask, user_data }
    optional { half_extents if has_half_extents, waves if has_waves }
}

to_c! {
    WaterDesc => AnyphysWaterDesc
    { pose, depth, density, drag, damping, flow, mask, user_data }
    optional {
        half_extents if has_half_extents else Vec2::ONE.to_c(),
        waves if has_waves else Waves::default().to_c(),
    }
    other |_| { size: size_of::<AnyphysWaterDesc>() as u32 }
}

descriptor!(AnyphysWaterDesc, WaterDesc::default().to_c());

/// Writes the defaults of an `AnyphysWaterDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_water_desc_init(
    desc: Out<AnyphysWaterDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// Creates a volume of water or of any other fluid, and wakes what is in it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_water(
    world: AnyphysWorld,
    desc: In<AnyphysWaterDesc>,
    water: Out<AnyphysWaterId>,
) -> AnyphysStatus {
    world.write(|world| water.fill("water", || Ok(world.create_water(desc.descriptor("desc")?)?)))
}

/// Removes a volume of water, and wakes what was in it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_water(
    world: AnyphysWorld,
    water: AnyphysWaterId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_water(water.id()?)?))
}

/// Every volume of water, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_waters(
    world: AnyphysWorld,
    waters: Out<AnyphysWaterId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("waters", waters, capacity, stride)?
            .put(count, world.waters().map(|view| view.id()))
    })
}

/// Returns `ANYPHYS_STATUS_OK` if the id names a volume of water of this world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_water_check(world: AnyphysWorld, water: AnyphysWaterId) -> AnyphysStatus {
    world.read(|world| Ok(world.water(water.id()?).map(drop)?))
}

/// Its present settings, with its waves. `desc` must have its size already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_water_get_desc(
    world: AnyphysWorld,
    water: AnyphysWaterId,
    desc: Out<AnyphysWaterDesc>,
) -> AnyphysStatus {
    world.read(|world| desc.put_descriptor("desc", world.water(water.id()?)?.desc()))
}

/// Replaces all its settings.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_water_set_desc(
    world: AnyphysWorld,
    water: AnyphysWaterId,
    desc: In<AnyphysWaterDesc>,
) -> AnyphysStatus {
    world.write(|world| Ok(world.water_mut(water.id()?)?.set_desc(desc.descriptor("desc")?)?))
}

/// Moves it in world space, as for a tide.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_water_set_pose(
    world: AnyphysWorld,
    water: AnyphysWaterId,
    pose: AnyphysPose,
) -> AnyphysStatus {
    world.write(|world| Ok(world.water_mut(water.id()?)?.set_pose(pose)?))
}

/// Sets its velocity in its own frame, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_water_set_flow(
    world: AnyphysWorld,
    water: AnyphysWaterId,
    flow: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.water_mut(water.id()?)?.set_flow(flow)?))
}

/// Replaces the heights of its waves with as many new ones. That wakes only what is at the
/// surface.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_water_set_heights(
    world: AnyphysWorld,
    water: AnyphysWaterId,
    heights: In<f32>,
    height_count: usize,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world
            .water_mut(water.id()?)?
            .set_heights(&heights.list::<f32>(height_count, "heights")?)?)
    })
}

/// The water at a point. Vectors are in world space.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysWaterSample {
    /// Its volume.
    pub water: AnyphysWaterId,
    /// The user data of that.
    pub user_data: u64,
    /// How far the point is below the surface, in metres along the water's Y.
    pub depth: f32,
    /// The unit normal of the surface above it.
    pub normal: AnyphysVec3,
    /// The water's velocity, in m/s.
    pub flow: AnyphysVec3,
}

to_c! {
    WaterSample => AnyphysWaterSample
    { water, user_data, depth, normal, flow }
}

/// The water that a point is in, whatever its mask. Of several, it is the one with the highest
/// surface.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_water_at(
    world: AnyphysWorld,
    point: AnyphysVec3,
    sample: Out<AnyphysWaterSample>,
    found: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| sample.put_some("sample", found, world.water_at(point)?))
}

/// The share of a body's volume that is under water, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_submersion(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    share: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| share.put("share", world.submersion(body.id()?)?))
}
