//! Shapes in Parry's form, for geometry that is done above the engines.

use glam::Vec3;
use parry3d::shape::SharedShape;

use super::{Geometry, Shape};
use crate::{Error, Result};

struct Cooked(SharedShape);

/// The shape as Parry's, made once. A height field becomes a mesh.
pub fn parry_shape(shape: &Shape) -> Result<SharedShape> {
    Ok(shape.cooked(|| convert(shape).map(Cooked))?.0.clone())
}

fn convert(shape: &Shape) -> Result<SharedShape> {
    let converted = match *shape.geometry() {
        Geometry::Cuboid { half_extents: half } => {
            Some(SharedShape::cuboid(half.x, half.y, half.z))
        }
        Geometry::Sphere { radius } => Some(SharedShape::ball(radius)),
        Geometry::Capsule { half_height, radius } => {
            Some(SharedShape::capsule_y(half_height, radius))
        }
        Geometry::Cylinder { half_height, radius } => {
            Some(SharedShape::cylinder(half_height, radius))
        }
        Geometry::Cone { half_height, radius } => Some(SharedShape::cone(half_height, radius)),
        Geometry::Plane => Some(SharedShape::halfspace(Vec3::Y)),
        Geometry::ConvexHull(ref hull) => {
            SharedShape::convex_mesh(hull.vertices().to_vec(), hull.triangles())
        }
        Geometry::TriangleMesh(ref mesh) if mesh.is_double_sided() => {
            let (vertices, triangles) = (mesh.front_vertices().to_vec(), mesh.fronts().to_vec());
            let flags = parry3d::shape::TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
            SharedShape::trimesh_with_flags(vertices, triangles, flags).ok()
        }
        Geometry::TriangleMesh(ref mesh) => {
            SharedShape::trimesh(mesh.vertices().to_vec(), mesh.triangles().to_vec()).ok()
        }
        Geometry::HeightField(ref field) => {
            SharedShape::trimesh(field.vertices().collect(), field.triangles().collect()).ok()
        }
        Geometry::Compound(ref parts) => {
            let parts = parts.iter().map(|part| {
                let pose = parry3d::math::Pose::from_parts(part.pose.position, part.pose.rotation);
                Ok((pose, parry_shape(&part.shape)?))
            });
            Some(SharedShape::compound(parts.collect::<Result<_>>()?))
        }
    };
    converted.ok_or_else(|| Error::invalid("shape", shape.geometry().noun(), "less degenerate"))
}
