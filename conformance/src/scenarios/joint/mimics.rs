//! Mimic joints and tendons.

use anyphys::{Mimic, Tendon};

use super::articulation::{door, on_post};
use super::rig::*;
use crate::prelude::*;

const MIMICS: &[Capability] = &[Capability::MimicJoints];
const TENDONS: &[Capability] = &[Capability::Tendons];

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new("joint/mimic", "A follower keeps its ratio and offset, and adds r² I to its leader's inertia.", mimic).needs(MIMICS),
    Scenario::new("joint/mimic_carries_a_load", "A slider that mimics a hinge hangs on it as on a winch: the hinge's spring gives by m g r over its stiffness.", winch).needs(MIMICS),
    Scenario::new("joint/mimic_on_a_turning_parent", "A follower counts from its own parent, through whole turns, and a free tree keeps its momentum.", turning_parent).needs(MIMICS),
    Scenario::new("joint/mimic_outlasts_changes", "A follower keeps its place after a teleport, a new mass, disabling, a snapshot and sleep.", outlasts_changes).needs(MIMICS),
    Scenario::new("joint/mimic_rolls_back", "From a checkpoint a tree with a mimic joint gives the same bits, also after it was moved or removed.", rolls_back).needs(&[Capability::MimicJoints, Capability::ExactCheckpoints]),
    Scenario::new("joint/mimics_on_two_threads", "A tree large enough for a solver to share out keeps its mimic joints, with the same bits on two threads as on one.", on_two_threads).needs(&[Capability::MimicJoints, Capability::ParallelStep]).threaded(),
    Scenario::new("joint/tendon", "A tendon stretches by force over stiffness, and passes a load on by its weights.", tendon).needs(TENDONS),
    Scenario::new("joint/tendon_without_a_spring", "A tendon with only a damper lets a weight sink at m g over its damping, and one with neither lets it fall.", without_a_spring).needs(TENDONS),
];

fn mimic(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let random = &mut Random::new(7);
    let axes = [random.direction(), random.direction()];
    let desc = axes
        .iter()
        .fold(on_post(random), |desc, &axis| desc.link(door(random, axis, Freedom::FREE)));
    let id = world.create_articulation(desc.mimic(Mimic::new(0, 1, -2.0).offset(0.3)))?;
    let links = world.articulation(id)?.links().to_vec();
    let inertia = inertia_about(&world, links[0], Vec3::ZERO, axes[0])?
        + 4.0 * inertia_about(&world, links[1], Vec3::ZERO, axes[1])?;
    for _ in 0..60 {
        world.articulation_mut(id)?.apply_joint_effort(0, 10.0)?;
        world.step(DT)?;
    }
    let view = world.articulation(id)?;
    context.near("the leader's speed", view.joint_velocities()[0], 10.0 / inertia, 0.2 / inertia);
    context.near(
        "the follower's position",
        view.joint_positions()[1],
        0.3 - 2.0 * view.joint_positions()[0],
        0.002,
    );
    Ok(())
}

fn winch(context: &mut Context) -> Result {
    let (mass, radius, stiffness) = (20.0, 0.2, 200.0);
    let mut world = context.world()?;
    let random = &mut Random::new(10);
    let sprung = Motor::to_position(0.0, Spring::from_stiffness(stiffness, 40.0));
    let load = LinkDesc::slider(None, tumbled(random, Vec3::X * 2.0, mass), Freedom::FREE);
    let desc = on_post(random)
        .link(door(random, Vec3::Y, Freedom::FREE.motor(sprung)))
        .link(load.axis(Vec3::NEG_Y))
        .mimic(Mimic::new(0, 1, radius));
    let id = world.create_articulation(desc)?;
    run_for(&mut world, 3.0)?;
    let exact = mass * GRAVITY * radius / stiffness;
    let view = world.articulation(id)?;
    context.near("the winch's angle", view.joint_positions()[0], exact, 0.03 * exact);
    context.near("the load's drop", view.joint_positions()[1], exact * radius, 0.002);
    Ok(())
}

/// A wheel on `root`, and on that wheel another that turns twice as fast, plus 0.3 rad.
fn two_wheels(random: &mut Random, root: BodyDesc, leader: Freedom) -> ArticulationDesc {
    let mut wheel = |parent: Option<u32>, place: Vec3, freedom| {
        let body = tumbled(random, place, 2.0).can_sleep(true);
        LinkDesc::hinge(parent, body, freedom).anchor(place).axis(random.direction())
    };
    ArticulationDesc::new(root)
        .link(wheel(None, Vec3::X * 0.3, leader))
        .link(wheel(Some(0), Vec3::X * 0.5, Freedom::FREE))
        .mimic(Mimic::new(0, 1, 2.0).offset(0.3))
}

