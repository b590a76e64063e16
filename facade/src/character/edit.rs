//! Changing a character.

use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::lifecycle::check_inside;
use super::probe::{Shapes, core_pose, skin};
use super::{CharacterRecord, CharacterState, Characters};
use crate::extension::Others;
use crate::rigid::{Rigid, limit_length};
use crate::{BodyEdit, CharacterDesc, CharacterId, ColliderEdit, CollisionFilter, Error, Result};

/// A change to a character, as data. Each is the [`CharacterMut`](crate::CharacterMut) method
/// of its name, with the same argument.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is documented as its method")]
pub enum CharacterEdit {
    Jump(f32),
    SetDesiredVelocity(Vec3),
    SetAirVelocity(Vec3),
    SetPosition(Vec3),
    SetHeight(f32),
    SetUp(Vec3),
    SetMaxSlope(f32),
    SetStepHeight(f32),
    SetSnapDistance(f32),
    SetGravityScale(f32),
    SetMass(f32),
    SetPushForce(f32),
    SetFilter(CollisionFilter),
    SetEnabled(bool),
    SetUserData(u64),
    ApplyImpulse(Vec3),
    SetPushable(bool),
    SetTurnsWithGravity(bool),
    SetRiseSpeed(f32),
    SetState(CharacterState),
}

impl CharacterEdit {
    /// The description of a character after this change, not yet checked.
    fn applied_to(&self, record: &CharacterRecord) -> Result<CharacterDesc> {
        let mut desc = record.desc.clone();
        match *self {
            Self::Jump(speed) => {
                validate::in_range("speed", speed, 0.0..=CharacterDesc::MAX_SPEED)?;
                let level = desc.air_velocity.reject_from_normalized(desc.up);
                let base = record.footing.map_or(level, |footing| footing.ground.velocity);
                desc.air_velocity = base + desc.up * speed;
            }
            Self::SetDesiredVelocity(velocity) => desc.desired_velocity = velocity,
            Self::SetAirVelocity(velocity) => desc.air_velocity = velocity,
            Self::SetPosition(position) => desc.position = position,
            Self::SetHeight(height) => desc.height = height,
            Self::SetUp(up) => desc.up = up,
            Self::SetMaxSlope(max_slope) => desc.max_slope = max_slope,
            Self::SetStepHeight(step_height) => desc.step_height = step_height,
            Self::SetSnapDistance(snap_distance) => desc.snap_distance = snap_distance,
            Self::SetGravityScale(gravity_scale) => desc.gravity_scale = gravity_scale,
            Self::SetMass(mass) => desc.mass = mass,
            Self::SetPushForce(push_force) => desc.push_force = push_force,
            Self::SetFilter(filter) => desc.filter = filter,
            Self::SetEnabled(enabled) => desc.enabled = enabled,
            Self::SetUserData(user_data) => desc.user_data = user_data,
            Self::ApplyImpulse(impulse) => {
                validate::vector("impulse", impulse)?;
                if desc.mass == 0.0 {
                    return Err(Error::not_allowed(
                        "apply an impulse",
                        "the character has no mass",
                    ));
                }
            }
            Self::SetPushable(pushable) => desc.pushable = pushable,
            Self::SetTurnsWithGravity(turns) => desc.turns_with_gravity = turns,
            Self::SetRiseSpeed(rise_speed) => desc.rise_speed = rise_speed,
            Self::SetState(_) => {}
        }
        Ok(desc)
    }
}

