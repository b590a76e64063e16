//! How a terrain is cut into chunks, and what shapes a chunk has.

use std::sync::Arc;

use anyphys_core::validate;
use glam::{IVec3, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::{CellBlock, TerrainDesc};
use crate::{Error, Geometry, Result, Shape};

/// The side of a chunk of voxels.
const VOXEL_CHUNK: i32 = 16;

/// A box of cells, from `low` up to but not with `high`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) low: IVec3,
    pub(super) high: IVec3,
}

impl Span {
    pub(super) fn size(&self) -> IVec3 {
        (self.high - self.low).max(IVec3::ZERO)
    }

    pub(super) fn count(&self) -> u64 {
        self.size().to_array().into_iter().fold(1, |all, side| all.saturating_mul(side as u64))
    }

    pub(super) fn within(&self, other: &Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// Where a cell stands in a list of all.
    #[inline]
    pub(super) fn index(&self, cell: IVec3) -> usize {
        let (at, size) = ((cell - self.low).as_usizevec3(), self.size().as_usizevec3());
        (at.z * size.y + at.y) * size.x + at.x
    }

    /// In the order of that list.
    pub(super) fn cells(self) -> impl Iterator<Item = IVec3> {
        let Self { low, high } = self;
        let rows = (low.z..high.z).flat_map(move |z| (low.y..high.y).map(move |y| (y, z)));
        rows.flat_map(move |(y, z)| (low.x..high.x).map(move |x| IVec3::new(x, y, z)))
    }

    /// The samples at the corners of a height field's cells.
    pub(super) fn corners(&self) -> Self {
        Self { low: self.low, high: self.high + IVec3::new(1, 0, 1) }
    }
}

/// What one chunk holds.
#[derive(Clone, Debug)]
pub(super) struct Cells {
    pub(super) surfaces: Vec<u8>,
    /// Of a height field: one for each corner, so that neighbours repeat those on their border.
    pub(super) heights: Vec<f32>,
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    Heights {
        samples: UVec2,
        spacing: Vec2,
        holes: Arc<[u32]>,
    },
    /// All in one chunk.
    Mesh {
        shape: Shape,
        triangles: i32,
    },
    Voxels {
        size: Vec3,
    },
}

impl Layout {
    pub(super) fn of(desc: &TerrainDesc) -> Result<Self> {
        for side in desc.voxel_size.to_array() {
            validate::in_range("voxel_size", side, 0.01..=1000.0)?;
        }
        let Some(shape) = &desc.shape else { return Ok(Self::Voxels { size: desc.voxel_size }) };
        if let Geometry::HeightField(field) = shape.geometry() {
            return Ok(Self::Heights {
                samples: field.samples().into(),
                spacing: field.spacing(),
                holes: field.holes().into(),
            });
        }
        let Geometry::TriangleMesh(mesh) = shape.geometry() else {
            return Err(Error::invalid(
                "shape",
                shape.geometry().noun(),
                "a height field or a triangle mesh",
            ));
        };
        let last = mesh.source_triangle(mesh.fronts().len() as u32 - 1);
        Ok(Self::Mesh { shape: shape.clone(), triangles: last as i32 + 1 })
    }

    /// All the cells that it can have.
    pub(super) fn span(&self) -> Span {
        match *self {
            Self::Heights { samples, .. } => Span {
                low: IVec3::ZERO,
                high: IVec3::new(samples.x as i32 - 1, 1, samples.y as i32 - 1),
            },
            Self::Mesh { triangles, .. } => {
                Span { low: IVec3::ZERO, high: IVec3::new(triangles, 1, 1) }
            }
            Self::Voxels { size } => {
                let high = (8e4 / size).as_ivec3() / VOXEL_CHUNK * VOXEL_CHUNK;
                Span { low: -high, high }
            }
        }
    }

    fn chunk_size(&self) -> IVec3 {
        match *self {
            // Small enough for a cheap edit, and no more than 4,096 of them.
            Self::Heights { samples, .. } => {
                let side = ((samples.max_element() - 1).next_power_of_two() as i32 / 64).max(32);
                IVec3::new(side, 1, side)
            }
            Self::Mesh { .. } => self.span().high,
            Self::Voxels { .. } => IVec3::splat(VOXEL_CHUNK),
        }
    }

    /// The chunks that hold some of these cells.
    pub(super) fn chunks_of(&self, cells: &Span) -> Span {
        let (cells, size) = (cells.within(&self.span()), self.chunk_size());
        let low = cells.low.div_euclid(size);
        Span {
            low,
            high: if cells.count() == 0 { low } else { (cells.high - 1).div_euclid(size) + 1 },
        }
    }

