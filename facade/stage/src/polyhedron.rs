//! Boxes and hulls as corners and flat faces.

use std::ops::Range;

use anyphys_core::internal::sort_compactly;
use anyphys_core::{Bounds, ConvexHull, Pose};
use glam::{Mat3A, Vec3, Vec3A};

/// Triangles whose corners lie within this share of a hull's size from one plane make one face.
const FLATNESS: f32 = 1e-5;

/// A flat face, in the frame of its shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face<'a> {
    pub(crate) normal: Vec3,
    /// The plane's distance from the origin along the normal, in metres.
    pub(crate) offset: f32,
    /// Counter-clockwise from outside; none for an endless plane.
    pub(crate) corners: &'a [Vec3],
}

impl Face<'_> {
    /// How far a point lies in front of it, in metres.
    pub(crate) fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// Whether a point lies over it, or at most `slack` metres beyond an edge.
    pub(crate) fn is_under(&self, point: Vec3, slack: f32) -> bool {
        edges(self.corners).all(|[start, end]| {
            let inward = self.normal.cross(end - start);
            let inside = inward.dot(point - start);
            inside >= 0.0 || inside * inside <= slack * slack * inward.length_squared()
        })
    }
}

/// The edges of a polygon, in order.
pub(crate) fn edges(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(start, end)| [*start, *end])
}

#[derive(Debug)]
pub(crate) struct Polyhedron {
    vertices: Vec<Vec3>,
    /// A box's, which finds its furthest corner without a search.
    half_extents: Option<Vec3>,
    planes: Vec<(Vec3, f32, Range<usize>)>,
    corners: Vec<Vec3>,
    /// A point well inside it.
    pub(crate) center: Vec3,
    /// From the centre to the nearest face and to the furthest corner, in metres.
    pub(crate) inner: f32,
    pub(crate) outer: f32,
}

impl Polyhedron {
    pub(crate) fn cuboid(half_extents: Vec3) -> Self {
        let (mut planes, mut corners) = (Vec::new(), Vec::new());
        for axis in 0..3 {
            for sign in [1.0, -1.0] {
                let normal = Vec3::AXES[axis] * sign;
                let across = Vec3::AXES[(axis + 1) % 3];
                let along = normal.cross(across);
                let square = [across + along, along - across, -across - along, across - along];
                planes.push((normal, half_extents[axis], corners.len()..corners.len() + 4));
                corners.extend(square.map(|corner| (normal + corner) * half_extents));
            }
        }
        Self {
            vertices: Vec::new(),
            half_extents: Some(half_extents),
            planes,
            corners,
            center: Vec3::ZERO,
            inner: half_extents.min_element(),
            outer: half_extents.length(),
        }
    }

    pub(crate) fn hull(hull: &ConvexHull) -> Self {
        let vertices = hull.vertices().to_vec();
        let center = vertices.iter().sum::<Vec3>() / vertices.len() as f32;
        let outer = vertices.iter().map(|vertex| vertex.distance(center)).fold(0.0, f32::max);
        let area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| vertices[index as usize].as_dvec3());
            (b - a).cross(c - a)
        };
        // The largest triangle of a face has the truest normal.
        let mut left = hull.triangles().to_vec();
        sort_compactly(&mut left, |a, b| {
            area(a).length_squared().total_cmp(&area(b).length_squared())
        });
        let (mut planes, mut corners) = (Vec::new(), Vec::new());
        while let Some(largest) = left.pop() {
            let Some(normal) = area(&largest).try_normalize() else { break };
            let normal = normal.as_vec3();
            let offset = normal.dot(vertices[largest[0] as usize]);
            let flat = |index: &u32| {
                (normal.dot(vertices[*index as usize]) - offset).abs() <= FLATNESS * outer
            };
            let mut indices = largest.to_vec();
            indices.extend(left.extract_if(.., |triangle| triangle.iter().all(flat)).flatten());
            indices.sort_unstable();
            indices.dedup();
            let start = corners.len();
            corners.extend(indices.iter().map(|&index| vertices[index as usize]));
            wind(&mut corners[start..], normal);
            planes.push((normal, offset, start..corners.len()));
        }
        let heights = planes.iter().map(|(normal, offset, _)| offset - normal.dot(center));
        let inner = heights.fold(outer, f32::min).max(1e-5);
        Self { vertices, half_extents: None, planes, corners, center, inner, outer }
    }

    pub(crate) fn face_count(&self) -> usize {
        self.planes.len()
    }

    pub(crate) fn face(&self, index: usize) -> Face<'_> {
        let (normal, offset, corners) = &self.planes[index];
        Face { normal: *normal, offset: *offset, corners: &self.corners[corners.clone()] }
    }

    pub(crate) fn bounds(&self, pose: &Pose) -> Bounds {
        if let Some(half_extents) = self.half_extents {
            return Bounds::new(-half_extents, half_extents).transformed(pose);
        }
        let axes = Mat3A::from_quat(pose.rotation);
        let turned = self.vertices.iter().map(|&vertex| axes * Vec3A::from(vertex));
        let (low, high) =
            turned.fold((Vec3A::MAX, Vec3A::MIN), |(low, high), it| (low.min(it), high.max(it)));
        Bounds::new(pose.position + Vec3::from(low), pose.position + Vec3::from(high))
    }

    /// The corner that lies furthest along a direction.
    pub(crate) fn support(&self, direction: Vec3) -> Vec3 {
        match self.half_extents {
            Some(half_extents) => half_extents.copysign(direction),
            None => furthest(&self.vertices, direction),
        }
    }
}

pub(crate) fn furthest(points: &[Vec3], direction: Vec3) -> Vec3 {
    let mut best = (f32::MIN, Vec3::ZERO);
    for &point in points {
        if point.dot(direction) > best.0 {
            best = (point.dot(direction), point);
        }
    }
    best.1
}

/// Orders the corners of a convex polygon counter-clockwise about its normal.
fn wind(corners: &mut [Vec3], normal: Vec3) {
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let (across, along) = normal.any_orthonormal_pair();
    // Rises with the angle, and needs no arctangent, which differs between platforms.
    let bearing = |corner: &Vec3| {
        let (x, y) = ((corner - middle).dot(across), (corner - middle).dot(along));
        (1.0 - x / (x.abs() + y.abs())).copysign(y)
    };
    sort_compactly(corners, |a, b| bearing(a).total_cmp(&bearing(b)));
}
