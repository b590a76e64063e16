//! The calls of [`World`] for bodies, colliders, contacts and sensors.

use super::Rigid;
use crate::recording::Call;
use crate::{
    Body, BodyDesc, BodyEdit, BodyId, BodyMut, BodyView, Collider, ColliderDesc, ColliderEdit,
    ColliderId, ColliderMut, ColliderView, Contact, Participant, Result, World,
};

impl World {
    /// Creates a body with its colliders. Queries see it at once.
    pub fn create_body(&mut self, desc: BodyDesc) -> Result<BodyId> {
        self.change_rigid(desc, |desc| Call::CreateBodies(vec![desc]), Rigid::create_body)
    }

    /// Creates many bodies, or none if one is refused. It is much faster than one by one.
    pub fn create_bodies(
        &mut self,
        descs: impl IntoIterator<Item = BodyDesc>,
    ) -> Result<Vec<BodyId>> {
        self.change_rigid(
            self.rigid().collect_bodies(descs),
            Call::CreateBodies,
            Rigid::create_bodies,
        )
    }

    /// Removes a body with its colliders and joints, and wakes what rested on it. Its contacts and
    /// sensor visits end in the next step's events.
    pub fn remove_body(&mut self, id: BodyId) -> Result<()> {
        self.remove_bodies([id])
    }

    /// Removes many bodies, or none if one id is refused or stands twice.
    pub fn remove_bodies(&mut self, ids: impl IntoIterator<Item = BodyId>) -> Result<()> {
        self.change_rigid(Vec::from_iter(ids), Call::RemoveBodies, Rigid::remove_bodies)
    }

    /// A body, to read.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<Body<'_>> {
        self.rigid().body(id).map(|_| BodyView { world: self, id })
    }

    /// A body, to read and change.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        self.body(id).map(drop).map(|()| BodyView { world: self, id })
    }

    /// Every body, enabled or not, in the order of their ids.
    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.rigid().bodies().visible().map(move |id| BodyView { world: self, id })
    }

    /// The awake dynamic bodies and the enabled kinematic ones, in the order of their ids.
    pub fn awake_bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.rigid().bodies().visible_awake().map(move |id| BodyView { world: self, id })
    }

    /// How many bodies there are, enabled or not.
    pub fn body_count(&self) -> usize {
        self.rigid().bodies().visible_count()
    }

    /// For [`BodyMut::edit`].
    pub(super) fn edit_body(&mut self, id: BodyId, edit: BodyEdit) -> Result<()> {
        self.change_rigid(
            edit,
            |edit| Call::EditBody(id, edit),
            |rigid, observer, edit| rigid.edit_visible_body(observer, id, edit),
        )
    }

    /// Whether [`set_pair_ignored`](Self::set_pair_ignored) holds for two bodies.
    pub fn is_pair_ignored(&self, first: BodyId, second: BodyId) -> Result<bool> {
        self.rigid().is_pair_ignored(first, second)
    }

    /// Adds a collider to a body: a [`ColliderDesc`], or just a shape. The body's mass follows.
    pub fn create_collider(
        &mut self,
        body: BodyId,
        desc: impl Into<ColliderDesc>,
    ) -> Result<ColliderId> {
        self.change_rigid(
            desc.into(),
            |desc| Call::CreateCollider(body, desc),
            |rigid, observer, desc| {
                rigid
                    .refuse_on_terrain(body)
                    .and_then(|()| rigid.create_collider(observer, body, desc))
            },
        )
    }

    /// Removes a collider from its body. Its contacts and sensor visits end in the next step's
    /// events, and the body's mass follows.
    pub fn remove_collider(&mut self, id: ColliderId) -> Result<()> {
        self.change_rigid(id, Call::RemoveCollider, |rigid, observer, id| {
            rigid.check_editable(id).and_then(|()| rigid.remove_collider(observer, id))
        })
    }

    /// A collider, to read.
    pub fn collider(&self, id: ColliderId) -> Result<Collider<'_>> {
        self.rigid().collider(id).map(|_| ColliderView { world: self, id })
    }

    /// A collider, to read and change.
    pub fn collider_mut(&mut self, id: ColliderId) -> Result<ColliderMut<'_>> {
        self.collider(id).map(drop).map(|()| ColliderView { world: self, id })
    }

    /// Every collider, in the order of their ids.
    pub fn colliders(&self) -> impl Iterator<Item = Collider<'_>> {
        self.rigid().colliders().iter().filter_map(|(id, _)| self.collider(id).ok())
    }

    /// How many colliders there are, on enabled bodies or not.
    pub fn collider_count(&self) -> usize {
        self.rigid().visible_collider_count()
    }

    /// For [`ColliderMut::edit`].
    pub(super) fn edit_collider(&mut self, id: ColliderId, edit: ColliderEdit) -> Result<()> {
        self.change_rigid(
            edit,
            |edit| Call::EditCollider(id, edit),
            |rigid, observer, edit| {
                rigid.check_editable(id).and_then(|()| rigid.edit_collider(observer, id, edit))
            },
        )
    }

    /// What a body touches, as of the last step.
    ///
    /// Contacts are kept only where they are asked for, so each solid collider of the body needs
    /// [`contact_events`](crate::ColliderDesc#structfield.contact_events), or the world
    /// [`track_all_contacts`](crate::WorldDesc#structfield.track_all_contacts). A body with neither
    /// is refused, so that it never seems to touch nothing.
    pub fn contacts_of(&self, body: BodyId) -> Result<impl Iterator<Item = &Contact>> {
        self.rigid().contacts_of(body)
    }

    /// Every contact that is kept, in the order of their colliders.
    pub fn contacts(&self) -> impl Iterator<Item = &Contact> {
        self.rigid().contacts().sorted().into_iter().map(|tracked| &tracked.contact)
    }

    /// What is inside a sensor, as of the last step.
    pub fn visitors_of(&self, sensor: ColliderId) -> Result<impl Iterator<Item = Participant>> {
        self.rigid().visitors_of(sensor)
    }
}
