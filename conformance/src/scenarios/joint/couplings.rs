//! Gears, racks and pulleys.

use super::rig::*;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "joint/gear",
        "Geared wheels keep their ratio, and a torque drives them as one inertia I₁ + r² I₂.",
        gear,
    )
    .needs(&[Capability::GearJoints]),
    Scenario::new(
        "joint/gear_from_kinematic",
        "A kinematic wheel drives a gear and is not slowed by it.",
        kinematic_gear,
    )
    .needs(&[Capability::GearJoints]),
    Scenario::new(
        "joint/rack_and_pinion",
        "A rack falls at g m / (m + I / r²), and turns its pinion by its travel over r.",
        rack,
    )
    .needs(&[Capability::RackAndPinionJoints]),
    Scenario::new(
        "joint/pulley",
        "Two masses on a pulley accelerate as in Atwood's machine, with one strand or two.",
        pulley,
    )
    .needs(&[Capability::PulleyJoints]),
];

/// A wheel on a hinge through its centre of mass; returns its inertia too.
fn add_wheel(
    world: &mut World,
    random: &mut Random,
    axis: Vec3,
    mass: f32,
) -> Result<(BodyId, f32)> {
    let center = random.vector(-2.0..2.0);
    let wheel = world.create_body(tumbled(random, center, mass))?;
    world.create_joint(JointDesc::hinge(None, wheel, Freedom::FREE).anchor(center).axis(axis))?;
    Ok((wheel, inertia_about(world, wheel, center, axis)?))
}

fn gear(context: &mut Context) -> Result {
    let random = &mut Random::new(1);
    for ratio in [-3.0, -0.25, 1.5] {
        let mut world = context.world()?;
        let axes = [random.direction(), random.direction()];
        let (first, first_inertia) = add_wheel(&mut world, random, axes[0], 8.0)?;
        let (second, second_inertia) = add_wheel(&mut world, random, axes[1], 5.0)?;
        world.create_joint(
            JointDesc::gear(first, second, ratio).axis(axes[0]).second_axis(axes[1]),
        )?;
        for _ in 0..60 {
            world.body_mut(first)?.apply_torque(axes[0] * 2.0)?;
            world.step(DT)?;
        }
        let spins = [spin_of(&world, first)?.dot(axes[0]), spin_of(&world, second)?.dot(axes[1])];
        let exact = 2.0 / (first_inertia + ratio * ratio * second_inertia);
        context.near(format!("ratio of {ratio}"), spins[1] / spins[0], ratio, 0.01 * ratio.abs());
        context.near(format!("spin at {ratio}"), spins[0], exact, 0.02 * exact);
    }
    Ok(())
}

fn kinematic_gear(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let driver = world.create_body(BodyDesc::kinematic().angular_velocity(Vec3::Z * 2.0))?;
    let (wheel, _) = add_wheel(&mut world, &mut Random::new(2), Vec3::Z, 50.0)?;
    world.create_joint(JointDesc::gear(driver, wheel, -2.0).axis(Vec3::Z))?;
    run_for(&mut world, 0.5)?;
    context.near("the wheel's spin", spin_of(&world, wheel)?.z, -4.0, 0.04);
    let turned = turn_between(world.body(driver)?.rotation(), Quat::IDENTITY);
    context.near("the driver's turn", turned, 1.0, 0.005);
    Ok(())
}

fn rack(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let random = &mut Random::new(3);
    let axis = random.direction();
    let (pinion, inertia) = add_wheel(&mut world, random, axis, 4.0)?;
    let rack = world.create_body(tumbled(random, Vec3::ZERO, 6.0))?;
    world.create_joint(JointDesc::slider(None, rack, Freedom::FREE).axis(Vec3::Y))?;
    world.create_joint(
        JointDesc::rack_and_pinion(pinion, rack, 0.25).axis(axis).second_axis(Vec3::Y),
    )?;
    run_for(&mut world, 0.5)?;
    let speed = -0.5 * GRAVITY * 6.0 / (6.0 + inertia / (0.25 * 0.25));
    context.near("the rack's speed", velocity_of(&world, rack)?.y, speed, -0.02 * speed);
    context.near(
        "the pinion's spin",
        spin_of(&world, pinion)?.dot(axis),
        speed / 0.25,
        -0.08 * speed,
    );
    Ok(())
}

fn pulley(context: &mut Context) -> Result {
    let random = &mut Random::new(4);
    for strands in [1.0, 2.0] {
        let mut world = context.world()?;
        let first = world.create_body(tumbled(random, Vec3::NEG_X, 3.0))?;
        let second = world.create_body(tumbled(random, Vec3::X, 4.0))?;
        let pulley = Pulley::new([-1.0, 3.0, 0.0], [1.0, 2.0, 0.0]).ratio(strands);
        let rope =
            JointDesc::pulley(first, second, pulley).anchor(Vec3::NEG_X).second_anchor(Vec3::X);
        let rope = world.create_joint(rope)?;
        run_for(&mut world, 0.25)?;
        world.shift_origin([50.0, 20.0, 0.0])?;
        run_for(&mut world, 0.25)?;
        let rise = 0.5 * GRAVITY * (3.0 * strands - 4.0) / (3.0 * strands * strands + 4.0);
        let speeds = [velocity_of(&world, first)?.y, velocity_of(&world, second)?.y];
        context.near(
            format!("the second's speed on {strands}"),
            speeds[1],
            rise,
            0.02 * rise.abs(),
        );
        context.near(
            format!("the first's speed on {strands}"),
            speeds[0],
            -strands * rise,
            0.04 * rise.abs(),
        );
        context.near(
            format!("length on {strands}"),
            world.joint(rope)?.position(),
            3.0 + 2.0 * strands,
            0.005,
        );
    }
    Ok(())
}
