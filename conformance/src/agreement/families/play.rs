//! Everyday play: throwing, knocking over, driving.

use super::prelude::*;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/play/thrown_crate",
        "A tumbling crate is thrown at 7 m/s, and comes to rest.",
        "m travelled",
        Rule::alike(0.1),
        thrown_crate,
    )
    .seeds(24),
    Family::new(
        "agreement/play/bouncing_crate",
        "A crate with a restitution of 0.5 is dropped from 3 m, a little askew.",
        "m of rebound",
        Rule::alike(0.03),
        bouncing_crate,
    )
    .seeds(24),
    Family::new(
        "agreement/play/bat",
        "A kinematic bat at 8 m/s sends a ball with a restitution of 0.6 off at 8 (1 + e) = \
         12.8 m/s.",
        "m/s of the ball",
        Rule::mean(12.5, 13.1),
        bat,
    )
    .seeds(12),
    Family::new(
        "agreement/play/ball_into_wall",
        "A ball of 1.5 t strikes a wall of thirty crates at 12 m/s.",
        "m scattered",
        Rule::alike(0.1),
        ball_into_wall,
    ),
    Family::new(
        "agreement/play/ball_into_heap",
        "A ball of 4 t strikes a pyramid of 55 crates at 10 m/s.",
        "m/s of the fastest crate",
        Rule::alike(0.5),
        ball_into_heap,
    ),
    Family::new(
        "agreement/play/gravel",
        "Fifty rocks of 30 cm fall into a heap.",
        "m scattered",
        Rule::alike(0.05),
        gravel,
    )
    .seeds(5),
    Family::new(
        "agreement/play/dominoes",
        "Twenty dominoes of the real size knock each other over.",
        "s until the last falls",
        Rule::alike(0.1),
        dominoes,
    )
    .seeds(4),
    Family::new(
        "agreement/play/car_corner",
        "The default car gathers speed for 5 s, and then steers for 3 s.",
        "m aside",
        Rule::alike(0.5),
        car_corner,
    )
    .seeds(3),
    Family::new(
        "agreement/play/cloth_hangs",
        "A level cloth of 2 m is let go, and swings from two corners.",
        "mean m/s after 4 s",
        Rule::alike(0.05),
        cloth_hangs,
    )
    .seeds(6)
    .heavy(),
];

fn thrown_crate(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let body = dynamic_at(Vec3::Y * 1.5, cube(0.5)?)
        .rotation(random.rotation())
        .linear_velocity([7.0, 2.0, 0.0])
        .angular_velocity(random.vector(-5.0..5.0));
    let body = world.create_body(body)?;
    time_to_sleep(world, 8.0)?;
    Ok(position_of(world, body)?.x)
}

fn bouncing_crate(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let askew = Quat::from_scaled_axis(random.vector(-0.15..0.15));
    let body =
        world.create_body(dynamic_at(Vec3::Y * 3.0, bouncy(cube(0.5)?, 0.5)).rotation(askew))?;
    // It lands after 0.75 s.
    run_for(world, 0.85)?;
    peak(world, 50.0 * DT, |world| Ok(position_of(world, body)?.y - 0.25))
}

fn bat(world: &mut World, random: &mut Random) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let bat = kinematic_at(Vec3::ZERO, block([0.2, 1.0, 1.0])?);
    world.create_body(bat.linear_velocity(Vec3::X * 8.0))?;
    let ball = dynamic_at(Vec3::X * random.number(0.5..0.8), bouncy(ball(0.1)?, 0.6));
    let ball = world.create_body(ball)?;
    run_for(world, 0.4)?;
    Ok(velocity_of(world, ball)?.x)
}

/// Adds a floor, and a crate of 50 cm at each of `spots`.
fn add_crates(world: &mut World, spots: impl Iterator<Item = Vec3>) -> Result<Vec<Placed>> {
    add_floor(world)?;
    let collider = cube(0.5)?;
    spots.map(|spot| place(world, dynamic_at(spot, collider.clone()))).collect()
}

