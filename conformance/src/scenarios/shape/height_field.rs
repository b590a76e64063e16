//! The layout and precision of height fields.

use super::{height_at, look_down, world_of};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "shape/height_field_layout",
        "Samples are indexed z nx + x from the origin, so a 5 by 3 field of 0.1 x + 0.3 z has that \
         height over 4 m by 2 m and none beyond.",
        layout,
    ),
    Scenario::new(
        "shape/height_field_diagonal",
        "Each cell is split from (0, 0) to (1, 1), so its centre is midway between those corners.",
        diagonal,
    ),
    Scenario::new(
        "shape/height_field_holes",
        "A hole removes the six triangles that touch its sample, and no other.",
        holes,
    ),
    Scenario::new(
        "shape/height_field_precision",
        "Heights are kept to 1/30,000 of their range: 3.3 mm over 100 m.",
        precision,
    ),
];

fn layout(context: &mut Context) -> Result {
    let heights = (0..15).map(|index| 0.1 * (index % 5) as f32 + 0.3 * (index / 5) as f32);
    let mut world = world_of(context, &Shape::height_field([5, 3], [1.0, 1.0], heights.clone())?)?;
    context.near("height at (3.5, 0.5)", height_at(&world, 3.5, 0.5)?, 0.5, 0.01);
    context.near("height at (1, 1.5)", height_at(&world, 1.0, 1.5)?, 0.55, 0.01);
    for [x, z] in [[1.0, 3.5], [1.0, 2.05], [4.05, 1.0], [-0.05, 1.0], [1.0, -0.05]] {
        context.is_true(format!("a ray at ({x}, {z}) misses"), look_down(&world, x, z)?.is_none());
    }
    let beyond = add_ball(&mut world, 0.1, [1.0, 1.5, 2.5])?;
    let only_falls = AxisLocks::all() - AxisLocks::TRANSLATION_Y;
    let resting = world.create_body(dynamic_at([3.5, 1.0, 0.7], ball(0.1)?).locks(only_falls))?;
    run_for(&mut world, 1.0)?;
    context.near(
        "speed of a ball dropped beyond it",
        -velocity_of(&world, beyond)?.y,
        GRAVITY,
        0.001,
    );
    let exact = 0.56 + 0.1 * Vec3::new(0.1, 1.0, 0.3).length();
    context.near("height of a ball lowered onto it", position_of(&world, resting)?.y, exact, 0.005);

    let mut world = context.world()?;
    let stretched = Shape::height_field([5, 3], [2.0, 0.5], heights)?;
    let turn = Quat::from_rotation_y(1.0);
    world.create_body(fixed_at([10.0, 1.0, -3.0], &stretched).rotation(turn))?;
    let point = Vec3::new(10.0, 0.0, -3.0) + turn * Vec3::new(7.0, 0.0, 0.25);
    context.near(
        "height when spaced, moved and turned",
        height_at(&world, point.x, point.z)?,
        1.5,
        0.01,
    );
    Ok(())
}

fn diagonal(context: &mut Context) -> Result {
    let peak = (0..9).map(|index| f32::from(index == 4));
    let world = world_of(context, &Shape::height_field([3, 3], [1.0, 1.0], peak)?)?;
    // Beside each centre, where the two ways to split differ by 0.4 m or more.
    for ([x, z], height) in
        [([0.45, 0.5], 0.45), ([1.55, 1.5], 0.45), ([1.55, 0.5], 0.0), ([0.45, 1.5], 0.0)]
    {
        context.near(
            format!("height at ({x}, {z}) beside a peak"),
            height_at(&world, x, z)?,
            height,
            0.005,
        );
    }
    Ok(())
}

fn holes(context: &mut Context) -> Result {
    let hole = [3, 2];
    let field =
        Shape::height_field_with_holes([6, 5], [1.0, 1.0], [0.0; 30], [hole[1] * 6 + hole[0]])?;
    let mut world = world_of(context, &field)?;
    let (mut missing, mut wrong) = (0, 0);
    for (x, z) in (0..5).flat_map(|x| (0..4).map(move |z| (x, z))) {
        for third in [[x + 1, z], [x, z + 1]] {
            let corners = [[x, z], [x + 1, z + 1], third];
            let center =
                |axis: usize| corners.iter().map(|corner| corner[axis] as f32).sum::<f32>() / 3.0;
            let is_missing = look_down(&world, center(0), center(1))?.is_none();
            missing += u32::from(is_missing);
            wrong += u32::from(is_missing != corners.contains(&hole));
        }
    }
    context.equal("triangles missing", missing, 6);
    context.equal("triangles wrongly missing or kept", wrong, 0);
    let through = add_ball(&mut world, 0.2, [3.0, 0.5, 2.0])?;
    // On the half of a neighbouring cell that does not touch the hole.
    let beside = add_ball(&mut world, 0.1, [3.75, 0.3, 1.25])?;
    run_for(&mut world, 1.0)?;
    context.near(
        "speed of a ball dropped through it",
        -velocity_of(&world, through)?.y,
        GRAVITY,
        0.001,
    );
    context.near("height of a ball beside it", position_of(&world, beside)?.y, 0.1, 0.005);
    Ok(())
}

fn precision(context: &mut Context) -> Result {
    const SAMPLES: usize = 33;
    let mut random = Random::new(6);
    let heights: Vec<f32> = (0..SAMPLES * SAMPLES).map(|_| random.number(0.0..100.0)).collect();
    let field = Shape::height_field([SAMPLES as u32; 2], [8.0, 8.0], heights.iter().copied())?;
    let world = world_of(context, &field)?;
    let mut errors = Vec::new();
    for (x, z) in (0..SAMPLES - 1).flat_map(|x| (0..SAMPLES - 1).map(move |z| (x, z))) {
        let at = z * SAMPLES + x;
        // The point (0.75, 0.25) of the cell, in the triangle (0, 0), (1, 0), (1, 1).
        let exact = 0.25 * heights[at] + 0.5 * heights[at + 1] + 0.25 * heights[at + SAMPLES + 1];
        errors.push((height_at(&world, x as f32 * 8.0 + 6.0, z as f32 * 8.0 + 2.0)? - exact).abs());
    }
    context.at_most("largest height error", largest(errors), 100.0 / 30_000.0);
    Ok(())
}
