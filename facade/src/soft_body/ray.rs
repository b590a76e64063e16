//! Rays against soft bodies, the same for every solver.

use glam::{Vec3, Vec3A};
use parry3d::query::RayCast;
use parry3d::shape::Capsule;

use super::{SoftBodies, SoftBodyRecord};
use crate::{Bounds, Hit, Participant, Ray, SoftMesh, Target};

/// How many faces or rope edges share one box.
const PATCH: usize = 32;
/// How far outside a face a ray still hits, as a share of its size, so that none slips through a
/// seam.
const SEAM: f32 = 1e-5;

/// A box around each run of faces, and then around each run of rope edges. Neighbours in a mesh's
/// lists are neighbours in space, and unlike a tree this is cheap to refit after every step.
#[derive(Clone, Debug, Default)]
pub(super) struct Patches(Vec<Bounds>);

impl Patches {
    pub(super) fn refit(&mut self, mesh: &SoftMesh, positions: &[Vec3]) {
        let faces = mesh.triangles().as_flattened().chunks(3 * PATCH);
        let ropes = mesh.rope_edges().as_flattened().chunks(2 * PATCH);
        self.0.clear();
        self.0.extend(faces.chain(ropes).map(|vertices| {
            let points = vertices.iter().map(|&vertex| Vec3A::from(positions[vertex as usize]));
            let (low, high) = points
                .fold((Vec3A::MAX, Vec3A::MIN), |(low, high), at| (low.min(at), high.max(at)));
            Bounds::new(low, high)
        }));
    }
}

impl SoftBodies {
    /// Hands `found` the nearest hit of a checked `ray` on each soft body that `accepts` passes,
    /// given its category.
    #[inline]
    pub(crate) fn cast_ray(
        &self,
        ray: &Ray,
        accepts: impl Fn(&Participant, u32) -> bool,
        found: &mut dyn FnMut(Hit),
    ) {
        for (soft_body, record) in self.records.iter() {
            let (target, user_data) = (Target::SoftBody { soft_body }, record.desc.user_data);
            let candidate = Participant { target, user_data, collider_user_data: 0 };
            if record.desc.enabled
                && crosses(ray, &record.outer_bounds())
                && accepts(&candidate, record.desc.filter.category)
                && let Some((distance, normal, triangle)) = nearest(record, *ray)
            {
                let point = ray.point_at(distance);
                found(Hit {
                    target,
                    user_data,
                    collider_user_data: 0,
                    point,
                    normal,
                    distance,
                    triangle,
                });
            }
        }
    }
}

/// The distance, the normal and the triangle of the nearest hit.
fn nearest(record: &SoftBodyRecord, mut ray: Ray) -> Option<(f32, Vec3, Option<u32>)> {
    let (mesh, radius) = (&record.desc.mesh, 0.5 * record.desc.material.thickness);
    // Measured from the ray's origin, small elements keep their precision anywhere in the world.
    let origin = ray.origin;
    let point = |vertex: u32| record.positions()[vertex as usize] - origin;
    let mut patches = record.patches.0.iter().map(|bounds| bounds.grown(radius));
    let mut best = None;
    for ((patch, faces), bounds) in (0..).zip(mesh.triangles().chunks(PATCH)).zip(&mut patches) {
        if !crosses(&ray, &bounds) {
            continue;
        }
        for (face, corners) in (patch * PATCH as u32..).zip(faces) {
            if let Some((distance, normal)) = hit_face(&ray, corners.map(point)) {
                best = Some((distance, normal, Some(mesh.source_triangle(face))));
                ray.max_distance = distance;
            }
        }
    }
    let line = parry3d::query::Ray::new(Vec3::ZERO, ray.direction);
    for (edges, bounds) in mesh.rope_edges().chunks(PATCH).zip(patches) {
        if !crosses(&ray, &bounds) {
            continue;
        }
        for &[start, end] in edges {
            let capsule = Capsule::new(point(start), point(end), radius);
            if let Some(hit) = capsule.cast_local_ray_and_get_normal(&line, ray.max_distance, true)
            {
                best = Some((hit.time_of_impact, hit.normal.normalize_or(-ray.direction), None));
                ray.max_distance = hit.time_of_impact;
            }
        }
    }
    best
}

/// The corners are relative to the ray's origin.
fn hit_face(ray: &Ray, [a, b, c]: [Vec3; 3]) -> Option<(f32, Vec3)> {
    let (first, second) = (b - a, c - a);
    let (normal, across) = (first.cross(second), ray.direction.cross(a));
    let scale = normal.dot(ray.direction).recip();
    let (distance, u, v) =
        (normal.dot(a) * scale, -across.dot(second) * scale, across.dot(first) * scale);
    let inside = u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM;
    (inside && (0.0..=ray.max_distance).contains(&distance))
        .then(|| (distance, normal.normalize_or(-ray.direction)))
}

fn crosses(ray: &Ray, bounds: &Bounds) -> bool {
    let inverse = ray.direction.recip().clamp(Vec3::splat(-1e20), Vec3::splat(1e20));
    let (low, high) = ((bounds.min - ray.origin) * inverse, (bounds.max - ray.origin) * inverse);
    low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(ray.max_distance)
}
