//! Ground that can be painted and dug.

use anyphys::{CellBlock, HeightPatch, TerrainDesc, TerrainSurface};

use crate::boundary::{
    Buffer, Descriptor, FromC, Outcome, ReadC, ToC, descriptor, from_c, guard, to_c,
};
use crate::{
    AnyphysCollisionFilter, AnyphysMaterial, AnyphysPose, AnyphysShape, AnyphysStatus,
    AnyphysTerrainId, AnyphysVec3, AnyphysWorld, In, Out,
};

/// In place of the index of a surface: a cell with no ground.
pub const ANYPHYS_EMPTY_CELL: u8 = 255;

/// A voxel `{x, y, z}`, the square `{x, 0, z}` of a height field, or the triangle `{index, 0, 0}` of a mesh.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct AnyphysCell {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl FromC<AnyphysCell> for [i32; 3] {
    fn from_c(cell: &AnyphysCell, _: &str) -> Outcome<Self> {
        Ok([cell.x, cell.y, cell.z])
    }
}

impl ToC<AnyphysCell> for [i32; 3] {
    fn to_c(&self) -> AnyphysCell {
        let [x, y, z] = *self;
        AnyphysCell { x, y, z }
    }
}

/// A kind of ground, such as rock or ice.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysTerrainSurface {
    /// Its friction and restitution.
    pub material: AnyphysMaterial,
    /// What hits, contacts, wheels and characters give as the collider's user data. Default: 0.
    pub user_data: u64,
}

from_c! {
    AnyphysTerrainSurface => TerrainSurface, |_| TerrainSurface::default(),
    { material, user_data }
}

to_c! {
    TerrainSurface => AnyphysTerrainSurface
    { material, user_data }
}

/// Writes the defaults of an `AnyphysTerrainSurface`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_surface_init(value: Out<AnyphysTerrainSurface>) -> AnyphysStatus {
    guard(|| value.put("value", TerrainSurface::default()))
}

/// A box of a terrain's cells, with the index of each one's surface.
///
/// A cell is a voxel `[x, y, z]`, the square `[x, 0, z]` of a height field, or the triangle
/// `[index, 0, 0]` of a mesh.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysCellBlock {
    /// The cell with the lowest coordinates. Default: zero.
    pub first: AnyphysCell,
    /// How many cells it has along X, Y and Z.
    pub counts: [u32; 3],
    /// One for each cell, indexed `(z * ny + y) * nx + x`, or one for all. 255 leaves a cell empty.
    pub surfaces: In<u8>,
    /// How many there are in `surfaces`.
    pub surface_count: usize,
}

from_c! {
    AnyphysCellBlock => CellBlock, |block| CellBlock::new([0; 3], block.counts, []),
    { first }
    lists { surfaces * surface_count }
}

to_c! {
    CellBlock => AnyphysCellBlock
    { first }
    lists { surfaces * surface_count }
    other |block| { counts: block.size }
}

/// A rectangle of a height field's samples.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysHeightPatch {
    /// The sample with the lowest X and Z. Default: zero.
    pub first: [u32; 2],
    /// How many samples it has along X and Z. Default: none.
    pub samples: [u32; 2],
    /// In metres in the terrain's frame, indexed `z * nx + x` within the patch.
    pub heights: In<f32>,
    /// How many there are in `heights`.
    pub height_count: usize,
}

from_c! {
    AnyphysHeightPatch => HeightPatch, |_| HeightPatch::default(),
    { first, samples }
    lists { heights * height_count }
}

/// Fixed ground to create, whose cells each have a surface and can be changed one by one.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysTerrainDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// A height field or a triangle mesh, whose cells start with surface 0. Default: none, for
    /// voxels, which start empty.
    pub shape: AnyphysShape,
    /// The size of a voxel along X, Y and Z, in metres from 0.01 to 1000. Default: 1.
    pub voxel_size: AnyphysVec3,
    /// Its frame in world space. Default: the world's.
    pub pose: AnyphysPose,
    /// From 1 to 255 kinds of ground. Default: one of the default material.
    pub surfaces: In<AnyphysTerrainSurface>,
    /// How many there are in `surfaces`.
    pub surface_count: usize,
    /// Which cells have which surface; a later block paints over an earlier one. Default: none.
    pub blocks: In<AnyphysCellBlock>,
    /// How many there are in `blocks`.
    pub block_count: usize,
    /// Which colliders it touches. Default: all.
    pub filter: AnyphysCollisionFilter,
    /// What hits and events give as the body's user data. Default: 0.
    pub user_data: u64,
}

from_c! {
    AnyphysTerrainDesc => TerrainDesc, |_| TerrainDesc::default(),
    { shape, voxel_size, pose, filter, user_data }
    lists { surfaces * surface_count, blocks * block_count }
}

to_c! {
    TerrainDesc => AnyphysTerrainDesc
    { shape, voxel_size, pose, filter, user_data }
    lists { surfaces * surface_count, blocks * block_count }
    other |_| { size: size_of::<AnyphysTerrainDesc>() as u32 }
}

descriptor!(AnyphysTerrainDesc, TerrainDesc::default().to_c());

