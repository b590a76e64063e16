//! Floors, walls and terrain, centred on the origin. Lengths are in metres.

use crate::prelude::*;

/// A square of `cells` by `cells` cells, each `cell` wide.
#[derive(Clone, Copy)]
pub(super) struct Terrain {
    pub(super) cells: u32,
    pub(super) cell: f32,
    /// The height at `(x, z)`.
    pub(super) height: fn(f32, f32) -> f32,
}

impl Terrain {
    /// A plane at `y = 0`.
    pub(super) fn level(cells: u32, cell: f32) -> Self {
        Self { cells, cell, height: |_, _| 0.0 }
    }

    /// As a triangle mesh.
    pub(super) fn mesh(self) -> Result<ColliderDesc> {
        let row = self.cells + 1;
        let corners = (0..self.cells).flat_map(|z| (0..self.cells).map(move |x| z * row + x));
        let triangles =
            corners.flat_map(|at| [[at, at + row, at + row + 1], [at, at + row + 1, at + 1]]);
        Ok(ColliderDesc::new(&Shape::triangle_mesh(self.points(), triangles)?))
    }

    /// As a height field.
    pub(super) fn height_field(self) -> Result<ColliderDesc> {
        let heights = self.points().map(|point| point.y);
        let shape = Shape::height_field([self.cells + 1; 2], [self.cell; 2], heights)?;
        Ok(ColliderDesc::new(&shape).position([self.along(0), 0.0, self.along(0)]))
    }

    fn along(self, line: u32) -> f32 {
        (line as f32 - self.cells as f32 / 2.0) * self.cell
    }

    fn points(self) -> impl Iterator<Item = Vec3> {
        let lines = move || (0..=self.cells).map(move |line| self.along(line));
        lines().flat_map(move |z| lines().map(move |x| Vec3::new(x, (self.height)(x, z), z)))
    }
}

/// Adds `ground` as a fixed body at the origin.
pub(super) fn add_ground(world: &mut World, ground: ColliderDesc) -> Result<BodyId> {
    Ok(world.create_body(fixed_at(Vec3::ZERO, ground))?)
}

/// A box that is `width` square and `thickness` thick, with its top at `y = 0`.
pub(super) fn slab(width: f32, thickness: f32) -> Result<ColliderDesc> {
    Ok(block([width, thickness, width])?.position([0.0, -thickness / 2.0, 0.0]))
}

/// Adds six fixed walls of this `thickness` around a cube of space that is `width` wide.
pub(super) fn add_room(world: &mut World, width: f32, thickness: f32) -> Result {
    for outward in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let size = Vec3::splat(width + 2.0 * thickness) - outward.abs() * (width + thickness);
        world.create_body(fixed_at(outward * (width + thickness) / 2.0, block(size)?))?;
    }
    Ok(())
}
