//! What snapshots and the state hash take from a character.

use anyphys_core::internal::metered;
use anyphys_core::validate;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{CharacterRecord, Characters, Push};
use crate::hash::StateHasher;
use crate::{CharacterDesc, CharacterId, Result};

/// What a character carries from one step to the next, beside its descriptor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stride {
    velocity: Vec3,
    #[serde(deserialize_with = "metered")]
    pushes: Vec<Push>,
    #[serde(default)]
    knock: Vec3,
    #[serde(default)]
    swimming: bool,
}

impl CharacterRecord {
    /// A new field must be named here: it goes into the stride unless it follows from the rest.
    fn stride(&self) -> Stride {
        let Self {
            desc: _,
            velocity,
            pushes,
            knock,
            is_swimming,
            // These follow from the descriptor and the colliders around.
            body: _,
            collider: _,
            shapes: _,
            footing: _,
            // A report of the last step, and working memory.
            hits: _,
            hits_since: _,
            shove: _,
            ambience: _,
        } = self;
        Stride {
            velocity: *velocity,
            pushes: pushes.to_vec(),
            knock: *knock,
            swimming: *is_swimming,
        }
    }

    pub(super) fn hash(&self, id: CharacterId, hasher: &mut StateHasher) {
        let Stride { velocity, pushes, knock, swimming } = self.stride();
        hasher.id(id);
        hasher.value(&(self.desc.clone().user_data(0), velocity, knock, swimming));
        for Push { body, point, direction } in pushes {
            hasher.id(body);
            hasher.value(&(point, direction));
        }
        self.footing.iter().for_each(|footing| hasher.id(footing.collider));
    }
}

impl Characters {
    pub(crate) fn strides(&self) -> impl Iterator<Item = (CharacterId, Stride)> {
        let strides = self.records.iter().map(|(id, record)| (id, record.stride()));
        strides.filter(|(_, stride)| *stride != Stride::default())
    }

    pub(crate) fn resume(&mut self, id: CharacterId, stride: &Stride) -> Result<()> {
        self.records.get(id)?;
        validate::vector("velocity", stride.velocity)?;
        for push in &stride.pushes {
            validate::vector("point", push.point)?;
            validate::in_range("direction.length()", push.direction.length(), 0.0..=1.01)?;
        }
        validate::in_range(
            "knock.length()",
            stride.knock.length(),
            0.0..=2.0 * CharacterDesc::MAX_SPEED,
        )?;
        let record = &mut self.records[id];
        (record.knock, record.is_swimming) = (stride.knock, stride.swimming);
        if stride.swimming {
            record.footing = None;
        }
        (record.velocity, record.pushes) = (stride.velocity, stride.pushes.as_slice().into());
        Ok(())
    }
}
