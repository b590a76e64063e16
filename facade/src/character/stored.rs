//! What snapshots and the state hash take from a character.

use anyphys_core::internal::metered;
use anyphys_core::validate;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{CharacterRecord, Characters, Push};
use crate::hash::StateHasher;
use crate::{CharacterId, Result};

/// What a character carries from one step to the next, beside its descriptor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stride {
    velocity: Vec3,
    #[serde(deserialize_with = "metered")]
    pushes: Vec<Push>,
}

impl CharacterRecord {
    /// A new field must be named here: it goes into the stride unless it follows from the rest.
    fn stride(&self) -> Stride {
        let Self {
            desc: _,
            velocity,
            pushes,
            // These follow from the descriptor and the colliders around.
            body: _,
            collider: _,
            shapes: _,
            footing: _,
            // A report of the last step, and working memory.
            hits: _,
            hits_since: _,
            shove: _,
        } = self;
        Stride { velocity: *velocity, pushes: pushes.to_vec() }
    }

    pub(super) fn hash(&self, id: CharacterId, hasher: &mut StateHasher) {
        let Stride { velocity, pushes } = self.stride();
        hasher.id(id);
        hasher.value(&(self.desc.clone().user_data(0), velocity));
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
        let record = &mut self.records[id];
        (record.velocity, record.pushes) = (stride.velocity, stride.pushes.as_slice().into());
        Ok(())
    }
}
