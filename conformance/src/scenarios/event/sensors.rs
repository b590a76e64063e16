//! Sensors.

use super::{Log, first_collider};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "event/sensor_keeps_a_sleeper",
        "A ball that falls into a sensor, sleeps and wakes is inside until it is teleported away.",
        keeps_a_sleeper,
    )
    .needs(SENSORS),
    Scenario::new(
        "event/sensor_fires_at_its_surface",
        "A visit begins and ends in the step in which the two shapes meet and part.",
        fires_at_its_surface,
    )
    .needs(SENSORS),
    Scenario::new(
        "event/sensor_visitor_replaced",
        "When one of two visitors is removed and a new body takes its place far away, one exit \
         names the removed one.",
        visitor_replaced,
    )
    .needs(SENSORS),
    Scenario::new(
        "event/sensor_sees_what_can_move",
        "A sensor on any kind of body reports dynamic and kinematic solids, awake or asleep, and \
         nothing else.",
        sees_what_can_move,
    )
    .needs(SENSORS),
    Scenario::new(
        "event/sensor_follows_changes",
        "A sleeping visitor enters and exits as the sensor is moved, refiltered, reshaped and \
         disabled, and sleeps on.",
        follows_changes,
    )
    .needs(SENSORS),
    Scenario::new(
        "event/sensor_is_not_solid",
        "A sensor adds no mass, stops nothing, and does not hide the wall behind it from a bullet.",
        is_not_solid,
    )
    .needs(&[Capability::Sensors, Capability::Ccd]),
    Scenario::new(
        "event/sensor_of_any_shape",
        "A ball that falls through a plane, a mesh or a compound that is a sensor visits it once.",
        any_shape,
    )
    .needs(SENSORS),
];

const SENSORS: &[Capability] = &[Capability::Sensors];

/// A fixed 4 m cube of a sensor that stands on the floor.
fn add_zone(world: &mut World) -> Result<(BodyId, ColliderId)> {
    add_floor(world)?;
    let body = world.create_body(fixed_at([0.0, 2.0, 0.0], cube(4.0)?.sensor(true)))?;
    Ok((body, first_collider(world, body)?))
}

fn keeps_a_sleeper(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let (_, sensor) = add_zone(&mut world)?;
    let body = add_ball(&mut world, 0.5, [0.0, 5.0, 0.0])?;
    Log::of(&mut world, 12.0)?.expect_visits(context, "falling and sleeping", 1, 0);
    context.is_true("it sleeps", world.body(body)?.is_sleeping());
    let visitors = world.visitors_of(sensor)?.map(|visitor| visitor.target.body());
    context.is_true("it is the one visitor", visitors.eq([Some(body)]));
    world.body_mut(body)?.set_sleeping(false)?;
    Log::of(&mut world, 0.2)?.expect_visits(context, "woken", 0, 0);
    world.body_mut(body)?.set_position([9.0, 0.5, 0.0])?;
    Log::of(&mut world, DT)?.expect_visits(context, "teleported", 0, 1);
    context.equal("visitors afterwards", world.visitors_of(sensor)?.count(), 0);
    Ok(())
}

fn fires_at_its_surface(context: &mut Context) -> Result {
    for (name, sensor_moves) in [("moving visitor", false), ("moving sensor", true)] {
        let mut world = context.weightless_world()?;
        // 1 cm a step, from 0.5 cm outside.
        let moving = kinematic_at([-0.605, 0.0, 0.0], ball(0.1)?.sensor(sensor_moves));
        let moving = world.create_body(moving.linear_velocity([0.6, 0.0, 0.0]))?;
        world.create_body(kinematic_at([0.1, 0.0, 0.0], cube(1.0)?.sensor(!sensor_moves)))?;
        let (mut entered, mut exited) = (Vec::new(), Vec::new());
        for _ in 0..150 {
            let (log, x) = (Log::of(&mut world, DT)?, position_of(&world, moving)?.x);
            entered.extend(log.entered.iter().map(|_| x));
            exited.extend(log.exited.iter().map(|_| x));
        }
        context.equal(format!("{name}: events"), entered.len() + exited.len(), 2);
        context.near(format!("{name}: place of entry"), largest(entered), -0.495, 0.001);
        context.near(format!("{name}: place of exit"), largest(exited), 0.705, 0.001);
    }
    Ok(())
}

fn visitor_replaced(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_zone(&mut world)?;
    add_ball(&mut world, 0.5, [-1.0, 0.5, 0.0])?;
    let removed = world.create_body(dynamic_at([1.0, 0.5, 0.0], ball(0.5)?).user_data(42))?;
    Log::of(&mut world, 0.1)?.expect_visits(context, "at first", 2, 0);
    world.remove_body(removed)?;
    add_ball(&mut world, 0.5, [50.0, 0.5, 0.0])?;
    let log = Log::of(&mut world, 0.1)?;
    log.expect_visits(context, "afterwards", 0, 1);
    let visitor = log.exited.first().ok_or("nothing exited")?.visitor;
    context.is_true(
        "it names the removed ball",
        (visitor.target.body(), visitor.user_data) == (Some(removed), 42),
    );
    Ok(())
}

