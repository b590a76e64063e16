//! The links of articulations as bodies, and the calls in joint space.

use std::f32::consts::FRAC_PI_2;

use anyphys::{Mimic, Tendon};

use super::rig::*;
use crate::prelude::*;

const TREES: &[Capability] = &[Capability::Articulations];

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new("joint/links_are_bodies", "Links are hit by rays, touch the floor, take forces, sleep and wake.", bodies).needs(TREES),
    Scenario::new("joint/joint_space_calls", "Setting the root and the joints puts each link where geometry says, at once.", joint_space).needs(TREES),
    Scenario::new("joint/links_refuse_body_calls", "A link's pose, velocity and kind cannot be set, nor can it be removed alone.", refusals).needs(TREES),
    Scenario::new("joint/refused_articulations", "A bad articulation, or a bad change to one, is refused by name and changes nothing.", bad_input).needs(TREES),
    Scenario::new("joint/articulation_lifetime", "An articulation survives disabling, a shifted origin and its own description, and goes with its bodies.", lifetime).needs(TREES),
    Scenario::new("joint/articulation_self_collision", "Links that are not neighbours collide unless told not to.", self_collision).needs(TREES),
    Scenario::new("joint/articulation_leaves_the_world", "An articulation that leaves the world is disabled as a whole and reported once.", leaves).needs(TREES),
    Scenario::new("joint/planar_articulation", "In a planar world a free articulation stays in the plane.", planar).needs(TREES),
    Scenario::new(
        "joint/link_gains_a_collider",
        "An arm at rest stays straight when a link gains a collider, also on the engine's own solver.",
        link_gains_a_collider,
    )
    .needs(&[Capability::Articulations]),
];

/// A cube of 0.4 m at height 1 with two bars of 1 m along X, each hinged about Z.
fn bent_arm(root: BodyKind) -> Result<ArticulationDesc> {
    let bar = |parent: Option<u32>, x: f32| -> Result<_> {
        let body = dynamic_at([x + 0.5, 1.0, 0.0], block([1.0, 0.2, 0.2])?.contact_events(true));
        Ok(LinkDesc::hinge(parent, body, Freedom::FREE).anchor([x, 1.0, 0.0]).axis(Vec3::Z))
    };
    let root = dynamic_at(Vec3::Y, cube(0.4)?).kind(root);
    Ok(ArticulationDesc::new(root).link(bar(None, 0.0)?).link(bar(Some(0), 1.0)?))
}

fn body_below(world: &World, point: [f32; 3]) -> Result<Option<BodyId>> {
    let hit = world.cast_ray(Ray::new(point, Vec3::NEG_Y, 20.0), &QueryFilter::default())?;
    Ok(hit.and_then(|hit| hit.target.body()))
}

fn bodies(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let id = world.create_articulation(bent_arm(BodyKind::Dynamic)?)?;
    let tip = world.articulation(id)?.links()[1];
    context.is_true("a ray hits the link", body_below(&world, [1.5, 5.0, 0.0])? == Some(tip));
    context.is_true("the link names its articulation", world.articulation_of(tip)? == Some(id));
    let mut touched = false;
    for _ in 0..240 {
        touched |= world.step(DT)?.events().iter().any(|event| {
            matches!(event, Event::ContactBegan(contact) if [contact.first, contact.second].iter().any(|side| side.target.body() == Some(tip)))
        });
    }
    context.is_true("its contact is reported", touched);
    context.near("its height at rest", position_of(&world, tip)?.y, 0.1, 0.005);
    context.equal("bodies awake", world.awake_bodies().count(), 0);
    for _ in 0..20 {
        world.body_mut(tip)?.apply_force(Vec3::Y * 2.0 * 40.0 * GRAVITY)?;
        world.step(DT)?;
    }
    context.at_least("its height under twice its weight", position_of(&world, tip)?.y, 0.25);
    Ok(())
}

