//! Shapes from the geometry of colliders.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::fmt::Display;

use anyphys_core::validate;
use glam::{Affine3A, Mat3, Vec3};
use rustc_hash::FxHashMap;

use super::hierarchy::Hierarchy;
use super::meshes::{Meshes, Triangles};
use super::schema::{Dimensions, Document, Geometry, ImplicitShape};
use super::{Warnings, at, entry};
use crate::{BodyKind, Error, Result, Shape};

/// How far a plane without a size reaches when it has to be a mesh, in metres.
const PLANE_REACH: f32 = 1000.0;

/// Makes each shape once for each stretch.
pub(super) struct Shapes<'a> {
    document: &'a Document,
    tree: &'a Hierarchy,
    meshes: Meshes<'a>,
    made: FxHashMap<(Geometry, [i64; 9], BodyKind), Option<Shape>>,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(document: &'a Document, tree: &'a Hierarchy, meshes: Meshes<'a>) -> Self {
        Self { document, tree, meshes, made: FxHashMap::default() }
    }

    /// The shape after `stretch`, or `None` if it is left out. `kind` is that of its body.
    pub(super) fn get(
        &mut self,
        geometry: Geometry,
        stretch: Mat3,
        kind: BodyKind,
        (place, warnings): (&dyn Display, &mut Warnings),
    ) -> Result<Option<Shape>> {
        // Turned nodes of one scale differ by rounding, and should share a shape.
        let key =
            (geometry, stretch.to_cols_array().map(|value| (value * 1e5).round() as i64), kind);
        if let Some(shape) = self.made.get(&key) {
            return Ok(shape.clone());
        }
        let map = Affine3A::from_mat3(stretch);
        let shape = if let Some(index) = geometry.shape {
            let shape = entry(&self.document.extensions.implicit.shapes, "shape", index)?;
            let mut warn = |text: &str| warnings.add(place, text);
            implicit(shape, stretch, kind != BodyKind::Fixed, &mut warn)
                .map_err(at(format_args!("{place}: shapes[{index}]")))?
        } else {
            let mut triangles = Triangles::default();
            match (geometry.node, geometry.mesh) {
                (Some(node), _) => triangles = self.meshes.under(node, self.tree, map, warnings)?,
                (None, Some(mesh)) => self.meshes.append(mesh, map, &mut triangles, warnings)?,
                (None, None) => {
                    return Err(Error::invalid("geometry", "empty", "a shape, a node or a mesh"));
                }
            }
            for (index, &vertex) in triangles.vertices.iter().enumerate() {
                validate::local_position("position", vertex)
                    .map_err(|error| error.within(format_args!("vertices[{index}]")))?;
            }
            let shape = match geometry.convex_hull {
                true => Shape::convex_hull(triangles.vertices),
                false => mesh(triangles, kind),
            };
            shape
                .inspect_err(|error| warnings.add(place, format_args!("it is left out: {error}")))
                .ok()
        };
        self.made.insert(key, shape.clone());
        Ok(shape)
    }
}

/// A mesh, or on a dynamic body its hull if that is the same solid: every engine moves a hull, and
/// faster and more steadily than a mesh.
fn mesh(triangles: Triangles, kind: BodyKind) -> Result<Shape> {
    let mesh = Shape::triangle_mesh(triangles.vertices.iter().copied(), triangles.indices)?;
    let hull = (kind == BodyKind::Dynamic).then(|| Shape::convex_hull(triangles.vertices).ok());
    let is_same = |hull: &Shape| (hull.volume() - mesh.volume()).abs() <= hull.volume() * 1e-4;
    Ok(hull.flatten().filter(is_same).unwrap_or(mesh))
}

