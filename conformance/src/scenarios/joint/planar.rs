//! Two-dimensional games in a planar world.

use std::f32::consts::TAU;

use super::rig::*;
use crate::prelude::*;

const PLANAR: &[Capability] = &[Capability::PlanarWorlds];

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "joint/planar_tower",
        "A planar tower of 20 boxes stands and sleeps, and stays in its plane.",
        tower,
    )
    .needs(PLANAR),
    Scenario::new(
        "joint/planar_pile",
        "Boxes, circles and polygons thrown together stay in the plane and on the floor.",
        pile,
    )
    .needs(PLANAR),
    Scenario::new(
        "joint/planar_pendulums",
        "A pin, a hinge, a rod and a rope swing in the plane with a pendulum's period.",
        pendulums,
    )
    .needs(PLANAR),
    Scenario::new(
        "joint/planar_mechanisms",
        "A motor, a weld, a slider and a spring act in the plane as they do in space.",
        mechanisms,
    )
    .needs(PLANAR),
    Scenario::new("joint/planar_limits", "A hinge in the plane stops at a hard limit and gives by torque over stiffness at a soft one.", limits).needs(PLANAR),
    Scenario::new("joint/on_locked_bodies", "Joints at any angle on bodies with any locks stay finite and keep the locks.", locked_bodies),
    Scenario::new(
        "joint/across_a_locked_rotation",
        "A hinge across a body's one locked rotation turns freely, and no joint gives such bodies energy.",
        across_a_locked_rotation,
    ),
];

fn planar_world(context: &Context) -> Result<World> {
    Ok(context.world_with(context.desc().planar(true))?)
}

/// The furthest that any body lies from the plane, or that a point 1 m from its origin is tilted.
fn off_plane(world: &World) -> f32 {
    let tilt = |rotation: Quat| (rotation * Vec3::Z).truncate().length();
    largest(world.bodies().map(|body| body.position().z.abs() + tilt(body.rotation())))
}

fn tower(context: &mut Context) -> Result {
    let mut world = planar_world(context)?;
    add_floor(&mut world)?;
    let boxes = add_tower(&mut world, 20)?;
    let mut furthest = 0.0;
    for _ in 0..1200 {
        world.step(DT)?;
        furthest = largest([furthest, off_plane(&world)]);
    }
    let top = position_of(&world, boxes[19])?;
    context.near("height of the top", top.y, 19.5, 20.0 * 0.005);
    context.near("lean of the top", top.x, 0.0, 0.1);
    context.equal("bodies awake", world.awake_bodies().count(), 0);
    context.at_most("furthest from the plane", furthest, 0.001);
    Ok(())
}

fn pile(context: &mut Context) -> Result {
    let mut world = planar_world(context)?;
    add_floor(&mut world)?;
    let random = &mut Random::new(1);
    let corners = [[-0.4, -0.3], [0.4, -0.3], [0.3, 0.2], [0.0, 0.4], [-0.3, 0.2]];
    let polygon =
        Shape::convex_hull(corners.into_iter().flat_map(|[x, y]| [[x, y, -0.5], [x, y, 0.5]]))?;
    for index in 0..15 {
        let collider = [cube(0.6)?, ball(0.3)?, ColliderDesc::new(&polygon)][index % 3].clone();
        let body = dynamic_at([random.number(-0.5..0.5), 0.5 + index as f32, 0.0], collider)
            .rotation(Quat::from_rotation_z(random.number(0.0..TAU)))
            .linear_velocity(random.vector(-1.0..1.0))
            .angular_velocity(random.vector(-3.0..3.0));
        world.create_body(body)?;
    }
    let mut furthest = 0.0;
    for _ in 0..240 {
        world.step(DT)?;
        furthest = largest([furthest, off_plane(&world)]);
    }
    let heights = || {
        world.bodies().filter(|body| body.kind() == BodyKind::Dynamic).map(|body| body.position().y)
    };
    context.at_most("furthest from the plane", furthest, 0.001);
    context.at_least("lowest body", -largest(heights().map(|height| -height)), 0.28);
    context.at_most("highest body", largest(heights()), 4.0);
    Ok(())
}

