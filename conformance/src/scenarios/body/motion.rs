//! Bodies that touch nothing: gravity, damping, locks, caps and spin.

use anyphys::Inertia;

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "body/free_fall",
        "From rest, speed is g t and the drop is g t² / 2, which a first-order integrator misses by \
         at most g t dt / 2.",
        free_fall,
    ),
    Scenario::new(
        "body/coasting",
        "With no force and the default damping of zero, speed and spin never change.",
        coasting,
    ),
    Scenario::new(
        "body/damping",
        "Damping c leaves exp(-c t) of a speed, whatever the step length.",
        damping,
    ),
    Scenario::new(
        "body/gravity_scale",
        "A body with gravity scale s accelerates at s g.",
        gravity_scale,
    ),
    Scenario::new(
        "body/translation_locks",
        "A lock removes motion along its world axis and leaves the other axes free.",
        translation_locks,
    ),
    Scenario::new(
        "body/rotation_locks",
        "A lock removes turning about its world axis, however the body is turned.",
        rotation_locks,
    ),
    Scenario::new(
        "body/locks_hold_in_contact",
        "A ball that cannot turn slides to a halt like a box, after v² / (2 friction g).",
        locks_hold_in_contact,
    ),
    Scenario::new(
        "body/speed_caps",
        "Speed and spin are free up to the caps, by default 500 m/s and 200 rad/s, and stop there.",
        speed_caps,
    ),
    Scenario::new(
        "body/gyroscopic_force_is_off",
        "Without the gyroscopic force, which is the default, angular velocity is constant.",
        gyroscopic_force_is_off,
    ),
    Scenario::new(
        "body/gyroscopic_force",
        "By Euler's equations, the spin of a free symmetric top circles its axis at \
         (I_axis / I_across - 1) times its spin about that axis.",
        gyroscopic_force,
    )
    .needs(&[Capability::GyroscopicForce]),
    Scenario::new(
        "body/velocity_at_a_point",
        "A point of a rigid body moves at v + w × r, with r taken from the centre of mass.",
        velocity_at_a_point,
    ),
    Scenario::new(
        "body/teleport",
        "Setting a pose moves a body there at once, passes through what lies between, and keeps \
         its velocity.",
        teleport,
    ),
];

fn free_fall(context: &mut Context) -> Result {
    for rate in [30, 60, 240] {
        let dt = 1.0 / rate as f32;
        let mut world = context.world()?;
        let body = add_ball(&mut world, 0.5, Vec3::ZERO)?;
        for step in 1..=2 * rate {
            world.step(dt)?;
            if rate == 60 {
                let time = step as f32 * dt;
                let height = position_of(&world, body)?.y;
                context.trace("height (m)", time, height, -GRAVITY * time * time / 2.0);
            }
        }
        let (speed, drop) = (-velocity_of(&world, body)?.y, -position_of(&world, body)?.y);
        context.near(format!("speed after 2 s at {rate} Hz"), speed, 19.62, 0.001);
        context.near(format!("drop after 2 s at {rate} Hz"), drop, 19.62, GRAVITY * dt + 0.001);
    }
    Ok(())
}

fn coasting(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let velocity = Vec3::new(3.0, -1.0, 2.0);
    let fast = dynamic_at(Vec3::ZERO, ball(0.5)?).angular_velocity([0.0, 100.0, 0.0]);
    let fast = world.create_body(fast.linear_velocity(velocity))?;
    let slow = dynamic_at([-10.0, 0.0, 0.0], cube(1.0)?).angular_velocity([0.0, 0.0, 2.0]);
    let slow = world.create_body(slow)?;
    run_for(&mut world, 1.0)?;
    context.near_vector("velocity after 1 s", velocity_of(&world, fast)?, velocity, 0.001);
    context.near_vector("position after 1 s", position_of(&world, fast)?, velocity, 0.001);
    context.near("spin after 1 s at 100 rad/s", spin_of(&world, fast)?.y, 100.0, 0.1);
    let error = turn_between(world.body(slow)?.rotation(), Quat::from_rotation_z(2.0));
    context.at_most("angle from a right-handed turn of 2 rad", error, 0.002);
    Ok(())
}

