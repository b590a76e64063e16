//! What must hold of rigid bodies between steps.

use super::collider::ShortUserData;
use super::{Rigid, collider_slot};
use crate::Bounds;

/// Further out than this, in metres, an engine's bounds are too coarse to compare.
const COMPARABLE: f32 = 1e3;

impl Rigid {
    /// Panics if a store contradicts another, or the engine. It makes queries.
    pub(crate) fn validate(&self) {
        self.bodies.validate();
        self.colliders.validate();
        self.ignored.validate(&self.bodies);
        self.validate_contacts();
        self.validate_sensors();
        let mut listed = 0;
        for (id, body) in self.bodies.iter() {
            listed += body.colliders.len();
            let is_own = |&collider| {
                let names = self.colliders.get(collider).map(|it| (it.body, it.body_user_data));
                names.is_ok_and(|names| names == (id, ShortUserData::of(body)))
            };
            assert!(
                body.colliders.iter().all(is_own),
                "{id:?} lists a collider that is not its own"
            );
        }
        assert_eq!(listed, self.colliders.len(), "a collider has no body");
        self.validate_engine();
    }

    /// The engine has each body that just moved where the world has it, and none that is disabled.
    fn validate_engine(&self) {
        for (_, body) in self.moved().iter().filter_map(|slot| self.bodies.at(slot)) {
            let Some(&id) = body.colliders.first() else { continue };
            let bounds = self.collider_bounds(id);
            // A flat mesh's box has no thickness, and would miss the engine's by rounding.
            let is_flat = bounds.half_extents().min_element() < 1e-3;
            let bounds = if is_flat { bounds.grown(1e-3) } else { bounds };
            let around = Bounds::around([bounds.min, bounds.max, body.center_of_mass()]);
            if around.is_some_and(|it| it.min.abs().max(it.max.abs()).max_element() < COMPARABLE) {
                let mut is_there = false;
                self.backend()
                    .colliders_near(&bounds, &mut |slot| is_there |= slot == collider_slot(id));
                assert_eq!(is_there, body.enabled, "whether the engine has {id:?} at {bounds:?}");
            }
        }
    }
}
