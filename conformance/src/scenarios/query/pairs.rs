//! Two shapes at two poses, and a ray at one, with no world.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "query/gap_between_two_shapes",
        "Each shape, lowered toward each kind of floor, has its gap or its depth along the floor's normal.",
        gap_between_two_shapes,
    ),
    Scenario::new(
        "query/time_of_impact",
        "Two shapes that close a gap d at the speed v touch after d / v, where the floor has got to by then.",
        time_of_impact,
    ),
    Scenario::new(
        "query/ray_at_one_shape",
        "A ray meets a shape at any pose where geometry says, and a mesh also along its grid lines.",
        ray_at_one_shape,
    ),
];

/// Each is level at `y = 0`, at least from the origin to 8 m along X and Z.
fn floors() -> Result<[(&'static str, Shape); 4]> {
    let field = Shape::height_field([9; 2], [1.0; 2], [0.0; 81])?;
    let anyphys::Geometry::HeightField(grid) = field.geometry() else {
        return Err("not a height field".into());
    };
    let mesh = Shape::triangle_mesh(grid.vertices(), grid.triangles())?;
    let slab = Shape::compound([([4.0, -1.0, 4.0], Shape::cuboid([4.0, 1.0, 4.0])?)])?;
    Ok([("plane", Shape::plane()), ("slab", slab), ("mesh", mesh), ("height field", field)])
}

/// With how far each reaches below its origin.
fn props() -> Result<[(Shape, f32); 6]> {
    let pair = Shape::compound([
        ([0.0, 0.0, 0.0], Shape::sphere(0.3)?),
        ([0.6, -0.2, 0.0], Shape::cuboid([0.2; 3])?),
    ])?;
    Ok([
        (Shape::sphere(0.5)?, 0.5),
        (Shape::cuboid([0.5, 0.3, 0.4])?, 0.3),
        (Shape::capsule(0.4, 0.2)?, 0.6),
        (Shape::cylinder(0.4, 0.3)?, 0.4),
        (Shape::cone(0.5, 0.4)?, 0.5),
        (pair, 0.4),
    ])
}

fn gap_between_two_shapes(context: &mut Context) -> Result {
    let (mut random, mut errors) = (Random::new(4), Vec::new());
    for (floor, shape, reach) in pairs()? {
        for gap in [3.0, 0.01, -0.05] {
            let frame = Pose::new(random.vector(-50.0..50.0), random.rotation());
            let (own, up) = (frame * Pose::from([4.2, reach + gap, 3.9]), frame.rotation * Vec3::Y);
            let (down, back) = (
                floor.closest_points(frame, &shape, own)?,
                shape.closest_points(own, &floor, frame)?,
            );
            let span = down.second_point - down.first_point;
            errors.extend(
                [
                    down.distance - gap,
                    back.distance - gap,
                    frame.inverse_transform_point(down.first_point).y,
                ]
                .map(f32::abs),
            );
            errors.extend([
                span.distance(up * gap),
                0.1 * down.normal.distance(up),
                0.1 * back.normal.distance(-up),
            ]);
            errors
                .push(f32::from(floor.contact(frame, &shape, own, 0.1)?.is_some() != (gap < 0.1)));
        }
    }
    context.at_most("largest error", largest(errors), 0.002);
    let [(_, plane), _, (_, mesh), _] = floors()?;
    context.near(
        "gap of two meshes",
        mesh.closest_points([0.0; 3], &mesh, [11.0, 4.0, 0.0])?.distance,
        5.0,
        1e-4,
    );
    context.is_error("two planes", plane.closest_points([0.0; 3], &plane, [0.0; 3]), &["plane"]);
    Ok(())
}

fn time_of_impact(context: &mut Context) -> Result {
    let (mut errors, mut wrong) = (Vec::new(), 0);
    for (floor, shape, reach) in pairs()? {
        let (start, rising, falling) = ([3.0, reach + 6.0, 4.0], [0.0, 1.0, 0.0], [0.5, -2.0, 0.0]);
        let first = floor
            .time_of_impact([0.0; 3], rising, &shape, start, falling, 10.0)?
            .ok_or("they missed")?;
        let second = shape
            .time_of_impact(start, falling, &floor, [0.0; 3], rising, 10.0)?
            .ok_or("they missed")?;
        errors.extend(
            [first.time, second.time, first.point.y, second.point.y].map(|it| (it - 2.0).abs()),
        );
        errors.extend(
            [first.normal.distance(Vec3::Y), second.normal.distance(Vec3::NEG_Y)]
                .map(|it| 0.1 * it),
        );
        wrong += u32::from(
            floor.time_of_impact([0.0; 3], rising, &shape, start, falling, 1.9)?.is_some(),
        );
        wrong += u32::from(
            floor.time_of_impact([0.0; 3], falling, &shape, start, rising, 10.0)?.is_some(),
        );
        let sunk = floor.time_of_impact(
            [0.0; 3],
            rising,
            &shape,
            [3.0, reach - 0.05, 4.0],
            rising,
            1.0,
        )?;
        wrong += u32::from(sunk.is_none_or(|it| it.time != 0.0));
    }
    context.at_most("largest error", largest(errors), 0.003);
    context.equal("wrong misses and hits", wrong, 0);
    Ok(())
}

fn ray_at_one_shape(context: &mut Context) -> Result {
    let frame = Pose::new([5.0, -2.0, 1.0], Random::new(8).rotation());
    let ray = |from: [f32; 3], way: Vec3| {
        Ray::new(frame.transform_point(from), frame.rotation * way, 10.0)
    };
    for (name, floor) in floors()? {
        let hits = (0..49).map(|at| {
            floor.cast_ray(frame, ray([(1 + at % 7) as f32, 3.0, (1 + at / 7) as f32], Vec3::NEG_Y))
        });
        let errors = hits.map(|hit| {
            hit.ok().flatten().map_or(f32::NAN, |hit| {
                (hit.distance - 3.0).abs() + hit.normal.distance(frame.rotation * Vec3::Y)
            })
        });
        context.at_most(format!("{name}: largest error"), largest(errors), 1e-3);
        context.is_true(
            format!("{name}: a ray that points away misses"),
            floor.cast_ray(frame, ray([1.0; 3], Vec3::Y))?.is_none(),
        );
    }
    let hit =
        floors()?[2].1.cast_ray(frame, ray([1.8, -1.0, 2.2], Vec3::Y))?.ok_or("the ray missed")?;
    context.is_true("from behind, a mesh names its triangle", hit.triangle == Some(2 * 17 + 1));
    context.near_vector(
        "and its normal faces the ray",
        hit.normal,
        frame.rotation * Vec3::NEG_Y,
        1e-4,
    );
    let inside =
        Shape::sphere(1.0)?.cast_ray(frame, ray([0.2; 3], Vec3::X))?.ok_or("the ray missed")?;
    context.equal("distance from inside", inside.distance, 0.0);
    Ok(())
}

fn pairs() -> Result<Vec<(Shape, Shape, f32)>> {
    let props = props()?;
    Ok(floors()?
        .iter()
        .flat_map(|(_, floor)| props.clone().map(|(shape, reach)| (floor.clone(), shape, reach)))
        .collect())
}
