//! The calls of [`World`] for articulations.

use super::Articulations;
use crate::recording::Call;
use crate::{
    Articulation, ArticulationDesc, ArticulationEdit, ArticulationId, ArticulationMut,
    ArticulationView, BodyId, Result, World,
};

impl World {
    /// Creates an articulation and its bodies.
    ///
    /// ```
    /// use anyphys::prelude::*;
    ///
    /// let mut world = World::new(WorldDesc::default())?;
    /// let arm = BodyDesc::dynamic().collider(Shape::cuboid([0.5, 0.05, 0.05])?);
    /// let raise = Freedom::FREE.motor(Motor::to_position(0.5, Spring::new(5.0, 1.0)));
    /// let arm = LinkDesc::hinge(None, arm.position([0.5, 0.0, 0.0]), raise);
    /// let crane = ArticulationDesc::default().link(arm.anchor(Vec3::ZERO).axis(Vec3::Z));
    /// let crane = world.create_articulation(crane)?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!((world.articulation(crane)?.joint_positions()[0] - 0.5).abs() < 0.02);
    /// # anyphys::Result::<()>::Ok(())
    /// ```
    pub fn create_articulation(&mut self, desc: ArticulationDesc) -> Result<ArticulationId> {
        self.change(
            desc,
            Call::CreateArticulation,
            |area: &mut Articulations, rigid, others, desc| area.create(rigid, others, desc, false),
        )
    }

    /// Removes an articulation with its bodies and their joints.
    pub fn remove_articulation(&mut self, id: ArticulationId) -> Result<()> {
        self.change(id, Call::RemoveArticulation, Articulations::remove)
    }

    /// An articulation, to read.
    pub fn articulation(&self, id: ArticulationId) -> Result<Articulation<'_>> {
        self.areas().articulations.records.get(id).map(|_| ArticulationView { world: self, id })
    }

    /// An articulation, to read and change.
    pub fn articulation_mut(&mut self, id: ArticulationId) -> Result<ArticulationMut<'_>> {
        self.articulation(id).map(drop).map(|()| ArticulationView { world: self, id })
    }

    /// Every articulation, enabled or not, in the order of their ids.
    pub fn articulations(&self) -> impl Iterator<Item = Articulation<'_>> {
        self.areas()
            .articulations
            .records
            .iter()
            .map(move |(id, _)| ArticulationView { world: self, id })
    }

    /// How many articulations there are, enabled or not.
    pub fn articulation_count(&self) -> usize {
        self.areas().articulations.records.len()
    }

    /// The articulation of which a body is the root or a link, if any.
    pub fn articulation_of(&self, body: BodyId) -> Result<Option<ArticulationId>> {
        self.rigid().body(body).map(|body| body.owner.articulation())
    }

    /// For [`ArticulationMut::edit`].
    pub(super) fn edit_articulation(
        &mut self,
        id: ArticulationId,
        edit: ArticulationEdit,
    ) -> Result<()> {
        self.change(
            edit,
            |edit| Call::EditArticulation(id, edit),
            |area: &mut Articulations, rigid, others, edit| area.edit(rigid, others, id, edit),
        )
    }
}