fn joint_space(context: &mut Context) -> Result {
    for kind in [BodyKind::Fixed, BodyKind::Dynamic] {
        let mut world = context.weightless_world()?;
        let id = world.create_articulation(bent_arm(kind)?)?;
        let tip = world.articulation(id)?.links()[1];
        run_steps(&mut world, 2)?;
        // The first bar points up and the second along X, which the root's turn takes to -Z.
        world.articulation_mut(id)?.set_joint_positions(&[FRAC_PI_2, -FRAC_PI_2])?;
        world
            .articulation_mut(id)?
            .set_root_pose(Pose::new([10.0, 0.0, 0.0], Quat::from_rotation_y(FRAC_PI_2)))?;
        let expected = Vec3::new(10.0, 1.0, -0.5);
        context.near_vector(
            format!("position at once, {kind:?}"),
            position_of(&world, tip)?,
            expected,
            1e-4,
        );
        context.is_true(
            format!("a ray hits it there, {kind:?}"),
            body_below(&world, [10.0, 5.0, -0.7])? == Some(tip),
        );
        run_steps(&mut world, 10)?;
        context.near_vector(
            format!("position later, {kind:?}"),
            position_of(&world, tip)?,
            expected,
            0.001,
        );
        context.near(
            format!("joint position later, {kind:?}"),
            world.articulation(id)?.joint_positions()[1],
            -FRAC_PI_2,
            0.001,
        );

        world.articulation_mut(id)?.set_joint_velocities(&[0.0, 0.5])?;
        let mut velocity = Vec3::Y * 0.25;
        if kind == BodyKind::Dynamic {
            world.articulation_mut(id)?.set_root_velocity(Vec3::X * 3.0, Vec3::ZERO)?;
            velocity.x = 3.0;
        }
        context.near_vector(
            format!("velocity at once, {kind:?}"),
            velocity_of(&world, tip)?,
            velocity,
            0.001,
        );
        world.step(DT)?;
        context.near_vector(
            format!("velocity after a step, {kind:?}"),
            velocity_of(&world, tip)?,
            velocity,
            0.01,
        );
    }
    Ok(())
}

fn refusals(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let id = world.create_articulation(bent_arm(BodyKind::Dynamic)?)?;
    let (hash, words) = (world.state_hash(), &["articulation", "root", "joint-space"]);
    for (name, id) in
        [("root", world.articulation(id)?.root()), ("link", world.articulation(id)?.links()[0])]
    {
        context.is_error(format!("removing the {name}"), world.remove_body(id), words);
        let mut body = world.body_mut(id)?;
        context.is_error(format!("the {name}'s pose"), body.set_position(Vec3::X), words);
        context.is_error(
            format!("the {name}'s velocity"),
            body.set_linear_velocity(Vec3::X),
            words,
        );
        context.is_error(format!("the {name}'s spin"), body.set_angular_velocity(Vec3::X), words);
        context.is_error(format!("the {name}'s kind"), body.set_kind(BodyKind::Kinematic), words);
    }
    context.is_true("the world is unchanged", world.state_hash() == hash);
    Ok(())
}

