//! The depth of an overlap between two convex shapes.
//!
//! Parry's search (`EPA::closest_points`) can stop early or give up where faces are nearly aligned,
//! and then reports a miss or a wrong depth. Any answer can be checked, since the depth along a
//! direction `n` follows from the shapes' furthest points along `n` and `-n`. One that fails the
//! check is sought again from a slightly different pose.

use glam::{Quat, Vec3};
use parry3d::math::Pose;
use parry3d::query::Contact;
use parry3d::query::details::contact_support_map_support_map_with_params;
use parry3d::query::gjk::{GJKResult, VoronoiSimplex};
use parry3d::shape::SupportMap;

/// A direction about and along which no shape is likely to be symmetric.
const SKEW: Vec3 = Vec3::new(0.3, 0.5, 0.7);
/// How far each try turns the second shape, in radians. It moves by as many times its size.
const NUDGES: [f32; 6] = [0.0, 2e-4, -5e-4, 1e-3, -3e-3, 1e-2];
/// By what share of the second shape's size a depth may be off.
const TOLERANCE: f32 = 1e-4;
/// The least size, in metres, at which the search runs. Its tolerances are absolute.
const LEAST_SIZE: f32 = 2.0;

/// A shape, larger by a factor.
struct Enlarged<'a>(&'a dyn SupportMap, f32);

impl SupportMap for Enlarged<'_> {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        self.0.local_support_point(direction) * self.1
    }
}

/// The contact of `second`, at `pose` in the frame of `first`, if their gap is at most `reach`.
#[expect(clippy::wildcard_enum_match_arm, reason = "the enum is parry's")]
pub fn convex_contact(
    pose: &Pose,
    first: &dyn SupportMap,
    second: &dyn SupportMap,
    reach: f32,
) -> Option<Contact> {
    let gap_along = |normal: Vec3| {
        (second.support_point(pose, -normal) - first.local_support_point(normal)).dot(normal)
    };
    let size_of = |shape: &dyn SupportMap| {
        shape.local_support_point(SKEW).distance(shape.local_support_point(-SKEW))
    };
    let size = size_of(second);
    let scale = (LEAST_SIZE / size.max(size_of(first))).max(1.0);
    let mut best: Option<Contact> = None;
    for nudge in NUDGES {
        let beside = Pose::from_parts(
            (pose.translation + SKEW * (nudge * size)) * scale,
            pose.rotation * Quat::from_scaled_axis(SKEW * nudge),
        );
        let slack = 2.0 * nudge.abs() * size;
        let found = contact_support_map_support_map_with_params(
            &beside,
            &Enlarged(first, scale),
            &Enlarged(second, scale),
            (reach + slack) * scale,
            &mut VoronoiSimplex::new(),
            None,
        );
        match found {
            GJKResult::NoIntersection(axis) if gap_along(axis.normalize_or_zero()) > reach => break,
            GJKResult::ClosestPoints(point, other, normal) if normal.is_normalized() => {
                let (point, other, gap) = (point / scale, other / scale, gap_along(normal));
                if best.is_none_or(|best| gap > best.dist) {
                    let on_second = pose.inverse_transform_point(point + normal * gap);
                    let back = pose.rotation.inverse() * -normal;
                    best = Some(Contact::new(point, on_second, normal, back, gap));
                }
                let error = (other - point).dot(normal) - gap;
                if gap > reach || error.abs() <= TOLERANCE * size + slack {
                    return best.filter(|contact| contact.dist <= reach);
                }
            }
            _ => {}
        }
    }
    None
}
