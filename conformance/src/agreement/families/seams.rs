//! Flush fixed colliders, which must act as one surface.

use super::prelude::*;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/seams/slide_over_tiles",
        "Friction alone stops a box that slides along a row of flush boxes, after v²/2μg.",
        "share of v²/2μg",
        Rule::mean(0.95, 1.05),
        slide_over_tiles,
    )
    .seeds(12),
    Family::new(
        "agreement/seams/tiles_of_one_body",
        "A box slides v²/2μg over flush boxes that are colliders of one body.",
        "share of v²/2μg",
        Rule::mean(0.95, 1.05),
        |world, random| slide(world, random, Paving::OneBody),
    ),
    Family::new(
        "agreement/seams/tiles_of_a_compound",
        "A box slides v²/2μg over the flush parts of one compound shape.",
        "share of v²/2μg",
        Rule::mean(0.95, 1.05),
        |world, random| slide(world, random, Paving::Compound),
    ),
    Family::new(
        "agreement/seams/tiles_of_hulls",
        "A box slides v²/2μg over flush convex hulls.",
        "share of v²/2μg",
        Rule::mean(0.95, 1.05),
        |world, random| slide(world, random, Paving::Hulls),
    ),
    Family::new(
        "agreement/seams/tiles_of_meshes",
        "A box slides v²/2μg over flush triangle meshes.",
        "share of v²/2μg",
        Rule::mean(0.95, 1.05),
        |world, random| slide(world, random, Paving::Meshes),
    ),
    Family::new(
        "agreement/seams/tiles_of_height_fields",
        "A box slides v²/2μg over flush height fields.",
        "share of v²/2μg",
        Rule::mean(0.95, 1.05),
        |world, random| slide(world, random, Paving::HeightFields),
    ),
    Family::new(
        "agreement/seams/tiles_of_every_kind",
        "A box slides v²/2μg where flush boxes, hulls, meshes and height fields take turns.",
        "share of v²/2μg",
        Rule::mean(0.95, 1.05),
        |world, random| slide(world, random, Paving::Mixed),
    ),
    Family::new(
        "agreement/seams/tiles_beside_a_crowd",
        "A box slides v²/2μg over a grid of flush boxes, whatever else is awake.",
        "share of v²/2μg",
        Rule::mean(0.95, 1.05),
        |world, random| slide(world, random, Paving::Boxes),
    )
    .seeds(4)
    .beside_a_crowd(),
    Family::new(
        "agreement/seams/tiled_ramp",
        "With no friction, a box gains g sin θ each second on a ramp of flush boxes.",
        "share of v t + g sin θ t²/2",
        Rule::mean(0.97, 1.03),
        tiled_ramp,
    ),
    Family::new(
        "agreement/seams/ball_over_tiles",
        "The tiles make one plane, so the centre of a rolling ball stays one radius above it.",
        "m hopped",
        Rule::mean(0.0, 0.01),
        ball_over_tiles,
    ),
    Family::new(
        "agreement/seams/capsule_over_tiles",
        "Nothing slows the upright capsule of a player, which has no friction and cannot turn.",
        "share of speed kept",
        Rule::mean(0.98, 1.01),
        capsule_over_tiles,
    ),
    Family::new(
        "agreement/seams/brick_wall_bounce",
        "Flush bricks make one plane, so an elastic ball with CCD leaves at the angle at which \
         it came.",
        "degrees off",
        Rule::each(0.0, 3.0),
        |world, random| brick_wall_bounce(world, random, true),
    )
    .seeds(48),
    Family::new(
        "agreement/seams/brick_wall_without_ccd",
        "Flush bricks make one plane, so an elastic ball leaves at the angle at which it came.",
        "degrees off",
        Rule::each(0.0, 3.0),
        |world, random| brick_wall_bounce(world, random, false),
    )
    .seeds(48),
    Family::new(
        "agreement/seams/kerb",
        "A tile that stands 4 to 8 cm proud is no seam: it stops a box that cannot turn.",
        "share that got past",
        Rule::NEVER,
        kerb,
    )
    .seeds(12),
];

