//! What a step reports. Each is written once as a message, and triggered on every entity that it
//! concerns, with that entity first. What was made on the world directly is `Entity::PLACEHOLDER`.

use anyphys::Participant;
use bevy_app::App;
use bevy_ecs::prelude::*;
use glam::Vec3;

use crate::physics::{entities_of, entity_of};
use crate::{Joint, Physics, RigidBodyDisabled, Sleeping};

/// Two colliders have begun to touch, and one has [`CollisionEventsEnabled`](crate::CollisionEventsEnabled).
/// A character is its own collider and body.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[doc(alias = "CollisionEvent")]
pub struct CollisionStart {
    /// The first collider.
    #[event_target]
    pub collider1: Entity,
    /// The second.
    pub collider2: Entity,
    /// The first one's body.
    pub body1: Entity,
    /// The second one's.
    pub body2: Entity,
    /// One of the points at which they touch.
    pub point: Vec3,
    /// The unit normal, from the first to the second.
    pub normal: Vec3,
    /// How fast they met along it, in m/s.
    pub approach_speed: f32,
    /// The impulse along it in that step, in N·s.
    pub impulse: f32,
}

/// Two such colliders have parted, or one is gone.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct CollisionEnd {
    /// The first collider.
    #[event_target]
    pub collider1: Entity,
    /// The second.
    pub collider2: Entity,
    /// The first one's body.
    pub body1: Entity,
    /// The second one's.
    pub body2: Entity,
}

/// A collider or a character has entered a [`Sensor`](crate::Sensor). It is triggered on the sensor.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct SensorEntered {
    /// The sensor.
    #[event_target]
    pub sensor: Entity,
    /// The collider or character.
    pub visitor: Entity,
    /// Its body.
    pub body: Entity,
}

/// It has left again, or one of the two is gone.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct SensorExited {
    /// The sensor.
    #[event_target]
    pub sensor: Entity,
    /// The collider or character.
    pub visitor: Entity,
    /// Its body.
    pub body: Entity,
}

/// A joint has broken. Its [`Joint`] is removed after the observers have run.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct JointBroken {
    /// The joint's entity.
    pub entity: Entity,
}

/// A body, character or soft body has passed the world's extent, and is disabled. A body gets
/// [`RigidBodyDisabled`].
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct LeftWorld {
    /// Its entity.
    pub entity: Entity,
}

pub(crate) fn install(app: &mut App) {
    app.add_message::<CollisionStart>().add_message::<CollisionEnd>();
    app.add_message::<SensorEntered>().add_message::<SensorExited>();
    app.add_message::<JointBroken>().add_message::<LeftWorld>();
}

/// The entities of a collider and of its body.
pub(crate) fn entities(it: &Participant) -> (Entity, Entity) {
    entities_of(it.target, it.user_data, it.collider_user_data)
}

pub(crate) fn send(physics: Res<Physics>, mut commands: Commands) {
    use anyphys::Event;

    let body = |id, user_data| Some(entity_of(user_data)).filter(|&it| physics.body_id(it) == id);
    for event in physics.last_step.events() {
        match event {
            Event::ContactBegan(contact) => {
                let [(collider1, body1), (collider2, body2)] =
                    [&contact.first, &contact.second].map(entities);
                let point = contact.points().first().map_or(Vec3::ZERO, |point| point.position);
                let (normal, approach_speed, impulse) =
                    (contact.normal, contact.approach_speed, contact.impulse);
                let event = CollisionStart {
                    collider1,
                    collider2,
                    body1,
                    body2,
                    point,
                    normal,
                    approach_speed,
                    impulse,
                };
                commands.write_message(event).trigger(event);
                let (collider1, collider2, body1, body2) = (collider2, collider1, body2, body1);
                commands.trigger(CollisionStart {
                    collider1,
                    collider2,
                    body1,
                    body2,
                    normal: -normal,
                    ..event
                });
            }
            Event::ContactEnded(end) => {
                let [(collider1, body1), (collider2, body2)] =
                    [&end.first, &end.second].map(entities);
                let event = CollisionEnd { collider1, collider2, body1, body2 };
                commands.write_message(event).trigger(event);
                let (collider1, collider2, body1, body2) = (collider2, collider1, body2, body1);
                commands.trigger(CollisionEnd { collider1, collider2, body1, body2 });
            }
            Event::SensorEntered(visit) => {
                let [(sensor, _), (visitor, body)] = [&visit.sensor, &visit.visitor].map(entities);
                let event = SensorEntered { sensor, visitor, body };
                commands.write_message(event).trigger(event);
            }
            Event::SensorExited(visit) => {
                let [(sensor, _), (visitor, body)] = [&visit.sensor, &visit.visitor].map(entities);
                let event = SensorExited { sensor, visitor, body };
                commands.write_message(event).trigger(event);
            }
            Event::Slept(it) => {
                if let Some(entity) = body(Some(it.body), it.user_data) {
                    commands.entity(entity).try_insert(Sleeping);
                }
            }
            Event::Woke(it) => {
                if let Some(entity) = body(Some(it.body), it.user_data) {
                    commands.entity(entity).try_remove::<Sleeping>();
                }
            }
            Event::JointBroke(it) => {
                let event = JointBroken { entity: entity_of(it.user_data) };
                commands.write_message(event).trigger(event);
                if physics.joint_id(event.entity) == Some(it.joint) {
                    commands.entity(event.entity).try_remove::<Joint>();
                }
            }
            Event::LeftWorld(it) => {
                if let Some(entity) = it.body.and(body(it.body, it.user_data)) {
                    commands.entity(entity).try_insert(RigidBodyDisabled);
                }
                let event = LeftWorld { entity: entity_of(it.user_data) };
                commands.write_message(event).trigger(event);
            }
            _ => {}
        }
    }
}
