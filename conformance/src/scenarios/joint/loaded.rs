//! Chains, nets and trees under loads that no engine's sweeps can bear.

use super::rig::*;
use crate::prelude::*;

const STAGE: &[Capability] = &[Capability::Joints, Capability::JointCorrections];
/// From one link of a chain to the next, in metres.
const PITCH: f32 = 0.3;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "joint/tonne_on_fifty_links",
        "A chain of 50 links of 1 kg swings a tonne with no stretch and no loss, whether its \
         joints are pins or ropes.",
        tonne_on_fifty_links,
    )
    .needs(STAGE),
    Scenario::new(
        "joint/chain_mail",
        "A mail of 20 by 20 links that hangs by its corners catches a ball of 100 times a link's \
         mass, and gives it no energy.",
        chain_mail,
    )
    .needs(STAGE)
    .heavy(),
    Scenario::new(
        "joint/cut_from_a_dense_net",
        "A thread that is cut from a net too dense for the stage bears a tonne with no stretch.",
        cut_from_a_dense_net,
    )
    .needs(STAGE)
    .heavy(),
    Scenario::new(
        "joint/bolas",
        "Two weights on a light chain, with nothing to hold them, keep their momentum and their \
         angular momentum.",
        bolas,
    )
    .needs(STAGE),
    Scenario::new(
        "joint/redundant_hinges",
        "A door on four hinges along one axis swings as on one, and the hinges share its weight.",
        redundant_hinges,
    )
    .needs(STAGE),
    Scenario::new(
        "joint/heavy_chain_sleeps",
        "A tonne at rest on a chain falls asleep, and each joint goes on bearing what hangs below.",
        heavy_chain_sleeps,
    )
    .needs(STAGE),
    Scenario::new(
        "joint/driven_skeleton",
        "Motors of 10 Hz hold a pose of 19 bones to within g / (reach ω²) a joint, under 4° along \
         an arm.",
        driven_skeleton,
    )
    .needs(&[Capability::SwingTwistJoints, Capability::JointMotors, Capability::Joints]),
    Scenario::new(
        "joint/gears_in_a_heap",
        "Gears keep their ratio also in a heap of bodies that is too large for the stage.",
        gears_in_a_heap,
    )
    .needs(&[Capability::Joints, Capability::GearJoints])
    .heavy(),
    Scenario::new(
        "joint/heavy_chain_rolls_back",
        "From a checkpoint a loaded chain that strikes a stack and breaks gives the same bits.",
        rolls_back,
    )
    .needs(&[Capability::Joints, Capability::ExactCheckpoints]),
];

/// Links of 1 kg from the origin along `down`, and then a ball of `load` kg. With `ropes` they are
/// beads. Returns the bodies, and the joint above each.
fn chain(
    world: &mut World,
    (links, load): (u32, f32),
    down: Vec3,
    ropes: bool,
) -> Result<(Vec<BodyId>, Vec<JointId>)> {
    let link = if ropes { Shape::sphere(0.04)? } else { Shape::capsule(0.1, 0.04)? };
    let (mut bodies, mut joints) = (Vec::new(), Vec::new());
    for index in 0..=links {
        let (top, above) = (PITCH * index as f32, bodies.last().copied());
        let center = down * (top + PITCH / 2.0);
        let body = match index < links {
            true => dynamic_at(center, &link).mass(1.0),
            false => dynamic_at(center, ball(0.14)?).mass(load),
        };
        let body = world.create_body(body.rotation(Quat::from_rotation_arc(Vec3::NEG_Y, down)))?;
        let length = if above.is_some() { PITCH } else { PITCH / 2.0 };
        joints.push(world.create_joint(match ropes {
            true => JointDesc::rope(above, body, length).frames(Vec3::ZERO, Vec3::ZERO),
            false => JointDesc::point(above, body).anchor(down * top),
        })?);
        bodies.push(body);
    }
    Ok((bodies, joints))
}

fn angular_momentum(world: &World, body: BodyId) -> Result<Vec3> {
    let body = world.body(body)?;
    let spin = body.rotation().inverse() * body.angular_velocity();
    Ok(body.rotation() * (body.mass_properties().inertia.tensor() * spin))
}

/// Kinetic and potential, in joules.
fn energy(world: &World, bodies: &[BodyId]) -> Result<f32> {
    let each = bodies.iter().map(|&id| {
        let body = world.body(id)?;
        let height = GRAVITY * body.world_center_of_mass().y;
        Ok(body.mass() * (height + 0.5 * body.linear_velocity().length_squared())
            + 0.5 * angular_momentum(world, id)?.dot(body.angular_velocity()))
    });
    each.sum()
}

