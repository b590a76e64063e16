//! Shapes that cannot be made. A shape needs no world, so no engine ever sees these.

use super::trial::{NEGATIVE, NOT_FINITE, NOT_POSITIVE, bad_rotations, bad_vectors, refuses};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "input/refused_sizes",
        "A size that is zero, negative or not finite is refused by name.",
        sizes,
    ),
    Scenario::new("input/refused_hulls", "Points that enclose no volume make no hull.", hulls),
    Scenario::new(
        "input/refused_meshes",
        "A mesh needs indices in range, finite vertices and a triangle with an area.",
        meshes,
    ),
    Scenario::new(
        "input/refused_height_fields",
        "A height field needs a finite height for each of at least 2 by 2 samples.",
        height_fields,
    ),
];

fn sizes(context: &mut Context) -> Result {
    type Maker = fn(f32) -> anyphys::Result<Shape>;
    let makers: [(&str, &str, Maker); 7] = [
        ("a box", "half_extents", |bad| Shape::cuboid([1.0, bad, 1.0])),
        ("a sphere", "radius", Shape::sphere),
        ("a capsule", "radius", |bad| Shape::capsule(1.0, bad)),
        ("a cylinder", "radius", |bad| Shape::cylinder(1.0, bad)),
        ("a cylinder", "half_height", |bad| Shape::cylinder(bad, 1.0)),
        ("a cone", "radius", |bad| Shape::cone(1.0, bad)),
        ("a cone", "half_height", |bad| Shape::cone(bad, 1.0)),
    ];
    for (shape, field, make) in makers {
        refuses(context, &format!("{field} of {shape}"), field, NOT_POSITIVE, make);
    }
    refuses(context, "half_height of a capsule", "half_height", NEGATIVE, |bad| {
        Shape::capsule(bad, 1.0)
    });
    let good = Shape::cuboid([0.5; 3])?;
    let scales = bad_vectors().chain([Vec3::new(1.0, 0.0, 1.0)]);
    refuses(context, "scale", "scale", scales, |bad| good.scaled(bad));
    refuses(context, "offset", "offset", bad_vectors(), |bad| good.with_center_of_mass_offset(bad));
    refuses(context, "the pose of a part", "parts[0].pose", bad_rotations(), |bad| {
        Shape::compound([(Pose::new(Vec3::ZERO, bad), good.clone())])
    });
    let parts = [Vec::new(), vec![(Pose::IDENTITY, Shape::plane())]];
    refuses(context, "no part, or an endless one", "parts", parts, Shape::compound);
    Ok(())
}

fn hulls(context: &mut Context) -> Result {
    let turn = Quat::from_scaled_axis(Vec3::new(0.3, 0.7, -0.4));
    let disc = |count: u16| (0..count).map(|at| Quat::from_rotation_y(at.into()) * Vec3::X);
    let cases: [(&str, Vec<Vec3>); 6] = [
        ("no point", Vec::new()),
        ("one point many times", vec![Vec3::ONE; 9]),
        ("a line", (0..9u8).map(|at| Vec3::ONE * f32::from(at)).collect()),
        ("a triangle", disc(3).collect()),
        ("a level disc", disc(40).collect()),
        ("a tilted disc, flat only to rounding", disc(40).map(|at| turn * at + 3.0).collect()),
    ];
    for (name, points) in cases {
        context.is_error(name, Shape::convex_hull(points), &["points", "volume"]);
    }
    refuses(context, "a point that is not finite", "points[4]", bad_vectors(), |bad| {
        Shape::convex_hull([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, bad])
    });
    Ok(())
}

fn meshes(context: &mut Context) -> Result {
    let vertices = [Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::X * 2.0];
    refuses(context, "an index out of range", "triangles[1]", [4, 1 << 30, u32::MAX], |bad| {
        Shape::triangle_mesh(vertices, [[0, 1, 2], [0, bad, 2]])
    });
    let unusable = [vec![], vec![[1, 1, 1]], vec![[0, 1, 1]], vec![[0, 2, 3]]];
    refuses(context, "no usable triangle", "triangles", unusable, |triangles| {
        Shape::triangle_mesh(vertices, triangles)
    });
    refuses(context, "a vertex that is not finite", "vertices[2]", bad_vectors(), |bad| {
        Shape::triangle_mesh([Vec3::ZERO, Vec3::Z, bad], [[0, 1, 2]])
    });
    Ok(())
}

fn height_fields(context: &mut Context) -> Result {
    refuses(context, "a wrong number of heights", "heights", [0, 11, 13, 16], |count| {
        Shape::height_field([4, 3], [1.0, 1.0], vec![0.0; count])
    });
    let samples = [[0, 0], [1, 4], [4, 1], [u32::MAX, 2], [1 << 16, 1 << 16]];
    refuses(context, "too few or too many samples", "samples", samples, |bad| {
        Shape::height_field(bad, [1.0, 1.0], [0.0; 4])
    });
    refuses(context, "spacing", "spacing", NOT_POSITIVE, |bad| {
        Shape::height_field([2, 2], [1.0, bad], [0.0; 4])
    });
    refuses(context, "a height that is not finite", "heights[3]", NOT_FINITE, |bad| {
        Shape::height_field([2, 2], [1.0, 1.0], [0.0, 0.0, 0.0, bad])
    });
    refuses(context, "a hole outside, or nothing but hole", "holes", [4, u32::MAX, 0], |hole| {
        Shape::height_field_with_holes([2, 2], [1.0, 1.0], [0.0; 4], [hole])
    });
    Ok(())
}