/// `number` places, 1 apart and centred on 0.
fn centred(number: u32) -> impl Iterator<Item = f32> {
    (0..number).map(move |index| index as f32 - (number - 1) as f32 / 2.0)
}

fn ball_into_wall(world: &mut World, random: &mut Random) -> Result<f32> {
    let course = |y: u32| centred(6).map(move |z| Vec3::new(0.0, y as f32 + 0.5, 1.01 * z) * 0.5);
    let crates = add_crates(world, (0..5).flat_map(course))?;
    let ball = dynamic_at(Vec3::new(-2.0, 1.0, 0.0) + random.vector(-0.3..0.3), ball(0.5)?);
    world.create_body(ball.mass(1500.0).linear_velocity(Vec3::X * 12.0))?;
    run_for(world, 4.0)?;
    scatter(world, &crates)
}

fn ball_into_heap(world: &mut World, random: &mut Random) -> Result<f32> {
    let layer = |y: u32| {
        let row = move |z| centred(5 - y).map(move |x| Vec3::new(x, y as f32 + 0.5, z) * 0.5);
        centred(5 - y).flat_map(row)
    };
    let crates = add_crates(world, (0..5).flat_map(layer))?;
    let ball = dynamic_at(Vec3::new(-3.0, 1.2, 0.0) + random.vector(-0.2..0.2), ball(0.6)?);
    world.create_body(ball.mass(4000.0).linear_velocity(Vec3::X * 10.0))?;
    run_for(world, 0.5)?;
    top_speed(world, &crates)
}

/// Adds a floor, and fifty rocks above it in a column of two by two.
pub(super) fn pour_gravel(world: &mut World, random: &mut Random) -> Result<Vec<Placed>> {
    add_floor(world)?;
    let rocks = (0..50).map(|index| {
        let cell = Vec3::from([index % 2, index / 4, index / 2 % 2].map(|line| line as f32));
        let stone = dynamic_at(Vec3::Y * 0.2 + cell * 0.32, rock(random, 0.15)?);
        place(world, stone.rotation(random.rotation()))
    });
    rocks.collect()
}

fn gravel(world: &mut World, random: &mut Random) -> Result<f32> {
    let rocks = pour_gravel(world, random)?;
    time_to_sleep(world, 12.0)?;
    scatter(world, &rocks)
}

fn dominoes(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let (domino, pitch) = (block([0.0075, 0.048, 0.024])?, random.number(0.026..0.03));
    let row = (0..20).map(|index| dynamic_at([index as f32 * pitch, 0.024, 0.0], domino.clone()));
    let row = world.create_bodies(row)?;
    let mut first = world.body_mut(row[0])?;
    first.set_angular_velocity([0.0, 0.0, -8.0])?;
    first.set_linear_velocity([0.2, 0.03, 0.0])?;
    time_until(world, 5.0, |world| Ok(position_of(world, row[19])?.y <= 0.012))
}

fn car_corner(world: &mut World, random: &mut Random) -> Result<f32> {
    add_ground(world, slab(1000.0, 2.0)?)?;
    let car = world.create_vehicle(VehicleDesc::car())?;
    let straight = VehicleInput::default().throttle(1.0);
    let turning = VehicleInput::default().throttle(0.5).steering(random.number(0.4..0.5));
    for (input, seconds) in [(straight, 5.0), (turning, 3.0)] {
        world.vehicle_mut(car)?.set_input(input)?;
        run_for(world, seconds)?;
    }
    Ok(world.vehicle(car)?.pose().position.x.abs())
}

fn cloth_hangs(world: &mut World, random: &mut Random) -> Result<f32> {
    let cloth = SoftBodyDesc::new(&SoftMesh::cloth([2.0, 2.0], [14, 14])?);
    let cloth = world.create_soft_body(cloth.mass(random.number(0.9..1.1)).pin([0, 13]))?;
    run_for(world, 4.0)?;
    let speeds = readings(world, 1.0, |world| {
        let cloth = world.soft_body(cloth)?;
        Ok(mean(&Vec::from_iter(cloth.vertex_velocities().iter().map(|one| one.length()))))
    })?;
    Ok(mean(&speeds))
}
