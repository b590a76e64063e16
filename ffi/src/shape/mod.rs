//! Shapes.

mod geometry;
mod pair;

use anyphys::{Decomposition, Pose, Shape, Vec3};

use crate::boundary::{
    Descriptor, FromC, Outcome, ReadC, ToC, descriptor, from_c, guard, handle, to_c,
};
use crate::{
    AnyphysBounds, AnyphysCell, AnyphysMassProperties, AnyphysPose, AnyphysStatus, AnyphysVec2,
    AnyphysVec3, In, Out,
};

pub use self::geometry::*;
pub use self::pair::*;

/// The form of a collider, in metres, in a frame of its own.
///
/// A shape is made without a world and never changes. Each engine prepares it once, so use one for
/// many colliders. Radii and half extents run from 0.1 mm to 100 km.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysShape {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysShape, SHAPES: Shape, "shape");

impl ToC<AnyphysShape> for Shape {
    fn to_c(&self) -> AnyphysShape {
        AnyphysShape { bits: SHAPES.lend(self.clone()) }
    }
}

impl FromC<AnyphysShape> for Option<Shape> {
    fn from_c(shape: &AnyphysShape, name: &str) -> Outcome<Self> {
        (shape.bits != 0).then(|| shape.read(name)).transpose()
    }
}

impl ToC<AnyphysShape> for Option<Shape> {
    fn to_c(&self) -> AnyphysShape {
        self.as_ref().map_or(AnyphysShape { bits: 0 }, ToC::to_c)
    }
}

/// One convex part of a compound.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysShapePart {
    /// Its pose in the compound's frame.
    pub pose: AnyphysPose,
    /// Its shape.
    pub shape: AnyphysShape,
}

impl FromC<AnyphysShapePart> for (Pose, Shape) {
    fn from_c(part: &AnyphysShapePart, _: &str) -> Outcome<Self> {
        Ok((part.pose.into(), part.shape.read("shape")?))
    }
}

/// How finely a mesh is split into convex parts.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysDecomposition {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// Voxels along the mesh's longest side, from 8 to 256. The time grows with its cube. Default:
    /// 48.
    pub resolution: u32,
    /// The share of the whole volume that a part's hull may add before the part is split, from
    /// 0.0001 to 1. Default: 0.01.
    pub concavity: f32,
    /// About how many parts there may be at most, from 1 to 1,024. Default: 64.
    pub max_parts: u32,
}

from_c! {
    AnyphysDecomposition => Decomposition, |_| Decomposition::default(),
    { resolution, concavity, max_parts }
}

to_c! {
    Decomposition => AnyphysDecomposition
    { resolution, concavity, max_parts }
    other |_| { size: size_of::<AnyphysDecomposition>() as u32 }
}

descriptor!(AnyphysDecomposition, Decomposition::default().to_c());

/// Writes the defaults of an `AnyphysDecomposition` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_decomposition_init(
    desc: Out<AnyphysDecomposition>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// A box around the origin.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_cuboid(
    half_extents: AnyphysVec3,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| shape.fill("shape", || Ok(AnyphysShape::new(Shape::cuboid(half_extents)?))))
}

/// A ball around the origin.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_sphere(
    radius: f32,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| shape.fill("shape", || Ok(AnyphysShape::new(Shape::sphere(radius)?))))
}

/// A capsule along Y, `2 * (half_height + radius)` long. With no cylinder it is a sphere.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_capsule(
    half_height: f32,
    radius: f32,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| shape.fill("shape", || Ok(AnyphysShape::new(Shape::capsule(half_height, radius)?))))
}

/// A cylinder along Y, around the origin.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_cylinder(
    half_height: f32,
    radius: f32,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| shape.fill("shape", || Ok(AnyphysShape::new(Shape::cylinder(half_height, radius)?))))
}

/// A cone with its base at `y = -half_height` and its tip at `y = half_height`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_cone(
    half_height: f32,
    radius: f32,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| shape.fill("shape", || Ok(AnyphysShape::new(Shape::cone(half_height, radius)?))))
}

/// Everything below `y = 0`: an endless floor, for fixed bodies only.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_plane(shape: Out<AnyphysShape>) -> AnyphysStatus {
    guard(|| shape.fill("shape", || Ok(AnyphysShape::new(Shape::plane()))))
}

/// The smallest convex shape around `points`, which must enclose a volume. A hull of more than 128
/// corners is reduced to that many.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_convex_hull(
    points: In<AnyphysVec3>,
    point_count: usize,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| {
        shape.fill("shape", || {
            Ok(AnyphysShape::new(Shape::convex_hull(points.list::<Vec3>(point_count, "points")?)?))
        })
    })
}

/// A surface of triangles, each of three indices into `vertices`, counter-clockwise seen from the
/// front. It stops bodies from the front only. Triangles without area are skipped.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_triangle_mesh(
    vertices: In<AnyphysVec3>,
    vertex_count: usize,
    triangles: In<[u32; 3]>,
    triangle_count: usize,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| {
        shape.fill("shape", || {
            Ok(AnyphysShape::new(Shape::triangle_mesh(
                vertices.list::<Vec3>(vertex_count, "vertices")?,
                triangles.list::<[u32; 3]>(triangle_count, "triangles")?,
            )?))
        })
    })
}

/// A compound of convex hulls that follows a closed mesh, for a concave dynamic body. It takes up
/// to seconds, so do it while loading.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_convex_decomposition(
    vertices: In<AnyphysVec3>,
    vertex_count: usize,
    triangles: In<[u32; 3]>,
    triangle_count: usize,
    settings: In<AnyphysDecomposition>,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| {
        shape.fill("shape", || {
            Ok(AnyphysShape::new(Shape::convex_decomposition(
                vertices.list::<Vec3>(vertex_count, "vertices")?,
                triangles.list::<[u32; 3]>(triangle_count, "triangles")?,
                settings.descriptor("settings")?,
            )?))
        })
    })
}