fn implicit(
    shape: &ImplicitShape,
    stretch: Mat3,
    moves: bool,
    warn: &mut dyn FnMut(&str),
) -> Result<Option<Shape>> {
    let scale = Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
    if !stretch.abs_diff_eq(Mat3::from_diagonal(scale), scale.abs().min_element() * 1e-3) {
        warn("the shear from its parents' scales is left out");
    }
    // Rounding must not turn a sphere into an egg.
    let scale = scale.abs();
    let scale = scale
        .map(|factor| if (factor - scale.x).abs() <= 1e-4 * scale.x { scale.x } else { factor });
    let Dimensions { size, radius, height, radius_top: top, radius_bottom: bottom, .. } =
        shape.dimensions;
    let (half, is_capsule) = (height / 2.0, shape.kind == "capsule");
    let plain = match shape.kind.as_str() {
        "box" => return Shape::cuboid(size * scale / 2.0).map(Some),
        "plane" => return plane(&shape.dimensions, scale, moves, warn).map(Some),
        "sphere" => Shape::sphere(radius)?,
        "capsule" if top == bottom => Shape::capsule(half, top)?,
        "cylinder" if top == bottom => Shape::cylinder(half, top)?,
        "cylinder" if top == 0.0 => Shape::cone(half, bottom)?,
        "cylinder" if bottom == 0.0 => Shape::cone(half, top)?.scaled([1.0, -1.0, 1.0])?,
        "capsule" | "cylinder" => {
            warn("a tapered shape is approximated by a hull");
            let ends = [
                (half, validate::non_negative("radiusTop", top)?),
                (-half, validate::non_negative("radiusBottom", bottom)?),
            ];
            return Shape::convex_hull(tapered(ends, is_capsule).map(|point| point * scale))
                .map(Some);
        }
        other => {
            warn(&format!("a shape of the type {other:?} is not known, and is left out"));
            return Ok(None);
        }
    };
    let scaled = plain.scaled(scale)?;
    if scaled.parts().any(|(_, part)| matches!(part.geometry(), crate::Geometry::ConvexHull(_))) {
        warn("a round shape with an uneven scale is approximated by a hull");
    }
    Ok(Some(scaled))
}

/// Points on two discs, or on two balls, each at a height and with a radius.
fn tapered(ends: [(f32, f32); 2], are_balls: bool) -> impl Iterator<Item = Vec3> {
    let (rings, count) = if are_balls { (-3..=3, 12) } else { (0..=0, 32) };
    let latitudes = rings.map(|ring| (ring as f32 / 3.0 * FRAC_PI_2).sin_cos());
    let directions = latitudes.flat_map(move |(up, out)| {
        (0..count).map(move |index| {
            let (sine, cosine) = (index as f32 / count as f32 * TAU).sin_cos();
            Vec3::new(out.max(0.0) * cosine, up, out.max(0.0) * sine)
        })
    });
    directions.flat_map(move |direction| {
        ends.map(|(height, radius)| Vec3::Y * height + direction * radius)
    })
}

fn plane(
    plane: &Dimensions,
    scale: Vec3,
    moves: bool,
    warn: &mut dyn FnMut(&str),
) -> Result<Shape> {
    if plane.size_x.or(plane.size_z).is_none() && !plane.double_sided && !moves {
        return Ok(Shape::plane());
    }
    if plane.size_x.and(plane.size_z).is_none() {
        warn("an endless plane that moves, has two sides or has one size is cut to 2 km");
    }
    let half = |size: Option<f32>, scale: f32| {
        validate::size("size", size.map_or(PLANE_REACH, |size| size * scale / 2.0))
    };
    let (x, z) = (half(plane.size_x, scale.x)?, half(plane.size_z, scale.z)?);
    let faces = [[0, 1, 2], [0, 2, 3], [0, 2, 1], [0, 3, 2]].into_iter();
    let corners = [[-x, 0.0, -z], [-x, 0.0, z], [x, 0.0, z], [x, 0.0, -z]];
    Shape::triangle_mesh(corners, faces.take(if plane.double_sided { 4 } else { 2 }))
}
