//! Scenes that must gain no energy, or lose none.

use super::prelude::*;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/energy/crate_into_barrel",
        "On ice, a slow crate and the upright barrel that it runs into keep their momentum.",
        "share of momentum kept",
        Rule::each(0.99, 1.01),
        crate_into_barrel,
    )
    .seeds(16),
    Family::new(
        "agreement/energy/locked_rotation",
        "A leaning staff that cannot turn about X slides and falls over. A lock and a floor do \
         no positive work.",
        "peak share of energy",
        Rule::each(0.0, 1.05),
        locked_rotation,
    ),
    Family::new(
        "agreement/energy/locked_height",
        "A capsule slides at 3 m/s, with its height locked and its foot 2 to 10 mm in the \
         floor. A lock and a floor do no positive work.",
        "peak energy, as m/s",
        Rule::each(0.0, 3.3),
        locked_height,
    )
    .seeds(12),
    Family::new(
        "agreement/energy/locked_crate",
        "A crate is thrown onto the floor with one axis locked. A lock and a floor do no \
         positive work.",
        "peak share of energy",
        Rule::each(0.0, 1.05),
        locked_crate,
    )
    .seeds(12),
    Family::new(
        "agreement/energy/newtons_cradle",
        "Gaps of 1 cm make four separate elastic hits of equal masses, and each hands all the \
         speed on.",
        "share of speed",
        Rule::each(0.85, 1.02),
        newtons_cradle,
    )
    .seeds(12),
    Family::new(
        "agreement/energy/unequal_hit",
        "An elastic hit sends a ball of mass M off at 2 m / (m + M) of the speed of the ball of \
         mass m that struck it.",
        "share of that speed",
        Rule::mean(0.97, 1.03),
        unequal_hit,
    )
    .seeds(12),
    Family::new(
        "agreement/energy/pool_break",
        "Elastic hits keep the kinetic energy of a tight rack of fifteen, whatever their order.",
        "share of energy",
        Rule::each(0.9, 1.02),
        pool_break,
    )
    .seeds(12),
    Family::new(
        "agreement/energy/balls_in_a_box",
        "Elastic balls in a closed room keep their energy, but for the few hits that are too \
         slow to bounce.",
        "share of energy",
        Rule::mean(0.9, 1.02),
        balls_in_a_box,
    )
    .seeds(4),
    Family::new(
        "agreement/energy/superball",
        "An elastic ball comes back to the height that it was dropped from, after five bounces \
         too.",
        "share of height",
        Rule::mean(0.9, 1.05),
        superball,
    ),
    Family::new(
        "agreement/energy/game_spring",
        "A spring force that the game computes before each step keeps its amplitude for 10 s.",
        "share of amplitude",
        Rule::mean(0.95, 1.05),
        game_spring,
    )
    .seeds(4),
    Family::new(
        "agreement/energy/game_spring_in_substeps",
        "A spring force that the game computes before each step of four substeps keeps its \
         amplitude for 10 s.",
        "share of amplitude",
        Rule::mean(0.95, 1.05),
        game_spring,
    )
    .seeds(4)
    .substeps(4),
    Family::new(
        "agreement/energy/game_torsion_spring",
        "A spring torque that the game computes before each step keeps its amplitude for 10 s.",
        "share of amplitude",
        Rule::mean(0.95, 1.05),
        game_torsion_spring,
    )
    .seeds(4),
    Family::new(
        "agreement/energy/game_orbit",
        "An inverse-square force that the game computes before each step keeps a circular orbit \
         for three turns.",
        "share of radius",
        Rule::mean(0.95, 1.05),
        game_orbit,
    )
    .seeds(4),
    Family::new(
        "agreement/energy/game_orbit_in_substeps",
        "An inverse-square force that the game computes before each step of four substeps keeps \
         a circular orbit for three turns.",
        "share of radius",
        Rule::mean(0.95, 1.05),
        game_orbit,
    )
    .seeds(4)
    .substeps(4),
    Family::new(
        "agreement/energy/long_fall",
        "A body falls for about 5 s. Whatever stepping costs against the parabola, it must cost \
         on every engine.",
        "m below the parabola",
        Rule::alike(0.02),
        long_fall,
    )
    .seeds(4),
    Family::new(
        "agreement/energy/throw",
        "A throw at 15 to 25 m/s comes down in the same place on every engine.",
        "m short of the parabola",
        Rule::alike(0.02),
        throw,
    )
    .seeds(6),
];

/// The largest energy of `body` within 3 s, as a share of that at the start.
fn peak_energy(world: &mut World, body: BodyId) -> Result<f32> {
    let energy = |world: &World| -> Result<f32> {
        let body = world.body(body)?;
        Ok(body.kinetic_energy() + body.mass() * GRAVITY * body.position().y)
    };
    let start = energy(world)?;
    Ok(peak(world, 3.0, energy)? / start)
}