/// What a floor's tiles are. Each is a body of its own, unless the name says otherwise.
#[derive(Clone, Copy)]
enum Paving {
    Boxes,
    OneBody,
    Compound,
    Hulls,
    Meshes,
    HeightFields,
    Mixed,
}

/// Lays tiles of 1 m in the XZ plane of `frame`: 12 along X from -1.5 m, and 5 across.
fn pave(world: &mut World, paving: Paving, frame: Quat) -> Result {
    let places = (-1..11).flat_map(|x| (-2..=2).map(move |z| Vec3::new(x as f32, 0.0, z as f32)));
    let (brick, sunk) = (Shape::cuboid([0.5, 0.1, 0.5])?, Vec3::NEG_Y * 0.1);
    let corners = (0..8).map(|bits| {
        let side = |bit: u32| if bits & bit == 0 { -1.0 } else { 1.0 };
        Vec3::new(0.5 * side(1), 0.1 * side(2), 0.5 * side(4)) + sunk
    });
    let kinds = [
        ColliderDesc::new(&brick).position(sunk),
        Shape::convex_hull(corners)?.into(),
        Terrain::level(1, 1.0).mesh()?,
        Terrain::level(2, 0.5).height_field()?,
    ];
    let level = BodyDesc::fixed().rotation(frame);
    let tiles = match paving {
        Paving::OneBody => {
            let tiles = places.map(|place| ColliderDesc::new(&brick).position(place + sunk));
            world.create_body(tiles.fold(level, BodyDesc::collider))?;
            return Ok(());
        }
        Paving::Compound => {
            let shape = Shape::compound(places.map(|place| (place + sunk, brick.clone())))?;
            world.create_body(level.collider(shape))?;
            return Ok(());
        }
        Paving::Boxes => &kinds[0..1],
        Paving::Hulls => &kinds[1..2],
        Paving::Meshes => &kinds[2..3],
        Paving::HeightFields => &kinds[3..4],
        Paving::Mixed => &kinds[..],
    };
    let tiles = places.zip(tiles.iter().cycle());
    world.create_bodies(
        tiles.map(|(place, tile)| level.clone().position(frame * place).collider(tile.clone())),
    )?;
    Ok(())
}

/// A frame on the paving of `frame`, near its first tile, whose X stays on it for 10 m.
fn lane(random: &mut Random, frame: Quat) -> Pose {
    let start = random.vector(-0.5..0.5).with_y(0.0);
    Pose::new(frame * start, frame * Quat::from_rotation_y(random.number(-0.12..0.12)))
}

/// A body whose origin is `height` m above the start of `lane`, going along it at `speed` m/s.
fn launched(lane: Pose, collider: ColliderDesc, height: f32, speed: f32) -> BodyDesc {
    dynamic_at(lane.position + lane.rotation * Vec3::Y * height, collider)
        .rotation(lane.rotation)
        .linear_velocity(lane.rotation * Vec3::X * speed)
}

/// How far `body` has come along `lane`, in metres.
fn progress(world: &World, body: BodyId, lane: Pose) -> Result<f32> {
    Ok((position_of(world, body)? - lane.position).dot(lane.rotation * Vec3::X))
}

/// In metres, from `speed` m/s at the default friction of 0.5.
fn braking_distance(speed: f32) -> f32 {
    speed * speed / (2.0 * 0.5 * GRAVITY)
}

fn slide_over_tiles(world: &mut World, random: &mut Random) -> Result<f32> {
    let tile = block([1.0, 1.0, 6.0])?;
    world.create_bodies((0..40).map(|x| fixed_at([x as f32, -0.5, 0.0], tile.clone())))?;
    let speed = random.number(9.0..11.0);
    let slider = launched(Pose::IDENTITY, block([0.6, 0.3, 0.6])?, 0.15, speed);
    let slider =
        world.create_body(slider.rotation(Quat::from_rotation_y(random.number(0.0..0.2))))?;
    run_for(world, 3.0)?;
    Ok(position_of(world, slider)?.x / braking_distance(speed))
}

