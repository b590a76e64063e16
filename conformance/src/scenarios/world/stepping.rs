//! Step lengths, and what a step returns.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "world/zero_step",
        "In no time nothing happens, so a world goes on as if the step had not been taken.",
        zero_step,
    ),
    Scenario::new(
        "world/refused_steps",
        "A step that is negative, not finite or over 1 s is an error and changes nothing.",
        refused_steps,
    ),
    Scenario::new(
        "world/long_steps",
        "A long step is split, so a tower stands, a dropped ball lands, and a fall gains g t.",
        long_steps,
    ),
    Scenario::new(
        "world/one_tiny_step",
        "A step of a microsecond changes next to nothing, so a resting tower stays as it is.",
        one_tiny_step,
    ),
    Scenario::new(
        "world/tiny_steps_add_up",
        "No time is lost: many tiny steps give the speed g t of their sum, to within 2 ms.",
        tiny_steps_add_up,
    ),
    Scenario::new(
        "world/uneven_steps",
        "Equilibrium does not depend on the step, so a tower stands at any mix of frame rates.",
        uneven_steps,
    ),
    Scenario::new(
        "world/moved_bodies",
        "A step lists each body that moved once, with its new pose, and none that is fixed or \
         stayed asleep.",
        moved_bodies,
    ),
    Scenario::new(
        "world/fixed_timestep",
        "Frames of any length add up to whole steps, a steady body is drawn one step behind its \
         true place, and a stall is not caught up on.",
        fixed_timestep,
    ),
];

/// A floor with a tower of five cubes that never sleep.
fn with_tower(context: &Context) -> Result<(World, Vec<BodyId>)> {
    let mut world = context.world_with(context.desc().can_sleep(false))?;
    add_floor(&mut world)?;
    let tower = add_tower(&mut world, 5)?;
    run_for(&mut world, 1.0)?;
    Ok((world, tower))
}

fn check_tower(context: &mut Context, name: &str, world: &World, tower: &[BodyId]) -> Result {
    let top = position_of(world, tower[4])?;
    context.near_vector(format!("top of the tower {name}"), top, [0.0, 4.5, 0.0], 0.025);
    Ok(())
}

/// Two equal worlds, each with a falling ball that a force is about to push.
fn twins(context: &Context) -> Result<[World; 2]> {
    let make = || -> Result<World> {
        let (mut world, _) = with_tower(context)?;
        let body = add_ball(&mut world, 0.5, [5.0, 5.0, 0.0])?;
        world.step(DT)?;
        world.body_mut(body)?.apply_force([1e4, 0.0, 0.0])?;
        Ok(world)
    };
    Ok([make()?, make()?])
}

fn check_twins(context: &mut Context, [mut first, mut second]: [World; 2]) -> Result {
    context.is_true("the state is unchanged", first.state_hash() == second.state_hash());
    run_steps(&mut first, 10)?;
    run_steps(&mut second, 10)?;
    context.is_true("it goes on as its twin does", first.state_hash() == second.state_hash());
    Ok(())
}

fn zero_step(context: &mut Context) -> Result {
    let mut worlds = twins(context)?;
    let step = worlds[0].step(0.0)?;
    context.equal("bodies moved", step.moved().len(), 0);
    context.equal("events", step.events().len(), 0);
    check_twins(context, worlds)
}

fn refused_steps(context: &mut Context) -> Result {
    let mut worlds = twins(context)?;
    for dt in [-DT, f32::NAN, f32::INFINITY, 1.01] {
        context.is_error(format!("a step of {dt} s"), worlds[0].step(dt), &["dt", &dt.to_string()]);
    }
    check_twins(context, worlds)
}

fn long_steps(context: &mut Context) -> Result {
    for (dt, steps) in [(1.0, 2), (0.1, 20)] {
        let (mut world, tower) = with_tower(context)?;
        let dropped = add_ball(&mut world, 0.25, [5.0, 3.0, 0.0])?;
        let falling = add_ball(&mut world, 0.25, [150.0, 0.0, 0.0])?;
        for _ in 0..steps {
            world.step(dt)?;
        }
        let name = format!("after 2 s in steps of {dt} s");
        check_tower(context, &name, &world, &tower)?;
        context.near(
            format!("height of a dropped ball {name}"),
            position_of(&world, dropped)?.y,
            0.25,
            0.005,
        );
        context.near(
            format!("speed of a fall {name}"),
            -velocity_of(&world, falling)?.y,
            19.62,
            0.001,
        );
    }
    Ok(())
}

