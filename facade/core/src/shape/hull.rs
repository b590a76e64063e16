//! Convex hulls.

use glam::Vec3;
use parry3d::transformation::try_convex_hull;
use rustc_hash::FxHashMap;

use crate::portable::Portable;
use crate::sort::sort_compactly;
use crate::{Bounds, Error, Result, validate};

/// A convex polyhedron with a volume.
#[derive(Clone, Debug)]
#[doc(alias(
    "ConvexPolyhedron",
    "ConvexHullShape",
    "PxConvexMesh",
    "MeshCollider.convex",
    "ConvexPolygonShape3D"
))]
pub struct ConvexHull {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl ConvexHull {
    /// The most corners of a hull. That many make at most 252 faces, and PhysX takes 255.
    pub const MAX_VERTICES: usize = 128;

    pub(super) fn new(mut points: Vec<Vec3>) -> Result<Self> {
        super::check_points("points", &points)?;
        let flat = Error::invalid(
            "points",
            format_args!("a set of {} with no volume", points.len()),
            "at least 4 points, 0.2 mm and 1/10,000 of their width away from any one plane",
        );
        // Repeating until no point drops out makes the hull of a hull the same hull, bit for bit,
        // so a stored shape simulates like its source.
        loop {
            sort_compactly(&mut points, |a, b| {
                a.to_array().partial_cmp(&b.to_array()).expect("checked finite")
            });
            points.dedup();
            if !has_volume(&points) {
                return Err(flat);
            }
            let (corners, triangles) = hull_of(&points).ok_or_else(|| flat.clone())?;
            if corners.len() > Self::MAX_VERTICES {
                points = most_prominent(&corners);
            } else if corners.len() < points.len() {
                points = corners;
            } else {
                return Ok(Self { vertices: corners, triangles });
            }
        }
    }

    /// Its corners, in metres.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// Its faces as indices into [`vertices`](Self::vertices), counter-clockwise from outside.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }
}

/// Parry's hull, taken of the points stretched to fill a cube: it reads a thin shape as a flat one.
fn hull_of(points: &[Vec3]) -> Option<(Vec<Vec3>, Vec<[u32; 3]>)> {
    let bounds = Bounds::around(points.iter().copied())?;
    let stretch = |point: &Vec3| (point - bounds.center()) / bounds.half_extents();
    let stretched: Vec<_> = points.iter().map(stretch).collect();
    let (corners, triangles) = try_convex_hull(&stretched).ok()?;
    let bits = |point: Vec3| point.to_array().map(f32::to_bits);
    let sources: FxHashMap<_, _> = stretched.into_iter().map(bits).zip(points).collect();
    let corners = corners.into_iter().map(|corner| sources.get(&bits(corner)).map(|point| **point));
    Some((corners.collect::<Option<_>>()?, triangles))
}

fn furthest(points: &[Vec3], measure: impl Fn(Vec3) -> f32) -> Vec3 {
    let best = points.iter().map(|&point| (measure(point), point));
    best.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3::ZERO, |(_, point)| point)
}

fn has_volume(points: &[Vec3]) -> bool {
    // Of a long enough needle, the hull keeps three corners, and rounding gives those a thickness.
    let &[any, _, _, _, ..] = points else { return false };
    let start = furthest(points, |point| point.distance_squared(any));
    let length = furthest(points, |point| point.distance_squared(start)) - start;
    let across = furthest(points, |point| (point - start).cross(length).length_squared()) - start;
    let normal = length.cross(across).normalize_or_zero();
    let height = |point: Vec3| (point - start).dot(normal);
    let thickness = height(furthest(points, height)) - height(furthest(points, |p| -height(p)));
    thickness >= (1.99 * validate::SIZES.start()).max(length.length() * 1e-4)
}

/// The corners that lie furthest out along evenly spread directions, as many as fit the limit.
fn most_prominent(corners: &[Vec3]) -> Vec<Vec3> {
    const GOLDEN_ANGLE: f32 = 2.399_963_2;
    // Directions are spread as if the hull filled a cube, so a long one keeps its outline.
    let stretch =
        Bounds::around(corners.iter().copied()).unwrap_or_default().half_extents().recip();
    let mut best = Vec::new();
    for count in [128, 160, 200, 256, 384, 512, 1024, 2048] {
        let mut chosen = Vec::new();
        for index in 0..count {
            let y = 1.0 - (2 * index + 1) as f32 / count as f32;
            let (sine, cosine) = (index as f32 * GOLDEN_ANGLE).portable_sin_cos();
            let ring = (1.0 - y * y).sqrt();
            let direction = Vec3::new(ring * cosine, y, ring * sine) * stretch;
            let corner = furthest(corners, |point| point.dot(direction));
            if !chosen.contains(&corner) {
                chosen.push(corner);
            }
            if chosen.len() > ConvexHull::MAX_VERTICES {
                return best;
            }
        }
        best = chosen;
    }
    best
}
