//! The force and torque that a joint reports.

use anyphys::{PhysXSolver, PhysXTuning};

use super::rig::*;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "joint/reaction_hanging",
        "A hanging body's joint carries its weight, with any substeps, either way round, and asleep.",
        hanging,
    ),
    Scenario::new(
        "joint/reaction_cantilever",
        "A joint that holds a body out reports the weight and its moment, one alone or many together.",
        cantilever,
    ),
    Scenario::new(
        "joint/reaction_of_limit_and_motor",
        "The torque of a limit, a motor or friction that holds a hinge is part of its reaction.",
        held,
    ),
    Scenario::new(
        "joint/reaction_centripetal",
        "A body that circles a joint is pulled by m ω² r.",
        centripetal,
    ),
    Scenario::new(
        "joint/reaction_in_a_chain",
        "Each joint of a hanging chain carries what hangs below it.",
        chain,
    ),
    Scenario::new(
        "joint/reaction_to_a_blow",
        "The reaction in the step that stops a body is its momentum over the step.",
        blow,
    ),
];

fn hanging(context: &mut Context) -> Result {
    let weight = Vec3::Y * 6.4 * GRAVITY;
    for substeps in [1, 4] {
        let mut world = context.world_with(context.desc().substeps(substeps))?;
        let random = &mut Random::new(1);
        let post = add_post(&mut world, random)?;
        let [below, other] =
            [0; 2].map(|_| world.create_body(tumbled(random, Vec3::NEG_Y, 6.4).can_sleep(true)));
        let (below, other) = (below?, other?);
        let joint = world.create_joint(JointDesc::point(post, below).anchor(Vec3::ZERO))?;
        let reversed = world.create_joint(JointDesc::point(other, post).anchor(Vec3::ZERO))?;
        context.equal(
            format!("force before a step of {substeps}"),
            world.joint(joint)?.reaction().force.length(),
            0.0,
        );
        run_steps(&mut world, 10)?;
        let reaction = world.joint(joint)?.reaction();
        context.near_vector(
            format!("force with {substeps} substeps"),
            reaction.force,
            weight,
            0.628,
        );
        context.near_vector(
            format!("torque with {substeps} substeps"),
            reaction.torque,
            Vec3::ZERO,
            0.1,
        );
        context.near_vector(
            format!("force on the post with {substeps}"),
            world.joint(reversed)?.reaction().force,
            -weight,
            0.628,
        );
        run_for(&mut world, 3.0)?;
        world.step(0.004)?;
        context.is_true(format!("it sleeps with {substeps}"), world.body(below)?.is_sleeping());
        context.near_vector(
            format!("force asleep with {substeps}"),
            world.joint(joint)?.reaction().force,
            weight,
            0.628,
        );
    }
    Ok(())
}

fn cantilever(context: &mut Context) -> Result {
    let other_solver = context.desc().physx(PhysXTuning::default().solver(PhysXSolver::Pgs));
    let cases =
        [("one", 1, context.desc()), ("many", 70, context.desc()), ("retuned", 5, other_solver)];
    for (case, count, desc) in cases {
        // The hinge and the slider are upright and level in turn, so that neither can move.
        let kinds = [
            (JointKind::Fixed, Vec3::Z),
            (JointKind::Hinge(Freedom::FREE), Vec3::Y),
            (JointKind::Slider(Freedom::FREE), Vec3::X),
        ];
        for (kind, axis) in kinds {
            let mut world = context.world_with(desc.clone())?;
            let random = &mut Random::new(2);
            let mut joints = Vec::new();
            for _ in 0..count {
                let arm = random.direction() * 0.6;
                let body = world.create_body(tumbled(random, arm, 5.0))?;
                let joint = JointDesc::new(None, body, kind.clone()).anchor(Vec3::ZERO).axis(axis);
                joints.push((world.create_joint(joint)?, arm));
            }
            run_steps(&mut world, 20)?;
            let weight = Vec3::Y * 5.0 * GRAVITY;
            let (mut force, mut torque) = (0.0, 0.0);
            for (joint, arm) in joints {
                let reaction = world.joint(joint)?.reaction();
                force = largest([force, reaction.force.distance(weight)]);
                torque = largest([torque, reaction.torque.distance(arm.cross(weight))]);
            }
            context.at_most(
                format!("force error, {}, {case}", kind.name()),
                force,
                0.01 * weight.y,
            );
            context.at_most(
                format!("torque error, {}, {case}", kind.name()),
                torque,
                0.01 * weight.y * 0.6,
            );
        }
    }
    Ok(())
}

