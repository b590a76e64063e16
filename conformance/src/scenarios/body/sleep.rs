//! Falling asleep and waking.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "body/falls_asleep",
        "A body at rest falls asleep and then lies exactly still, unless it or its world forbids \
         sleep.",
        falls_asleep,
    ),
    Scenario::new(
        "body/sleep_and_wake_on_request",
        "A sleeping body is not simulated, even in mid air, and falls at g once woken.",
        sleep_and_wake_on_request,
    ),
    Scenario::new(
        "body/a_change_wakes",
        "Changing a body wakes it, so one asleep in mid air starts to fall at g.",
        a_change_wakes,
    ),
    Scenario::new(
        "body/losing_support_wakes",
        "A sleeping cube whose support goes away falls freely: 4.905 m/s after 0.5 s, give or take \
         a step.",
        losing_support_wakes,
    ),
    Scenario::new(
        "body/losing_support_wakes_a_stack",
        "When the bottom cube of a sleeping tower is removed, every other ends one layer lower.",
        losing_support_wakes_a_stack,
    ),
    Scenario::new(
        "body/a_hit_wakes",
        "A sleeping body takes its share of momentum like any other.",
        a_hit_wakes,
    ),
];

type Change<'a> = &'a dyn Fn(&mut World, BodyId) -> anyphys::Result<()>;

fn falls_asleep(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    let restless = world.create_body(dynamic_at([5.0, 0.5, 0.0], cube(1.0)?).can_sleep(false))?;
    let damped = world.create_body(dynamic_at([-5.0, 0.5, 0.0], cube(1.0)?).linear_damping(1.0))?;
    context.is_true("a new body is awake", !world.body(body)?.is_sleeping());
    run_for(&mut world, 4.0)?;
    context.is_true("asleep after 4 s", world.body(body)?.is_sleeping());
    context.is_true("a damped body is asleep too", world.body(damped)?.is_sleeping());
    context.is_true("a body that may not sleep is awake", !world.body(restless)?.is_sleeping());
    let place = position_of(&world, body)?;
    run_for(&mut world, 1.0)?;
    context.near_vector("position a second later", position_of(&world, body)?, place, 0.0);
    context.equal("speed while asleep", velocity_of(&world, body)?.length(), 0);

    let mut world = context.world_with(context.desc().can_sleep(false))?;
    add_floor(&mut world)?;
    let body = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    run_for(&mut world, 4.0)?;
    context.is_true("awake in a world without sleep", !world.body(body)?.is_sleeping());
    Ok(())
}

fn sleep_and_wake_on_request(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let body = world.create_body(dynamic_at(Vec3::ZERO, cube(1.0)?).sleeping(true))?;
    run_for(&mut world, 0.5)?;
    context.equal("drop of a body created asleep", position_of(&world, body)?.y, 0);
    world.body_mut(body)?.set_sleeping(false)?;
    context.is_true("awake at once", !world.body(body)?.is_sleeping());
    run_for(&mut world, 0.5)?;
    context.near("speed 0.5 s after waking", -velocity_of(&world, body)?.y, 4.905, 0.001);
    world.body_mut(body)?.set_sleeping(true)?;
    let place = position_of(&world, body)?;
    run_for(&mut world, 0.5)?;
    context.is_true("still asleep after being put to sleep", world.body(body)?.is_sleeping());
    context.near_vector("position while asleep", position_of(&world, body)?, place, 0.0);
    world.body_mut(body)?.set_sleeping(false)?;
    run_for(&mut world, 0.5)?;
    context.near("speed after waking again", -velocity_of(&world, body)?.y, 4.905, 0.001);
    Ok(())
}

