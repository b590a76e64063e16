//! The geometry that wind, water and blasts share: what a shape shows to a flow, and what it displaces.

mod immersion;
mod silhouette;

pub(crate) use self::immersion::{Immersion, immerse};
pub(crate) use self::silhouette::{reach_along, silhouette, spin_drag};
use crate::rigid::{BodyRecord, RigidState};
use crate::{ColliderDesc, Pose, Shape};

/// Visits each convex part and each mesh of a body's solid colliders, with its pose in world space.
#[inline]
pub(crate) fn for_each_part(
    state: &RigidState,
    body: &BodyRecord,
    mut visit: impl FnMut(&ColliderDesc, &Shape, Pose),
) {
    for desc in state.solids(body) {
        let pose = body.pose * desc.local_pose();
        if desc.shape.is_convex() {
            visit(desc, &desc.shape, pose);
        } else {
            desc.shape.parts().for_each(|(local, part)| visit(desc, part, pose * local));
        }
    }
}
