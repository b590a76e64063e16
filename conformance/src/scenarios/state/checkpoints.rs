//! Rollback.

use super::Yard;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "state/rollback_is_exact",
        "From a checkpoint the same calls give the same bits, events and ids at every step, across \
         spawns, edits and removals of every kind of object.",
        is_exact,
    )
    .needs(&[Capability::ExactCheckpoints]),
    Scenario::new(
        "state/rollback_every_step",
        "A game that guesses wrong, rolls back and corrects itself in every step ends as one that \
         never guessed.",
        every_step,
    )
    .needs(&[Capability::ExactCheckpoints]),
    Scenario::new(
        "state/rollback_restores",
        "After a restore, every id, pose and velocity is that of the checkpoint, queries see it, \
         and later ids come again in the same order.",
        restores,
    )
    .needs(&[Capability::Checkpoints]),
];

fn exact_world(context: &Context) -> Result<World> {
    Ok(context.world_with(context.desc().require(Capability::ExactCheckpoints))?)
}

/// The number of steps until two runs part.
fn steps_alike(first: &[String], second: &[String]) -> usize {
    first.iter().zip(second).take_while(|(first, second)| first == second).count()
}

fn is_exact(context: &mut Context) -> Result {
    let mut plain = exact_world(context)?;
    let expected = Yard::build(&mut plain)?.play_until(&mut plain, 360)?;
    let mut world = exact_world(context)?;
    let yard = Yard::build(&mut world)?;
    let mut checkpoints = Vec::new();
    for step in [0, 90, 120, 200] {
        yard.play_until(&mut world, step)?;
        checkpoints.push((step as usize, world.checkpoint()?));
    }
    let rest = yard.play_until(&mut world, 360)?;
    context.equal("steps alike after only saving", steps_alike(&rest, &expected[200..]), 160);
    for index in [1, 3, 2, 0] {
        let (step, checkpoint) = &checkpoints[index];
        world.restore(checkpoint)?;
        let again = yard.play_until(&mut world, 360)?;
        context.equal(
            format!("steps alike from {step}"),
            steps_alike(&again, &expected[*step..]),
            360 - step,
        );
    }
    Ok(())
}

fn every_step(context: &mut Context) -> Result {
    let mut plain = exact_world(context)?;
    let expected = Yard::build(&mut plain)?.play_until(&mut plain, 190)?;
    let mut world = exact_world(context)?;
    let yard = Yard::build(&mut world)?;
    let mut played = yard.play_until(&mut world, 80)?;
    while world.step_count() < 190 {
        let checkpoint = world.checkpoint()?;
        world.body_mut(yard.crates[2])?.apply_force([0.0, 5000.0, 0.0])?;
        if world.step_count() % 7 == 0 {
            world.remove_body(yard.crates[3])?;
            add_cube(&mut world, 0.4, [0.5, 2.0, 0.0])?;
        }
        yard.play_step(&mut world)?;
        world.restore(&checkpoint)?;
        played.push(yard.play_step(&mut world)?);
    }
    context.equal("steps alike", steps_alike(&played, &expected), 190);
    Ok(())
}

fn restores(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let tower = add_tower(&mut world, 3)?;
    let thrown = world
        .create_body(dynamic_at([5.0, 5.0, 0.0], ball(0.5)?).linear_velocity([1.0, 2.0, 0.0]))?;
    run_steps(&mut world, 10)?;
    let (checkpoint, position, velocity) =
        (world.checkpoint()?, position_of(&world, thrown)?, velocity_of(&world, thrown)?);
    let edit = |world: &mut World| -> Result<[BodyId; 2]> {
        let first = add_ball(world, 0.5, [0.0, 9.0, 9.0])?;
        world.remove_body(tower[2])?;
        world.set_gravity([0.0, -1.0, 0.0])?;
        run_steps(world, 20)?;
        Ok([first, add_ball(world, 0.5, [0.0, 9.0, -9.0])?])
    };
    let made = edit(&mut world)?;
    world.restore(&checkpoint)?;
    context.near_vector("position", position_of(&world, thrown)?, position, 0.0);
    context.near_vector("velocity", velocity_of(&world, thrown)?, velocity, 0.0);
    context.equal("step count", world.step_count(), 10);
    context.is_error("a body made since", world.body(made[0]), &["stale"]);
    let hit = world.cast_ray(Ray::new([0.0, 9.0, 0.0], -Vec3::Y, 20.0), &QueryFilter::default())?;
    context.is_true(
        "a ray hits the removed cube",
        hit.and_then(|hit| hit.target.body()) == Some(tower[2]),
    );
    run_steps(&mut world, 30)?;
    context.near(
        "speed 0.5 s later",
        velocity_of(&world, thrown)?.y,
        velocity.y - GRAVITY * 0.5,
        0.001,
    );
    context.near("height of the tower's top", position_of(&world, tower[2])?.y, 2.5, 0.015);
    context.is_true("the same ids again", edit(&mut world)? == made);
    let other = context.world()?.restore(&checkpoint);
    context.is_error("another world", other, &["checkpoint", "another world"]);
    Ok(())
}