fn damping(context: &mut Context) -> Result {
    for rate in [10, 60, 240] {
        let mut world = context.weightless_world()?;
        let moving = dynamic_at(Vec3::ZERO, ball(0.5)?).linear_velocity([10.0, 0.0, 0.0]);
        let moving = moving.angular_velocity([0.0, 20.0, 0.0]);
        let body = world.create_body(moving.linear_damping(2.0).angular_damping(0.5))?;
        for step in 1..=rate {
            world.step(1.0 / rate as f32)?;
            if rate == 60 {
                let (time, speed) = (step as f32 * DT, velocity_of(&world, body)?.x);
                context.trace("speed (m/s)", time, speed, 10.0 * (-2.0 * time).exp());
            }
        }
        let (speed, spin) = (velocity_of(&world, body)?.x, spin_of(&world, body)?.y);
        context.near(format!("speed after 1 s at {rate} Hz"), speed, 10.0 * (-2f32).exp(), 0.002);
        context.near(format!("spin after 1 s at {rate} Hz"), spin, 20.0 * (-0.5f32).exp(), 0.01);
    }
    Ok(())
}

fn gravity_scale(context: &mut Context) -> Result {
    for scale in [0.0, 0.5, 2.0, -1.0] {
        let mut world = context.world()?;
        let body = world.create_body(dynamic_at(Vec3::ZERO, ball(0.5)?).gravity_scale(scale))?;
        run_for(&mut world, 1.0)?;
        let speed = -velocity_of(&world, body)?.y;
        context.near(format!("speed at scale {scale}"), speed, scale * GRAVITY, 0.001);
        world.body_mut(body)?.set_gravity_scale(1.0 - scale)?;
        run_for(&mut world, 1.0)?;
        let speed = -velocity_of(&world, body)?.y;
        context.near(format!("speed after a change from scale {scale}"), speed, GRAVITY, 0.002);
    }
    Ok(())
}

fn translation_locks(context: &mut Context) -> Result {
    let gravity = Vec3::new(1.0, -2.0, 3.0);
    let turned = Quat::from_axis_angle(Vec3::new(1.0, 2.0, 3.0).normalize(), 1.0);
    for (name, locks, free) in [
        ("X", AxisLocks::TRANSLATION_X, Vec3::new(0.0, 1.0, 1.0)),
        ("Y", AxisLocks::TRANSLATION_Y, Vec3::new(1.0, 0.0, 1.0)),
        ("Z", AxisLocks::TRANSLATION_Z, Vec3::new(1.0, 1.0, 0.0)),
        ("every axis", AxisLocks::all(), Vec3::ZERO),
    ] {
        let mut world = context.world_with(context.desc().gravity(gravity))?;
        let desc = dynamic_at(Vec3::ZERO, cube(1.0)?).rotation(turned).mass(1.0);
        let body = world.create_body(desc.locks(locks))?;
        world.body_mut(body)?.apply_impulse(gravity)?;
        run_for(&mut world, 1.0)?;
        let (velocity, position) = (velocity_of(&world, body)?, position_of(&world, body)?);
        let expected = 2.0 * gravity * free;
        context.near_vector(format!("velocity with {name} locked"), velocity, expected, 0.001);
        context.at_most(format!("travel along {name}"), (position * (1.0 - free)).length(), 1e-4);

        world.body_mut(body)?.set_locks(AxisLocks::empty())?;
        run_for(&mut world, 1.0)?;
        let gain = velocity_of(&world, body)? - velocity;
        context.near_vector(format!("gain in 1 s once {name} is freed"), gain, gravity, 0.001);
    }
    Ok(())
}

