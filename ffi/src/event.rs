//! Events, and contacts and sensor visits that last.

use anyphys::{
    BodyEvent, Contact, ContactEnd, ContactPoint, Departure, Event, JointBreak, SensorVisit,
};

use crate::boundary::{Buffer, ToC, to_c};
use crate::{
    AnyphysBodyId, AnyphysCharacterId, AnyphysColliderId, AnyphysJointId, AnyphysParticipant,
    AnyphysReaction, AnyphysSoftBodyId, AnyphysStatus, AnyphysVec3, AnyphysWorld, Enum, Out,
};

/// The most points that a contact lists.
pub const ANYPHYS_MAX_CONTACT_POINTS: usize = 8;

/// One point of a `AnyphysContact`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysContactPoint {
    /// Where it is in world space, in metres.
    pub position: AnyphysVec3,
    /// The gap there when the contact was found, in metres; negative where they overlap.
    pub separation: f32,
    /// Its share of the contact's impulse, in N·s.
    pub impulse: f32,
}

to_c! {
    ContactPoint => AnyphysContactPoint
    { position, separation, impulse }
}

/// Two colliders that touch, as of the last step in which one of them was awake.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysContact {
    /// The collider with the lower id.
    pub first: AnyphysParticipant,
    /// The other collider.
    pub second: AnyphysParticipant,
    /// The unit normal in world space, from the first collider to the second.
    pub normal: AnyphysVec3,
    /// How fast they closed along the normal before the step, in m/s; zero or more.
    pub approach_speed: f32,
    /// The impulse along the normal over the whole step, in N·s. Divided by the step's length it is
    /// the force.
    pub impulse: f32,
    /// Where a collider is a mesh, the triangle under the first point, in the caller's numbering.
    /// Otherwise `ANYPHYS_UNSET_INTEGER`.
    pub triangle: u32,
    /// How many of `points` count: 1 or more.
    pub point_count: u32,
    /// Its points, the deepest first.
    pub points: [AnyphysContactPoint; ANYPHYS_MAX_CONTACT_POINTS],
}

to_c! {
    Contact => AnyphysContact
    { first, second, normal, approach_speed, impulse, triangle }
    other |rust| {
        point_count: rust.points().len().min(ANYPHYS_MAX_CONTACT_POINTS) as u32,
        points: std::array::from_fn(|index| {
            rust.points().get(index).map(ToC::to_c).unwrap_or_default()
        }),
    }
}

/// Two colliders that stopped touching, in the order of their begin event.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysContactEnd {
    /// The first collider.
    pub first: AnyphysParticipant,
    /// The second collider.
    pub second: AnyphysParticipant,
}

to_c! {
    ContactEnd => AnyphysContactEnd
    { first, second }
}

/// A sensor and what is or was inside it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSensorVisit {
    /// The sensor.
    pub sensor: AnyphysParticipant,
    /// The visitor.
    pub visitor: AnyphysParticipant,
}

to_c! {
    SensorVisit => AnyphysSensorVisit
    { sensor, visitor }
}

/// The body that an event is about.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysBodyEvent {
    /// The body.
    pub body: AnyphysBodyId,
    /// Its user data.
    pub user_data: u64,
}

to_c! {
    BodyEvent => AnyphysBodyEvent
    { body, user_data }
}

/// The body, character or soft body that left the world.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysDeparture {
    /// The rigid body, if it was one. Otherwise zero.
    pub body: AnyphysBodyId,
    /// The character, if it was one. Otherwise zero.
    pub character: AnyphysCharacterId,
    /// The soft body, if it was one. Otherwise zero.
    pub soft_body: AnyphysSoftBodyId,
    /// Its user data.
    pub user_data: u64,
}

to_c! {
    Departure => AnyphysDeparture
    { body, character, soft_body, user_data }
}

/// A joint that broke. It is disabled, and its id stays valid.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysJointBreak {
    /// The joint.
    pub joint: AnyphysJointId,
    /// Its user data.
    pub user_data: u64,
    /// The reaction that broke it.
    pub reaction: AnyphysReaction,
}