fn widest(world: &World, joints: &[JointId]) -> Result<f32> {
    Ok(largest(joints.iter().map(|&joint| opening(world, joint)).collect::<Result<Vec<_>>>()?))
}

fn tonne_on_fifty_links(context: &mut Context) -> Result {
    for (name, ropes) in [("pins", false), ("ropes", true)] {
        let (mut world, down) = (context.world()?, Vec3::new(0.6, -0.8, 0.0));
        let (bodies, _) = chain(&mut world, (50, 1000.0), down, ropes)?;
        let (start, length, mut reaches) = (energy(&world, &bodies)?, 50.5 * PITCH, Vec::new());
        for _ in 0..480 {
            world.step(DT)?;
            reaches.push(position_of(&world, bodies[50])?.length());
        }
        context.near(format!("furthest reach on {name}"), largest(reaches), length, 0.005);
        // It starts at 0.8 of the depth at which it would hang.
        let swing = -start / 0.8 * 0.2;
        let share = (energy(&world, &bodies)? - start) / swing;
        context.near(format!("share of its swing gained in 8 s on {name}"), share, 0.0, 0.03);
    }
    Ok(())
}

fn chain_mail(context: &mut Context) -> Result {
    const SIDE: usize = 20;
    let (mut world, link) = (context.world()?, block([0.08, 0.02, 0.08])?);
    let place =
        |at: usize| Vec3::new((at % SIDE) as f32 - 9.5, 0.0, (at / SIDE) as f32 - 9.5) * 0.1;
    let links = (0..SIDE * SIDE).map(|at| dynamic_at(place(at), link.clone()).mass(0.1));
    let (links, mut joints) = (world.create_bodies(links)?, Vec::new());
    for at in 0..SIDE * SIDE {
        let next = [(at % SIDE, at + 1), (at / SIDE, at + SIDE)].into_iter();
        for (_, other) in next.filter(|(line, _)| *line < SIDE - 1) {
            let ring = JointDesc::point(links[at], links[other]);
            joints.push(world.create_joint(ring.anchor(place(at).midpoint(place(other))))?);
        }
    }
    for corner in [0, SIDE - 1, SIDE * (SIDE - 1), SIDE * SIDE - 1] {
        joints.push(world.create_joint(JointDesc::point(None, links[corner]))?);
    }
    let shot = world.create_body(dynamic_at([0.03, 1.25, 0.02], ball(0.25)?).mass(10.0))?;
    let (mut gaps, mut heights) = (Vec::new(), Vec::new());
    for _ in 0..90 {
        world.step(DT)?;
        gaps.push(widest(&world, &joints)?);
        heights.push(position_of(&world, shot)?.y);
    }
    context.at_most("widest gap", largest(gaps), 0.01);
    // A sag of 10 cm stretches a diagonal by 0.3%.
    context.near("height of the ball", heights[89], 0.21, 0.055);
    // A taut net is a trampoline, so it may give back what it got.
    context.at_most("its greatest height after the catch", largest(heights.split_off(30)), 1.25);
    Ok(())
}

fn cut_from_a_dense_net(context: &mut Context) -> Result {
    const SIDE: usize = 40;
    let (mut world, bead) = (context.world_with(context.desc().max_bodies(2048))?, ball(0.1)?);
    let place = |at: usize| Vec3::new((at % SIDE) as f32, -((at / SIDE) as f32), 0.0);
    let beads = (0..SIDE * SIDE).map(|at| dynamic_at(place(at), bead.clone()).mass(1.0));
    let (beads, mut thread, mut ties) = (world.create_bodies(beads)?, Vec::new(), Vec::new());
    for at in 0..SIDE * SIDE {
        let down = JointDesc::point(at.checked_sub(SIDE).map(|above| beads[above]), beads[at]);
        let down = world.create_joint(down.anchor(place(at) + Vec3::Y * 0.5))?;
        if at % SIDE == 0 {
            thread.push(down);
            continue;
        }
        let across = JointDesc::point(beads[at - 1], beads[at]).anchor(place(at) - Vec3::X * 0.5);
        ties.extend(Some(world.create_joint(across)?).filter(|_| at % SIDE == 1));
    }
    run_for(&mut world, 0.2)?;
    ties.into_iter().try_for_each(|tie| world.remove_joint(tie))?;
    run_for(&mut world, 0.2)?;
    world.body_mut(beads[SIDE * (SIDE - 1)])?.set_mass(Some(1000.0))?;
    run_for(&mut world, 0.4)?;
    context.at_most("widest gap in the thread", widest(&world, &thread)?, 0.001);
    Ok(())
}

