//! Poses and bounding boxes.

use std::ops::Mul;

use glam::{Mat3A, Quat, Vec3, Vec3A};
use serde::{Deserialize, Serialize};

/// A position and a rotation: a frame, given in its parent frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pose {
    /// The frame's origin, in metres. Default: zero.
    pub position: Vec3,
    /// Its rotation, a unit quaternion as xyzw. Default: none.
    pub rotation: Quat,
}

impl Pose {
    /// The parent frame itself.
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY };

    /// A pose from a position in metres and a quaternion as xyzw.
    #[inline]
    pub fn new(position: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>) -> Self {
        Self { position: position.into().into(), rotation: Quat::from_array(rotation.into()) }
    }

    /// The parent frame as seen from this one.
    #[inline]
    #[must_use]
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { position: rotation * -self.position, rotation }
    }

    /// Takes a point from this frame to the parent frame.
    #[inline]
    pub fn transform_point(&self, point: impl Into<[f32; 3]>) -> Vec3 {
        self.position + self.rotation * Vec3::from(point.into())
    }

    /// Takes a point from the parent frame to this frame.
    #[inline]
    pub fn inverse_transform_point(&self, point: impl Into<[f32; 3]>) -> Vec3 {
        self.rotation.conjugate() * (Vec3::from(point.into()) - self.position)
    }

    /// The pose at `fraction` of the way to `other`: 0 is this one, 1 the other.
    #[inline]
    #[must_use]
    pub fn interpolate(&self, other: &Self, fraction: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, fraction),
            rotation: self.rotation.slerp(other.rotation, fraction),
        }
    }
}

/// `parent * child` is the child's pose in the frame that `parent` is given in.
impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, child: Self) -> Self {
        Self {
            position: self.transform_point(child.position),
            rotation: self.rotation * child.rotation,
        }
    }
}

impl From<Vec3> for Pose {
    #[inline]
    fn from(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY }
    }
}

impl From<[f32; 3]> for Pose {
    #[inline]
    fn from(position: [f32; 3]) -> Self {
        Vec3::from(position).into()
    }
}

/// A box along the axes of its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    /// The corner with the smallest coordinates, in metres.
    pub min: Vec3,
    /// The corner with the largest coordinates, in metres.
    pub max: Vec3,
}

impl Bounds {
    /// The box between two corners, in metres.
    #[inline]
    pub fn new(min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Self {
        Self { min: min.into().into(), max: max.into().into() }
    }

    /// The smallest box around the points; `None` when there are none.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self::new(point, point)).reduce(|all, one| all.union(&one))
    }

    /// The middle, in metres.
    #[inline]
    pub fn center(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// Half the size along each axis, in metres.
    #[inline]
    pub fn half_extents(&self) -> Vec3 {
        (self.max - self.min) * 0.5
    }

    /// The smallest box around both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with each face moved out by `margin` metres.
    #[inline]
    #[must_use]
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The bounds, in the parent frame, of this box placed at `pose`.
    #[inline]
    #[must_use]
    pub fn transformed(&self, pose: &Pose) -> Self {
        let turn = Mat3A::from_quat(pose.rotation);
        let center = Vec3A::from(pose.position) + turn * Vec3A::from(self.center());
        let half_extents = turn.abs() * Vec3A::from(self.half_extents());
        Self { min: (center - half_extents).into(), max: (center + half_extents).into() }
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}
