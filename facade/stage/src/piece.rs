//! Any shape as convex pieces.

use std::ops::ControlFlow;

use anyphys_core::internal::unlisted;
use anyphys_core::{Bounds, Geometry, HeightField, Pose, Shape};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use crate::convex::Convex;
use crate::manifold::Meeting;

/// A convex shape, a part of a compound, or a triangle.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) convex: Convex,
    /// In the frame that its solid is placed in.
    pub(crate) pose: Pose,
    /// Its number within its shape.
    pub(crate) part: u32,
}

/// A shape at a pose.
#[derive(Clone, Debug)]
pub struct Solid {
    /// The shape.
    pub shape: Shape,
    /// Its pose in the frame in which all questions are asked.
    pub pose: Pose,
}

/// Where a straight way enters a solid.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// The share of the way, from 0 to 1.
    pub share: f32,
    /// The solid's outward unit normal.
    pub normal: Vec3,
}

/// The bounds of a mesh's triangles or a compound's parts, made when a body first needs them.
struct Tree(Bvh);

impl Solid {
    /// Visits at least the pieces that reach into `region`, in an order that depends on nothing else.
    pub(crate) fn pieces(
        &self,
        region: &Bounds,
        visit: &mut dyn FnMut(Piece) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if let Some(convex) = Convex::of(&self.shape) {
            return visit(Piece { convex, pose: self.pose, part: 0 });
        }
        let local = region.transformed(&self.pose.inverse());
        let mut triangle = |part: u32, corners: [Vec3; 3]| {
            let (convex, middle) = Convex::triangle(corners);
            visit(Piece { convex, pose: self.pose * Pose::from(middle), part })
        };
        match self.shape.geometry() {
            Geometry::HeightField(field) => cells(field, &local, &mut triangle),
            Geometry::TriangleMesh(mesh) => {
                let corners =
                    |part: usize| mesh.triangles()[part].map(|at| mesh.vertices()[at as usize]);
                let bounds = |part| Bounds::around(corners(part)).unwrap_or_default();
                self.search(mesh.triangles().len(), &bounds, &local, &mut |part| {
                    triangle(part, corners(part as usize))
                })
            }
            Geometry::Compound(parts) => {
                let bounds =
                    |part: usize| parts[part].shape.bounds().transformed(&parts[part].pose);
                self.search(parts.len(), &bounds, &local, &mut |part| {
                    let pose = self.pose * parts[part as usize].pose;
                    let convex = Convex::of(&parts[part as usize].shape);
                    convex.map_or(ControlFlow::Continue(()), |convex| {
                        visit(Piece { convex, pose, part })
                    })
                })
            }
            Geometry::Cuboid { .. }
            | Geometry::Sphere { .. }
            | Geometry::Capsule { .. }
            | Geometry::Cylinder { .. }
            | Geometry::Cone { .. }
            | Geometry::Plane
            | Geometry::ConvexHull(_) => ControlFlow::Continue(()),
            _ => unlisted(),
        }
    }

    /// As [`pieces`](Self::pieces), with no way to stop.
    pub(crate) fn for_each_piece(&self, region: &Bounds, mut visit: impl FnMut(Piece)) {
        _ = self.pieces(region, &mut |piece| {
            visit(piece);
            ControlFlow::Continue(())
        });
    }

    fn search(
        &self,
        count: usize,
        bounds: &dyn Fn(usize) -> Bounds,
        region: &Bounds,
        visit: &mut dyn FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let aabb = |bounds: &Bounds| Aabb::new(bounds.min, bounds.max);
        let leaves = (0..count).map(|part| (part, aabb(&bounds(part))));
        match self.shape.cooked(|| Ok(Tree(Bvh::from_iter(BvhBuildStrategy::Binned, leaves)))) {
            Ok(tree) => tree.0.intersect_aabb(&aabb(region)).try_for_each(visit),
            Err(_) => ControlFlow::Continue(()),
        }
    }

    /// The box around it.
    pub fn bounds(&self) -> Bounds {
        self.shape.bounds().transformed(&self.pose)
    }

    /// Where the way from `start` by `travel` first enters it from the front.
    pub fn crossing(&self, start: Vec3, travel: Vec3) -> Option<Crossing> {
        let mut first = None::<Crossing>;
        self.for_each_piece(&Bounds::around([start, start + travel])?.grown(1e-3), |piece| {
            let (rotation, start) =
                (piece.pose.rotation, piece.pose.inverse_transform_point(start));
            if let Some((share, normal)) = piece.convex.entry(start, rotation.conjugate() * travel)
                && first.is_none_or(|first| share < first.share)
            {
                first = Some(Crossing { share, normal: rotation * normal });
            }
        });
        first
    }

    /// Whether it overlaps a solid of convex pieces by more than `depth` metres.
    pub fn is_overlapped(&self, other: &Self, depth: f32) -> bool {
        let deep = other.pieces(&self.bounds(), &mut |second| {
            self.pieces(&second.convex.bounds(&second.pose), &mut |first| {
                let meeting =
                    Meeting::new(&first.convex, &first.pose, &second.convex, &second.pose);
                let is_deep = !meeting.is_behind() && meeting.axis(-depth, None).gap < -depth;
                if is_deep { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        deep.is_break()
    }

    /// The centre of the largest ball in any of its pieces, and that ball's radius in metres.
    pub fn core(&self) -> Option<(Vec3, f32)> {
        let balls = self.shape.parts().filter_map(|(pose, shape)| {
            let convex = Convex::of(shape)?;
            Some(((self.pose * pose).transform_point(convex.center()), convex.inner()))
        });
        balls.max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// Visits the triangles of a height field that reach into a region of its own frame.
fn cells(
    field: &HeightField,
    region: &Bounds,
    visit: &mut dyn FnMut(u32, [Vec3; 3]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (samples, spacing) = (UVec2::from(field.samples()), field.spacing());
    let low = (region.min.xz() / spacing).max(Vec2::ZERO).as_uvec2();
    let high = (region.max.xz() / spacing).ceil().as_uvec2().min(samples - 1);
    let corner = |at: u32| {
        let place = UVec2::new(at % samples.x, at / samples.x).as_vec2() * spacing;
        Vec3::new(place.x, field.heights()[at as usize], place.y)
    };
    for at in (low.y..high.y).flat_map(|z| (low.x..high.x).map(move |x| z * samples.x + x)) {
        let across = at + samples.x;
        for (half, triangle) in (0..).zip([[at, across, across + 1], [at, across + 1, at + 1]]) {
            let corners = triangle.map(corner);
            if Bounds::around(corners).is_some_and(|bounds| bounds.intersects(region))
                && !triangle.iter().any(|&sample| field.is_hole(sample))
            {
                visit(2 * at + half, corners)?;
            }
        }
    }
    ControlFlow::Continue(())
}