    pub(super) fn cells_of(&self, chunk: IVec3) -> Span {
        let size = self.chunk_size();
        Span { low: chunk * size, high: (chunk + 1) * size }.within(&self.span())
    }

    /// Where a cell begins in the terrain's frame, in metres.
    pub(super) fn place(&self, cell: IVec3) -> Vec3 {
        match *self {
            Self::Heights { spacing, .. } => cell.as_vec3() * Vec3::new(spacing.x, 0.0, spacing.y),
            Self::Mesh { .. } => Vec3::ZERO,
            Self::Voxels { size } => cell.as_vec3() * size,
        }
    }

    pub(super) fn cell_at(&self, point: Vec3) -> Option<[i32; 3]> {
        let cell = match *self {
            Self::Heights { spacing, .. } => {
                Vec3::new(point.x / spacing.x, 0.0, point.z / spacing.y)
            }
            Self::Mesh { .. } => return None,
            Self::Voxels { size } => point / size,
        };
        Some(cell.floor().as_ivec3().to_array())
    }

    /// The shape of one surface in a chunk, about the place of its first cell, if it has any of that.
    pub(super) fn shape(&self, chunk: IVec3, cells: &Cells, surface: u8) -> Option<Shape> {
        let span = self.cells_of(chunk);
        match self {
            Self::Heights { samples, spacing, holes } => {
                let is_hole = |at: IVec3| {
                    holes.binary_search(&(at.z as u32 * samples.x + at.x as u32)).is_ok()
                };
                height_shape(
                    &span,
                    *spacing,
                    cells,
                    surface,
                    (!holes.is_empty()).then_some(&is_hole),
                )
            }
            Self::Mesh { shape, .. } if cells.surfaces.iter().all(|&it| it == surface) => {
                Some(shape.clone())
            }
            Self::Mesh { shape, .. } => {
                shape.mesh_part(&|triangle| cells.surfaces[triangle] == surface)
            }
            Self::Voxels { size } => {
                let own = span.cells().zip(&cells.surfaces).filter(|&(_, &it)| it == surface);
                Shape::voxels(*size, own.map(|(cell, _)| (cell - span.low).to_array())).ok()
            }
        }
    }

    /// What a chunk starts with, before any block.
    pub(super) fn blank(&self, chunk: IVec3, shape: Option<&Shape>) -> Cells {
        let span = self.cells_of(chunk);
        let surface = if matches!(self, Self::Voxels { .. }) { CellBlock::EMPTY } else { 0 };
        let mut cells =
            Cells { surfaces: vec![surface; span.count() as usize], heights: Vec::new() };
        if let Some(Geometry::HeightField(field)) = shape.map(Shape::geometry) {
            let all = self.span().corners();
            cells.heights.extend(span.corners().cells().map(|at| field.heights()[all.index(at)]));
        }
        cells
    }
}

/// A height field where the chunk has one surface, and otherwise a mesh.
fn height_shape(
    span: &Span,
    spacing: Vec2,
    cells: &Cells,
    surface: u8,
    is_hole: Option<&dyn Fn(IVec3) -> bool>,
) -> Option<Shape> {
    let (corners, counts) = (span.corners(), span.size().xz().as_vec2());
    // A chunk reaches a little over the next, so that rounding opens no crack for a ray.
    let overlap =
        (4.0 * f32::EPSILON * span.high.xz().as_vec2() * spacing).max(Vec2::splat(2.5e-4));
    let spacing = spacing + overlap.min(0.01 * spacing) / counts;
    let holes = is_hole.map_or(Vec::new(), |is_hole| {
        (0..).zip(corners.cells()).filter(|&(_, at)| is_hole(at)).map(|(index, _)| index).collect()
    });
    let (samples, width) = (corners.size().xz().as_uvec2(), corners.size().x as u32);
    if cells.surfaces.iter().all(|&it| it == surface)
        && let Ok(field) = Shape::height_field_with_holes(
            samples.into(),
            spacing,
            cells.heights.iter().copied(),
            holes.iter().copied(),
        )
    {
        return Some(field);
    }
    let vertices = (0..).zip(&cells.heights).map(|(at, &height): (u32, _)| {
        [(at % width) as f32 * spacing.x, height, (at / width) as f32 * spacing.y]
    });
    let own = span.cells().zip(&cells.surfaces).filter(|&(_, &it)| it == surface);
    let triangles = own.flat_map(|(cell, _)| {
        let at = corners.index(cell) as u32;
        [[at, at + width, at + width + 1], [at, at + width + 1, at + 1]]
    });
    let is_whole = |corners: &[u32; 3]| corners.iter().all(|at| holes.binary_search(at).is_err());
    Shape::triangle_mesh(vertices, triangles.filter(is_whole)).ok()
}