/// How far the second of [`two_wheels`] is from where the first puts it, in radians.
fn slip(world: &World, id: ArticulationId) -> Result<f32> {
    let view = world.articulation(id)?;
    Ok((view.joint_positions()[1] - 2.0 * view.joint_positions()[0] - 0.3).abs())
}

fn turning_parent(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let random = &mut Random::new(11);
    let root = tumbled(random, Vec3::ZERO, 20.0);
    let driven = Freedom::FREE.motor(Motor::at_velocity(2.0));
    let id = world.create_articulation(two_wheels(random, root, driven))?;
    let mut worst = 0.0;
    for _ in 0..240 {
        world.step(DT)?;
        worst = largest([worst, slip(&world, id)?]);
    }
    context.near("the leader's angle", world.articulation(id)?.joint_positions()[0], 8.0, 0.16);
    context.at_most("largest slip", worst, DEGREE);
    let momentum: Vec3 = world.bodies().map(|body| body.linear_velocity() * body.mass()).sum();
    context.near_vector("velocity of the centre of mass", momentum / 24.0, Vec3::ZERO, 0.01);
    Ok(())
}

fn outlasts_changes(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let wheels = two_wheels(&mut Random::new(12), BodyDesc::fixed(), Freedom::FREE);
    let id = world.create_articulation(wheels)?;
    let links = world.articulation(id)?.links().to_vec();
    let turn = |context: &mut Context, world: &mut World, after: &str| -> Result {
        let goal = world.articulation(id)?.joint_positions()[0] + 1.0;
        let motor = Motor::to_position(goal, Spring::new(3.0, 1.0));
        world.articulation_mut(id)?.set_motor(0, Some(motor))?;
        run_for(world, 2.0)?;
        let follower = world.articulation(id)?.joint_positions()[1];
        context.near(format!("the follower after {after}"), follower, 2.0 * goal + 0.3, 0.05);
        Ok(())
    };
    world.articulation_mut(id)?.set_joint_positions(&[20.0, 0.0])?;
    turn(context, &mut world, "a teleport")?;
    world.body_mut(links[1])?.set_mass(Some(3.0))?;
    turn(context, &mut world, "a new mass")?;
    world.articulation_mut(id)?.set_enabled(false)?;
    world.step(DT)?;
    world.articulation_mut(id)?.set_enabled(true)?;
    turn(context, &mut world, "disabling")?;
    let mut world = context.subject().open(&world.snapshot())?;
    turn(context, &mut world, "a snapshot")?;
    run_for(&mut world, 3.0)?;
    context.is_true("the follower sleeps", world.body(links[1])?.is_sleeping());
    turn(context, &mut world, "sleep")?;
    world.remove_articulation(id)?;
    world.step(DT)?;
    context.equal("bodies left", world.body_count(), 0);
    Ok(())
}

fn rolls_back(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().require(Capability::ExactCheckpoints))?;
    let driven = Freedom::FREE.motor(Motor::at_velocity(5.0));
    let id =
        world.create_articulation(two_wheels(&mut Random::new(13), BodyDesc::fixed(), driven))?;
    run_steps(&mut world, 90)?;
    let checkpoint = world.checkpoint()?;
    run_steps(&mut world, 90)?;
    let expected = world.state_hash();
    for change in ["running on", "a teleport", "removal"] {
        match change {
            "a teleport" => world.articulation_mut(id)?.set_joint_positions(&[-3.0, 0.0])?,
            "removal" => world.remove_articulation(id)?,
            _ => {}
        }
        world.step(DT)?;
        world.restore(&checkpoint)?;
        run_steps(&mut world, 90)?;
        context.is_true(format!("the same bits after {change}"), world.state_hash() == expected);
    }
    context.at_most("slip", slip(&world, id)?, DEGREE);
    Ok(())
}

