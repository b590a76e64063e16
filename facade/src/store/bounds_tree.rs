//! Things by slot, found by where they are.

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::Bvh;

use crate::Bounds;
use crate::backend::{Slot, SlotMap};

/// A tree of boxes that are somewhat too large, so that a moving thing is seldom filed anew.
#[derive(Clone, Debug)]
pub(crate) struct BoundsTree<S> {
    tree: Bvh,
    filed: SlotMap<S, Bounds>,
    len: usize,
}

impl<S: Slot> Default for BoundsTree<S> {
    fn default() -> Self {
        Self { tree: Bvh::default(), filed: SlotMap::default(), len: 0 }
    }
}

impl<S: Slot> BoundsTree<S> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = S> {
        self.filed.iter().map(|(slot, _)| slot)
    }

    /// Gives it a box that is `slack` metres larger than `bounds`, unless its own still holds them.
    pub(crate) fn file(&mut self, slot: S, bounds: &Bounds, slack: f32) {
        if self.filed.get(slot).is_none_or(|filed| filed.union(bounds) != *filed) {
            let loose = bounds.grown(slack);
            self.unfile(slot);
            self.tree.insert(Aabb::new(loose.min, loose.max), slot.index() as u32);
            self.filed.insert(slot, loose);
            self.len += 1;
        }
    }

    pub(crate) fn unfile(&mut self, slot: S) {
        if self.filed.remove(slot).is_some() {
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
