//! Adding, removing and changing the colliders of a live body.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{ColliderRecord, collider_slot};
use crate::backend::ColliderChange;
use crate::rigid::{AsBackend, BodyRecord, Observer, Rigid, body_slot};
use crate::{BodyId, ColliderDesc, ColliderId, CollisionFilter, Material, Pose, Result, Shape};

/// A change to a collider, as data. Each is the [`ColliderMut`](crate::ColliderMut) method of its
/// name, with the same argument.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is documented as its method")]
pub enum ColliderEdit {
    SetShape(Shape),
    SetPose(Pose),
    SetMaterial(Material),
    SetDensity(f32),
    SetFilter(CollisionFilter),
    SetSensor(bool),
    SetSurfaceVelocity(Vec3),
    SetOneWay(Option<Vec3>),
    SetContactEvents(bool),
    SetPersistedEvents(bool),
    SetImpulseThreshold(f32),
    SetUserData(u64),
}

impl ColliderEdit {
    fn apply(self, desc: &mut ColliderDesc) {
        match self {
            Self::SetShape(shape) => desc.shape = shape,
            Self::SetPose(pose) => (desc.position, desc.rotation) = (pose.position, pose.rotation),
            Self::SetMaterial(material) => desc.material = material,
            Self::SetDensity(density) => desc.density = density,
            Self::SetFilter(filter) => desc.filter = filter,
            Self::SetSensor(sensor) => desc.sensor = sensor,
            Self::SetSurfaceVelocity(velocity) => desc.surface_velocity = velocity,
            Self::SetOneWay(side) => desc.one_way = side,
            Self::SetContactEvents(on) => desc.contact_events = on,
            Self::SetPersistedEvents(on) => desc.persisted_events = on,
            Self::SetImpulseThreshold(impulse) => desc.impulse_threshold = impulse,
            Self::SetUserData(user_data) => desc.user_data = user_data,
        }
    }
}

impl Rigid {
    /// Refuses a collider that is not the game's to change.
    pub(crate) fn check_editable(&self, id: ColliderId) -> Result<()> {
        self.refuse_on_terrain(self.collider(id)?.body)
    }

    /// Keeps hits and contacts from naming the triangles of a collider, which are not the caller's.
    pub(crate) fn hide_triangles(&mut self, id: ColliderId) {
        self.state.colliders[id].names_triangles = false;
    }

    pub(crate) fn create_collider(
        &mut self,
        observer: &mut dyn Observer,
        body: BodyId,
        desc: ColliderDesc,
    ) -> Result<ColliderId> {
        let mut record = ColliderRecord::new(body, &self.state.bodies[body], desc);
        let &BodyRecord { enabled, kind, .. } = self.body(body)?;
        self.check_collider(&mut record.desc, kind)?;
        let spec = record.spec(self.state.colliders.next_id()?, &self.state.desc);
        if enabled {
            self.backend.get_mut().create_collider(body_slot(body), &spec)?;
        }
        let id = self.state.colliders.insert(record)?;
        self.state.bodies.records[body].colliders.push(id);
        self.collider_changed(observer, id, None)?;
        Ok(id)
    }

    pub(crate) fn remove_collider(
        &mut self,
        observer: &mut dyn Observer,
        id: ColliderId,
    ) -> Result<()> {
        let (body, slot) = (self.collider(id)?.body, collider_slot(id));
        if self.state.bodies.records[body].enabled {
            self.backend.get_mut().remove_collider(slot)?;
        }
        self.wake_near_collider(observer, id)?;
        self.state.end_contacts(body, |pair, _| pair.contains(&slot));
        self.state.end_visits(body, |pair| pair.contains(&slot));
        self.state.sensors.remove(slot);
        self.state.changes.collider_left(id);
        self.state.changes.body_changed(body);
        let colliders = &mut self.state.bodies.records[body].colliders;
        colliders.iter().position(|&collider| collider == id).map(|index| colliders.remove(index));
        let removed = self.state.colliders.remove(id)?;
        self.follow_collider_mass(observer, body, Some(&removed.desc), None)
    }

    /// Changes a live collider, whoever owns its body.
    pub(crate) fn edit_collider(
        &mut self,
        observer: &mut dyn Observer,
        id: ColliderId,
        edit: ColliderEdit,
    ) -> Result<()> {
        let before = &self.state.colliders[id];
        let body = &self.state.bodies.records[before.body];
        let wakes = !matches!(edit, ColliderEdit::SetUserData(_));
        let mut after = before.clone();
        edit.apply(&mut after.desc);
        self.check_collider(&mut after.desc, body.kind)?;
        if after.desc == before.desc {
            return Ok(());
        }
        let (pose, surface) = (after.desc.local_pose(), after.surface(&self.state.desc));
        let change = if after.desc.shape != before.desc.shape || pose != before.desc.local_pose() {
            Some(ColliderChange::Shape(after.desc.shape.clone(), pose))
        } else {
            None
        };
        // Turning a collider turns its belt and its one-way side too, so both may have changed.
        let new_surface = surface != before.surface(&self.state.desc);
        if body.enabled {
            for change in
                change.into_iter().chain(new_surface.then_some(ColliderChange::Surface(surface)))
            {
                self.backend.get_mut().update_collider(collider_slot(id), &change)?;
            }
        }
        if !wakes {
            self.state.colliders[id] = after;
            return Ok(());
        }
        self.wake_near_collider(observer, id)?;
        let before = std::mem::replace(&mut self.state.colliders[id], after);
        self.collider_changed(observer, id, Some(&before.desc))
    }

    fn collider_changed(
        &mut self,
        observer: &mut dyn Observer,
        id: ColliderId,
        before: Option<&ColliderDesc>,
    ) -> Result<()> {
        let ColliderRecord { body, desc, .. } = self.state.colliders[id].clone();
        self.state.update_sensor_bounds(id);
        self.state.bodies.placed.add(body);
        self.state.changes.body_changed(body);
        self.wake_near_collider(observer, id)?;
        self.follow_collider_mass(observer, body, before, Some(&desc))
    }
}
