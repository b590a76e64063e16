//! The dynamics of articulations.

use std::f32::consts::TAU;

use super::rig::*;
use crate::prelude::*;

const TREES: &[Capability] = &[Capability::Articulations];

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new("joint/articulation_pendulum", "A link and one welded to it swing with the period 2π √(I / m g l), undamped.", pendulum).needs(TREES),
    Scenario::new("joint/arm_holds_a_pose", "A six-link arm holds a 5 kg load, each joint off its target by torque over stiffness.", arm).needs(TREES),
    Scenario::new("joint/articulation_limits", "A link's motor turns it into limits anywhere on the circle, and slides it to its ends.", limits).needs(TREES),
    Scenario::new("joint/articulation_efforts", "A motor's largest torque, friction and a joint effort each change a link's spin by τ t / I.", efforts).needs(TREES),
    Scenario::new("joint/articulation_counts_turns", "A link without a limit is driven through whole turns, and counts them.", turns).needs(TREES),
    Scenario::new("joint/articulation_free_base", "A free articulation keeps its momentum while its motors work, and falls at g.", free_base).needs(TREES),
    Scenario::new("joint/slender_arm_moves_a_load", "An arm of slender links on 8 Hz motors carries a load to a pose, where it sags by under 1°.", slender_arm).needs(TREES),
    Scenario::new("joint/links_beyond_their_limits", "Light links on long arms that start far beyond their limits come back within them, and stay in the world.", beyond_limits).needs(TREES),
];

/// A fixed root at a random pose.
pub(super) fn on_post(random: &mut Random) -> ArticulationDesc {
    ArticulationDesc::new(tumbled(random, Vec3::ZERO, 1.0).kind(BodyKind::Fixed))
}

/// A 5 kg link on the root with its centre of mass 0.5 m from an axis through the origin.
pub(super) fn door(random: &mut Random, axis: Vec3, freedom: Freedom) -> LinkDesc {
    let body = tumbled(random, axis.any_orthonormal_vector() * 0.5, 5.0);
    LinkDesc::hinge(None, body, freedom).anchor(Vec3::ZERO).axis(axis)
}

fn pendulum(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let random = &mut Random::new(1);
    let upper = LinkDesc::hinge(None, tumbled(random, Vec3::NEG_Y * 0.5, 2.0), Freedom::FREE);
    let desc = on_post(random)
        .link(upper.anchor(Vec3::ZERO).axis(Vec3::Z).position(0.1))
        .link(LinkDesc::fixed(0, tumbled(random, Vec3::NEG_Y, 3.0)));
    let id = world.create_articulation(desc)?;
    let links = world.articulation(id)?.links().to_vec();
    let inertias = links.iter().map(|&link| inertia_about(&world, link, Vec3::ZERO, Vec3::Z));
    let exact = TAU * (inertias.sum::<Result<f32>>()? / (4.0 * GRAVITY)).sqrt();
    let period =
        period_of(&mut world, 6.0, |world| Ok(world.articulation(id)?.joint_positions()[0]))?;
    context.near("period", period, exact, 0.02 * exact);
    let view = world.articulation(id)?;
    let amplitude = view.joint_positions()[0].hypot(view.joint_velocities()[0] * exact / TAU);
    context.near("amplitude after three swings", amplitude, 0.1, 0.01);
    Ok(())
}

fn arm(context: &mut Context) -> Result {
    const STIFFNESS: f32 = 8_000.0;
    let axes = [Vec3::Y, Vec3::Z, Vec3::Z, Vec3::X, Vec3::Z, Vec3::Y];
    let targets = [0.6, 0.7, -1.0, 0.8, 0.5, -0.6];
    let mut world = context.world()?;
    let random = &mut Random::new(2);
    let mut desc = on_post(random);
    for (index, (axis, target)) in (0..).zip(axes.into_iter().zip(targets)) {
        let anchor = Vec3::X * 0.3 * index as f32;
        let motor = Motor::to_position(target, Spring::from_stiffness(STIFFNESS, 500.0));
        let body = tumbled(random, anchor + Vec3::X * 0.15, 4.0 - 0.5 * index as f32);
        let link = LinkDesc::hinge(
            u32::checked_sub(index, 1),
            body,
            Freedom::limited(-2.0, 2.0).motor(motor),
        );
        desc = desc.link(link.anchor(anchor).axis(axis).position(target));
    }
    let id = world.create_articulation(desc)?;
    let (desc, mut bodies) =
        (world.articulation(id)?.desc(), world.articulation(id)?.links().to_vec());
    let load = tumbled(random, center_of(&world, bodies[5])? - Vec3::Y * 0.2, 5.0);
    let load = world.create_body(load)?;
    world.create_joint(JointDesc::fixed(bodies[5], load))?;
    bodies.push(load);
    run_for(&mut world, 3.0)?;

    let mut widest = 0.0;
    for (index, link) in desc.links.iter().enumerate() {
        let [in_parent, own] = link.frames.ok_or("a link has no frames")?;
        let parent = if index == 0 { world.articulation(id)?.root() } else { bodies[index - 1] };
        let frame = world.body(bodies[index])?.pose() * own;
        widest = largest([
            widest,
            frame.position.distance((world.body(parent)?.pose() * in_parent).position),
        ]);
        let mut torque = 0.0;
        for &body in &bodies[index..] {
            let weight = Vec3::NEG_Y * world.body(body)?.mass() * GRAVITY;
            torque += (center_of(&world, body)? - frame.position)
                .cross(weight)
                .dot(frame.rotation * Vec3::X);
        }
        let position = world.articulation(id)?.joint_positions()[index];
        context.near(
            format!("angle of joint {index}"),
            position,
            targets[index] + torque / STIFFNESS,
            0.2 * DEGREE,
        );
    }
    context.at_most("widest opening", widest, 0.002);
    context.at_most("the load's speed", velocity_of(&world, load)?.length(), 0.05);
    Ok(())
}

