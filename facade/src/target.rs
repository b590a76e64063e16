//! What hits and events name.

use serde::{Deserialize, Serialize};

use crate::{BodyId, CharacterId, ColliderId, SoftBodyId};

/// The thing that a query hit or an event is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Target {
    /// One collider of a rigid body.
    Collider {
        /// The body.
        body: BodyId,
        /// Its collider.
        collider: ColliderId,
    },
    /// A character.
    Character {
        /// The character.
        character: CharacterId,
    },
    /// A soft body.
    SoftBody {
        /// The soft body.
        soft_body: SoftBodyId,
    },
}

impl Target {
    /// The rigid body, if it is one.
    pub fn body(self) -> Option<BodyId> {
        if let Self::Collider { body, .. } = self { Some(body) } else { None }
    }

    /// The collider, if it is a rigid body's.
    pub fn collider(self) -> Option<ColliderId> {
        if let Self::Collider { collider, .. } = self { Some(collider) } else { None }
    }

    /// The character, if it is one.
    pub fn character(self) -> Option<CharacterId> {
        if let Self::Character { character } = self { Some(character) } else { None }
    }

    /// The soft body, if it is one.
    pub fn soft_body(self) -> Option<SoftBodyId> {
        if let Self::SoftBody { soft_body } = self { Some(soft_body) } else { None }
    }
}

/// A [`Target`] with its user data, which stays meaningful after the target is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Participant {
    /// What it is.
    pub target: Target,
    /// The user data of the body, character or soft body.
    pub user_data: u64,
    /// The user data of the collider; 0 for a character or a soft body.
    pub collider_user_data: u64,
}
