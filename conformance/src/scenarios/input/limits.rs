//! Scenes at and beyond the sizes of the counters and arrays inside engines.

use super::traps::check_clean;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "input/many_parts_on_one_body",
        "A body takes more than 65,535 parts or refuses the collider, and holds those that it took.",
        many_parts_on_one_body,
    )
    .heavy(),
    Scenario::new(
        "input/many_materials",
        "Each of 66,000 materials is taken or refused, and removing them makes room for others.",
        many_materials,
    )
    .heavy(),
    Scenario::new(
        "input/many_bodies_in_a_row",
        "60,000 bodies that are made one by one along a line are all found, and a step goes on.",
        many_bodies_in_a_row,
    )
    .heavy(),
    Scenario::new(
        "input/many_soft_bodies",
        "Each of 4,200 ropes in a world for two bodies is taken or refused, and those taken fall.",
        many_soft_bodies,
    )
    .heavy(),
    Scenario::new(
        "input/many_joints_on_one_body",
        "A body may have 1,000 joints, and falls freely with all that hangs on it.",
        many_joints_on_one_body,
    ),
    Scenario::new(
        "input/every_axis_limited_and_driven",
        "A joint may limit, drive and brake all six axes at once, and each stops at its limit.",
        every_axis_limited_and_driven,
    )
    .needs(&[Capability::SixDofJoints, Capability::JointMotors]),
    Scenario::new(
        "input/longest_articulation",
        "An articulation of the most links, closed to a loop by a joint, comes to lie on the floor.",
        longest_articulation,
    )
    .needs(&[Capability::Articulations])
    .heavy(),
    Scenario::new(
        "input/link_far_outside_its_limit",
        "A link whose limit is moved far from it goes there, and its floating tree stays whole.",
        link_far_outside_its_limit,
    )
    .needs(&[Capability::Articulations]),
    Scenario::new(
        "input/room_for_one_contact",
        "With room for one contact, every box of a layer is held or the step says that one is not.",
        room_for_one_contact,
    ),
];

/// How far a ray from 5 m above a point goes down.
fn depth_at(world: &World, x: f32, z: f32) -> Result<f32> {
    let hit = world.cast_ray(Ray::new([x, 5.0, z], Vec3::NEG_Y, 9.0), &QueryFilter::default())?;
    Ok(hit.map_or(f32::INFINITY, |hit| hit.distance))
}

fn many_parts_on_one_body(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let tile = Shape::cuboid([0.05; 3])?;
    let place = |at: u16| Vec3::new(f32::from(at % 128), 0.0, f32::from(at / 128)) * 0.1;
    let roof = Shape::compound((0..16_384).map(|at| (place(at), tile.clone())))?;
    let body = world.create_body(BodyDesc::fixed().position([0.0, 3.0, 0.0]))?;
    let mut depths = Vec::new();
    for x in [0.0, 20.0, 40.0, 60.0, 80.0] {
        let roof = ColliderDesc::new(&roof).position([x, 0.0, 0.0]);
        depths.push((x, if world.create_collider(body, roof).is_ok() { 1.95 } else { 5.0 }));
    }
    world.step(DT)?;
    context.at_least("colliders taken", world.body(body)?.colliders().len(), 3);
    for (x, depth) in depths {
        context.near(format!("a ray at {x} m"), depth_at(&world, x + 1.0, 1.0)?, depth, 0.005);
    }
    world.remove_body(body)?;
    check_clean(context, &mut world)
}

fn many_materials(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().max_bodies(70_000))?;
    add_floor(&mut world)?;
    let shape = ball(0.1)?;
    let mut add = |at: u32| {
        let place = Vec3::new((at % 256) as f32, 20.0, (at / 256) as f32);
        world.create_body(fixed_at(place, shape.clone().friction(1.0 + at as f32 * 1e-3))).ok()
    };
    let bodies: Vec<_> = (0..66_000).filter_map(&mut add).collect();
    context.at_least("materials taken", bodies.len(), 60_000);
    world.step(DT)?;
    world.remove_bodies(bodies)?;
    let slick = world.create_body(fixed_at([0.0, 20.0, 0.0], shape.friction(0.0123)))?;
    world.remove_body(slick)?;
    check_clean(context, &mut world)
}

fn many_bodies_in_a_row(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().max_bodies(60_001))?;
    let shape = cube(0.5)?;
    for at in 0..60_000_u16 {
        world.create_body(fixed_at([f32::from(at), 0.0, 0.0], shape.clone()))?;
    }
    context.near("a ray at the last", depth_at(&world, 59_999.0, 0.0)?, 4.75, 0.005);
    let body = add_ball(&mut world, 0.2, [0.0, 0.5, 0.0])?;
    run_steps(&mut world, 20)?;
    context.near("height of a ball on the first", position_of(&world, body)?.y, 0.45, 0.005);
    Ok(())
}

fn many_soft_bodies(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().max_bodies(2))?;
    add_floor(&mut world)?;
    let rope = SoftBodyDesc::new(&SoftMesh::rope([0.0; 3], [0.5, 0.0, 0.0], 1)?);
    let place = |at: u16| [f32::from(at % 64), 5.0, f32::from(at / 64)];
    let mut add = |at| world.create_soft_body(rope.clone().position(place(at))).ok();
    let ropes: Vec<_> = (0..4200).filter_map(&mut add).collect();
    context.at_least("ropes taken", ropes.len(), 4000);
    world.step(DT)?;
    let mut misses = Vec::new();
    for id in ropes {
        misses.push((world.soft_body(id)?.velocity().y + GRAVITY * DT).abs());
        world.remove_soft_body(id)?;
    }
    context.at_most("largest difference from free fall", largest(misses), 0.01);
    check_clean(context, &mut world)
}

