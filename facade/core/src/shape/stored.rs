//! Shapes as data. Reading one passes the same checks as making one.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Geometry, Shape, ShapePart, table};
use crate::Result;
use crate::allowance::{charge_copy, metered};

/// A shape as it is stored: the arguments of its constructor.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub(super) enum StoredShape {
    Cuboid {
        half_extents: Vec3,
    },
    Sphere {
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
    Plane {},
    ConvexHull {
        #[serde(deserialize_with = "metered")]
        points: Vec<Vec3>,
    },
    TriangleMesh {
        #[serde(deserialize_with = "metered")]
        vertices: Vec<Vec3>,
        #[serde(deserialize_with = "metered")]
        triangles: Vec<[u32; 3]>,
    },
    DoubleSidedMesh {
        #[serde(deserialize_with = "metered")]
        vertices: Vec<Vec3>,
        #[serde(deserialize_with = "metered")]
        triangles: Vec<[u32; 3]>,
    },
    HeightField {
        samples: [u32; 2],
        spacing: Vec2,
        #[serde(deserialize_with = "metered")]
        heights: Vec<f32>,
        #[serde(deserialize_with = "metered")]
        holes: Vec<u32>,
    },
    Compound {
        #[serde(deserialize_with = "metered")]
        parts: Vec<ShapePart>,
    },
    CenterOfMassOffset {
        offset: Vec3,
        shape: Box<StoredShape>,
    },
    Shared(u32),
}

impl StoredShape {
    pub(super) fn of(shape: &Shape) -> Self {
        let plain = match *shape.geometry() {
            Geometry::Cuboid { half_extents } => Self::Cuboid { half_extents },
            Geometry::Sphere { radius } => Self::Sphere { radius },
            Geometry::Capsule { half_height, radius } => Self::Capsule { half_height, radius },
            Geometry::Cylinder { half_height, radius } => Self::Cylinder { half_height, radius },
            Geometry::Cone { half_height, radius } => Self::Cone { half_height, radius },
            Geometry::Plane => Self::Plane {},
            Geometry::ConvexHull(ref hull) => Self::ConvexHull { points: hull.vertices().to_vec() },
            Geometry::TriangleMesh(ref mesh) => {
                let (vertices, triangles) =
                    (mesh.front_vertices().to_vec(), mesh.source_triangles());
                match mesh.is_double_sided() {
                    true => Self::DoubleSidedMesh { vertices, triangles },
                    false => Self::TriangleMesh { vertices, triangles },
                }
            }
            Geometry::HeightField(ref field) => Self::HeightField {
                samples: field.samples(),
                spacing: field.spacing(),
                heights: field.heights().to_vec(),
                holes: field.holes().to_vec(),
            },
            Geometry::Compound(ref parts) => Self::Compound { parts: parts.clone() },
        };
        match shape.center_of_mass_offset() {
            Vec3::ZERO => plain,
            offset => Self::CenterOfMassOffset { offset, shape: Box::new(plain) },
        }
    }

    fn build(self) -> Result<Shape> {
        match self {
            Self::Cuboid { half_extents } => Shape::cuboid(half_extents),
            Self::Sphere { radius } => Shape::sphere(radius),
            Self::Capsule { half_height, radius } => Shape::capsule(half_height, radius),
            Self::Cylinder { half_height, radius } => Shape::cylinder(half_height, radius),
            Self::Cone { half_height, radius } => Shape::cone(half_height, radius),
            Self::Plane {} => Ok(Shape::plane()),
            Self::ConvexHull { points } => Shape::convex_hull(points),
            Self::TriangleMesh { vertices, triangles } => Shape::triangle_mesh(vertices, triangles),
            Self::DoubleSidedMesh { vertices, triangles } => {
                Shape::triangle_mesh(vertices, triangles)?.double_sided()
            }
            Self::HeightField { samples, spacing, heights, holes } => {
                Shape::height_field_with_holes(samples, spacing, heights, holes)
            }
            Self::Compound { parts } => {
                let nested = parts.iter().filter(|part| !part.shape.is_convex());
                charge_copy(
                    nested.map(|part| bytes_in(&part.shape)).fold(0, usize::saturating_add),
                )?;
                Shape::compound(parts.into_iter().map(|part| (part.pose, part.shape)))
            }
            Self::CenterOfMassOffset { offset, shape } => {
                let is_repeat = matches!(*shape, Self::Shared(_) | Self::CenterOfMassOffset { .. });
                let shape = shape.build()?;
                charge_copy(if is_repeat { bytes_in(&shape) } else { 0 })?;
                shape.with_center_of_mass_offset(offset)
            }
            Self::Shared(index) => table::shape_at(index),
        }
    }
}

/// About how much a copy of its geometry takes.
fn bytes_in(shape: &Shape) -> usize {
    match shape.geometry() {
        Geometry::ConvexHull(hull) => 64 * hull.vertices().len(),
        Geometry::TriangleMesh(mesh) => {
            size_of_val(mesh.vertices()) + size_of_val(mesh.triangles())
        }
        Geometry::HeightField(field) => size_of_val(field.heights()),
        Geometry::Compound(parts) => size_of_val(parts.as_slice()),
        Geometry::Cuboid { .. }
        | Geometry::Sphere { .. }
        | Geometry::Capsule { .. }
        | Geometry::Cylinder { .. }
        | Geometry::Cone { .. }
        | Geometry::Plane => 0,
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let index = table::index_of(self);
        index.map_or_else(|| StoredShape::of(self), StoredShape::Shared).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredShape::deserialize(deserializer)?.build().map_err(serde::de::Error::custom)
    }
}
