//! The state hash.

use anyphys_core::internal::Id;
use glam::Vec3;
use xxhash_rust::xxh3::Xxh3Default;

use super::{EXTENSIONS, World};
use crate::Pose;

/// Hashes values the same way on every platform.
pub(crate) struct StateHasher(Xxh3Default);

impl StateHasher {
    pub(crate) fn number(&mut self, number: impl Into<u64>) {
        self.0.update(&number.into().to_le_bytes());
    }

    pub(crate) fn floats(&mut self, floats: &[f32]) {
        for float in floats {
            // Adding zero makes -0 and 0 one value.
            self.0.update(&(float + 0.0).to_le_bytes());
        }
    }

    pub(crate) fn vector(&mut self, vector: Vec3) {
        self.floats(&vector.to_array());
    }

    pub(crate) fn pose(&mut self, pose: &Pose) {
        self.vector(pose.position);
        self.floats(&pose.rotation.to_array());
    }

    /// An id without its world's tag.
    pub(crate) fn id(&mut self, id: impl Id) {
        self.number(u64::from(id.index()) << 16 | u64::from(id.parts().generation));
    }
}

impl World {
    /// A hash of the simulation's state, for finding the step at which two runs part.
    ///
    /// Two worlds that got the same calls on the same engine and build have the same hash. It
    /// covers every object's motion and settings, but not the engine's caches. It takes time in
    /// proportion to the world's size, and may differ between versions of anyphys.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher(Xxh3Default::new());
        hasher.vector(self.gravity());
        self.state.bodies.hash(&mut hasher);
        self.state.ignored.hash(&mut hasher);
        for (id, collider) in self.state.colliders.iter() {
            hasher.id(id);
            collider.hash(&mut hasher);
        }
        for extension in EXTENSIONS {
            extension.hash(self, &mut hasher);
        }
        hasher.0.digest()
    }
}
