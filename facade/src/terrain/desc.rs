//! The description of a terrain, and of edits to it.

use anyphys_core::internal::metered;
use anyphys_core::setters;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{CollisionFilter, Material, Pose, Shape};

/// A kind of ground, such as rock or ice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct TerrainSurface {
    /// Its friction and restitution.
    pub material: Material,
    /// What hits, contacts, wheels and characters give as the collider's user data. Default: 0.
    pub user_data: u64,
}

impl TerrainSurface {
    /// Gathers the fields.
    pub fn new(material: Material, user_data: u64) -> Self {
        Self { material, user_data }
    }
}

/// A box of a terrain's cells, with the index of each one's surface.
///
/// A cell is a voxel `[x, y, z]`, the square `[x, 0, z]` of a height field, or the triangle
/// `[index, 0, 0]` of a mesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct CellBlock {
    /// The cell with the lowest coordinates. Default: zero.
    pub first: [i32; 3],
    /// How many cells it has along X, Y and Z. Default: none.
    pub size: [u32; 3],
    /// One for each cell, indexed `(z * ny + y) * nx + x`, or one for all. 255 leaves a cell empty.
    #[serde(deserialize_with = "metered")]
    pub surfaces: Vec<u8>,
}

impl CellBlock {
    /// In `surfaces`, a cell with no ground.
    pub const EMPTY: u8 = 255;

    /// Gathers the fields.
    pub fn new(first: [i32; 3], size: [u32; 3], surfaces: impl IntoIterator<Item = u8>) -> Self {
        Self { first, size, surfaces: surfaces.into_iter().collect() }
    }

    /// Cells that all have one surface, or with `None` are empty.
    pub fn filled(first: [i32; 3], size: [u32; 3], surface: Option<u8>) -> Self {
        Self::new(first, size, [surface.unwrap_or(Self::EMPTY)])
    }

    /// The surfaces of a mesh's triangles, from the first on.
    pub fn triangles(surfaces: impl IntoIterator<Item = u8>) -> Self {
        let surfaces = Vec::from_iter(surfaces);
        Self { first: [0; 3], size: [surfaces.len() as u32, 1, 1], surfaces }
    }
}

/// A rectangle of a height field's samples.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct HeightPatch {
    /// The sample with the lowest X and Z. Default: zero.
    pub first: [u32; 2],
    /// How many samples it has along X and Z. Default: none.
    pub samples: [u32; 2],
    /// In metres in the terrain's frame, indexed `z * nx + x` within the patch.
    #[serde(deserialize_with = "metered")]
    pub heights: Vec<f32>,
}

impl HeightPatch {
    /// Gathers the fields.
    pub fn new(first: [u32; 2], samples: [u32; 2], heights: impl IntoIterator<Item = f32>) -> Self {
        Self { first, samples, heights: heights.into_iter().collect() }
    }
}

/// Fixed ground to create, whose cells each have a surface and can be changed one by one.
///
/// ```
/// # use anyphys::prelude::*;
/// let field = Shape::height_field([65, 65], [1.0, 1.0], vec![0.0; 65 * 65])?;
/// let (grass, ice) = (TerrainSurface::default(), TerrainSurface::new(Material::default().friction(0.02), 7));
/// let pond = CellBlock::filled([10, 0, 10], [8, 1, 8], Some(1));
/// let meadow = TerrainDesc::new(&field).surfaces([grass, ice]).block(pond);
/// # anyphys::Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias("Voxels", "GridMap", "TerrainCollider"))]
pub struct TerrainDesc {
    /// A height field or a triangle mesh, whose cells start with surface 0. Default: none, for
    /// voxels, which start empty.
    pub shape: Option<Shape>,
    /// The size of a voxel along X, Y and Z, in metres from 0.01 to 1000. Default: 1.
    pub voxel_size: Vec3,
    /// Its frame in world space. Default: the world's.
    pub pose: Pose,
    /// From 1 to 255 kinds of ground. Default: one of the default material.
    #[serde(deserialize_with = "metered")]
    pub surfaces: Vec<TerrainSurface>,
    /// Which cells have which surface; a later block paints over an earlier one. Default: none.
    #[serde(deserialize_with = "metered")]
    pub blocks: Vec<CellBlock>,
    /// Which colliders it touches. Default: all.
    pub filter: CollisionFilter,
    /// What hits and events give as the body's user data. Default: 0.
    pub user_data: u64,
}

impl Default for TerrainDesc {
    fn default() -> Self {
        Self::voxels(Vec3::ONE)
    }
}

impl TerrainDesc {
    /// The ground of a height field or a triangle mesh.
    pub fn new(shape: &Shape) -> Self {
        Self { shape: Some(shape.clone()), ..Self::default() }
    }

    /// Empty space for voxels of `size` metres. The voxel `[x, y, z]` begins at `[x, y, z] * size`.
    pub fn voxels(size: impl Into<[f32; 3]>) -> Self {
        Self {
            shape: None,
            voxel_size: size.into().into(),
            pose: Pose::IDENTITY,
            surfaces: vec![TerrainSurface::default()],
            blocks: Vec::new(),
            filter: CollisionFilter::default(),
            user_data: 0,
        }
    }

    /// Sets [`surfaces`](#structfield.surfaces).
    #[must_use]
    pub fn surfaces(mut self, surfaces: impl IntoIterator<Item = TerrainSurface>) -> Self {
        self.surfaces = surfaces.into_iter().collect();
        self
    }

    /// Adds one of its [`blocks`](#structfield.blocks).
    #[must_use]
    pub fn block(mut self, block: CellBlock) -> Self {
        self.blocks.push(block);
        self
    }

    setters! { pose: (into Pose), filter: CollisionFilter, user_data: u64 }
}

/// A change to a terrain, as data. Each is the [`TerrainMut`](crate::TerrainMut) method of its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is documented as its method")]
pub enum TerrainEdit {
    SetHeights(HeightPatch),
    SetCells(CellBlock),
    SetSurface(u8, TerrainSurface),
    SetFilter(CollisionFilter),
}
