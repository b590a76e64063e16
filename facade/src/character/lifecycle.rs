//! Creating and removing characters.

use anyphys_core::validate::{MAX_MAGNITUDE, Validate};
use glam::Vec3;
use smallvec::SmallVec;

use super::ambience::Ambience;
use super::probe::{self, Shapes};
use super::shove::Shove;
use super::{CharacterRecord, Characters};
use crate::extension::Others;
use crate::rigid::{Owner, Rigid, storable};
use crate::{BodyDesc, Capability, CharacterDesc, CharacterId, ColliderDesc, Pose, Result};

impl Characters {
    pub(crate) fn create(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        desc: CharacterDesc,
    ) -> Result<CharacterId> {
        rigid.require(Capability::Characters)?;
        let desc = desc.validated()?;
        if desc.enabled {
            check_inside(rigid, &desc)?;
        }
        let id = self.records.next_id()?;
        let shapes = Shapes::new(&desc)?;
        // A pushable one reads its contacts, and announces none.
        let capsule = ColliderDesc::new(&shapes.core)
            .filter(desc.filter)
            .contact_events(desc.pushable)
            .impulse_threshold(MAX_MAGNITUDE);
        let pose = probe::core_pose(&desc, desc.position);
        let body = BodyDesc::kinematic()
            .pose(Pose { position: storable(pose.position), ..pose })
            .collider(capsule)
            .enabled(desc.enabled)
            .user_data(desc.user_data);
        let bodies = vec![rigid.checked_body(body)?];
        let body = rigid.create_owned_bodies(
            &mut others.and(self),
            bodies,
            Owner::Character(id),
            |engine, specs| engine.create_bodies(specs),
        )?[0];
        self.records.insert(CharacterRecord {
            desc,
            body,
            collider: rigid.bodies()[body].colliders[0],
            shapes,
            footing: None,
            velocity: Vec3::ZERO,
            hits: Vec::new(),
            hits_since: 0,
            pushes: SmallVec::new(),
            shove: Shove::default(),
            knock: Vec3::ZERO,
            is_swimming: false,
            ambience: Ambience::default(),
        })?;
        self.find_footing(rigid, id)?;
        Ok(id)
    }

    pub(crate) fn remove(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: CharacterId,
    ) -> Result<()> {
        let body = self.records.get(id)?.body;
        rigid.remove_owned_bodies(&mut others.and(self), &[body], |engine, slots| {
            engine.remove_bodies(slots)
        })?;
        self.records.remove(id).map(drop)
    }
}

pub(super) fn check_inside(rigid: &Rigid, desc: &CharacterDesc) -> Result<()> {
    rigid.check_inside("position", desc.position)?;
    rigid.check_inside("position", probe::core_pose(desc, desc.position).position)
}