fn rotation_locks(context: &mut Context) -> Result {
    let torque = Vec3::new(1.0, -2.0, 3.0);
    let turned = Quat::from_axis_angle(Vec3::new(1.0, 2.0, 3.0).normalize(), 1.0);
    for (name, locks, free) in [
        ("X", AxisLocks::ROTATION_X, Vec3::new(0.0, 1.0, 1.0)),
        ("Y", AxisLocks::ROTATION_Y, Vec3::new(1.0, 0.0, 1.0)),
        ("Z", AxisLocks::ROTATION_Z, Vec3::new(1.0, 1.0, 0.0)),
        ("all turning", AxisLocks::ROTATION, Vec3::ZERO),
    ] {
        let mut world = context.weightless_world()?;
        // A 1 m cube of 6 kg has an inertia of 1 kg·m² about every axis.
        let desc = dynamic_at(Vec3::ZERO, cube(1.0)?).rotation(turned).mass(6.0);
        let body = world.create_body(desc.locks(locks))?;
        for _ in 0..60 {
            world.body_mut(body)?.apply_torque(torque)?;
            world.step(DT)?;
        }
        let spin = spin_of(&world, body)?;
        context.near_vector(format!("spin with {name} locked"), spin, torque * free, 0.005);
    }
    Ok(())
}

fn locks_hold_in_contact(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let desc = dynamic_at([0.0, 0.5, 0.0], ball(0.5)?).linear_velocity([5.0, 0.0, 0.0]);
    let slider = world.create_body(desc.locks(AxisLocks::ROTATION))?;
    let desc = dynamic_at([0.0, 2.0, 10.0], cube(1.0)?).locks(AxisLocks::TRANSLATION_Y);
    let shelf = world.create_body(desc)?;
    let load = add_cube(&mut world, 0.8, [0.0, 2.9, 10.0])?;
    run_for(&mut world, 2.0)?;
    context.near("distance slid", position_of(&world, slider)?.x, 2.548, 0.08);
    let turn = turn_between(world.body(slider)?.rotation(), Quat::IDENTITY);
    context.at_most("angle turned", turn, 1e-4);
    context.near(
        "height of a loaded body locked along Y",
        position_of(&world, shelf)?.y,
        2.0,
        1e-4,
    );
    context.near("height of its load", position_of(&world, load)?.y, 2.9, 0.005);
    Ok(())
}

fn speed_caps(context: &mut Context) -> Result {
    let usual = context.desc().gravity(Vec3::ZERO);
    let wider = usual.clone().max_linear_speed(2000.0).max_angular_speed(400.0);
    let plain = dynamic_at(Vec3::ZERO, ball(0.5)?);
    let capped = plain.clone().max_linear_speed(5.0).max_angular_speed(3.0);
    for (name, world, body, given, expected) in [
        ("just under the default caps", &usual, &plain, [490.0, 190.0], [490.0, 190.0]),
        ("over the default caps", &usual, &plain, [900.0, 300.0], [500.0, 200.0]),
        ("under raised caps", &wider, &plain, [900.0, 300.0], [900.0, 300.0]),
        ("over the body's own caps", &usual, &capped, [50.0, 30.0], [5.0, 3.0]),
    ] {
        let mut world = context.world_with(world.clone())?;
        let axis = Vec3::new(0.6, 0.0, 0.8);
        let body = body.clone().linear_velocity(axis * given[0]).angular_velocity(axis * given[1]);
        let body = world.create_body(body)?;
        run_steps(&mut world, 6)?;
        let [speed, spin]: [f32; 2] = expected;
        let (velocity, travel) = (velocity_of(&world, body)?, position_of(&world, body)?.length());
        context.near_vector(format!("velocity {name}"), velocity, axis * speed, speed * 0.001);
        context.near_vector(
            format!("spin {name}"),
            spin_of(&world, body)?,
            axis * spin,
            spin * 0.001,
        );
        context.near(format!("travel in 0.1 s {name}"), travel, speed * 0.1, speed * 0.0001);
    }

    let mut world = context.world()?;
    let body = world.create_body(capped)?;
    run_for(&mut world, 2.0)?;
    context.near("speed of a capped fall", -velocity_of(&world, body)?.y, 5.0, 0.005);
    Ok(())
}

