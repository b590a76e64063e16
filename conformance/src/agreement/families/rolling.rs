//! Round bodies that roll, and flat ones that spin on the ground.

use super::prelude::*;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/rolling/barrel",
        "Nothing slows a barrel that rolls on a level floor at 7 to 9 m/s.",
        "share of speed kept",
        Rule::mean(0.98, 1.01),
        barrel,
    )
    .seeds(4),
    Family::new(
        "agreement/rolling/barrel_on_height_field",
        "Nothing slows a barrel that rolls on a level height field, at any heading.",
        "share of speed kept",
        Rule::mean(0.98, 1.01),
        |world, random| {
            keeps_speed(world, random, &Shape::cylinder(0.45, 0.3)?, 0.3, PLAIN.height_field()?)
        },
    )
    .seeds(6),
    Family::new(
        "agreement/rolling/log_on_mesh",
        "Nothing slows a capsule that rolls on its side over a level mesh.",
        "share of speed kept",
        Rule::mean(0.98, 1.01),
        |world, random| {
            keeps_speed(world, random, &Shape::capsule(0.6, 0.15)?, 0.15, PLAIN.mesh()?)
        },
    )
    .seeds(6),
    Family::new(
        "agreement/rolling/marble",
        "A ball that starts with no spin keeps its angular momentum about the point of contact, \
         and so rolls on at 5/7 of its speed.",
        "share of speed kept",
        Rule::mean(0.70, 0.73),
        marble,
    )
    .seeds(4),
    Family::new(
        "agreement/rolling/backspin",
        "A ball with backspin ω keeps its angular momentum about the point of contact, and so \
         rolls on at (5 v - 2 r ω) / 7.",
        "share of that speed",
        Rule::mean(0.97, 1.03),
        backspin,
    ),
    Family::new(
        "agreement/rolling/resting_barrel",
        "On level ground, the weight of a barrel on its side has no moment about the line of \
         contact.",
        "m rolled in 10 s",
        Rule::each(0.0, 0.02),
        |world, random| resting_barrel(world, random, slab(200.0, 2.0)?),
    ),
    Family::new(
        "agreement/rolling/resting_barrel_on_mesh",
        "On a level mesh, the weight of a barrel on its side has no moment about the line of \
         contact.",
        "m rolled in 10 s",
        Rule::each(0.0, 0.02),
        |world, random| resting_barrel(world, random, PLAIN.mesh()?),
    ),
    Family::new(
        "agreement/rolling/barrel_hops",
        "The mesh is a plane, so the axle of a barrel at 10 m/s stays one radius above it.",
        "m hopped",
        Rule::each(0.0, 0.01),
        |world, random| barrel_strays(world, random, 10.0, Vec3::Y),
    )
    .seeds(6),
    Family::new(
        "agreement/rolling/barrel_veers",
        "A barrel at 5 m/s rolls straight over a level mesh. It may stray by 1% of its 20 m.",
        "m aside",
        Rule::each(0.0, 0.2),
        |world, random| barrel_strays(world, random, 5.0, Vec3::Z),
    )
    .seeds(6),
    Family::new(
        "agreement/rolling/ball_down_a_ramp",
        "A ball that rolls without slipping gains 5/7 g sin θ each second.",
        "share of that speed",
        Rule::mean(0.97, 1.03),
        ball_down_a_ramp,
    ),
    Family::new(
        "agreement/rolling/barrel_down_a_mesh",
        "A cylinder that rolls down a ramp of triangles gains 2/3 g sin θ each second.",
        "share of that speed",
        Rule::mean(0.97, 1.03),
        barrel_down_a_mesh,
    ),
    Family::new(
        "agreement/rolling/far_and_slow",
        "A ball rolls at 15 cm/s, 6 km from the origin. An f32 resolves 0.49 mm there, so \
         rounding each step of 2.5 mm costs at most 10%.",
        "share of v t",
        Rule::each(0.9, 1.1),
        far_and_slow,
    )
    .seeds(4),
    Family::new(
        "agreement/rolling/spinning_disc",
        "Friction brakes a disc that spins on its face with a torque from 2/3 μ m g r, if the \
         pressure is even, to μ m g r, if the rim bears it all.",
        "torque in μ m g r",
        Rule::mean(0.63, 1.03),
        spinning_disc,
    )
    .seeds(6),
    Family::new(
        "agreement/rolling/spinning_crate",
        "A crate spins on the floor at about 10 rad/s until friction stops it.",
        "rad turned",
        Rule::alike(0.1),
        spinning_crate,
    )
    .seeds(4),
    Family::new(
        "agreement/rolling/curling_puck",
        "A puck slides at 4 m/s while it spins at 25 to 30 rad/s.",
        "m slid",
        Rule::alike(0.05),
        curling_puck,
    )
    .seeds(4),
    Family::new(
        "agreement/rolling/boulder_downhill",
        "A boulder tumbles down a bumpy mesh for 5 s.",
        "m travelled",
        Rule::alike(0.5),
        boulder_downhill,
    )
    .seeds(16),
];

