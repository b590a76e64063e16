//! Allowed calls that crash or corrupt a raw engine.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "input/churn_without_steps",
        "Bodies may come and go any number of times between two steps, and leave nothing behind.",
        churn_without_steps,
    ),
    Scenario::new(
        "input/loading_without_steps",
        "10,000 bodies may be loaded and unloaded again and again with no step in between.",
        loading_without_steps,
    )
    .heavy(),
    Scenario::new(
        "input/used_before_the_first_step",
        "A body that is queried and struck before its first step has its mass already, and falls.",
        used_before_the_first_step,
    ),
    Scenario::new(
        "input/removed_while_touching",
        "Any side of a contact may be removed, or made and removed, right before a step.",
        removed_while_touching,
    ),
    Scenario::new(
        "input/largest_loads",
        "The largest loads that are allowed harm only the body that gets them.",
        largest_loads,
    ),
    Scenario::new(
        "input/many_bodies_at_one_point",
        "Bodies made at one point have no direction to part in, and still stay finite.",
        many_bodies_at_one_point,
    ),
    Scenario::new(
        "input/ccd_on_a_pinned_body",
        "A body that can only turn may have CCD on, and spins on in its place among fixed ones.",
        ccd_on_a_pinned_body,
    ),
];

/// Checks that a world with only a floor holds a ball, and that queries see just those two.
pub(super) fn check_clean(context: &mut Context, world: &mut World) -> Result {
    let body = add_ball(world, 0.5, [0.0, 1.0, 0.0])?;
    run_for(world, 1.0)?;
    context.near("rest height of a new ball", position_of(world, body)?.y, 0.5, 0.005);
    let everything =
        world.overlap_box(Bounds::new([-500.0; 3], [500.0; 3]), &QueryFilter::default());
    context.equal("colliders that a query finds", everything?.len(), 2);
    Ok(())
}

fn churn_without_steps(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().max_bodies(64))?;
    add_floor(&mut world)?;
    let (mut random, shape, mut live) = (Random::new(1), cube(1.0)?, Vec::new());
    for _ in 0..6000 {
        if live.len() == 60 {
            world.remove_body(live.swap_remove(random.index(60)))?;
        }
        let kind = [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Fixed][random.index(3)];
        let body = dynamic_at(random.vector(0.0..40.0), shape.clone()).kind(kind);
        live.push(world.create_body(body)?);
    }
    world.remove_bodies(live)?;
    check_clean(context, &mut world)
}

fn loading_without_steps(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().max_bodies(10_001))?;
    add_floor(&mut world)?;
    let shape = cube(1.0)?;
    let place = |at: u16| [f32::from(at % 100) * 2.0, 0.5, f32::from(at / 100) * 2.0];
    for _ in 0..20 {
        let bodies = (0..10_000).map(|at| dynamic_at(place(at), shape.clone()));
        let bodies = world.create_bodies(bodies)?;
        world.remove_bodies(bodies)?;
    }
    check_clean(context, &mut world)
}

fn used_before_the_first_step(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.step(DT)?;
    let body = world.create_body(dynamic_at(Vec3::ZERO, cube(1.0)?).mass(4.0))?;
    let found = world.overlap_point(Vec3::ZERO, &QueryFilter::default())?;
    context.equal("colliders at its centre", found.len(), 1);
    world.body_mut(body)?.apply_impulse([8.0, 0.0, 0.0])?;
    run_for(&mut world, 1.0)?;
    let expected = [2.0, -GRAVITY, 0.0];
    context.near_vector("velocity after 1 s", velocity_of(&world, body)?, expected, 0.001);
    Ok(())
}

fn removed_while_touching(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let mut floor = add_floor(&mut world)?;
    let (shape, mut open) = (cube(1.0)?.contact_events(true), 0);
    let mut step = |world: &mut World| -> Result<i32> {
        for event in world.step(DT)?.events() {
            open += i32::from(matches!(event, Event::ContactBegan(_)));
            open -= i32::from(matches!(event, Event::ContactEnded(_)));
        }
        Ok(open)
    };
    let mut most = 0;
    for round in 0..24 {
        let lower = world.create_body(dynamic_at([0.0, 0.5, 0.0], shape.clone()))?;
        let upper = world.create_body(dynamic_at([0.0, 1.5, 0.0], shape.clone()))?;
        for _ in 0..round / 4 {
            most = most.max(step(&mut world)?);
        }
        match round % 4 {
            0 => world.remove_collider(world.body(lower)?.colliders()[0])?,
            1 => world.body_mut(lower)?.set_enabled(false)?,
            2 => world.body_mut(lower)?.set_kind(BodyKind::Fixed)?,
            _ => {
                world.remove_body(floor)?;
                floor = add_floor(&mut world)?;
            }
        }
        step(&mut world)?;
        world.remove_bodies([upper, lower])?;
    }
    context.equal("most contacts at once", most, 2);
    context.equal("contacts that never ended", step(&mut world)?, 0);
    check_clean(context, &mut world)
}

