//! Making a compound, and reading a shape back to draw it.

use anyphys::{Error, Geometry, Result, Shape, ShapePart, Vec2, Vec3};

/// From 1 to 16,384 convex shapes, or compounds of them, as one shape with one material. For parts
/// that differ in material, or for meshes, give the body several colliders.
pub(crate) fn compound(parts: Vec<ShapePart>) -> Result<Shape> {
    Shape::compound(parts.into_iter().map(|part| (part.pose, part.shape)))
}

/// What a shape is made of, in metres. The functions of `Shape` say how each lies in its frame.
pub(crate) enum ShapeGeometry {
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
    Plane,
    /// Three numbers for each vertex, and three indices for each triangle.
    ConvexHull {
        vertices: Vec<Vec3>,
        triangles: Vec<[u32; 3]>,
    },
    /// Three numbers for each vertex, and three indices for each triangle.
    TriangleMesh {
        vertices: Vec<Vec3>,
        triangles: Vec<[u32; 3]>,
    },
    /// Three numbers for each sample, and three indices for each triangle that touches no hole.
    HeightField {
        samples: [u32; 2],
        spacing: Vec2,
        vertices: Vec<Vec3>,
        triangles: Vec<[u32; 3]>,
    },
    Compound {
        parts: Vec<ShapePart>,
    },
}

/// What the shape is made of, with any scale applied.
pub(crate) fn geometry(this: &Shape) -> Result<ShapeGeometry> {
    Ok(match *this.geometry() {
        Geometry::Cuboid { half_extents } => ShapeGeometry::Cuboid { half_extents },
        Geometry::Sphere { radius } => ShapeGeometry::Sphere { radius },
        Geometry::Capsule { half_height, radius } => ShapeGeometry::Capsule { half_height, radius },
        Geometry::Cylinder { half_height, radius } => {
            ShapeGeometry::Cylinder { half_height, radius }
        }
        Geometry::Cone { half_height, radius } => ShapeGeometry::Cone { half_height, radius },
        Geometry::Plane => ShapeGeometry::Plane,
        Geometry::ConvexHull(ref hull) => ShapeGeometry::ConvexHull {
            vertices: hull.vertices().to_vec(),
            triangles: hull.triangles().to_vec(),
        },
        Geometry::TriangleMesh(ref mesh) => ShapeGeometry::TriangleMesh {
            vertices: mesh.vertices().to_vec(),
            triangles: mesh.triangles().to_vec(),
        },
        Geometry::HeightField(ref field) => ShapeGeometry::HeightField {
            samples: field.samples(),
            spacing: field.spacing(),
            vertices: field.vertices().collect(),
            triangles: field.triangles().collect(),
        },
        Geometry::Compound(ref parts) => ShapeGeometry::Compound { parts: parts.clone() },
        ref other => {
            return Err(Error::not_allowed(
                "read the shape",
                format_args!("{} has no JavaScript form", other.noun()),
            ));
        }
    })
}