fn held(context: &mut Context) -> Result {
    let cases = [
        ("a limit", Freedom::limited(0.0, 1.0)),
        ("a velocity motor", Freedom::FREE.motor(Motor::at_velocity(0.0))),
        ("a position motor", Freedom::FREE.motor(Motor::to_position(0.0, Spring::new(3.0, 1.0)))),
        ("friction", Freedom::FREE.friction(50.0)),
    ];
    for (name, freedom) in cases {
        let mut world = context.world()?;
        let body = world.create_body(tumbled(&mut Random::new(3), Vec3::X * 0.5, 4.0))?;
        let joint = world
            .create_joint(JointDesc::hinge(None, body, freedom).anchor(Vec3::ZERO).axis(Vec3::Z))?;
        run_for(&mut world, 1.0)?;
        let (reaction, weight) = (world.joint(joint)?.reaction(), Vec3::Y * 4.0 * GRAVITY);
        context.near_vector(format!("force with {name}"), reaction.force, weight, 0.4);
        let moment = center_of(&world, body)?.cross(weight);
        context.near_vector(format!("torque with {name}"), reaction.torque, moment, 0.2);
    }
    Ok(())
}

fn centripetal(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let body = BodyDesc::dynamic().position(Vec3::X).mass(3.0).inertia([0.2; 3]);
    let body =
        world.create_body(body.linear_velocity(Vec3::Y * 2.0).angular_velocity(Vec3::Z * 2.0))?;
    let joint = world.create_joint(JointDesc::point(None, body).anchor(Vec3::ZERO))?;
    run_steps(&mut world, 20)?;
    let (reaction, spin) = (world.joint(joint)?.reaction(), spin_of(&world, body)?.z);
    let inward = reaction.force.dot(-center_of(&world, body)?);
    context.near("spin", spin, 2.0, 0.04);
    context.near("inward force", inward, 3.0 * spin * spin, 0.24);
    Ok(())
}

fn chain(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let random = &mut Random::new(4);
    let (mut last, mut joints) = (None, Vec::new());
    for (depth, mass) in [(0.0, 3.0), (1.0, 1.0), (2.0, 2.0)] {
        let body = world.create_body(tumbled(random, Vec3::NEG_Y * (depth + 0.5), mass))?;
        joints.push(world.create_joint(JointDesc::point(last, body).anchor(Vec3::NEG_Y * depth))?);
        last = Some(body);
    }
    run_for(&mut world, 1.0)?;
    for (joint, mass) in joints.into_iter().zip([6.0, 3.0, 2.0]) {
        let (force, weight) = (world.joint(joint)?.reaction().force, mass * GRAVITY);
        context.near_vector(
            format!("force above {mass} kg"),
            force,
            Vec3::Y * weight,
            0.01 * weight,
        );
    }
    Ok(())
}

fn blow(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let (arm, impulse) = (Vec3::new(0.3, 0.1, 0.0), Vec3::new(1.0, -2.0, 0.5));
    let body = world.create_body(tumbled(&mut Random::new(5), arm, 4.0))?;
    let joint = world.create_joint(JointDesc::fixed(None, body).anchor(Vec3::ZERO))?;
    run_steps(&mut world, 2)?;
    world.body_mut(body)?.apply_impulse(impulse)?;
    world.step(DT)?;
    let (reaction, force) = (world.joint(joint)?.reaction(), -impulse / DT);
    context.near_vector("force", reaction.force, force, 0.03 * force.length());
    context.near_vector(
        "torque",
        reaction.torque,
        arm.cross(force),
        0.03 * arm.cross(force).length(),
    );
    Ok(())
}
