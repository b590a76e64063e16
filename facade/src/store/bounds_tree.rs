//! Things by slot, found by where they are.

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::Bvh;

use crate::Bounds;
use crate::backend::{Slot, SlotMap};

/// A tree of boxes that are somewhat too large, so that a moving thing is seldom reinserted.
#[derive(Clone, Debug)]
pub(crate) struct BoundsTree<S> {
    tree: Bvh,
    boxes: SlotMap<S, Bounds>,
    len: usize,
}

impl<S: Slot> Default for BoundsTree<S> {
    fn default() -> Self {
        Self { tree: Bvh::default(), boxes: SlotMap::default(), len: 0 }
    }
}

impl<S: Slot> BoundsTree<S> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = S> {
        self.boxes.iter().map(|(slot, _)| slot)
    }

    /// Gives it a box that is `slack` metres larger than `bounds`, unless its own still holds them.
    pub(crate) fn update(&mut self, slot: S, bounds: &Bounds, slack: f32) {
        if self.boxes.get(slot).is_none_or(|loose| loose.union(bounds) != *loose) {
            let loose = bounds.grown(slack);
            self.remove(slot);
            self.tree.insert(Aabb::new(loose.min, loose.max), slot.index() as u32);
            self.boxes.insert(slot, loose);
            self.len += 1;
        }
    }

    pub(crate) fn remove(&mut self, slot: S) {
        if self.boxes.remove(slot).is_some() {
            self.tree.remove(slot.index() as u32);
            self.len -= 1;
        }
    }

    /// Visits the index of each slot that may reach into `bounds`, in any order.
    #[inline]
    pub(crate) fn near(&self, bounds: &Bounds, visit: impl FnMut(u32)) {
        self.tree.intersect_aabb(&Aabb::new(bounds.min, bounds.max)).for_each(visit);
    }
}
