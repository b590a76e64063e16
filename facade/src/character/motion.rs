//! What of a character changes as it moves.

use anyphys_core::setters;
use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::edit::is_far;
use super::lifecycle::check_inside;
use super::probe::{Shapes, core_pose};
use super::{CharacterRecord, Characters};
use crate::extension::Others;
use crate::rigid::Rigid;
use crate::{BodyEdit, CharacterDesc, CharacterId, ColliderEdit, Result};

/// All that changes about a character as it moves, in world space. Each field is the
/// [`Character`](crate::Character) method of its name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct CharacterState {
    /// Where its feet are, in metres.
    pub position: Vec3,
    /// Its unit up.
    pub up: Vec3,
    /// In metres.
    pub height: f32,
    /// How it moved in the last step, in m/s.
    pub velocity: Vec3,
    /// In m/s.
    pub desired_velocity: Vec3,
    /// In m/s.
    pub air_velocity: Vec3,
    /// In m/s.
    pub knock_velocity: Vec3,
    /// Whether it stands on the ground, if there is any under it.
    pub grounded: bool,
    /// Whether it swims.
    pub swimming: bool,
}

/// That of a default character in the air.
impl Default for CharacterState {
    fn default() -> Self {
        let CharacterDesc { position, up, height, desired_velocity, air_velocity, .. } =
            CharacterDesc::default();
        Self {
            position,
            up,
            height,
            desired_velocity,
            air_velocity,
            velocity: Vec3::ZERO,
            knock_velocity: Vec3::ZERO,
            grounded: false,
            swimming: false,
        }
    }
}

impl CharacterState {
    setters! {
        position: (vector),
        up: (vector),
        height: f32,
        velocity: (vector),
        desired_velocity: (vector),
        air_velocity: (vector),
        knock_velocity: (vector),
        grounded: bool,
        swimming: bool,
    }
}

impl CharacterRecord {
    pub(super) fn state(&self) -> CharacterState {
        let CharacterDesc { position, up, height, desired_velocity, air_velocity, .. } = self.desc;
        CharacterState {
            position,
            up,
            height,
            desired_velocity,
            air_velocity,
            velocity: self.velocity,
            knock_velocity: self.knock,
            grounded: self.footing.is_some(),
            swimming: self.is_swimming,
        }
    }
}

impl Characters {
    /// The description of a character in this state, unless that is refused.
    pub(crate) fn check_state(
        &self,
        rigid: &Rigid,
        id: CharacterId,
        state: &CharacterState,
    ) -> Result<CharacterDesc> {
        let desc = self.records[id]
            .desc
            .clone()
            .position(state.position)
            .up(state.up)
            .height(state.height);
        let desc = desc
            .desired_velocity(state.desired_velocity)
            .air_velocity(state.air_velocity)
            .validated()?;
        validate::vector("velocity", state.velocity)?;
        validate::in_range(
            "knock_velocity.length()",
            state.knock_velocity.length(),
            0.0..=CharacterDesc::MAX_SPEED,
        )?;
        if desc.enabled {
            check_inside(rigid, &desc)?;
        }
        Ok(desc)
    }

    pub(super) fn set_state(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: CharacterId,
        state: CharacterState,
    ) -> Result<()> {
        let (desc, record) = (self.check_state(rigid, id, &state)?, &self.records[id]);
        let (body, collider, before) = (record.body, record.collider, record.state());
        if before == state {
            return Ok(());
        }
        if before.height != desc.height {
            let shapes = Shapes::new(&desc)?;
            rigid.edit_collider(
                &mut others.and(self),
                collider,
                ColliderEdit::SetShape(shapes.core.clone()),
            )?;
            self.records[id].shapes = shapes;
        }
        let pose = core_pose(&desc, desc.position);
        if desc.enabled && pose != rigid.bodies()[body].pose {
            rigid.edit_body(&mut others.and(self), body, BodyEdit::SetPose(pose))?;
        }
        let record = &mut self.records[id];
        if is_far(&desc, before.position) {
            record.pushes.clear();
        }
        (record.velocity, record.knock) = (state.velocity, state.knock_velocity);
        (record.is_swimming, record.footing, record.desc) = (state.swimming, None, desc);
        if state.grounded { self.find_footing(rigid, id) } else { Ok(()) }
    }
}
