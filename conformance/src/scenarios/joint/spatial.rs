//! Joints in three dimensions: fixed, point, swing-twist and six degrees of freedom.

use super::rig::*;
use crate::prelude::*;

const SWING: &[Capability] = &[Capability::SwingTwistJoints];
const SIX: &[Capability] = &[Capability::SixDofJoints];

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "joint/satisfied_moves_nothing",
        "A joint of any kind that holds at creation leaves two bodies where they are.",
        satisfied,
    ),
    Scenario::new("joint/fixed", "Two welded bodies move as one, and keep their momentum.", fixed),
    Scenario::new("joint/point", "A ball joint keeps its point and passes no torque.", point),
    Scenario::new(
        "joint/cone",
        "A cone stops a swing at its angle in every direction, and leaves the twist free.",
        cone,
    )
    .needs(SWING),
    Scenario::new(
        "joint/twist_limit",
        "A twist stops at each end of a range that need not hold zero, also when swung.",
        twist,
    )
    .needs(SWING),
    Scenario::new(
        "joint/rotation_motor",
        "A rotation motor reaches any rotation within the limits, and stops at them.",
        rotation_motor,
    )
    .needs(SWING),
    Scenario::new(
        "joint/six_dof_axes",
        "Each degree of freedom moves to its limits while the other five stay locked.",
        axes,
    )
    .needs(SIX),
    Scenario::new(
        "joint/six_dof_motors",
        "Six position motors bring a body to the pose that they name.",
        six_motors,
    )
    .needs(SIX),
    Scenario::new(
        "joint/six_dof_universal",
        "With one rotation locked, the other two swing to their limits without a twist.",
        universal,
    )
    .needs(SIX),
];

fn satisfied(context: &mut Context) -> Result {
    let still = Freedom::limited(-1.0, 2.0).motor(Motor::to_position(0.0, Spring::default()));
    let shoulder = SwingTwist::default().swing(0.5).twist(Limit::new(-0.1, 2.0));
    let kinds = [
        JointKind::Fixed,
        JointKind::Point,
        JointKind::Hinge(still),
        JointKind::Slider(still),
        JointKind::SwingTwist(shoulder.motor(RotationMotor::default())),
        JointKind::SixDof(Box::new(SixDof::default().with(JointAxis::RotationZ, still))),
        JointKind::Grab(Grab::default()),
    ];
    let random = &mut Random::new(1);
    for kind in kinds {
        let (mut world, name) = (context.weightless_world()?, kind.name());
        for _ in 0..6 {
            let center = random.vector(-5.0..5.0);
            let first = world.create_body(tumbled(random, center + 0.3, 2.0))?;
            let second = world.create_body(tumbled(random, center - 0.3, 5.0))?;
            let joint = JointDesc::new(first, second, kind.clone());
            world.create_joint(joint.anchor(center).axis(random.direction()))?;
        }
        let before: Vec<_> = world.bodies().map(|body| body.pose()).collect();
        run_for(&mut world, 0.5)?;
        let moves = world.bodies().zip(before).map(|(body, pose)| {
            body.position().distance(pose.position) + turn_between(body.rotation(), pose.rotation)
        });
        context.at_most(format!("movement of a {name} joint"), largest(moves), 0.001);
    }
    Ok(())
}

fn fixed(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let random = &mut Random::new(2);
    let first = world.create_body(tumbled(random, [0.4, 0.0, 0.0], 2.0))?;
    let second = world.create_body(tumbled(random, [-0.4, 0.1, 0.0], 6.0))?;
    world.create_joint(JointDesc::fixed(first, second).anchor([0.0, 0.2, 0.1]))?;
    let relative = |world: &World| -> Result<Pose> {
        Ok(world.body(first)?.pose().inverse() * world.body(second)?.pose())
    };
    let (before, impulse) = (relative(&world)?, Vec3::new(1.0, 4.0, -2.0));
    world.body_mut(first)?.apply_impulse(impulse)?;
    run_for(&mut world, 2.0)?;
    let after = relative(&world)?;
    context.near_vector("relative position", after.position, before.position, 0.002);
    context.at_most("relative turn", turn_between(after.rotation, before.rotation), 0.2 * DEGREE);
    let momentum = velocity_of(&world, first)? * 2.0 + velocity_of(&world, second)? * 6.0;
    context.near_vector("momentum", momentum, impulse, 0.005);
    context.at_least("spin", spin_of(&world, second)?.length(), 0.5);
    Ok(())
}

