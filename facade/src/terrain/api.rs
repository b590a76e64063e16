//! The calls of [`World`] for terrains.

use super::Terrains;
use crate::recording::Call;
use crate::{Result, Terrain, TerrainDesc, TerrainEdit, TerrainId, TerrainMut, TerrainView, World};

impl World {
    /// Creates ground that can be painted and dug. Queries see it at once.
    ///
    /// It is made of fixed bodies, one for each chunk, which count toward the world's `max_bodies`. Hits and
    /// events name those, and [`Body::terrain`](crate::BodyView::terrain) leads back from one.
    pub fn create_terrain(&mut self, desc: TerrainDesc) -> Result<TerrainId> {
        self.change(desc, Call::CreateTerrain, Terrains::create)
    }

    /// Removes a terrain with its bodies, and wakes what rested on it.
    pub fn remove_terrain(&mut self, id: TerrainId) -> Result<()> {
        self.change(id, Call::RemoveTerrain, Terrains::remove)
    }

    /// A terrain, to read.
    pub fn terrain(&self, id: TerrainId) -> Result<Terrain<'_>> {
        self.areas().terrains.records.get(id).map(|_| TerrainView { world: self, id })
    }

    /// A terrain, to read and change.
    pub fn terrain_mut(&mut self, id: TerrainId) -> Result<TerrainMut<'_>> {
        self.terrain(id).map(drop).map(|()| TerrainView { world: self, id })
    }

    /// Every terrain, in the order of their ids.
    pub fn terrains(&self) -> impl Iterator<Item = Terrain<'_>> {
        self.areas().terrains.records.iter().map(move |(id, _)| TerrainView { world: self, id })
    }

    /// For [`TerrainMut::edit`].
    pub(super) fn edit_terrain(&mut self, id: TerrainId, edit: TerrainEdit) -> Result<()> {
        self.change(
            edit,
            |edit| Call::EditTerrain(id, edit),
            |area: &mut Terrains, rigid, others, edit| area.edit(rigid, others, id, edit),
        )
    }
}
