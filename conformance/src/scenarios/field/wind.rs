//! Wind and drag.

use std::f32::consts::PI;

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "field/terminal_speed",
        "A fall through still air ends at √(2 m g / ρ A), where A is the area of the shadow.",
        terminal_speed,
    ),
    Scenario::new(
        "field/wind_on_a_pendulum",
        "A ball on a rope hangs in a wind at the angle whose tangent is drag over weight, and then sleeps.",
        wind_on_a_pendulum,
    ),
    Scenario::new(
        "field/gusts_wake_what_is_light",
        "A gust blows a light box along the floor, and lets a stone block sleep on.",
        gusts_wake_what_is_light,
    ),
    Scenario::new(
        "field/parachute",
        "Level cloth sinks through still air at √(2 m g / ρ A), less a twentieth of skin friction.",
        parachute,
    ),
];

/// In kg/m³.
const AIR: f32 = 1.225;

fn terminal(mass: f32, area: f32) -> f32 {
    (2.0 * mass * GRAVITY / (AIR * area)).sqrt()
}

fn terminal_speed(context: &mut Context) -> Result {
    let cases = [
        ("ball", ball(0.2)?, PI * 0.04, 0.5),
        ("crate", cube(1.0)?, 1.0, 10.0),
        ("sheet of paper", block([0.2, 0.001, 0.3])?, 0.06, 0.005),
    ];
    for (name, collider, area, mass) in cases {
        let mut world = context.world()?;
        world.create_field(FieldDesc::wind(Vec3::ZERO))?;
        let body = world.create_body(dynamic_at(Vec3::ZERO, collider).mass(mass))?;
        run_for(&mut world, 8.0)?;
        context.near(
            format!("share of that speed for a {name}"),
            -velocity_of(&world, body)?.y / terminal(mass, area),
            1.0,
            0.01,
        );
    }
    let mut world = context.world()?;
    world.create_field(FieldDesc::wind(Vec3::ZERO))?;
    let diver = world.create_character(CharacterDesc::default().mass(5.0))?;
    run_for(&mut world, 8.0)?;
    context.near(
        "the same for a character",
        -world.character(diver)?.air_velocity().y / terminal(5.0, PI * 0.09),
        1.0,
        0.01,
    );
    Ok(())
}

fn wind_on_a_pendulum(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.create_field(FieldDesc::wind([10.0, 0.0, 0.0]))?;
    let bob = world
        .create_body(dynamic_at([0.0, -2.0, 0.0], ball(0.25)?).mass(3.0).linear_damping(2.0))?;
    world.create_joint(
        JointDesc::rope(None, bob, 2.0).anchor(Vec3::ZERO).second_anchor([0.0, -2.0, 0.0]),
    )?;
    run_for(&mut world, 12.0)?;
    let place = position_of(&world, bob)?;
    context.near(
        "tangent",
        place.x / -place.y,
        0.5 * AIR * PI * 0.0625 * 100.0 / (3.0 * GRAVITY),
        0.01,
    );
    context.is_true("it sleeps", world.body(bob)?.is_sleeping());
    Ok(())
}

fn gusts_wake_what_is_light(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let wind = world.create_field(FieldDesc::wind(Vec3::ZERO))?;
    let stone = world.create_body(dynamic_at([0.0, 0.5, 5.0], cube(1.0)?).mass(2500.0))?;
    let carton =
        world.create_body(dynamic_at([0.0, 0.1, 0.0], block([1.0, 0.2, 1.0])?).mass(1.0))?;
    run_for(&mut world, 2.0)?;
    context.equal("awake bodies in the calm", world.awake_bodies().count(), 0);
    world.field_mut(wind)?.set_kind(FieldDesc::wind([12.0, 0.0, 0.0]).kind)?;
    world.step(DT)?;
    context.is_true("the stone sleeps", world.body(stone)?.is_sleeping());
    run_for(&mut world, 8.0)?;
    // It slides where the drag on its side equals friction.
    let slip = (0.5 * GRAVITY / (0.5 * AIR * 0.2)).sqrt();
    context.near("speed of the box", velocity_of(&world, carton)?.x, 12.0 - slip, 0.15);
    Ok(())
}

fn parachute(context: &mut Context) -> Result {
    for solver in [SoftSolver::Shared, SoftSolver::Automatic] {
        let mut world = context.world()?;
        world.create_field(FieldDesc::wind(Vec3::ZERO))?;
        let desc =
            SoftBodyDesc::new(&SoftMesh::cloth([2.0, 2.0], [8, 8])?).solver(solver).mass(2.0);
        let cloth = world.create_soft_body(desc.material(SoftMaterial::default().damping(0.0)))?;
        run_for(&mut world, 1.5)?;
        context.near(
            format!("{solver:?}: share of that speed"),
            -world.soft_body(cloth)?.velocity().y / terminal(2.0, 4.2),
            1.0,
            0.03,
        );
    }
    Ok(())
}
