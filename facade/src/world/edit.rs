//! Changes to a world as a whole.

use anyphys_core::validate;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{AsBackend, EXTENSIONS, World};
use crate::body::Drive;
use crate::recording::Call;
use crate::{BodyId, Capability, Error, Result};

/// The nearest point that a snapshot can hold. Only what is disabled can get further out.
pub(crate) fn storable(point: Vec3) -> Vec3 {
    let limit = Vec3::splat(validate::MAX_COORDINATE);
    point.clamp(-limit, limit)
}

/// A change to a world as a whole, as data. Each is the [`World`] method of its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum WorldEdit {
    /// [`World::set_gravity`].
    SetGravity(Vec3),
    /// [`World::set_substeps`].
    SetSubsteps(u32),
    /// [`World::shift_origin`].
    ShiftOrigin(Vec3),
    /// [`World::set_pair_ignored`].
    SetPairIgnored(BodyId, BodyId, bool),
}

impl World {
    /// Sets gravity, in m/s², and wakes every body.
    pub fn set_gravity(&mut self, gravity: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(WorldEdit::SetGravity(gravity.into().into()))
    }

    /// Sets into how many equal parts each step is split, from 1 to 64.
    pub fn set_substeps(&mut self, substeps: u32) -> Result<()> {
        self.edit(WorldEdit::SetSubsteps(substeps))
    }

    /// Moves the origin to the point `offset`, which is subtracted from every position, so that a
    /// large world stays precise near the player. Nothing wakes and no contact ends. It is refused
    /// when it would put an object or a target beyond the world's extent. What is disabled gets at
    /// most 1e7 m away.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(WorldEdit::ShiftOrigin(offset.into().into()))
    }

    /// Sets whether two bodies pass through each other and stay unseen by each other's sensors.
    /// It holds until it is unset or one of them is removed.
    pub fn set_pair_ignored(&mut self, first: BodyId, second: BodyId, ignored: bool) -> Result<()> {
        self.edit(WorldEdit::SetPairIgnored(first, second, ignored))
    }

    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: WorldEdit) -> Result<()> {
        if self.is_recording() {
            return self.record(Call::EditWorld(edit));
        }
        match edit {
            WorldEdit::SetGravity(gravity) => self.change_gravity(gravity),
            WorldEdit::SetSubsteps(substeps) => {
                self.state.desc.substeps = validate::in_range("substeps", substeps, 1..=64)?;
                Ok(())
            }
            WorldEdit::ShiftOrigin(offset) => self.move_origin(offset),
            WorldEdit::SetPairIgnored(first, second, ignored) => {
                self.ignore_pair(first, second, ignored)
            }
        }
    }

    fn change_gravity(&mut self, gravity: Vec3) -> Result<()> {
        if validate::acceleration("gravity", gravity)? == self.gravity() {
            return Ok(());
        }
        self.state.desc.gravity = gravity;
        self.backend.get_mut().set_gravity(gravity);
        let bodies: Vec<_> = self.state.bodies.records.iter().map(|(id, _)| id).collect();
        bodies.into_iter().try_for_each(|body| self.wake_body(body))?;
        self.extensions(|extension, world| extension.gravity_changed(world))
    }

    fn move_origin(&mut self, offset: Vec3) -> Result<()> {
        self.require(Capability::OriginShift)?;
        validate::position("offset", offset)?;
        for (id, body) in self.state.bodies.records.iter().filter(|(_, body)| body.enabled) {
            if self.check_inside("offset", body.pose.position - offset).is_err() {
                let allowed = format_args!("small enough to leave {id:?} in the world's extent");
                return Err(Error::invalid("offset", offset, allowed));
            }
        }
        let targets = self.state.bodies.drives.values().filter_map(|drive| match drive {
            Drive::Toward(target) => Some(target.position),
            Drive::Arrived => None,
        });
        let areas = EXTENSIONS.into_iter().filter_map(|area| area.occupied(self));
        let mut points = targets.chain(areas.flat_map(|bounds| [bounds.min, bounds.max]));
        if points.any(|point| self.check_inside("offset", point - offset).is_err()) {
            let allowed =
                "small enough to leave every character, soft body and target in the world's extent";
            return Err(Error::invalid("offset", offset, allowed));
        }
        self.backend.get_mut().shift_origin(offset)?;
        self.state.bodies.shift_origin(offset);
        self.state.contacts.shift_origin(offset);
        self.state.tell_corrections(|corrections| corrections.origin_shifted(offset));
        self.state.refit_sensors();
        self.extensions(|extension, world| extension.shift_origin(world, offset))
    }
}
