//! Refuses a step in which thousands of bodies lie in one another. Every engine would take seconds
//! and gigabytes over their pairs, and none can be stopped halfway.

use anyphys_core::internal::Id;

use crate::backend::Backend;
use crate::rigid::RigidState;
use crate::store::SlotSet;
use crate::{BodyId, ColliderId, Error, Result};

/// Pairs are weighed in sixteenths: one that only has overlapping bounds costs an engine little.
const DEEP_PAIR: u64 = 16;
/// The weight that a collider brings for free. In a dense pack it has 26 shallow neighbours.
const FREE_WEIGHT: u64 = 64;
/// One collider in this many is looked at first.
const SAMPLING: u32 = 32;

/// The bodies that the game has put somewhere since the last step. Steps themselves keep bodies apart.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placed(SlotSet);

impl Placed {
    #[inline]
    pub(crate) fn add(&mut self, body: BodyId) {
        self.0.set(body.index(), true);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.len() == 0
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn check<'a>(
        &self,
        state: &RigidState,
        backend: impl Fn() -> &'a dyn Backend,
    ) -> Result<()> {
        let most_pairs = 4 * u64::from(state.desc.max_contacts.max(65_536));
        let bodies = self.0.iter().filter_map(|slot| Some(state.bodies.records.at(slot)?.1));
        let colliders = bodies.filter(|body| body.is_simulated()).flat_map(|body| &body.colliders);
        let colliders = colliders.copied();
        if colliders.clone().count() as u64 * state.colliders.len() as u64 <= most_pairs {
            return Ok(());
        }
        // Each pair is met from both sides.
        let limit = 2 * most_pairs * DEEP_PAIR;
        let first_past = |colliders: &mut dyn Iterator<Item = ColliderId>, limit: u64| {
            let mut total = 0;
            for id in colliders {
                total += self.weight(state, backend(), id).saturating_sub(FREE_WEIGHT);
                if total > limit {
                    return Some(id);
                }
            }
            None
        };
        // Fibonacci hashing spreads the samples over any regular pattern of creation.
        let is_sampled =
            |id: &ColliderId| id.index().wrapping_mul(0x9e37_79b9) < u32::MAX / SAMPLING;
        let suspect =
            first_past(&mut colliders.clone().filter(is_sampled), limit / u64::from(2 * SAMPLING));
        let Some(id) = suspect.and_then(|_| first_past(&mut colliders.clone(), limit)) else {
            return Ok(());
        };
        let reason = format_args!(
            "more than {most_pairs} pairs of colliders lie in one another, as those of body {} do at {}; \
             spread the bodies out, or raise `max_contacts`",
            state.colliders[id].body,
            state.collider_pose(id).position,
        );
        Err(Error::not_allowed("step", reason))
    }

    /// The weight of a collider's pairs. Those that no other placed body counts too count twice.
    fn weight(&self, state: &RigidState, backend: &dyn Backend, id: ColliderId) -> u64 {
        let (own, bounds, mut weight) = (&state.colliders[id], state.collider_bounds(id), 0);
        let girth =
            |id: ColliderId| state.colliders[id].desc.shape.bounds().half_extents().min_element();
        backend.colliders_near(&bounds, &mut |slot| {
            let Some((other_id, other)) = state.colliders.at(slot.0) else { return };
            let other_bounds = state.collider_bounds(other_id);
            if other.body == own.body || !other_bounds.intersects(&bounds) {
                return;
            }
            let is_deep = bounds.center().distance(other_bounds.center())
                < 0.9 * (girth(id) + girth(other_id))
                && !(own.desc.sensor || other.desc.sensor)
                && own.desc.filter.allows(&other.desc.filter);
            let is_counted = self.0.contains(other.body.index())
                && state.bodies.records[other.body].is_simulated();
            weight += if is_deep { DEEP_PAIR } else { 1 } * if is_counted { 1 } else { 2 };
        });
        weight
    }
}
