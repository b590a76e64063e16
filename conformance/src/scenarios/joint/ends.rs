//! Every kind of joint against every kind of end.

use anyphys::{Grab, Pulley};

use super::rig::*;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "joint/every_kind_on_every_end",
        "Whatever a joint hangs from, first or second, it holds 20 kg as its kind says.",
        every_kind_on_every_end,
    )
    .needs(&[
        Capability::Joints,
        Capability::JointMotors,
        Capability::Articulations,
        Capability::GearJoints,
        Capability::RackAndPinionJoints,
        Capability::PulleyJoints,
    ]),
    Scenario::new(
        "joint/arm_pulled_too_far",
        "An arm that a rope drags beyond its reach moves no faster than the rope, and its world \
         can be saved.",
        pulled_too_far,
    )
    .needs(&[Capability::Joints, Capability::Articulations]),
];

const ENDS: [&str; 7] = [
    "fixed body",
    "kinematic body",
    "welded body",
    "fixed root",
    "free root",
    "link",
    "braked link",
];

/// A body at the origin that is held still.
fn end(world: &mut World, kind: &str) -> Result<BodyId> {
    let body = BodyDesc::dynamic().mass(2.0).inertia([0.1; 3]);
    let brake = Freedom::FREE.motor(Motor::at_velocity(0.0));
    let tree = |root: BodyDesc, joint| {
        ArticulationDesc::new(root).link(LinkDesc::new(None, body.clone(), joint))
    };
    let id = match kind {
        "fixed body" => world.create_body(BodyDesc::fixed())?,
        "kinematic body" => world.create_body(BodyDesc::kinematic())?,
        "welded body" => world.create_body(body.clone())?,
        _ => {
            let root = if kind == "free root" { body.clone() } else { BodyDesc::fixed() };
            let joint =
                if kind == "braked link" { LinkJoint::Hinge(brake) } else { LinkJoint::Fixed };
            let id = world.create_articulation(tree(root, joint))?;
            let tree = world.articulation(id)?;
            if kind.ends_with("root") { tree.root() } else { tree.links()[0] }
        }
    };
    if matches!(kind, "welded body" | "free root") {
        world.create_joint(JointDesc::fixed(None, id))?;
    }
    Ok(id)
}

fn every_kind_on_every_end(context: &mut Context) -> Result {
    let (place, spring) = (Vec3::NEG_Y, Spring::new(5.0, 1.0).mass(20.0));
    let sag = GRAVITY / (5.0 * std::f32::consts::TAU).powi(2);
    type Make = fn(BodyId, BodyId, Spring) -> JointDesc;
    // Each with how far it lets the load sink.
    let kinds: [(Make, f32); 12] = [
        (|a, b, _| JointDesc::fixed(a, b).anchor(Vec3::X), 0.0),
        (|a, b, _| JointDesc::point(a, b).anchor(Vec3::ZERO), 0.0),
        (|a, b, _| JointDesc::hinge(a, b, Freedom::FREE).anchor(Vec3::X).axis(Vec3::Y), 0.0),
        (|a, b, _| JointDesc::slider(a, b, Freedom::limited(-0.1, 0.1)).axis(Vec3::Y), 0.1),
        (|a, b, _| JointDesc::rope(a, b, 1.2), 0.2),
        (|a, b, _| JointDesc::rod(a, b, 1.0), 0.0),
        (|a, b, spring| JointDesc::spring(a, b, 1.0, spring), sag),
        (|a, b, _| JointDesc::cone(a, b, 0.1).anchor([-1.0, -1.0, 0.0]), 0.1_f32.sin()),
        (|a, b, _| JointDesc::six_dof(a, b, SixDof::default()).anchor(Vec3::Z), 0.0),
        (|a, b, _| JointDesc::pulley(a, b, Pulley::new([0.0, 2.0, 0.0], [0.0, 3.0, 0.0])), 0.0),
        (|a, b, spring| JointDesc::new(a, b, JointKind::Grab(Grab::default().spring(spring))), sag),
        (|a, b, _| JointDesc::rack_and_pinion(a, b, 0.1).second_axis(Vec3::Y), 0.0),
    ];
    for name in ENDS {
        let mut misses = Vec::new();
        for (index, (make, drop)) in kinds.into_iter().enumerate() {
            // A grab and a rack are not the same the other way round.
            for is_swapped in [false, true].into_iter().take(if index < 10 { 2 } else { 1 }) {
                let mut world = context.world()?;
                let (holder, load) = (end(&mut world, name)?, BodyDesc::dynamic().position(place));
                let load = world.create_body(load.mass(20.0).inertia([1.0; 3]))?;
                let [first, second] = if is_swapped { [load, holder] } else { [holder, load] };
                world.create_joint(make(first, second, spring))?;
                run_for(&mut world, 0.6)?;
                misses.push((place.y - drop - center_of(&world, load)?.y).abs());
            }
        }
        context.at_most(format!("worst miss on a {name}"), largest(misses), 0.002);

        let mut world = context.weightless_world()?;
        let holder = end(&mut world, name)?;
        let wheel = world.create_body(BodyDesc::dynamic().angular_velocity(Vec3::X * 3.0))?;
        world.create_joint(JointDesc::gear(holder, wheel, 2.0))?;
        run_steps(&mut world, 5)?;
        context.near(
            format!("spin of a wheel geared to a {name}"),
            spin_of(&world, wheel)?.x,
            0.0,
            0.01,
        );
    }
    Ok(())
}

fn pulled_too_far(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let held = Freedom::FREE.motor(Motor::to_position(0.0, Spring::new(10.0, 1.0)));
    let mut arm = ArticulationDesc::default();
    for (link, axis) in (0_u32..).zip([Vec3::Z, Vec3::Y]) {
        let pivot = Vec3::X * link as f32;
        let bar = dynamic_at(pivot + Vec3::X * 0.5, block([1.0, 0.1, 0.1])?);
        arm = arm.link(LinkDesc::hinge(link.checked_sub(1), bar, held).anchor(pivot).axis(axis));
    }
    let arm = world.create_articulation(arm)?;
    let hand = world.articulation(arm)?.links()[1];
    let lift = BodyDesc::kinematic().position([1.5, 1.0, 0.4]).linear_velocity(Vec3::Y);
    let lift = world.create_body(lift)?;
    world.create_joint(JointDesc::rope(lift, hand, 1.2))?;
    let mut speeds = Vec::new();
    for _ in 0..300 {
        world.step(DT)?;
        speeds.extend(world.articulation(arm)?.joint_velocities().iter().map(|speed| speed.abs()));
    }
    // Near full stretch the arm turns many times as fast as the rope moves, but for a step only.
    context.at_most("fastest joint", largest(speeds), 20.0);
    context.is_true("its snapshot opens", context.subject().open(&world.snapshot()).is_ok());
    Ok(())
}
