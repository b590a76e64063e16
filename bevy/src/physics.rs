//! The resources.

use std::ops::{Deref, DerefMut};

use anyphys::{
    BodyId, CharacterId, ColliderId, Engine, JointId, Result, SoftBodyId, Step, Target, VehicleId,
    WaterId,
};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use glam::Vec3;

use crate::links::Links;
use crate::sync::Objects;

/// The [`anyphys::World`] behind the components, for all that they do not cover.
///
/// An entity's objects exist from the next [`PhysicsSystems::Sync`](crate::PhysicsSystems::Sync) on,
/// and have its bits as their user data. A setting that has a component belongs to that.
#[derive(Resource)]
pub struct Physics {
    pub(crate) world: anyphys::World,
    pub(crate) links: Links,
    pub(crate) last_step: Step,
    /// The entities whose `Transform` is eased, since the last step moved them.
    pub(crate) eased: Vec<Entity>,
}

impl Deref for Physics {
    type Target = anyphys::World;

    fn deref(&self) -> &anyphys::World {
        &self.world
    }
}

impl DerefMut for Physics {
    fn deref_mut(&mut self) -> &mut anyphys::World {
        &mut self.world
    }
}

impl Physics {
    pub(crate) fn new(world: anyphys::World) -> Self {
        Self { world, links: Links::default(), last_step: Step::default(), eased: Vec::new() }
    }

    /// Moves the whole world to another engine, or changes nothing. Earlier checkpoints are void.
    pub fn switch_engine(&mut self, engine: Engine) -> Result<()> {
        self.world = anyphys::World::from_snapshot(engine, &self.world.snapshot())?;
        Ok(())
    }

    /// All that the last step reported.
    pub fn last_step(&self) -> &Step {
        &self.last_step
    }

    /// The body of an entity with a [`RigidBody`](crate::RigidBody), or of a static collider.
    pub fn body_id(&self, entity: Entity) -> Option<BodyId> {
        self.links.get(entity)?.body
    }

    /// The collider of an entity.
    pub fn collider_id(&self, entity: Entity) -> Option<ColliderId> {
        Some(self.links.get(entity)?.collider.as_ref()?.id)
    }

    /// The joint of an entity.
    pub fn joint_id(&self, entity: Entity) -> Option<JointId> {
        Some(self.objects(entity)?.joint.as_ref()?.0).filter(|&id| self.world.contains(id))
    }

    /// The character of an entity.
    pub fn character_id(&self, entity: Entity) -> Option<CharacterId> {
        Some(self.objects(entity)?.character.as_ref()?.0)
    }

    /// The vehicle of an entity.
    pub fn vehicle_id(&self, entity: Entity) -> Option<VehicleId> {
        Some(self.objects(entity)?.vehicle.as_ref()?.0)
    }

    /// The soft body of an entity.
    pub fn soft_body_id(&self, entity: Entity) -> Option<SoftBodyId> {
        Some(self.objects(entity)?.soft_body.as_ref()?.0)
    }

    /// The water of an entity.
    pub fn water_id(&self, entity: Entity) -> Option<WaterId> {
        Some(self.objects(entity)?.water.as_ref()?.0)
    }

    fn objects(&self, entity: Entity) -> Option<&Objects> {
        self.links.get(entity)?.objects.as_deref()
    }
}

/// The entity that an object's user data names, or the placeholder.
#[inline]
pub(crate) fn entity_of(user_data: u64) -> Entity {
    Entity::try_from_bits(user_data).unwrap_or(Entity::PLACEHOLDER)
}

/// The entities of a collider and of its body. Anything else is both.
pub(crate) fn entities_of(
    target: Target,
    user_data: u64,
    collider_user_data: u64,
) -> (Entity, Entity) {
    let own =
        if matches!(target, Target::Collider { .. }) { collider_user_data } else { user_data };
    (entity_of(own), entity_of(user_data))
}

/// In m/s². Default: that of the plugin's [`WorldDesc`](anyphys::WorldDesc).
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource, Clone, Debug, PartialEq)]
pub struct Gravity(pub Vec3);

/// How the physics follows the time of its schedule. `Time<Virtual>` pauses and scales the whole game.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource, Default, Clone, Debug, PartialEq)]
pub struct PhysicsTime {
    /// While it is paused, changes still reach the world and its queries. Default: false.
    pub paused: bool,
    /// What the length of each step is multiplied by. Default: 1.
    pub speed: f32,
}

impl Default for PhysicsTime {
    fn default() -> Self {
        Self { paused: false, speed: 1.0 }
    }
}
