//! Ragdolls.

use super::rig::*;
use crate::prelude::*;

const RAGDOLLS: &[Capability] = &[Capability::SwingTwistJoints];

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "joint/humanoid",
        "The humanoid has the height and mass asked for, and at rest no part of it pushes another.",
        humanoid,
    )
    .needs(RAGDOLLS),
    Scenario::new(
        "joint/one_bone_put_to_sleep",
        "A bone that is put to sleep in a falling ragdoll is pulled along, and is where the world \
         and its queries say.",
        one_bone_asleep,
    )
    .needs(RAGDOLLS),
    Scenario::new(
        "joint/ragdoll_on_stairs",
        "A ragdoll dropped on stairs comes to rest within its limits, no joint open by 2 cm.",
        stairs,
    )
    .needs(RAGDOLLS),
    Scenario::new(
        "joint/ragdoll_follows_a_pose",
        "Motors bring a ragdoll that hangs by its pelvis to a pose, and relaxed it slumps.",
        posed,
    )
    .needs(RAGDOLLS),
    Scenario::new(
        "joint/refused_ragdolls",
        "A bad skeleton or pose is refused by name and changes nothing.",
        refused,
    )
    .needs(RAGDOLLS),
];

fn humanoid(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let ragdoll = world.create_ragdoll(&RagdollDesc::humanoid(1.5, 50.0)?.pose(Vec3::X * 3.0))?;
    let bounds = world.bodies().filter_map(|body| body.bounds()).reduce(|all, one| all.union(&one));
    let bounds = bounds.ok_or("it has no colliders")?;
    context.near("sole", bounds.min.y, 0.0, 0.001);
    context.near("crown", bounds.max.y, 1.5, 0.001);
    context.near("middle", bounds.center().x, 3.0, 0.001);
    context.near("mass", world.bodies().map(|body| body.mass()).sum::<f32>(), 50.0, 0.001);
    let before: Vec<_> = world.bodies().map(|body| body.position()).collect();
    run_for(&mut world, 0.5)?;
    let moves = world.bodies().zip(before).map(|(body, before)| body.position().distance(before));
    context.at_most("furthest movement", largest(moves), 0.001);
    world.remove_ragdoll(&ragdoll)?;
    context.equal("objects left", world.body_count() + world.joint_count(), 0);
    Ok(())
}

fn one_bone_asleep(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let ragdoll = world.create_ragdoll(&RagdollDesc::humanoid(1.8, 80.0)?)?;
    let bone = ragdoll.bodies[3];
    run_steps(&mut world, 5)?;
    world.body_mut(bone)?.set_sleeping(true)?;
    run_for(&mut world, 1.0)?;
    let openings = ragdoll.joints.iter().flatten().map(|&joint| opening(&world, joint));
    context.at_most("widest opening", largest(openings.collect::<Result<Vec<_>>>()?), 0.02);
    context.at_least("falling speed of the bone", -velocity_of(&world, bone)?.y, 0.9 * GRAVITY);
    let found = world.overlap_point(position_of(&world, bone)?, &QueryFilter::default())?;
    context
        .is_true("a query finds it", found.iter().any(|found| found.target.body() == Some(bone)));
    Ok(())
}

