//! Jolt's body ids, handed out here so that they depend only on state that can be copied.

/// An id is an index in its low 23 bits, and above them a count of the uses of that index.
const INDEX_BITS: u32 = 23;

/// The ids that are free. Contacts are solved in an order that follows from their bodies' ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct BodyIds {
    /// The last one freed is taken first. Jolt's own free list runs the same way, so it finds the
    /// index at its head and does not search.
    free: Vec<u32>,
    fresh: u32,
}

impl BodyIds {
    /// An id for `CreateBodyWithID`.
    pub(crate) fn take(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.fresh += 1;
            self.fresh - 1
        })
    }

    /// Frees the id of a destroyed body. Its index returns with the next count, so that the new
    /// body inherits no cached contact.
    pub(crate) fn release(&mut self, id: u32) {
        self.free.push(id.wrapping_add(1 << INDEX_BITS) & (u32::MAX >> 1));
    }

    /// The freed ids, in the order in which they are taken.
    pub(crate) fn upcoming(&self) -> impl Iterator<Item = u32> {
        self.free.iter().rev().copied()
    }

    /// Makes `id` the next that is taken: to undo a [`take`](Self::take), or to bring a body back.
    pub(crate) fn put_back(&mut self, id: u32) {
        self.free.push(id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_returns_with_a_new_count_and_never_the_broad_phase_bit() {
        let mut ids = BodyIds::default();
        assert_eq!([ids.take(), ids.take()], [0, 1]);
        let mut id = 1;
        for uses in 1..600 {
            ids.release(id);
            id = ids.take();
            assert_eq!(id, ((uses % 256) << INDEX_BITS) | 1);
        }
    }
}
