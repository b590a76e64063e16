//! The call of [`World`] that draws it.

use crate::{DebugLine, DebugOptions, World};

impl World {
    /// Replaces `lines` with a drawing of the world, the same on every engine. Disabled bodies are
    /// left out.
    pub fn debug_lines(&self, options: &DebugOptions, lines: &mut Vec<DebugLine>) {
        super::draw(self.rigid(), self.areas(), options, lines);
    }
}
