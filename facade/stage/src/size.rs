//! How large a body is, as far as contacts care.

use anyphys_core::{Geometry, Pose, Shape};
use glam::Vec3;

use crate::convex::Convex;

/// The measures of a body's solid colliders about its centre of mass, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    /// Half its thickness: for one piece, the radius of the largest ball inside. For many, the
    /// geometric mean of the thinnest and the thickest. Zero with no solid collider.
    pub inner: f32,
    /// How far its surface reaches.
    pub outer: f32,
    /// How far a turn of one radian can move its outline: zero for a ball.
    pub arm: f32,
}

impl Size {
    /// Measures shapes at their poses about the centre of mass.
    pub fn of<'a>(shapes: impl Iterator<Item = (Pose, &'a Shape)>) -> Self {
        let (mut size, mut thinnest) = (Self::default(), f32::MAX);
        for (pose, shape) in shapes {
            for (part, shape) in shape.parts() {
                let piece = Self::of_piece(&(pose * part), shape);
                thinnest = thinnest.min(piece.inner);
                size = Self {
                    inner: size.inner.max(piece.inner),
                    outer: size.outer.max(piece.outer),
                    arm: size.arm.max(piece.arm),
                };
            }
        }
        Self { inner: (size.inner * thinnest).sqrt(), ..size }
    }

    fn of_piece(pose: &Pose, shape: &Shape) -> Self {
        // Every box of a level would otherwise have its faces made.
        let convex =
            (!matches!(shape.geometry(), Geometry::Cuboid { .. })).then(|| Convex::of(shape));
        let from_center = |center: Vec3| pose.transform_point(center).length();
        match convex.flatten() {
            Some(convex) => Self {
                inner: convex.inner(),
                outer: from_center(convex.center()) + convex.outer(),
                arm: convex.arm(pose),
            },
            None => {
                let bounds = shape.bounds();
                let outer = from_center(bounds.center()) + bounds.half_extents().length();
                Self { inner: bounds.half_extents().min_element().max(1e-4), outer, arm: outer }
            }
        }
    }
}
