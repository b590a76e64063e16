//! The world's own copy of what is in its engine.

use anyphys_core::validate;
use glam::Vec3;

use super::body::IgnoredPairs;
use super::contact::{Contacts, Sensors};
use super::joint_slots::JointSlots;
use super::{Bodies, BodyRecord, Changes, Clock, ColliderRecord, Owner, body_slot};
use crate::event::EventQueue;
use crate::hash::StateHasher;
use crate::store::{Arena, SlotSet};
use crate::{
    BodyId, Bounds, ColliderDesc, ColliderId, Error, Event, Participant, Result, Target, WorldDesc,
};

/// [`Rigid`](super::Rigid) without its engine. Outside this module it can only be read.
#[derive(Clone, Debug)]
pub(crate) struct RigidState {
    pub(super) desc: WorldDesc,
    pub(super) clock: Clock,
    pub(super) bodies: Bodies,
    pub(super) colliders: Arena<ColliderId, ColliderRecord>,
    pub(super) ignored: IgnoredPairs,
    pub(super) contacts: Contacts,
    pub(super) sensors: Sensors,
    pub(super) events: EventQueue,
    pub(super) joint_slots: JointSlots,
    pub(super) changes: Changes,
    /// The bodies that the shared stage, and not the engine, stepped when they last moved.
    pub(super) on_stage: SlotSet,
}

/// The nearest point that a snapshot can hold. Only what is disabled can get further out.
pub(crate) fn storable(point: Vec3) -> Vec3 {
    let limit = Vec3::splat(validate::MAX_COORDINATE);
    point.clamp(-limit, limit)
}

impl RigidState {
    pub(super) fn new(desc: WorldDesc, tag: u16) -> Self {
        Self {
            desc,
            clock: Clock::default(),
            bodies: Bodies::new(tag),
            colliders: Arena::new(tag),
            ignored: IgnoredPairs::default(),
            contacts: Contacts::default(),
            sensors: Sensors::default(),
            events: EventQueue::default(),
            joint_slots: JointSlots::default(),
            changes: Changes::default(),
            on_stage: SlotSet::default(),
        }
    }

    #[inline]
    pub(crate) fn desc(&self) -> &WorldDesc {
        &self.desc
    }

    #[inline]
    pub(crate) fn clock(&self) -> &Clock {
        &self.clock
    }

    #[inline]
    pub(crate) fn bodies(&self) -> &Bodies {
        &self.bodies
    }

    #[inline]
    pub(crate) fn colliders(&self) -> &Arena<ColliderId, ColliderRecord> {
        &self.colliders
    }

    #[inline]
    pub(crate) fn ignored(&self) -> &IgnoredPairs {
        &self.ignored
    }

    #[inline]
    pub(crate) fn contacts(&self) -> &Contacts {
        &self.contacts
    }

    /// Whether any enabled collider is a sensor.
    #[inline]
    pub(crate) fn has_sensors(&self) -> bool {
        self.sensors.any()
    }

    /// The events that wait for the end of the next step.
    pub(crate) fn waiting_events(&self) -> &[Event] {
        &self.events.waiting
    }

    /// Whether the shared stage, and not the engine, stepped a body when it last moved.
    pub(crate) fn was_on_stage(&self, body: BodyId) -> bool {
        self.on_stage.contains(body_slot(body).0)
    }

    /// How hits and events name a live collider.
    #[inline]
    pub(crate) fn participant(&self, collider: ColliderId) -> Participant {
        let record = &self.colliders[collider];
        let mut target = Target::Collider { body: record.body, collider };
        let user_data = record.body_user_data.get().unwrap_or_else(|| {
            let body = &self.bodies.records[record.body];
            if let Owner::Character(character) = body.owner {
                target = Target::Character { character };
            }
            body.user_data
        });
        Participant { target, user_data, collider_user_data: record.desc.user_data }
    }

    /// The box that holds the origin of every enabled body.
    pub(crate) fn whole_extent(&self) -> Bounds {
        Bounds::default().grown(self.desc.extent)
    }

    /// The categories of a body's solid colliders together, or the default one if it has none.
    #[inline]
    pub(crate) fn categories(&self, body: &BodyRecord) -> u32 {
        self.solids(body).map(|desc| desc.filter.category).reduce(|all, one| all | one).unwrap_or(1)
    }

    #[inline]
    pub(crate) fn solids<'a>(
        &'a self,
        body: &'a BodyRecord,
    ) -> impl Iterator<Item = &'a ColliderDesc> {
        body.colliders.iter().map(|&id| &self.colliders[id].desc).filter(|desc| !desc.sensor)
    }

    /// Refuses a point beyond the world's extent.
    pub(crate) fn check_inside(&self, name: &str, position: Vec3) -> Result<()> {
        let extent = self.desc.extent;
        if position.abs().cmple(Vec3::splat(extent)).all() {
            return Ok(());
        }
        let allowed = format_args!("within the world's extent of {extent} m on each axis");
        Err(Error::invalid(name, position, allowed))
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let Self {
            desc,
            clock,
            bodies,
            colliders,
            ignored,
            // What is only reported, and caches.
            contacts: _,
            sensors: _,
            events: _,
            joint_slots: _,
            changes: _,
            on_stage: _,
        } = self;
        hasher.value(&(desc.gravity, clock.carried));
        bodies.hash(hasher);
        ignored.hash(hasher);
        for (id, collider) in colliders.iter() {
            hasher.id(id);
            collider.hash(hasher);
        }
    }
}
