//! What an engine does for characters.

/// The characters of an engine.
pub trait CharacterBackend {}