impl Characters {
    pub(super) fn edit(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: CharacterId,
        edit: CharacterEdit,
    ) -> Result<()> {
        use CharacterEdit::*;
        let record = &self.records[id];
        let (desc, body, collider) =
            (edit.applied_to(record)?.validated()?, record.body, record.collider);
        let is_placed = match edit {
            SetState(state) => return self.set_state(rigid, others, id, state),
            SetHeight(_) | SetEnabled(_) => desc != record.desc,
            SetPosition(_) | SetUp(_) => true,
            Jump(_)
            | SetDesiredVelocity(_)
            | SetAirVelocity(_)
            | SetMaxSlope(_)
            | SetStepHeight(_)
            | SetSnapDistance(_)
            | SetGravityScale(_)
            | SetMass(_)
            | SetPushForce(_)
            | SetFilter(_)
            | SetUserData(_)
            | ApplyImpulse(_)
            | SetPushable(_)
            | SetTurnsWithGravity(_)
            | SetRiseSpeed(_) => false,
        };
        if is_placed && desc.enabled {
            check_inside(rigid, &desc)?;
        }
        match edit {
            SetHeight(height) if is_placed => {
                if !self.fits(rigid, id, height)? {
                    let operation = format_args!("make the character {height} m tall");
                    return Err(Error::not_allowed(operation, "something is in the way"));
                }
                let shapes = Shapes::new(&desc)?;
                rigid.edit_collider(
                    &mut others.and(self),
                    collider,
                    ColliderEdit::SetShape(shapes.core.clone()),
                )?;
                self.records[id].shapes = shapes;
            }
            SetFilter(filter) => rigid.edit_collider(
                &mut others.and(self),
                collider,
                ColliderEdit::SetFilter(filter),
            )?,
            SetPushable(on) => rigid.edit_collider(
                &mut others.and(self),
                collider,
                ColliderEdit::SetContactEvents(on),
            )?,
            SetDesiredVelocity(velocity) => self.records[id].slow_down(velocity),
            SetUserData(user_data) => {
                rigid.edit_body(&mut others.and(self), body, BodyEdit::SetUserData(user_data))?
            }
            Jump(_)
            | ApplyImpulse(_)
            | SetTurnsWithGravity(_)
            | SetRiseSpeed(_)
            | SetAirVelocity(_)
            | SetPosition(_)
            | SetHeight(_)
            | SetUp(_)
            | SetMaxSlope(_)
            | SetStepHeight(_)
            | SetSnapDistance(_)
            | SetGravityScale(_)
            | SetMass(_)
            | SetPushForce(_)
            | SetState(_)
            | SetEnabled(_) => {}
        }
        // A game that writes a character's state back in every frame must not keep its surroundings
        // awake, nor stop it from pushing.
        let record = &mut self.records[id];
        let is_moved = is_placed && desc != record.desc;
        if is_moved && (!matches!(edit, SetPosition(_)) || is_far(&desc, record.desc.position)) {
            record.pushes.clear();
        }
        if is_moved {
            if desc.enabled {
                rigid.edit_body(
                    &mut others.and(self),
                    body,
                    BodyEdit::SetPose(core_pose(&desc, desc.position)),
                )?;
            }
            rigid.set_body_enabled(&mut others.and(self), body, desc.enabled)?;
        }

        let record = &mut self.records[id];
        record.desc = desc;
        match edit {
            SetAirVelocity(Vec3::ZERO) if record.footing.is_some() => {}
            SetAirVelocity(Vec3::ZERO) => self.find_footing(rigid, id)?,
            Jump(_) | SetAirVelocity(_) => record.footing = None,
            ApplyImpulse(impulse) if record.desc.enabled => record.knock_by(
                limit_length(impulse, 2.0 * CharacterDesc::MAX_SPEED * record.desc.mass)
                    / record.desc.mass,
            ),
            SetHeight(_) => {}
            _ if !is_moved && record.has_firm_footing(rigid) => {}
            _ if is_placed => self.find_footing(rigid, id)?,
            SetDesiredVelocity(_)
            | SetPosition(_)
            | SetUp(_)
            | SetMaxSlope(_)
            | SetStepHeight(_)
            | SetSnapDistance(_)
            | SetGravityScale(_)
            | SetMass(_)
            | SetPushForce(_)
            | SetFilter(_)
            | SetEnabled(_)
            | SetUserData(_)
            | ApplyImpulse(_)
            | SetPushable(_)
            | SetTurnsWithGravity(_)
            | SetRiseSpeed(_)
            | SetState(_) => {}
        }
        Ok(())
    }
}

/// Whether a character is further from `position` than a correction for rounding would put it.
pub(super) fn is_far(desc: &CharacterDesc, position: Vec3) -> bool {
    desc.position.distance(position) > skin(desc)
}
