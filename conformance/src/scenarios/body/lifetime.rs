//! Creating, disabling and removing bodies.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "body/removal",
        "A removed body is gone with its colliders, and its id stays an error however often its \
         place is reused.",
        removal,
    ),
    Scenario::new(
        "body/disable_and_enable",
        "A disabled body neither moves nor blocks, and carries on from there once enabled.",
        disable_and_enable,
    ),
    Scenario::new(
        "body/create_many",
        "Bodies created at once get their ids in order, keep their user data, and are each listed \
         once.",
        create_many,
    ),
    Scenario::new(
        "body/without_colliders",
        "A body with no collider is a point mass: it falls at g and touches nothing.",
        without_colliders,
    ),
];

fn removal(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let table = world.create_body(fixed_at([0.0, 1.0, 0.0], cube(2.0)?))?;
    let collider = world.body(table)?.colliders()[0];
    world.step(DT)?;
    world.remove_body(table)?;
    context.is_error("its collider's id", world.collider(collider), &["stale"]);
    // Past 256, where an engine's own 8-bit generation would wrap.
    let mut revivals = 0;
    for _ in 0..600 {
        let body = add_cube(&mut world, 1.0, [0.0, 1.0, 0.0])?;
        revivals += u32::from(body == table || world.body(table).is_ok());
        world.remove_body(body)?;
    }
    context.equal("times its id came back", revivals, 0);
    context.is_error("its id", world.body(table), &["stale"]);
    context.is_error("removing it again", world.remove_body(table), &["stale"]);
    let body = add_ball(&mut world, 0.5, [0.0, 3.0, 0.0])?;
    run_for(&mut world, 2.0)?;
    context.near("height of a ball dropped where it was", position_of(&world, body)?.y, 0.5, 0.005);
    context.equal("bodies left", world.bodies().count(), 2);
    Ok(())
}

fn disable_and_enable(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let place = Vec3::new(0.0, 3.0, 0.0);
    let body = world.create_body(dynamic_at(place, cube(1.0)?).linear_velocity([0.0, 0.0, 4.0]))?;
    let never_enabled = world.create_body(fixed_at([0.0, 1.5, 0.0], cube(1.0)?).enabled(false))?;
    world.body_mut(body)?.set_enabled(false)?;
    let dropped = add_ball(&mut world, 0.25, [0.0, 4.0, 0.0])?;
    run_for(&mut world, 2.0)?;
    context.near_vector("position while disabled", position_of(&world, body)?, place, 0.0);
    context.is_true("it reports being disabled", !world.body(never_enabled)?.is_enabled());
    let height = position_of(&world, dropped)?.y;
    context.near("height of a ball dropped through two disabled cubes", height, 0.25, 0.005);

    world.body_mut(body)?.set_enabled(true)?;
    run_for(&mut world, 0.25)?;
    let expected = [0.0, -GRAVITY / 4.0, 4.0];
    context.near_vector(
        "velocity 0.25 s after enabling",
        velocity_of(&world, body)?,
        expected,
        0.001,
    );
    world.body_mut(never_enabled)?.set_enabled(true)?;
    world.body_mut(dropped)?.set_position([0.0, 2.5, 0.0])?;
    run_for(&mut world, 1.0)?;
    context.near(
        "height of a ball on an enabled cube",
        position_of(&world, dropped)?.y,
        2.25,
        0.005,
    );
    Ok(())
}

fn create_many(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let sphere = ball(0.25)?;
    let place = |index: u64| Vec3::new((index % 20) as f32, 0.0, (index / 20) as f32);
    let descs = (0..400).map(|index| dynamic_at(place(index), sphere.clone()).user_data(index));
    let bodies = world.create_bodies(descs)?;
    run_for(&mut world, 0.5)?;
    context.equal("ids returned", bodies.len(), 400);
    let (mut misplaced, mut errors) = (0, Vec::new());
    for (index, &id) in (0..).zip(&bodies) {
        let body = world.body(id)?;
        misplaced +=
            u32::from(body.user_data() != index || body.position().with_y(0.0) != place(index));
        errors.push((body.linear_velocity().y + 4.905).abs());
    }
    context.equal("bodies with another's place or user data", misplaced, 0);
    context.at_most("largest error in the speed of fall", largest(errors), 0.001);

    world.remove_bodies(bodies[100..].iter().copied())?;
    world.body_mut(bodies[0])?.set_user_data(u64::MAX)?;
    let mut listed: Vec<u64> = world.bodies().map(|body| body.user_data()).collect();
    listed.sort_unstable();
    let expected: Vec<u64> = (1..100).chain([u64::MAX]).collect();
    context.is_true("the remaining bodies are each listed once", listed == expected);
    Ok(())
}

fn without_colliders(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = world.create_body(BodyDesc::dynamic().position([0.0, 1.0, 0.0]).mass(2.0))?;
    world.body_mut(body)?.apply_force([120.0, 0.0, 0.0])?;
    run_for(&mut world, 1.0)?;
    context.near_vector(
        "velocity after 1 s",
        velocity_of(&world, body)?,
        [1.0, -GRAVITY, 0.0],
        0.001,
    );
    Ok(())
}