fn largest_loads(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let bystander = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    let huge = Vec3::new(1e15, 1e15, -1e15);
    let mut victims = Vec::new();
    for (x, mass) in [(10.0, 1e-9), (20.0, 1.0), (30.0, 1e12)] {
        let body = dynamic_at([x, 0.5, 0.0], block([0.1, 1.0, 2.0])?).mass(mass).gyroscopic(true);
        victims.push(world.create_body(body)?);
    }
    for _ in 0..30 {
        for &id in &victims {
            let mut body = world.body_mut(id)?;
            body.apply_force_at(huge, [1e7, 0.0, 0.0])?;
            body.apply_torque(-huge)?;
            body.apply_impulse_at(huge, [0.0, 1e7, 0.0])?;
        }
        world.step(DT)?;
    }
    let speeds = world.bodies().map(|body| body.linear_velocity().length());
    context.at_most("highest speed", largest(speeds), 500.1);
    let spins = world.bodies().map(|body| body.angular_velocity().length());
    context.at_most("highest spin", largest(spins), 200.1);
    context.is_true("every pose is finite", world.bodies().all(|body| is_finite(body.pose())));
    context.near_vector("the bystander", position_of(&world, bystander)?, [0.0, 0.5, 0.0], 0.005);
    let hit =
        world.cast_ray(Ray::new([0.0, 3.0, 0.0], Vec3::NEG_Y, 9.0), &QueryFilter::default())?;
    context.near("a ray at the bystander", hit.ok_or("the ray missed")?.distance, 2.0, 0.005);
    Ok(())
}

fn many_bodies_at_one_point(context: &mut Context) -> Result {
    let shapes = [
        Shape::cuboid([0.5; 3])?,
        Shape::sphere(0.5)?,
        Shape::capsule(0.3, 0.3)?,
        Shape::convex_hull([Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE])?,
    ];
    let mut world = context.weightless_world()?;
    world
        .create_bodies(shapes.iter().cycle().take(24).map(|shape| dynamic_at(Vec3::ZERO, shape)))?;
    run_steps(&mut world, 20)?;
    let sound = world.bodies().filter(|body| body.is_enabled() && is_finite(body.pose()));
    context.equal("bodies still enabled and finite", sound.count(), 24);
    Ok(())
}

fn ccd_on_a_pinned_body(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    // Many fixed colliders in a corner of the ball's bounds, and clear of it.
    let mut random = Random::new(3);
    for _ in 0..200 {
        world.create_body(fixed_at(random.vector(0.8..0.95), ball(0.02)?))?;
    }
    let swept = dynamic_at(Vec3::ZERO, ball(1.0)?).ccd(true);
    let rotor = swept.clone().collider(ball(0.1)?.position([2.0, 0.0, 0.0]));
    let rotor = rotor.center_of_mass(Vec3::ZERO).inertia([1000.0; 3]);
    let pinned = world.create_body(rotor.locks(AxisLocks::TRANSLATION))?;
    world.body_mut(pinned)?.set_angular_velocity([0.0, 100.0, 0.0])?;
    // A bullet elsewhere, so that the engine has something to sweep.
    world.create_body(fixed_at([0.0, 50.0, 0.0], block([0.1, 9.0, 9.0])?))?;
    world.create_body(swept.position([-9.0, 50.0, 0.0]).linear_velocity([100.0, 0.0, 0.0]))?;
    run_steps(&mut world, 10)?;
    context.near_vector("its place", position_of(&world, pinned)?, Vec3::ZERO, 1e-4);
    context.near("its spin", spin_of(&world, pinned)?.y, 100.0, 0.1);
    Ok(())
}

fn is_finite(pose: Pose) -> bool {
    pose.position.is_finite() && pose.rotation.is_finite()
}