/// Writes the defaults of an `AnyphysTerrainDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_desc_init(
    desc: Out<AnyphysTerrainDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// Creates ground that can be painted and dug. Queries see it at once.
///
/// It is made of fixed bodies, one for each chunk, which count toward the world's `max_bodies`.
/// Hits and events name those, and `anyphys_body_get_terrain` leads back from one.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_terrain(
    world: AnyphysWorld,
    desc: In<AnyphysTerrainDesc>,
    terrain: Out<AnyphysTerrainId>,
) -> AnyphysStatus {
    world.write(|world| {
        terrain.fill("terrain", || Ok(world.create_terrain(desc.descriptor("desc")?)?))
    })
}

/// Removes a terrain with its bodies, and wakes what rested on it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_terrain(
    world: AnyphysWorld,
    terrain: AnyphysTerrainId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_terrain(terrain.id()?)?))
}

/// Every terrain, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_terrains(
    world: AnyphysWorld,
    terrains: Out<AnyphysTerrainId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("terrains", terrains, capacity, stride)?
            .put(count, world.terrains().map(|view| view.id()))
    })
}

/// Returns `ANYPHYS_STATUS_OK` if the id names a terrain of this world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_check(
    world: AnyphysWorld,
    terrain: AnyphysTerrainId,
) -> AnyphysStatus {
    world.read(|world| Ok(world.terrain(terrain.id()?).map(drop)?))
}

/// A description that creates it again as it is now. That takes time by its size. `desc` must
/// have its size already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_get_desc(
    world: AnyphysWorld,
    terrain: AnyphysTerrainId,
    desc: Out<AnyphysTerrainDesc>,
) -> AnyphysStatus {
    world.read(|world| desc.put_descriptor("desc", world.terrain(terrain.id()?)?.desc()))
}

/// The cell that a point in world space is in, or over; none on a mesh, where hits name the
/// triangle. For the voxel that was hit, go a little against the hit's normal.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_get_cell_at(
    world: AnyphysWorld,
    terrain: AnyphysTerrainId,
    point: AnyphysVec3,
    cell: Out<AnyphysCell>,
    found: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| cell.put_some("cell", found, world.terrain(terrain.id()?)?.cell_at(point)?))
}

/// The index of a cell's surface, or `ANYPHYS_EMPTY_CELL` where there is no ground.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_get_surface_of(
    world: AnyphysWorld,
    terrain: AnyphysTerrainId,
    cell: AnyphysCell,
    surface: Out<u8>,
) -> AnyphysStatus {
    world.read(|world| {
        let found = world.terrain(terrain.id()?)?.surface_of(cell.read("cell")?);
        surface.put("surface", found.unwrap_or(ANYPHYS_EMPTY_CELL))
    })
}

/// The heights in metres of the samples of a height field that `patch` spans, whose own heights are not read.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_get_heights(
    world: AnyphysWorld,
    terrain: AnyphysTerrainId,
    patch: In<AnyphysHeightPatch>,
    heights: Out<f32>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        let Rectangle(first, samples) = patch.value("patch")?;
        let read = world.terrain(terrain.id()?)?.heights(first, samples)?;
        Buffer::new("heights", heights, capacity, stride)?.put(count, &read.heights)
    })
}

struct Rectangle([u32; 2], [u32; 2]);

impl FromC<AnyphysHeightPatch> for Rectangle {
    fn from_c(patch: &AnyphysHeightPatch, _: &str) -> Outcome<Self> {
        Ok(Self(patch.first, patch.samples))
    }
}

/// Replaces some heights of a height field. A body or character that the ground rises over is
/// lifted with it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_set_heights(
    world: AnyphysWorld,
    terrain: AnyphysTerrainId,
    patch: In<AnyphysHeightPatch>,
) -> AnyphysStatus {
    world.write(|world| Ok(world.terrain_mut(terrain.id()?)?.set_heights(patch.value("patch")?)?))
}

/// Gives a block of cells other surfaces, or empties them.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_set_cells(
    world: AnyphysWorld,
    terrain: AnyphysTerrainId,
    block: In<AnyphysCellBlock>,
) -> AnyphysStatus {
    world.write(|world| Ok(world.terrain_mut(terrain.id()?)?.set_cells(block.value("block")?)?))
}

/// Gives one cell the surface with this index, or with `ANYPHYS_EMPTY_CELL` empties it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_set_cell(
    world: AnyphysWorld,
    terrain: AnyphysTerrainId,
    cell: AnyphysCell,
    surface: u8,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.terrain_mut(terrain.id()?)?.set_cell(cell.read("cell")?, Some(surface))?)
    })
}

/// Replaces one of its surfaces, or adds one at the index after the last.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_set_surface(
    world: AnyphysWorld,
    terrain: AnyphysTerrainId,
    index: u8,
    surface: In<AnyphysTerrainSurface>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.terrain_mut(terrain.id()?)?.set_surface(index, surface.value("surface")?)?)
    })
}

/// Sets which colliders it touches.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_terrain_set_filter(
    world: AnyphysWorld,
    terrain: AnyphysTerrainId,
    filter: AnyphysCollisionFilter,
) -> AnyphysStatus {
    world.write(|world| Ok(world.terrain_mut(terrain.id()?)?.set_filter(filter.read("filter")?)?))
}
