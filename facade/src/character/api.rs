//! The calls of [`World`] for characters.

use super::Characters;
use crate::recording::Call;
use crate::{
    Character, CharacterDesc, CharacterEdit, CharacterId, CharacterMut, CharacterView, Result,
    World,
};

impl World {
    /// Creates a character. Queries see it at once, and it counts toward the world's `max_bodies`.
    pub fn create_character(&mut self, desc: CharacterDesc) -> Result<CharacterId> {
        self.change(desc, Call::CreateCharacter, Characters::create)
    }

    /// Removes a character. Its contacts and sensor visits end in the next step's events.
    pub fn remove_character(&mut self, id: CharacterId) -> Result<()> {
        self.change(id, Call::RemoveCharacter, Characters::remove)
    }

    /// A character, to read.
    pub fn character(&self, id: CharacterId) -> Result<Character<'_>> {
        self.areas().characters.records.get(id).map(|_| CharacterView { world: self, id })
    }

    /// A character, to read and change.
    pub fn character_mut(&mut self, id: CharacterId) -> Result<CharacterMut<'_>> {
        self.character(id).map(drop).map(|()| CharacterView { world: self, id })
    }

    /// Every character, enabled or not, in the order of their ids.
    pub fn characters(&self) -> impl Iterator<Item = Character<'_>> {
        self.areas().characters.records.iter().map(move |(id, _)| CharacterView { world: self, id })
    }

    /// How many characters there are, enabled or not.
    pub fn character_count(&self) -> usize {
        self.areas().characters.records.len()
    }

    /// For [`CharacterMut::edit`].
    pub(super) fn edit_character(&mut self, id: CharacterId, edit: CharacterEdit) -> Result<()> {
        self.change(
            edit,
            |edit| Call::EditCharacter(id, edit),
            |area: &mut Characters, rigid, others, edit| area.edit(rigid, others, id, edit),
        )
    }
}
