//! A ball whose centre is right over an inner edge can lose its contact with both triangles. Once a
//! normal has been corrected, if only by rounding, Rapier casts a ray along it, which may pass between them.
//!
//! In `contact_manifold_convex_ball`.
//! Fails without it: `shape/roll_on_a_later_floor`.

use rapier3d::parry::query::details::contact_manifold_convex_ball_shapes;
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::ContactManifold;

use crate::simulation::EnginePose;

/// A normal within 0.25° of its face's needs no correction.
const ON_THE_FACE: f32 = 0.99999;

/// Call when a triangle and a ball, in either order, were found not to touch.
pub(crate) fn find_lost_contact(
    pose: &EnginePose,
    [first, second]: [&dyn Shape; 2],
    reach: f32,
    manifold: &mut ContactManifold,
) {
    let Some(face) = first.as_triangle().or(second.as_triangle()).and_then(|it| it.normal()) else {
        return;
    };
    contact_manifold_convex_ball_shapes(pose, first, second, None, None, reach, manifold);
    let normal = if first.as_triangle().is_some() { manifold.local_n1 } else { manifold.local_n2 };
    if normal.dot(face) < ON_THE_FACE {
        manifold.clear();
    }
}
