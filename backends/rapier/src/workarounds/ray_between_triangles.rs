//! Finding the triangles of meshes and height fields that a query needs.
//!
//! Parry's own ray tests slip between neighbouring triangles, and its walks over a height field
//! lose their way along grid lines.
//!
//! In `local_ray_intersection_with_triangle`.
//! Fails without it: `query/no_ray_slips_through_a_seam`.

pub(crate) use anyphys_core::internal::watertight::cast_ray_at_mesh;
use anyphys_core::internal::watertight::{cast_ray, rounding};
use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::query::{PointQuery, Ray, RayIntersection};
use rapier3d::parry::shape::{HeightField, Triangle};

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
