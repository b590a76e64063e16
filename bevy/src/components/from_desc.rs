//! The components for a body that anyphys has described, as in a preset or a file.

use anyphys::{BodyDesc, BodyKind, ColliderDesc};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use glam::Vec3;

use super::*;

/// A scale of a body's entity that its colliders' shapes and places include already.
#[derive(Component, Clone, Copy)]
pub(crate) struct BakedScale(pub(crate) Vec3);

/// Makes `entity` that body, with a child for each collider. It keeps its pose and its own settings.
pub(crate) fn insert_body(entity: &mut EntityWorldMut<'_>, desc: &BodyDesc) {
    entity.insert_if_new((
        match desc.kind {
            BodyKind::Dynamic => RigidBody::Dynamic,
            BodyKind::Kinematic => RigidBody::Kinematic,
            BodyKind::Fixed => RigidBody::Static,
        },
        LinearVelocity(desc.linear_velocity),
        AngularVelocity(desc.angular_velocity),
    ));
    if desc.kind == BodyKind::Dynamic {
        let damping = (LinearDamping(desc.linear_damping), AngularDamping(desc.angular_damping));
        entity.insert_if_new((damping, GravityScale(desc.gravity_scale), LockedAxes(desc.locks)));
    }
    offer(entity, desc.mass.map(Mass));
    offer(entity, desc.center_of_mass.map(CenterOfMass));
    offer(entity, desc.inertia.map(|it| AngularInertia { moments: it.moments, frame: it.frame }));
    offer(entity, desc.max_linear_speed.map(MaxLinearSpeed));
    offer(entity, desc.max_angular_speed.map(MaxAngularSpeed));
    offer(entity, desc.ccd.then_some(SweptCcd));
    offer(entity, desc.gyroscopic.then_some(Gyroscopic));
    offer(entity, (!desc.can_sleep).then_some(SleepingDisabled));
    entity.with_children(|children| {
        desc.colliders.iter().for_each(|it| insert_collider(&mut children.spawn_empty(), it));
    });
}

/// What is at its default is left out, so that the body's entity can set it.
fn insert_collider(entity: &mut EntityWorldMut<'_>, desc: &ColliderDesc) {
    let (plain, material) = (ColliderDesc::new(&desc.shape), desc.material);
    let place = Transform::from_translation(desc.position).with_rotation(desc.rotation);
    entity.insert((Collider::from(desc.shape.clone()), place));
    let friction = Friction {
        dynamic_coefficient: material.friction,
        static_coefficient: material.static_friction,
        rolling: material.rolling_resistance,
        combine_rule: CoefficientCombine::of(material.friction_combine),
    };
    let combine_rule = CoefficientCombine::of(material.restitution_combine);
    let restitution = Restitution { coefficient: material.restitution, combine_rule };
    let layers = CollisionLayers::new(desc.filter.category, desc.filter.mask);
    offer(entity, (material != plain.material).then_some((friction, restitution)));
    offer(entity, (desc.filter != plain.filter).then_some(layers));
    offer(entity, (desc.density != plain.density).then_some(ColliderDensity(desc.density)));
    offer(entity, desc.sensor.then_some(Sensor));
    offer(entity, desc.contact_events.then_some(CollisionEventsEnabled));
}

fn offer(entity: &mut EntityWorldMut<'_>, bundle: Option<impl Bundle>) {
    if let Some(bundle) = bundle {
        entity.insert_if_new(bundle);
    }
}