fn bad_input(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let id = world.create_articulation(
        bent_arm(BodyKind::Fixed)?.link(LinkDesc::fixed(1, BodyDesc::dynamic())),
    )?;
    let (good, body) = (bent_arm(BodyKind::Fixed)?, BodyDesc::dynamic);
    let with = |link: LinkDesc| good.clone().link(link);
    let soft = Freedom::FREE.limit(Limit::new(0.0, 1.0).spring(Spring::default()));
    let cases: [(&str, ArticulationDesc, &[&str]); 11] = [
        ("no links", ArticulationDesc::default(), &["links", "0"]),
        ("a kinematic root", bent_arm(BodyKind::Kinematic)?, &["root.kind"]),
        ("a later parent", with(LinkDesc::fixed(2, body())), &["links[2].parent", "earlier"]),
        (
            "a fixed body as a link",
            with(LinkDesc::fixed(0, BodyDesc::fixed())),
            &["links[2].body.kind"],
        ),
        (
            "a link with locks",
            with(LinkDesc::fixed(0, body().locks(AxisLocks::ROTATION))),
            &["locks"],
        ),
        ("a soft limit", with(LinkDesc::hinge(0, body(), soft)), &["limit.spring", "hard"]),
        (
            "a NaN position",
            with(LinkDesc::hinge(0, body(), Freedom::FREE).position(f32::NAN)),
            &["position", "NaN"],
        ),
        (
            "a zero axis",
            with(LinkDesc::hinge(0, body(), Freedom::FREE).axis(Vec3::ZERO)),
            &["axis"],
        ),
        (
            "a joint that mimics itself",
            good.clone().mimic(Mimic::new(0, 0, 1.0)),
            &["mimics[0].leader"],
        ),
        ("a mimic of no link", good.clone().mimic(Mimic::new(0, 9, 1.0)), &["follower", "9"]),
        (
            "a tendon on a link twice",
            good.clone().tendon(Tendon::new(1.0, 0.0).term(0, 1.0).term(0, 1.0)),
            &["tendons[0].terms"],
        ),
    ];
    let hash = world.state_hash();
    for (name, desc, words) in cases {
        context.is_error(name, world.create_articulation(desc), words);
    }
    let mut view = world.articulation_mut(id)?;
    context.is_error(
        "too few positions",
        view.set_joint_positions(&[0.0]),
        &["positions", "3 links"],
    );
    context.is_error(
        "an infinite speed",
        view.set_joint_velocities(&[0.0, f32::INFINITY, 0.0]),
        &["velocities", "inf"],
    );
    context.is_error("a motor on a fixed link", view.set_motor(2, None), &["link", "2"]);
    context.is_error(
        "a reversed limit",
        view.set_limit(0, Some(Limit::new(1.0, 0.0))),
        &["limit.min"],
    );
    context.is_error(
        "a velocity for a fixed root",
        view.set_root_velocity(Vec3::X, Vec3::ZERO),
        &["fixed"],
    );
    context.is_error("a pose outside the world", view.set_root_pose(Vec3::X * 1e6), &["extent"]);
    context.is_true("the world is unchanged", world.state_hash() == hash);
    Ok(())
}

fn lifetime(context: &mut Context) -> Result {
    for kind in [BodyKind::Fixed, BodyKind::Dynamic] {
        let mut world = context.weightless_world()?;
        let id = world.create_articulation(bent_arm(kind)?)?;
        world.articulation_mut(id)?.set_motor(0, Some(Motor::at_velocity(0.0)))?;
        world.articulation_mut(id)?.set_motor(1, Some(Motor::at_velocity(0.5)))?;
        let tip = world.articulation(id)?.links()[1];
        run_for(&mut world, 0.5)?;
        world.articulation_mut(id)?.set_enabled(false)?;
        context.is_true(
            format!("disabled, no ray hits it, {kind:?}"),
            body_below(&world, [0.0, 5.0, 0.0])?.is_none(),
        );
        run_for(&mut world, 0.5)?;
        world.articulation_mut(id)?.set_enabled(true)?;
        world.body_mut(tip)?.set_center_of_mass(Some(Vec3::X * 0.1))?;
        let before = position_of(&world, tip)?;
        world.shift_origin(Vec3::Z * 50.0)?;
        world.step(DT)?;
        context.near_vector(
            format!("position after the shift, {kind:?}"),
            position_of(&world, tip)?,
            before - Vec3::Z * 50.0,
            0.02,
        );
        run_for(&mut world, 0.5 - DT)?;

        let (desc, place) = (world.articulation(id)?.desc(), position_of(&world, tip)?);
        let pin = world.create_joint(JointDesc::point(None, tip))?;
        world.remove_articulation(id)?;
        context.equal(format!("bodies left, {kind:?}"), world.body_count(), 0);
        context.is_error(format!("a joint on its link, {kind:?}"), world.joint(pin), &["stale"]);
        let copy =
            world.create_articulation(serde_json::from_str(&serde_json::to_string(&desc)?)?)?;
        let tip = world.articulation(copy)?.links()[1];
        context.near_vector(
            format!("the copy's position, {kind:?}"),
            position_of(&world, tip)?,
            place,
            0.002,
        );
        run_for(&mut world, 0.5)?;
        context.near(
            format!("angle after 1.5 s of running, {kind:?}"),
            world.articulation(copy)?.joint_positions()[1],
            0.75,
            0.02,
        );
    }
    Ok(())
}