fn point(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let random = &mut Random::new(3);
    let spin = random.direction() * 3.0;
    let wheel = world.create_body(tumbled(random, Vec3::X, 4.0).angular_velocity(spin))?;
    world.create_joint(JointDesc::point(None, wheel).anchor(Vec3::X))?;
    let bob = world.create_body(tumbled(random, [0.5, 0.2, 0.3], 4.0))?;
    let joint = world.create_joint(JointDesc::point(None, bob).anchor(Vec3::ZERO))?;
    let (mut widest, mut lowest) = (0.0, 0.0_f32);
    for _ in 0..120 {
        world.step(DT)?;
        widest = largest([widest, opening(&world, joint)?]);
        lowest = lowest.min(center_of(&world, bob)?.y);
    }
    context.near_vector("spin of a body held at its centre", spin_of(&world, wheel)?, spin, 0.01);
    context.at_most("widest opening of a swinging one", widest, 0.01);
    context.at_most("its lowest height", lowest, -0.5);
    Ok(())
}

/// A damped body on a joint to a post at the origin, with its centre of mass along the joint's axis.
/// Returns the rotation of the first frame too.
fn add_limb(world: &mut World, seed: u64, kind: JointKind) -> Result<(BodyId, JointId, Quat)> {
    let random = &mut Random::new(seed);
    let axis = random.direction();
    let post = add_post(world, random)?;
    let body = tumbled(random, axis * 0.3, 3.0).linear_damping(4.0).angular_damping(4.0);
    let body = world.create_body(body)?;
    let joint =
        world.create_joint(JointDesc::new(post, body, kind).anchor(Vec3::ZERO).axis(axis))?;
    Ok((body, joint, world.joint(joint)?.world_frames()[0].rotation))
}

fn load(world: &mut World, body: BodyId, force: Vec3, torque: Vec3, seconds: f32) -> Result {
    for _ in 0..(seconds / DT) as u32 {
        world.body_mut(body)?.apply_force(force)?;
        world.body_mut(body)?.apply_torque(torque)?;
        world.step(DT)?;
    }
    Ok(())
}

fn cone(context: &mut Context) -> Result {
    for (seed, (angle, heading)) in (0..).zip([(20.0, 0.0), (45.0, 0.8), (60.0, 2.5), (110.0, 4.0)])
    {
        let mut world = context.weightless_world()?;
        let kind = JointKind::SwingTwist(SwingTwist::default().swing(angle * DEGREE));
        let (body, joint, frame) = add_limb(&mut world, seed, kind)?;
        // Toward a point 40° beyond the rim.
        let toward =
            frame * Quat::from_rotation_x(heading) * Quat::from_rotation_z((angle + 40.0) * DEGREE);
        load(&mut world, body, toward * Vec3::X * 20.0, Vec3::ZERO, 3.0)?;
        let swing = center_of(&world, body)?.angle_between(frame * Vec3::X) / DEGREE;
        context.near(format!("swing in a cone of {angle}°"), swing, angle, 1.0);
        context.near(
            format!("the joint's swing at {angle}°"),
            world.joint(joint)?.swing() / DEGREE,
            swing,
            0.5,
        );
    }
    let mut world = context.weightless_world()?;
    let (body, _, frame) =
        add_limb(&mut world, 9, JointKind::SwingTwist(SwingTwist::default().swing(0.3)))?;
    load(&mut world, body, frame * Vec3::X * 50.0, frame * Vec3::X * 4.0, 3.0)?;
    context.at_least("spin about the axis", spin_of(&world, body)?.dot(frame * Vec3::X), 2.0);
    Ok(())
}

fn twist(context: &mut Context) -> Result {
    for (seed, (min, max, swing)) in
        (0..).zip([(-20.0, 40.0, 0.0), (10.0, 200.0, 0.0), (-30.0, 30.0, 0.7)])
    {
        let mut world = context.weightless_world()?;
        let limit = Limit::new(min * DEGREE, max * DEGREE);
        let kind = JointKind::SwingTwist(SwingTwist::default().twist(limit));
        let (body, joint, frame) = add_limb(&mut world, seed, kind)?;
        let along = frame * Quat::from_rotation_y(swing) * Vec3::X;
        for (torque, end) in [(2.5, max), (-2.5, min)] {
            load(&mut world, body, along * 100.0, along * torque, 3.5)?;
            let twist = world.joint(joint)?.position() / DEGREE;
            context.near(format!("twist at {end}° of [{min}°, {max}°]"), twist, end, 1.0);
        }
    }
    Ok(())
}

