//! Characters: capsules that walk.
//!
//! Each has a hidden kinematic body, through which queries, sensors, dynamic bodies and other
//! characters meet it. It moves after each substep, once the platforms under it have.

mod ambience;
mod api;
mod crowd;
mod edit;
mod footing;
mod gait;
mod hooks;
mod knock;
mod lifecycle;
mod motion;
mod mover;
mod planes;
mod probe;
mod setters;
mod shove;
mod slide;
mod step;
mod stored;
mod surroundings;
mod view;

use anyphys_core::internal::Id;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use self::ambience::Ambience;
pub use self::edit::CharacterEdit;
pub use self::motion::CharacterState;
use self::probe::Shapes;
use self::shove::{Pushers, Shove};
pub(crate) use self::stored::Stride;
pub use self::view::{Character, CharacterHit, CharacterMut, CharacterView, Ground};
use crate::store::{Arena, IdOrder};
use crate::{BodyId, CharacterDesc, CharacterId, ColliderId, Pose, Result};

/// The characters of a world.
#[derive(Clone, Debug)]
pub(crate) struct Characters {
    records: Arena<CharacterId, CharacterRecord>,
    /// Memory that substeps reuse.
    touches: Vec<crate::backend::RawTouch>,
    pushers: Pushers,
}

impl Characters {
    /// The ids that it hands out next.
    pub(crate) fn unused_ids(&self) -> IdOrder<CharacterId> {
        self.records.unused()
    }

    /// Fixes the ids that its next objects get, while it has none.
    pub(crate) fn reserve_ids(&mut self, order: &IdOrder<CharacterId>) -> Result<()> {
        self.records.reserve_ids(order)
    }

    /// Each character as a description that would create it again, with its hidden body.
    pub(crate) fn descs(&self) -> impl Iterator<Item = (CharacterId, BodyId, CharacterDesc)> {
        self.records.iter().map(|(id, record)| (id, record.body, record.desc.clone()))
    }

    /// Visits the enabled characters, in the order of their ids.
    fn for_each(
        &mut self,
        mut visit: impl FnMut(&mut Self, CharacterId) -> Result<()>,
    ) -> Result<()> {
        let mut next = 0;
        while let Some(id) = self.records.next_from(next) {
            if self.records[id].desc.enabled {
                visit(self, id)?;
            }
            next = id.index() + 1;
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
struct CharacterRecord {
    /// With its present position and velocities.
    desc: CharacterDesc,
    /// The hidden body, and its capsule.
    body: BodyId,
    collider: ColliderId,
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
    /// The level velocity that blows have left it with, in m/s.
    knock: Vec3,
    is_swimming: bool,
    ambience: Ambience,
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
