//! Springs, rods, ropes, chains and grabbing.

use std::f32::consts::TAU;

use super::rig::*;
use crate::prelude::*;

const MINIMUM: &[Capability] = &[Capability::MinimumDistance];

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new("joint/spring", "A mass on a 1 Hz spring sags g / ω² and swings once a second, whatever its mass.", spring).needs(&[Capability::SoftJointLimits]),
    Scenario::new("joint/spring_between_free_bodies", "Two free masses on a spring swing at its frequency about a centre that stays.", free_spring).needs(&[Capability::SoftJointLimits]),
    Scenario::new("joint/rod", "A rod pushes and pulls: it holds a mass above its anchor, and swings it like a pendulum.", rod).needs(MINIMUM),
    Scenario::new("joint/rope", "A rope does nothing while it is slack, and stops a fall at its length.", rope),
    Scenario::new("joint/distance_range", "Between its ends a distance joint is free, and it holds at each.", range).needs(MINIMUM),
    Scenario::new("joint/chain", "A chain of 20 links with an end ten times as heavy comes to rest, no joint open by 2 cm.", chain),
    Scenario::new("joint/grab", "A grabbed point hangs g / ω² below its target and follows it, with no more than the largest force.", grab).needs(&[Capability::JointMotors]),
];

fn spring(context: &mut Context) -> Result {
    let sag = GRAVITY / (TAU * TAU);
    for mass in [0.1, 200.0] {
        let mut world = context.world()?;
        let body = world.create_body(tumbled(&mut Random::new(1), Vec3::NEG_Y, mass))?;
        let spring = JointDesc::spring(None, body, 1.0, Spring::new(1.0, 0.0));
        let spring = world.create_joint(spring.anchor(Vec3::ZERO).second_anchor(Vec3::NEG_Y))?;
        let period = period_of(&mut world, 3.9, |world| Ok(center_of(world, body)?.y + 1.0 + sag))?;
        context.near(format!("period of {mass} kg"), period, 1.0, 0.03);
        let damped = Limit::new(1.0, 1.0).spring(Spring::new(1.0, 1.0));
        world.joint_mut(spring)?.set_limit(Some(damped))?;
        run_for(&mut world, 2.0)?;
        context.near(
            format!("sag of {mass} kg"),
            -1.0 - center_of(&world, body)?.y,
            sag,
            0.03 * sag,
        );
    }
    Ok(())
}

fn free_spring(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let random = &mut Random::new(2);
    let line = random.direction();
    let light = world.create_body(tumbled(random, line * 0.9, 1.0))?;
    let heavy = world.create_body(tumbled(random, line * -0.3, 3.0))?;
    let spring = JointDesc::spring(light, heavy, 1.0, Spring::new(1.0, 0.0));
    let spring = world.create_joint(spring.anchor(line * 0.9).second_anchor(line * -0.3))?;
    let period = period_of(&mut world, 3.0, |world| Ok(world.joint(spring)?.position() - 1.0))?;
    context.near("period", period, 1.0, 0.03);
    let center = (center_of(&world, light)? + center_of(&world, heavy)? * 3.0) / 4.0;
    context.near_vector("centre of mass", center, Vec3::ZERO, 0.001);
    Ok(())
}

fn rod(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let random = &mut Random::new(3);
    let mut on_rod = |world: &mut World, center: Vec3| -> Result<_> {
        let body = world.create_body(tumbled(random, center, 4.0))?;
        let rod = JointDesc::rod(None, body, 2.0).anchor(Vec3::ZERO).second_anchor(center);
        Ok((body, world.create_joint(rod)?))
    };
    let (_, upright) = on_rod(&mut world, Vec3::Y * 2.0)?;
    let (bob, hanging) = on_rod(&mut world, Quat::from_rotation_z(0.1) * Vec3::Y * -2.0)?;
    run_for(&mut world, 0.5)?;
    context.near("length upright", world.joint(upright)?.position(), 2.0, 0.002);
    let force = world.joint(upright)?.reaction().force;
    context.near_vector("force upright", force, Vec3::Y * 4.0 * GRAVITY, 0.4);
    let period = period_of(&mut world, 6.0, |world| Ok(center_of(world, bob)?.x))?;
    let exact = TAU * (2.0 / GRAVITY).sqrt();
    context.near("period", period, exact, 0.02 * exact);
    context.near("length hanging", world.joint(hanging)?.position(), 2.0, 0.002);
    Ok(())
}

