//! Making the world agree with the entities that have changed. It compares values, so writing a
//! component back as it was changes nothing.

mod bodies;
mod changes;
mod colliders;
mod errors;
mod joints;
mod objects;

use anyphys::Chassis;
use bevy_app::App;
use bevy_ecs::entity::EntityIndexMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;

pub(crate) use self::changes::{Change, Changes, for_each_changed};
use self::colliders::ShapeCache;
pub(crate) use self::errors::Errors;
use self::joints::JointEnds;
pub(crate) use self::objects::Objects;
use crate::components::insert_body;
use crate::links::Followed;
use crate::*;

pub(crate) fn install(app: &mut App, schedule: InternedScheduleLabel) {
    changes::install(app, schedule);
    app.init_resource::<Errors>().add_observer(add_chassis);
    app.configure_sets(schedule, changes::Noting.in_set(PhysicsSystems::Sync));
    let apply = (apply, input::send_velocities).chain().after(changes::Noting);
    app.add_systems(schedule, apply.in_set(PhysicsSystems::Sync));
}

fn add_chassis(added: On<Add<Vehicle>>, mut commands: Commands) {
    commands.entity(added.entity).queue_silenced(|mut entity: EntityWorldMut| {
        if !entity.contains::<RigidBody>()
            && let Some(Chassis::New(desc)) = entity.get::<Vehicle>().map(|it| it.0.chassis.clone())
        {
            insert_body(&mut entity, &desc);
        }
    });
}

/// One pass over the changed entities.
struct Pass<'a> {
    world: &'a World,
    physics: &'a mut Physics,
    errors: &'a mut Errors,
    shapes: ShapeCache,
}

impl<'a> Pass<'a> {
    /// None for one that is despawned or disabled.
    fn entity(&self, entity: Entity) -> Option<EntityRef<'a>> {
        self.world.get_entity(entity).ok().filter(|it| !it.contains::<Disabled>())
    }

    fn report(&mut self, entity: Entity, part: &'static str, outcome: anyphys::Result<()>) {
        let name = outcome.is_err().then(|| self.world.get(entity)).flatten();
        self.errors.report((entity, name), part, outcome);
    }
}

fn apply(world: &mut World, mut joint_ends: Local<JointEnds>) {
    let mut changes = std::mem::take(&mut world.resource_mut::<Changes>().0);
    if changes.is_empty() {
        return;
    }
    add_descendants(world, &mut changes);
    let mut errors = std::mem::take(&mut *world.resource_mut::<Errors>());
    world.resource_scope(|world, mut physics: Mut<Physics>| {
        let (physics, errors) = (&mut *physics, &mut errors);
        let is_gone = |entity: Entity| world.get::<Followed>(entity).is_none();
        let (gone, present): (Vec<_>, Vec<_>) =
            changes.iter().map(|(&entity, &change)| (entity, change)).partition(|it| is_gone(it.0));
        // Bodies first, or each would be rebuilt for every collider that it loses.
        let mut links = Vec::from_iter(gone.iter().filter_map(|it| physics.links.remove(it.0)));
        links.sort_by_key(|link| link.body.is_none());
        links.iter().for_each(|link| link.remove_objects(&mut physics.world));
        gone.iter().for_each(|it| errors.forget(it.0));
        present.iter().for_each(|&(entity, change)| follow(world, physics, entity, change));

        let mut pass = Pass { world, physics, errors, shapes: ShapeCache::default() };
        pass.sync_bodies(&present);
        present.iter().for_each(|&(entity, _)| pass.sync_collider(entity));
        present.iter().for_each(|&(entity, change)| pass.sync_objects(entity, change));
        for entity in joint_ends.affected(world, changes.keys().copied()) {
            pass.sync_joint(entity);
        }
    });
    *world.resource_mut::<Errors>() = errors;
}

/// What is below an entity takes its place, its scale, its body and its material from it.
fn add_descendants(world: &World, changes: &mut EntityIndexMap<Change>) {
    let mut pending = Vec::from_iter(changes.keys().rev().copied());
    while let Some(entity) = pending.pop() {
        let change = changes[&entity];
        for &child in hierarchy::children(world, entity) {
            if world.get::<Followed>(child).is_some() && changes.get(&child) < Some(&change) {
                changes.insert(child, change);
                pending.push(child);
            }
        }
    }
}

/// Gives an entity and those above it their links.
fn follow(world: &mut World, physics: &mut Physics, entity: Entity, change: Change) {
    if change == Change::Moved || physics.links.get(entity).is_none() {
        physics.links.entry(entity).rest_at(hierarchy::local(world, entity));
    }
    let own = world.entity(entity);
    if !own.contains::<ChildOf>() {
        return;
    }
    let is_carried = own.contains::<RigidBody>() || Objects::are_wanted(own);
    for above in Vec::from_iter(hierarchy::ancestors(world, entity)) {
        if physics.links.get(above).is_none() {
            world
                .get_entity_mut(above)
                .into_iter()
                .for_each(|mut it| _ = it.insert_if_new(Followed));
            physics.links.entry(above).rest_at(hierarchy::local(world, above));
        }
        physics.links.entry(above).is_carrier |= is_carried;
    }
}
