//! Questions about shapes that are in no world. Parry answers them, whatever the engine.
//!
//! Each is asked in the first shape's frame, so that it is as exact far from the origin as near it.

use std::cell::RefCell;

use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Pose as Frame;
use parry3d::query::details::{
    cast_shapes_halfspace_support_map, cast_shapes_support_map_support_map,
    contact_halfspace_support_map,
};
use parry3d::query::{Contact, ShapeCastOptions};
use parry3d::shape::Shape as Parry;
use serde::Serialize;

use super::{Geometry, Shape, convex_contact, parry_shape, watertight};
use crate::validate::{self, Validate};
use crate::{Error, Pose, Ray, Result};

/// From this gap on, in metres, two points give a truer normal than the search does.
const FAR: f32 = 0.1;

/// Where two shapes are nearest, or overlap most. Vectors are in the frame of their poses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ShapeContact {
    /// The gap in metres. Where they overlap it is negative: the depth of the deepest two convex
    /// parts or triangles.
    pub distance: f32,
    /// The point on the first shape, in metres.
    pub first_point: Vec3,
    /// The point on the second, in metres.
    pub second_point: Vec3,
    /// The unit normal, from the first shape to the second.
    pub normal: Vec3,
}

/// When and where two moving shapes first touch. Vectors are in the frame of their poses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShapeImpact {
    /// In seconds; 0 if they touch from the start.
    pub time: f32,
    /// Where they touch at that time, in metres.
    pub point: Vec3,
    /// The unit normal, from the first shape to the second.
    pub normal: Vec3,
}

/// Where a ray meets one shape. Vectors are in the frame of the ray.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShapeHit {
    /// How far the ray went, in metres; 0 if it starts inside.
    pub distance: f32,
    /// The point, in metres.
    pub point: Vec3,
    /// The unit normal there, on the side of the ray; from inside, against its direction.
    pub normal: Vec3,
    /// On a mesh, the index of the triangle in the caller's numbering.
    pub triangle: Option<u32>,
}

impl Shape {
    /// The nearest points of this shape at `pose` and `other` at `other_pose`, however far apart, or
    /// the deepest if they overlap. Meshes and height fields have no inside. Two planes are refused.
    #[doc(alias("distance", "ComputePenetration", "computePenetration", "CollideShapeVsShape"))]
    pub fn closest_points(
        &self,
        pose: impl Into<Pose>,
        other: &Self,
        other_pose: impl Into<Pose>,
    ) -> Result<ShapeContact> {
        let pair = Pair::new(self, pose.into(), other, other_pose.into())?;
        let found = pair.contact(4.0 * validate::MAX_COORDINATE);
        found.ok_or_else(|| {
            Error::not_allowed("find the closest points", "the sizes differ by too much")
        })
    }

    /// The same, if the gap is at most `margin` metres. That is faster for shapes that are far apart.
    pub fn contact(
        &self,
        pose: impl Into<Pose>,
        other: &Self,
        other_pose: impl Into<Pose>,
        margin: f32,
    ) -> Result<Option<ShapeContact>> {
        let margin = validate::reach("margin", margin)?;
        Ok(Pair::new(self, pose.into(), other, other_pose.into())?.contact(margin))
    }

    /// When this shape and `other` first touch within `max_time` seconds, if each moves from its pose
    /// at its velocity in m/s, without turning.
    pub fn time_of_impact(
        &self,
        pose: impl Into<Pose>,
        velocity: impl Into<[f32; 3]>,
        other: &Self,
        other_pose: impl Into<Pose>,
        other_velocity: impl Into<[f32; 3]>,
        max_time: f32,
    ) -> Result<Option<ShapeImpact>> {
        let velocity = validate::position("velocity", velocity)?;
        let closing = validate::position("other_velocity", other_velocity)? - velocity;
        let max_time = validate::reach("max_time", max_time)?;
        let impact =
            Pair::new(self, pose.into(), other, other_pose.into())?.impact(closing, max_time);
        Ok(impact.map(|it| ShapeImpact { point: it.point + velocity * it.time, ..it }))
    }

