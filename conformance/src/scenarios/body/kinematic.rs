//! Kinematic bodies, and switching between kinds.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "body/kinematic_velocity",
        "A kinematic body moves by its velocity, however slow, and nothing stops it.",
        kinematic_velocity,
    ),
    Scenario::new(
        "body/kinematic_target",
        "A kinematic body reaches its target in one step, whatever its length, and stays there.",
        kinematic_target,
    ),
    Scenario::new(
        "body/kinematic_pushes",
        "A kinematic body is not slowed by a load, so a cube in its way, even asleep, ends just \
         ahead of it.",
        kinematic_pushes,
    ),
    Scenario::new(
        "body/kinematic_carries",
        "Friction and support bring a cube to the velocity of the platform under it.",
        kinematic_carries,
    ),
    Scenario::new(
        "body/kinematic_teleport_carries_nothing",
        "A teleport has no velocity, so a cube on the platform is left where it was.",
        kinematic_teleport_carries_nothing,
    ),
    Scenario::new(
        "body/switching_kind",
        "A body behaves as its present kind, and keeps its id, place and mass through each switch.",
        switching_kind,
    ),
];

fn kinematic_velocity(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.create_body(fixed_at([2.0, 0.0, 0.0], cube(1.0)?))?;
    let desc = kinematic_at(Vec3::ZERO, cube(1.0)?).linear_velocity([2.0, 0.0, 0.0]);
    let fast = world.create_body(desc.angular_velocity([0.0, 1.0, 0.0]))?;
    let slow = world.create_body(kinematic_at([0.0, 5.0, 0.0], cube(1.0)?))?;
    world.body_mut(slow)?.set_linear_velocity([0.005, 0.0, 0.0])?;
    run_for(&mut world, 2.0)?;
    context.near_vector(
        "position beyond a fixed cube",
        position_of(&world, fast)?,
        Vec3::X * 4.0,
        0.001,
    );
    let error = turn_between(world.body(fast)?.rotation(), Quat::from_rotation_y(2.0));
    context.at_most("angle from a turn of 2 rad", error, 0.002);
    context.near_vector("velocity", velocity_of(&world, fast)?, Vec3::X * 2.0, 0.001);
    world.body_mut(fast)?.set_linear_velocity(Vec3::ZERO)?;
    run_for(&mut world, 2.0)?;
    context.near_vector(
        "position after stopping",
        position_of(&world, fast)?,
        Vec3::X * 4.0,
        0.001,
    );
    context.near("travel in 4 s at 5 mm/s", position_of(&world, slow)?.x, 0.02, 1e-4);
    Ok(())
}

fn kinematic_target(context: &mut Context) -> Result {
    for (name, dt) in [("a usual step", DT), ("a step of 0.2 s", 0.2)] {
        let mut world = context.world()?;
        // Off centre, so that turning about the centre of mass would move the origin.
        let collider = cube(1.0)?.position([1.0, 0.0, 0.0]);
        let body = world.create_body(kinematic_at(Vec3::ZERO, collider))?;
        let target = Pose::new([0.5, 0.2, -0.1], Quat::from_rotation_y(0.3));
        world.body_mut(body)?.set_target(target)?;
        for moment in [format!("after {name}"), format!("a while after {name}")] {
            world.step(dt)?;
            let pose = world.body(body)?.pose();
            context.near_vector(
                format!("position {moment}"),
                pose.position,
                target.position,
                0.001,
            );
            let error = turn_between(pose.rotation, target.rotation);
            context.at_most(format!("angle from the target {moment}"), error, 0.001);
            run_steps(&mut world, 10)?;
        }
    }
    Ok(())
}

/// Moves `body` at `velocity` for `seconds`, by that velocity or by a target for each step.
fn drive(world: &mut World, body: BodyId, velocity: Vec3, seconds: f32, way: &str) -> Result {
    let start = position_of(world, body)?;
    if way == "velocity" {
        world.body_mut(body)?.set_linear_velocity(velocity)?;
        return Ok(run_for(world, seconds)?);
    }
    for step in 1..=(seconds / DT).round() as u32 {
        let target = Pose::new(start + velocity * step as f32 * DT, Quat::IDENTITY);
        world.body_mut(body)?.set_target(target)?;
        world.step(DT)?;
    }
    Ok(())
}

