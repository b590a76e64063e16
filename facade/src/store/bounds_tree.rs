//! Things by slot, found by where they are.

use std::sync::Arc;

use anyphys_core::internal::SharedSlotMap;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::Bvh;

use crate::Bounds;
use crate::backend::Slot;

/// A tree of boxes that are somewhat too large, so that a moving thing is seldom reinserted.
#[derive(Clone, Debug)]
pub(crate) struct BoundsTree<S: Slot> {
    /// Shared with checkpoints until a box changes.
    leaves: Arc<Leaves>,
    /// Each with its leaf.
    boxes: SharedSlotMap<S, (Bounds, u32)>,
}

/// They are numbered densely, since the tree keeps a table as long as the highest number.
#[derive(Clone, Debug, Default)]
struct Leaves {
    tree: Bvh,
    slots: Vec<u32>,
    free: Vec<u32>,
}

impl<S: Slot> Default for BoundsTree<S> {
    fn default() -> Self {
        Self { leaves: Arc::default(), boxes: SharedSlotMap::default() }
    }
}

impl<S: Slot> BoundsTree<S> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.leaves.slots.len() == self.leaves.free.len()
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = S> {
        self.boxes.iter().map(|(slot, _)| slot)
    }

    /// Gives it a box that is `slack` metres larger than `bounds`, unless its own still holds them.
    pub(crate) fn update(&mut self, slot: S, bounds: &Bounds, slack: f32) {
        if self.boxes.get(slot).is_none_or(|(loose, _)| loose.union(bounds) != *loose) {
            let loose = bounds.grown(slack);
            self.remove(slot);
            let Leaves { tree, slots, free } = Arc::make_mut(&mut self.leaves);
            let leaf = free.pop().unwrap_or_else(|| {
                slots.push(0);
                slots.len() as u32 - 1
            });
            slots[leaf as usize] = slot.index() as u32;
            tree.insert(Aabb::new(loose.min, loose.max), leaf);
            self.boxes.insert(slot, (loose, leaf));
        }
    }

    pub(crate) fn remove(&mut self, slot: S) {
        if let Some((_, leaf)) = self.boxes.remove(slot) {
            let leaves = Arc::make_mut(&mut self.leaves);
            leaves.tree.remove(leaf);
            leaves.free.push(leaf);
        }
    }

    /// Visits the index of each slot that may reach into `bounds`, in any order.
    #[inline]
    pub(crate) fn near(&self, bounds: &Bounds, mut visit: impl FnMut(u32)) {
        let Leaves { tree, slots, .. } = &*self.leaves;
        let bounds = Aabb::new(bounds.min, bounds.max);
        tree.intersect_aabb(&bounds).for_each(|leaf| visit(slots[leaf as usize]));
    }
}
