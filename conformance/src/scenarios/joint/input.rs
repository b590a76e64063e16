//! What joint calls refuse, and the odd things that they accept.

use super::rig::*;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "joint/refused_descriptors",
        "A bad joint is refused by the name of its field, and changes nothing.",
        descriptors,
    ),
    Scenario::new(
        "joint/refused_changes",
        "A bad change to a joint, or one that does not suit its kind, changes nothing.",
        changes,
    ),
    Scenario::new(
        "joint/accepted_input",
        "Odd but meaningful joints work: no length, no cone, a long axis, doubles, far from the origin.",
        accepted,
    ),
];

fn descriptors(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let [a, b] = [add_ball(&mut world, 0.2, Vec3::ZERO)?, add_ball(&mut world, 0.2, Vec3::X)?];
    let stale = add_ball(&mut world, 0.2, Vec3::Y)?;
    world.remove_body(stale)?;
    let foreign = add_ball(&mut context.world()?, 0.2, Vec3::ZERO)?;
    let hinge = |freedom| JointDesc::hinge(a, b, freedom);
    let motor = |motor| hinge(Freedom::FREE.motor(motor));
    let soft = Limit::new(0.0, 1.0).spring(Spring::default());
    let six = |axis, freedom| {
        JointDesc::six_dof(
            a,
            b,
            SixDof::default().with(JointAxis::RotationY, Freedom::FREE).with(axis, freedom),
        )
    };
    let cases: [(&str, JointDesc, &[&str]); 20] = [
        ("a body with itself", JointDesc::fixed(a, a), &["second", "another body"]),
        ("a stale body", JointDesc::fixed(stale, b), &["stale"]),
        ("another world's body", JointDesc::fixed(a, foreign), &["another world"]),
        ("a NaN anchor", JointDesc::point(a, b).anchor(Vec3::NAN), &["anchor", "NaN"]),
        (
            "an anchor far from its body",
            JointDesc::point(a, b).anchor([5e6, 0.0, 0.0]),
            &["anchor"],
        ),
        ("a zero axis", hinge(Freedom::FREE).axis(Vec3::ZERO), &["axis", "not zero"]),
        (
            "a zero rotation",
            JointDesc::fixed(a, b).frames(Pose::IDENTITY, Pose::new(Vec3::ZERO, [0.0; 4])),
            &["frames[1].rotation"],
        ),
        (
            "frames with an anchor",
            JointDesc::fixed(a, b).frames(Vec3::X, Vec3::ZERO).anchor(Vec3::X),
            &["anchor", "frames"],
        ),
        (
            "a lower limit above the upper",
            hinge(Freedom::limited(2.0, 1.0)),
            &["hinge.limit.min", "2"],
        ),
        ("an infinite limit", hinge(Freedom::limited(0.0, f32::INFINITY)), &["limit.max", "inf"]),
        ("negative friction", hinge(Freedom::FREE.friction(-1.0)), &["friction", "-1"]),
        ("a NaN velocity", motor(Motor::at_velocity(f32::NAN)), &["motor.velocity"]),
        (
            "a negative effort",
            motor(Motor::at_velocity(1.0).max_effort(-2.0)),
            &["max_effort", "-2"],
        ),
        (
            "a spring of 0 Hz",
            JointDesc::spring(a, b, 1.0, Spring::new(0.0, 1.0)),
            &["spring.frequency"],
        ),
        ("a negative length", JointDesc::rod(a, b, -1.0), &["min", "-1"]),
        ("a cone over half a turn", JointDesc::cone(a, b, 4.0), &["swing", "4"]),
        (
            "a soft swing",
            six(JointAxis::RotationZ, Freedom::FREE.limit(soft)),
            &["freedoms[5].limit.spring"],
        ),
        (
            "a swing beyond half a turn",
            six(JointAxis::RotationZ, Freedom::limited(1.0, 4.0)),
            &["freedoms[5].limit.max"],
        ),
        ("a ratio of zero", JointDesc::gear(a, b, 0.0), &["ratio"]),
        ("a negative break force", JointDesc::fixed(a, b).break_force(-1.0), &["break_force"]),
    ];
    let hash = world.state_hash();
    for (name, desc, words) in cases {
        context.is_error(name, world.create_joint(desc), words);
    }
    context
        .is_true("the world is unchanged", world.state_hash() == hash && world.joint_count() == 0);
    Ok(())
}

fn changes(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let door = Door::new(&mut world, 1, Freedom::limited(0.0, 1.0))?;
    let hash = world.state_hash();
    let mut joint = world.joint_mut(door.joint)?;
    context.is_error(
        "a reversed limit",
        joint.set_limit(Some(Limit::new(1.0, 0.0))),
        &["limit.min"],
    );
    context.is_error("NaN friction", joint.set_friction(f32::NAN), &["friction", "NaN"]);
    context.is_error("a NaN frame", joint.set_frames(Vec3::NAN, Vec3::ZERO), &["frames[0]"]);
    context.is_error(
        "a NaN break torque",
        joint.set_break_torque(Some(f32::NAN)),
        &["break_torque"],
    );
    context.is_error("a target for a hinge", joint.set_target(Vec3::X), &["hinge", "grab"]);
    context.is_error("a swing for a hinge", joint.set_swing(Some(1.0)), &["hinge", "swingTwist"]);
    context.is_true("the world is unchanged", world.state_hash() == hash);
    world.joint_mut(door.joint)?.set_friction(1.0)?;
    context.is_true("a sound change shows in the hash", world.state_hash() != hash);
    world.remove_joint(door.joint)?;
    context.is_error("a second removal", world.remove_joint(door.joint), &["stale"]);
    Ok(())
}

fn accepted(context: &mut Context) -> Result {
    type Make = fn(BodyId) -> Vec<JointDesc>;
    let cases: [(&str, Vec3, Make); 7] = [
        ("a rod of no length", Vec3::ZERO, |body| {
            vec![JointDesc::rod(None, body, 0.0).anchor(Vec3::ZERO)]
        }),
        ("a cone of no angle", Vec3::ZERO, |body| {
            vec![JointDesc::cone(None, body, 0.0).axis(Vec3::Y)]
        }),
        ("an axis of any length", Vec3::ZERO, |body| {
            vec![JointDesc::slider(None, body, Freedom::FREE).axis([-1e6, 0.0, 0.0])]
        }),
        ("the same weld twice", Vec3::ZERO, |body| vec![JointDesc::fixed(None, body); 2]),
        ("a motor of no effort", Vec3::ZERO, |body| {
            vec![JointDesc::slider(
                None,
                body,
                Freedom::FREE.motor(Motor::at_velocity(5.0).max_effort(0.0)),
            )]
        }),
        ("the stiffest spring", Vec3::ZERO, |body| {
            vec![JointDesc::spring(None, body, 0.0, Spring::new(1e4, 1e3)).anchor(Vec3::ZERO)]
        }),
        ("a weld at 6 km", Vec3::X * 6000.0, |body| vec![JointDesc::fixed(None, body)]),
    ];
    for (name, position, make) in cases {
        let mut world = context.world()?;
        let body = add_ball(&mut world, 0.2, position)?;
        for joint in make(body) {
            world.create_joint(joint)?;
        }
        run_for(&mut world, 0.5)?;
        context.near_vector(
            format!("position on {name}"),
            position_of(&world, body)?,
            position,
            0.005,
        );
    }
    Ok(())
}
