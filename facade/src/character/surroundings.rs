//! What the world tells a moving character about the colliders around it.

use std::cell::Cell;

use glam::Vec3;

use super::crowd::is_entangled;
use super::probe::Surroundings;
use super::{Footing, Ground};
use crate::backend::{ColliderSlot, RawTouch};
use crate::body::Owner;
use crate::world::State;
use crate::{BodyId, BodyKind, CharacterDesc, CharacterId, ColliderId};

/// How deep, as a share of its radius, a character may be in a one-way collider that blocks it.
const ONE_WAY_DEPTH: f32 = 0.25;

/// The world as one character meets it.
pub(super) struct Around<'a> {
    pub(super) state: &'a State,
    pub(super) desc: &'a CharacterDesc,
    /// The character's own.
    body: BodyId,
    /// Whether a query has met a character that this one stands in.
    is_in_crowd: Cell<bool>,
}

impl<'a> Around<'a> {
    pub(super) fn new(state: &'a State, desc: &'a CharacterDesc, body: BodyId) -> Self {
        Self { state, desc, body, is_in_crowd: Cell::new(false) }
    }

    fn stands_in(&self, slot: ColliderSlot) -> bool {
        let other =
            self.state.character_at(slot).and_then(|id| self.state.characters.records.get(id).ok());
        let stands_in = other.is_some_and(|other| is_entangled(self.desc, &other.desc));
        self.is_in_crowd.set(self.is_in_crowd.get() || stands_in);
        stands_in
    }

    /// Whether the capsule lies beyond a collider's bounds along `side`, given in its frame.
    fn is_beyond(&self, collider: ColliderId, side: Vec3, feet: Vec3) -> bool {
        let CharacterDesc { up, radius, height, .. } = *self.desc;
        let (pose, bounds) = (
            self.state.collider_pose(collider),
            self.state.colliders[collider].desc.shape.bounds(),
        );
        let face = bounds.center().dot(side) + bounds.half_extents().dot(side.abs());
        let [lower, upper] = [radius, height - radius]
            .map(|level| pose.inverse_transform_point(feet + up * level).dot(side));
        lower.min(upper) - radius >= face - ONE_WAY_DEPTH * radius
    }
}

impl Surroundings for Around<'_> {
    fn blocks(&self, slot: ColliderSlot, feet: Vec3) -> bool {
        self.state.colliders.at(slot.0).is_some_and(|(id, collider)| {
            collider.body != self.body
                && !collider.desc.sensor
                && collider.desc.filter.allows(&self.desc.filter)
                && collider.desc.one_way.is_none_or(|side| self.is_beyond(id, side, feet))
                && !self.stands_in(slot)
        })
    }

    fn is_in_crowd(&self) -> bool {
        self.is_in_crowd.get()
    }

    fn is_dynamic(&self, slot: ColliderSlot) -> bool {
        let State { colliders, bodies, .. } = self.state;
        let body = colliders.at(slot.0).map(|(_, collider)| &bodies.records[collider.body]);
        body.is_some_and(|body| body.kind == BodyKind::Dynamic)
    }

    fn body_of(&self, slot: ColliderSlot) -> Option<BodyId> {
        Some(self.state.colliders.at(slot.0)?.1.body)
    }

    fn velocity_at(&self, slot: ColliderSlot, point: Vec3) -> Vec3 {
        let Some((id, collider)) = self.state.colliders.at(slot.0) else { return Vec3::ZERO };
        let belt = self.state.belt_velocity(id, self.desc.up);
        self.state.bodies.records[collider.body].velocity_at(point) + belt
    }
}

impl State {
    /// The character whose capsule a collider is.
    pub(super) fn character_at(&self, slot: ColliderSlot) -> Option<CharacterId> {
        match self.bodies.records[self.colliders.at(slot.0)?.1.body].owner {
            Owner::Character(id) => Some(id),
            _ => None,
        }
    }

    /// The velocity of a collider's surface over its body, across `normal`, in m/s.
    pub(super) fn belt_velocity(&self, id: ColliderId, normal: Vec3) -> Vec3 {
        let velocity = self.collider_pose(id).rotation * self.colliders[id].desc.surface_velocity;
        velocity.reject_from_normalized(normal)
    }

    /// The footing of a character that stands on `touch`.
    pub(super) fn footing(&self, touch: &RawTouch) -> Option<Footing> {
        let (collider, record) = self.colliders.at(touch.collider.0)?;
        let (body, participant) = (&self.bodies.records[record.body], self.participant(collider));
        let ground = Ground {
            target: participant.target,
            user_data: participant.user_data,
            collider_user_data: participant.collider_user_data,
            point: touch.point,
            normal: touch.normal,
            velocity: body.velocity_at(touch.point) + self.belt_velocity(collider, touch.normal),
            angular_velocity: body.angular_velocity,
        };
        Some(Footing { ground, collider, body_pose: body.pose })
    }
}
