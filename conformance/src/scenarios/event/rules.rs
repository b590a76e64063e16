//! Contact rules: belts, one-way colliders and rolling resistance.

use super::{Log, first_collider};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "event/belt_switched_on",
        "A sleeping cube wakes and takes the speed of a belt that starts, and stops with it.",
        belt_switched_on,
    )
    .needs(&[Capability::SurfaceVelocity]),
    Scenario::new(
        "event/belt_drives_its_own_body",
        "A body whose underside runs backward at 2 m/s, like a track, drives forward at 2 m/s.",
        belt_drives,
    )
    .needs(&[Capability::SurfaceVelocity]),
    Scenario::new(
        "event/one_way_from_below",
        "A body thrown up through a one-way platform flies freely to its apex and lands on top.",
        one_way_from_below,
    )
    .needs(&[Capability::OneWayColliders]),
    Scenario::new(
        "event/one_way_from_above",
        "A one-way platform stops a hard landing, and lets the same fall through when turned over.",
        one_way_from_above,
    )
    .needs(&[Capability::OneWayColliders]),
    Scenario::new(
        "event/rolling_resistance",
        "Under a torque of arm times weight, a rolling ball slows at 5/7 g arm / radius, so it \
         stops after v² / (2 a).",
        rolling_resistance,
    )
    .needs(&[Capability::RollingResistance]),
    Scenario::new(
        "event/rolling_resistance_on_a_slope",
        "A ball stays on a slope whose tangent is under arm / radius, and on a steeper one gains \
         5/7 g (sin - cos arm / radius) each second.",
        rolling_on_a_slope,
    )
    .needs(&[Capability::RollingResistance]),
];

fn belt_switched_on(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let belt = add_floor(&mut world)?;
    let belt = first_collider(&world, belt)?;
    let body = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    run_for(&mut world, 3.0)?;
    for (name, velocity) in [("started", Vec3::Z * 2.0), ("stopped", Vec3::ZERO)] {
        world.collider_mut(belt)?.set_surface_velocity(velocity)?;
        run_for(&mut world, 1.0)?;
        context.near_vector(name, velocity_of(&world, body)?, velocity, 0.01);
    }
    Ok(())
}

fn belt_drives(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let track = block([2.0, 0.4, 1.0])?.surface_velocity([-2.0, 0.0, 0.0]);
    let turn = Quat::from_rotation_y(0.5);
    let body = world.create_body(dynamic_at([0.0, 0.2, 0.0], track).rotation(turn))?;
    run_for(&mut world, 1.0)?;
    context.near_vector("velocity", velocity_of(&world, body)?, turn * Vec3::X * 2.0, 0.02);
    Ok(())
}

/// A platform 0.2 m thick with its top at `y = 2`, which blocks from its own +Y.
fn add_platform(world: &mut World, rotation: Quat) -> Result<BodyId> {
    let platform = block([4.0, 0.2, 4.0])?.one_way(Vec3::Y).contact_events(true);
    Ok(world.create_body(fixed_at([0.0, 1.9, 0.0], platform).rotation(rotation))?)
}

fn one_way_from_below(context: &mut Context) -> Result {
    for (name, collider) in [("ball", ball(0.25)?), ("cube", cube(0.5)?)] {
        let mut world = context.world()?;
        add_platform(&mut world, Quat::IDENTITY)?;
        let jumper = dynamic_at(Vec3::ZERO, collider.clone()).linear_velocity([0.0, 8.0, 0.0]);
        let jumper = world.create_body(jumper)?;
        // This one gets its centre above the platform, but not its underside.
        let short = dynamic_at([1.0, 0.0, 0.0], collider).linear_velocity([0.0, 6.5, 0.0]);
        let short = world.create_body(short)?;
        Log::of(&mut world, 0.8)?.expect_contacts(context, &format!("{name} rising"), 0, 0);
        context.near(
            format!("{name}: speed"),
            velocity_of(&world, jumper)?.y,
            8.0 - GRAVITY * 0.8,
            0.001,
        );
        Log::of(&mut world, 1.5)?.expect_contacts(context, &format!("{name} landing"), 1, 0);
        context.near(
            format!("{name}: height at rest"),
            position_of(&world, jumper)?.y,
            2.25,
            0.005,
        );
        context.at_most(
            format!("{name}: height after too short a jump"),
            position_of(&world, short)?.y,
            0.0,
        );
    }
    Ok(())
}