fn slide(world: &mut World, random: &mut Random, paving: Paving) -> Result<f32> {
    let frame = any_heading(random);
    pave(world, paving, frame)?;
    let (lane, speed) = (lane(random, frame), random.number(6.0..9.0));
    // Friction tips only a box that is twice as high as it is wide.
    let width = random.number(0.25..0.8);
    let slider = launched(lane, block([width, width / 2.0, width])?, width / 4.0, speed);
    let slider = world.create_body(slider.rotation(any_heading(random)))?;
    run_for(world, 2.2)?;
    Ok(progress(world, slider, lane)? / braking_distance(speed))
}

fn tiled_ramp(world: &mut World, random: &mut Random) -> Result<f32> {
    let (speed, seconds) = (random.number(1.0..3.0), 1.5);
    let frame = any_heading(random) * Quat::from_rotation_z(-random.number(0.15..0.4));
    pave(world, Paving::Boxes, frame)?;
    let lane = lane(random, frame);
    let slider = launched(lane, slick(block([0.5, 0.25, 0.5])?, 0.0), 0.125, speed);
    let slider = world.create_body(slider)?;
    run_for(world, seconds)?;
    let pull = -GRAVITY * (lane.rotation * Vec3::X).y;
    Ok(progress(world, slider, lane)? / (speed * seconds + pull * seconds * seconds / 2.0))
}

fn ball_over_tiles(world: &mut World, random: &mut Random) -> Result<f32> {
    let frame = any_heading(random);
    pave(world, Paving::Boxes, frame)?;
    let (radius, speed) = (random.number(0.06..0.3), random.number(4.0..9.0));
    let ball = roller(&Shape::sphere(radius)?, radius, lane(random, frame), speed);
    let ball = world.create_body(ball)?;
    peak(world, 9.0 / speed, |world| Ok((position_of(world, ball)?.y - radius).abs()))
}

fn capsule_over_tiles(world: &mut World, random: &mut Random) -> Result<f32> {
    let frame = any_heading(random);
    pave(world, Paving::Boxes, frame)?;
    let (lane, speed) = (lane(random, frame), random.number(3.0..8.0));
    let player = launched(lane, slick(&Shape::capsule(0.6, 0.3)?, 0.0), 0.9, speed);
    let player = world.create_body(player.locks(AxisLocks::ROTATION))?;
    run_for(world, 9.0 / speed)?;
    Ok(velocity_of(world, player)?.dot(lane.rotation * Vec3::X) / speed)
}

fn brick_wall_bounce(world: &mut World, random: &mut Random, ccd: bool) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let brick = block([0.5, 0.5, 2.0])?;
    world.create_bodies((-4..8).map(|x| fixed_at([0.5 * x as f32, -0.25, 0.0], brick.clone())))?;
    let start = [random.number(-1.0..-0.5), random.number(1.0..1.1), 0.0];
    let ball = dynamic_at(start, slick(ball(0.15)?, 1.0)).linear_velocity([6.0, -6.0, 0.0]);
    let ball = world.create_body(ball.ccd(ccd))?;
    run_for(world, 0.4)?;
    Ok(velocity_of(world, ball)?.angle_between(Vec3::new(1.0, 1.0, 0.0)).to_degrees())
}

fn kerb(world: &mut World, random: &mut Random) -> Result<f32> {
    let frame = any_heading(random);
    for (x, top) in [(0.0, 0.0), (4.0, random.number(0.04..0.08))] {
        world.create_body(
            fixed_at(frame * Vec3::new(x, top, 0.0), slab(4.0, 0.5)?).rotation(frame),
        )?;
    }
    let lane = Pose::new(frame * Vec3::X * random.number(0.5..1.0), frame);
    let slider = launched(lane, slick(cube(0.5)?, 0.0), 0.25, random.number(1.0..2.0));
    let slider = world.create_body(slider.locks(AxisLocks::ROTATION))?;
    run_for(world, 2.0)?;
    // The kerb's face is at 2 m, which stops the centre at 1.75 m.
    Ok(count(position_of(world, slider)?.dot(frame * Vec3::X) > 1.85))
}
