//! Boxes, balls and the other shapes that are given by their sizes.

use std::f32::consts::{FRAC_PI_2, TAU};

use anyphys_core::internal::Portable;
use anyphys_core::validate;
use glam::{Mat3, Vec3};

use super::schema::{Dimensions, ImplicitShape};
use crate::{Result, Shape};

/// How far a plane without a size reaches when it has to be a mesh, in metres.
const PLANE_REACH: f32 = 1000.0;

/// `None` for a type that is not known.
pub(super) fn implicit(
    shape: &ImplicitShape,
    stretch: Mat3,
    moves: bool,
    warn: &mut dyn FnMut(&str),
) -> Result<Option<Shape>> {
    let scale = Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
    if !stretch.abs_diff_eq(
        Mat3::from_diagonal(scale),
        scale.abs().min_element().max(1e-3 * scale.length()) * 1e-3,
    ) {
        warn("the shear from its parents' scales is left out");
    }
    // Rounding must not turn a sphere into an egg.
    let scale = scale.abs();
    let scale = scale
        .map(|factor| if (factor - scale.x).abs() <= 1e-4 * scale.x { scale.x } else { factor });
    let Dimensions { size, radius, height, radius_top: top, radius_bottom: bottom, .. } =
        shape.dimensions;
    // Pressed flat, a solid keeps a millimetre, or what a hull of its width needs.
    let extent = match shape.kind.as_str() {
        "box" => size,
        "sphere" => Vec3::splat(2.0 * radius),
        _ => Vec3::new(2.0 * top.max(bottom), height.max(top), 2.0 * top.max(bottom)),
    };
    let is_exact =
        shape.kind == "box" || shape.kind == "cylinder" && top == bottom && scale.x == scale.z;
    let thinnest = if is_exact { 1e-3 } else { ((extent * scale).length() / 2500.0).max(1e-3) };
    let scale = Vec3::select(scale.cmpeq(Vec3::ZERO), thinnest / extent, scale);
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
    let latitudes = rings.map(|ring| (ring as f32 / 3.0 * FRAC_PI_2).portable_sin_cos());
    let directions = latitudes.flat_map(move |(up, out)| {
        (0..count).map(move |index| {
            let (sine, cosine) = (index as f32 / count as f32 * TAU).portable_sin_cos();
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
    let corners = [[-x, 0.0, -z], [-x, 0.0, z], [x, 0.0, z], [x, 0.0, -z]];
    let square = Shape::triangle_mesh(corners, [[0, 1, 2], [0, 2, 3]])?;
    if plane.double_sided { square.double_sided() } else { Ok(square) }
}
