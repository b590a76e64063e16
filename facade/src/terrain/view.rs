//! Reading and changing a terrain.

use std::fmt::{self, Debug};
use std::ops::Deref;

use anyphys_core::validate;

use super::TerrainRecord;
use crate::{
    CellBlock, CollisionFilter, HeightPatch, Result, TerrainDesc, TerrainEdit, TerrainId,
    TerrainSurface, World,
};

/// A terrain whose id was checked: a [`Terrain`] to read, or a [`TerrainMut`] to read and change.
#[derive(Clone, Copy)]
pub struct TerrainView<W> {
    pub(super) world: W,
    pub(super) id: TerrainId,
}

/// A terrain to read, from [`World::terrain`].
pub type Terrain<'world> = TerrainView<&'world World>;
/// A terrain to read and change, from [`World::terrain_mut`].
pub type TerrainMut<'world> = TerrainView<&'world mut World>;

impl<W: Deref<Target = World>> TerrainView<W> {
    fn record(&self) -> &TerrainRecord {
        &self.world.areas().terrains.records[self.id]
    }

    /// Its id.
    pub fn id(&self) -> TerrainId {
        self.id
    }

    /// A description that creates it again as it is now. That takes time by its size.
    pub fn desc(&self) -> TerrainDesc {
        self.record().desc()
    }

    /// The cell that a point in world space is in, or over; `None` on a mesh, where hits name the
    /// triangle. For the voxel that was hit, go a little against the hit's normal.
    pub fn cell_at(&self, point: impl Into<[f32; 3]>) -> Result<Option<[i32; 3]>> {
        let point = validate::position("point", point)?;
        Ok(self.record().layout.cell_at(self.record().pose.inverse_transform_point(point)))
    }

    /// The index of a cell's surface; `None` where there is no ground.
    pub fn surface_of(&self, cell: [i32; 3]) -> Option<u8> {
        self.record().surface_of(cell.into())
    }

    /// The heights of `samples` samples along X and Z, from the one at `first`, if it is a height field.
    pub fn heights(&self, first: [u32; 2], samples: [u32; 2]) -> Result<HeightPatch> {
        self.record().heights(first, samples)
    }
}

/// Each change applies at once, takes time by its own size, and wakes only what lay near it.
impl TerrainMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: TerrainEdit) -> Result<()> {
        self.world.edit_terrain(self.id, edit)
    }

    /// Replaces some heights of a height field. A body or character that the ground rises over is
    /// lifted with it.
    pub fn set_heights(&mut self, patch: HeightPatch) -> Result<()> {
        self.edit(TerrainEdit::SetHeights(patch))
    }

    /// Gives a block of cells other surfaces, or empties them.
    pub fn set_cells(&mut self, block: CellBlock) -> Result<()> {
        self.edit(TerrainEdit::SetCells(block))
    }

    /// Gives one cell the surface with this index, or with `None` empties it.
    pub fn set_cell(&mut self, cell: [i32; 3], surface: Option<u8>) -> Result<()> {
        self.set_cells(CellBlock::filled(cell, [1; 3], surface))
    }

    /// Replaces one of its surfaces, or adds one at the index after the last.
    pub fn set_surface(&mut self, index: u8, surface: TerrainSurface) -> Result<()> {
        self.edit(TerrainEdit::SetSurface(index, surface))
    }

    /// Sets which colliders it touches.
    pub fn set_filter(&mut self, filter: CollisionFilter) -> Result<()> {
        self.edit(TerrainEdit::SetFilter(filter))
    }
}

impl<W: Deref<Target = World>> Debug for TerrainView<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(formatter)
    }
}
