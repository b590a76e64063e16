//! Hinges and sliders: swinging, limits, motors and friction.

use std::f32::consts::TAU;

use super::rig::*;
use crate::prelude::*;

const JOINTS: &[Capability] = &[Capability::Joints];
const MOTORS: &[Capability] = &[Capability::JointMotors];

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new("joint/pendulum", "A small swing takes 2π √(I / m g l), also for a 5 cm bob on a 1 m arm.", pendulum).needs(JOINTS),
    Scenario::new("joint/hinge_limits", "A motor turns a hinge into its limit, wherever on the circle that lies.", limits).needs(MOTORS),
    Scenario::new("joint/full_turn_is_no_limit", "A range of a full turn or more does not stop a hinge.", full_turn).needs(MOTORS),
    Scenario::new("joint/limit_excludes_start", "A hinge made outside its range is brought into it, and equal ends lock it.", excluded).needs(JOINTS),
    Scenario::new("joint/position_motor", "A critically damped motor reaches its angle and does not overshoot.", position_motor).needs(MOTORS),
    Scenario::new("joint/motor_way_round", "A motor goes the long way where a limit bars the short one, and else the short way.", way_round).needs(MOTORS),
    Scenario::new("joint/motor_frequency", "An undamped motor swings a door at its frequency, and gives τ / I ω² under a torque.", motor_frequency).needs(MOTORS),
    Scenario::new("joint/velocity_motor", "A motor turns by the right-hand rule, and lets go when it is switched off.", velocity_motor).needs(MOTORS),
    Scenario::new("joint/motor_effort", "A motor at its largest torque accelerates a door at τ / I, with any substeps.", effort).needs(MOTORS),
    Scenario::new("joint/motor_between_free_bodies", "A motor between two free wheels keeps their angular momentum at zero.", free_wheels).needs(MOTORS),
    Scenario::new("joint/slow_motor_stays_awake", "A motor slower than the sleep threshold keeps turning.", slow_motor).needs(MOTORS),
    Scenario::new("joint/hinge_friction", "Friction holds a smaller torque, and is taken from a larger one and from a motor's.", friction).needs(MOTORS),
    Scenario::new("joint/soft_limits", "A soft limit gives by load over stiffness, and does nothing within its range.", soft_limits).needs(&[Capability::SoftJointLimits]),
    Scenario::new("joint/slider", "A body slides down a slanted rail at g·axis, without turning, to its limit.", slider).needs(JOINTS),
    Scenario::new("joint/slider_motor", "A lift rises if its force exceeds the weight, else falls at g - F / m, and a spring sags g / ω².", lift).needs(MOTORS),
];

fn pendulum(context: &mut Context) -> Result {
    let random = &mut Random::new(1);
    let bob = Quat::from_rotation_z(0.1) * Vec3::NEG_Y;
    let bodies = [
        ("a tumbled body", tumbled(random, bob, 3.0)),
        ("a 5 cm bob", dynamic_at(bob, ball(0.025)?).can_sleep(false)),
    ];
    for (name, body) in bodies {
        let mut world = context.world()?;
        let body = world.create_body(body)?;
        let hinge = JointDesc::hinge(None, body, Freedom::FREE).anchor(Vec3::ZERO).axis(Vec3::Z);
        let hinge = world.create_joint(hinge)?;
        let weight = world.body(body)?.mass() * GRAVITY;
        let exact = TAU * (inertia_about(&world, body, Vec3::ZERO, Vec3::Z)? / weight).sqrt();
        let period = period_of(&mut world, 7.0, |world| Ok(center_of(world, body)?.x))?;
        context.near(format!("period of {name}"), period, exact, 0.02 * exact);
        context.at_most(format!("opening with {name}"), opening(&world, hinge)?, 0.002);
    }
    Ok(())
}