/// A top whose inertia about its own Y is twice that across.
fn top(spin: Vec3) -> Result<BodyDesc> {
    let desc = dynamic_at(Vec3::ZERO, ball(0.5)?).mass(1.0).angular_velocity(spin);
    Ok(desc.inertia(Inertia::new([1.0, 2.0, 1.0])))
}

fn gyroscopic_force_is_off(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let spin = Vec3::new(1.0, 3.0, 0.0);
    let body = world.create_body(top(spin)?)?;
    run_for(&mut world, 1.0)?;
    context.near_vector("spin after 1 s", spin_of(&world, body)?, spin, 0.001);
    Ok(())
}

fn gyroscopic_force(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let body = world.create_body(top(Vec3::new(1.0, 2.0, 0.0))?.gyroscopic(true))?;
    run_for(&mut world, 1.0)?;
    let rotation = world.body(body)?.rotation();
    let own_spin = rotation.inverse() * spin_of(&world, body)?;
    // Each step turns the spin across the axis by 2 dt, and a first-order step changes its length
    // by half the square of that: 3.3% in 60 steps.
    let expected = Quat::from_rotation_y(2.0) * Vec3::X + Vec3::Y * 2.0;
    context.near_vector("spin in the body's frame after 1 s", own_spin, expected, 0.05);
    let momentum = rotation * (own_spin * Vec3::new(1.0, 2.0, 1.0));
    context.near_vector("angular momentum after 1 s", momentum, [1.0, 4.0, 0.0], 0.1);
    Ok(())
}

fn velocity_at_a_point(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let desc = dynamic_at([0.0, 5.0, 0.0], ball(0.5)?.position([1.0, 0.0, 0.0]));
    let body = desc.linear_velocity([0.0, 0.0, 1.0]).angular_velocity([0.0, 2.0, 0.0]);
    let body = world.create_body(body)?;
    let at_origin = world.body(body)?.velocity_at([0.0, 5.0, 0.0]);
    context.near_vector("at the origin", at_origin, [0.0, 0.0, 3.0], 1e-5);
    run_for(&mut world, 1.0)?;
    let center = Vec3::new(1.0, 5.0, 1.0);
    let origin = center - Quat::from_rotation_y(2.0) * Vec3::X;
    context.near_vector(
        "the origin after circling for 1 s",
        position_of(&world, body)?,
        origin,
        0.003,
    );
    let at_center = world.body(body)?.velocity_at(center);
    context.near_vector("at the centre of mass after 1 s", at_center, [0.0, 0.0, 1.0], 0.003);
    Ok(())
}

fn teleport(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let desc = dynamic_at(Vec3::ZERO, cube(1.0)?).linear_velocity([0.0, 0.0, 2.0]);
    let body = world.create_body(desc)?;
    let bystander = add_cube(&mut world, 1.0, [5.0, 0.0, 0.0])?;
    run_steps(&mut world, 3)?;
    let pose = Pose::new([10.0, 0.0, 0.0], Quat::from_rotation_x(1.0));
    world.body_mut(body)?.set_pose(pose)?;
    context.near_vector("position at once", position_of(&world, body)?, pose.position, 1e-6);
    run_for(&mut world, 0.5)?;
    context.near_vector(
        "position 0.5 s later",
        position_of(&world, body)?,
        [10.0, 0.0, 1.0],
        0.001,
    );
    let turn = turn_between(world.body(body)?.rotation(), pose.rotation);
    context.at_most("angle from the given rotation", turn, 1e-4);
    context.near_vector("the body between", position_of(&world, bystander)?, [5.0, 0.0, 0.0], 1e-6);
    Ok(())
}
