//! Reading back what a shape is made of.

use anyphys::{Error, Geometry, Shape};

use crate::boundary::{Buffer, ReadC, Same, ToC, guard};
use crate::{AnyphysShape, AnyphysShapePart, AnyphysStatus, AnyphysVec2, AnyphysVec3, Enum, Out};

/// The kinds of shape.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysGeometryKind {
    /// A box.
    Cuboid = 0,
    /// A ball.
    Sphere = 1,
    /// A capsule along Y.
    Capsule = 2,
    /// A cylinder along Y.
    Cylinder = 3,
    /// A cone with its tip at `y = half_height` and its base at `y = -half_height`.
    Cone = 4,
    /// Everything below `y = 0`.
    Plane = 5,
    /// A convex polyhedron.
    ConvexHull = 6,
    /// A surface of triangles.
    TriangleMesh = 7,
    /// A grid of heights.
    HeightField = 8,
    /// One or more convex parts, none of them a compound.
    Compound = 9,
}

/// What a shape is made of, in metres, with any scale applied. What does not apply is zero.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysGeometry {
    /// Its kind.
    pub kind: Enum<AnyphysGeometryKind>,
    /// Half the size of a box along each axis.
    pub half_extents: AnyphysVec3,
    /// Half the length of a cylinder, of a cone or of a capsule's cylinder.
    pub half_height: f32,
    /// The radius of a sphere, a capsule, a cylinder or a cone's base.
    pub radius: f32,
    /// The number of a height field's samples along X and Z.
    pub samples: [u32; 2],
    /// The distance between them along X and Z.
    pub spacing: AnyphysVec2,
    /// How many parts it has: 1 unless it is a compound.
    pub part_count: usize,
}

impl ToC<AnyphysGeometry> for Shape {
    fn to_c(&self) -> AnyphysGeometry {
        use AnyphysGeometryKind as Kind;
        let plain = |kind: Kind| AnyphysGeometry {
            kind: Enum::new(kind as u32),
            half_extents: AnyphysVec3::default(),
            half_height: 0.0,
            radius: 0.0,
            samples: [0; 2],
            spacing: AnyphysVec2::default(),
            part_count: self.parts().count(),
        };
        let round =
            |kind, half_height, radius| AnyphysGeometry { half_height, radius, ..plain(kind) };
        match *self.geometry() {
            Geometry::Cuboid { half_extents, .. } => {
                AnyphysGeometry { half_extents: half_extents.to_c(), ..plain(Kind::Cuboid) }
            }
            Geometry::Sphere { radius, .. } => round(Kind::Sphere, 0.0, radius),
            Geometry::Capsule { half_height, radius, .. } => {
                round(Kind::Capsule, half_height, radius)
            }
            Geometry::Cylinder { half_height, radius, .. } => {
                round(Kind::Cylinder, half_height, radius)
            }
            Geometry::Cone { half_height, radius, .. } => round(Kind::Cone, half_height, radius),
            Geometry::Plane => plain(Kind::Plane),
            Geometry::ConvexHull(_) => plain(Kind::ConvexHull),
            Geometry::TriangleMesh(_) => plain(Kind::TriangleMesh),
            Geometry::HeightField(ref field) => AnyphysGeometry {
                samples: field.samples(),
                spacing: field.spacing().to_c(),
                ..plain(Kind::HeightField)
            },
            Geometry::Compound(_) => plain(Kind::Compound),
            _ => AnyphysGeometry { kind: Enum::UNKNOWN, ..plain(Kind::Plane) },
        }
    }
}

/// The kind and the measures of a shape.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_geometry(
    shape: AnyphysShape,
    geometry: Out<AnyphysGeometry>,
) -> AnyphysStatus {
    guard(|| geometry.put("geometry", shape.read::<Shape>("shape")?))
}

/// The corners of a hull, the cleaned vertices of a mesh, or the samples of a height field, in
/// metres. Other shapes have none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_vertices(
    shape: AnyphysShape,
    vertices: Out<AnyphysVec3>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        let buffer = Buffer::new("vertices", vertices, capacity, stride)?;
        match shape.read::<Shape>("shape")?.geometry() {
            Geometry::ConvexHull(hull) => buffer.put(count, hull.vertices()),
            Geometry::TriangleMesh(mesh) => buffer.put(count, mesh.vertices()),
            Geometry::HeightField(field) => buffer.put(count, field.vertices()),
            _ => count.put("count", 0_usize),
        }
    })
}

/// The triangles of a hull, a mesh or a height field, counter-clockwise from the front. Each
/// element is 3 indices into its vertices. Other shapes have none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_triangles(
    shape: AnyphysShape,
    triangles: Out<[u32; 3]>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        let buffer = Buffer::new("triangles", triangles, capacity, stride)?;
        match shape.read::<Shape>("shape")?.geometry() {
            Geometry::ConvexHull(hull) => buffer.put(count, hull.triangles()),
            Geometry::TriangleMesh(mesh) => buffer.put(count, mesh.triangles()),
            Geometry::HeightField(field) => buffer.put(count, field.triangles()),
            _ => count.put("count", 0_usize),
        }
    })
}

/// For each triangle that a mesh kept, the index that the caller gave it. Other shapes have none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_source_triangles(
    shape: AnyphysShape,
    indices: Out<u32>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        let buffer = Buffer::new("indices", indices, capacity, stride)?;
        match shape.read::<Shape>("shape")?.geometry() {
            Geometry::TriangleMesh(mesh) => buffer.put(
                count,
                (0..mesh.triangles().len() as u32).map(|index| mesh.source_triangle(index)),
            ),
            _ => count.put("count", 0_usize),
        }
    })
}

/// The indices of the samples of a height field that are holes, rising. Other shapes have none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_holes(
    shape: AnyphysShape,
    holes: Out<u32>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        let buffer = Buffer::new("holes", holes, capacity, stride)?;
        match shape.read::<Shape>("shape")?.geometry() {
            Geometry::HeightField(field) => buffer.put(count, field.holes()),
            _ => count.put("count", 0_usize),
        }
    })
}

/// One part of a compound; any other shape is its own only part. The part's handle is a new one,
/// which the caller destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_part(
    shape: AnyphysShape,
    index: usize,
    part: Out<AnyphysShapePart>,
) -> AnyphysStatus {
    guard(|| {
        let shape = shape.read::<Shape>("shape")?;
        let (pose, found) = shape.parts().nth(index).ok_or_else(|| {
            Error::invalid("index", index, format_args!("below {}", shape.parts().count()))
        })?;
        part.fill("part", || {
            Ok(Same(AnyphysShapePart {
                pose: pose.to_c(),
                shape: AnyphysShape::new(found.clone()),
            }))
        })
    })
}
