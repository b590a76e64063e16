//! Flow, waves, tides and swimmers.

use std::f32::consts::TAU;

use super::*;
use crate::scenarios::saving::survives_saving;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "water/flow",
        "What floats or swims in a river takes on the river's velocity.",
        flow,
    ),
    Scenario::new(
        "water/waves",
        "A cork rides a slow swell and tilts with it. New heights wake it, and leave a wreck on the bed asleep.",
        waves,
    ),
    Scenario::new(
        "water/tide",
        "A rising tide lifts a sleeping crate off the ground, and when the water is removed it drops back.",
        tide,
    ),
    Scenario::new(
        "water/swimming",
        "A character walks down a beach until it floats at its swim depth, dives, comes up, and walks out again.",
        swimming,
    ),
    Scenario::new(
        "water/saved",
        "Water, its waves and its swimmers outlast snapshots, rollbacks and replays.",
        saved,
    ),
    Scenario::new(
        "water/bad_input",
        "Water out of range is refused by name, and changes nothing.",
        bad_input,
    ),
];

fn flow(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.create_water(WaterDesc::ocean(0.0).flow([1.5, 0.0, 0.5]))?;
    let log = world.create_body(dynamic_at(Vec3::ZERO, block([2.0, 0.4, 1.0])?.density(500.0)))?;
    let swimmer = world.create_character(CharacterDesc::default().position([0.0, -1.3, 10.0]))?;
    run_for(&mut world, 8.0)?;
    context.near_vector("velocity of a log", velocity_of(&world, log)?, [1.5, 0.0, 0.5], 0.01);
    context.near_vector(
        "velocity of a swimmer",
        world.character(swimmer)?.velocity(),
        [1.5, 0.0, 0.5],
        0.01,
    );
    Ok(())
}

fn waves(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let sea = world.create_water(
        WaterDesc::ocean(10.0).waves(Waves::new([64, 2], [0.5, 1.0]).repeats(true)),
    )?;
    add_floor(&mut world)?;
    let cork = world
        .create_body(dynamic_at([100.0, 10.0, 0.0], block([0.6, 0.1, 0.6])?.density(500.0)))?;
    let wreck = world.create_body(dynamic_at([0.0, 0.5, 0.0], cube(1.0)?.density(3000.0)))?;
    run_for(&mut world, 2.0)?;
    context.equal("awake bodies in the calm", world.awake_bodies().count(), 0);
    let (mut gaps, mut tilts) = (Vec::new(), Vec::new());
    for step in 0..720 {
        let time = step as f32 * DT;
        let height = |x: f32| 0.5 * (time / 2.0).min(1.0) * (TAU * (x / 32.0 - time / 6.0)).sin();
        world.water_mut(sea)?.set_heights(&Vec::from_iter(
            (0..128).map(|at| height((at % 64) as f32 * 0.5 - 15.75)),
        ))?;
        world.step(DT)?;
        let cork = world.body(cork)?;
        let under = world.water_at(cork.position() - Vec3::Y)?.ok_or("no water was found")?;
        gaps.push((cork.position().y - 10.0 - height(cork.position().x)).abs());
        tilts.push(under.normal.distance(cork.rotation() * Vec3::Y));
    }
    context.at_most("furthest from the surface", largest(gaps), 0.04);
    context.at_most("largest angle to the surface", largest(tilts), 0.03);
    context.is_true("the wreck sleeps", world.body(wreck)?.is_sleeping());
    Ok(())
}

fn tide(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let sea = world.create_water(WaterDesc::ocean(-1.0))?;
    let crate_ =
        world.create_body(dynamic_at([0.0, 0.25, 0.0], block([2.0, 0.5, 2.0])?.density(500.0)))?;
    run_for(&mut world, 2.0)?;
    world.water_mut(sea)?.set_pose([0.0, 2.0, 0.0])?;
    run_for(&mut world, 12.0)?;
    context.near("height at high tide", position_of(&world, crate_)?.y, 2.0, 0.005);
    context.is_true("it sleeps afloat", world.body(crate_)?.is_sleeping());
    world.remove_water(sea)?;
    run_for(&mut world, 2.0)?;
    context.near("height with no water", position_of(&world, crate_)?.y, 0.25, 0.005);
    Ok(())
}

