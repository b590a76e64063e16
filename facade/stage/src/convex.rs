//! Convex shapes, as a core and a radius around it.

use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use anyphys_core::internal::unlisted;
use anyphys_core::{Bounds, Geometry, Pose, Shape};
use glam::{Vec2, Vec3};
use parry3d::query::PointQuery;
use parry3d::shape::Triangle;
use smallvec::{SmallVec, smallvec};

use crate::polyhedron::{Face, Polyhedron, edges, furthest};

/// A face that makes a smaller cosine than this with a direction shows only an edge to it.
const EDGE_ON: f32 = 0.2;

#[derive(Clone, Debug)]
pub(crate) enum Convex {
    Ball {
        radius: f32,
    },
    Capsule {
        half_height: f32,
        radius: f32,
    },
    Cylinder {
        half_height: f32,
        radius: f32,
    },
    Cone {
        half_height: f32,
        radius: f32,
    },
    Polyhedron(Arc<Polyhedron>),
    /// Its corners lie around the origin. It stops bodies from the front only.
    Triangle {
        corners: [Vec3; 3],
        normal: Vec3,
    },
    Plane,
}

/// The part of a core that faces a direction: a point, an edge, or a polygon with its normal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Feature {
    pub(crate) corners: SmallVec<[Vec3; 12]>,
    pub(crate) normal: Option<Vec3>,
}

impl Feature {
    pub(crate) fn placed(mut self, pose: &Pose) -> Self {
        self.corners.iter_mut().for_each(|corner| *corner = pose.transform_point(*corner));
        self.normal = self.normal.map(|normal| pose.rotation * normal);
        self
    }

    fn edge(start: Vec3, end: Vec3) -> Self {
        Self { corners: smallvec![start, end], normal: None }
    }

    fn of_face(face: Face<'_>, direction: Vec3) -> Self {
        if face.normal.dot(direction) >= EDGE_ON || face.corners.is_empty() {
            return Self { corners: face.corners.into(), normal: Some(face.normal) };
        }
        let reach = |[start, end]: &[Vec3; 2]| (start + end).dot(direction);
        let edge = edges(face.corners).max_by(|a, b| reach(a).total_cmp(&reach(b)));
        edge.map_or_else(Self::default, |[start, end]| Self::edge(start, end))
    }

    /// An octagon in a disc about Y, with a corner at `rim`.
    fn disc(rim: Vec3, side: f32) -> Self {
        let (center, first) = (Vec3::Y * rim.y, rim.with_y(0.0));
        let second = (Vec3::Y * side).cross(first);
        let half =
            [first, (first + second) * FRAC_1_SQRT_2, second, (second - first) * FRAC_1_SQRT_2];
        let spokes = half.into_iter().chain(half.map(|spoke| -spoke));
        Self { corners: spokes.map(|spoke| center + spoke).collect(), normal: Some(Vec3::Y * side) }
    }
}

/// The unit direction away from the Y axis.
fn radial(direction: Vec3) -> Vec3 {
    let across = direction.with_y(0.0);
    if across.length_squared() > 1e-12 * direction.y * direction.y {
        across.normalize_or(Vec3::X)
    } else {
        Vec3::X
    }
}

impl Convex {
    /// `None` for a shape of many pieces.
    pub(crate) fn of(shape: &Shape) -> Option<Self> {
        let cooked = |cook: &dyn Fn() -> Polyhedron| shape.cooked(|| Ok(cook())).ok();
        Some(match *shape.geometry() {
            Geometry::Sphere { radius } => Self::Ball { radius },
            Geometry::Capsule { half_height, radius } => Self::Capsule { half_height, radius },
            Geometry::Cylinder { half_height, radius } => Self::Cylinder { half_height, radius },
            Geometry::Cone { half_height, radius } => Self::Cone { half_height, radius },
            Geometry::Cuboid { half_extents } => {
                Self::Polyhedron(cooked(&|| Polyhedron::cuboid(half_extents))?)
            }
            Geometry::ConvexHull(ref hull) => Self::Polyhedron(cooked(&|| Polyhedron::hull(hull))?),
            Geometry::Plane => Self::Plane,
            Geometry::TriangleMesh(_) | Geometry::HeightField(_) | Geometry::Compound(_) => {
                return None;
            }
            _ => unlisted(),
        })
    }

    /// A triangle, and where its origin lies.
    pub(crate) fn triangle([a, b, c]: [Vec3; 3]) -> (Self, Vec3) {
        let middle = (a + b + c) / 3.0;
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        (Self::Triangle { corners: [a, b, c].map(|corner| corner - middle), normal }, middle)
    }