fn limits(context: &mut Context) -> Result {
    // The hinge starts at `start`, by a twist of its first frame.
    let cases =
        [(0.0, 270.0, 0.0), (-175.0, 175.0, 0.0), (30.0, 60.0, 45.0), (-400.0, -100.0, -200.0)];
    for (seed, (min, max, start)) in (0..).zip(cases) {
        let mut world = context.weightless_world()?;
        let door = Door::new(&mut world, seed, Freedom::limited(min * DEGREE, max * DEGREE))?;
        let [mut first, second] = world.joint(door.joint)?.frames();
        first.rotation *= Quat::from_rotation_x(-start * DEGREE);
        world.joint_mut(door.joint)?.set_frames(first, second)?;
        for (turn, (speed, end)) in [(2.0, max), (-2.0, min)].repeat(2).into_iter().enumerate() {
            let mut motor = Motor::at_velocity(speed);
            motor.max_effort = (turn < 2).then_some(50.0);
            world.joint_mut(door.joint)?.set_motor(Some(motor))?;
            run_for(&mut world, 3.6)?;
            let strength = if turn < 2 { "" } else { ", with no largest torque" };
            let name = format!("at {end}° of [{min}°, {max}°]{strength}");
            context.near(format!("angle {name}"), door.angle(&world)? / DEGREE, end, 1.0);
            let miss = door.miss(&world, (end - start) * DEGREE)? / DEGREE;
            context.at_most(format!("rotation error {name}"), miss, 1.0);
        }
    }
    Ok(())
}

fn full_turn(context: &mut Context) -> Result {
    for (min, max) in [(-180.0, 180.0), (30.0, 390.0), (-500.0, 10.0)] {
        let mut world = context.weightless_world()?;
        let freedom = Freedom::limited(min * DEGREE, max * DEGREE).motor(Motor::at_velocity(4.0));
        let door = Door::new(&mut world, 2, freedom)?;
        run_for(&mut world, 3.0)?;
        context.near(format!("spin with [{min}°, {max}°]"), door.spin(&world)?, 4.0, 0.04);
    }
    Ok(())
}

fn excluded(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let door = Door::new(&mut world, 3, Freedom::limited(0.5, 1.0))?;
    run_for(&mut world, 1.0)?;
    context.near("angle", door.angle(&world)?, 0.75, 0.25 + DEGREE);
    world.joint_mut(door.joint)?.set_limit(Some(Limit::new(0.2, 0.2)))?;
    door.push(&mut world, 5.0, 1.0)?;
    context.near("locked angle", door.angle(&world)?, 0.2, DEGREE);
    world.joint_mut(door.joint)?.set_limit(None)?;
    door.push(&mut world, door.inertia, 1.0)?;
    context.near("spin once freed", door.spin(&world)?, 1.0, 0.03);
    Ok(())
}

fn position_motor(context: &mut Context) -> Result {
    for (seed, target) in (0..).zip([45.0_f32, 135.0, -135.0]) {
        let mut world = context.weightless_world()?;
        let motor = Motor::to_position(target * DEGREE, Spring::new(2.0, 1.0));
        let door = Door::new(&mut world, seed, Freedom::FREE.motor(motor))?;
        let mut furthest = 0.0;
        for _ in 0..180 {
            world.step(DT)?;
            furthest = largest([furthest, door.angle(&world)?.abs() / DEGREE]);
        }
        context.near(format!("angle for {target}°"), door.angle(&world)? / DEGREE, target, 1.0);
        context.at_most(
            format!("rotation error for {target}°"),
            door.miss(&world, target * DEGREE)?,
            DEGREE,
        );
        context.at_most(format!("furthest angle for {target}°"), furthest, target.abs() + 1.0);
    }
    Ok(())
}

fn way_round(context: &mut Context) -> Result {
    let toward = |degrees: f32| Motor::to_position(degrees * DEGREE, Spring::new(1.0, 1.0));
    let mut world = context.weightless_world()?;
    let limited =
        Door::new(&mut world, 4, Freedom::limited(0.0, 300.0 * DEGREE).motor(toward(280.0)))?;
    let free = Door::new(&mut world, 5, Freedom::FREE.motor(toward(280.0)))?;
    run_steps(&mut world, 6)?;
    context.at_most("spin without a limit", free.spin(&world)?, -1.0);
    run_for(&mut world, 2.5)?;
    context.near("angle with a limit", limited.angle(&world)? / DEGREE, 280.0, 1.0);
    context.near("angle without", free.angle(&world)? / DEGREE, -80.0, 1.0);
    Ok(())
}