    /// The nearest hit of a ray on this shape at `pose`. It hits both faces of a triangle.
    pub fn cast_ray(&self, pose: impl Into<Pose>, ray: Ray) -> Result<Option<ShapeHit>> {
        let (pose, ray, shape) =
            (validate::pose("pose", pose)?, ray.validated()?, parry_shape(self)?);
        let local = parry3d::query::Ray::new(
            pose.inverse_transform_point(ray.origin),
            pose.rotation.conjugate() * ray.direction,
        );
        let hit = match shape.as_trimesh() {
            Some(mesh) => watertight::cast_ray_at_mesh(mesh, &local, ray.max_distance),
            None => shape.cast_local_ray_and_get_normal(&local, ray.max_distance, true),
        };
        Ok(hit.map(|hit| {
            let (distance, normal) = (hit.time_of_impact.max(0.0), pose.rotation * hit.normal);
            let normal = (normal * -normal.dot(ray.direction).signum()).try_normalize();
            let mesh =
                if let Geometry::TriangleMesh(mesh) = self.geometry() { Some(mesh) } else { None };
            ShapeHit {
                distance,
                point: ray.point_at(distance),
                normal: normal.filter(|_| distance > 0.0).unwrap_or(-ray.direction),
                triangle: mesh.map(|mesh| mesh.source_triangle(hit.subshape)),
            }
        }))
    }
}

struct Pair {
    shapes: [parry3d::shape::SharedShape; 2],
    /// The first shape's.
    pose: Pose,
    /// The second in the frame of the first.
    between: Frame,
}

/// A convex shape, a triangle or a plane, in the frame of the first shape.
type Piece<'a> = (&'a dyn Parry, &'a Frame);

impl Pair {
    fn new(first: &Shape, pose: Pose, second: &Shape, other_pose: Pose) -> Result<Self> {
        let (pose, other) =
            (validate::pose("pose", pose)?, validate::pose("other_pose", other_pose)?);
        if [first, second].iter().all(|it| matches!(it.geometry(), Geometry::Plane)) {
            return Err(Error::invalid("other", "a plane", "no plane, since this shape is one"));
        }
        let between = Frame::from_parts(
            pose.inverse_transform_point(other.position),
            pose.rotation.conjugate() * other.rotation,
        );
        Ok(Self { shapes: [parry_shape(first)?, parry_shape(second)?], pose, between })
    }

    fn contact(&self, margin: f32) -> Option<ShapeContact> {
        let mut best = None::<Contact>;
        // Boxes that overlap say nothing of the depth, so none of those is passed over.
        let gap = |first: &Aabb, second: &Aabb| {
            let gap =
                (first.mins - second.maxs).max(second.mins - first.maxs).max(Vec3::ZERO).length();
            if gap > 0.0 { gap } else { f32::MIN }
        };
        self.search(margin, &gap, &mut |first, second, limit| {
            let found = contact(first, second, limit.max(0.0)).filter(|it| it.dist <= limit)?;
            best = Some(found);
            Some(found.dist)
        });
        best.map(|it| ShapeContact {
            distance: it.dist,
            first_point: self.pose.transform_point(it.point1),
            second_point: self.pose.transform_point(it.point2),
            normal: self.pose.rotation * it.normal1,
        })
    }

    /// With the first shape at rest, and the second moving at `velocity`.
    fn impact(&self, velocity: Vec3, max_time: f32) -> Option<ShapeImpact> {
        if let Some(at_once) = self.contact(0.0) {
            return Some(ShapeImpact {
                time: 0.0,
                point: at_once.first_point,
                normal: at_once.normal,
            });
        }
        let (velocity, mut best) = (self.pose.rotation.conjugate() * velocity, None);
        let entry = |first: &Aabb, second: &Aabb| {
            let room = Aabb::new(first.mins - second.maxs, first.maxs - second.mins).loosened(1e-4);
            let way = parry3d::query::Ray::new(Vec3::ZERO, velocity);
            parry3d::query::RayCast::cast_local_ray(&room, &way, f32::MAX, true).unwrap_or(f32::MAX)
        };
        self.search(max_time, &entry, &mut |first, second, limit| {
            let found = impact(first, second, velocity, limit)?;
            best = Some(found);
            Some(found.time)
        });
        best.map(|it| ShapeImpact {
            point: self.pose.transform_point(it.point),
            normal: self.pose.rotation * it.normal,
            ..it
        })
    }

