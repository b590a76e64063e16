//! Telling, on the stage, which contacts are buried in a [seam](crate::seam).

use anyphys_core::Bounds;
use glam::Vec3;
use smallvec::SmallVec;

use crate::body::Body;
use crate::convex::Convex;
use crate::manifold::{Axis, Spots};
use crate::pair::{Member, Pair};
use crate::seam::{Suspect, floor_over};

/// For each piece of a dynamic body, the pieces near it that nothing pushes.
pub(crate) struct Neighbours<'a> {
    pub(crate) of: &'a [SmallVec<[u32; 4]>],
    pub(crate) bodies: &'a [Body],
}

impl Neighbours<'_> {
    /// The normal of a neighbour's face, if a contact is buried in one.
    pub(crate) fn burial(
        &self,
        pair: &Pair,
        members: &[Member],
        axis: &Axis,
        spots: &Spots,
    ) -> Option<Vec3> {
        let [own, visitor] = pair.members.map(|member| &members[member]);
        let near = &self.of[pair.members[1]];
        // A barrel whose lowest line lies just beside a face is nearest to it off that line. Borne
        // there along the face's normal, it would start to roll.
        let is_beside =
            matches!(visitor.piece.convex, Convex::Cylinder { .. } | Convex::Cone { .. })
                && matches!(&spots[..], [spot] if spot.point == axis.witness);
        let is_front =
            !is_beside && own.piece.convex.faces().any(|face| face.normal == axis.normal);
        let is_triangle = matches!(own.piece.convex, Convex::Triangle { .. });
        if is_front && is_triangle || self.bodies[own.body].is_dynamic() || near.len() < 2 {
            return None;
        }
        let is_still = |member: &Member| !self.bodies[member.body].awake;
        let others = || {
            let others = near.iter().filter(|&&other| other as usize != pair.members[0]);
            others.map(|&other| &members[other as usize]).filter(|other| {
                (is_still(own) && is_still(other) || other.body == own.body)
                    && other.surface.one_way.is_none_or(|_| own.surface.one_way.is_some())
            })
        };
        let normal = own.piece.pose.rotation * axis.normal;
        if !matches!(own.piece.convex, Convex::Plane) {
            let floor = others().find_map(|it| floor_over(&own.piece, &it.piece, &visitor.piece));
            if let Some(upward) = floor {
                return (!is_front || upward.dot(normal) < 0.9).then_some(upward);
            }
        }

        let is_shallow = axis.gap > -2.0 * pair.slop;
        let center = visitor.piece.pose.transform_point(visitor.piece.convex.center());
        let mut upward = None;
        for spot in spots {
            let point = own.piece.pose.transform_point(spot.point - axis.normal * spot.gap);
            let suspect = Suspect { point, normal, center, radius: f32::MAX };
            let around = Bounds::new(point, point).grown(point.distance(center).min(0.1));
            let mut others = others().filter(|it| !is_still(it) || it.bounds.intersects(&around));
            upward = Some(others.find_map(|other| {
                let level = || suspect.level_with(&other.piece).filter(|_| is_shallow && !is_front);
                suspect.buried_in(&other.piece, &own.piece).or_else(level)
            })?);
        }
        upward
    }
}