fn pendulums(context: &mut Context) -> Result {
    type Make = fn(BodyId) -> JointDesc;
    let cases: [(&str, bool, Make); 4] = [
        ("a pin", true, |bob| JointDesc::point(None, bob)),
        ("a hinge", true, |bob| JointDesc::hinge(None, bob, Freedom::FREE).axis(Vec3::Z)),
        ("a rod", false, |bob| JointDesc::rod(None, bob, 1.0)),
        ("a rope", false, |bob| JointDesc::rope(None, bob, 1.0)),
    ];
    for (name, turns_the_bob, make) in cases {
        let mut world = planar_world(context)?;
        let bob = dynamic_at(Quat::from_rotation_z(0.1) * Vec3::NEG_Y, block([0.9, 0.5, 0.3])?);
        let bob = world.create_body(bob.rotation(Quat::from_rotation_z(0.7)).can_sleep(false))?;
        world.create_joint(make(bob).anchor(Vec3::ZERO))?;
        let inertia = inertia_about(&world, bob, Vec3::ZERO, Vec3::Z)? / world.body(bob)?.mass();
        let exact = TAU * (if turns_the_bob { inertia } else { 1.0 } / GRAVITY).sqrt();
        let period = period_of(&mut world, 5.0, |world| Ok(position_of(world, bob)?.x))?;
        context.near(format!("period on {name}"), period, exact, 0.02 * exact);
        context.at_most(format!("distance from the plane on {name}"), off_plane(&world), 0.001);
    }
    Ok(())
}

fn mechanisms(context: &mut Context) -> Result {
    let mut world = planar_world(context)?;
    let mut add = |x: f32| -> Result<_> {
        let body = dynamic_at([x, 0.0, 0.0], cube(0.5)?).rotation(Quat::from_rotation_z(x));
        Ok(world.create_body(body.can_sleep(false))?)
    };
    let (hub, arm, sled, bob) = (add(0.0)?, add(0.7)?, add(5.0)?, add(10.0)?);
    let turning = Freedom::FREE.motor(Motor::at_velocity(1.0));
    let axle = world.create_joint(JointDesc::hinge(None, hub, turning).axis(Vec3::Z))?;
    world.create_joint(JointDesc::fixed(hub, arm).anchor([0.35, 0.0, 0.0]))?;
    world.create_joint(
        JointDesc::slider(None, sled, Freedom::limited(-1.0, 1.0)).axis([3.0, 4.0, 0.0]),
    )?;
    world.create_joint(
        JointDesc::spring(None, bob, 1.0, Spring::new(1.0, 1.0)).anchor([10.0, 1.0, 0.0]),
    )?;
    run_for(&mut world, 2.0)?;
    let angle = world.joint(axle)?.position();
    context.near("the motor's angle", angle, 2.0, 0.04);
    let expected = Quat::from_rotation_z(angle) * Vec3::X * 0.7;
    context.near_vector("the welded arm", position_of(&world, arm)?, expected, 0.005);
    context.near_vector("the sled", position_of(&world, sled)?, Vec3::new(4.4, -0.8, 0.0), 0.005);
    let sag = GRAVITY / (TAU * TAU);
    context.near("the spring's sag", -position_of(&world, bob)?.y, sag, 0.03 * sag);
    context.at_most("distance from the plane", off_plane(&world), 0.001);
    Ok(())
}

fn limits(context: &mut Context) -> Result {
    let hard = Limit::new(-0.3, 4.0);
    let soft = hard.spring(Spring::from_stiffness(200.0, 30.0));
    for (name, limit, give) in [("hard", hard, 0.0), ("soft", soft, 0.05)] {
        let mut world = context.world_with(context.desc().planar(true).gravity(Vec3::ZERO))?;
        let body =
            dynamic_at(Vec3::X * 0.3, cube(0.5)?).mass(5.0).rotation(Quat::from_rotation_z(1.0));
        let body = world.create_body(body.angular_damping(3.0).linear_damping(3.0))?;
        let hinge = JointDesc::hinge(None, body, Freedom::FREE.limit(limit));
        let hinge = world.create_joint(hinge.anchor(Vec3::ZERO).axis(Vec3::Z))?;
        for (torque, end) in [(10.0, 4.0 + give), (-10.0, -0.3 - give)] {
            for _ in 0..180 {
                world.body_mut(body)?.apply_torque(Vec3::Z * torque)?;
                world.step(DT)?;
            }
            context.near(
                format!("angle at a {name} limit under {torque} N·m"),
                world.joint(hinge)?.position(),
                end,
                0.005,
            );
        }
    }
    Ok(())
}

