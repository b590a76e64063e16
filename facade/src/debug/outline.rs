//! The outlines of shapes.

use anyphys_core::internal::unlisted;
use glam::Vec3;
use parry3d::shape::{Ball, Capsule, Cone, Cuboid, Cylinder};

use super::{DebugKind, DebugLine};
use crate::{Bounds, Geometry, Pose, Shape};

/// How many lines make a circle.
const SEGMENTS: u32 = 24;
/// A plane is drawn as a grid of 1 m cells that reaches this many from its origin.
const PLANE_CELLS: i32 = 10;

struct Outline(Vec<[Vec3; 2]>);

pub(super) fn draw_shape(shape: &Shape, pose: &Pose, kind: DebugKind, lines: &mut Vec<DebugLine>) {
    for (local, part) in shape.parts() {
        let pose = *pose * local;
        if let Ok(outline) = part.cooked(|| Ok(Outline(outline(part.geometry())))) {
            lines.extend(outline.0.iter().map(|ends| {
                let [start, end] = ends.map(|point| pose.transform_point(point));
                DebugLine { start, end, kind }
            }));
        }
    }
}

pub(super) fn draw_bounds(bounds: &Bounds, lines: &mut Vec<DebugLine>) {
    let edges = outline(&Geometry::Cuboid { half_extents: bounds.half_extents() });
    lines.extend(edges.into_iter().map(|ends| {
        let [start, end] = ends.map(|point| point + bounds.center());
        DebugLine { start, end, kind: DebugKind::Bounds }
    }));
}

fn outline(geometry: &Geometry) -> Vec<[Vec3; 2]> {
    let (points, edges) = match *geometry {
        Geometry::Cuboid { half_extents } => Cuboid::new(half_extents).to_outline(),
        Geometry::Sphere { radius } => Ball::new(radius).to_outline(SEGMENTS),
        Geometry::Capsule { half_height, radius } => {
            Capsule::new_y(half_height, radius).to_outline(SEGMENTS)
        }
        Geometry::Cylinder { half_height, radius } => {
            Cylinder::new(half_height, radius).to_outline(SEGMENTS)
        }
        Geometry::Cone { half_height, radius } => {
            Cone::new(half_height, radius).to_outline(SEGMENTS)
        }
        Geometry::ConvexHull(ref hull) => {
            (hull.vertices().to_vec(), edges(hull.triangles().iter().copied()))
        }
        Geometry::TriangleMesh(ref mesh) => {
            (mesh.vertices().to_vec(), edges(mesh.triangles().iter().copied()))
        }
        Geometry::HeightField(ref field) => (field.vertices().collect(), edges(field.triangles())),
        Geometry::Plane | Geometry::Compound(_) => return grid(),
        _ => unlisted(),
    };
    edges.into_iter().map(|edge| edge.map(|index| points[index as usize])).collect()
}

fn edges(triangles: impl Iterator<Item = [u32; 3]>) -> Vec<[u32; 2]> {
    let sides = triangles.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mut edges: Vec<_> = sides.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    edges.sort_unstable();
    edges.dedup();
    edges
}

fn grid() -> Vec<[Vec3; 2]> {
    let ends = [-PLANE_CELLS as f32, PLANE_CELLS as f32];
    (-PLANE_CELLS..=PLANE_CELLS)
        .map(|line| line as f32)
        .flat_map(|at| {
            [ends.map(|end| Vec3::new(at, 0.0, end)), ends.map(|end| Vec3::new(end, 0.0, at))]
        })
        .collect()
}
