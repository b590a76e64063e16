//! Shapes as data. Reading one passes the same checks as making one.

use std::cell::RefCell;

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Geometry, Shape, ShapePart};
use crate::{Error, Result};

thread_local! {
    // Serde has no other way to hand a value down to a `Serialize` deep inside a descriptor.
    static TABLE: RefCell<Option<ShapeTable>> = const { RefCell::new(None) };
}

struct ShapeTable {
    shapes: Vec<Shape>,
    /// Filled as far as writing has needed it.
    indices: FxHashMap<Shape, u32>,
    indexed: usize,
}

impl ShapeTable {
    fn index_of(&mut self, shape: &Shape) -> u32 {
        let unindexed = self.shapes[self.indexed..].iter().cloned();
        self.indices.extend(unindexed.zip(self.indexed as u32..));
        self.indexed = self.shapes.len();
        self.indices.get(shape).copied().unwrap_or_else(|| {
            self.shapes.push(shape.clone());
            self.indexed as u32
        })
    }
}

/// While `run` runs on this thread, a shape is stored as `{"shared": index}` into `shapes`, so that
/// it stands once however many colliders have it. Writing appends the shapes that are new.
pub fn with_shape_table<T>(shapes: &mut Vec<Shape>, run: impl FnOnce() -> T) -> T {
    struct Scope<'a>(&'a mut Vec<Shape>, Option<ShapeTable>);

    impl Drop for Scope<'_> {
        fn drop(&mut self) {
            *self.0 = TABLE.replace(self.1.take()).map(|table| table.shapes).unwrap_or_default();
        }
    }

    let table =
        ShapeTable { shapes: std::mem::take(shapes), indices: FxHashMap::default(), indexed: 0 };
    let _scope = Scope(shapes, TABLE.replace(Some(table)));
    run()
}

/// A shape as it is stored: the arguments of its constructor.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
enum StoredShape {
    Cuboid { half_extents: Vec3 },
    Sphere { radius: f32 },
    Capsule { half_height: f32, radius: f32 },
    Cylinder { half_height: f32, radius: f32 },
    Cone { half_height: f32, radius: f32 },
    Plane {},
    ConvexHull { points: Vec<Vec3> },
    TriangleMesh { vertices: Vec<Vec3>, triangles: Vec<[u32; 3]> },
    HeightField { samples: [u32; 2], spacing: Vec2, heights: Vec<f32>, holes: Vec<u32> },
    Compound { parts: Vec<ShapePart> },
    CenterOfMassOffset { offset: Vec3, shape: Box<StoredShape> },
    Shared(u32),
}

impl StoredShape {
    fn of(shape: &Shape) -> Self {
        let plain = match *shape.geometry() {
            Geometry::Cuboid { half_extents } => Self::Cuboid { half_extents },
            Geometry::Sphere { radius } => Self::Sphere { radius },
            Geometry::Capsule { half_height, radius } => Self::Capsule { half_height, radius },
            Geometry::Cylinder { half_height, radius } => Self::Cylinder { half_height, radius },
            Geometry::Cone { half_height, radius } => Self::Cone { half_height, radius },
            Geometry::Plane => Self::Plane {},
            Geometry::ConvexHull(ref hull) => Self::ConvexHull { points: hull.points().to_vec() },
            Geometry::TriangleMesh(ref mesh) => Self::TriangleMesh {
                vertices: mesh.vertices().to_vec(),
                triangles: mesh.source_triangles(),
            },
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
            Self::HeightField { samples, spacing, heights, holes } => {
                Shape::height_field_with_holes(samples, spacing, heights, holes)
            }
            Self::Compound { parts } => {
                Shape::compound(parts.into_iter().map(|part| (part.pose, part.shape)))
            }
            Self::CenterOfMassOffset { offset, shape } => {
                shape.build()?.with_center_of_mass_offset(offset)
            }
            Self::Shared(index) => TABLE
                .with_borrow(|table| table.as_ref()?.shapes.get(index as usize).cloned())
                .ok_or_else(|| Error::invalid("shape", index, "the index of a known shape")),
        }
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let index = TABLE.with_borrow_mut(|table| Some(table.as_mut()?.index_of(self)));
        index.map_or_else(|| StoredShape::of(self), StoredShape::Shared).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredShape::deserialize(deserializer)?.build().map_err(serde::de::Error::custom)
    }
}
