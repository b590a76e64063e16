//! The calls of [`World`] for joints.

use super::Joints;
use crate::recording::Call;
use crate::{BodyId, Joint, JointDesc, JointEdit, JointId, JointMut, JointView, Result, World};

impl World {
    /// Creates a joint and wakes its bodies.
    ///
    /// It rests while one of them is disabled or neither is dynamic, and is removed with either.
    ///
    /// ```
    /// use anyphys::prelude::*;
    ///
    /// let mut world = World::new(WorldDesc::default())?;
    /// let door = BodyDesc::dynamic().collider(Shape::cuboid([0.5, 1.0, 0.03])?);
    /// let door = world.create_body(door.position([0.5, 1.0, 0.0]))?;
    /// let opening = Freedom::limited(0.0, 1.5).motor(Motor::at_velocity(1.0));
    /// let hinge = JointDesc::hinge(None, door, opening).anchor([0.0, 1.0, 0.0]).axis(Vec3::Y);
    /// let hinge = world.create_joint(hinge)?;
    /// for _ in 0..120 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!((world.joint(hinge)?.position() - 1.5).abs() < 0.02);
    /// # anyphys::Result::<()>::Ok(())
    /// ```
    pub fn create_joint(&mut self, desc: JointDesc) -> Result<JointId> {
        self.change(desc, Call::CreateJoint, |area: &mut Joints, rigid, _, desc| {
            area.create(rigid, desc)
        })
    }

    /// Removes a joint and wakes its bodies.
    pub fn remove_joint(&mut self, id: JointId) -> Result<()> {
        self.change(id, Call::RemoveJoint, |area: &mut Joints, rigid, _, id| area.remove(rigid, id))
    }

    /// A joint, to read.
    pub fn joint(&self, id: JointId) -> Result<Joint<'_>> {
        self.areas().joints.records.get(id).map(|_| JointView { world: self, id })
    }

    /// A joint, to read and change.
    pub fn joint_mut(&mut self, id: JointId) -> Result<JointMut<'_>> {
        self.joint(id).map(drop).map(|()| JointView { world: self, id })
    }

    /// Every joint, enabled or not, in the order of their ids.
    pub fn joints(&self) -> impl Iterator<Item = Joint<'_>> {
        self.areas().joints.records.iter().map(move |(id, _)| JointView { world: self, id })
    }

    /// How many joints there are, enabled or not.
    pub fn joint_count(&self) -> usize {
        self.areas().joints.records.len()
    }

    /// The joints of a body, in the order in which they were made.
    pub fn joints_of(&self, body: BodyId) -> Result<&[JointId]> {
        self.body(body).map(|_| self.areas().joints.of_body(body))
    }

    /// For [`JointMut::edit`].
    pub(super) fn edit_joint(&mut self, id: JointId, edit: JointEdit) -> Result<()> {
        self.change(
            edit,
            |edit| Call::EditJoint(id, edit),
            |area: &mut Joints, rigid, _, edit| area.edit(rigid, id, edit),
        )
    }
}
