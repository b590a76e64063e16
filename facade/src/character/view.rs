//! Reading a character.

use std::fmt::{self, Debug};
use std::ops::Deref;

use anyphys_core::validate::Validate;
use glam::Vec3;
use serde::Serialize;

use super::probe::{Probe, Shapes};
use super::{CharacterRecord, Characters};
use crate::rigid::Rigid;
use crate::{CharacterDesc, CharacterId, CharacterState, Result, Target, World};

/// What a character stands on. Vectors are in world space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Ground {
    /// The body and collider, or another character.
    pub target: Target,
    /// The user data of that body or character.
    pub user_data: u64,
    /// The user data of the collider.
    pub collider_user_data: u64,
    /// Where the capsule rests on it, in metres.
    pub point: Vec3,
    /// The unit normal of its surface; on the edge of a stair, that of the tread.
    pub normal: Vec3,
    /// The velocity of that point, a belt's included, in m/s.
    pub velocity: Vec3,
    /// The spin of the body, in rad/s. A game turns its camera by this.
    pub angular_velocity: Vec3,
}

/// A wall, ceiling or steep slope that a character met. Vectors are in world space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CharacterHit {
    /// The body and collider, or another character.
    pub target: Target,
    /// The user data of that body or character.
    pub user_data: u64,
    /// The user data of the collider.
    pub collider_user_data: u64,
    /// A point at which they touched, in metres.
    pub point: Vec3,
    /// The unit normal there, toward the character.
    pub normal: Vec3,
}

/// A character whose id was checked: a [`Character`] to read, or a [`CharacterMut`] to read and
/// change. Vectors are in world space.
#[derive(Clone, Copy)]
pub struct CharacterView<W> {
    pub(super) world: W,
    pub(super) id: CharacterId,
}

/// A character to read, from [`World::character`].
pub type Character<'world> = CharacterView<&'world World>;
/// A character to read and change, from [`World::character_mut`].
pub type CharacterMut<'world> = CharacterView<&'world mut World>;

impl<W: Deref<Target = World>> CharacterView<W> {
    fn record(&self) -> &CharacterRecord {
        &self.world.areas().characters.records[self.id]
    }

    /// Its id.
    pub fn id(&self) -> CharacterId {
        self.id
    }

    /// Its feet, in metres.
    pub fn position(&self) -> Vec3 {
        self.record().desc.position
    }

    /// All that changes about it as it moves.
    pub fn state(&self) -> CharacterState {
        self.record().state()
    }

    /// How fast it really moved in the last substep, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.record().velocity
    }

    /// The velocity at which it tries to walk over its ground, in m/s.
    pub fn desired_velocity(&self) -> Vec3 {
        self.record().desc.desired_velocity
    }

    /// What is added to that off the ground, in m/s; zero on the ground.
    pub fn air_velocity(&self) -> Vec3 {
        self.record().desc.air_velocity
    }

    /// The level velocity that blows have left it with, on top of its walking, in m/s.
    pub fn knock_velocity(&self) -> Vec3 {
        self.record().knock
    }

    /// The unit direction from its feet to its head.
    pub fn up(&self) -> Vec3 {
        self.record().desc.up
    }

    /// Whether it swam in the last step. It then follows all of its desired velocity, and has no ground.
    pub fn is_swimming(&self) -> bool {
        self.record().is_swimming
    }

    /// From its feet to its head, in metres.
    pub fn height(&self) -> f32 {
        self.record().desc.height
    }

    /// Whether it stands on something. A slope beyond its limit does not count.
    pub fn is_grounded(&self) -> bool {
        self.record().footing.is_some()
    }

    /// What it stood on when it last moved or was put somewhere.
    pub fn ground(&self) -> Option<Ground> {
        self.record().footing.map(|footing| footing.ground)
    }

    /// The walls, ceilings and steep slopes that it met in the last step, each face once.
    pub fn hits(&self) -> &[CharacterHit] {
        &self.record().hits
    }

    /// Whether it could be `height` metres tall where it stands.
    pub fn has_room(&self, height: f32) -> Result<bool> {
        self.world.areas().characters.fits(self.world.rigid(), self.id, height)
    }

    /// Whether it moves, blocks and is found by queries.
    pub fn is_enabled(&self) -> bool {
        self.record().desc.enabled
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.record().desc.user_data
    }

    /// Its settings and present state, from which it could be created again.
    pub fn desc(&self) -> CharacterDesc {
        self.record().desc.clone()
    }
}

impl Characters {
    pub(super) fn fits(&self, rigid: &Rigid, id: CharacterId, height: f32) -> Result<bool> {
        let now = &self.records[id].desc;
        let taller = now.clone().height(height).validated()?;
        if taller.height <= now.height || !now.enabled {
            return Ok(true);
        }
        let shapes = Shapes::new(&taller)?;
        self.probe(rigid, id, |probe| {
            let taller = Probe { desc: &taller, shapes: &shapes, ..probe };
            Ok(taller.deepest(&shapes.core, now.position)?.is_none())
        })
    }
}

impl<W: Deref<Target = World>> Debug for CharacterView<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Character");
        fields.field("id", &self.id).field("position", &self.position()).finish_non_exhaustive()
    }
}
