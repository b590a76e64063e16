//! Joints while their bodies sleep, move, change and go.

use super::rig::*;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "joint/sleeper_follows_anchor",
        "A sleeping ball follows its anchor, driven or teleported, and falls when its joint goes.",
        follows,
    ),
    Scenario::new(
        "joint/collide_option",
        "Jointed bodies pass through each other unless told to collide or the joint is off.",
        collide,
    ),
    Scenario::new(
        "joint/body_removed",
        "Removing a body removes its joints, and what hung from it falls.",
        removed,
    ),
    Scenario::new(
        "joint/body_changes",
        "A joint holds the same point through changes of mass, shape, kind and enabling.",
        changes,
    ),
    Scenario::new(
        "joint/between_still_bodies",
        "A joint with no dynamic body rests, and acts once one is.",
        still,
    ),
    Scenario::new(
        "joint/origin_shift",
        "Joints to the world and to fixed bodies move with the origin.",
        shift,
    )
    .needs(&[Capability::OriginShift]),
    Scenario::new(
        "joint/descriptor_round_trip",
        "A joint made from another's description, by way of JSON, reads the same.",
        round_trip,
    ),
];

/// A ball asleep 1 m below `anchor`, on a joint that leaves it no way to swing.
fn hang_ball(world: &mut World, anchor: BodyId) -> Result<(BodyId, JointId)> {
    let ball = add_ball(world, 0.2, position_of(world, anchor)? - Vec3::Y)?;
    let joint = world.create_joint(JointDesc::fixed(anchor, ball))?;
    run_for(world, 2.5)?;
    if !world.body(ball)?.is_sleeping() {
        return Err("the ball did not fall asleep".into());
    }
    Ok((ball, joint))
}

fn follows(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let anchor = world.create_body(BodyDesc::kinematic())?;
    let (ball, joint) = hang_ball(&mut world, anchor)?;
    for step in 1..=60 {
        world.body_mut(anchor)?.set_target(Vec3::Y * 2.0 * step as f32 * DT)?;
        world.step(DT)?;
    }
    context.near("height after a drive", position_of(&world, ball)?.y, 1.0, 0.03);
    for (kind, height) in [(BodyKind::Kinematic, 4.0), (BodyKind::Fixed, 6.0)] {
        world.body_mut(anchor)?.set_kind(kind)?;
        run_for(&mut world, 2.5)?;
        world.body_mut(anchor)?.set_position(Vec3::Y * height)?;
        run_for(&mut world, 2.5)?;
        context.near(
            format!("height after a teleport, {kind:?}"),
            position_of(&world, ball)?.y,
            height - 1.0,
            0.03,
        );
    }
    context.is_true("it sleeps again", world.body(ball)?.is_sleeping());
    world.remove_joint(joint)?;
    run_for(&mut world, 0.5)?;
    context.near("speed without the joint", velocity_of(&world, ball)?.y, -0.5 * GRAVITY, 0.17);
    Ok(())
}

fn collide(context: &mut Context) -> Result {
    type Change = fn(&mut World, JointId) -> anyphys::Result<()>;
    let cases: [(&str, Change, bool); 4] = [
        ("by default", |_, _| Ok(()), false),
        ("when told to", |world, joint| world.joint_mut(joint)?.set_collide(true), true),
        ("when disabled", |world, joint| world.joint_mut(joint)?.set_enabled(false), true),
        ("when removed", |world, joint| world.remove_joint(joint), true),
    ];
    for (name, change, rests) in cases {
        let mut world = context.world()?;
        let table = world.create_body(fixed_at([0.0, -0.5, 0.0], cube(1.0)?))?;
        let parcel = add_cube(&mut world, 0.5, [0.0, 0.4, 0.0])?;
        let joint = world.create_joint(
            JointDesc::slider(table, parcel, Freedom::limited(-2.0, 0.0)).axis(Vec3::Y),
        )?;
        run_steps(&mut world, 2)?;
        change(&mut world, joint)?;
        run_for(&mut world, 1.5)?;
        context.near(
            format!("height {name}"),
            position_of(&world, parcel)?.y,
            if rests { 0.25 } else { -1.6 },
            0.01,
        );
    }
    Ok(())
}

