//! Changing a character.

use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::probe::{Shapes, core_pose, skin};
use super::{CharacterMut, CharacterRecord};
use crate::recording::Call;
use crate::{
    BodyEdit, CharacterDesc, CharacterId, ColliderEdit, CollisionFilter, Error, Result, World,
};

/// A change to a character, as data. Each is the [`CharacterMut`] method of its name, with the same
/// argument.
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
        }
        Ok(desc)
    }
}

impl World {
    fn edit_character(&mut self, id: CharacterId, edit: CharacterEdit) -> Result<()> {
        use CharacterEdit::*;
        let record = &self.state.characters.records[id];
        let (desc, body, collider) =
            (edit.applied_to(record)?.validated()?, record.body, record.collider);
        let is_placed = match edit {
            SetHeight(_) | SetEnabled(_) => desc != record.desc,
            SetPosition(_) | SetUp(_) => true,
            _ => false,
        };
        if is_placed && desc.enabled {
            self.check_character_inside(&desc)?;
        }
        match edit {
            SetHeight(height) if is_placed => {
                if !self.has_room(id, height)? {
                    let operation = format_args!("make the character {height} m tall");
                    return Err(Error::not_allowed(operation, "something is in the way"));
                }
                let shapes = Shapes::new(&desc)?;
                self.edit_collider(collider, ColliderEdit::SetShape(shapes.core.clone()))?;
                self.state.characters.records[id].shapes = shapes;
            }
            SetFilter(filter) => self.edit_collider(collider, ColliderEdit::SetFilter(filter))?,
            SetUserData(user_data) => self.edit_body(body, BodyEdit::SetUserData(user_data))?,
            _ => {}
        }
        // A game that writes a character's state back in every frame must not keep its surroundings
        // awake, nor stop it from pushing.
        let record = &mut self.state.characters.records[id];
        let is_moved = is_placed && desc != record.desc;
        if is_moved && (!matches!(edit, SetPosition(_)) || is_far(&desc, record.desc.position)) {
            record.pushes.clear();
        }
        if is_moved {
            if desc.enabled {
                self.edit_body(body, BodyEdit::SetPose(core_pose(&desc, desc.position)))?;
            }
            self.set_body_enabled(body, desc.enabled)?;
        }

        let record = &mut self.state.characters.records[id];
        record.desc = desc;
        match edit {
            SetAirVelocity(Vec3::ZERO) if record.footing.is_some() => {}
            SetAirVelocity(Vec3::ZERO) => self.find_footing(id)?,
            Jump(_) | SetAirVelocity(_) => record.footing = None,
            SetHeight(_) => {}
            _ if !is_moved && self.state.has_firm_footing(id) => {}
            _ if is_placed => self.find_footing(id)?,
            _ => {}
        }
        Ok(())
    }
}

/// Whether a character is further from `position` than a correction for rounding would put it.
fn is_far(desc: &CharacterDesc, position: Vec3) -> bool {
    desc.position.distance(position) > skin(desc)
}

/// Each change applies at once. Vectors are in world space.
impl CharacterMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: CharacterEdit) -> Result<()> {
        if self.world.is_recording() {
            return self.world.record(Call::EditCharacter(self.id, edit));
        }
        self.world.edit_character(self.id, edit)
    }

    /// Sends it up at `speed`, in m/s from 0 to 1000, on top of its ground's velocity. It works in
    /// the air too: ask [`is_grounded`](Self::is_grounded) first unless you want a double jump.
    pub fn jump(&mut self, speed: f32) -> Result<()> {
        self.edit(CharacterEdit::Jump(speed))
    }

    /// Sets the velocity at which it tries to walk over its ground, in m/s up to 1000. It holds
    /// until it is replaced. Gravity is added for you.
    pub fn set_desired_velocity(&mut self, velocity: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(CharacterEdit::SetDesiredVelocity(velocity.into().into()))
    }

    /// Throws it off the ground at a velocity in m/s up to 1000, as a launch pad or a blast does.
    /// Zero throws nothing: a character with its feet on the ground is grounded afterwards.
    pub fn set_air_velocity(&mut self, velocity: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(CharacterEdit::SetAirVelocity(velocity.into().into()))
    }

    /// Teleports its feet, in metres. It keeps its velocities.
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(CharacterEdit::SetPosition(position.into().into()))
    }

    /// Makes it crouch or stand, keeping its feet in place. Growing into something is refused with
    /// [`Error::NotAllowed`]; [`has_room`](Self::has_room) asks first.
    pub fn set_height(&mut self, height: f32) -> Result<()> {
        self.edit(CharacterEdit::SetHeight(height))
    }

    /// Turns it about its feet so that its head is along `up`.
    pub fn set_up(&mut self, up: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(CharacterEdit::SetUp(up.into().into()))
    }

    /// Sets the steepest ground that it climbs and stands on, in radians from 0 to 1.5.
    pub fn set_max_slope(&mut self, max_slope: f32) -> Result<()> {
        self.edit(CharacterEdit::SetMaxSlope(max_slope))
    }

    /// Sets the highest ledge that it walks onto, in metres.
    pub fn set_step_height(&mut self, step_height: f32) -> Result<()> {
        self.edit(CharacterEdit::SetStepHeight(step_height))
    }

    /// Sets how far it is pulled down to stay on the ground, in metres.
    pub fn set_snap_distance(&mut self, snap_distance: f32) -> Result<()> {
        self.edit(CharacterEdit::SetSnapDistance(snap_distance))
    }

    /// Sets the factor on gravity, from 0 to 1000. At 0 it flies.
    pub fn set_gravity_scale(&mut self, gravity_scale: f32) -> Result<()> {
        self.edit(CharacterEdit::SetGravityScale(gravity_scale))
    }

    /// Sets the mass with which it weighs on a dynamic body, in kg.
    pub fn set_mass(&mut self, mass: f32) -> Result<()> {
        self.edit(CharacterEdit::SetMass(mass))
    }

    /// Sets the largest force with which it pushes dynamic bodies, in newtons.
    pub fn set_push_force(&mut self, push_force: f32) -> Result<()> {
        self.edit(CharacterEdit::SetPushForce(push_force))
    }

    /// Sets what blocks it, and which sensors see it.
    pub fn set_filter(&mut self, filter: CollisionFilter) -> Result<()> {
        self.edit(CharacterEdit::SetFilter(filter))
    }

    /// Takes it out of the simulation and of queries, or puts it back.
    pub fn set_enabled(&mut self, enabled: bool) -> Result<()> {
        self.edit(CharacterEdit::SetEnabled(enabled))
    }

    /// Sets the game's own number.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<()> {
        self.edit(CharacterEdit::SetUserData(user_data))
    }
}
