//! Bodies with CCD, against ones that move.

use super::prelude::*;
use super::tunnelling::glance;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/ccd/paddle_sideways",
        "A thin kinematic paddle slides into the path of a ball, and is squarely there when the \
         ball arrives.",
        "share missed",
        Rule::NEVER,
        |world, random| paddle(world, random, Vec3::Z * 15.0),
    )
    .seeds(24),
    Family::new(
        "agreement/ccd/paddle_forward",
        "A thin kinematic paddle moves straight at a ball, which cannot pass it.",
        "share missed",
        Rule::NEVER,
        |world, random| paddle(world, random, Vec3::X * 10.0),
    )
    .seeds(24),
    Family::new(
        "agreement/ccd/swinging_bat",
        "A kinematic bat turns through a ball on a tee at 24 m/s, which sends it off at 24 (1 + \
         e) m/s. Under 12 m/s is a miss.",
        "share missed",
        Rule::NEVER,
        swinging_bat,
    )
    .seeds(24),
    Family::new(
        "agreement/ccd/boxes_head_on",
        "Two equal cubes of 10 cm meet at 30 m/s each, and their momenta cancel. One that keeps \
         80% of its speed has passed through.",
        "share through",
        Rule::NEVER,
        |world, random| head_on(world, random, cube(0.1)?, true),
    )
    .seeds(24),
    Family::new(
        "agreement/ccd/meets_fast_body",
        "Two equal balls of 10 cm, of which only one has CCD, meet at 30 m/s each. One that \
         keeps 80% of its speed has passed through.",
        "share through",
        Rule::NEVER,
        |world, random| head_on(world, random, ball(0.05)?, false),
    )
    .seeds(24),
    Family::new(
        "agreement/ccd/bullet_at_loose_board",
        "A bullet cannot pass a loose board of 2 cm that drifts across its path.",
        "share through",
        Rule::NEVER,
        bullet_at_loose_board,
    )
    .seeds(24),
    Family::new(
        "agreement/ccd/sliding_cone",
        "A cone with no friction slides on its base at about 10 m/s, and nothing slows it.",
        "share of v t",
        Rule::each(0.97, 1.02),
        sliding_cone,
    )
    .seeds(6),
    Family::new(
        "agreement/ccd/bounce",
        "A swept ball leaves a wall at its restitution times the speed at which it came.",
        "share of e v",
        Rule::mean(0.95, 1.05),
        |world, random| Ok(glance(world, random, true)?.y),
    )
    .seeds(24),
    Family::new(
        "agreement/ccd/glance",
        "A wall with no friction takes none of a swept ball's speed along it.",
        "share of the speed along the wall",
        Rule::mean(0.98, 1.02),
        |world, random| Ok(glance(world, random, true)?.x),
    )
    .seeds(24),
];

/// `swing` is the paddle's velocity, in m/s.
fn paddle(world: &mut World, random: &mut Random, swing: Vec3) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let wait = some_time_after(random, 6);
    world.create_body(
        kinematic_at(-swing * wait, block([0.02, 0.2, 0.2])?).linear_velocity(swing),
    )?;
    let ball = dynamic_at(Vec3::X * (0.03 + 20.0 * wait), slick(ball(0.02)?, 0.8));
    let ball = world.create_body(ball.linear_velocity(Vec3::NEG_X * 20.0).ccd(true))?;
    run_for(world, 0.3)?;
    Ok(count(velocity_of(world, ball)?.x <= 0.0))
}

fn swinging_bat(world: &mut World, random: &mut Random) -> Result<f32> {
    /// In rad/s, about the handle.
    const SWING: f32 = 30.0;
    world.set_gravity(Vec3::ZERO)?;
    let wood = ColliderDesc::new(&Shape::capsule(0.45, 0.035)?)
        .pose(Pose::new(Vec3::X * 0.55, Quat::from_rotation_z(FRAC_PI_2)));
    let bat = kinematic_at(Vec3::ZERO, wood)
        .center_of_mass(Vec3::ZERO)
        .rotation(Quat::from_rotation_y(-SWING * some_time_after(random, 3)));
    world.create_body(bat.angular_velocity(Vec3::Y * SWING))?;
    let ball = dynamic_at([0.8, 0.0, -0.072], slick(ball(0.037)?, 0.5));
    let ball = world.create_body(ball.ccd(true))?;
    run_steps(world, 7)?;
    Ok(count(velocity_of(world, ball)?.z > -12.0))
}

fn head_on(
    world: &mut World,
    random: &mut Random,
    collider: ColliderDesc,
    both: bool,
) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let distance = 0.05 + 30.0 * some_time_after(random, 3);
    let going =
        |way: Vec3| dynamic_at(-way * distance, collider.clone()).linear_velocity(way * 30.0);
    let swept = world.create_body(going(Vec3::X).ccd(true))?;
    world.create_body(going(Vec3::NEG_X).ccd(both))?;
    run_for(world, 0.3)?;
    Ok(count(velocity_of(world, swept)?.x > 24.0))
}

fn bullet_at_loose_board(world: &mut World, random: &mut Random) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let (wait, speed) = (some_time_after(random, 2), random.number(80.0..300.0));
    let drift = random.vector(-3.0..3.0);
    let board = dynamic_at(-drift * wait, block([0.02, 1.0, 1.0])?);
    world.create_body(board.linear_velocity(drift))?;
    let bullet = dynamic_at(random.vector(-0.2..0.2).with_x(-speed * wait), ball(0.01)?);
    let bullet = world.create_body(bullet.linear_velocity(Vec3::X * speed).ccd(true))?;
    run_for(world, 0.2)?;
    // The board is 5,000 times as heavy, so a bullet that hits keeps little more than its drift.
    Ok(count(velocity_of(world, bullet)?.x > speed / 2.0))
}

fn sliding_cone(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let speed = random.number(9.0..11.0);
    let cone = dynamic_at(Vec3::Y * 0.15, slick(&Shape::cone(0.15, 0.09)?, 0.0));
    let cone = cone.rotation(any_heading(random)).linear_velocity(Vec3::X * speed);
    let cone = world.create_body(cone.ccd(true))?;
    run_for(world, 2.0)?;
    Ok(position_of(world, cone)?.x / (2.0 * speed))
}