    /// How far its surface lies around its core, in metres.
    pub(crate) fn radius(&self) -> f32 {
        match *self {
            Self::Ball { radius } | Self::Capsule { radius, .. } => radius,
            Self::Cylinder { .. }
            | Self::Cone { .. }
            | Self::Polyhedron(_)
            | Self::Triangle { .. }
            | Self::Plane => 0.0,
        }
    }

    /// A point well inside it.
    pub(crate) fn center(&self) -> Vec3 {
        match *self {
            Self::Polyhedron(ref polyhedron) => polyhedron.center,
            Self::Cone { half_height, .. } => Vec3::Y * (self.inner() - half_height),
            Self::Ball { .. }
            | Self::Capsule { .. }
            | Self::Cylinder { .. }
            | Self::Triangle { .. }
            | Self::Plane => Vec3::ZERO,
        }
    }

    /// The radius of the largest ball inside it about its centre, in metres.
    pub(crate) fn inner(&self) -> f32 {
        match *self {
            Self::Ball { radius } | Self::Capsule { radius, .. } => radius,
            Self::Cylinder { half_height, radius } => half_height.min(radius),
            Self::Cone { half_height, radius } => {
                let height = 2.0 * half_height;
                radius * height / (radius + Vec2::new(radius, height).length())
            }
            Self::Polyhedron(ref polyhedron) => polyhedron.inner,
            Self::Triangle { .. } | Self::Plane => 0.0,
        }
    }

    /// The radius of the smallest ball around it about its centre, in metres.
    pub(crate) fn outer(&self) -> f32 {
        match *self {
            Self::Ball { radius } => radius,
            Self::Capsule { half_height, radius } => half_height + radius,
            Self::Cylinder { half_height, radius } => Vec2::new(half_height, radius).length(),
            Self::Cone { half_height, radius } => {
                (2.0 * half_height - self.inner()).max(Vec2::new(radius, self.inner()).length())
            }
            Self::Polyhedron(ref polyhedron) => polyhedron.outer,
            Self::Triangle { corners, .. } => {
                corners.map(Vec3::length).into_iter().fold(0.0, f32::max)
            }
            Self::Plane => 1e7,
        }
    }

    /// How far from the origin of `pose`'s parent a turn can move its surface, in metres a radian.
    pub(crate) fn arm(&self, pose: &Pose) -> f32 {
        let own = if matches!(self, Self::Ball { .. }) { 0.0 } else { self.outer() };
        pose.transform_point(self.center()).length() + own
    }

    pub(crate) fn bounds(&self, pose: &Pose) -> Bounds {
        if matches!(self, Self::Plane) {
            return Bounds::new([-1e7; 3], [1e7; 3]);
        }
        if let Self::Polyhedron(polyhedron) = self {
            return polyhedron.bounds(pose);
        }
        let axes = Vec3::AXES.map(|axis| pose.rotation.conjugate() * axis);
        let reach = |sign: f32| Vec3::from(axes.map(|axis| self.support(axis * sign).dot(axis)));
        Bounds::new(pose.position + reach(-1.0), pose.position + reach(1.0)).grown(self.radius())
    }

    /// The point of its core that lies furthest along a direction. Of a plane, only up makes sense.
    pub(crate) fn support(&self, direction: Vec3) -> Vec3 {
        match *self {
            Self::Ball { .. } | Self::Plane => Vec3::ZERO,
            Self::Capsule { half_height, .. } => Vec3::Y * half_height.copysign(direction.y),
            Self::Cylinder { half_height, radius } => {
                (radial(direction) * radius).with_y(half_height.copysign(direction.y))
            }
            Self::Cone { half_height, radius } => {
                let rim = (radial(direction) * radius).with_y(-half_height);
                furthest(&[rim, Vec3::Y * half_height], direction)
            }
            Self::Polyhedron(ref polyhedron) => polyhedron.support(direction),
            Self::Triangle { ref corners, .. } => furthest(corners, direction),
        }
    }

