//! Pairs of colliders, found by body.

use std::collections::BTreeSet;

use crate::backend::{BodySlot, ColliderSlot};

pub(crate) type ColliderPair = [ColliderSlot; 2];

/// Lists each pair under both of its bodies. A tree, because a floor can be in thousands.
#[derive(Clone, Debug, Default)]
pub(crate) struct PairIndex(BTreeSet<(BodySlot, ColliderPair)>);

impl PairIndex {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn contains(&self, body: BodySlot, pair: ColliderPair) -> bool {
        self.0.contains(&(body, pair))
    }

    pub(crate) fn insert(&mut self, bodies: [BodySlot; 2], pair: ColliderPair) {
        self.0.extend(bodies.map(|body| (body, pair)));
    }

    pub(crate) fn remove(&mut self, bodies: [BodySlot; 2], pair: ColliderPair) {
        for body in bodies {
            self.0.remove(&(body, pair));
        }
    }

    /// Every pair, once for each of its bodies.
    pub(crate) fn all(&self) -> impl Iterator<Item = ColliderPair> {
        self.0.iter().map(|&(_, pair)| pair)
    }

    /// The pairs of a body, in order.
    pub(crate) fn of(&self, body: BodySlot) -> impl Iterator<Item = ColliderPair> {
        let range = (body, [ColliderSlot(0); 2])..=(body, [ColliderSlot(u32::MAX); 2]);
        self.0.range(range).map(|&(_, pair)| pair)
    }
}