const PLAIN: Terrain = Terrain { cells: 30, cell: 1.0, height: |_, _| 0.0 };

/// A frame on [`PLAIN`] at any heading, whose X stays on it for 25 m.
fn run_up(random: &mut Random) -> Pose {
    let heading = any_heading(random);
    Pose::new(heading * Vec3::new(-12.0, 0.0, random.number(-0.5..0.5)), heading)
}

fn barrel(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let (speed, start) = (random.number(7.0..9.0), Pose::from(Vec3::NEG_X * 40.0));
    let barrel = world.create_body(roller(&Shape::cylinder(0.45, 0.3)?, 0.3, start, speed))?;
    run_for(world, 8.0)?;
    Ok(velocity_of(world, barrel)?.x / speed)
}

fn keeps_speed(
    world: &mut World,
    random: &mut Random,
    shape: &Shape,
    radius: f32,
    ground: ColliderDesc,
) -> Result<f32> {
    add_ground(world, ground)?;
    let (start, speed) = (run_up(random), random.number(4.0..8.0));
    let body = world.create_body(roller(shape, radius, start, speed))?;
    run_for(world, 20.0 / speed)?;
    Ok(velocity_of(world, body)?.dot(start.rotation * Vec3::X) / speed)
}

fn marble(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let (radius, speed) = (0.0214, random.number(2.5..3.0));
    let marble = dynamic_at(Vec3::Y * radius, ball(radius)?).linear_velocity(Vec3::X * speed);
    let marble = world.create_body(marble)?;
    run_for(world, 5.0)?;
    Ok(velocity_of(world, marble)?.x / speed)
}

fn backspin(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let (radius, speed) = (random.number(0.04..0.3), random.number(3.0..6.0));
    let rim_speed = speed * random.number(0.3..1.0);
    let ball = dynamic_at(Vec3::Y * radius, ball(radius)?).linear_velocity(Vec3::X * speed);
    let ball = world.create_body(ball.angular_velocity(Vec3::Z * rim_speed / radius))?;
    run_for(world, 2.0)?;
    Ok(velocity_of(world, ball)?.x / ((5.0 * speed - 2.0 * rim_speed) / 7.0))
}

fn resting_barrel(world: &mut World, random: &mut Random, ground: ColliderDesc) -> Result<f32> {
    add_ground(world, ground)?;
    let lying = any_heading(random) * Quat::from_rotation_x(FRAC_PI_2) * any_heading(random);
    let barrel = dynamic_at(random.vector(-0.5..0.5).with_y(0.5), Shape::cylinder(0.5, 0.5)?);
    let barrel = place(world, barrel.rotation(lying))?;
    run_for(world, 10.0)?;
    scatter(world, &[barrel])
}

/// The furthest that a barrel gets from its line, in metres along `axis` of its run-up.
fn barrel_strays(world: &mut World, random: &mut Random, speed: f32, axis: Vec3) -> Result<f32> {
    add_ground(world, PLAIN.mesh()?)?;
    let frame = run_up(random);
    let (barrel, start) = place(world, roller(&Shape::cylinder(0.45, 0.3)?, 0.3, frame, speed))?;
    peak(world, 20.0 / speed, |world| {
        Ok((position_of(world, barrel)? - start).dot(frame.rotation * axis).abs())
    })
}