fn stairs(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    for step in 0..8 {
        let height = 0.18 * (8 - step) as f32;
        world.create_body(fixed_at(
            [0.0, 0.5 * height, 0.3 * step as f32],
            block([6.0, height, 0.3])?,
        ))?;
    }
    let place = Pose::new([0.0, 1.8, 0.2], Quat::from_rotation_x(0.6) * Quat::from_rotation_y(0.4));
    let ragdoll = world.create_ragdoll(&RagdollDesc::humanoid(1.8, 80.0)?.pose(place))?;
    // How long it tumbles and slides is chance, so it gets far more than the usual 3 s.
    run_for(&mut world, 30.0)?;
    let (mut widest, mut beyond) = (0.0, 0.0);
    for joint in world.joints() {
        widest = largest([widest, opening(&world, joint.id())?]);
        let (limit, swing) = match joint.kind() {
            JointKind::Hinge(freedom) => (freedom.limit, Some(0.0)),
            JointKind::SwingTwist(ball) => (ball.twist, ball.swing),
            _ => (None, None),
        };
        let (limit, swing) = limit.zip(swing).ok_or("a joint has no limits")?;
        beyond = largest([
            beyond,
            limit.min - joint.position(),
            joint.position() - limit.max,
            joint.swing() - swing,
        ]);
    }
    context.at_most("widest opening", widest, 0.02);
    context.at_most("furthest beyond a limit, in degrees", beyond / DEGREE, 3.0);
    context.equal("bodies awake", world.awake_bodies().count(), 0);
    context.at_least("height of the pelvis", position_of(&world, ragdoll.bodies[0])?.y, 0.1);
    Ok(())
}

fn posed(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let mut desc = RagdollDesc::humanoid(1.8, 80.0)?;
    desc.bones[0].body.kind = BodyKind::Kinematic;
    let ragdoll = world.create_ragdoll(&desc)?;
    let mut pose = vec![Quat::IDENTITY; desc.bones.len()];
    let raised = Quat::from_rotation_z(0.6);
    let turns = [
        ("upperArmLeft", raised),
        ("forearmLeft", raised * Quat::from_rotation_y(-1.0)),
        ("thighRight", Quat::from_rotation_x(-1.0)),
        ("head", Quat::from_rotation_y(0.5)),
    ];
    for (name, rotation) in turns {
        pose[desc.find(name).ok_or("no such bone")?] = rotation;
    }
    let worst_miss = |world: &World| -> Result<f32> {
        let misses = ragdoll
            .bodies
            .iter()
            .zip(&pose)
            .map(|(&body, &rotation)| Ok(turn_between(world.body(body)?.rotation(), rotation)));
        Ok(largest(misses.collect::<Result<Vec<_>>>()?) / DEGREE)
    };
    // At 6 Hz a level limb sags by about g / (l ω²), which is under 1.5° at each joint.
    world.drive_ragdoll(&ragdoll, &pose, Spring::new(6.0, 1.0), Some(300.0))?;
    run_for(&mut world, 2.0)?;
    context.at_most("worst miss, in degrees", worst_miss(&world)?, 4.0);
    world.relax_ragdoll(&ragdoll)?;
    run_for(&mut world, 1.0)?;
    context.at_least("worst miss once relaxed", worst_miss(&world)?, 45.0);
    Ok(())
}

fn refused(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let good = RagdollDesc::humanoid(1.8, 80.0)?;
    let ragdoll = world.create_ragdoll(&good)?;
    let (hash, bone) = (world.state_hash(), || BoneDesc::new("tail", BodyDesc::dynamic()));
    context.is_error("a height of zero", RagdollDesc::humanoid(0.0, 80.0), &["height", "0"]);
    let cases = [
        ("its own parent", bone().parent(12), "bones[12].parent"),
        ("a zero axis", bone().parent(0).axis(Vec3::ZERO), "bones[12].axis"),
        (
            "a gear for a joint",
            bone().parent(0).joint(JointKind::Gear { ratio: 1.0 }),
            "bones[12].joint",
        ),
    ];
    for (name, bone, word) in cases {
        context.is_error(name, world.create_ragdoll(&good.clone().bone(bone)), &[word]);
    }
    let mut pose = [Quat::IDENTITY; 12];
    context.is_error(
        "a short pose",
        world.drive_ragdoll(&ragdoll, &pose[1..], Spring::default(), None),
        &["rotations", "12"],
    );
    pose[11] = Quat::NAN;
    context.is_error(
        "a NaN pose",
        world.drive_ragdoll(&ragdoll, &pose, Spring::default(), None),
        &["rotations", "NaN"],
    );
    context.is_true("the world is unchanged", world.state_hash() == hash);
    Ok(())
}