fn on_two_threads(context: &mut Context) -> Result {
    let mut runs = Vec::new();
    for threads in [1, 2] {
        let mut world = context.world_with(context.desc().threads(threads))?;
        add_floor(&mut world)?;
        // A beam on 40 wheels, each pair of them on one axle.
        let beam = dynamic_at([0.0, 0.3, 0.0], block([0.5, 0.1, 10.0])?);
        let mut desc = ArticulationDesc::new(beam.linear_velocity(Vec3::Z)).self_collision(false);
        for axle in 0..20 {
            for side in [-0.5, 0.5] {
                let place = Vec3::new(side, 0.2, axle as f32 * 0.5 - 4.75);
                let wheel = LinkDesc::hinge(None, dynamic_at(place, ball(0.2)?), Freedom::FREE);
                desc = desc.link(wheel.anchor(place).axis(Vec3::X));
            }
            desc = desc.mimic(Mimic::new(2 * axle, 2 * axle + 1, 1.0));
        }
        let id = world.create_articulation(desc)?;
        // Cubes on top bring the island above the size at which engines split it.
        for place in (0..40u8).map(|index| [0.0, 0.45, f32::from(index) * 0.24 - 4.7]) {
            world.create_body(dynamic_at(place, cube(0.2)?).linear_velocity(Vec3::Z))?;
        }
        run_steps(&mut world, 30)?;
        let angles = world.articulation(id)?.joint_positions().to_vec();
        let slips = angles.chunks(2).map(|pair| (pair[0] - pair[1]).abs());
        context.at_most(format!("largest slip on {threads} threads"), largest(slips), DEGREE);
        context.at_least(format!("a wheel's turn on {threads} threads"), angles[0], 1.0);
        runs.push(world.state_hash());
    }
    context.is_true("the same bits", runs[0] == runs[1]);
    Ok(())
}

fn tendon(context: &mut Context) -> Result {
    // Two weights on one spring: the lighter lies on its limit, and the heavier stretches it.
    let mut world = context.world()?;
    let random = &mut Random::new(8);
    let mut weight = |mass, limit| {
        LinkDesc::slider(None, tumbled(random, Vec3::ZERO, mass), limit).axis(Vec3::NEG_Y)
    };
    let desc = ArticulationDesc::default()
        .link(weight(1.0, Freedom::limited(-0.1, 1.0)))
        .link(weight(4.0, Freedom::FREE))
        .tendon(Tendon::new(200.0, 40.0).term(0, 1.0).term(1, 2.0).rest_length(0.3));
    let id = world.create_articulation(desc)?;
    run_for(&mut world, 3.0)?;
    let positions = world.articulation(id)?.joint_positions().to_vec();
    let stretch = 4.0 * GRAVITY / 2.0 / 200.0;
    context.near("the lighter weight", positions[0], -0.1, 0.002);
    context.near("stretch", positions[0] + 2.0 * positions[1] - 0.3, stretch, 0.05 * stretch);

    // A finger of two bones, each on a spring of its own, bends in the ratio of the weights.
    let mut world = context.weightless_world()?;
    let sprung = Freedom::FREE.motor(Motor::to_position(0.0, Spring::from_stiffness(100.0, 15.0)));
    let mut bone = |parent: Option<u32>, x: f32| {
        LinkDesc::hinge(parent, tumbled(random, Vec3::X * (x + 0.2), 1.0), sprung)
            .anchor(Vec3::X * x)
            .axis(Vec3::Z)
    };
    let desc = ArticulationDesc::default().link(bone(None, 0.0)).link(bone(Some(0), 0.4));
    let id = world.create_articulation(
        desc.tendon(Tendon::new(100.0, 0.0).term(0, 1.0).term(1, 2.0).rest_length(1.2)),
    )?;
    run_for(&mut world, 3.0)?;
    for (link, exact) in [0.2, 0.4].into_iter().enumerate() {
        context.near(
            format!("bend of bone {link}"),
            world.articulation(id)?.joint_positions()[link],
            exact,
            0.03 * exact,
        );
    }
    Ok(())
}

fn without_a_spring(context: &mut Context) -> Result {
    for (damping, exact) in [(40.0, 2.0 * GRAVITY / 40.0), (0.0, GRAVITY)] {
        let mut world = context.world()?;
        let weight = tumbled(&mut Random::new(14), Vec3::ZERO, 2.0);
        let desc = ArticulationDesc::default()
            .link(LinkDesc::slider(None, weight, Freedom::FREE).axis(Vec3::NEG_Y))
            .tendon(Tendon::new(0.0, damping).term(0, 1.0));
        let id = world.create_articulation(desc)?;
        run_for(&mut world, 1.0)?;
        let start = world.articulation(id)?.joint_positions()[0];
        world.step(DT)?;
        let speed = (world.articulation(id)?.joint_positions()[0] - start) / DT;
        context.near(format!("speed with a damper of {damping} N·s/m"), speed, exact, 0.05 * exact);
    }
    Ok(())
}
