//! Friction.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "body/slide_to_a_stop",
        "At the default friction of 0.5, a cube launched at 5 m/s stops after v² / (2 friction g).",
        slide_to_a_stop,
    ),
    Scenario::new(
        "body/slide_in_any_direction",
        "Friction opposes the sliding velocity, so the path is straight and equally long at every \
         heading.",
        slide_in_any_direction,
    ),
    Scenario::new(
        "body/slope",
        "A cube holds on a slope under atan(friction), and above it gains \
         g (sin - friction cos) each second.",
        slope,
    ),
    Scenario::new(
        "body/friction_combines",
        "A slide slows at g times the combined friction; of two rules, the later of average, min, \
         multiply and max applies.",
        friction_combines,
    ),
    Scenario::new(
        "body/static_friction",
        "On a slope between atan(friction) and atan(static friction), a cube at rest stays and a \
         sliding one gains speed.",
        static_friction,
    )
    .needs(&[Capability::StaticFriction]),
    Scenario::new(
        "body/sliding_turns_to_rolling",
        "Friction keeps a ball's angular momentum about the contact, so it rolls on at 5/7 of its \
         launch speed.",
        sliding_turns_to_rolling,
    ),
    Scenario::new(
        "body/conveyor_belt",
        "Friction acts until the cube moves with the belt's surface, whose velocity turns with \
         the belt.",
        conveyor_belt,
    )
    .needs(&[Capability::SurfaceVelocity]),
];

/// A 1 m cube that has settled on the floor and was then given `velocity`.
fn launch(
    context: &Context,
    [floor, slider]: [Material; 2],
    velocity: Vec3,
) -> Result<(World, BodyId)> {
    let mut world = context.world()?;
    add_floor_of(&mut world, floor)?;
    let body = world.create_body(dynamic_at([0.0, 0.5, 0.0], cube(1.0)?.material(slider)))?;
    run_steps(&mut world, 5)?;
    world.body_mut(body)?.set_linear_velocity(velocity)?;
    Ok((world, body))
}

fn slide_to_a_stop(context: &mut Context) -> Result {
    let (mut world, body) = launch(context, [Material::default(); 2], Vec3::X * 5.0)?;
    for step in 1..=90 {
        world.step(DT)?;
        let time = step as f32 * DT;
        let exact = (5.0 - 0.5 * GRAVITY * time).max(0.0);
        context.trace("speed (m/s)", time, velocity_of(&world, body)?.x, exact);
    }
    context.near("distance", position_of(&world, body)?.x, 2.548, 0.08);
    context.at_most("speed after 1.5 s", velocity_of(&world, body)?.length(), 0.001);
    Ok(())
}

fn slide_in_any_direction(context: &mut Context) -> Result {
    let mut distances = Vec::new();
    for degrees in [0.0f32, 20.0, 45.0, 90.0, 200.0, 315.0] {
        let heading = Quat::from_rotation_y(degrees.to_radians()) * Vec3::X;
        let (mut world, body) = launch(context, [Material::default(); 2], heading * 5.0)?;
        run_for(&mut world, 1.5)?;
        let travel = position_of(&world, body)?.with_y(0.0);
        context.near(format!("distance at {degrees}°"), travel.dot(heading), 2.548, 0.08);
        let drift = travel.reject_from(heading).length();
        context.at_most(format!("sideways drift at {degrees}°"), drift, 0.025);
        distances.push(travel.length());
    }
    let spread = largest(distances.iter().copied()) + largest(distances.iter().map(|one| -one));
    context.at_most("longest slide less the shortest", spread, 0.025);
    Ok(())
}

/// A flat box at rest on a slope, and the unit vector down that slope.
fn on_slope(context: &Context, angle: f32, material: Material) -> Result<(World, BodyId, Vec3)> {
    let mut world = context.world()?;
    let tilt = Quat::from_rotation_z(-angle);
    let ramp = block([100.0, 1.0, 10.0])?.material(material);
    world.create_body(fixed_at(tilt * Vec3::Y * -0.5, ramp).rotation(tilt))?;
    let slider = block([1.0, 0.5, 1.0])?.material(material);
    // Sleep would hide a slow creep.
    let desc = dynamic_at(tilt * Vec3::Y * 0.25, slider).rotation(tilt).can_sleep(false);
    let body = world.create_body(desc)?;
    Ok((world, body, tilt * Vec3::X))
}

