//! Shapes in Rapier's form.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use anyphys_core::internal::unlisted;
use anyphys_core::{Engine, Error, Geometry, HeightField, Result, Shape};
use glam::{Quat, Vec3};
use rapier3d::parry::shape::{self, HeightFieldCellStatus, HeightFieldFlags, TriMeshFlags};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::SharedShape;

use crate::simulation::{EnginePose, to_engine};

/// A shape as Rapier takes it.
pub(crate) struct Cooked {
    pub(crate) shape: SharedShape,
    /// The pose of `shape` in the frame of the one it was made from. Only height fields have one.
    pub(crate) offset: EnginePose,
}

/// The engine's form of a shape, made when first asked for.
pub(crate) fn cook(shape: &Shape) -> Result<Arc<Cooked>> {
    shape.cooked(|| match shape.geometry() {
        Geometry::HeightField(field) => Ok(height_field(field)),
        Geometry::Cuboid { .. }
        | Geometry::Sphere { .. }
        | Geometry::Capsule { .. }
        | Geometry::Cylinder { .. }
        | Geometry::Cone { .. }
        | Geometry::Plane
        | Geometry::ConvexHull(_)
        | Geometry::TriangleMesh(_)
        | Geometry::Compound(_) => {
            Ok(Cooked { shape: convert(shape.geometry())?, offset: EnginePose::IDENTITY })
        }
        _ => unlisted(),
    })
}

fn convert(geometry: &Geometry) -> Result<SharedShape> {
    let shape = match *geometry {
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
        Geometry::TriangleMesh(ref mesh) => {
            let flags = match mesh.is_double_sided() {
                true => TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED,
                // The first flag makes contacts one-sided, the second sweeps.
                false => TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::ORIENTED,
            };
            let (vertices, triangles) = (mesh.front_vertices().to_vec(), mesh.fronts().to_vec());
            SharedShape::trimesh_with_flags(vertices, triangles, flags).ok()
        }
        Geometry::Compound(ref parts) => {
            let parts = parts.iter().map(|part| {
                let cooked = cook(&part.shape)?;
                Ok((to_engine(&part.pose), cooked.shape.clone()))
            });
            Some(SharedShape::compound(parts.collect::<Result<_>>()?))
        }
        Geometry::HeightField(_) => None,
        _ => unlisted(),
    };
    shape.ok_or_else(|| {
        Error::engine_failed(Engine::Rapier, format_args!("it cannot build {}", geometry.noun()))
    })
}

/// Rapier splits cells along the other diagonal. Its flag for ours finds the wrong neighbours when
/// it smooths inner edges, so the field is stored a quarter turn round: its rows run along our X,
/// and its columns against our Z.
fn height_field(field: &HeightField) -> Cooked {
    let [rows, columns] = field.samples().map(|count| count as usize);
    let heights = field.heights().chunks_exact(rows).rev().flatten().copied().collect();
    let width = field.spacing().x * (rows - 1) as f32;
    let depth = field.spacing().y * (columns - 1) as f32;
    let mut turned = shape::HeightField::with_flags(
        Array2::new(rows, columns, heights),
        Vec3::new(depth, 1.0, width),
        HeightFieldFlags::FIX_INTERNAL_EDGES,
    );
    for &hole in field.holes() {
        let (row, column) = (hole as usize % rows, columns - 1 - hole as usize / rows);
        let (row_before, column_before) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (row, column, removed) in [
            (row, column, HeightFieldCellStatus::LEFT_TRIANGLE_REMOVED),
            (row_before, column, HeightFieldCellStatus::CELL_REMOVED),
            (row, column_before, HeightFieldCellStatus::CELL_REMOVED),
            (row_before, column_before, HeightFieldCellStatus::RIGHT_TRIANGLE_REMOVED),
        ] {
            if row < rows - 1 && column < columns - 1 {
                turned.set_cell_status(row, column, turned.cell_status(row, column) | removed);
            }
        }
    }
    let center = Vec3::new(width, 0.0, depth) * 0.5;
    Cooked {
        shape: SharedShape::new(turned),
        offset: EnginePose::from_parts(center, Quat::from_rotation_y(FRAC_PI_2)),
    }
}
