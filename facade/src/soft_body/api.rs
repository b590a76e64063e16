//! The calls of [`World`] for soft bodies.

use super::SoftBodies;
use crate::recording::Call;
use crate::{
    Result, SoftBody, SoftBodyDesc, SoftBodyEdit, SoftBodyId, SoftBodyMut, SoftBodyView, World,
};

impl World {
    /// Creates a soft body.
    ///
    /// ```
    /// # use anyphys::prelude::*;
    /// # let mut world = World::new(WorldDesc::default())?;
    /// let sheet = SoftMesh::cloth([2.0, 2.0], [10, 10])?;
    /// let id = world.create_soft_body(SoftBodyDesc::new(&sheet).pin([0, 9]))?;
    /// world.step(1.0 / 60.0)?;
    /// assert!(world.soft_body(id)?.vertex_positions()[99].y < 0.0);
    /// # anyphys::Result::<()>::Ok(())
    /// ```
    pub fn create_soft_body(&mut self, desc: SoftBodyDesc) -> Result<SoftBodyId> {
        self.change(desc, Call::CreateSoftBody, |area: &mut SoftBodies, rigid, _, desc| {
            area.create(rigid, desc)
        })
    }

    /// Removes a soft body, and wakes what lay on it or hung from it.
    pub fn remove_soft_body(&mut self, id: SoftBodyId) -> Result<()> {
        self.change(id, Call::RemoveSoftBody, SoftBodies::remove)
    }

    /// A soft body, to read.
    pub fn soft_body(&self, id: SoftBodyId) -> Result<SoftBody<'_>> {
        self.areas().soft_bodies.records.get(id).map(|_| SoftBodyView { world: self, id })
    }

    /// A soft body, to read and change.
    pub fn soft_body_mut(&mut self, id: SoftBodyId) -> Result<SoftBodyMut<'_>> {
        self.soft_body(id).map(drop).map(|()| SoftBodyView { world: self, id })
    }

    /// Every soft body, enabled or not, in the order of their ids.
    pub fn soft_bodies(&self) -> impl Iterator<Item = SoftBody<'_>> {
        self.areas().soft_bodies.records.iter().map(move |(id, _)| SoftBodyView { world: self, id })
    }

    /// How many soft bodies there are, enabled or not.
    pub fn soft_body_count(&self) -> usize {
        self.areas().soft_bodies.records.len()
    }

    /// For [`SoftBodyMut::edit`].
    pub(super) fn edit_soft_body(&mut self, id: SoftBodyId, edit: SoftBodyEdit) -> Result<()> {
        self.change(
            edit,
            |edit| Call::EditSoftBody(id, edit),
            |area: &mut SoftBodies, rigid, others, edit| area.edit(rigid, others, id, edit),
        )
    }
}
