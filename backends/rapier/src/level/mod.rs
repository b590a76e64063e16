//! The fixed colliders of a large world, kept out of Rapier until something comes near.
//!
//! Rapier's sets and its broad phase can only be copied whole, so whatever is in them adds to the
//! cost of every checkpoint. The level's records are shared with checkpoints instead, and its tree
//! follows them. No result may depend on the shape of that tree.

mod streaming;

use anyphys_core::Result;
use anyphys_core::backend::{BodySlot, ColliderSlot, Slot};
use anyphys_core::internal::SharedSlotMap;
use glam::Vec3;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::Bvh;
use rapier3d::prelude::SharedShape;
use smallvec::SmallVec;

pub(crate) use self::streaming::{Reach, Streaming};
use crate::simulation::EnginePose;

/// Bodies and colliders in slots below this stay in Rapier, so a small world pays nothing for streaming.
const ALWAYS_IN_ENGINE: usize = 128;
/// How much larger than its collider a leaf is, in metres, so that rounding hides no hit.
const LEAF_MARGIN: f32 = 0.04;

pub(crate) fn is_streamed(slot: impl Slot) -> bool {
    slot.index() >= ALWAYS_IN_ENGINE
}

#[derive(Clone)]
struct FixedBody {
    pose: EnginePose,
    /// Those that are streamed.
    colliders: SmallVec<[ColliderSlot; 1]>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct FixedCollider {
    /// In the world.
    pub(crate) pose: EnginePose,
    pub(crate) shape: Geometry,
    pub(crate) on_body: EnginePose,
}

/// A shape that equals only itself.
#[derive(Clone)]
pub(crate) struct Geometry(pub(crate) SharedShape);

impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        std::sync::Arc::ptr_eq(&self.0.0, &other.0.0)
    }
}

impl FixedCollider {
    pub(crate) fn bounds(&self) -> Aabb {
        self.shape.0.compute_aabb(&self.pose).loosened(LEAF_MARGIN)
    }
}

/// Every fixed body but the roots of articulations, and their streamed colliders.
#[derive(Default)]
pub(crate) struct Level {
    bodies: SharedSlotMap<BodySlot, FixedBody>,
    colliders: SharedSlotMap<ColliderSlot, FixedCollider>,
    /// Its leaves are the slots of `colliders`.
    tree: Bvh,
}

/// A clone has no tree, and serves only to [`restore`](Level::restore) from.
impl Clone for Level {
    fn clone(&self) -> Self {
        Self { bodies: self.bodies.clone(), colliders: self.colliders.clone(), tree: Bvh::new() }
    }
}

impl Level {
    #[inline]
    pub(crate) fn tree(&self) -> &Bvh {
        &self.tree
    }

    pub(crate) fn pose(&self, body: BodySlot) -> Option<EnginePose> {
        Some(self.bodies.get(body)?.pose)
    }

    #[inline]
    pub(crate) fn collider(&self, slot: ColliderSlot) -> Option<&FixedCollider> {
        self.colliders.get(slot)
    }

    pub(crate) fn colliders_of(&self, body: BodySlot) -> &[ColliderSlot] {
        self.bodies.get(body).map_or(&[], |body| &body.colliders)
    }

    pub(crate) fn add_body(&mut self, slot: BodySlot, pose: EnginePose) {
        self.bodies.insert(slot, FixedBody { pose, colliders: SmallVec::new() });
    }

    /// Returns the streamed colliders that went with it.
    pub(crate) fn remove_body(&mut self, slot: BodySlot) -> SmallVec<[ColliderSlot; 1]> {
        let colliders = self.bodies.remove(slot).map(|body| body.colliders).unwrap_or_default();
        colliders.iter().for_each(|&collider| self.set(collider, None));
        colliders
    }

    pub(crate) fn move_body(&mut self, slot: BodySlot, pose: EnginePose) {
        let Some(body) = self.bodies.get_mut(slot) else { return };
        body.pose = pose;
        for slot in body.colliders.clone() {
            let moved =
                |old: &FixedCollider| FixedCollider { pose: pose * old.on_body, ..old.clone() };
            self.set(slot, self.colliders.get(slot).map(moved));
        }
    }

    /// Adds a collider, or replaces its shape.
    pub(crate) fn put_collider(
        &mut self,
        body: BodySlot,
        slot: ColliderSlot,
        shape: SharedShape,
        on_body: EnginePose,
    ) -> Result<()> {
        let pose = self.bodies.find(body)?.pose * on_body;
        if !self.colliders.contains(slot)
            && let Some(body) = self.bodies.get_mut(body)
        {
            body.colliders.push(slot);
        }
        self.set(slot, Some(FixedCollider { pose, shape: Geometry(shape), on_body }));
        Ok(())
    }

    pub(crate) fn remove_collider(&mut self, body: BodySlot, slot: ColliderSlot) {
        if self.colliders.contains(slot)
            && let Some(body) = self.bodies.get_mut(body)
            && let Some(index) = body.colliders.iter().rposition(|&other| other == slot)
        {
            body.colliders.swap_remove(index);
            self.set(slot, None);
        }
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        for (slot, body) in self.bodies.clone().iter() {
            let translation = body.pose.translation - offset;
            self.move_body(slot, EnginePose::from_parts(translation, body.pose.rotation));
        }
    }

    /// Becomes what `saved` was cloned from.
    pub(crate) fn restore(&mut self, saved: &Self) {
        for slot in self.colliders.changed_from(&saved.colliders) {
            if self.colliders.get(slot) != saved.colliders.get(slot) {
                self.set_leaf(slot, saved.colliders.get(slot));
            }
        }
        (self.bodies, self.colliders) = (saved.bodies.clone(), saved.colliders.clone());
    }

    fn set(&mut self, slot: ColliderSlot, collider: Option<FixedCollider>) {
        self.set_leaf(slot, collider.as_ref());
        *self.colliders.entry(slot) = collider;
    }

    fn set_leaf(&mut self, slot: ColliderSlot, collider: Option<&FixedCollider>) {
        self.tree.remove(slot.0);
        let is_finite = |bounds: &Aabb| bounds.mins.is_finite() && bounds.maxs.is_finite();
        if let Some(bounds) = collider.map(FixedCollider::bounds).filter(is_finite) {
            self.tree.insert(bounds, slot.0);
        }
    }
}