fn limits(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let random = &mut Random::new(3);
    let ranges = [
        (0.0, 270.0 * DEGREE),
        (-175.0 * DEGREE, 175.0 * DEGREE),
        (30.0 * DEGREE, 60.0 * DEGREE),
        (0.2, 0.9),
    ];
    let mut desc = on_post(random);
    for (index, (min, max)) in ranges.into_iter().enumerate() {
        let axis = random.direction();
        let mut link = door(random, axis, Freedom::limited(min, max)).position(0.8);
        if index == 3 {
            link.joint = LinkJoint::Slider(Freedom::limited(min, max));
        }
        desc = desc.link(link);
    }
    let id = world.create_articulation(desc)?;
    for speed in [2.0, -2.0] {
        for link in 0..4 {
            world
                .articulation_mut(id)?
                .set_motor(link, Some(Motor::at_velocity(speed).max_effort(50.0)))?;
        }
        run_for(&mut world, 3.6)?;
        for (link, (min, max)) in ranges.into_iter().enumerate() {
            let (position, end) = (
                world.articulation(id)?.joint_positions()[link],
                if speed > 0.0 { max } else { min },
            );
            context.near(
                format!("link {link} at {speed} a second"),
                position,
                end,
                if link == 3 { 0.005 } else { DEGREE },
            );
        }
    }
    Ok(())
}

fn efforts(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let random = &mut Random::new(4);
    let motor = Freedom::FREE.motor(Motor::at_velocity(50.0).max_effort(3.0));
    // What acts on the joint, the effort applied to it, and the torque that is left.
    let cases = [
        ("a motor", motor, 0.0, 3.0),
        ("an effort", Freedom::FREE, -2.0, -2.0),
        ("an effort against friction", Freedom::FREE.friction(1.0), 3.0, 2.0),
        ("a motor against friction", motor.friction(1.0), 0.0, 2.0),
        ("too small an effort", Freedom::FREE.friction(3.0), 2.0, 0.0),
    ];
    let axis = random.direction();
    let desc =
        cases.iter().fold(on_post(random), |desc, case| desc.link(door(random, axis, case.1)));
    let id = world.create_articulation(desc)?;
    for _ in 0..60 {
        for (link, case) in (0..).zip(&cases) {
            world.articulation_mut(id)?.apply_joint_effort(link, case.2)?;
        }
        world.step(DT)?;
    }
    for (link, (name, _, _, torque)) in cases.into_iter().enumerate() {
        let body = world.articulation(id)?.links()[link];
        let exact = torque / inertia_about(&world, body, Vec3::ZERO, axis)?;
        context.near(format!("spin under {name}"), spin_of(&world, body)?.dot(axis), exact, 0.03);
        context.near(
            format!("joint speed under {name}"),
            world.articulation(id)?.joint_velocities()[link],
            exact,
            0.03,
        );
    }
    Ok(())
}

fn turns(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let random = &mut Random::new(5);
    let (axis, motor) = (random.direction(), Motor::to_position(2.5 * TAU, Spring::new(0.7, 1.0)));
    let id = world.create_articulation(on_post(random).link(door(
        random,
        axis,
        Freedom::FREE.motor(motor),
    )))?;
    let (link, mut turned) = (world.articulation(id)?.links()[0], 0.0);
    for _ in 0..300 {
        let before = world.body(link)?.rotation();
        world.step(DT)?;
        let turn = world.body(link)?.rotation() * before.inverse();
        turned += 2.0 * (turn.xyz().dot(axis) * turn.w.signum()).asin();
    }
    context.near("the body's turn", turned, 2.5 * TAU, DEGREE);
    context.near(
        "the joint position",
        world.articulation(id)?.joint_positions()[0],
        2.5 * TAU,
        DEGREE,
    );
    Ok(())
}