to_c! {
    JointBreak => AnyphysJointBreak
    { joint, user_data, reaction }
}

/// What an event says. Later revisions may add kinds, so pass over those that you do not know.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysEventKind {
    /// Two colliders began to touch, and one of them has contact events.
    ContactBegan = 0,
    /// They still touch and are awake, and one of them has persisted events.
    ContactPersisted = 1,
    /// They parted, or one was removed or disabled. Each begin gets exactly one.
    ContactEnded = 2,
    /// A collider or a character entered a sensor.
    SensorEntered = 3,
    /// It left, or one of the two was removed or disabled. Each entry gets exactly one.
    SensorExited = 4,
    /// A dynamic body fell asleep.
    Slept = 5,
    /// A dynamic body woke.
    Woke = 6,
    /// Something went beyond the world's extent or became non-finite, and was disabled.
    LeftWorld = 7,
    /// A joint broke, and was disabled.
    JointBroke = 8,
}

/// The details of an event, in the member that its kind chooses.
#[derive(Clone, Copy)]
#[repr(C)]
pub union AnyphysEventData {
    /// For a contact that began or persisted.
    pub contact: AnyphysContact,
    /// For a contact that ended.
    pub contact_end: AnyphysContactEnd,
    /// For a sensor that was entered or exited.
    pub sensor_visit: AnyphysSensorVisit,
    /// For a body that slept or woke.
    pub body: AnyphysBodyEvent,
    /// For what left the world.
    pub departure: AnyphysDeparture,
    /// For a joint that broke.
    pub joint_break: AnyphysJointBreak,
}

/// Something that happened in a step, or since the step before. Events about the same thing stand
/// in the order in which they happened.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct AnyphysEvent {
    /// What happened.
    pub kind: Enum<AnyphysEventKind>,
    /// The details.
    pub data: AnyphysEventData,
}

impl AnyphysEvent {
    pub(crate) fn new(event: &Event) -> Option<Self> {
        use {AnyphysEventData as Data, AnyphysEventKind as Kind};
        let (kind, data) = match event {
            Event::ContactBegan(contact) => (Kind::ContactBegan, Data { contact: contact.to_c() }),
            Event::ContactPersisted(contact) => {
                (Kind::ContactPersisted, Data { contact: contact.to_c() })
            }
            Event::ContactEnded(end) => (Kind::ContactEnded, Data { contact_end: end.to_c() }),
            Event::SensorEntered(visit) => {
                (Kind::SensorEntered, Data { sensor_visit: visit.to_c() })
            }
            Event::SensorExited(visit) => (Kind::SensorExited, Data { sensor_visit: visit.to_c() }),
            Event::Slept(body) => (Kind::Slept, Data { body: body.to_c() }),
            Event::Woke(body) => (Kind::Woke, Data { body: body.to_c() }),
            Event::LeftWorld(departure) => (Kind::LeftWorld, Data { departure: departure.to_c() }),
            Event::JointBroke(broken) => (Kind::JointBroke, Data { joint_break: broken.to_c() }),
            _ => return None,
        };
        Some(Self { kind: Enum::new(kind as u32), data })
    }
}

/// What a body touches, as of the last step.
///
/// Contacts are kept only where they are asked for, so each solid collider of the body needs
/// `contact_events`, or the world `track_all_contacts`. A body with neither is refused, so that it
/// never seems to touch nothing.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_contacts_of(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    contacts: Out<AnyphysContact>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("contacts", contacts, capacity, stride)?
            .put(count, world.contacts_of(body.id()?)?)
    })
}

/// Every contact that is kept, in the order of their colliders.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_contacts(
    world: AnyphysWorld,
    contacts: Out<AnyphysContact>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("contacts", contacts, capacity, stride)?.put(count, world.contacts())
    })
}

/// What is inside a sensor, as of the last step.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_visitors_of(
    world: AnyphysWorld,
    sensor: AnyphysColliderId,
    visitors: Out<AnyphysParticipant>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("visitors", visitors, capacity, stride)?
            .put(count, world.visitors_of(sensor.id()?)?)
    })
}