fn self_collision(context: &mut Context) -> Result {
    for collides in [true, false] {
        let mut world = context.world()?;
        let slider = |y: f32, freedom| -> Result<_> {
            Ok(LinkDesc::slider(None, dynamic_at(Vec3::Y * y, cube(0.5)?), freedom).axis(Vec3::Y))
        };
        let desc = ArticulationDesc::new(fixed_at(Vec3::ZERO, cube(0.5)?))
            .link(slider(0.6, Freedom::limited(-0.5, 0.0))?)
            .link(slider(1.2, Freedom::limited(-1.0, 0.0))?);
        let id = world.create_articulation(desc.self_collision(collides))?;
        run_for(&mut world, 1.5)?;
        let positions = world.articulation(id)?.joint_positions().to_vec();
        context.near(format!("the link in its parent, {collides}"), positions[0], -0.5, 0.005);
        context.near(
            format!("the link above it, {collides}"),
            positions[1],
            if collides { -0.6 } else { -1.0 },
            0.01,
        );
    }
    Ok(())
}

fn leaves(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().extent(5.0))?;
    let id = world.create_articulation(bent_arm(BodyKind::Dynamic)?)?;
    let mut reports = 0;
    for _ in 0..120 {
        reports += world
            .step(DT)?
            .events()
            .iter()
            .filter(|event| matches!(event, Event::LeftWorld(_)))
            .count();
    }
    context.equal("reports", reports, 1);
    context.is_true("it is disabled", !world.articulation(id)?.is_enabled());
    context.is_error(
        "enabling it out there",
        world.articulation_mut(id)?.set_enabled(true),
        &["extent"],
    );
    world.articulation_mut(id)?.set_root_pose(Vec3::Y * 3.0)?;
    world.articulation_mut(id)?.set_enabled(true)?;
    run_for(&mut world, 0.5)?;
    let tip = world.articulation(id)?.links()[1];
    context.near("speed once it is back", velocity_of(&world, tip)?.y, -0.5 * GRAVITY, 0.01);
    Ok(())
}

fn planar(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().planar(true))?;
    add_floor(&mut world)?;
    let id = world.create_articulation(bent_arm(BodyKind::Dynamic)?)?;
    let tip = world.articulation(id)?.links()[1];
    world
        .articulation_mut(id)?
        .set_motor(1, Some(Motor::to_position(0.6, Spring::new(8.0, 1.0))))?;
    for _ in 0..90 {
        world.body_mut(tip)?.apply_force(Vec3::Z * 500.0)?;
        world.step(DT)?;
    }
    context.at_most(
        "furthest from the plane",
        largest(world.bodies().map(|body| body.position().z.abs())),
        0.001,
    );
    context.near(
        "the motor's angle",
        world.articulation(id)?.joint_positions()[1],
        0.6,
        3.0 * DEGREE,
    );
    Ok(())
}

fn link_gains_a_collider(context: &mut Context) -> Result {
    for corrections in [true, false] {
        let mut world =
            context.world_with(context.desc().gravity(Vec3::ZERO).corrections(corrections))?;
        let mut arm = ArticulationDesc::new(BodyDesc::fixed());
        for (parent, x) in [(None, 1.0), (Some(0), 2.0)] {
            let link = LinkDesc::hinge(parent, dynamic_at(Vec3::X * x, ball(0.1)?), Freedom::FREE);
            arm = arm.link(link.anchor(Vec3::X * (x - 0.5)));
        }
        world.create_articulation(arm)?;
        let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
        world.step(DT)?;
        world.create_collider(bodies[1], ball(0.1)?.position([1.0, 1.0, 2.0]))?;
        run_steps(&mut world, 3)?;
        let tip = position_of(&world, bodies[2])?;
        context.near_vector(
            format!("its tip, corrections {corrections}"),
            tip,
            Vec3::X * 2.0,
            1e-3,
        );
    }
    Ok(())
}