fn removed(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let anchor = world.create_body(BodyDesc::fixed())?;
    let (ball, joint) = hang_ball(&mut world, anchor)?;
    context.is_true("the ball lists its joint", world.joints_of(ball)? == [joint]);
    world.remove_body(anchor)?;
    // The next body takes the anchor's place in the engine.
    world.create_body(BodyDesc::fixed())?;
    run_for(&mut world, 0.5)?;
    context.near("speed", velocity_of(&world, ball)?.y, -0.5 * GRAVITY, 0.17);
    context.is_error("the joint's id", world.joint(joint), &["joint", "stale"]);
    context.equal("joints left", world.joint_count() + world.joints_of(ball)?.len(), 0);
    Ok(())
}

fn changes(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let post = world.create_body(fixed_at([3.0, 0.0, 0.0], cube(0.2)?))?;
    let body = add_cube(&mut world, 0.4, [0.5, 0.0, 0.0])?;
    let joint = world.create_joint(JointDesc::fixed(post, body).anchor(Vec3::ZERO))?;
    let mut check = |world: &mut World, after: &str| -> Result {
        run_for(world, 0.3)?;
        context.near_vector(
            format!("position after {after}"),
            position_of(world, body)?,
            Vec3::X * 0.5,
            0.003,
        );
        Ok(())
    };
    world.body_mut(body)?.set_center_of_mass(Some(Vec3::new(0.1, 0.1, -0.1)))?;
    check(&mut world, "moving the centre of mass")?;
    world.create_collider(post, cube(0.3)?.position([0.0, 2.0, 0.0]))?;
    check(&mut world, "a collider on the post")?;
    world.body_mut(body)?.set_enabled(false)?;
    run_steps(&mut world, 2)?;
    world.body_mut(body)?.set_enabled(true)?;
    check(&mut world, "disabling and enabling")?;
    world.body_mut(post)?.set_kind(BodyKind::Kinematic)?;
    check(&mut world, "a change of kind")?;
    world.body_mut(post)?.set_enabled(false)?;
    run_for(&mut world, 0.5)?;
    context.near(
        "speed while the post is disabled",
        velocity_of(&world, body)?.y,
        -0.5 * GRAVITY,
        0.17,
    );
    context.is_true("the joint is still on", world.joint(joint)?.is_enabled());
    Ok(())
}

fn still(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let post = world.create_body(BodyDesc::fixed())?;
    let cart = world.create_body(BodyDesc::kinematic().linear_velocity(Vec3::NEG_Y * 0.2))?;
    world.create_joint(JointDesc::fixed(post, cart).break_force(1e6))?;
    world.create_joint(JointDesc::point(None, post))?;
    run_for(&mut world, 0.5)?;
    context.near("height while kinematic", position_of(&world, cart)?.y, -0.1, 0.001);
    world.body_mut(cart)?.set_kind(BodyKind::Dynamic)?;
    run_for(&mut world, 1.0)?;
    context.near("height once dynamic", position_of(&world, cart)?.y, 0.0, 0.003);
    Ok(())
}

fn shift(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let random = &mut Random::new(1);
    let post = add_post(&mut world, random)?;
    let offset = Vec3::new(100.0, -20.0, 30.0);
    let mut bodies = Vec::new();
    for first in [None, Some(post)] {
        let body = world.create_body(tumbled(random, Vec3::X * 0.3, 2.0))?;
        bodies.push((body, world.create_joint(JointDesc::fixed(first, body).anchor(Vec3::ZERO))?));
    }
    run_steps(&mut world, 5)?;
    world.shift_origin(offset)?;
    for round in ["the shift", "a change"] {
        run_for(&mut world, 0.3)?;
        for (&(body, joint), name) in bodies.iter().zip(["the world", "a post"]) {
            context.near_vector(
                format!("on {name} after {round}"),
                center_of(&world, body)?,
                Vec3::X * 0.3 - offset,
                0.003,
            );
            world.joint_mut(joint)?.set_break_force(Some(1e6))?;
        }
    }
    Ok(())
}

fn round_trip(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let freedom =
        Freedom::limited(-1.0, 4.0).motor(Motor::at_velocity(3.5).max_effort(90.0)).friction(0.5);
    let door = Door::new(&mut world, 2, freedom)?;
    run_for(&mut world, 1.0)?;
    let (desc, angle) = (world.joint(door.joint)?.desc(), door.angle(&world)?);
    world.remove_joint(door.joint)?;
    let copy = world.create_joint(serde_json::from_str(&serde_json::to_string(&desc)?)?)?;
    context.is_true("the description is the same", world.joint(copy)?.desc() == desc);
    context.equal("angle", world.joint(copy)?.position(), angle);
    run_for(&mut world, 1.0)?;
    context.near("angle at the limit", world.joint(copy)?.position(), 4.0, DEGREE);
    Ok(())
}
