//! The calls of [`World`] for fields.

use anyphys_core::validate;
use glam::Vec3;

use super::Fields;
use crate::recording::Call;
use crate::{Field, FieldDesc, FieldEdit, FieldId, FieldMut, FieldView, Result, World};

impl World {
    /// Creates a zone of gravity or wind, and wakes what it could move.
    pub fn create_field(&mut self, desc: FieldDesc) -> Result<FieldId> {
        self.change(desc, Call::CreateField, Fields::create)
    }

    /// Removes a field, and wakes what it held.
    pub fn remove_field(&mut self, id: FieldId) -> Result<()> {
        self.change(id, Call::RemoveField, Fields::remove)
    }

    /// A field, to read.
    pub fn field(&self, id: FieldId) -> Result<Field<'_>> {
        self.areas().fields.records.get(id).map(|_| FieldView { world: self, id })
    }

    /// A field, to read and change.
    pub fn field_mut(&mut self, id: FieldId) -> Result<FieldMut<'_>> {
        self.field(id).map(drop).map(|()| FieldView { world: self, id })
    }

    /// Every field, in the order of their ids.
    pub fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        self.areas().fields.records.iter().map(move |(id, _)| FieldView { world: self, id })
    }

    /// The gravity at a point in m/s², of the world and all its fields, whatever their masks.
    pub fn gravity_at(&self, point: impl Into<[f32; 3]>) -> Result<Vec3> {
        validate::position("point", point).map(|at| {
            self.areas().fields.at(at, u32::MAX, self.gravity()).gravity.unwrap_or(self.gravity())
        })
    }

    /// The velocity of the air at a point in m/s, of all winds, whatever their masks.
    pub fn wind_at(&self, point: impl Into<[f32; 3]>) -> Result<Vec3> {
        validate::position("point", point)
            .map(|at| self.areas().fields.at(at, u32::MAX, self.gravity()).air.velocity)
    }

    /// For [`FieldMut::edit`].
    pub(super) fn edit_field(&mut self, id: FieldId, edit: FieldEdit) -> Result<()> {
        self.change(
            edit,
            |edit| Call::EditField(id, edit),
            |area: &mut Fields, rigid, others, edit| area.edit(rigid, others, id, edit),
        )
    }
}