    /// Its faces that are polygons or endless.
    pub(crate) fn faces(&self) -> impl Iterator<Item = Face<'_>> {
        let count = match self {
            Self::Polyhedron(polyhedron) => polyhedron.face_count(),
            Self::Triangle { .. } | Self::Plane => 1,
            Self::Ball { .. }
            | Self::Capsule { .. }
            | Self::Cylinder { .. }
            | Self::Cone { .. } => 0,
        };
        (0..count).map(move |index| match self {
            Self::Polyhedron(polyhedron) => polyhedron.face(index),
            Self::Triangle { corners, normal } => Face { normal: *normal, offset: 0.0, corners },
            Self::Ball { .. }
            | Self::Capsule { .. }
            | Self::Cylinder { .. }
            | Self::Cone { .. }
            | Self::Plane => Face { normal: Vec3::Y, offset: 0.0, corners: &[] },
        })
    }

    /// The face with the highest score.
    pub(crate) fn best_face(&self, score: impl Fn(&Face<'_>) -> f32) -> Option<Face<'_>> {
        let scored = self.faces().map(|face| (score(&face), face));
        scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|best| best.1)
    }

    /// What its core shows to a unit direction. It always holds the support point.
    pub(crate) fn feature(&self, direction: Vec3) -> Feature {
        match *self {
            Self::Ball { .. } => Feature { corners: smallvec![Vec3::ZERO], normal: None },
            Self::Capsule { half_height, .. } => {
                Feature::edge(Vec3::Y * half_height, Vec3::NEG_Y * half_height)
            }
            Self::Cylinder { .. } => {
                let rim = self.support(direction);
                if direction.y.abs() > FRAC_1_SQRT_2 {
                    Feature::disc(rim, direction.y.signum())
                } else {
                    Feature::edge(rim, rim.with_y(-rim.y))
                }
            }
            Self::Cone { half_height, radius } => {
                let outward = radial(direction);
                let rim = (outward * radius).with_y(-half_height);
                let slant = (outward * 2.0 * half_height).with_y(radius).normalize();
                if -direction.y > slant.dot(direction) {
                    Feature::disc(rim, -1.0)
                } else {
                    Feature::edge(rim, Vec3::Y * half_height)
                }
            }
            Self::Polyhedron(_) | Self::Triangle { .. } | Self::Plane => {
                let (corner, slack) = (self.support(direction), 1e-4 * self.outer());
                let face = self.best_face(|face| {
                    face.normal.dot(direction)
                        - if face.height(corner) < -slack { 2.0 } else { 0.0 }
                });
                face.map_or_else(Feature::default, |face| Feature::of_face(face, direction))
            }
        }
    }

    /// A point's distance from its surface in metres, negative inside, and the unit direction in
    /// which that grows. Beside an edge it may be too small.
    pub(crate) fn distance(&self, point: Vec3) -> (f32, Vec3) {
        let from = |nearest: Vec3| {
            let offset = point - nearest;
            (offset.length() - self.radius(), offset.normalize_or(Vec3::X))
        };
        let further = |a: (f32, Vec3), b: (f32, Vec3)| if a.0 > b.0 { a } else { b };
        let outward = radial(point);
        match *self {
            Self::Ball { .. } => from(Vec3::ZERO),
            Self::Capsule { half_height, .. } => {
                from(Vec3::Y * point.y.clamp(-half_height, half_height))
            }
            Self::Cylinder { half_height, radius } => further(
                (point.y.abs() - half_height, Vec3::Y * point.y.signum()),
                (point.dot(outward) - radius, outward),
            ),
            Self::Cone { half_height, radius } => {
                let slant = (outward * 2.0 * half_height).with_y(radius).normalize();
                let side = (slant.dot(point - Vec3::Y * half_height), slant);
                further((-point.y - half_height, Vec3::NEG_Y), side)
            }
            Self::Triangle { corners: [a, b, c], .. } => {
                from(Triangle::new(a, b, c).project_local_point(point, true).point)
            }
            Self::Polyhedron(_) | Self::Plane => {
                let heights = self.faces().map(|face| (face.height(point), face.normal));
                heights.fold((f32::MIN, Vec3::Y), further)
            }
        }
    }

    /// Where the way from `start`, outside it, first enters it: the share of `travel`, and the
    /// normal there.
    pub(crate) fn entry(&self, start: Vec3, travel: Vec3) -> Option<(f32, Vec3)> {
        if let Self::Triangle { .. } = self {
            let face = self.faces().next()?;
            let (height, closing) = (face.height(start), -face.normal.dot(travel));
            let share = height / closing;
            let enters = (0.0..=closing).contains(&height)
                && face.is_under(start + travel * share, 1e-5 * self.outer());
            return enters.then_some((share, face.normal));
        }
        // Newton's method, which on a convex function never steps past the root.
        let (mut distance, mut normal) = self.distance(start);
        let mut share = 0.0;
        for _ in 0..16 {
            let closing = -normal.dot(travel);
            if distance <= 0.0 || closing <= 0.0 || share + distance / closing > 1.0 {
                return None;
            }
            share += distance / closing;
            let next = self.distance(start + travel * share);
            if next.0 <= 1e-4 {
                return Some((share, normal));
            }
            (distance, normal) = next;
        }
        None
    }
}
