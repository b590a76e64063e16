//! The state hash. Descriptors are hashed in the form in which they are saved, and each record is
//! taken apart field by field, so no new field can be left out unnoticed.

use anyphys_core::internal::Id;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use super::{EXTENSIONS, State, World};

/// Hashes values the same way on every platform.
#[derive(Default)]
pub(crate) struct StateHasher {
    digest: Xxh3Default,
    /// Many short updates would be slow.
    waiting: Vec<u8>,
}

impl StateHasher {
    /// A value that holds no id and no shape.
    pub(crate) fn value(&mut self, value: &impl Serialize) {
        let bytes = postcard::to_extend(value, std::mem::take(&mut self.waiting));
        self.waiting = bytes.expect("descriptors know the lengths of their lists");
        if self.waiting.len() >= 4096 {
            self.digest.update(&self.waiting);
            self.waiting.clear();
        }
    }

    /// An id without its world's tag.
    pub(crate) fn id(&mut self, id: impl Id) {
        self.value(&(id.index(), id.parts().generation));
    }

    fn finish(mut self) -> u64 {
        self.digest.update(&self.waiting);
        self.digest.digest()
    }
}

impl World {
    /// A hash of the simulation's state, for finding the step at which two runs part.
    ///
    /// Two worlds that got the same calls on the same engine and build have the same hash. It
    /// covers every object's motion and settings, but not the engine's caches, user data or the
    /// choice of events. It takes time in proportion to the world's size, and may differ between
    /// versions of anyphys.
    pub fn state_hash(&self) -> u64 {
        let State {
            desc,
            clock,
            bodies,
            colliders,
            ignored,
            // Each area hashes its own.
            joints: _,
            articulations: _,
            characters: _,
            vehicles: _,
            soft_bodies: _,
            // What is only reported, and a cache.
            contacts: _,
            sensors: _,
            events: _,
            corrections: _,
        } = &self.state;
        let mut hasher = StateHasher::default();
        hasher.value(&(desc.gravity, clock.carried));
        bodies.hash(&mut hasher);
        ignored.hash(&mut hasher);
        for (id, collider) in colliders.iter() {
            hasher.id(id);
            collider.hash(&mut hasher);
        }
        for extension in EXTENSIONS {
            extension.hash(self, &mut hasher);
        }
        hasher.finish()
    }
}
