//! Reading and changing a volume of water.

use std::fmt::{self, Debug};
use std::ops::Deref;

use super::WaterRecord;
use crate::{Pose, Result, WaterDesc, WaterEdit, WaterId, World};

/// A volume of water whose id was checked: a [`Water`] to read, or a [`WaterMut`] to read and change.
#[derive(Clone, Copy)]
pub struct WaterView<W> {
    pub(super) world: W,
    pub(super) id: WaterId,
}

/// A volume of water to read, from [`World::water`].
pub type Water<'world> = WaterView<&'world World>;
/// A volume of water to read and change, from [`World::water_mut`].
pub type WaterMut<'world> = WaterView<&'world mut World>;

impl<W: Deref<Target = World>> WaterView<W> {
    fn record(&self) -> &WaterRecord {
        &self.world.areas().waters.records[self.id]
    }

    /// Its id.
    pub fn id(&self) -> WaterId {
        self.id
    }

    /// Its present settings, with its waves.
    pub fn desc(&self) -> WaterDesc {
        WaterDesc::clone(&self.record().desc)
    }
}

/// Each change wakes what it concerns.
impl WaterMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: WaterEdit) -> Result<()> {
        self.world.edit_water(self.id, edit)
    }

    /// Replaces all its settings.
    pub fn set_desc(&mut self, desc: WaterDesc) -> Result<()> {
        self.edit(WaterEdit::SetDesc(desc))
    }

    /// Moves it in world space, as for a tide.
    pub fn set_pose(&mut self, pose: impl Into<Pose>) -> Result<()> {
        self.edit(WaterEdit::SetPose(pose.into()))
    }

    /// Sets its velocity in its own frame, in m/s.
    pub fn set_flow(&mut self, flow: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(WaterEdit::SetFlow(flow.into().into()))
    }

    /// Replaces the [heights](crate::Waves#structfield.heights) of its waves with as many new ones.
    /// That wakes only what is at the surface.
    pub fn set_heights(&mut self, heights: &[f32]) -> Result<()> {
        self.edit(WaterEdit::SetHeights(heights.to_vec()))
    }
}

impl<W: Deref<Target = World>> Debug for WaterView<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(formatter)
    }
}
