//! All that a world knows above its engine.

use std::sync::atomic::{AtomicU16, Ordering};

use anyphys_core::internal::IdParts;

use crate::articulation::Articulations;
use crate::body::{Bodies, IgnoredPairs, Owner};
use crate::character::Characters;
use crate::collider::ColliderRecord;
use crate::contact::{Contacts, Sensors};
use crate::corrections::Corrections;
use crate::event::EventQueue;
use crate::joint::Joints;
use crate::soft_body::SoftBodies;
use crate::step::Clock;
use crate::store::Arena;
use crate::vehicle::Vehicles;
use crate::{ColliderId, Participant, Target, WorldDesc};

/// A world without its engine. A clone and the engine's own state make a checkpoint.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) desc: WorldDesc,
    pub(crate) clock: Clock,
    pub(crate) bodies: Bodies,
    pub(crate) colliders: Arena<ColliderId, ColliderRecord>,
    pub(crate) ignored: IgnoredPairs,
    pub(crate) contacts: Contacts,
    pub(crate) sensors: Sensors,
    pub(crate) events: EventQueue,
    pub(crate) joints: Joints,
    pub(crate) articulations: Articulations,
    pub(crate) characters: Characters,
    pub(crate) vehicles: Vehicles,
    pub(crate) soft_bodies: SoftBodies,
    /// `None` when they are off, and while they look at the rest of the state.
    pub(crate) corrections: Option<Box<Corrections>>,
}

impl State {
    /// An empty state, whose ids carry `tag`.
    pub(crate) fn new(desc: WorldDesc, tag: u16) -> Self {
        Self {
            corrections: desc.corrections.then(Box::default),
            desc,
            clock: Clock::default(),
            bodies: Bodies::new(tag),
            colliders: Arena::new(tag),
            ignored: IgnoredPairs::default(),
            contacts: Contacts::default(),
            sensors: Sensors::default(),
            events: EventQueue::default(),
            joints: Joints::new(tag),
            articulations: Articulations::new(tag),
            characters: Characters::new(tag),
            vehicles: Vehicles::new(tag),
            soft_bodies: SoftBodies::new(tag),
        }
    }

    /// A tag that differs from those of the worlds made just before.
    pub(crate) fn next_tag() -> u16 {
        static NEXT: AtomicU16 = AtomicU16::new(1);
        NEXT.fetch_add(1, Ordering::Relaxed) % IdParts::WORLDS
    }

    /// Tells the corrections of a change, if they are on.
    #[inline]
    pub(crate) fn tell_corrections(&mut self, tell: impl FnOnce(&mut Corrections)) {
        if let Some(corrections) = &mut self.corrections {
            tell(corrections);
        }
    }

    /// How hits and events name a live collider.
    #[inline]
    pub(crate) fn participant(&self, collider: ColliderId) -> Participant {
        let record = &self.colliders[collider];
        let body = &self.bodies.records[record.body];
        let target = match body.owner {
            Owner::Character(character) => Target::Character { character },
            Owner::Game | Owner::Articulation(_) => {
                Target::Collider { body: record.body, collider }
            }
        };
        Participant { target, user_data: body.user_data, collider_user_data: record.desc.user_data }
    }
}