fn motor_frequency(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let door = Door::new(
        &mut world,
        6,
        Freedom::FREE.motor(Motor::to_position(0.3, Spring::new(1.0, 0.0))),
    )?;
    let period = period_of(&mut world, 3.5, |world| Ok(door.angle(world)? - 0.3))?;
    context.near("period", period, 1.0, 0.03);

    let motor = Motor::to_position(0.0, Spring::new(1.0, 1.0));
    world.joint_mut(door.joint)?.set_motor(Some(motor))?;
    door.push(&mut world, 0.2 * door.inertia * TAU * TAU, 2.5)?;
    context.near("angle under a torque", door.angle(&world)?, 0.2, 0.006);

    let motor = Motor::to_position(0.0, Spring::from_stiffness(100.0, 25.0));
    world.joint_mut(door.joint)?.set_motor(Some(motor))?;
    door.push(&mut world, 10.0, 2.5)?;
    context.near("angle at a given stiffness", door.angle(&world)?, 0.1, 0.003);
    Ok(())
}

fn velocity_motor(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let door = Door::new(&mut world, 7, Freedom::FREE.motor(Motor::at_velocity(1.0)))?;
    run_for(&mut world, 0.5)?;
    context.near("spin", door.spin(&world)?, 1.0, 0.02);
    context.near("the joint's speed", world.joint(door.joint)?.velocity(), 1.0, 0.02);
    world.joint_mut(door.joint)?.set_motor(None)?;
    run_steps(&mut world, 5)?;
    context.near("spin with the motor off", door.spin(&world)?, 1.0, 0.02);
    world.body_mut(door.body)?.apply_angular_impulse(door.axis * door.inertia)?;
    run_steps(&mut world, 5)?;
    context.near("spin after the impulse", door.spin(&world)?, 2.0, 0.02);
    Ok(())
}

fn effort(context: &mut Context) -> Result {
    for substeps in [1, 3] {
        let mut world =
            context.world_with(context.desc().gravity(Vec3::ZERO).substeps(substeps))?;
        let door = Door::new(
            &mut world,
            8,
            Freedom::FREE.motor(Motor::at_velocity(-50.0).max_effort(2.0)),
        )?;
        run_for(&mut world, 1.0)?;
        let exact = -2.0 / door.inertia;
        context.near(
            format!("spin with {substeps} substeps"),
            door.spin(&world)?,
            exact,
            -0.02 * exact,
        );
        let torque = world.joint(door.joint)?.reaction().torque.dot(door.axis);
        context.near(format!("torque with {substeps} substeps"), torque, -2.0, 0.04);
    }
    Ok(())
}

fn free_wheels(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let axis = Random::new(9).direction();
    let wheel = |moment: f32| BodyDesc::dynamic().mass(2.0).inertia([moment; 3]);
    let [light, heavy] = [world.create_body(wheel(1.0))?, world.create_body(wheel(3.0))?];
    world.create_joint(
        JointDesc::hinge(heavy, light, Freedom::FREE.motor(Motor::at_velocity(4.0))).axis(axis),
    )?;
    run_for(&mut world, 0.5)?;
    context.near_vector("the light wheel's spin", spin_of(&world, light)?, axis * 3.0, 0.02);
    context.near_vector("the heavy wheel's spin", spin_of(&world, heavy)?, -axis, 0.02);
    Ok(())
}

fn slow_motor(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let door = Door::new(&mut world, 10, Freedom::FREE.motor(Motor::at_velocity(0.02)))?;
    world.body_mut(door.body)?.set_can_sleep(true)?;
    run_for(&mut world, 5.0)?;
    context.near("angle after 5 s", door.angle(&world)?, 0.1, 0.003);
    world.joint_mut(door.joint)?.set_motor(Some(Motor::at_velocity(0.0)))?;
    run_for(&mut world, 3.0)?;
    context.is_true("it sleeps once the motor stands", world.body(door.body)?.is_sleeping());
    Ok(())
}

fn friction(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let door = Door::new(&mut world, 11, Freedom::FREE.friction(3.0))?;
    door.push(&mut world, 2.5, 2.0)?;
    context.near("angle under less than the friction", door.angle(&world)?, 0.0, DEGREE);
    door.push(&mut world, 5.0, 1.0)?;
    let gained = 2.0 / door.inertia;
    context.near("spin under more", door.spin(&world)?, gained, 0.03 * gained);
    world.joint_mut(door.joint)?.set_motor(Some(Motor::at_velocity(50.0).max_effort(5.0)))?;
    run_for(&mut world, 1.0)?;
    context.near("spin with a motor", door.spin(&world)?, 2.0 * gained, 0.06 * gained);
    Ok(())
}

