//! Reading and changing a field.

use std::fmt::{self, Debug};
use std::ops::Deref;

use super::FieldRecord;
use crate::{FieldDesc, FieldEdit, FieldId, FieldKind, Pose, Result, World};

/// A field whose id was checked: a [`Field`] to read, or a [`FieldMut`] to read and change.
#[derive(Clone, Copy)]
pub struct FieldView<W> {
    pub(super) world: W,
    pub(super) id: FieldId,
}

/// A field to read, from [`World::field`].
pub type Field<'world> = FieldView<&'world World>;
/// A field to read and change, from [`World::field_mut`].
pub type FieldMut<'world> = FieldView<&'world mut World>;

impl<W: Deref<Target = World>> FieldView<W> {
    fn record(&self) -> &FieldRecord {
        &self.world.areas().fields.records[self.id]
    }

    /// Its id.
    pub fn id(&self) -> FieldId {
        self.id
    }

    /// Its present settings.
    pub fn desc(&self) -> FieldDesc {
        self.record().desc.clone()
    }
}

/// Each change wakes what the field could move, before and after.
impl FieldMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: FieldEdit) -> Result<()> {
        self.world.edit_field(self.id, edit)
    }

    /// Replaces all its settings.
    pub fn set_desc(&mut self, desc: FieldDesc) -> Result<()> {
        self.edit(FieldEdit::SetDesc(desc))
    }

    /// Sets what it does, as for a gust.
    pub fn set_kind(&mut self, kind: FieldKind) -> Result<()> {
        self.edit(FieldEdit::SetKind(kind))
    }

    /// Moves it, in world space.
    pub fn set_pose(&mut self, pose: impl Into<Pose>) -> Result<()> {
        self.edit(FieldEdit::SetPose(pose.into()))
    }

    /// Switches it on or off.
    pub fn set_enabled(&mut self, enabled: bool) -> Result<()> {
        self.edit(FieldEdit::SetEnabled(enabled))
    }
}

impl<W: Deref<Target = World>> Debug for FieldView<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(formatter)
    }
}
