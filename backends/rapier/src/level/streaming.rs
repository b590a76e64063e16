//! Giving Rapier the level's colliders that a step may touch, and taking the others back.

use anyphys_core::Result;
use anyphys_core::backend::{BodySlot, ColliderSlot, Slot};
use glam::Vec3;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::{QueryFilter, RigidBodyBuilder, RigidBodyHandle};

use crate::body::BodyEntry;
use crate::simulation::{Simulation, user_data};
use crate::soft_body;

/// How far a blow within a step may carry a body, in metres, before its sweep can miss the level. The
/// world's guard against tunnelling covers harder blows.
const MARGIN: f32 = 0.25;
const CCD_MARGIN: f32 = 1.0;
/// How much further the level is fetched, in metres, so that most steps fetch nothing.
const SLACK: f32 = 0.25;
/// Colliders are taken back when they have doubled in number, but not before there are this many.
const FEWEST_TO_EVICT: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Streaming {
    /// The level's colliders that are in Rapier. It may name one twice, or a removed one.
    resident: Vec<ColliderSlot>,
    /// How many were left by the last eviction.
    kept: usize,
    /// The level's colliders that are new or have moved since the last step.
    placed: Vec<ColliderSlot>,
    /// The same of sleeping bodies.
    placed_sleepers: Vec<BodySlot>,
    /// Grows with each change that voids every [`Reach`].
    revision: u64,
}

/// A box within which the whole level is in Rapier.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    bounds: Aabb,
    revision: u64,
}

impl Streaming {
    pub(crate) fn place(&mut self, colliders: &[ColliderSlot]) {
        self.placed.extend(colliders);
        self.revision += u64::from(!colliders.is_empty());
    }

    pub(crate) fn place_sleeper(&mut self, body: BodySlot) {
        if self.placed_sleepers.last() != Some(&body) {
            self.placed_sleepers.push(body);
        }
    }

    pub(crate) fn void_reaches(&mut self) {
        self.revision += 1;
    }
}

impl Simulation {
    /// Readies Rapier for a step of `dt`.
    pub(crate) fn stream_level(&mut self, dt: f32) {
        if self.streaming.resident.len() >= FEWEST_TO_EVICT.max(2 * self.streaming.kept) {
            self.evict();
        }
        if self.level.tree().is_empty() {
            self.streaming.placed.clear();
            self.streaming.placed_sleepers.clear();
            return;
        }
        // A sleeper may be woken within the step, too late to fetch what it rests on.
        for slot in std::mem::take(&mut self.streaming.placed) {
            if self.is_near_motion(slot) {
                self.fetch(slot);
            }
        }
        for body in std::mem::take(&mut self.streaming.placed_sleepers) {
            self.fetch_around(body, dt);
        }
        for index in 0..self.activity.awake().len() {
            self.fetch_around(self.activity.awake()[index], dt);
        }
        for bounds in soft_body::awake_bounds(self, dt) {
            self.fetch_within(&bounds.loosened(MARGIN));
        }
    }

    /// Puts a fixed body into Rapier for good, since more than contacts depend on it.
    pub(crate) fn pin(&mut self, body: BodySlot) -> Result<RigidBodyHandle> {
        let handle = self.fetch_body(body)?;
        self.body_entries.get_mut(body).into_iter().for_each(|entry| entry.is_pinned = true);
        Ok(handle)
    }

    pub(crate) fn fetch_within(&mut self, bounds: &Aabb) {
        let near = self.level.tree().intersect_aabb(bounds).map(ColliderSlot);
        let mut missing = Vec::from_iter(near.filter(|&it| !self.collider_handles.contains(it)));
        missing.sort_unstable();
        missing.into_iter().for_each(|slot| self.fetch(slot));
    }