fn bolas(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let (bodies, joints) = chain(&mut world, (12, 100.0), Vec3::NEG_Y, false)?;
    world.remove_joint(joints[0])?;
    world.body_mut(bodies[0])?.set_mass(Some(100.0))?;
    world.body_mut(bodies[0])?.apply_impulse([800.0, 0.0, 0.0])?;
    world.body_mut(bodies[5])?.apply_impulse([0.0, 0.0, 10.0])?;
    let totals = |world: &World| {
        bodies.iter().try_fold([Vec3::ZERO; 2], |[linear, angular], &id| -> Result<_> {
            let body = world.body(id)?;
            let (momentum, arm) =
                (body.linear_velocity() * body.mass(), body.position() + Vec3::Y * 2.0);
            Ok([linear + momentum, angular + arm.cross(momentum) + angular_momentum(world, id)?])
        })
    };
    let before = totals(&world)?;
    run_for(&mut world, 3.0)?;
    let after = totals(&world)?;
    context.near_vector("momentum", after[0], before[0], 1e-3 * before[0].length());
    context.near_vector("angular momentum", after[1], before[1], 0.005 * before[1].length());
    context.at_most("widest gap", widest(&world, &joints[1..])?, 0.002);
    Ok(())
}

fn redundant_hinges(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let door = dynamic_at(Vec3::X * 0.5, block([1.0, 2.0, 0.05])?).mass(40.0);
    let door = world.create_body(door.angular_velocity(Vec3::Y).linear_velocity(Vec3::Z * -0.5))?;
    let hinge = |y| JointDesc::hinge(None, door, Freedom::FREE).anchor(Vec3::Y * y).axis(Vec3::Y);
    let hinges = [-0.9, -0.3, 0.3, 0.9].map(|y| world.create_joint(hinge(y)));
    run_for(&mut world, 5.0)?;
    context.near_vector("its spin", spin_of(&world, door)?, Vec3::Y, 0.01);
    for (index, hinge) in hinges.into_iter().enumerate() {
        let lift = world.joint(hinge?)?.reaction().force.y;
        context.near(format!("lift of hinge {index}"), lift, 10.0 * GRAVITY, 0.3 * GRAVITY);
    }
    Ok(())
}

fn heavy_chain_sleeps(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let (bodies, joints) = chain(&mut world, (12, 1000.0), Vec3::NEG_Y, false)?;
    run_for(&mut world, 1.0)?;
    context.equal("bodies awake", world.awake_bodies().count(), 0);
    context.near("depth of the load", -position_of(&world, bodies[12])?.y, 12.5 * PITCH, 0.001);
    for (index, mass) in [(0, 1012.0), (12, 1000.0)] {
        let force = world.joint(joints[index])?.reaction().force;
        context.near_vector(
            format!("force of joint {index}"),
            force,
            Vec3::Y * mass * GRAVITY,
            10.0,
        );
    }
    Ok(())
}