fn a_change_wakes(context: &mut Context) -> Result {
    let changes: [(&str, Change); 9] = [
        ("a force", &|world, body| world.body_mut(body)?.apply_force(Vec3::X)),
        ("a torque", &|world, body| world.body_mut(body)?.apply_torque(Vec3::X)),
        ("an impulse", &|world, body| world.body_mut(body)?.apply_impulse(Vec3::X)),
        ("a new velocity", &|world, body| world.body_mut(body)?.set_linear_velocity(Vec3::X)),
        ("a new spin", &|world, body| world.body_mut(body)?.set_angular_velocity(Vec3::X)),
        ("a teleport", &|world, body| world.body_mut(body)?.set_position(Vec3::X)),
        ("a new mass", &|world, body| world.body_mut(body)?.set_mass(Some(5.0))),
        ("a lock", &|world, body| world.body_mut(body)?.set_locks(AxisLocks::ROTATION)),
        ("a new collider", &|world, body| world.create_collider(body, ball(0.2)?).map(drop)),
    ];
    for (name, change) in changes {
        let mut world = context.world()?;
        let body = world.create_body(dynamic_at(Vec3::ZERO, cube(1.0)?).sleeping(true))?;
        run_steps(&mut world, 2)?;
        change(&mut world, body)?;
        run_for(&mut world, 0.5)?;
        context.near(
            format!("speed 0.5 s after {name}"),
            -velocity_of(&world, body)?.y,
            4.905,
            0.001,
        );
    }
    Ok(())
}

fn losing_support_wakes(context: &mut Context) -> Result {
    fn collider(world: &World, body: BodyId) -> anyphys::Result<ColliderId> {
        Ok(world.body(body)?.colliders()[0])
    }
    let changes: [(&str, Change); 6] = [
        ("removed", &|world, slab| world.remove_body(slab)),
        ("lowered", &|world, slab| world.body_mut(slab)?.set_position([0.0, -5.0, 0.0])),
        ("teleported", &|world, slab| world.body_mut(slab)?.set_position([100.0, -0.5, 0.0])),
        ("disabled", &|world, slab| world.body_mut(slab)?.set_enabled(false)),
        ("left without its collider", &|world, slab| world.remove_collider(collider(world, slab)?)),
        ("shrunk", &|world, slab| {
            world.collider_mut(collider(world, slab)?)?.set_shape(&Shape::sphere(0.1)?)
        }),
    ];
    for (kind, desc) in [("fixed", BodyDesc::fixed()), ("kinematic", BodyDesc::kinematic())] {
        for (name, change) in changes {
            let mut world = context.world()?;
            let slab = desc.clone().position([0.0, -0.5, 0.0]).collider(block([8.0, 1.0, 8.0])?);
            let slab = world.create_body(slab)?;
            let body = add_cube(&mut world, 1.0, [2.0, 0.5, 0.0])?;
            run_for(&mut world, 3.0)?;
            if !world.body(body)?.is_sleeping() {
                return Err(format!("the cube on a {kind} slab is not asleep after 3 s").into());
            }
            change(&mut world, slab)?;
            run_steps(&mut world, 30)?;
            let speed = -velocity_of(&world, body)?.y;
            context.near(format!("speed after a {kind} slab is {name}"), speed, 4.905, 0.17);
        }
    }
    Ok(())
}

fn losing_support_wakes_a_stack(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let tower = add_tower(&mut world, 4)?;
    run_for(&mut world, 4.0)?;
    context.is_true("the tower is asleep", world.body(tower[3])?.is_sleeping());
    world.remove_body(tower[0])?;
    run_steps(&mut world, 15)?;
    let speed = -velocity_of(&world, tower[3])?.y;
    context.near("speed of the top cube after 0.25 s", speed, GRAVITY / 4.0, 0.17);
    run_for(&mut world, 3.0)?;
    context.near("final height of the top cube", position_of(&world, tower[3])?.y, 2.5, 0.015);
    Ok(())
}

fn a_hit_wakes(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let sleeper = world.create_body(dynamic_at(Vec3::ZERO, ball(0.5)?).sleeping(true))?;
    world.create_body(dynamic_at([-2.1, 0.0, 0.0], ball(0.5)?).linear_velocity([4.0, 0.0, 0.0]))?;
    run_for(&mut world, 1.0)?;
    context.is_true("awake after the hit", !world.body(sleeper)?.is_sleeping());
    context.near_vector("its velocity", velocity_of(&world, sleeper)?, [2.0, 0.0, 0.0], 0.04);
    Ok(())
}