    fn fetch_around(&mut self, slot: BodySlot, dt: f32) {
        let Some(entry) = self.body_entries.get(slot) else { return };
        let (body, tree) = (&self.bodies[entry.handle], self.queries(QueryFilter::new()).bvh);
        let leaves = body.colliders().iter().filter_map(|it| tree.leaf_node(it.into_raw_parts().0));
        let bounds = leaves.map(|leaf| leaf.aabb()).reduce(|all, one| all.merged(&one));
        let Some(bounds) = bounds.filter(|_| body.is_dynamic()) else { return };

        let inverse_mass = body.mass_properties().effective_inv_mass;
        let way = (body.linvel() + (self.gravity + body.user_force() * inverse_mass) * dt) * dt;
        let turn = (body.angvel().length() * dt).min(1.0) * bounds.half_extents().length();
        // A contact may turn it aside.
        let aside = way.length().min(CCD_MARGIN) + if entry.ccd { CCD_MARGIN } else { MARGIN };
        let swept = Aabb::new(bounds.mins + way.min(Vec3::ZERO), bounds.maxs + way.max(Vec3::ZERO));
        let (needed, revision) = (swept.loosened((turn + aside).max(0.0)), self.streaming.revision);
        if entry.reach.is_some_and(|it| it.revision == revision && it.bounds.contains(&needed)) {
            return;
        }
        let bounds = needed.loosened(SLACK);
        let entry = self.body_entries.get_mut(slot);
        entry.into_iter().for_each(|entry| entry.reach = Some(Reach { bounds, revision }));
        self.fetch_within(&bounds);
    }

    fn fetch(&mut self, slot: ColliderSlot) {
        if !self.collider_handles.contains(slot)
            && let Some(collider) = self.level.collider(slot).cloned()
            && let Some(&surface) = self.rules.surface(slot)
            && let Some(Ok(parent)) = self.rules.body(slot).map(|body| self.fetch_body(body))
        {
            self.attach(slot, parent, collider.shape.0, collider.on_body, &surface);
            self.streaming.resident.push(slot);
        }
    }

    fn fetch_body(&mut self, slot: BodySlot) -> Result<RigidBodyHandle> {
        if let Some(entry) = self.body_entries.get(slot) {
            return Ok(entry.handle);
        }
        let pose = self.level.pose(slot).ok_or_else(|| slot.vacant())?;
        let body = RigidBodyBuilder::fixed().pose(pose).user_data(user_data(slot));
        let handle = self.bodies.insert(body);
        self.body_entries.insert(slot, BodyEntry { is_pinned: false, ..BodyEntry::new(handle) });
        Ok(handle)
    }

    /// Whether a collider of the level is within the margins of something dynamic, awake or not.
    fn is_near_motion(&self, slot: ColliderSlot) -> bool {
        let Some(leaf) = self.level.tree().leaf_node(slot.0) else { return false };
        let around = leaf.aabb().loosened(MARGIN + SLACK);
        let near = self.queries(QueryFilter::new()).bvh.intersect_aabb(&around);
        let mut parents = near.filter_map(|leaf| self.colliders.get_unknown_gen(leaf)?.0.parent());
        parents.any(|body| !(self.bodies[body].is_fixed() || self.bodies[body].is_kinematic()))
    }

    fn evict(&mut self) {
        let mut resident = std::mem::take(&mut self.streaming.resident);
        resident.sort_unstable();
        resident.dedup();
        resident.retain(|&slot| {
            let handle = self.level.collider(slot).and(self.collider_handles.get(slot));
            let (Some(&handle), Some(body)) = (handle, self.rules.body(slot)) else { return false };
            // Rapier would wake the other side of any pair.
            let is_paired = self.narrow_phase.contact_pairs_with(handle).next().is_some();
            if is_paired || self.is_near_motion(slot) {
                return true;
            }
            self.take_collider(handle);
            self.collider_handles.remove(slot);
            let is_idle =
                |it: &BodyEntry| !it.is_pinned && self.bodies[it.handle].colliders().is_empty();
            if self.body_entries.get(body).is_some_and(is_idle) {
                self.take_from_engine(body);
            }
            false
        });
        (self.streaming.kept, self.streaming.resident) = (resident.len(), resident);
        self.streaming.void_reaches();
    }
}