fn kinematic_pushes(context: &mut Context) -> Result {
    for way in ["velocity", "targets"] {
        let mut world = context.world()?;
        add_floor(&mut world)?;
        let pusher = world.create_body(kinematic_at([-2.0, 0.5, 0.0], block([1.0, 1.0, 4.0])?))?;
        let body = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
        run_for(&mut world, 3.0)?;
        drive(&mut world, pusher, Vec3::X, 3.0, way)?;
        context.near(format!("pusher moved by {way}"), position_of(&world, pusher)?.x, 1.0, 0.001);
        context.near(format!("cube pushed by {way}"), position_of(&world, body)?.x, 2.0, 0.01);
    }
    Ok(())
}

fn kinematic_carries(context: &mut Context) -> Result {
    for way in ["velocity", "targets"] {
        for (name, velocity) in [("sideways", Vec3::X), ("up", Vec3::Y), ("down", Vec3::NEG_Y)] {
            let mut world = context.world()?;
            let platform = kinematic_at([0.0, -0.5, 0.0], block([6.0, 1.0, 6.0])?);
            let platform = world.create_body(platform)?;
            let body = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
            run_for(&mut world, 3.0)?;
            drive(&mut world, platform, velocity, 2.0, way)?;
            let offset = position_of(&world, body)? - position_of(&world, platform)?;
            let carried = velocity_of(&world, body)?;
            context.near_vector(
                format!("velocity carried {name} by {way}"),
                carried,
                velocity,
                0.01,
            );
            // Sideways the cube slips v² / (2 friction g) while it gets up to speed.
            let slip = velocity.x * velocity.x / GRAVITY;
            context.near(format!("slip carried {name} by {way}"), -offset.x, slip, 0.02);
            context.near(format!("height carried {name} by {way}"), offset.y, 1.0, 0.005);
        }
    }
    Ok(())
}

fn kinematic_teleport_carries_nothing(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let platform = world.create_body(kinematic_at([0.0, -0.5, 0.0], block([6.0, 1.0, 6.0])?))?;
    let body = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    run_steps(&mut world, 10)?;
    world.body_mut(platform)?.set_position([1.0, -0.5, 0.0])?;
    run_for(&mut world, 1.0)?;
    context.near_vector("the platform", position_of(&world, platform)?, [1.0, -0.5, 0.0], 1e-5);
    context.near_vector("the cube", position_of(&world, body)?, [0.0, 0.5, 0.0], 0.005);
    Ok(())
}

fn switching_kind(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let body = world.create_body(fixed_at(Vec3::ZERO, cube(1.0)?))?;
    let rider = add_cube(&mut world, 0.5, [0.0, 0.75, 0.0])?;
    run_for(&mut world, 3.0)?;

    world.body_mut(body)?.set_kind(BodyKind::Dynamic)?;
    run_for(&mut world, 0.5)?;
    context.near("speed 0.5 s after turning dynamic", -velocity_of(&world, body)?.y, 4.905, 0.01);
    context.near("speed of what slept on it", -velocity_of(&world, rider)?.y, 4.905, 0.17);
    context.near("its mass", world.body(body)?.mass(), 1000.0, 0.1);
    world.remove_body(rider)?;

    let place = position_of(&world, body)?;
    world.body_mut(body)?.set_kind(BodyKind::Kinematic)?;
    world.body_mut(body)?.set_linear_velocity(Vec3::X)?;
    world.body_mut(body)?.set_angular_velocity(Vec3::ZERO)?;
    run_for(&mut world, 1.0)?;
    let place = place + Vec3::X;
    context.near_vector(
        "position after 1 s as kinematic",
        position_of(&world, body)?,
        place,
        0.001,
    );

    world.body_mut(body)?.set_kind(BodyKind::Fixed)?;
    let rider = add_cube(&mut world, 0.5, place + Vec3::Y)?;
    run_for(&mut world, 1.0)?;
    context.near_vector("position after 1 s as fixed", position_of(&world, body)?, place, 0.001);
    context.equal("speed as fixed", velocity_of(&world, body)?.length(), 0);
    context.near(
        "height of a cube dropped on it",
        position_of(&world, rider)?.y - place.y,
        0.75,
        0.005,
    );
    context.is_true("it reports its kind", world.body(body)?.kind() == BodyKind::Fixed);
    Ok(())
}