fn many_joints_on_one_body(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let hub = world.create_body(BodyDesc::dynamic().mass(1000.0).inertia([1000.0; 3]))?;
    let mut random = Random::new(1);
    for _ in 0..1000 {
        let place = random.direction();
        let bead = BodyDesc::dynamic().position(place).mass(1.0).inertia([0.1; 3]);
        let bead = world.create_body(bead)?;
        world.create_joint(JointDesc::point(hub, bead).anchor(place))?;
    }
    run_steps(&mut world, 6)?;
    let fall = Vec3::NEG_Y * GRAVITY * 6.0 * DT;
    let misses = world.bodies().map(|body| body.linear_velocity().distance(fall));
    context.at_most("largest difference from free fall", largest(misses), 0.01);
    world.remove_body(hub)?;
    world.step(DT)?;
    context.equal("joints left", world.joints().count(), 0);
    Ok(())
}

fn every_axis_limited_and_driven(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let motor = Motor::at_velocity(0.5).max_effort(10.0);
    let freedom = Freedom::limited(-0.1, 0.1).motor(motor).friction(0.1);
    let all = JointAxis::ALL.into_iter().fold(SixDof::default(), |all, at| all.with(at, freedom));
    // Enough for an engine to solve several side by side.
    for _ in 0..8 {
        let body = world.create_body(BodyDesc::dynamic().mass(1.0).inertia([1.0; 3]))?;
        world.create_joint(JointDesc::six_dof(None, body, all))?;
    }
    run_for(&mut world, 1.0)?;
    let misses = world.bodies().map(|body| body.position().distance(Vec3::splat(0.1)));
    context.at_most("largest distance from the corner", largest(misses), 0.005);
    let turn = |body: Quat| (turn_between(body, Quat::IDENTITY) - 0.1 * 3f32.sqrt()).abs();
    let misses = world.bodies().map(|body| turn(body.rotation()));
    context.at_most("largest miss of the turn", largest(misses), 0.02);
    Ok(())
}

fn longest_articulation(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let count = ArticulationDesc::MAX_LINKS as u32;
    let place = |at: f32| {
        let turn = Quat::from_rotation_y(std::f32::consts::TAU * at / (count + 1) as f32);
        turn * Vec3::new(3.0, 0.2, 0.0)
    };
    let bead = |at: u32| Ok::<_, anyphys::Error>(dynamic_at(place(at as f32), Shape::sphere(0.1)?));
    let mut necklace = ArticulationDesc::new(bead(0)?);
    for at in 0..count {
        let link = LinkDesc::hinge(at.checked_sub(1), bead(at + 1)?, Freedom::FREE);
        necklace = necklace.link(link.anchor(place(at as f32 + 0.5)).axis(Vec3::Y));
    }
    world.create_articulation(necklace)?;
    let beads = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
    let beads: Vec<_> = beads.map(|body| body.id()).collect();
    world.create_joint(JointDesc::point(beads[0], beads[count as usize]).anchor(place(-0.5)))?;
    run_for(&mut world, 0.5)?;
    let heights: Vec<_> =
        beads.iter().map(|&id| position_of(&world, id)).collect::<Result<_, _>>()?;
    let misses = heights.iter().map(|position| (position.y - 0.1).abs());
    context.at_most("largest miss of the rest height", largest(misses), 0.01);
    Ok(())
}

fn link_far_outside_its_limit(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let part = |place: Vec3| BodyDesc::dynamic().position(place).mass(3.0).inertia([0.08; 3]);
    let mut tree = ArticulationDesc::new(part(Vec3::ZERO));
    for (place, axis) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z)] {
        let link = LinkDesc::hinge(None, part(place * 2.0), Freedom::FREE.friction(20.0));
        tree = tree.link(link.anchor(place + axis).axis(axis));
    }
    let id = world.create_articulation(tree)?;
    world.articulation_mut(id)?.set_limit(0, Some(Limit::new(2.0, 2.5)))?;
    run_for(&mut world, 3.0)?;
    context.is_true("all its bodies are enabled", world.bodies().all(|body| body.is_enabled()));
    let angle = world.articulation(id)?.joint_positions()[0];
    context.near("the link's angle", angle, 2.25, 0.26);
    Ok(())
}

fn room_for_one_contact(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().max_contacts(1))?;
    add_floor(&mut world)?;
    let shape = cube(1.0)?.contact_events(true);
    let place = |at: u8| [f32::from(at % 10) * 2.0, 0.5, f32::from(at / 10) * 2.0];
    let bodies = world.create_bodies((0..100).map(|at| dynamic_at(place(at), shape.clone())))?;
    let mut told = false;
    for _ in 0..20 {
        told |= world.step(DT)?.statistics().contacts_dropped;
    }
    let sunk = bodies.iter().any(|&id| position_of(&world, id).is_ok_and(|at| at.y < 0.49));
    context.is_true("the step speaks up exactly if a box sinks", told == sunk);
    world.remove_bodies(bodies)?;
    check_clean(context, &mut world)
}