fn soft_limits(context: &mut Context) -> Result {
    let limit = Limit::new(-0.2, 0.3).spring(Spring::new(1.5, 1.0));
    let rate = 1.5 * TAU;
    let mut world = context.weightless_world()?;
    let door = Door::new(&mut world, 12, Freedom::FREE.limit(limit))?;
    door.push(&mut world, door.inertia, 0.5)?;
    context.near("spin within the range", door.spin(&world)?, 0.5, 0.01);
    for (end, give) in [(0.3, 0.1), (-0.2, -0.15)] {
        door.push(&mut world, give * door.inertia * rate * rate, 2.0)?;
        context.near(
            format!("give at {end} rad"),
            door.angle(&world)? - end,
            give,
            0.03 * give.abs(),
        );
    }

    let mut world = context.world()?;
    let random = &mut Random::new(13);
    let [on_rail, on_rope] = [0; 2].map(|_| world.create_body(tumbled(random, Vec3::ZERO, 4.0)));
    let rail = world.create_joint(
        JointDesc::slider(None, on_rail?, Freedom::FREE.limit(limit)).axis(Vec3::Y),
    )?;
    let rope =
        JointDesc::distance(None, on_rope?, Limit::new(0.5, 1.2).spring(Spring::new(1.5, 1.0)));
    let rope = world.create_joint(rope.anchor(Vec3::Y).second_anchor(Vec3::ZERO))?;
    run_for(&mut world, 2.5)?;
    let sag = GRAVITY / (rate * rate);
    context.near("give of a slider", -0.2 - world.joint(rail)?.position(), sag, 0.03 * sag);
    context.near("give of a rope", world.joint(rope)?.position() - 1.2, sag, 0.03 * sag);
    Ok(())
}

fn slider(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let random = &mut Random::new(14);
    let axis = Vec3::new(2.0, -1.0, 2.0) / 3.0;
    let post = add_post(&mut world, random)?;
    let body = world.create_body(tumbled(random, [0.2, 0.1, -0.3], 5.0))?;
    let start = world.body(body)?.pose();
    let rail =
        JointDesc::slider(post, body, Freedom::limited(-0.5, 1.0)).anchor(Vec3::ZERO).axis(axis);
    let rail = world.create_joint(rail)?;
    run_for(&mut world, 0.5)?;
    let speed = 0.5 * GRAVITY / 3.0;
    context.near_vector("velocity", velocity_of(&world, body)?, axis * speed, 0.01 * speed);
    context.near("the joint's speed", world.joint(rail)?.velocity(), speed, 0.01 * speed);
    run_for(&mut world, 1.5)?;
    context.near("the joint's position", world.joint(rail)?.position(), 1.0, 0.005);
    context.near_vector("position", position_of(&world, body)?, start.position + axis, 0.005);
    context.at_most(
        "turn",
        turn_between(world.body(body)?.rotation(), start.rotation),
        0.2 * DEGREE,
    );
    Ok(())
}

fn lift(context: &mut Context) -> Result {
    let weight = 5.0 * GRAVITY;
    let rising = |force| Freedom::FREE.motor(Motor::at_velocity(0.5).max_effort(force));
    let sprung = Freedom::FREE.motor(Motor::to_position(0.4, Spring::new(2.0, 1.0)));
    let mut world = context.world()?;
    let random = &mut Random::new(15);
    let mut lifts = Vec::new();
    for freedom in
        [rising(1.2 * weight), rising(0.8 * weight), sprung, Freedom::FREE.friction(0.5 * weight)]
    {
        let body = world.create_body(tumbled(random, Vec3::ZERO, 5.0))?;
        lifts.push(world.create_joint(JointDesc::slider(None, body, freedom).axis(Vec3::Y))?);
    }
    run_for(&mut world, 1.0)?;
    context.near("speed of the strong lift", world.joint(lifts[0])?.velocity(), 0.5, 0.01);
    context.near("speed of the weak lift", world.joint(lifts[1])?.velocity(), -0.2 * GRAVITY, 0.04);
    let sag = GRAVITY / (2.0 * TAU).powi(2);
    context.near(
        "sag of the sprung lift",
        0.4 - world.joint(lifts[2])?.position(),
        sag,
        0.03 * sag,
    );
    context.near("speed under friction", world.joint(lifts[3])?.velocity(), -0.5 * GRAVITY, 0.1);
    let sprung = world.joint(lifts[2])?.second();
    world.body_mut(sprung)?.set_can_sleep(true)?;
    run_for(&mut world, 2.0)?;
    context.is_true("the sprung lift falls asleep", world.body(sprung)?.is_sleeping());
    Ok(())
}
