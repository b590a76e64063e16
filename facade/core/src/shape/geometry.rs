//! What shapes are made of.

use glam::Vec3;

use super::{ConvexHull, HeightField, Shape, TriangleMesh};
use crate::Pose;

/// What a [`Shape`] is made of, in metres. Its constructors say how each lies in its frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Geometry {
    /// A box.
    Cuboid {
        /// Half its size along each axis.
        half_extents: Vec3,
    },
    /// A ball.
    Sphere {
        /// Its radius.
        radius: f32,
    },
    /// A capsule along Y.
    Capsule {
        /// Half the length of its cylinder, above zero.
        half_height: f32,
        /// Its radius.
        radius: f32,
    },
    /// A cylinder along Y.
    Cylinder {
        /// Half its length.
        half_height: f32,
        /// Its radius.
        radius: f32,
    },
    /// A cone with its tip at `y = half_height` and its base at `y = -half_height`.
    Cone {
        /// Half its length.
        half_height: f32,
        /// The radius of its base.
        radius: f32,
    },
    /// Everything below `y = 0`.
    Plane,
    /// A convex polyhedron.
    ConvexHull(ConvexHull),
    /// A surface of triangles.
    TriangleMesh(TriangleMesh),
    /// A grid of heights.
    HeightField(HeightField),
    /// One or more convex parts, none of them a compound.
    Compound(Vec<ShapePart>),
}

impl Geometry {
    /// What to call it in a message, such as `"a height field"`.
    #[doc(hidden)]
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Cuboid { .. } => "a box",
            Self::Sphere { .. } => "a sphere",
            Self::Capsule { .. } => "a capsule",
            Self::Cylinder { .. } => "a cylinder",
            Self::Cone { .. } => "a cone",
            Self::Plane => "a plane",
            Self::ConvexHull(_) => "a convex hull",
            Self::TriangleMesh(_) => "a triangle mesh",
            Self::HeightField(_) => "a height field",
            Self::Compound(_) => "a compound",
        }
    }
}

/// One convex part of a compound.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ShapePart {
    /// Its pose in the compound's frame.
    #[serde(default)]
    pub pose: Pose,
    /// Its shape.
    pub shape: Shape,
}