fn locked_rotation(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let lean: f32 = 0.6;
    let staff = dynamic_at(Vec3::Y * (0.05 + 0.8 * lean.cos()), Shape::capsule(0.8, 0.05)?)
        .rotation(any_heading(random) * Quat::from_rotation_z(lean))
        .linear_velocity(Vec3::X * 2.0);
    let staff = world.create_body(staff.locks(AxisLocks::ROTATION_X))?;
    peak_energy(world, staff)
}

fn locked_height(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let pawn = dynamic_at(Vec3::Y * (0.8 - random.number(0.002..0.01)), Shape::capsule(0.5, 0.3)?)
        .linear_velocity(any_heading(random) * Vec3::X * 3.0);
    let pawn = world.create_body(pawn.locks(AxisLocks::TRANSLATION_Y))?;
    peak(world, 2.0, |world| {
        let pawn = world.body(pawn)?;
        Ok((2.0 * pawn.kinetic_energy() / pawn.mass()).sqrt())
    })
}

fn locked_crate(world: &mut World, random: &mut Random) -> Result<f32> {
    const LOCKS: [AxisLocks; 4] = [
        AxisLocks::ROTATION_X,
        AxisLocks::ROTATION_Y,
        AxisLocks::ROTATION_Z,
        AxisLocks::TRANSLATION_Z,
    ];
    add_floor(world)?;
    let body = dynamic_at(Vec3::Y * 1.2, block(random.vector(0.1..1.0))?)
        .rotation(random.rotation())
        .linear_velocity(Vec3::X * random.number(1.0..4.0));
    let body = world.create_body(body.locks(LOCKS[random.index(LOCKS.len())]))?;
    peak_energy(world, body)
}

fn newtons_cradle(world: &mut World, random: &mut Random) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let steel = slick(ball(0.1)?, 1.0);
    let at = |x: f32| dynamic_at(Vec3::X * x, steel.clone());
    world
        .create_body(at(-0.2 - 2.0 * some_time_after(random, 3)).linear_velocity(Vec3::X * 2.0))?;
    let row = world.create_bodies([0.0, 0.21, 0.42, 0.63].map(at))?;
    run_for(world, 0.4)?;
    Ok(velocity_of(world, row[3])?.x / 2.0)
}

fn unequal_hit(world: &mut World, random: &mut Random) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let (way, speed) = (random.direction(), random.number(2.0..5.0));
    let [striking, struck] = [(); 2].map(|()| random.number(0.5..10.0));
    let steel = slick(ball(0.2)?, 1.0);
    let first = dynamic_at(-way * (0.4 + speed * some_time_after(random, 3)), steel.clone());
    world.create_body(first.mass(striking).linear_velocity(way * speed))?;
    let second = world.create_body(dynamic_at(Vec3::ZERO, steel).mass(struck))?;
    run_for(world, 0.3)?;
    Ok(velocity_of(world, second)?.dot(way) / (2.0 * striking / (striking + struck) * speed))
}

/// The share of their kinetic energy that `balls` keep for `seconds`, with no gravity.
fn energy_kept(world: &mut World, balls: Vec<BodyDesc>, seconds: f32) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let balls = world.create_bodies(balls)?;
    let energy = |world: &World| -> Result<f32> {
        balls.iter().map(|&ball| Ok(world.body(ball)?.kinetic_energy())).sum()
    };
    let start = energy(world)?;
    run_for(world, seconds)?;
    Ok(energy(world)? / start)
}

fn pool_break(world: &mut World, random: &mut Random) -> Result<f32> {
    let width = 0.0572;
    let ivory = slick(ball(width / 2.0)?, 1.0);
    let at = |place: Vec3| dynamic_at(place, ivory.clone()).ccd(true);
    let cue =
        Vec3::new(-width - 8.0 * some_time_after(random, 3), 0.0, random.number(0.001..0.003));
    let mut balls = vec![at(cue).linear_velocity(Vec3::X * 8.0)];
    for row in 0..5 {
        let (x, middle) = (row as f32 * 0.75_f32.sqrt(), row as f32 / 2.0);
        balls.extend((0..=row).map(|seat| at(Vec3::new(x, 0.0, seat as f32 - middle) * width)));
    }
    energy_kept(world, balls, 0.4)
}

fn balls_in_a_box(world: &mut World, random: &mut Random) -> Result<f32> {
    add_room(world, 3.0, 1.0)?;
    let rubber = slick(ball(0.2)?, 1.0);
    let balls = (0..18).map(|seat| {
        let place = Vec3::from([seat % 3, seat / 3 % 3, seat / 9].map(|line| line as f32 - 1.0));
        dynamic_at(place * 0.8, rubber.clone()).linear_velocity(random.direction() * 6.0)
    });
    energy_kept(world, balls.collect(), 3.0)
}

fn superball(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let (radius, height) = (random.number(0.1..0.3), random.number(1.0..3.0));
    let ball = dynamic_at(Vec3::Y * (radius + height), bouncy(ball(radius)?, 1.0));
    let ball = world.create_body(ball)?;
    let flight = 2.0 * (2.0 * height / GRAVITY).sqrt();
    run_for(world, 4.5 * flight)?;
    peak(world, flight, |world| Ok((position_of(world, ball)?.y - radius) / height))
}