fn across_a_locked_rotation(context: &mut Context) -> Result {
    let random = &mut Random::new(5);
    let mut world = context.weightless_world()?;
    let locked =
        |random: &mut Random, center| tumbled(random, center, 3.0).locks(AxisLocks::ROTATION_Y);
    let axle = Vec3::new(0.6, 0.0, 0.8);
    let wheel = world.create_body(locked(random, Vec3::ZERO).angular_velocity(axle * 3.0))?;
    world
        .create_joint(JointDesc::hinge(None, wheel, Freedom::FREE).anchor(Vec3::ZERO).axis(axle))?;
    run_for(&mut world, 5.0)?;
    context.near_vector("the wheel's spin", spin_of(&world, wheel)?, axle * 3.0, 0.15);

    let mut world = context.weightless_world()?;
    let kinds = [
        JointKind::Fixed,
        JointKind::Hinge(Freedom::FREE),
        JointKind::Hinge(Freedom::limited(-0.5, 0.5)),
        JointKind::Slider(Freedom::limited(-0.5, 0.5)),
    ];
    let mut pairs = Vec::new();
    for kind in kinds.iter().cycle().take(40) {
        let mut add = |random: &mut Random| {
            let (center, spin) = (random.vector(-1.0..1.0), random.vector(-4.0..4.0));
            world.create_body(locked(random, center).angular_velocity(spin))
        };
        let pair = [add(random)?, add(random)?];
        let joint = JointDesc::new(pair[0], pair[1], kind.clone());
        world.create_joint(joint.anchor(random.vector(-1.0..1.0)).axis(random.direction()))?;
        pairs.push(pair);
    }
    let energy_of = |world: &World, pair: [BodyId; 2]| -> Result<f32> {
        let mut energy = 0.0;
        for id in pair {
            let body = world.body(id)?;
            let spin = body.angular_velocity();
            let inertia =
                inertia_about(world, id, body.world_center_of_mass(), spin.normalize_or_zero())?;
            energy += body.mass() * body.linear_velocity().length_squared()
                + inertia * spin.length_squared();
        }
        Ok(energy / 2.0)
    };
    let first: Vec<_> = pairs.iter().map(|&pair| energy_of(&world, pair)).collect::<Result<_>>()?;
    let mut shares = Vec::new();
    for _ in 0..300 {
        world.step(DT)?;
        for (&pair, first) in pairs.iter().zip(&first) {
            shares.push(energy_of(&world, pair)? / first);
        }
    }
    context.at_most("largest share of its first energy in a pair", largest(shares), 1.05);
    Ok(())
}

fn locked_bodies(context: &mut Context) -> Result {
    let upright = AxisLocks::ROTATION_X | AxisLocks::ROTATION_Z;
    let random = &mut Random::new(2);
    for locks in [
        AxisLocks::PLANAR,
        AxisLocks::ROTATION,
        upright,
        AxisLocks::ROTATION_Y,
        AxisLocks::TRANSLATION,
    ] {
        let mut world = context.world()?;
        for index in 0..60 {
            let mut add = |random: &mut Random| {
                let center = random.vector(-1.0..1.0);
                world.create_body(
                    tumbled(random, center, 3.0)
                        .locks(locks)
                        .angular_velocity(random.vector(-2.0..2.0)),
                )
            };
            let (first, second) =
                ((index % 2 == 0).then(|| add(random)).transpose()?, add(random)?);
            let kinds = [
                JointKind::Point,
                JointKind::Fixed,
                JointKind::Hinge(Freedom::FREE),
                JointKind::Slider(Freedom::FREE),
                JointKind::Hinge(Freedom::limited(-0.5, 0.5)),
            ];
            let joint = JointDesc::new(first, second, kinds[index % 5].clone());
            let axis =
                if index % 3 == 0 { Vec3::AXES[random.index(3)] } else { random.direction() };
            world.create_joint(joint.anchor(random.vector(-1.0..1.0)).axis(axis))?;
        }
        run_for(&mut world, 1.0)?;
        let name = format!("locks {:06b}", locks.bits());
        context.is_true(
            format!("all stay in the world with {name}"),
            world.bodies().all(|body| body.is_enabled()),
        );
        // No body has the energy for more: it can have fallen 5 m at most.
        let speeds = world.bodies().map(|body| body.linear_velocity().length());
        context.at_most(format!("fastest body with {name}"), largest(speeds), 15.0);
        context.at_most(
            format!("fastest spin with {name}"),
            largest(world.bodies().map(|body| body.angular_velocity().length())),
            40.0,
        );
    }
    Ok(())
}
