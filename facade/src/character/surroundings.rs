//! What the world tells a moving character about the colliders around it.

use std::cell::Cell;

use glam::Vec3;

use super::crowd::is_entangled;
use super::probe::Surroundings;
use super::{CharacterRecord, Characters, Footing, Ground};
use crate::backend::{ColliderSlot, RawTouch};
use crate::rigid::{RigidState, collider_slot};
use crate::{BodyId, BodyKind, CharacterDesc, CharacterId, ColliderId};

/// How deep, as a share of its radius, a character may be in a one-way collider that blocks it.
const ONE_WAY_DEPTH: f32 = 0.25;

/// The world as one character meets it.
pub(super) struct Around<'a> {
    state: &'a RigidState,
    characters: &'a Characters,
    desc: &'a CharacterDesc,
    /// The character's own.
    body: BodyId,
    /// Whether a query has met a character that this one stands in.
    is_in_crowd: Cell<bool>,
}

impl<'a> Around<'a> {
    pub(super) fn new(state: &'a RigidState, characters: &'a Characters, id: CharacterId) -> Self {
        let CharacterRecord { ref desc, body, .. } = characters.records[id];
        Self { state, characters, desc, body, is_in_crowd: Cell::new(false) }
    }

    fn stands_in(&self, slot: ColliderSlot) -> bool {
        let other =
            character_at(self.state, slot).and_then(|id| self.characters.records.get(id).ok());
        let stands_in = other.is_some_and(|other| is_entangled(self.desc, &other.desc));
        self.is_in_crowd.set(self.is_in_crowd.get() || stands_in);
        stands_in
    }

    /// Whether the capsule lies beyond a collider's bounds along `side`, given in its frame.
    fn is_beyond(&self, collider: ColliderId, side: Vec3, feet: Vec3) -> bool {
        let CharacterDesc { up, radius, height, .. } = *self.desc;
        let (pose, bounds) = (
            self.state.collider_pose(collider),
            self.state.colliders()[collider].desc.shape.bounds(),
        );
        let face = bounds.center().dot(side) + bounds.half_extents().dot(side.abs());
        let [lower, upper] = [radius, height - radius]
            .map(|level| pose.inverse_transform_point(feet + up * level).dot(side));
        lower.min(upper) - radius >= face - ONE_WAY_DEPTH * radius
    }
}

impl Surroundings for Around<'_> {
    fn blocks(&self, slot: ColliderSlot, feet: Vec3) -> bool {
        self.state.colliders().at(slot.0).is_some_and(|(id, collider)| {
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
        let (colliders, bodies) = (self.state.colliders(), self.state.bodies());
        let body = colliders.at(slot.0).map(|(_, collider)| &bodies[collider.body]);
        body.is_some_and(|body| body.kind == BodyKind::Dynamic)
    }

    fn body_of(&self, slot: ColliderSlot) -> Option<BodyId> {
        Some(self.state.colliders().at(slot.0)?.1.body)
    }

    fn velocity_at(&self, slot: ColliderSlot, point: Vec3) -> Vec3 {
        let Some((id, collider)) = self.state.colliders().at(slot.0) else { return Vec3::ZERO };
        let belt = belt_velocity(self.state, id, self.desc.up);
        self.state.bodies()[collider.body].velocity_at(point) + belt
    }
}

/// The character whose capsule a collider is.
pub(super) fn character_at(state: &RigidState, slot: ColliderSlot) -> Option<CharacterId> {
    state.bodies()[state.colliders().at(slot.0)?.1.body].owner.character()
}

/// The velocity of a collider's surface over its body, across `normal`, in m/s.
pub(super) fn belt_velocity(state: &RigidState, id: ColliderId, normal: Vec3) -> Vec3 {
    let velocity = state.collider_pose(id).rotation * state.colliders()[id].desc.surface_velocity;
    velocity.reject_from_normalized(normal)
}

impl Footing {
    /// The footing of a character that stands on `touch`.
    pub(super) fn on(state: &RigidState, touch: &RawTouch) -> Option<Self> {
        let (collider, record) = state.colliders().at(touch.collider.0)?;
        let (body, participant) = (&state.bodies()[record.body], state.participant(collider));
        let ground = Ground {
            target: participant.target,
            user_data: participant.user_data,
            collider_user_data: participant.collider_user_data,
            point: touch.point,
            normal: touch.normal,
            velocity: body.velocity_at(touch.point) + belt_velocity(state, collider, touch.normal),
            angular_velocity: body.angular_velocity,
        };
        Some(Self { ground, collider, body_pose: body.pose })
    }

    /// With its body's present pose and velocity, unless its collider is gone.
    pub(super) fn renewed(&self, state: &RigidState) -> Option<Self> {
        let Self { collider, ground, .. } = *self;
        let is_live = state.colliders().contains(collider)
            && state.bodies()[state.colliders()[collider].body].enabled;
        let touch = RawTouch::new(collider_slot(collider), ground.point, ground.normal);
        is_live.then(|| Self::on(state, &touch)).flatten()
    }
}