/// Terrain of `samples_x` by `samples_z` heights, indexed `z * samples_x + x` and `spacing` metres
/// apart along X and Z, the first at the origin. Not for dynamic bodies.
///
/// The triangles that touch the samples whose indices are in `holes` are left out.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_height_field(
    samples_x: u32,
    samples_z: u32,
    spacing: AnyphysVec2,
    heights: In<f32>,
    height_count: usize,
    holes: In<u32>,
    hole_count: usize,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| {
        let heights = heights.list::<f32>(height_count, "heights")?;
        let holes = holes.list::<u32>(hole_count, "holes")?;
        let made = Shape::height_field_with_holes([samples_x, samples_z], spacing, heights, holes)?;
        shape.fill("shape", || Ok(AnyphysShape::new(made)))
    })
}

/// From 1 to 16,384 convex shapes, or compounds of them, as one shape with one material. For parts
/// that differ in material, or for meshes, give the body several colliders.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_compound(
    parts: In<AnyphysShapePart>,
    part_count: usize,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| {
        let made = Shape::compound(parts.list::<(Pose, Shape)>(part_count, "parts")?)?;
        shape.fill("shape", || Ok(AnyphysShape::new(made)))
    })
}

/// A copy stretched by `scale` along its own axes. Each factor lies from 1e-4 to 1e4 in size, and a
/// negative one mirrors.
///
/// Boxes, hulls, meshes and height fields stay exact, and so do round shapes that stay round. One
/// that would not (an egg, an oval cylinder) becomes a hull whose corners lie on the true surface.
/// The handle is a new one, which the caller destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_scaled(
    shape: AnyphysShape,
    scale: AnyphysVec3,
    result: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| {
        result
            .fill("result", || Ok(AnyphysShape::new(shape.read::<Shape>("shape")?.scaled(scale)?)))
    })
}

/// This triangle mesh, stopping bodies from behind too. Both sides of a triangle have its index.
/// The handle is a new one, which the caller destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_double_sided(
    shape: AnyphysShape,
    result: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| {
        result
            .fill("result", || Ok(AnyphysShape::new(shape.read::<Shape>("shape")?.double_sided()?)))
    })
}

/// This shape with its centre of mass moved by `offset` metres, and its inertia unchanged. The
/// handle is a new one, which the caller destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_with_center_of_mass_offset(
    shape: AnyphysShape,
    offset: AnyphysVec3,
    result: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| {
        result.fill("result", || {
            Ok(AnyphysShape::new(shape.read::<Shape>("shape")?.with_center_of_mass_offset(offset)?))
        })
    })
}

/// Another handle to the same shape, which the caller destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_clone(
    shape: AnyphysShape,
    result: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| result.fill("result", || Ok(AnyphysShape::new(shape.read("shape")?))))
}

/// Destroys a handle. Colliders and compounds that use the shape keep it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_destroy(shape: AnyphysShape) -> AnyphysStatus {
    guard(|| shape.remove().map(drop))
}

/// Whether two handles name one and the same shape.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_is_same(
    first: AnyphysShape,
    second: AnyphysShape,
    same: Out<bool>,
) -> AnyphysStatus {
    guard(|| same.put("same", first.read::<Shape>("first")? == second.read::<Shape>("second")?))
}

/// The box around it, in its own frame. A plane's reaches 10,000 km.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_bounds(
    shape: AnyphysShape,
    bounds: Out<AnyphysBounds>,
) -> AnyphysStatus {
    guard(|| bounds.put("bounds", shape.read::<Shape>("shape")?.bounds()))
}

/// Its volume in m³; zero for planes, height fields and meshes that enclose nothing.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_volume(shape: AnyphysShape, volume: Out<f32>) -> AnyphysStatus {
    guard(|| volume.put("volume", shape.read::<Shape>("shape")?.volume()))
}

/// How far its centre of mass was moved from that of its volume, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_center_of_mass_offset(
    shape: AnyphysShape,
    offset: Out<AnyphysVec3>,
) -> AnyphysStatus {
    guard(|| offset.put("offset", shape.read::<Shape>("shape")?.center_of_mass_offset()))
}

/// The mass properties of a body with only this shape, at `density` kg/m³.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_get_mass_properties(
    shape: AnyphysShape,
    density: f32,
    properties: Out<AnyphysMassProperties>,
) -> AnyphysStatus {
    guard(|| properties.put("properties", shape.read::<Shape>("shape")?.mass_properties(density)?))
}

/// Whether it is one convex piece: a box, sphere, capsule, cylinder, cone or hull.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_is_convex(shape: AnyphysShape, convex: Out<bool>) -> AnyphysStatus {
    guard(|| convex.put("convex", shape.read::<Shape>("shape")?.is_convex()))
}

/// A solid of voxels, each of `size` metres along X, Y and Z, from 0.01 to 1000. The voxel at
/// `[x, y, z]` reaches from `[x, y, z] * size` up to the next. It suits any kind of body.
///
/// It is a compound of merged boxes, so at most 16,384 of those may remain. For voxels that
/// change, and for a whole level, use a terrain.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_shape_create_voxels(
    size: AnyphysVec3,
    cells: In<AnyphysCell>,
    cell_count: usize,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    guard(|| {
        let made = Shape::voxels(size, cells.list::<[i32; 3]>(cell_count, "cells")?)?;
        shape.fill("shape", || Ok(AnyphysShape::new(made)))
    })
}
