//! Finding the triangles of meshes and height fields that a query needs.
//!
//! Parry's own ray tests slip between neighbouring triangles, and its walks over a height field
//! lose their way along grid lines.
//!
//! In `local_ray_intersection_with_triangle`.
//! Fails without it: `query/no_ray_slips_through_a_seam`.

use glam::Vec3;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::{PointQuery, Ray, RayCast, RayIntersection};
use rapier3d::parry::shape::{FeatureId, HeightField, TriMesh, Triangle};

/// How far rounding may move a point that was computed from these coordinates, in metres.
fn rounding(ray: &Ray, bounds: &Aabb) -> f32 {
    let largest = ray.origin.abs().max(bounds.mins.abs()).max(bounds.maxs.abs()).max_element();
    largest * 4.0 * f32::EPSILON
}

/// Casts a ray at either side of a triangle whose edges are moved out by `margin` metres.
fn cast_ray(triangle: &Triangle, ray: &Ray, reach: f32, margin: f32) -> Option<RayIntersection> {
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
pub(crate) fn cast_ray_at_mesh(mesh: &TriMesh, ray: &Ray, reach: f32) -> Option<RayIntersection> {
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

/// The nearest hit within `reach`.
pub(crate) fn cast_ray_at_field(
    field: &HeightField,
    ray: &Ray,
    reach: f32,
) -> Option<RayIntersection> {
    let margin = rounding(ray, field.root_aabb());
    sweep_field(field, ray, Vec3::ZERO, reach, |triangle, best| {
        cast_ray(triangle, ray, best, margin).map(|hit| (hit.time_of_impact, hit))
    })
}

/// Moves a box along `path`, and returns the nearest hit that `test` finds on the triangles that
/// the box meets. `test` takes the distance to beat.
pub(crate) fn sweep_field<Hit>(
    field: &HeightField,
    path: &Ray,
    half_extents: Vec3,
    mut reach: f32,
    mut test: impl FnMut(&Triangle, f32) -> Option<(f32, Hit)>,
) -> Option<Hit> {
    let root = field.root_aabb();
    let half_extents = half_extents + 2.0 * rounding(path, root) + 1e-5;
    let grown = Aabb::new(root.mins - half_extents, root.maxs + half_extents);
    let (enter, leave) = grown.clip_ray_parameters(path)?;
    let leave = leave.min(reach);
    // A stride is at least a cell and the box long, so no triangle is tested more than a few times.
    let cell = Vec3::new(field.cell_width(), f32::INFINITY, field.cell_height());
    let stride = (cell.max(half_extents * 2.0) / path.dir.abs()).min_element();
    let strides = ((leave - enter) / stride).ceil().max(1.0);
    let mut best = None;
    for index in 0..strides as u32 {
        let [from, to] =
            [index, index + 1].map(|index| enter + (leave - enter) * (index as f32 / strides));
        if from > reach {
            break;
        }
        let (from, to) = (path.point_at(from), path.point_at(to));
        let piece = Aabb::new(from.min(to) - half_extents, from.max(to) + half_extents);
        field.map_elements_in_local_aabb(&piece, &mut |_, triangle| {
            if let Some((distance, hit)) = test(triangle, reach) {
                (reach, best) = (distance, Some(hit));
            }
        });
    }
    best
}

/// The field's nearest point within `reach`, searched in ever larger boxes.
pub(crate) fn nearest_on_field(field: &HeightField, point: Vec3, reach: f32) -> Option<Vec3> {
    let root = field.root_aabb();
    let outside = root.distance_to_local_point(point, true);
    let reach = reach.min(outside + root.extents().length());
    let mut extra = field.cell_width().max(field.cell_height());
    loop {
        let radius = (outside + extra).min(reach);
        let (mut best, mut nearest) = (radius, None);
        let around = Aabb::from_half_extents(point, Vec3::splat(radius + 1e-5));
        field.map_elements_in_local_aabb(&around, &mut |_, triangle| {
            let candidate = triangle.project_local_point(point, false).point;
            let distance = candidate.distance(point);
            if distance <= best {
                (best, nearest) = (distance, Some(candidate));
            }
        });
        if nearest.is_some() || radius >= reach {
            return nearest;
        }
        extra *= 2.0;
    }
}
