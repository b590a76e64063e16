//! Corners, seams and clutter.

use std::f32::consts::FRAC_PI_2;

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "character/corner_of_any_angle",
        "Where both walls oppose its wish it stands still, a radius from each.",
        corner_of_any_angle,
    ),
    Scenario::new(
        "character/wall_glide",
        "A flat wall of bricks or triangles takes only the part of each stride that points into it.",
        wall_glide,
    ),
    Scenario::new(
        "character/wall_on_a_slope",
        "Turned uphill by a wall, it keeps the level speed that the wall leaves it.",
        wall_on_a_slope,
    ),
    Scenario::new(
        "character/gravel",
        "A wall stops it also where hundreds of pebbles lie within its reach.",
        gravel,
    ),
    Scenario::new(
        "character/clutter",
        "Running and jumping among tilted blocks, it enters none of them.",
        clutter,
    ),
    Scenario::new(
        "character/own_controller",
        "Without corrections, the engine's own controller takes it over a step and along a wall.",
        own_controller,
    ),
];

fn corner_of_any_angle(context: &mut Context) -> Result {
    let size = [8.0, 3.0, 0.5];
    for (name, wall) in [("boxes", block(size)?), ("meshes", ColliderDesc::new(&mesh_box(size)?))] {
        for degrees in [40.0_f32, 120.0, 135.0, 150.0, 170.0] {
            let (mut world, half) = (world_with_floor(context)?, 0.5 * degrees.to_radians());
            for side in [-1.0, 1.0] {
                let turn = Quat::from_rotation_y(side * half);
                let center = turn * Vec3::new(-3.0, 1.5, side * 0.25);
                world.create_body(fixed_at(center, wall.clone()).rotation(turn))?;
            }
            let mut walk = Walk::new(world, standing_at([-2.0, 0.0, 0.05]), 60.0)?;
            let (end, case) =
                (walk.go([4.0, 0.0, -0.1], 2.0)?.end(), format!("{degrees}° of {name}"));
            context.near_vector(
                format!("end in {case}"),
                end,
                [-0.3 / half.sin(), 0.0, 0.0],
                2.0 * FIT,
            );
            let way: f32 = walk.run(1.0)?.strides().map(Vec3::length).sum();
            context.at_most(format!("way in the next second in {case}"), way, 0.5 * FIT);
        }
    }
    Ok(())
}