fn rotation_motor(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let (_, joint, _) = add_limb(&mut world, 4, JointKind::SwingTwist(SwingTwist::default()))?;
    let reach = |world: &mut World, target: Quat| -> Result<Quat> {
        world
            .joint_mut(joint)?
            .set_rotation_motor(Some(RotationMotor::new(target, Spring::default())))?;
        run_for(world, 2.0)?;
        let [first, second] = world.joint(joint)?.world_frames();
        Ok(first.rotation.inverse() * second.rotation)
    };
    let random = &mut Random::new(5);
    let mut worst = 0.0;
    for _ in 0..4 {
        let target = Quat::from_axis_angle(random.direction(), random.number(0.5..2.5));
        worst = largest([worst, turn_between(reach(&mut world, target)?, target)]);
    }
    context.at_most("worst miss, in degrees", worst / DEGREE, 1.0);

    reach(&mut world, Quat::IDENTITY)?;
    world.joint_mut(joint)?.set_swing(Some(0.5))?;
    world.joint_mut(joint)?.set_limit(Some(Limit::new(-0.1, 0.7)))?;
    let reached = reach(&mut world, Quat::from_rotation_y(1.2) * Quat::from_rotation_x(1.5))?;
    let nearest = Quat::from_rotation_y(0.5) * Quat::from_rotation_x(0.7);
    context.at_most("miss at the limits, in degrees", turn_between(reached, nearest) / DEGREE, 1.0);
    Ok(())
}

fn axes(context: &mut Context) -> Result {
    for (index, axis) in JointAxis::ALL.into_iter().enumerate() {
        let mut world = context.weightless_world()?;
        let six = SixDof::default().with(axis, Freedom::limited(-0.2, 0.6));
        let (body, joint, frame) =
            add_limb(&mut world, index as u64, JointKind::SixDof(Box::new(six)))?;
        let start = world.body(body)?.pose();
        let direction = frame * Vec3::AXES[index % 3];
        for (sign, end) in [(1.0, 0.6), (-1.0, -0.2)] {
            // A load on all six, of which the moment of the force is the smaller part.
            let every = frame * Vec3::splat(sign);
            load(&mut world, body, every * 12.0, every * 9.0, 1.5)?;
            let moved = if index < 3 {
                Pose::from(direction * end)
            } else {
                Pose::new(Vec3::ZERO, Quat::from_axis_angle(direction, end))
            };
            let (pose, expected) = (world.body(body)?.pose(), moved * start);
            let miss = pose.position.distance(expected.position)
                + turn_between(pose.rotation, expected.rotation);
            context.at_most(format!("miss at {end} on {axis:?}"), miss, DEGREE);
            context.near(
                format!("position at {end} on {axis:?}"),
                world.joint(joint)?.position_of(axis),
                end,
                DEGREE,
            );
        }
    }
    Ok(())
}

fn six_motors(context: &mut Context) -> Result {
    let targets = [0.3, -0.2, 0.5, 0.6, -0.4, 0.3];
    let mut six = SixDof::default();
    six.freedoms =
        targets.map(|target| Freedom::FREE.motor(Motor::to_position(target, Spring::default())));
    let mut world = context.weightless_world()?;
    let (_, joint, _) = add_limb(&mut world, 6, JointKind::SixDof(Box::new(six)))?;
    run_for(&mut world, 3.0)?;
    for (axis, target) in JointAxis::ALL.into_iter().zip(targets) {
        context.near(format!("{axis:?}"), world.joint(joint)?.position_of(axis), target, 0.005);
    }
    world.joint_mut(joint)?.set_freedom(JointAxis::TranslationY, Freedom::limited(0.25, 0.25))?;
    run_for(&mut world, 2.0)?;
    context.near(
        "a movement locked off zero",
        world.joint(joint)?.position_of(JointAxis::TranslationY),
        0.25,
        0.005,
    );
    Ok(())
}

fn universal(context: &mut Context) -> Result {
    let six = SixDof::default()
        .with(JointAxis::RotationX, Freedom::limited(-0.1, 0.4))
        .with(JointAxis::RotationZ, Freedom::limited(-0.3, 0.1));
    let mut world = context.weightless_world()?;
    let (body, joint, frame) = add_limb(&mut world, 7, JointKind::SixDof(Box::new(six)))?;
    load(&mut world, body, Vec3::ZERO, frame * Vec3::new(4.0, 2.0, -4.0), 2.0)?;
    for (axis, angle) in JointAxis::ALL[3..].iter().zip([0.4, 0.0, -0.3]) {
        context.near(format!("{axis:?}"), world.joint(joint)?.position_of(*axis), angle, DEGREE);
    }
    Ok(())
}
