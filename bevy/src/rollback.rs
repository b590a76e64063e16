//! Rolling back.

use anyphys::{Checkpoint, Result};
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;

use crate::links::{Link, Links};
use crate::sync::{Change, Changes};
use crate::{AngularVelocity, LinearVelocity, Physics, Sleeping};

/// A moment of the physics, which costs by what has changed since the last. Take it after
/// [`PhysicsSystems::Writeback`](crate::PhysicsSystems::Writeback), before anything is changed again.
///
/// It is a resource that can be cloned and mapped, so that a rollback library can keep it.
#[derive(Resource, Clone)]
pub struct PhysicsCheckpoint {
    world: Checkpoint,
    links: Links,
    /// The new ids of entities that were spawned again.
    renamed: Vec<Entity>,
    /// The links of those that were not, and whose index one of those has taken.
    orphans: Vec<Link>,
}

impl PhysicsCheckpoint {
    /// Saves this moment.
    pub fn take(physics: &mut Physics) -> Result<Self> {
        Ok(Self {
            world: physics.checkpoint()?,
            links: physics.links.clone(),
            renamed: Vec::new(),
            orphans: Vec::new(),
        })
    }

    /// Goes back to it, and gives the entities their transforms and velocities of then.
    ///
    /// First bring back the entities and components that have come, gone or changed since; what then
    /// differs counts as a change at this moment. On Jolt and Rapier the run repeats bit for bit.
    pub fn restore(&self, world: &mut World) -> Result<()> {
        world.resource_scope(|world, mut physics: Mut<Physics>| {
            physics.restore(&self.world)?;
            let later = std::mem::replace(&mut physics.links, self.links.clone());
            (physics.last_step, physics.eased) = Default::default();
            self.renamed.iter().try_for_each(|&entity| relabel(&mut physics, entity))?;
            self.orphans.iter().for_each(|link| link.remove_objects(&mut physics.world));
            for entity in physics.links.changed_from(&later) {
                show(world, &mut physics, entity);
                world.resource_mut::<Changes>().note(entity, Change::Settings);
            }
            Ok(())
        })
    }
}

/// This goes through every entity of the physics.
impl MapEntities for PhysicsCheckpoint {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        let pairs = self.links.entities().map(|entity| [entity, mapper.get_mapped(entity)]);
        let pairs = Vec::from_iter(pairs.filter(|[old, new]| old != new));
        let links = Vec::from_iter(pairs.iter().map(|&[old, _]| self.links.remove(old)));
        for (link, &[_, new]) in links.into_iter().flatten().zip(&pairs) {
            self.orphans.extend(self.links.occupant(new).cloned());
            *self.links.entry(new) = Link { entity: new, ..link };
        }
        self.renamed.extend(pairs.iter().map(|&[_, new]| new));
    }
}

/// Has the objects of an entity name it by its new id.
fn relabel(physics: &mut Physics, new: Entity) -> Result<()> {
    let (Physics { world, links, .. }, bits) = (physics, new.to_bits());
    let Some(link) = links.get(new).cloned() else { return Ok(()) };
    if let Some(id) = link.body {
        world.body_mut(id)?.set_user_data(bits)?;
    }
    link.collider.iter().try_for_each(|it| world.collider_mut(it.id)?.set_user_data(bits))?;
    let objects = link.objects.unwrap_or_default();
    if let Some(Ok(mut joint)) = objects.joint.as_ref().map(|it| world.joint_mut(it.0)) {
        joint.set_user_data(bits)?;
    }
    objects.character.iter().try_for_each(|it| world.character_mut(it.0)?.set_user_data(bits))?;
    objects.vehicle.iter().try_for_each(|it| world.vehicle_mut(it.0)?.set_user_data(bits))?;
    objects.soft_body.iter().try_for_each(|it| world.soft_body_mut(it.0)?.set_user_data(bits))
}

fn show(world: &mut World, physics: &mut Physics, entity: Entity) {
    let (Some(link), Ok(mut entity)) =
        (physics.links.get_mut(entity), world.get_entity_mut(entity))
    else {
        return;
    };
    let (translation, rotation) = (link.current.position, link.current.rotation);
    link.rest_at(Transform { translation, rotation, ..link.shown });
    entity.get_mut::<Transform>().into_iter().for_each(|mut it| _ = it.set_if_neq(link.shown));
    let Some(Ok(body)) = link.body.filter(|_| !link.is_driven).map(|id| physics.world.body(id))
    else {
        return;
    };
    if let Some(mut velocity) = entity.get_mut::<LinearVelocity>() {
        velocity.bypass_change_detection().0 = body.linear_velocity();
    }
    if let Some(mut velocity) = entity.get_mut::<AngularVelocity>() {
        velocity.bypass_change_detection().0 = body.angular_velocity();
    }
    if body.is_sleeping() {
        entity.insert_if_new(Sleeping);
    } else {
        entity.remove::<Sleeping>();
    }
}