fn rope(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let body = world.create_body(tumbled(&mut Random::new(4), Vec3::Y * 0.5, 4.0))?;
    let rope = JointDesc::rope(None, body, 2.0).anchor(Vec3::ZERO).second_anchor(Vec3::Y * 0.5);
    let rope = world.create_joint(rope)?;
    run_for(&mut world, 0.5)?;
    context.near("speed while slack", velocity_of(&world, body)?.y, -0.5 * GRAVITY, 0.001);
    context.at_most("force while slack", world.joint(rope)?.reaction().force.length(), 0.01);
    run_for(&mut world, 2.0)?;
    context.near("height when taut", center_of(&world, body)?.y, -2.0, 0.005);

    let body = world.create_body(tumbled(&mut Random::new(4), Vec3::ZERO, 4.0))?;
    world.create_joint(
        JointDesc::rope(None, body, 2.0)
            .frames(Vec3::ZERO, world.body(body)?.mass_properties().center_of_mass),
    )?;
    let ball = add_ball(&mut world, 0.2, Vec3::ZERO)?;
    world.create_joint(JointDesc::rope(None, ball, 2.0))?;
    run_for(&mut world, 2.0)?;
    for (name, body) in [("a tumbled body", body), ("a ball", ball)] {
        context.near(
            format!("height of {name} that began at the anchor"),
            center_of(&world, body)?.y,
            -2.0,
            0.005,
        );
    }
    Ok(())
}

fn range(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let random = &mut Random::new(5);
    let line = random.direction();
    let post = add_post(&mut world, random)?;
    let body = world.create_body(tumbled(random, line * 1.5, 4.0).linear_velocity(-line))?;
    let joint = JointDesc::distance(post, body, Limit::new(1.0, 2.0));
    let joint = world.create_joint(joint.anchor(Vec3::ZERO).second_anchor(line * 1.5))?;
    run_for(&mut world, 0.25)?;
    context.near("speed between the ends", world.joint(joint)?.velocity(), -1.0, 0.001);
    for (pull, end) in [(-4.0, 1.0), (4.0, 2.0)] {
        for _ in 0..120 {
            let outward = center_of(&world, body)?.normalize();
            world.body_mut(body)?.apply_force(outward * pull * 4.0)?;
            world.step(DT)?;
        }
        context.near(
            format!("distance at the {end} m end"),
            center_of(&world, body)?.length(),
            end,
            0.005,
        );
    }
    Ok(())
}

fn chain(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let along = Quat::from_rotation_z(0.3) * Vec3::NEG_Y;
    let (mut links, mut joints) = (Vec::new(), Vec::new());
    for index in 0..20 {
        let top = along * 0.25 * index as f32;
        let link = dynamic_at(top + along * 0.125, block([0.06, 0.25, 0.06])?)
            .rotation(Quat::from_rotation_z(0.3))
            .mass(if index == 19 { 10.0 } else { 1.0 })
            .linear_damping(1.5)
            .angular_damping(1.5);
        let link = world.create_body(link)?;
        joints.push(world.create_joint(JointDesc::point(links.last().copied(), link).anchor(top))?);
        links.push(link);
    }
    run_for(&mut world, 10.0)?;
    let openings: Result<Vec<_>> = joints.iter().map(|&joint| opening(&world, joint)).collect();
    context.at_most("widest opening", largest(openings?), 0.02);
    let speeds = world.bodies().map(|link| link.linear_velocity().length());
    context.at_most("fastest link", largest(speeds), 0.05);
    context.near("the end's distance from plumb", position_of(&world, links[19])?.x, 0.0, 0.1);
    Ok(())
}

fn grab(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let random = &mut Random::new(6);
    let body = world.create_body(tumbled(random, Vec3::ZERO, 7.0).angular_damping(8.0))?;
    let grab = world.create_joint(JointDesc::grab(body, [0.1, 0.2, 0.0], Grab::default()))?;
    for step in 1..=60 {
        world.joint_mut(grab)?.set_target(Vec3::new(2.0, 1.0, -1.0) * step as f32 * DT)?;
        world.step(DT)?;
    }
    run_for(&mut world, 4.0)?;
    let sag = GRAVITY / (5.0 * TAU).powi(2);
    let held = world.joint(grab)?.world_frames()[1].position;
    context.near_vector("the grabbed point", held, Vec3::new(2.0, 1.0 - sag, -1.0), 0.002);

    let weak = Grab::default().max_force(0.5 * 7.0 * GRAVITY);
    world.joint_mut(grab)?.set_kind(JointKind::Grab(weak))?;
    run_for(&mut world, 0.5)?;
    context.near("speed when too weak", velocity_of(&world, body)?.y, -0.25 * GRAVITY, 0.1);
    Ok(())
}
