//! The setting that turns the corrections off.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "world/corrections_can_be_off",
        "A world without corrections says so, keeps that in a snapshot, and still obeys gravity.",
        can_be_off,
    ),
    Scenario::new(
        "world/stage_rolls_back",
        "From a checkpoint, bodies that are fast, round, bouncy or stacked give the same bits.",
        rolls_back,
    )
    .needs(&[Capability::ContactCorrections, Capability::ExactCheckpoints]),
];

fn can_be_off(context: &mut Context) -> Result {
    let has = |world: &World| world.support(Capability::ContactCorrections).is_usable();
    context.is_true("they are on by default", has(&context.world()?));
    let raw = context.desc().corrections(false);
    let wanted = context.world_with(raw.clone().require(Capability::ContactCorrections));
    context.is_true("asking for them is refused", wanted.is_err());
    let mut world = context.world_with(raw)?;
    add_floor(&mut world)?;
    let body = add_cube(&mut world, 1.0, [0.0, 1.0, 0.0])?;
    let mut world = context.subject().open(&world.snapshot())?;
    context.is_true("they are off after a snapshot", !has(&world) && !world.desc().corrections);
    run_for(&mut world, 1.0)?;
    context.near("rest height", position_of(&world, body)?.y, 0.5, 0.005);
    Ok(())
}

fn rolls_back(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().require(Capability::ExactCheckpoints))?;
    let tile = block([1.0, 0.2, 8.0])?;
    world.create_bodies((-8..8).map(|x| fixed_at([x as f32, -0.1, 0.0], tile.clone())))?;
    add_tower(&mut world, 16)?;
    let random = &mut Random::new(1);
    let props = [cube(0.1)?, ball(0.1)?.restitution(0.8), Shape::cylinder(0.3, 0.2)?.into()];
    for prop in props.into_iter().cycle().take(12) {
        let start = random.vector(-3.0..3.0) + Vec3::new(-4.0, 4.0, 0.0);
        let throw = random.vector(-2.0..2.0) + Vec3::X * 6.0;
        world.create_body(dynamic_at(start, prop).linear_velocity(throw))?;
    }
    for wait in [1, 25, 40] {
        run_steps(&mut world, wait)?;
        let (checkpoint, mut hashes) = (world.checkpoint()?, Vec::new());
        for _ in 0..2 {
            run_steps(&mut world, 45)?;
            hashes.push(world.state_hash());
            world.restore(&checkpoint)?;
        }
        context.is_true(format!("the same bits after {wait} more steps"), hashes[0] == hashes[1]);
    }
    Ok(())
}
