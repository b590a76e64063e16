//! What a step reports.

use serde::{Deserialize, Serialize};

use crate::{BodyId, CharacterId, Contact, JointId, Participant, Reaction, SoftBodyId, Target};

/// Something that happened in a step, or since the step before.
///
/// A step lists contacts, then sensor visits, then bodies, then joints, each sorted by id. Events
/// about the same thing stand in the order in which they happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Event {
    /// Two colliders began to touch, and one of them has contact events.
    #[doc(alias(
        "CollisionEvent",
        "OnContactAdded",
        "onContact",
        "OnCollisionEnter",
        "body_entered"
    ))]
    ContactBegan(Contact),
    /// They still touch and are awake, and one of them has persisted events.
    ContactPersisted(Contact),
    /// They parted, or one was removed or disabled. Each begin gets exactly one.
    ContactEnded(ContactEnd),
    /// A collider or a character entered a sensor.
    #[doc(alias(
        "CollisionEvent",
        "OnContactAdded",
        "onTrigger",
        "OnTriggerEnter",
        "body_entered"
    ))]
    SensorEntered(SensorVisit),
    /// It left, or one of the two was removed or disabled. Each entry gets exactly one.
    SensorExited(SensorVisit),
    /// A dynamic body fell asleep.
    Slept(BodyEvent),
    /// A dynamic body woke.
    Woke(BodyEvent),
    /// Something went beyond the world's extent or became non-finite, and was disabled.
    LeftWorld(Departure),
    /// A joint broke, and was disabled.
    JointBroke(JointBreak),
}

/// Two colliders that stopped touching, in the order of their begin event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContactEnd {
    /// The first collider.
    pub first: Participant,
    /// The second collider.
    pub second: Participant,
}

/// A sensor and what is or was inside it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SensorVisit {
    /// The sensor.
    pub sensor: Participant,
    /// The visitor.
    pub visitor: Participant,
}

/// The body that an event is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BodyEvent {
    /// The body.
    pub body: BodyId,
    /// Its user data.
    pub user_data: u64,
}

/// A joint that broke. It is disabled, and its id stays valid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct JointBreak {
    /// The joint.
    pub joint: JointId,
    /// Its user data.
    pub user_data: u64,
    /// The reaction that broke it.
    pub reaction: Reaction,
}

/// The body, character or soft body that left the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Departure {
    /// The rigid body, if it was one.
    pub body: Option<BodyId>,
    /// The character, if it was one.
    pub character: Option<CharacterId>,
    /// The soft body, if it was one.
    pub soft_body: Option<SoftBodyId>,
    /// Its user data.
    pub user_data: u64,
}

impl Departure {
    /// As yet of nothing: the caller names what left.
    pub(crate) fn with(user_data: u64) -> Self {
        Self { body: None, character: None, soft_body: None, user_data }
    }
}

impl Event {
    fn order(&self) -> (u8, u64, u64) {
        let pair = |rank, first: &Participant, second: &Participant| {
            let id = |side: &Participant| match side.target {
                Target::Collider { collider, .. } => collider.to_bits(),
                Target::Character { character } => character.to_bits(),
                Target::SoftBody { soft_body } => soft_body.to_bits(),
            };
            (rank, id(first), id(second))
        };
        match self {
            Self::ContactBegan(contact) | Self::ContactPersisted(contact) => {
                pair(0, &contact.first, &contact.second)
            }
            Self::ContactEnded(end) => pair(0, &end.first, &end.second),
            Self::SensorEntered(visit) | Self::SensorExited(visit) => {
                pair(1, &visit.sensor, &visit.visitor)
            }
            Self::Slept(event) | Self::Woke(event) => (2, event.body.to_bits(), 0),
            Self::LeftWorld(left) => {
                let ids = [
                    left.body.map(u64::from),
                    left.character.map(u64::from),
                    left.soft_body.map(u64::from),
                ];
                (2, ids.into_iter().flatten().sum(), 0)
            }
            Self::JointBroke(event) => (3, event.joint.to_bits(), 0),
        }
    }
}

/// The events that wait for the end of the next step.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventQueue {
    pub(crate) waiting: Vec<Event>,
    /// Sorting these in place of the events keeps their order of arrival without allocating.
    order: Vec<((u8, u64, u64), usize)>,
}

impl EventQueue {
    pub(crate) fn push(&mut self, event: Event) {
        self.waiting.push(event);
    }

    pub(crate) fn drain_sorted(&mut self, into: &mut Vec<Event>) {
        self.order.extend(self.waiting.iter().map(Event::order).zip(0..));
        self.order.sort_unstable();
        into.extend(self.order.drain(..).map(|(_, index)| self.waiting[index].clone()));
        self.waiting.clear();
    }
}
