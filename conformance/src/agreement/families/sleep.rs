//! Only what is at rest may sleep, and that soon.

use super::play::pour_gravel;
use super::prelude::*;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/sleep/slow_pendulum",
        "An undamped pendulum of 10 m, let go about 15 cm from the middle, keeps its amplitude.",
        "share of swing",
        Rule::each(0.9, 1.02),
        slow_pendulum,
    )
    .seeds(4),
    Family::new(
        "agreement/sleep/slow_drift",
        "A body that drifts at 3 to 5 cm/s and touches nothing keeps its velocity.",
        "share of v t",
        Rule::each(0.95, 1.02),
        slow_drift,
    )
    .seeds(4),
    Family::new(
        "agreement/sleep/slow_spin",
        "A cube that turns at 0.03 to 0.1 rad/s and touches nothing keeps its spin.",
        "share of ω t",
        Rule::each(0.95, 1.02),
        slow_spin,
    )
    .seeds(4),
    Family::new(
        "agreement/sleep/slow_roll",
        "Nothing slows a ball that rolls at 3 to 5 cm/s on a level floor.",
        "share of v t",
        Rule::each(0.95, 1.02),
        slow_roll,
    )
    .seeds(4),
    Family::new(
        "agreement/sleep/gentle_slope",
        "A ball that is let go on a slope of 0.3° to 0.6° gains 5/7 g sin θ each second.",
        "share of a t²/2",
        Rule::each(0.95, 1.05),
        gentle_slope,
    )
    .seeds(4),
    Family::new(
        "agreement/sleep/balanced_pole",
        "A pole with a round foot that leans by 0.1° to 0.3° falls over within about 3 s.",
        "share standing after 6 s",
        Rule::NEVER,
        balanced_pole,
    ),
    Family::new(
        "agreement/sleep/slow_platform",
        "A platform that moves at 1 to 3 cm/s carries its crate all the way.",
        "share of v t",
        Rule::each(0.95, 1.02),
        slow_platform,
    )
    .seeds(4),
    Family::new(
        "agreement/sleep/crate_set_down",
        "A crate of any size is set down flat, from 1 cm.",
        "s until it sleeps",
        Rule::alike(0.2),
        crate_set_down,
    ),
    Family::new(
        "agreement/sleep/thrown_die",
        "A die of 16 mm is rolled across the floor.",
        "s until it sleeps",
        Rule::alike(0.3),
        thrown_die,
    )
    .seeds(24),
    Family::new(
        "agreement/sleep/dropped_rock",
        "A rock of 80 cm is dropped from 2 m.",
        "s until it sleeps",
        Rule::alike(0.3),
        dropped_rock,
    )
    .seeds(24),
    Family::new(
        "agreement/sleep/gravel",
        "Fifty rocks of 30 cm fall into a heap.",
        "s until it sleeps",
        Rule::alike(0.5),
        |world, random| {
            pour_gravel(world, random)?;
            time_to_sleep(world, 12.0)
        },
    )
    .seeds(5),
];

fn slow_pendulum(world: &mut World, random: &mut Random) -> Result<f32> {
    let (length, reach) = (10.0, random.number(0.13..0.17));
    let start = Quat::from_rotation_z(reach / length) * Vec3::NEG_Y * length;
    let bob = add_ball(world, 0.2, start)?;
    world.create_joint(JointDesc::point(None, bob).anchor(Vec3::ZERO))?;
    // Its second swing to the far side.
    let period = TAU * (length / GRAVITY).sqrt();
    run_for(world, 1.25 * period)?;
    peak(world, period / 2.0, |world| Ok(-position_of(world, bob)?.x / reach))
}

/// The share of the way that `body` covers in 10 s, if it ought to keep `velocity`, in m/s.
fn way_covered(world: &mut World, body: BodyDesc, velocity: Vec3) -> Result<f32> {
    let (body, start) = place(world, body.linear_velocity(velocity))?;
    run_for(world, 10.0)?;
    Ok((position_of(world, body)? - start).dot(velocity) / (10.0 * velocity.length_squared()))
}

fn slow_drift(world: &mut World, random: &mut Random) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let velocity = random.direction() * random.number(0.03..0.05);
    way_covered(world, dynamic_at(Vec3::ZERO, cube(0.2)?), velocity)
}

fn slow_spin(world: &mut World, random: &mut Random) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let spin = random.direction() * random.number(0.03..0.1);
    let body = dynamic_at(Vec3::ZERO, cube(random.number(0.2..1.0))?).angular_velocity(spin);
    let body = world.create_body(body)?;
    run_for(world, 10.0)?;
    Ok(turn_between(Quat::IDENTITY, world.body(body)?.rotation()) / (10.0 * spin.length()))
}

fn slow_roll(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let (radius, speed) = (random.number(0.05..0.3), random.number(0.03..0.05));
    let ball = roller(&Shape::sphere(radius)?, radius, Pose::IDENTITY, speed);
    way_covered(world, ball, Vec3::X * speed)
}

fn gentle_slope(world: &mut World, random: &mut Random) -> Result<f32> {
    let (slope, radius, seconds) = (random.number(0.005..0.01), random.number(0.1..0.4), 6.0);
    let tilt = Quat::from_rotation_z(-slope);
    world.create_body(fixed_at(Vec3::ZERO, slab(20.0, 1.0)?).rotation(tilt))?;
    let ball = place(world, dynamic_at(tilt * Vec3::Y * radius, ball(radius)?))?;
    run_for(world, seconds)?;
    Ok(scatter(world, &[ball])? / (5.0 / 7.0 * GRAVITY * slope.sin() * seconds * seconds / 2.0))
}

fn balanced_pole(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let lean = any_heading(random) * Quat::from_rotation_z(random.number(0.002..0.005));
    let pole = dynamic_at(Vec3::Y * 0.05 + lean * Vec3::Y, Shape::capsule(1.0, 0.05)?);
    let pole = world.create_body(pole.rotation(lean))?;
    run_for(world, 6.0)?;
    Ok(count(position_of(world, pole)?.y > 0.5))
}

fn slow_platform(world: &mut World, random: &mut Random) -> Result<f32> {
    let velocity = any_heading(random) * Vec3::X * random.number(0.01..0.03);
    world.create_body(kinematic_at(Vec3::ZERO, slab(3.0, 0.2)?).linear_velocity(velocity))?;
    way_covered(world, dynamic_at(Vec3::Y * 0.25, cube(0.5)?), velocity)
}

fn crate_set_down(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let size = random.vector(0.5..1.0) * random.number(0.2..2.0);
    let body = dynamic_at(Vec3::Y * (size.y / 2.0 + 0.01), block(size)?);
    world.create_body(body.rotation(any_heading(random)))?;
    time_to_sleep(world, 5.0)
}

fn thrown_die(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let die = dynamic_at(Vec3::Y * 0.15, cube(0.016)?)
        .rotation(random.rotation())
        .linear_velocity(Vec3::X * 0.8)
        .angular_velocity(random.vector(-20.0..20.0));
    world.create_body(die)?;
    time_to_sleep(world, 10.0)
}

fn dropped_rock(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    world.create_body(dynamic_at(Vec3::Y * 2.0, rock(random, 0.4)?).rotation(random.rotation()))?;
    time_to_sleep(world, 12.0)
}