/// Calls `game` before each step of `seconds`. Returns what it read in the last `period` seconds.
fn driven(
    world: &mut World,
    [seconds, period]: [f32; 2],
    mut game: impl FnMut(&mut World) -> Result<f32>,
) -> Result<Vec<f32>> {
    world.set_gravity(Vec3::ZERO)?;
    let mut read = Vec::new();
    for _ in 0..steps_in(seconds) {
        read.push(game(world)?);
        world.step(DT)?;
    }
    Ok(read.split_off(read.len() - steps_in(period) as usize))
}

fn game_spring(world: &mut World, random: &mut Random) -> Result<f32> {
    let (period, mass) = (random.number(0.8..2.0), random.number(1.0..50.0));
    let bob = world.create_body(dynamic_at(random.direction(), ball(0.2)?).mass(mass))?;
    let stiffness = mass * (TAU / period).powi(2);
    let distances = driven(world, [10.0, period], |world| {
        let offset = position_of(world, bob)?;
        world.body_mut(bob)?.apply_force(-stiffness * offset)?;
        Ok(offset.length())
    })?;
    Ok(largest(distances))
}

fn game_torsion_spring(world: &mut World, random: &mut Random) -> Result<f32> {
    let (period, twist) = (random.number(0.8..2.0), random.direction() * 0.5);
    let dial = dynamic_at(Vec3::ZERO, ball(0.5)?).mass(10.0);
    let dial = world.create_body(dial.rotation(Quat::from_scaled_axis(twist)))?;
    // The ball's inertia, 2/5 m r², is 1 kg·m².
    let stiffness = (TAU / period).powi(2);
    let angles = driven(world, [10.0, period], |world| {
        let turn = world.body(dial)?.rotation();
        let turn = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis();
        world.body_mut(dial)?.apply_torque(-stiffness * turn)?;
        Ok(turn.length())
    })?;
    Ok(largest(angles) / twist.length())
}

fn game_orbit(world: &mut World, random: &mut Random) -> Result<f32> {
    let (radius, period, plane) =
        (random.number(3.0..10.0), random.number(3.0..5.0), random.rotation());
    let speed = TAU * radius / period;
    let moon = dynamic_at(plane * Vec3::X * radius, ball(0.3)?).mass(1.0);
    let moon = world.create_body(moon.linear_velocity(plane * Vec3::Z * speed))?;
    let radii = driven(world, [3.0 * period, period], |world| {
        let offset = position_of(world, moon)?;
        let pull = speed * speed * radius / offset.length_squared();
        world.body_mut(moon)?.apply_force(-pull * offset.normalize())?;
        Ok(offset.length() / radius)
    })?;
    Ok(mean(&radii))
}

fn long_fall(world: &mut World, random: &mut Random) -> Result<f32> {
    let body = world.create_body(dynamic_at(Vec3::ZERO, block(random.vector(0.2..1.0))?))?;
    let steps = steps_in(random.number(4.5..5.5));
    run_steps(world, steps)?;
    Ok(-position_of(world, body)?.y - GRAVITY * (steps as f32 * DT).powi(2) / 2.0)
}

fn throw(world: &mut World, random: &mut Random) -> Result<f32> {
    let velocity =
        Quat::from_rotation_z(random.number(0.5..1.0)) * Vec3::X * random.number(15.0..25.0);
    let ball = world.create_body(dynamic_at(Vec3::ZERO, ball(0.1)?).linear_velocity(velocity))?;
    let mut last = [Vec3::ZERO; 2];
    time_until(world, 6.0, |world| {
        last = [last[1], position_of(world, ball)?];
        Ok(last[1].y < 0.0)
    })?;
    let [above, below] = last;
    let landing = above.lerp(below, above.y / (above.y - below.y));
    Ok(2.0 * velocity.x * velocity.y / GRAVITY - landing.x)
}

fn crate_into_barrel(world: &mut World, random: &mut Random) -> Result<f32> {
    let (ice, speed) = (Material::default().friction(0.0), random.number(1.0..5.0));
    add_floor_of(world, ice)?;
    let barrel = ColliderDesc::new(&Shape::cylinder(0.5, 0.4)?).material(ice);
    let barrel = dynamic_at(Vec3::Y * 0.5, barrel).mass(10.0).can_sleep(false);
    let start = Vec3::new(-0.9 - speed * some_time_after(random, 3), 0.5, 0.0);
    let sliding = dynamic_at(start, cube(1.0)?.material(ice)).mass(10.0);
    let barrel = world.create_body(barrel)?;
    let sliding = world.create_body(sliding.linear_velocity(Vec3::X * speed))?;
    run_for(world, 0.3)?;
    Ok((velocity_of(world, barrel)?.x + velocity_of(world, sliding)?.x) / speed)
}