fn slope(context: &mut Context) -> Result {
    for friction in [0.2f32, 0.5, 1.0] {
        let material = Material::default().friction(friction);
        let angle = friction.atan() - 2f32.to_radians();
        let (mut world, body, downhill) = on_slope(context, angle, material)?;
        run_for(&mut world, 2.0)?;
        let creep = position_of(&world, body)?.dot(downhill).abs();
        context.at_most(format!("creep 2° under the limit of friction {friction}"), creep, 0.01);

        let angle = friction.atan() + 2f32.to_radians();
        let (mut world, body, downhill) = on_slope(context, angle, material)?;
        run_for(&mut world, 1.0)?;
        let before = velocity_of(&world, body)?;
        run_for(&mut world, 1.0)?;
        let gain = (velocity_of(&world, body)? - before).dot(downhill);
        let exact = GRAVITY * (angle.sin() - friction * angle.cos());
        let name = format!("acceleration 2° over the limit of friction {friction}");
        context.near(name, gain, exact, exact * 0.03);
    }
    Ok(())
}

fn friction_combines(context: &mut Context) -> Result {
    use CombineRule::{Average, Max, Min, Multiply};
    for (floor_rule, cube_rule, combined) in [
        (Average, Average, 0.5),
        (Min, Average, 0.2),
        (Average, Min, 0.2),
        (Multiply, Min, 0.16),
        (Multiply, Max, 0.8),
        (Max, Average, 0.8),
    ] {
        let floor = Material::default().friction(0.8).friction_combine(floor_rule);
        let slider = Material::default().friction(0.2).friction_combine(cube_rule);
        let (mut world, body) = launch(context, [floor, slider], Vec3::X * 8.0)?;
        run_for(&mut world, 0.5)?;
        let friction = (8.0 - velocity_of(&world, body)?.x) / (GRAVITY * 0.5);
        let name = format!("friction of 0.2 ({cube_rule:?}) on 0.8 ({floor_rule:?})");
        context.near(name, friction, combined, combined * 0.03);
    }
    Ok(())
}

fn static_friction(context: &mut Context) -> Result {
    let material = Material::default().friction(0.3).static_friction(0.8);
    let angle = 0.55f32.atan();
    let (mut world, body, downhill) = on_slope(context, angle, material)?;
    run_for(&mut world, 2.0)?;
    context.at_most("creep from rest", position_of(&world, body)?.dot(downhill).abs(), 0.01);
    world.body_mut(body)?.set_linear_velocity(downhill * 2.0)?;
    run_for(&mut world, 0.5)?;
    let before = velocity_of(&world, body)?;
    run_for(&mut world, 1.0)?;
    let gain = (velocity_of(&world, body)? - before).dot(downhill);
    let exact = GRAVITY * (angle.sin() - 0.3 * angle.cos());
    context.near("acceleration once sliding", gain, exact, exact * 0.03);

    // A push under the static limit holds, also on a slab that cannot sleep; one above it does not.
    for (share, exact) in [(0.7, 0.0), (0.9, 0.6 * GRAVITY)] {
        let mut world = context.world_with(context.desc().can_sleep(false))?;
        add_floor_of(&mut world, material)?;
        let slab = block([2.0, 0.2, 2.0])?.material(material);
        let body = world.create_body(dynamic_at([0.0, 0.1, 0.0], slab).mass(10.0))?;
        run_for(&mut world, 0.5)?;
        let mut push = |seconds: f32| -> Result<f32> {
            for _ in 0..(seconds / DT).round() as u32 {
                world.body_mut(body)?.apply_force(Vec3::X * share * 10.0 * GRAVITY)?;
                world.step(DT)?;
            }
            Ok(velocity_of(&world, body)?.x)
        };
        let (before, after) = (push(0.5)?, push(1.0)?);
        context.near(format!("acceleration under {share} g"), after - before, exact, 0.15);
    }
    Ok(())
}

fn sliding_turns_to_rolling(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let desc = dynamic_at([0.0, 0.5, 0.0], ball(0.5)?).linear_velocity([7.0, 0.0, 0.0]);
    let body = world.create_body(desc)?;
    run_for(&mut world, 1.5)?;
    context.near_vector("velocity", velocity_of(&world, body)?, [5.0, 0.0, 0.0], 0.1);
    context.near_vector("spin", spin_of(&world, body)?, [0.0, 0.0, -10.0], 0.2);
    Ok(())
}

fn conveyor_belt(context: &mut Context) -> Result {
    let angle = 10f32.to_radians();
    let turns = [("level", Quat::from_rotation_y(angle)), ("rising", Quat::from_rotation_z(angle))];
    for (name, turn) in turns {
        let mut world = context.world()?;
        let belt = block([40.0, 1.0, 4.0])?.surface_velocity([2.0, 0.0, 0.0]);
        world.create_body(fixed_at(turn * Vec3::Y * -0.5, belt).rotation(turn))?;
        let body =
            world.create_body(dynamic_at(turn * Vec3::Y * 0.5, cube(1.0)?).rotation(turn))?;
        run_for(&mut world, 2.0)?;
        let (velocity, expected) = (velocity_of(&world, body)?, turn * Vec3::X * 2.0);
        context.near_vector(format!("velocity on a {name} belt"), velocity, expected, 0.01);
    }
    Ok(())
}
