//! Turns shapes into Jolt's.

use anyphys_core::{Geometry, Result, Shape};
use glam::Vec3;

use crate::failure;
use crate::raw::RawShape;

/// The radius by which edges are rounded in the simulation, in metres. Overlaps shallower than the
/// rounding of two shapes take Jolt's fast path. Queries ignore it.
const ROUNDING: f32 = 0.005;
/// Jolt builds on no face under a square millimetre, so a hull is made at least this thick for it (m).
const WORKING_HALF_EXTENT: f32 = 0.05;
/// Jolt's planes end somewhere; this is past the largest world (m).
const PLANE_HALF_EXTENT: f32 = 2e6;

/// Jolt's form of `shape`, made on first use.
pub(crate) fn cooked(shape: &Shape) -> Result<RawShape> {
    Ok(RawShape::clone(&*shape.cooked(|| cook(shape))?))
}

fn cook(shape: &Shape) -> Result<RawShape> {
    let thinnest = shape.bounds().half_extents().min_element();
    let rounding = ROUNDING.min(0.1 * thinnest);
    match shape.geometry() {
        &Geometry::Cuboid { half_extents } => RawShape::cuboid(half_extents, rounding),
        &Geometry::Sphere { radius } => RawShape::sphere(radius),
        &Geometry::Capsule { half_height, radius } => RawShape::capsule(half_height, radius),
        &Geometry::Cylinder { half_height, radius } => {
            RawShape::cylinder(half_height, radius, rounding)
        }
        &Geometry::Cone { half_height, radius } => RawShape::cone(half_height, radius),
        Geometry::Plane => RawShape::plane(PLANE_HALF_EXTENT),
        Geometry::ConvexHull(hull) => cook_hull(hull.vertices(), rounding, thinnest),
        Geometry::TriangleMesh(mesh) => RawShape::mesh(mesh),
        Geometry::HeightField(field) => RawShape::height_field(field),
        Geometry::Compound(parts) => {
            let shapes: Vec<_> =
                parts.iter().map(|part| cooked(&part.shape)).collect::<Result<_>>()?;
            RawShape::compound(shapes.iter().zip(parts.iter().map(|part| part.pose)))
        }
        other => Err(failure(format_args!("it has no form of {}", other.noun()))),
    }
}

fn cook_hull(points: &[Vec3], rounding: f32, thinnest: f32) -> Result<RawShape> {
    let mut tolerance = (0.001 * thinnest).clamp(1e-8, 1e-4);
    // Jolt rejects its own hull when a point is left outside the tolerance. That happens with nearly
    // coplanar faces, and with the rounding of far points.
    let reach = points.iter().map(|point| point.abs().max_element()).fold(0.0, f32::max);
    let loosest = (100.0 * tolerance).max(1e-3).max(1e-4 * reach);
    let scale = ((WORKING_HALF_EXTENT / thinnest) as u32).min(1 << 16).next_power_of_two() as f32;
    loop {
        match RawShape::hull(points, rounding, tolerance, scale) {
            Err(_) if tolerance < loosest => tolerance = loosest.min(3.0 * tolerance),
            result => return result,
        }
    }
}