fn sees_what_can_move(context: &mut Context) -> Result {
    for kind in [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic] {
        let mut world = context.weightless_world()?;
        let visitors = [
            dynamic_at([-3.0, 0.0, 0.0], ball(0.4)?).user_data(1),
            dynamic_at([-2.0, 0.0, 0.0], ball(0.4)?).sleeping(true).user_data(2),
            kinematic_at([-1.0, 0.0, 0.0], ball(0.4)?).user_data(3),
            fixed_at([0.0, 0.0, 0.0], ball(0.4)?),
            dynamic_at([1.0, 0.0, 0.0], ball(0.4)?).enabled(false),
            dynamic_at([2.0, 0.0, 0.0], ball(0.4)?.filter(CollisionFilter::new(1, 0))),
        ];
        world.create_bodies(visitors)?;
        world.step(DT)?;
        let owner = BodyDesc::new(kind).collider(block([9.0, 1.0, 1.0])?.sensor(true));
        let owner = world.create_body(owner.collider(ball(0.1)?.position([3.0, 0.0, 0.0])))?;
        world.create_body(kinematic_at([4.2, 0.0, 0.0], ball(0.4)?.sensor(true)))?;
        let log = Log::of(&mut world, 0.1)?;
        log.expect_visits(context, &format!("{kind:?}"), 3, 0);
        let seen =
            world.visitors_of(first_collider(&world, owner)?)?.map(|visitor| visitor.user_data);
        context.is_true(format!("{kind:?}: the visitors"), seen.eq([1, 2, 3]));
    }
    Ok(())
}

fn follows_changes(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let (zone, sensor) = add_zone(&mut world)?;
    let body = add_cube(&mut world, 1.0, [10.0, 0.5, 0.0])?;
    run_for(&mut world, 3.0)?;
    let mut expect = |world: &mut World, name: &str, enters: bool| -> Result {
        Log::of(world, DT)?.expect_visits(context, name, enters.into(), (!enters).into());
        context.is_true(format!("{name}: it sleeps on"), world.body(body)?.is_sleeping());
        Ok(())
    };
    world.body_mut(zone)?.set_position([10.0, 2.0, 0.0])?;
    expect(&mut world, "moved over it", true)?;
    world.collider_mut(sensor)?.set_filter(CollisionFilter::new(1, 2))?;
    expect(&mut world, "filtered out", false)?;
    world.collider_mut(sensor)?.set_filter(CollisionFilter::default())?;
    expect(&mut world, "filtered in", true)?;
    world.collider_mut(sensor)?.set_shape(&Shape::sphere(0.9)?)?;
    expect(&mut world, "shrunk", false)?;
    world.collider_mut(sensor)?.set_shape(&Shape::sphere(1.1)?)?;
    expect(&mut world, "grown", true)?;
    world.body_mut(zone)?.set_enabled(false)?;
    expect(&mut world, "disabled", false)?;
    world.body_mut(zone)?.set_enabled(true)?;
    expect(&mut world, "enabled", true)?;
    world.remove_collider(sensor)?;
    expect(&mut world, "removed", false)
}

fn is_not_solid(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let wall = BodyDesc::fixed()
        .collider(block([0.2, 4.0, 4.0])?.position([7.0, 0.0, 0.0]).sensor(true))
        .collider(block([0.02, 4.0, 4.0])?.position([8.0, 0.0, 0.0]));
    world.create_body(wall)?;
    let bullet = dynamic_at(Vec3::ZERO, ball(0.05)?).collider(ball(0.5)?.sensor(true));
    let bullet = world.create_body(bullet.ccd(true).linear_velocity([300.0, 0.0, 0.0]))?;
    let solid_mass = 1000.0 * 4.0 / 3.0 * std::f32::consts::PI * 0.05_f32.powi(3);
    context.near("mass", world.body(bullet)?.mass(), solid_mass, 1e-5);
    run_for(&mut world, 0.2)?;
    context.near("where the bullet stops", position_of(&world, bullet)?.x, 7.94, 0.05);
    Ok(())
}

fn any_shape(context: &mut Context) -> Result {
    let slab = Shape::cuboid([1.0, 0.1, 1.0])?;
    let corners = [[-2.0, 0.0, -2.0], [0.0, 0.0, 2.0], [2.0, 0.0, -2.0]];
    let shapes = [
        (Shape::plane(), 0),
        (Shape::triangle_mesh(corners, [[0, 1, 2]])?, 1),
        (Shape::compound([(Vec3::ZERO, slab.clone()), (Vec3::Y * -0.6, slab)])?, 1),
    ];
    for (shape, exits) in shapes {
        let mut world = context.world()?;
        world.create_body(fixed_at(Vec3::ZERO, ColliderDesc::new(&shape).sensor(true)))?;
        add_ball(&mut world, 0.5, [0.0, 1.0, 0.0])?;
        Log::of(&mut world, 1.0)?.expect_visits(context, shape.geometry().noun(), 1, exits);
    }
    Ok(())
}
