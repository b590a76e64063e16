//! Writing what moved to the entities, and easing it between steps.

use anyphys::{BodyKind, Pose};
use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::*;

use crate::links::Link;
use crate::physics::entity_of;
use crate::sync::{Change, Changes};
use crate::*;

type Moving = (
    &'static mut Transform,
    Option<(&'static mut LinearVelocity, &'static mut AngularVelocity)>,
    Has<ChildOf>,
    Has<NoInterpolation>,
);

pub(crate) fn write_back(world: &mut World, moving: &mut QueryState<Moving>) {
    world.resource_scope(|world, mut physics: Mut<Physics>| {
        let Physics { links, last_step, eased, .. } = &mut *physics;
        let (mut query, mut others) = (moving.query_mut(&mut *world), Vec::new());
        eased.clear();
        for moved in last_step.moved() {
            let entity = entity_of(moved.user_data);
            let Some(link) = links.get_mut(entity).filter(|it| it.body == Some(moved.body)) else {
                continue;
            };
            let Ok((mut transform, velocities, is_child, is_stepped)) = query.get_mut(entity)
            else {
                continue;
            };
            if link.is_driven {
                continue;
            }
            if let Some((mut linear, mut angular)) = velocities {
                linear.bypass_change_detection().0 = moved.linear_velocity;
                angular.bypass_change_detection().0 = moved.angular_velocity;
            }
            if is_child || link.is_carrier {
                others.push(entity);
            } else {
                advance(link, moved.pose, &mut transform);
                eased.extend((!is_stepped).then_some(entity));
            }
        }
        for character in physics.characters() {
            let entity = entity_of(character.user_data());
            if physics.character_id(entity) == Some(character.id()) {
                let (velocity, is_grounded) = (character.velocity(), character.is_grounded());
                let output =
                    CharacterOutput { velocity, is_grounded, is_swimming: character.is_swimming() };
                if let Some(mut shown) = world.get_mut::<CharacterOutput>(entity) {
                    shown.set_if_neq(output);
                }
                others.push(entity);
            }
        }
        place(world, &mut physics, others);
    });
}

#[inline]
fn advance(link: &mut Link, pose: Pose, transform: &mut Mut<'_, Transform>) {
    (link.previous, link.current) = (link.current, pose);
    link.show(pose, transform);
}

/// Puts entities where the world has their bodies or characters, wherever they are in the hierarchy.
/// Below them, what is simulated stays where it is, and the rest is carried along in the next step.
pub(crate) fn place(world: &mut World, physics: &mut Physics, entities: Vec<Entity>) {
    let mut all = EntityIndexSet::from_iter(entities);
    for index in 0..all.len() {
        let entity = all[index];
        if physics.links.get(entity).is_some_and(|link| link.is_carrier) {
            let is_simulated = |&below: &Entity| {
                let body = physics.body_id(below).and_then(|id| physics.body(id).ok());
                body.is_some_and(|it| it.kind() == BodyKind::Dynamic)
                    || physics.character_id(below).is_some()
            };
            all.extend(hierarchy::descendants(world, entity).into_iter().filter(is_simulated));
            for child in hierarchy::children(world, entity).to_vec() {
                world.resource_mut::<Changes>().note(child, Change::Carried);
            }
        }
    }
    let mut all = Vec::from_iter(all);
    all.sort_by_cached_key(|&entity| hierarchy::ancestors(world, entity).count());
    for entity in all {
        let Some(pose) = local_pose(world, physics, entity) else { continue };
        if let (Some(link), Some(mut transform)) =
            (physics.links.get_mut(entity), world.get_mut(entity))
        {
            advance(link, pose, &mut transform);
            physics.eased.extend(world.get::<NoInterpolation>(entity).is_none().then_some(entity));
        }
    }
}

fn local_pose(world: &World, physics: &Physics, entity: Entity) -> Option<Pose> {
    let Some(character) = physics.character_id(entity) else {
        let body = physics.body(physics.body_id(entity)?).ok()?;
        return Some(hierarchy::to_local(world, entity, body.pose()));
    };
    let feet = physics.character(character).ok()?.position();
    let position = hierarchy::to_local(world, entity, feet.into()).position;
    Some(Pose { position, rotation: hierarchy::local(world, entity).rotation })
}

pub(crate) fn place_wheels(
    mut wheels: Query<(&VehicleWheel, &ChildOf, &mut Transform)>,
    physics: Res<Physics>,
) {
    for (&VehicleWheel(index), parent, mut transform) in &mut wheels {
        let vehicle = physics.vehicle_id(parent.parent()).and_then(|id| physics.vehicle(id).ok());
        if let Some(pose) = vehicle.and_then(|it| it.wheel(index).ok()).map(|it| it.local_pose) {
            let scale = transform.scale;
            transform.set_if_neq(Transform {
                translation: pose.position,
                rotation: pose.rotation,
                scale,
            });
        }
    }
}

/// Gives the fixed schedules the true poses.
pub(crate) fn settle(mut physics: ResMut<Physics>, transforms: Query<&mut Transform>) {
    show_eased(&mut physics, transforms, |link| link.current);
}

pub(crate) fn ease(
    mut physics: ResMut<Physics>,
    transforms: Query<&mut Transform>,
    time: Res<Time<Fixed>>,
) {
    let share = time.overstep_fraction();
    show_eased(&mut physics, transforms, |Link { previous, current, .. }| Pose {
        position: previous.position.lerp(current.position, share),
        rotation: previous.rotation.lerp(current.rotation, share),
    });
}

fn show_eased(
    physics: &mut Physics,
    mut transforms: Query<&mut Transform>,
    pose: impl Fn(&Link) -> Pose,
) {
    for &entity in &physics.eased {
        if let (Some(link), Ok(mut transform)) =
            (physics.links.get_mut(entity), transforms.get_mut(entity))
        {
            link.show(pose(link), &mut transform);
        }
    }
}
