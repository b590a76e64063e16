//! A shape as seen along a direction. All vectors are in its own frame, and directions are of unit length.

use std::f32::consts::PI;

use anyphys_core::internal::{Portable, unlisted};
use glam::{Vec3, Vec3Swizzles};

use crate::{Geometry, Shape};

/// The area of its shadow, in m². Hollows of a mesh count as if nothing hid them.
#[inline]
pub(crate) fn silhouette(shape: &Shape, direction: Vec3) -> f32 {
    let (along, across) = (direction.y.abs(), || direction.xz().length());
    let faces = |vertices: &[Vec3], triangles: &[[u32; 3]]| {
        let corners = triangles.iter().map(|triangle| triangle.map(|at| vertices[at as usize]));
        0.5 * corners.map(|[a, b, c]| (b - a).cross(c - a).dot(direction).abs()).sum::<f32>()
    };
    match *shape.geometry() {
        Geometry::Cuboid { half_extents: half } => {
            4.0 * (half.yzx() * half.zxy()).dot(direction.abs())
        }
        Geometry::Sphere { radius } => PI * radius * radius,
        Geometry::Capsule { half_height, radius } => {
            radius * (PI * radius + 4.0 * half_height * across())
        }
        Geometry::Cylinder { half_height, radius } => {
            radius * (PI * radius * along + 4.0 * half_height * across())
        }
        Geometry::Cone { half_height, radius } => {
            // The base shows as an ellipse. A tip outside it adds the area between two tangents.
            let (minor, tip) = (radius * along, 2.0 * half_height * across());
            let tangent = (tip * tip - minor * minor).max(0.0).sqrt();
            radius * (minor * (PI - tangent.portable_atan2(minor)) + tangent)
        }
        // A line that enters a solid also leaves it.
        Geometry::ConvexHull(ref hull) => 0.5 * faces(hull.vertices(), hull.triangles()),
        Geometry::TriangleMesh(ref mesh) => {
            faces(mesh.vertices(), mesh.fronts()) * if shape.volume() > 0.0 { 0.5 } else { 1.0 }
        }
        Geometry::Plane | Geometry::HeightField(_) | Geometry::Compound(_) => 0.0,
        _ => unlisted(),
    }
}

/// The torque against its spin, for each unit of `density * drag / 2` and of the spin squared, in m⁵.
#[inline]
pub(crate) fn spin_drag(shape: &Shape) -> f32 {
    if matches!(shape.geometry(), Geometry::Sphere { .. }) {
        return 0.0;
    }
    // That of a square plate, to within a third, and fair for stouter shapes.
    let half = shape.bounds().half_extents();
    let arm = 0.5 * half.length();
    4.0 / 3.0 * half.dot(half.yzx()) * arm * arm * arm
}

/// How far it reaches from its origin, in metres.
#[inline]
pub(crate) fn reach_along(shape: &Shape, direction: Vec3) -> f32 {
    let across = || direction.xz().length();
    let furthest =
        |vertices: &[Vec3]| vertices.iter().map(|it| it.dot(direction)).fold(f32::MIN, f32::max);
    match *shape.geometry() {
        Geometry::Cuboid { half_extents } => half_extents.dot(direction.abs()),
        Geometry::Sphere { radius } => radius,
        Geometry::Capsule { half_height, radius } => half_height * direction.y.abs() + radius,
        Geometry::Cylinder { half_height, radius } => {
            half_height * direction.y.abs() + radius * across()
        }
        Geometry::Cone { half_height, radius } => {
            (half_height * direction.y).max(radius * across() - half_height * direction.y)
        }
        Geometry::ConvexHull(ref hull) => furthest(hull.vertices()),
        Geometry::TriangleMesh(ref mesh) => furthest(mesh.front_vertices()),
        Geometry::Plane | Geometry::HeightField(_) | Geometry::Compound(_) => 0.0,
        _ => unlisted(),
    }
}
