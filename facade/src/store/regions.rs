//! Things by slot that may be endless, found by where they are.

use smallvec::SmallVec;

use super::{BoundsTree, SlotSet};
use crate::Bounds;
use crate::backend::BodySlot;

#[derive(Clone, Debug, Default)]
pub(crate) struct Regions {
    /// Any type of slot serves the tree.
    bounded: BoundsTree<BodySlot>,
    endless: SlotSet,
}

impl Regions {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.bounded.is_empty() && self.endless.len() == 0
    }

    /// With no bounds it is everywhere.
    pub(crate) fn insert(&mut self, slot: u32, bounds: Option<Bounds>) {
        self.remove(slot);
        match bounds {
            Some(bounds) => self.bounded.update(BodySlot(slot), &bounds, 0.0),
            None => self.endless.set(slot, true),
        }
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        self.bounded.remove(BodySlot(slot));
        self.endless.set(slot, false);
    }

    /// The slots that may reach into a box, in order.
    #[inline]
    pub(crate) fn near(&self, bounds: impl FnOnce() -> Bounds) -> SmallVec<[u32; 8]> {
        let mut slots = SmallVec::new();
        self.endless.iter().for_each(|slot| slots.push(slot));
        if !self.bounded.is_empty() {
            self.bounded.near(&bounds(), |slot| slots.push(slot));
            slots.sort_unstable();
        }
        slots
    }

    pub(crate) fn len(&self) -> usize {
        self.bounded.slots().count() + self.endless.len()
    }
}
