//! What the plugin keeps of each entity.

use std::sync::Arc;

use anyphys::backend::BodySlot;
use anyphys::{BodyId, ColliderId, Pose};
use anyphys_core::internal::SharedSlotMap;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use glam::Vec3;

use crate::Collider;
use crate::sync::Objects;

/// Marks an entity whose `Transform` matters to the physics: one with a component of it, or above one.
#[derive(Component, Clone, Default)]
#[require(Transform)]
pub(crate) struct Followed;

#[derive(Clone)]
pub(crate) struct Link {
    pub(crate) entity: Entity,
    pub(crate) body: Option<BodyId>,
    /// The `Transform` as the plugin last saw or left it. Any other is the game's doing.
    pub(crate) shown: Transform,
    /// Its pose in its parent's frame, before and after the last step.
    pub(crate) previous: Pose,
    pub(crate) current: Pose,
    /// Whether the game moves its kinematic body by its `Transform`.
    pub(crate) is_driven: bool,
    /// Whether an entity below it has had more than a collider.
    pub(crate) is_carrier: bool,
    pub(crate) collider: Option<MadeCollider>,
    pub(crate) objects: Option<Arc<Objects>>,
}

/// A collider, with what its shape was made from.
#[derive(Clone)]
pub(crate) struct MadeCollider {
    pub(crate) id: ColliderId,
    pub(crate) source: Collider,
    pub(crate) scale: Vec3,
}

impl Link {
    fn new(entity: Entity) -> Self {
        Self {
            entity,
            body: None,
            shown: Transform::IDENTITY,
            previous: Pose::IDENTITY,
            current: Pose::IDENTITY,
            is_driven: false,
            is_carrier: false,
            collider: None,
            objects: None,
        }
    }

    /// Removes all that it has from the world. Some may have gone already, with a body.
    pub(crate) fn remove_objects(&self, world: &mut anyphys::World) {
        if let Some(objects) = &self.objects {
            objects.joint.iter().for_each(|it| _ = world.remove_joint(it.0));
            objects.character.iter().for_each(|it| _ = world.remove_character(it.0));
            objects.soft_body.iter().for_each(|it| _ = world.remove_soft_body(it.0));
            objects.field.iter().for_each(|it| _ = world.remove_field(it.0));
            objects.water.iter().for_each(|it| _ = world.remove_water(it.0));
        }
        self.body.into_iter().for_each(|id| _ = world.remove_body(id));
        self.collider.iter().for_each(|made| _ = world.remove_collider(made.id));
    }

    /// Takes `transform` as the truth, with nothing to ease from.
    pub(crate) fn rest_at(&mut self, transform: Transform) {
        let pose = Pose { position: transform.translation, rotation: transform.rotation };
        (self.shown, self.previous, self.current) = (transform, pose, pose);
    }

    /// Writes those parts of a pose that the game has not written since the plugin last did.
    #[inline]
    pub(crate) fn show(&mut self, pose: Pose, transform: &mut Mut<'_, Transform>) {
        if transform.translation == self.shown.translation && transform.translation != pose.position
        {
            (transform.translation, self.shown.translation) = (pose.position, pose.position);
        }
        if transform.rotation == self.shown.rotation && transform.rotation != pose.rotation {
            (transform.rotation, self.shown.rotation) = (pose.rotation, pose.rotation);
        }
    }
}

/// By the index of the entity. Checkpoints share what has not changed.
#[derive(Clone, Default)]
pub(crate) struct Links(SharedSlotMap<BodySlot, Link>);

#[inline]
fn slot(entity: Entity) -> BodySlot {
    BodySlot(entity.index_u32())
}

impl Links {
    #[inline]
    pub(crate) fn get(&self, entity: Entity) -> Option<&Link> {
        self.occupant(entity).filter(|link| link.entity == entity)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, entity: Entity) -> Option<&mut Link> {
        self.0.get_mut(slot(entity)).filter(|link| link.entity == entity)
    }

    /// The link of the entity, or of a despawned one that had its index.
    #[inline]
    pub(crate) fn occupant(&self, entity: Entity) -> Option<&Link> {
        self.0.get(slot(entity))
    }

    /// Any earlier entity with its index must have been removed.
    pub(crate) fn entry(&mut self, entity: Entity) -> &mut Link {
        self.0.entry(slot(entity)).get_or_insert_with(|| Link::new(entity))
    }

    pub(crate) fn remove(&mut self, entity: Entity) -> Option<Link> {
        self.get(entity)?;
        self.0.remove(slot(entity))
    }

    /// The entities, in either of two clones, whose links may differ between them.
    pub(crate) fn changed_from(&self, other: &Self) -> Vec<Entity> {
        let slots = self.0.changed_from(&other.0).into_iter();
        let links = slots.flat_map(|slot| [self.0.get(slot), other.0.get(slot)]).flatten();
        let mut entities = Vec::from_iter(links.map(|link| link.entity));
        entities.dedup();
        entities
    }

    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.0.iter().map(|(_, link)| link.entity)
    }
}