/// Walls 12 m long and 3 m high in the plane `z = 0`, each with cells of 0.5 m.
fn flat_walls() -> Result<[(&'static str, Vec<BodyDesc>); 3]> {
    let (columns, rows) = (25, 7);
    let upright =
        |shape| fixed_at([0.0, 3.0, 0.0], shape).rotation(Quat::from_rotation_x(FRAC_PI_2));
    let vertex = |at: u32| Vec3::new((at % columns) as f32, 0.0, (at / columns) as f32) * 0.5;
    let cells = || (0..columns * (rows - 1)).filter(|at| at % columns < columns - 1);
    let triangles = cells()
        .flat_map(|at| [[at, at + columns, at + 1], [at + 1, at + columns, at + columns + 1]]);
    let mesh = Shape::triangle_mesh((0..columns * rows).map(vertex), triangles)?;
    let field = Shape::height_field([columns, rows], [0.5; 2], (0..columns * rows).map(|_| 0.0))?;
    let brick = cube(0.5)?;
    let bricks = cells()
        .map(|at| fixed_at([vertex(at).x + 0.25, vertex(at).z + 0.25, -0.25], brick.clone()));
    Ok([
        ("mesh", vec![upright(mesh)]),
        ("height field", vec![upright(field)]),
        ("bricks", bricks.collect()),
    ])
}

fn wall_glide(context: &mut Context) -> Result {
    let turn = Quat::from_rotation_y(0.3);
    for (name, parts) in flat_walls()? {
        for slant in [0.05_f32, 0.6, 1.0, 1.3] {
            let mut world = world_with_floor(context)?;
            for part in &parts {
                let placed = part.clone().position(turn * part.position);
                world.create_body(placed.rotation(turn * part.rotation))?;
            }
            let mut walk = Walk::new(world, standing_at(turn * Vec3::new(1.0, 0.0, 0.3)), 60.0)?;
            let path = walk.go(turn * Vec3::new(slant.cos(), 0.0, -slant.sin()) * 4.0, 2.0)?;
            let ideal = turn * Vec3::X * (4.0 * slant.cos() * DT);
            let worst = largest(path.strides().map(|it| it.distance(ideal) / ideal.length()));
            context.at_most(
                format!("worst share of a stride on {name} at {slant} rad"),
                worst,
                0.05,
            );
        }
    }
    Ok(())
}

fn wall_on_a_slope(context: &mut Context) -> Result {
    let angle = 0.5_f32;
    for rate in RATES {
        let mut world = context.world()?;
        world.create_body(
            fixed_at(Vec3::ZERO, Shape::plane()).rotation(Quat::from_rotation_z(angle)),
        )?;
        // It runs along (1, 0, 1), so of 2 m/s along Z it leaves 1 m/s along each of X and Z.
        let wall = block([20.0, 20.0, 1.0])?.position([0.0, 0.0, 0.8]);
        world.create_body(
            fixed_at(Vec3::ZERO, wall).rotation(Quat::from_rotation_y(-FRAC_PI_2 / 2.0)),
        )?;
        let height = 0.3 * (1.0 / angle.cos() - 1.0);
        let path =
            Walk::new(world, standing_at([0.0, height, 0.0]), rate)?.go([0.0, 0.0, 2.0], 2.0)?;
        let expected = [2.0, height + 2.0 * angle.tan(), 2.0];
        context.near_vector(format!("end at {rate} Hz"), path.end(), expected, 2.0 * FIT);
        context.equal(format!("steps in the air at {rate} Hz"), path.steps_in_air, 0);
    }
    Ok(())
}

fn gravel(context: &mut Context) -> Result {
    for speed in [5.0, 25.0] {
        let mut world = world_with_floor(context)?;
        let pebble = ball(0.01)?;
        let places =
            (0..800).map(|at| Vec3::new((at / 20 - 10) as f32, 0.0, (at % 20 - 10) as f32));
        world.create_bodies(places.map(|place| fixed_at(place * 0.05, pebble.clone())))?;
        world.create_body(slab([1.0, 0.0, -2.0], [1.05, 2.0, 2.0])?)?;
        let mut walk = Walk::new(world, standing_at([0.0, 0.01, 0.0]), 60.0)?;
        context.near(
            format!("stop at {speed} m/s"),
            walk.go([speed, 0.0, 0.0], 0.5)?.end().x,
            0.7,
            FIT,
        );
    }
    Ok(())
}

fn clutter(context: &mut Context) -> Result {
    for (seed, name) in [(1, "boxes"), (2, "meshes"), (3, "other meshes")] {
        let (mut world, mut random) = (world_with_floor(context)?, Random::new(seed));
        for _ in 0..20 {
            let size = random.vector(0.2..2.0);
            let part =
                if name == "boxes" { block(size)? } else { ColliderDesc::new(&mesh_box(size)?) };
            let place = random.vector(-3.0..3.0).with_y(0.0);
            world.create_body(fixed_at(place, part).rotation(random.rotation()))?;
        }
        let mut walk = Walk::new(world, standing_at([0.0, 3.0, 0.0]), 60.0)?;
        let mut depths = Vec::new();
        for step in 0..600 {
            if step % 40 == 0 {
                let toward = (random.vector(-3.0..3.0) - walk.position()?).with_y(0.0).normalize();
                let mut character = walk.character()?;
                character.set_desired_velocity(toward * random.number(1.0..10.0))?;
                if character.is_grounded() && random.chance(0.3) {
                    character.jump(5.0)?;
                }
            }
            walk.run(DT)?;
            depths.push(walk.deepest_intrusion()?);
        }
        context.at_most(format!("greatest depth among {name}"), largest(depths), 1.1 * FIT);
    }
    Ok(())
}

fn own_controller(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().corrections(false))?;
    add_floor(&mut world)?;
    world.create_body(slab([1.0, 0.0, -9.0], [9.0, 0.2, 9.0])?)?;
    world.create_body(slab([2.0, 0.0, -9.0], [3.0, 3.0, 9.0])?)?;
    let path = Walk::new(world, standing_at(Vec3::ZERO), 60.0)?.go([2.0, 0.0, 1.0], 2.0)?;
    context.near_vector("end", path.end(), [1.7, 0.2, 2.0], 3.0 * FIT);
    context.equal("steps in the air", path.steps_in_air, 0);
    Ok(())
}
