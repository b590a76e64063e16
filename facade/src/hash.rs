//! The state hash. Descriptors are hashed in the form in which they are saved, and each record is
//! taken apart field by field, so no new field can be left out unnoticed.

use anyphys_core::internal::Id;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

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

    pub(crate) fn finish(mut self) -> u64 {
        self.digest.update(&self.waiting);
        self.digest.digest()
    }
}