    /// Seeks the two pieces of least cost, up to `limit`. `least` bounds the cost of what is in two
    /// boxes, and `cost` answers only if it beats the limit that it is given.
    fn search(
        &self,
        limit: f32,
        least: &dyn Fn(&Aabb, &Aabb) -> f32,
        cost: &mut dyn FnMut(Piece<'_>, Piece<'_>, f32) -> Option<f32>,
    ) {
        let [first, second] = &self.shapes;
        let whole = bounds((&**second, &self.between));
        cheapest(
            (&**first, &Frame::IDENTITY),
            limit,
            &|it| least(it, &whole),
            &mut |one, limit| {
                let own = bounds(one);
                cheapest(
                    (&**second, &self.between),
                    limit,
                    &|it| least(&own, it),
                    &mut |other, limit| cost(one, other, limit),
                )
            },
        );
    }
}

fn bounds((shape, frame): Piece<'_>) -> Aabb {
    let everywhere = Aabb::from_half_extents(Vec3::ZERO, Vec3::splat(1e9));
    if shape.as_halfspace().is_some() { everywhere } else { shape.compute_aabb(frame) }
}

/// The least cost of a shape's pieces, if it is within `limit`.
fn cheapest(
    (shape, frame): Piece<'_>,
    limit: f32,
    least: &dyn Fn(&Aabb) -> f32,
    cost: &mut dyn FnMut(Piece<'_>, f32) -> Option<f32>,
) -> Option<f32> {
    let Some(composite) = shape.as_composite_shape() else { return cost((shape, frame), limit) };
    let cost = RefCell::new(cost);
    let found = composite.bvh().find_best(
        limit.next_up(),
        |node, _| least(&node.aabb().transform_by(frame)),
        |index, best| {
            let mut own = None;
            composite.map_part_at(index, &mut |local, part, _| {
                let frame = local.map_or(*frame, |local| *frame * *local);
                own = cost.borrow_mut()((part, &frame), best.min(limit));
            });
            own
        },
    );
    found.map(|(_, cost)| cost)
}

/// With both points and the first normal in the pieces' common frame.
fn contact(first: Piece<'_>, second: Piece<'_>, margin: f32) -> Option<Contact> {
    if second.0.as_halfspace().is_some() {
        let it = contact(second, first, margin)?;
        return Some(Contact::new(it.point2, it.point1, -it.normal1, it.normal1, it.dist));
    }
    let (between, other) = (first.1.inv_mul(second.1), second.0.as_support_map()?);
    let found = match first.0.as_halfspace() {
        Some(plane) => contact_halfspace_support_map(&between, plane, other, margin),
        None => convex_contact(&between, first.0.as_support_map()?, other, margin),
    }?;
    let normal = first.1.rotation * found.normal1;
    let mut points = [*first.1 * found.point1, *second.1 * found.point2];
    if found.dist < FAR {
        return Some(Contact::new(points[0], points[1], normal, -normal, found.dist));
    }
    // The search stops at a thousandth of the gap, which leaves its points beside the nearest ones.
    for _ in 0..8 {
        points[1] = second.0.project_point(second.1, points[0], true).point;
        points[0] = first.0.project_point(first.1, points[1], true).point;
    }
    let (normal, gap) = (points[1] - points[0]).normalize_and_length();
    Some(Contact::new(points[0], points[1], normal, -normal, gap))
}

fn impact(first: Piece<'_>, second: Piece<'_>, velocity: Vec3, limit: f32) -> Option<ShapeImpact> {
    if second.0.as_halfspace().is_some() {
        let it = impact(second, first, -velocity, limit)?;
        return Some(ShapeImpact {
            point: it.point + velocity * it.time,
            normal: -it.normal,
            ..it
        });
    }
    let (between, other) = (first.1.inv_mul(second.1), second.0.as_support_map()?);
    let (local, options) =
        (first.1.rotation.conjugate() * velocity, ShapeCastOptions::with_max_time_of_impact(limit));
    let hit = match first.0.as_halfspace() {
        Some(plane) => cast_shapes_halfspace_support_map(&between, local, plane, other, options),
        None => cast_shapes_support_map_support_map(
            &between,
            local,
            first.0.as_support_map()?,
            other,
            options,
        ),
    }?;
    let normal = (first.1.rotation * hit.normal1).try_normalize()?;
    Some(ShapeImpact { time: hit.time_of_impact, point: *first.1 * hit.witness1, normal })
}