fn swimming(context: &mut Context) -> Result {
    let mut world = ocean(context)?;
    let slope = Quat::from_rotation_z(-0.25);
    world.create_body(fixed_at(slope * Vec3::NEG_Y, block([100.0, 2.0, 20.0])?).rotation(slope))?;
    let id = world.create_character(CharacterDesc::default().position([-4.0, 1.2, 0.0]))?;
    let mut go = |velocity: [f32; 3], seconds| -> Result<(Vec3, bool, bool)> {
        world.character_mut(id)?.set_desired_velocity(velocity)?;
        run_for(&mut world, seconds)?;
        let swimmer = world.character(id)?;
        Ok((swimmer.position(), swimmer.is_swimming(), swimmer.is_grounded()))
    };
    let (_, swims, is_grounded) = go([2.0, 0.0, 0.0], 3.5)?;
    context.is_true("it wades", is_grounded && !swims);
    let (feet, swims, is_grounded) = go([2.0, 1.0, 0.0], 12.0)?;
    context.is_true("it swims", swims && !is_grounded);
    context.near_vector("its feet afloat", feet, [27.0, -1.35, 0.0], 0.1);
    context.near("its feet after a dive", go([0.0, -2.0, 0.0], 2.0)?.0.y, -1.35 - 2.0 * 1.5, 0.2);
    context.near("its feet after drifting up", go([0.0; 3], 9.0)?.0.y, -1.35, 0.01);
    let (feet, swims, is_grounded) = go([-2.0, 0.0, 0.0], 16.0)?;
    context.is_true("it is ashore", is_grounded && !swims && feet.y > 0.5);
    Ok(())
}

fn saved(context: &mut Context) -> Result {
    let build = |world: &mut World| -> Result<WaterId> {
        world.create_body(dynamic_at(Vec3::ZERO, cube(1.0)?.density(400.0)))?;
        world.create_body(dynamic_at([3.0, 0.2, 0.0], ball(0.3)?.density(30.0)))?;
        world.create_character(CharacterDesc::default().position([-3.0, -1.5, 0.0]))?;
        Ok(world.create_water(
            WaterDesc::pool(Bounds::new([-9.0; 3], [9.0, 0.0, 9.0]))
                .waves(Waves::new([2, 2], [9.0; 2])),
        )?)
    };
    survives_saving(context, build, |world, &pool| {
        let height = 0.1 * world.time() as f32;
        world.water_mut(pool)?.set_heights(&[0.0, height, 0.05, 0.0])?;
        Ok(run_steps(world, 20)?)
    })?;
    Ok(())
}

fn bad_input(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let flat = world.create_water(WaterDesc::default())?;
    let wavy = world.create_water(WaterDesc::default().waves(Waves::default()))?;
    let hash = world.state_hash();
    context.is_error(
        "no density",
        world.create_water(WaterDesc::default().density(0.0)),
        &["density"],
    );
    context.is_error(
        "a box inside out",
        world.create_water(WaterDesc::pool(Bounds::new([1.0; 3], [0.0; 3]))),
        &["half_extents"],
    );
    context.is_error(
        "heights without waves",
        world.water_mut(flat)?.set_heights(&[0.0; 4]),
        &["waves"],
    );
    context.is_error(
        "too few heights",
        world.water_mut(wavy)?.set_heights(&[0.0; 3]),
        &["heights", "4"],
    );
    context.is_error("NaN", world.water_mut(wavy)?.set_heights(&[f32::NAN; 4]), &["heights"]);
    context.is_true("nothing changed", world.state_hash() == hash);
    Ok(())
}
