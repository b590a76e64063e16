//! Rays that cannot slip between neighbouring triangles, as parry's own do.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::query::{Ray, RayCast, RayIntersection};
use parry3d::shape::{FeatureId, TriMesh, Triangle};

/// How far rounding may move a point that was computed from these coordinates, in metres.
pub fn rounding(ray: &Ray, bounds: &Aabb) -> f32 {
    let largest = ray.origin.abs().max(bounds.mins.abs()).max(bounds.maxs.abs()).max_element();
    largest * 4.0 * f32::EPSILON
}

/// Casts a ray at either side of a triangle whose edges are moved out by `margin` metres.
pub fn cast_ray(
    triangle: &Triangle,
    ray: &Ray,
    reach: f32,
    margin: f32,
) -> Option<RayIntersection> {
    let normal = triangle.scaled_normal().try_normalize()?;
    let distance = (triangle.a - ray.origin).dot(normal) / ray.dir.dot(normal);
    if !(0.0..=reach).contains(&distance) {
        return None;
    }
    let point = ray.point_at(distance);
    let edges = [(triangle.a, triangle.b), (triangle.b, triangle.c), (triangle.c, triangle.a)];
    let inside = edges.into_iter().all(|(from, to)| {
        let inward = (to - from).cross(point - from).dot(normal);
        inward >= 0.0 || inward * inward <= margin * margin * from.distance_squared(to)
    });
    // Beyond a sliver's tip, moved edges meet far away.
    (inside && triangle.local_aabb().loosened(margin).contains_local_point(point))
        .then(|| RayIntersection::new(distance, normal, FeatureId::Unknown))
}

/// The nearest hit within `reach`, with its triangle as the subshape.
pub fn cast_ray_at_mesh(mesh: &TriMesh, ray: &Ray, reach: f32) -> Option<RayIntersection> {
    let margin = rounding(ray, &mesh.local_aabb());
    let (index, hit) = mesh.bvh().find_best(
        reach.next_up(),
        |node, best| {
            node.aabb().loosened(margin).cast_local_ray(ray, best, true).unwrap_or(f32::MAX)
        },
        |index, best| cast_ray(&mesh.triangle(index), ray, best, margin),
    )?;
    Some(hit.with_subshape(index))
}