/// The acceleration of a body that rolls down `ground` from rest, in units of g sin θ. The slope is
/// at most 23°, and a cylinder slips only beyond atan 3μ = 56°.
fn downhill(
    world: &mut World,
    random: &mut Random,
    shape: &Shape,
    radius: f32,
    ground: ColliderDesc,
) -> Result<f32> {
    let (slope, heading, seconds) = (random.number(0.15..0.4), any_heading(random), 2.0);
    let tilt = heading * Quat::from_rotation_z(-slope);
    world.create_body(fixed_at(Vec3::ZERO, ground).rotation(tilt))?;
    let start = Pose::new(tilt * random.vector(-0.5..0.5).with_y(0.0), tilt);
    let body = world.create_body(roller(shape, radius, start, 0.0))?;
    run_for(world, seconds)?;
    Ok(velocity_of(world, body)?.dot(tilt * Vec3::X) / (GRAVITY * slope.sin() * seconds))
}

fn ball_down_a_ramp(world: &mut World, random: &mut Random) -> Result<f32> {
    let radius = random.number(0.04..0.5);
    Ok(downhill(world, random, &Shape::sphere(radius)?, radius, slab(30.0, 1.0)?)? / (5.0 / 7.0))
}

fn barrel_down_a_mesh(world: &mut World, random: &mut Random) -> Result<f32> {
    let radius = random.number(0.1..0.5);
    let barrel = Shape::cylinder(1.5 * radius, radius)?;
    Ok(downhill(world, random, &barrel, radius, PLAIN.mesh()?)? / (2.0 / 3.0))
}

fn far_and_slow(world: &mut World, random: &mut Random) -> Result<f32> {
    let (far, speed) = (Vec3::X * random.number(5900.0..6100.0), random.number(0.15..0.16));
    world.create_body(fixed_at(far, slab(40.0, 2.0)?))?;
    let ball = world.create_body(roller(&Shape::sphere(0.3)?, 0.3, far.into(), speed))?;
    run_for(world, 5.0)?;
    Ok((position_of(world, ball)?.x - far.x) / (5.0 * speed))
}

fn spinning_disc(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let (radius, seconds) = (random.number(0.2..0.5), 0.5);
    // I = m r² / 2, so a torque of μ m g r takes 2 μ g / r of spin each second.
    let most_lost = 2.0 * 0.5 * GRAVITY / radius * seconds;
    let spin = most_lost * random.number(1.2..1.5);
    let disc = dynamic_at(Vec3::Y * 0.05, Shape::cylinder(0.05, radius)?);
    let disc = world.create_body(disc.angular_velocity(Vec3::Y * spin))?;
    run_for(world, seconds)?;
    Ok((spin - spin_of(world, disc)?.y) / most_lost)
}

fn spinning_crate(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let body = dynamic_at(Vec3::Y * 0.25, block([1.0, 0.5, 1.0])?);
    let body = world.create_body(body.angular_velocity(Vec3::Y * random.number(9.0..11.0)))?;
    Ok(readings(world, 5.0, |world| Ok(spin_of(world, body)?.y * DT))?.iter().sum())
}

fn curling_puck(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let puck = dynamic_at(Vec3::Y * 0.05, Shape::cylinder(0.05, 0.3)?)
        .linear_velocity(Vec3::X * 4.0)
        .angular_velocity(Vec3::Y * random.number(25.0..30.0));
    let puck = world.create_body(puck)?;
    run_for(world, 4.0)?;
    Ok(position_of(world, puck)?.x)
}

fn boulder_downhill(world: &mut World, random: &mut Random) -> Result<f32> {
    let height = |x: f32, z: f32| -0.5 * x + 0.15 * (x.sin() + z.cos());
    add_ground(world, Terrain { cells: 40, cell: 2.0, height }.mesh()?)?;
    let boulder = dynamic_at([-35.0, 18.6, 0.0], rock(random, 0.6)?).rotation(random.rotation());
    let (boulder, start) = place(world, boulder.linear_velocity(Vec3::X * 3.0))?;
    run_for(world, 5.0)?;
    Ok(position_of(world, boulder)?.x - start.x)
}
