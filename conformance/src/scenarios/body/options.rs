//! The defaults of a body, and changing its options while it lives.

use anyphys::Inertia;

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "body/defaults",
        "A body and its collider read back the contract's defaults where nothing was set.",
        defaults,
    ),
    Scenario::new(
        "body/changing_damping_and_caps",
        "New damping and new caps act from the next step on, and stop acting once taken away.",
        changing_damping_and_caps,
    ),
    Scenario::new(
        "body/changing_mass_properties",
        "A body turns about its present centre of mass, with its present inertia.",
        changing_mass_properties,
    ),
    Scenario::new(
        "body/changing_can_sleep",
        "A body at rest sleeps exactly while it is allowed to.",
        changing_can_sleep,
    ),
    Scenario::new(
        "body/changing_ccd",
        "CCD that is turned on in flight stops the body at a thin wall.",
        changing_ccd,
    )
    .needs(&[Capability::Ccd]),
    Scenario::new(
        "body/changing_gyroscopic_force",
        "With the gyroscopic force on, a tilted top keeps its angular momentum; with it off again, \
         its spin.",
        changing_gyroscopic_force,
    )
    .needs(&[Capability::GyroscopicForce]),
];

fn defaults(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let body = add_cube(&mut world, 1.0, Vec3::ZERO)?;
    let body = world.body(body)?;
    let material = world.collider(body.colliders()[0])?.material();
    context.near("mass of 1 m³", body.mass(), 1000.0, 0.01);
    context.equal("friction", material.friction, 0.5);
    context.equal("restitution", material.restitution, 0);
    let rules = [material.friction_combine, material.restitution_combine];
    context.is_true("both combine by average", rules == [CombineRule::Average; 2]);
    context.equal("linear damping", body.linear_damping(), 0);
    context.equal("angular damping", body.angular_damping(), 0);
    context.is_true("the gyroscopic force is off", !body.is_gyroscopic());
    context.is_true("CCD is off", !body.has_ccd());
    Ok(())
}

fn changing_damping_and_caps(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let desc = dynamic_at(Vec3::ZERO, ball(0.5)?).linear_velocity([20.0, 0.0, 0.0]);
    let body = world.create_body(desc.angular_velocity([0.0, 30.0, 0.0]))?;
    let mut check = |name: &str, world: &mut World, [speed, spin]: [f32; 2]| -> Result {
        run_for(world, 1.0)?;
        context.near(format!("speed {name}"), velocity_of(world, body)?.x, speed, speed * 0.001);
        context.near(format!("spin {name}"), spin_of(world, body)?.y, spin, spin * 0.001);
        Ok(())
    };
    check("at first", &mut world, [20.0, 30.0])?;

    world.body_mut(body)?.set_linear_damping(2f32.ln())?;
    world.body_mut(body)?.set_angular_damping(3f32.ln())?;
    check("after 1 s of damping", &mut world, [10.0, 10.0])?;
    world.body_mut(body)?.set_linear_damping(0.0)?;
    world.body_mut(body)?.set_angular_damping(0.0)?;
    check("with the damping gone", &mut world, [10.0, 10.0])?;

    world.body_mut(body)?.set_max_linear_speed(Some(4.0))?;
    world.body_mut(body)?.set_max_angular_speed(Some(2.0))?;
    check("under new caps", &mut world, [4.0, 2.0])?;
    let mut view = world.body_mut(body)?;
    view.set_max_linear_speed(None)?;
    view.set_max_angular_speed(None)?;
    view.set_linear_velocity([50.0, 0.0, 0.0])?;
    view.set_angular_velocity([0.0, 60.0, 0.0])?;
    check("with the caps gone", &mut world, [50.0, 60.0])
}

fn changing_mass_properties(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let body = add_cube(&mut world, 1.0, Vec3::ZERO)?;
    world.step(DT)?;
    let mut view = world.body_mut(body)?;
    view.set_center_of_mass(Some(Vec3::X))?;
    view.set_inertia(Some(Inertia::new([3.0, 4.0, 5.0])))?;
    view.apply_torque([0.0, 4.0 / DT, 0.0])?;
    run_for(&mut world, 1.0)?;
    context.near_vector("spin from 4 N·m·s", spin_of(&world, body)?, Vec3::Y, 0.001);
    let pose = world.body(body)?.pose();
    context.near_vector("the new centre stays put", pose.transform_point(Vec3::X), Vec3::X, 0.001);
    let ray = Ray::new(pose.position + Vec3::Y * 5.0, Vec3::NEG_Y, 10.0);
    let hit =
        world.cast_ray(ray, &QueryFilter::default())?.ok_or("the cube has left its origin")?;
    context.near("ray to the cube at its origin", hit.distance, 4.5, 0.005);
    Ok(())
}

fn changing_can_sleep(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    for (name, can_sleep) in [("allowed", true), ("forbidden", false), ("allowed again", true)] {
        world.body_mut(body)?.set_can_sleep(can_sleep)?;
        run_for(&mut world, 3.0)?;
        let is_right = world.body(body)?.is_sleeping() == can_sleep;
        context.is_true(format!("its state is right when sleep is {name}"), is_right);
    }
    Ok(())
}

fn changing_ccd(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    world.create_body(fixed_at(Vec3::ZERO, block([0.01, 20.0, 20.0])?))?;
    let shot = dynamic_at([-22.3, 0.0, 0.0], ball(0.05)?).linear_velocity([300.0, 0.0, 0.0]);
    let shot = world.create_body(shot)?;
    world.step(DT)?;
    world.body_mut(shot)?.set_ccd(true)?;
    let mut reaches = Vec::new();
    for _ in 0..10 {
        world.step(DT)?;
        reaches.push(position_of(&world, shot)?.x);
    }
    context.near("furthest reach", largest(reaches), -0.05, 0.05);
    Ok(())
}

fn changing_gyroscopic_force(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let moments = Vec3::new(1.0, 2.0, 1.0);
    let top = dynamic_at(Vec3::ZERO, ball(0.5)?).mass(1.0).inertia(Inertia::new(moments));
    let body = world.create_body(top)?;
    world.step(DT)?;
    world.body_mut(body)?.set_gyroscopic(true)?;
    world.body_mut(body)?.set_angular_velocity([1.0, 2.0, 0.0])?;
    run_for(&mut world, 0.5)?;
    let (rotation, spin) = (world.body(body)?.rotation(), spin_of(&world, body)?);
    let momentum = rotation * (rotation.inverse() * spin * moments);
    // Half the error of `body/gyroscopic_force`, which runs twice as long.
    context.near_vector("angular momentum while on", momentum, [1.0, 4.0, 0.0], 0.05);
    world.body_mut(body)?.set_gyroscopic(false)?;
    run_for(&mut world, 0.5)?;
    context.near_vector("spin once off", spin_of(&world, body)?, spin, 0.001);
    Ok(())
}