fn free_base(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let random = &mut Random::new(6);
    let toward =
        |position| Freedom::FREE.motor(Motor::to_position(position, Spring::new(1.0, 1.0)));
    let root = tumbled(random, Vec3::ZERO, 6.0).linear_velocity(Vec3::X).angular_velocity(Vec3::Y);
    let desc = ArticulationDesc::new(root)
        .link(
            LinkDesc::hinge(None, tumbled(random, Vec3::X * 0.6, 3.0), toward(1.0))
                .anchor(Vec3::X * 0.3)
                .axis(random.direction()),
        )
        .link(
            LinkDesc::slider(0, tumbled(random, Vec3::X, 1.0), toward(0.3))
                .axis(random.direction()),
        );
    let id = world.create_articulation(desc)?;
    let mean = |world: &World, of: fn(anyphys::Body<'_>) -> Vec3| {
        world.bodies().map(|body| of(body) * body.mass() / 10.0).sum::<Vec3>()
    };
    let (center, velocity) = (
        mean(&world, |body| body.world_center_of_mass()),
        mean(&world, |body| body.linear_velocity()),
    );
    context.near_vector("velocity at the start", velocity, Vec3::new(1.0, 0.0, -0.28), 1e-4);
    run_for(&mut world, 2.0)?;
    let fall = Vec3::NEG_Y * 2.0 * GRAVITY;
    context.near_vector(
        "velocity",
        mean(&world, |body| body.linear_velocity()),
        velocity + fall,
        0.03,
    );
    let drift = mean(&world, |body| body.world_center_of_mass()) - center - velocity * 2.0;
    context.near_vector("level drift of the centre of mass", drift.with_y(0.0), Vec3::ZERO, 0.05);
    context.near("the hinge's position", world.articulation(id)?.joint_positions()[0], 1.0, 0.05);
    Ok(())
}

fn slender_arm(context: &mut Context) -> Result {
    let links = [
        (Vec3::Y, 0.3),
        (Vec3::Z, 0.6),
        (Vec3::Z, 0.5),
        (Vec3::Y, 0.2),
        (Vec3::Z, 0.2),
        (Vec3::Y, 0.1),
    ];
    // The hand points down, so the wrist bears no moment.
    let pose = [1.57, -0.4, -0.9, 0.0, -1.84, 0.5];
    let mut world = context.world()?;
    let (mut desc, mut height) = (ArticulationDesc::default().self_collision(false), 0.0);
    for (index, (axis, length)) in (0_u32..).zip(links) {
        let body = dynamic_at([0.0, height + 0.5 * length, 0.0], block([0.16, length, 0.16])?);
        let link = LinkDesc::hinge(index.checked_sub(1), body, Freedom::FREE);
        desc = desc.link(link.anchor([0.0, height, 0.0]).axis(axis));
        height += length;
    }
    let load = dynamic_at([0.0, height + 0.1, 0.0], cube(0.2)?).mass(4.0);
    let id = world.create_articulation(desc.link(LinkDesc::fixed(5, load)))?;
    for step in 1..=180 {
        for (link, target) in (0..).zip(pose) {
            let motor =
                Motor::to_position(target * (step as f32 / 120.0).min(1.0), Spring::new(8.0, 1.0));
            world.articulation_mut(id)?.set_motor(link, Some(motor.max_effort(600.0)))?;
        }
        world.step(DT)?;
    }
    let view = world.articulation(id)?;
    let misses =
        view.joint_positions().iter().zip(pose).map(|(found, target)| (found - target).abs());
    context.at_most("worst miss, in degrees", largest(misses) / DEGREE, 1.0);
    Ok(())
}

fn beyond_limits(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let random = &mut Random::new(9);
    for place in (0..6u8).map(|index| Vec3::X * 40.0 * f32::from(index)) {
        let mut desc = ArticulationDesc::new(tumbled(random, place, 9.0)).self_collision(false);
        for _ in 0..2 {
            let [anchor, arm, axis] = [0; 3].map(|_| random.direction());
            let body = tumbled(random, place + (anchor + arm) * 2.0, 2.0);
            let link = LinkDesc::hinge(None, body, Freedom::limited(1.0, 1.5).friction(200.0));
            desc = desc.link(link.anchor(place + anchor * 2.0).axis(axis));
        }
        world.create_articulation(desc)?;
    }
    run_for(&mut world, 3.0)?;
    context.is_true("all are in the world", world.articulations().all(|one| one.is_enabled()));
    let angles = world.articulations().flat_map(|one| one.joint_positions().to_vec());
    context.at_most("farthest from the middle", largest(angles.map(|at| (at - 1.25).abs())), 0.3);
    Ok(())
}
