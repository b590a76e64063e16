//! Characters: capsules that walk.
//!
//! Each has a hidden kinematic body, through which queries, sensors, dynamic bodies and other
//! characters meet it. It moves after each substep, once the platforms under it have.

mod crowd;
mod edit;
mod footing;
mod gait;
mod mover;
mod planes;
mod probe;
mod shove;
mod slide;
mod step;
mod stored;
mod surroundings;
mod view;

use anyphys_core::validate::Validate;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use self::edit::CharacterEdit;
use self::probe::Shapes;
pub(crate) use self::probe::keep_nearest;
use self::shove::{Pushers, Shove};
pub(crate) use self::stored::Stride;
pub use self::view::{Character, CharacterHit, CharacterMut, CharacterView, Ground};
use crate::body::Owner;
use crate::recording::Call;
use crate::store::Arena;
use crate::world::{Extension, StateHasher, storable};
use crate::{
    BodyDesc, BodyId, Bounds, Capability, CharacterDesc, CharacterId, ColliderDesc, ColliderId,
    Pose, Result, World,
};

/// This area's part of a world's state.
#[derive(Clone, Debug)]
pub(crate) struct Characters {
    pub(crate) records: Arena<CharacterId, CharacterRecord>,
    /// Memory that substeps reuse.
    touches: Vec<crate::backend::RawTouch>,
    pushers: Pushers,
}

impl Characters {
    pub(crate) fn new(world: u16) -> Self {
        Self { records: Arena::new(world), touches: Vec::new(), pushers: Pushers::default() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct CharacterRecord {
    /// With its present position and velocities.
    pub(crate) desc: CharacterDesc,
    /// The hidden body, and its capsule.
    pub(crate) body: BodyId,
    pub(crate) collider: ColliderId,
    shapes: Shapes,
    footing: Option<Footing>,
    velocity: Vec3,
    hits: Vec<CharacterHit>,
    /// The count of steps when `hits` was begun.
    hits_since: u64,
    /// The dynamic bodies that it ran into in the last substep.
    pushes: SmallVec<[Push; 2]>,
    /// Empty between substeps.
    shove: Shove,
}

/// What a character stands on.
#[derive(Clone, Copy, Debug)]
struct Footing {
    ground: Ground,
    collider: ColliderId,
    /// The pose of the collider's body when the substep began.
    body_pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Push {
    body: BodyId,
    point: Vec3,
    /// Level, and of unit length.
    direction: Vec3,
}

impl World {
    /// Creates a character. Queries see it at once, and it counts toward the world's `max_bodies`.
    pub fn create_character(&mut self, desc: CharacterDesc) -> Result<CharacterId> {
        if self.is_recording() {
            return self.record_with(Call::CreateCharacter(desc.clone()), |world| {
                world.create_character(desc)
            });
        }
        self.require(Capability::Characters)?;
        let desc = desc.validated()?;
        if desc.enabled {
            self.check_character_inside(&desc)?;
        }
        let id = self.state.characters.records.next_id()?;
        let shapes = Shapes::new(&desc)?;
        let capsule = ColliderDesc::new(&shapes.core).filter(desc.filter);
        let pose = probe::core_pose(&desc, desc.position);
        let body = BodyDesc::kinematic()
            .pose(Pose { position: storable(pose.position), ..pose })
            .collider(capsule)
            .enabled(desc.enabled)
            .user_data(desc.user_data);
        let bodies = vec![self.checked_body(body)?];
        let body = self.create_owned_bodies(bodies, Owner::Character(id), |engine, specs| {
            engine.create_bodies(specs)
        })?[0];
        self.state.characters.records.insert(CharacterRecord {
            desc,
            body,
            collider: self.state.bodies.records[body].colliders[0],
            shapes,
            footing: None,
            velocity: Vec3::ZERO,
            hits: Vec::new(),
            hits_since: 0,
            pushes: SmallVec::new(),
            shove: Shove::default(),
        })?;
        self.find_footing(id)?;
        Ok(id)
    }

    /// Removes a character. Its contacts and sensor visits end in the next step's events.
    pub fn remove_character(&mut self, id: CharacterId) -> Result<()> {
        if self.is_recording() {
            return self.record(Call::RemoveCharacter(id));
        }
        let body = self.state.characters.records.get(id)?.body;
        self.remove_owned_bodies(&[body], |engine, slots| engine.remove_bodies(slots))?;
        self.state.characters.records.remove(id).map(drop)
    }

    fn check_character_inside(&self, desc: &CharacterDesc) -> Result<()> {
        self.check_inside("position", desc.position)?;
        self.check_inside("position", probe::core_pose(desc, desc.position).position)
    }

    fn for_each_character(
        &mut self,
        mut visit: impl FnMut(&mut Self, CharacterId) -> Result<()>,
    ) -> Result<()> {
        use anyphys_core::internal::Id;
        let mut next = 0;
        while let Some(id) = self.state.characters.records.next_from(next) {
            if self.state.characters.records[id].desc.enabled {
                visit(self, id)?;
            }
            next = id.index() + 1;
        }
        Ok(())
    }
}

/// This area's part in what a world does.
pub(crate) struct Hooks;

impl Extension for Hooks {
    fn before_substep(&self, world: &mut World, dt: f32) -> Result<()> {
        world.for_each_character(|world, id| {
            world.state.renew_footing(id);
            Ok(())
        })?;
        world.plan_shoves(dt)?;
        world.for_each_character(|world, id| world.prepare_character(id, dt))
    }

    fn after_substep(&self, world: &mut World, dt: f32) -> Result<()> {
        world.for_each_character(|world, id| world.move_character(id, dt))
    }

    fn body_escaped(&self, world: &mut World, body: BodyId) -> Result<()> {
        match world.state.bodies.records[body].owner {
            Owner::Character(id) => world.expel_character(id),
            _ => Ok(()),
        }
    }

    fn occupied(&self, world: &World) -> Option<Bounds> {
        let descs = world.state.characters.records.iter().map(|(_, record)| &record.desc);
        let points =
            |desc: &CharacterDesc| [desc.position, probe::core_pose(desc, desc.position).position];
        Bounds::around(descs.filter(|desc| desc.enabled).flat_map(points))
    }

    fn shift_origin(&self, world: &mut World, offset: Vec3) -> Result<()> {
        for record in world.state.characters.records.values_mut() {
            record.desc.position = storable(record.desc.position - offset);
            record.footing.iter_mut().for_each(|footing| footing.ground.point -= offset);
            record.hits.iter_mut().for_each(|hit| hit.point -= offset);
            record.pushes.iter_mut().for_each(|push| push.point -= offset);
        }
        Ok(())
    }

    fn hash(&self, world: &World, hasher: &mut StateHasher) {
        world.state.characters.hash(hasher);
    }
}