fn one_tiny_step(context: &mut Context) -> Result {
    for dt in [1e-30, 1e-6, 1e-4, 1e-3, 2e-3] {
        let (mut world, tower) = with_tower(context)?;
        let before = position_of(&world, tower[4])?;
        world.step(dt)?;
        let mut distances = Vec::new();
        for _ in 0..60 {
            world.step(DT)?;
            distances.push(position_of(&world, tower[4])?.distance(before));
        }
        let name = format!("furthest the top cube strays after a step of {dt:e} s");
        context.at_most(name, largest(distances), 0.025);
    }
    Ok(())
}

fn tiny_steps_add_up(context: &mut Context) -> Result {
    let (mut world, tower) = with_tower(context)?;
    let body = add_ball(&mut world, 0.5, [5.0, 10.0, 0.0])?;
    for _ in 0..2000 {
        world.step(1e-4)?;
    }
    context.near(
        "speed after 0.2 s",
        -velocity_of(&world, body)?.y,
        GRAVITY * 0.2,
        GRAVITY * 0.002,
    );
    check_tower(context, "after 0.2 s", &world, &tower)
}

fn uneven_steps(context: &mut Context) -> Result {
    let (mut world, tower) = with_tower(context)?;
    let mut random = Random::new(1);
    for _ in 0..200 {
        world.step(random.number(1.0 / 240.0..1.0 / 30.0))?;
    }
    check_tower(context, "after 200 steps of 4 to 33 ms", &world, &tower)
}

fn moved_bodies(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().substeps(2))?;
    add_floor(&mut world)?;
    add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    world.create_body(kinematic_at([0.0, 5.0, 0.0], cube(1.0)?))?;
    run_for(&mut world, 3.0)?;
    context.equal("bodies moved when all is still", world.step(DT)?.moved().len(), 0);

    world.create_body(dynamic_at([5.0, 9.0, 0.0], ball(0.5)?).user_data(1))?;
    let driven = kinematic_at([-5.0, 9.0, 0.0], cube(1.0)?).linear_velocity(Vec3::X);
    world.create_body(driven.user_data(2))?;
    let step = world.step(DT)?;
    let mut listed: Vec<u64> = step.moved().iter().map(|moved| moved.user_data).collect();
    listed.sort_unstable();
    context.is_true("the falling and the driven body are listed", listed == [1, 2]);
    let mut stale = 0;
    for moved in step.moved() {
        stale += u32::from(world.body(moved.body)?.pose() != moved.pose);
    }
    context.equal("listed poses that differ from the body's", stale, 0);
    context.equal("bodies counted", step.statistics().bodies, 5);
    Ok(())
}

fn advance(clock: &mut FixedTimestep, world: &mut World, frame: f32) -> Result {
    clock.add_time(frame)?;
    while clock.step(world)?.is_some() {}
    Ok(())
}

fn fixed_timestep(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let body = world.create_body(dynamic_at(Vec3::ZERO, ball(0.5)?).linear_velocity(Vec3::X))?;
    let walker = CharacterDesc::default().position(Vec3::Y * 5.0).gravity_scale(0.0);
    let walker = world.create_character(walker.desired_velocity(Vec3::X))?;
    let mut clock = FixedTimestep::new(DT)?.max_steps(4)?;
    let mut random = Random::new(2);
    let (mut time, mut errors) = (0.0, Vec::new());
    for _ in 0..100 {
        let frame = random.number(0.002..0.04);
        time += frame;
        advance(&mut clock, &mut world, frame)?;
        if time > DT {
            errors.push((clock.pose(&world, body)?.position.x - (time - DT)).abs());
            errors.push((clock.character_position(&world, walker)?.x - (time - DT)).abs());
        }
    }
    let simulated = (time / DT).floor() * DT;
    context.near("time simulated", position_of(&world, body)?.x, simulated, 0.001);
    context.at_most("largest error of a drawn position", largest(errors), 0.001);
    advance(&mut clock, &mut world, 0.9)?;
    advance(&mut clock, &mut world, 0.0)?;
    let caught_up = position_of(&world, body)?.x - simulated;
    context.near("time simulated after a stall", caught_up, 4.0 * DT, 0.001);
    Ok(())
}