fn one_way_from_above(context: &mut Context) -> Result {
    for (name, turn) in [("upright", 0.0), ("turned over", std::f32::consts::PI)] {
        let mut world = context.world()?;
        add_platform(&mut world, Quat::from_rotation_x(turn))?;
        let body = world.create_body(
            dynamic_at([0.0, 4.0, 0.0], cube(1.0)?).linear_velocity([0.0, -9.0, 0.0]),
        )?;
        run_for(&mut world, 1.5)?;
        if turn == 0.0 {
            context.near(
                format!("{name}: height at rest"),
                position_of(&world, body)?.y,
                2.5,
                0.005,
            );
        } else {
            context.near(
                format!("{name}: speed"),
                velocity_of(&world, body)?.y,
                -9.0 - GRAVITY * 1.5,
                0.001,
            );
        }
    }
    Ok(())
}

fn rolling_resistance(context: &mut Context) -> Result {
    let (radius, arm, speed) = (0.25, 0.02, 2.0);
    let slowing = 5.0 / 7.0 * GRAVITY * arm / radius;
    for (name, on_ball, rate) in
        [("on the ball, 60 Hz", true, 60), ("on the floor, 120 Hz", false, 120)]
    {
        let mut world = context.world()?;
        let [resisting, plain] = [arm, 0.0].map(|arm| Material::default().rolling_resistance(arm));
        add_floor_of(&mut world, if on_ball { plain } else { resisting })?;
        let rolling = dynamic_at(
            [0.0, radius, 0.0],
            ball(radius)?.material(if on_ball { resisting } else { plain }),
        );
        let body =
            world.create_body(rolling.linear_velocity([speed, 0.0, 0.0]).angular_velocity([
                0.0,
                0.0,
                -speed / radius,
            ]))?;
        for step in 1..=6 * rate {
            world.step(1.0 / rate as f32)?;
            if step % 6 == 0 {
                let time = step as f32 / rate as f32;
                context.trace(
                    name,
                    time,
                    velocity_of(&world, body)?.x,
                    (speed - slowing * time).max(0.0),
                );
            }
        }
        let distance = speed * speed / (2.0 * slowing);
        context.near(
            format!("{name}: distance"),
            position_of(&world, body)?.x,
            distance,
            distance * 0.03,
        );
        context.is_true(format!("{name}: it sleeps"), world.body(body)?.is_sleeping());
    }
    Ok(())
}

fn rolling_on_a_slope(context: &mut Context) -> Result {
    let (radius, arm) = (0.25, 0.025);
    for tangent in [0.05_f32, 0.2] {
        let (sine, cosine) = tangent.atan().sin_cos();
        let mut world =
            context.world_with(context.desc().gravity(Vec3::new(sine, -cosine, 0.0) * GRAVITY))?;
        add_floor_of(&mut world, Material::default().rolling_resistance(arm))?;
        let body = add_ball(&mut world, radius, [0.0, radius, 0.0])?;
        run_for(&mut world, 2.0)?;
        let speed = (5.0 / 7.0 * GRAVITY * (sine - cosine * arm / radius) * 2.0).max(0.0);
        // The torque answers the spin of the step before, so the ball may keep two steps' gain.
        let tolerance = 2.0 * GRAVITY * sine * DT;
        context.near(
            format!("speed on a slope of {tangent}"),
            velocity_of(&world, body)?.x,
            speed,
            tolerance,
        );
    }
    Ok(())
}
