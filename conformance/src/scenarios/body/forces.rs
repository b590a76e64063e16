//! Forces, torques and impulses.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "body/force_lasts_one_step",
        "120 N for one step of 1/60 s, or 2 N for sixty, is 2 N·s, which gives 2 kg 1 m/s.",
        force_lasts_one_step,
    ),
    Scenario::new(
        "body/torque",
        "A 2 m cube of 8,000 kg has an inertia of 5,333 kg·m², so 10,667 N·m adds 2 rad/s each \
         second, and nothing once it stops.",
        torque,
    ),
    Scenario::new(
        "body/force_at_a_point",
        "Forces add, and one applied at r from the centre of mass also exerts the torque r × F.",
        force_at_a_point,
    ),
    Scenario::new(
        "body/impulse_shows_at_once",
        "An impulse changes velocity by J / m and spin by L / I, with no step in between.",
        impulse_shows_at_once,
    ),
    Scenario::new(
        "body/impulse_off_center",
        "1 N·s at 1 m from the centre of a 1 kg sphere of inertia 0.1 gives 1 m/s and 10 rad/s.",
        impulse_off_center,
    ),
    Scenario::new(
        "body/only_dynamic_bodies_feel_forces",
        "Fixed and kinematic bodies ignore gravity, forces, torques and impulses.",
        only_dynamic_bodies_feel_forces,
    ),
];

fn force_lasts_one_step(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let once = world.create_body(dynamic_at(Vec3::ZERO, ball(0.5)?).mass(2.0))?;
    let steadily = world.create_body(dynamic_at([0.0, 5.0, 0.0], ball(0.5)?).mass(2.0))?;
    world.body_mut(once)?.apply_force([120.0, 0.0, 0.0])?;
    for _ in 0..60 {
        world.body_mut(steadily)?.apply_force([2.0, 0.0, 0.0])?;
        world.step(DT)?;
    }
    context.near("speed after 120 N once", velocity_of(&world, once)?.x, 1.0, 0.001);
    context.near("speed after 2 N sixty times", velocity_of(&world, steadily)?.x, 1.0, 0.001);
    Ok(())
}

fn torque(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let body = add_cube(&mut world, 2.0, Vec3::ZERO)?;
    for _ in 0..120 {
        world.body_mut(body)?.apply_torque([0.0, 10_666.7, 0.0])?;
        world.step(DT)?;
    }
    context.near_vector("spin after 2 s", spin_of(&world, body)?, [0.0, 4.0, 0.0], 0.001);
    run_for(&mut world, 0.5)?;
    context.near_vector("spin 0.5 s later", spin_of(&world, body)?, [0.0, 4.0, 0.0], 0.001);
    Ok(())
}

fn force_at_a_point(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    // An inertia of 1 kg·m² about every axis.
    let body = world.create_body(dynamic_at([3.0, 0.0, 0.0], cube(1.0)?).mass(6.0))?;
    world.body_mut(body)?.apply_force_at([0.0, 0.0, 360.0], [3.5, 0.0, 0.0])?;
    world.body_mut(body)?.apply_force([720.0, 0.0, 0.0])?;
    run_steps(&mut world, 3)?;
    context.near_vector("velocity", velocity_of(&world, body)?, [2.0, 0.0, 1.0], 0.001);
    context.near_vector("spin", spin_of(&world, body)?, [0.0, -3.0, 0.0], 0.003);
    Ok(())
}

fn impulse_shows_at_once(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let body = world.create_body(dynamic_at(Vec3::ZERO, cube(1.0)?).mass(6.0))?;
    world.body_mut(body)?.apply_impulse([6.0, 0.0, 0.0])?;
    world.body_mut(body)?.apply_impulse([0.0, 12.0, 0.0])?;
    world.body_mut(body)?.apply_angular_impulse([0.0, 0.0, 3.0])?;
    for moment in ["before any step", "ten steps later"] {
        let (velocity, spin) = (velocity_of(&world, body)?, spin_of(&world, body)?);
        context.near_vector(format!("velocity {moment}"), velocity, [1.0, 2.0, 0.0], 1e-4);
        context.near_vector(format!("spin {moment}"), spin, [0.0, 0.0, 3.0], 1e-3);
        run_steps(&mut world, 10)?;
    }
    Ok(())
}

fn impulse_off_center(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let sphere = ball(0.5)?.position([1.0, 0.0, 0.0]);
    let body = world.create_body(dynamic_at(Vec3::ZERO, sphere).mass(1.0))?;
    world.body_mut(body)?.apply_impulse_at([0.0, 0.0, 1.0], Vec3::ZERO)?;
    for moment in ["before any step", "ten steps later"] {
        let (velocity, spin) = (velocity_of(&world, body)?, spin_of(&world, body)?);
        context.near_vector(format!("velocity {moment}"), velocity, [0.0, 0.0, 1.0], 0.001);
        context.near_vector(format!("spin {moment}"), spin, [0.0, 10.0, 0.0], 0.01);
        run_steps(&mut world, 10)?;
    }
    Ok(())
}

fn only_dynamic_bodies_feel_forces(context: &mut Context) -> Result {
    for (kind, desc) in [("fixed", BodyDesc::fixed()), ("kinematic", BodyDesc::kinematic())] {
        let mut world = context.world()?;
        let body = world.create_body(desc.collider(cube(1.0)?))?;
        let push = Vec3::splat(1e4);
        let mut view = world.body_mut(body)?;
        view.apply_force(push)?;
        view.apply_torque(push)?;
        view.apply_impulse_at(push, Vec3::X)?;
        view.apply_angular_impulse(push)?;
        run_steps(&mut world, 10)?;
        let turn = turn_between(world.body(body)?.rotation(), Quat::IDENTITY);
        context.equal(format!("travel of a {kind} body"), position_of(&world, body)?.length(), 0);
        context.equal(format!("turn of a {kind} body"), turn, 0);
        context.equal(format!("speed of a {kind} body"), velocity_of(&world, body)?.length(), 0);
    }
    Ok(())
}