fn driven_skeleton(context: &mut Context) -> Result {
    // The parent, the far end, the radius and the mass. A bone starts where its parent ends.
    let mut bones = vec![(None, Vec3::Y * 0.1, 0.12, 11.0)];
    let spine = [(0.3, 0.11, 10.0), (0.55, 0.12, 15.0), (0.65, 0.05, 1.0), (0.85, 0.09, 5.0)];
    for (parent, (y, radius, mass)) in (0_u32..).zip(spine) {
        bones.push((Some(parent), Vec3::Y * y, radius, mass));
    }
    for side in [-1.0, 1.0] {
        let arm = [(0.2, 0.04, 1.0), (0.5, 0.045, 2.1), (0.76, 0.04, 1.2), (0.92, 0.03, 0.45)];
        let arm = arm.map(|(x, radius, mass)| (Vec3::new(x * side, 0.55, 0.0), radius, mass));
        let leg = [(-0.4, 0.0, 0.07, 7.5), (-0.85, 0.0, 0.05, 3.5), (-0.85, 0.22, 0.04, 1.1)];
        let leg = leg.map(|(y, z, radius, mass)| (Vec3::new(0.1 * side, y, z), radius, mass));
        for (mut parent, limb) in [(2, &arm[..]), (0, &leg[..])] {
            for &(end, radius, mass) in limb {
                bones.push((Some(parent), end, radius, mass));
                parent = bones.len() as u32 - 1;
            }
        }
    }
    let (mut skeleton, mut pose, random) =
        (RagdollDesc::default(), Vec::new(), &mut Random::new(1));
    for &(parent, end, radius, mass) in &bones {
        let start = parent.map_or(Vec3::ZERO, |parent| bones[parent as usize].1);
        let (along, length) = (end - start).normalize_and_length();
        let capsule = ColliderDesc::new(&Shape::capsule(length / 2.0, radius)?)
            .rotation(Quat::from_rotation_arc(Vec3::Y, along))
            .filter(CollisionFilter::default().group(-1));
        let body = dynamic_at(start.midpoint(end), capsule).mass(mass);
        let bend = Quat::from_scaled_axis(random.vector(-0.2..0.2));
        pose.push(parent.map_or(Quat::IDENTITY, |parent| pose[parent as usize] * bend));
        skeleton = skeleton.bone(match parent {
            Some(parent) => BoneDesc::new("", body).parent(parent).anchor(start).axis(along),
            None => BoneDesc::new("", body.kind(BodyKind::Kinematic)),
        });
    }
    let mut world = context.world()?;
    let doll = world.create_ragdoll(&skeleton)?;
    world.drive_ragdoll(&doll, &pose, Spring::new(10.0, 1.0), None)?;
    run_for(&mut world, 2.0)?;
    let miss =
        |(&bone, goal): (&BodyId, Quat)| Ok(turn_between(world.body(bone)?.rotation(), goal));
    let misses = doll.bodies.iter().zip(pose).map(miss).collect::<Result<Vec<_>>>()?;
    context.equal("bones", misses.len(), 19);
    context.at_most("worst miss, in degrees", largest(misses).to_degrees(), 4.0);
    Ok(())
}

fn gears_in_a_heap(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let spots = (0..625).map(|at| Vec3::new((at % 25) as f32 - 12.0, 0.5, (at / 25) as f32 - 12.0));
    let brick = cube(0.2)?;
    world
        .create_bodies(spots.map(|spot| dynamic_at(spot * 0.2, brick.clone()).can_sleep(false)))?;
    let disc = ColliderDesc::new(&Shape::cylinder(0.05, 0.4)?).friction(0.0);
    let motor = Freedom::FREE.motor(Motor::at_velocity(2.0).max_effort(500.0));
    let mut wheels = Vec::new();
    for (x, freedom) in [(-0.5, motor), (0.5, Freedom::FREE)] {
        wheels.push(world.create_body(dynamic_at([x, 0.251, 0.0], disc.clone()))?);
        world.create_joint(
            JointDesc::hinge(None, wheels[wheels.len() - 1], freedom).axis(Vec3::Y),
        )?;
    }
    world.create_joint(JointDesc::gear(wheels[0], wheels[1], -2.0).axis(Vec3::Y))?;
    run_for(&mut world, 1.0)?;
    let [driver, follower] = [spin_of(&world, wheels[0])?.y, spin_of(&world, wheels[1])?.y];
    context.near("spin of the driver", driver, 2.0, 0.05);
    context.near("spin of the follower", follower, -4.0, 0.1);
    Ok(())
}

fn rolls_back(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().require(Capability::ExactCheckpoints))?;
    let (_, joints) = chain(&mut world, (8, 200.0), Vec3::new(0.8, -0.6, 0.0), false)?;
    // At the bottom of the swing it pulls with 1.8 times its weight.
    world.joint_mut(joints[3])?.set_break_force(Some(1.7 * 200.0 * GRAVITY))?;
    world.create_body(fixed_at([0.0, -5.5, 0.0], block([20.0, 1.0, 20.0])?))?;
    for level in 0..14 {
        add_cube(&mut world, 0.2, [0.8, -4.9 + 0.2 * level as f32, 0.03])?;
    }
    run_steps(&mut world, 20)?;
    let mut runs = Vec::new();
    let checkpoint = world.checkpoint()?;
    for _ in 0..2 {
        run_steps(&mut world, 120)?;
        runs.push((world.state_hash(), world.joint(joints[0])?.reaction()));
        context.is_true(
            format!("it broke in run {}", runs.len()),
            !world.joint(joints[3])?.is_enabled(),
        );
        world.restore(&checkpoint)?;
    }
    context.is_true("the same bits", runs[0] == runs[1]);
    Ok(())
}
