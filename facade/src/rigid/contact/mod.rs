//! What touches what: contacts and sensor visits, paired into events above the engines.

mod rolling;
mod sensor;
mod tracker;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(super) use self::sensor::Sensors;
pub(crate) use self::tracker::Contacts;
use super::{RigidState, body_slot};
use crate::{BodyId, Error, Participant, Result};

/// The most points that a contact lists.
const MAX_POINTS: usize = 8;

/// Two colliders that touch, as of the last step in which one of them was awake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Contact {
    /// The collider with the lower id.
    pub first: Participant,
    /// The other collider.
    pub second: Participant,
    /// The unit normal in world space, from the first collider to the second.
    pub normal: Vec3,
    /// How fast they closed along the normal before the step, in m/s; zero or more.
    pub approach_speed: f32,
    /// The impulse along the normal over the whole step, in N·s. Divided by the step's length it
    /// is the force.
    pub impulse: f32,
    /// Where a collider is a mesh, the triangle under the first point, in the caller's numbering.
    pub triangle: Option<u32>,
    points: SmallVec<[ContactPoint; MAX_POINTS]>,
}

impl Contact {
    /// From one to eight points, the deepest first.
    pub fn points(&self) -> &[ContactPoint] {
        &self.points
    }
}

/// One point of a [`Contact`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContactPoint {
    /// Where it is in world space, in metres.
    pub position: Vec3,
    /// The gap there when the contact was found, in metres; negative where they overlap.
    pub separation: f32,
    /// Its share of the contact's impulse, in N·s.
    pub impulse: f32,
}

impl RigidState {
    pub(super) fn contacts_of(&self, body: BodyId) -> Result<impl Iterator<Item = &Contact>> {
        let colliders = self.body(body)?.colliders.iter().map(|&id| &self.colliders[id]);
        let mut solid = colliders.filter(|collider| !collider.desc.sensor).peekable();
        let has_solid = solid.peek().is_some();
        if has_solid && !solid.any(|collider| collider.surface(&self.desc).report_contacts) {
            let reason =
                "turn on `contact_events` on its colliders, or the world's `track_all_contacts`";
            return Err(Error::not_allowed("read the body's contacts", reason));
        }
        Ok(self.contacts.of(body_slot(body)))
    }
}
