//! Queries miss a new or moved collider, since Rapier updates its broad phase only in a step.
//!
//! In `BroadPhaseBvh::update`.
//! Fails without it: `query/sees_every_change`.

use glam::Vec3;
use rapier3d::prelude::{ColliderHandle, QueryFilter};

use crate::Simulation;

/// How far Rapier's broad phase grows a moved collider's bounds, in metres.
const BOUNDS_MARGIN: f32 = 0.04;

impl Simulation {
    /// Shows queries where a collider is now.
    pub(crate) fn refresh_bounds(&mut self, handle: ColliderHandle) {
        let collider = &self.colliders[handle];
        let mut bounds = collider.compute_broad_phase_aabb(&self.parameters, &self.bodies);
        if !(bounds.mins.is_finite() && bounds.maxs.is_finite()) {
            return;
        }
        // Between steps the tree's inner nodes do not cover a leaf's margin, and a move that stays
        // within the leaf is ignored. So a move into the margin is made to leave the leaf.
        let tree = self.queries(QueryFilter::new()).bvh;
        if let Some(leaf) = tree.leaf_node(handle.into_raw_parts().0)
            && leaf.contains_aabb(&bounds)
        {
            let (low, high) = (leaf.mins(), leaf.maxs());
            let near_low = bounds.mins.cmplt(low + BOUNDS_MARGIN);
            let near_high = bounds.maxs.cmpgt(high - BOUNDS_MARGIN);
            bounds.mins = Vec3::select(near_low, low.map(f32::next_down), bounds.mins);
            bounds.maxs = Vec3::select(near_high, high.map(f32::next_up), bounds.maxs);
        }
        self.broad_phase.set_aabb(&self.parameters, handle, bounds);
    }
}
