//! The calls of [`World`] for water.

use anyphys_core::validate;

use super::Waters;
use crate::recording::Call;
use crate::{
    BodyId, Result, Water, WaterDesc, WaterEdit, WaterId, WaterMut, WaterSample, WaterView, World,
};

impl World {
    /// Creates a volume of water or of any other fluid, and wakes what is in it.
    pub fn create_water(&mut self, desc: WaterDesc) -> Result<WaterId> {
        self.change(desc, Call::CreateWater, Waters::create)
    }

    /// Removes a volume of water, and wakes what was in it.
    pub fn remove_water(&mut self, id: WaterId) -> Result<()> {
        self.change(id, Call::RemoveWater, Waters::remove)
    }

    /// A volume of water, to read.
    pub fn water(&self, id: WaterId) -> Result<Water<'_>> {
        self.areas().waters.records.get(id).map(|_| WaterView { world: self, id })
    }

    /// A volume of water, to read and change.
    pub fn water_mut(&mut self, id: WaterId) -> Result<WaterMut<'_>> {
        self.water(id).map(drop).map(|()| WaterView { world: self, id })
    }

    /// Every volume of water, in the order of their ids.
    pub fn waters(&self) -> impl Iterator<Item = Water<'_>> {
        self.areas().waters.records.iter().map(move |(id, _)| WaterView { world: self, id })
    }

    /// The water that a point is in, whatever its mask. Of several, it is the one with the highest surface.
    pub fn water_at(&self, point: impl Into<[f32; 3]>) -> Result<Option<WaterSample>> {
        validate::position("point", point).map(|point| self.areas().waters.at(point, u32::MAX, 0.0))
    }

    /// The share of a body's volume that is under water, from 0 to 1.
    pub fn submersion(&self, body: BodyId) -> Result<f32> {
        self.rigid().body(body).map(|body| self.areas().waters.submersion(self.rigid(), body))
    }

    /// For [`WaterMut::edit`].
    pub(super) fn edit_water(&mut self, id: WaterId, edit: WaterEdit) -> Result<()> {
        self.change(
            edit,
            |edit| Call::EditWater(id, edit),
            |area: &mut Waters, rigid, others, edit| area.edit(rigid, others, id, edit),
        )
    }
}
