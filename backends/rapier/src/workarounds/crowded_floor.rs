//! Before Rapier adds a pair, it searches all pairs of the collider with the lower index. A floor
//! is usually made first, so a crowd that lands on it at once takes time quadratic in its number.
//! Wide colliders are therefore moved to indices above the others'.
//!
//! In `NarrowPhase::add_pair`.
//! Fails without it: `a_floor_comes_second_in_the_pairs_of_a_crowd`.

use rapier3d::prelude::{ColliderBuilder, ColliderHandle, QueryFilter};

use crate::simulation::{Simulation, collider_slot};

/// The search is short while fewer colliders than this lie on one.
const CROWD: usize = 1024;
/// Free indices are left for this fraction more colliders, so that moves are rare.
const GROWTH: usize = 4;

/// When the colliders' order is next looked at.
#[derive(Clone, Default)]
pub(crate) struct Arrivals {
    since_review: usize,
    room: usize,
}

impl Arrivals {
    pub(crate) fn count_one(&mut self) {
        self.since_review += 1;
    }
}

impl Simulation {
    pub(crate) fn put_floors_last(&mut self) {
        if self.arrivals.since_review < CROWD.max(self.arrivals.room) {
            return;
        }
        let room = self.colliders.len() / GROWTH;
        self.arrivals = Arrivals { since_review: 0, room };
        let (floors, top) = self.floors_below_a_crowd();

        // Rapier hands out the index that was freed last, so those in the way are held meanwhile.
        let blank = ColliderBuilder::ball(1.0).enabled(false).build();
        let mut held = Vec::new();
        for floor in floors {
            // Rapier wakes what touches a removed collider.
            if self.narrow_phase.contact_pairs_with(floor).next().is_some() {
                self.activity.disturb();
            }
            let Some(collider) = self.take_collider(floor) else { continue };
            loop {
                let handle = self.colliders.insert(blank.clone());
                if index(handle) > top + room {
                    self.take_collider(handle);
                    break;
                }
                held.push(handle);
            }
            if let (Some(slot), Some(parent)) = (collider_slot(&collider), collider.parent()) {
                let handle = self.colliders.insert_with_parent(collider, parent, &mut self.bodies);
                self.collider_handles.insert(slot, handle);
                self.refresh_bounds(handle);
            }
        }
        for handle in held.into_iter().rev() {
            self.take_collider(handle);
        }
    }

    /// The colliders that have room for a crowd and may come before one, and the others' highest index.
    fn floors_below_a_crowd(&self) -> (Vec<ColliderHandle>, usize) {
        let tree = self.queries(QueryFilter::new()).bvh;
        let area = |handle| Some(tree.leaf_node(index(handle) as u32)?.aabb().half_area());
        let ours = self.colliders.iter().filter(|(_, collider)| collider_slot(collider).is_some());
        let mut areas = Vec::from_iter(ours.filter_map(|(it, _)| Some((it, area(it)?))));
        if areas.len() < CROWD {
            return Default::default();
        }
        // A cube covers a third of its half area.
        let small = areas.select_nth_unstable_by(CROWD - 1, |a, b| a.1.total_cmp(&b.1)).1.1;
        let (wide, others): (Vec<_>, Vec<_>) =
            areas.into_iter().partition(|&(_, area)| area > small * CROWD as f32 / 3.0);
        let top = others.iter().map(|&(handle, _)| index(handle)).max().unwrap_or(0);
        let mut floors = Vec::from_iter(wide.into_iter().map(|(handle, _)| handle));
        floors.retain(|&handle| index(handle) + CROWD <= top);
        floors.sort_unstable_by_key(|&handle| index(handle));
        (floors, top)
    }
}

fn index(handle: ColliderHandle) -> usize {
    handle.into_raw_parts().0 as usize
}
