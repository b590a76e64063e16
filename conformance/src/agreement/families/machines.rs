//! Motors, limits and breaking joints under load.

use super::prelude::*;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/machines/weak_weld",
        "A weld of 100 N can take 1.7 N·s in a step, so a ball and the board that it breaks off go \
         on with the ball's momentum.",
        "share of momentum kept",
        Rule::each(0.98, 1.0),
        weak_weld,
    )
    .seeds(12),
    Family::new(
        "agreement/machines/crane",
        "A winch with three times the force lifts tonnes on a light hook by v t, less v² / 4g.",
        "share of that height",
        Rule::each(0.99, 1.01),
        crane,
    )
    .seeds(4),
    Family::new(
        "agreement/machines/braked_arm",
        "A motor that has the torque holds its speed, which is zero, with a load on its arm.",
        "degrees sagged",
        Rule::each(0.0, 0.2),
        braked_arm,
    )
    .seeds(4),
    Family::new(
        "agreement/machines/hinge_car",
        "A symmetric car on four motors gathers speed within its grip, up to that of its wheels, \
         and runs straight.",
        "share of the velocity missed",
        Rule::each(0.0, 0.02),
        hinge_car,
    )
    .seeds(2),
    Family::new(
        "agreement/machines/fast_dial",
        "No speed takes a dial past a hard limit.",
        "rad beyond",
        Rule::each(0.0, 0.01),
        fast_dial,
    )
    .seeds(12),
    Family::new(
        "agreement/machines/gimbals",
        "Links of 1 g between bars of kilograms keep the bars' ends on their hinges.",
        "m open",
        Rule::each(0.0, 0.005),
        gimbals,
    )
    .seeds(3),
    Family::new(
        "agreement/machines/press",
        "A motor of any strength stalls when its arm meets the floor.",
        "m sunk",
        Rule::each(0.0, 0.005),
        press,
    ),
];

fn weak_weld(world: &mut World, random: &mut Random) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let (mass, speed) = (random.number(60.0..200.0), random.number(2.0..12.0));
    let board = dynamic_at(Vec3::ZERO, block([0.2, 1.0, 1.0])?).mass(30.0);
    let board = world.create_body(board)?;
    world.create_joint(JointDesc::fixed(None, board).break_force(100.0))?;
    // In half of the variants the board sleeps by then.
    run_for(world, if random.chance(0.5) { 1.0 } else { 0.0 })?;
    let shot = dynamic_at(Vec3::X * random.number(-1.0..-0.6), ball(0.3)?).mass(mass);
    let shot = world.create_body(shot.linear_velocity(Vec3::X * speed))?;
    run_for(world, 0.6)?;
    Ok((mass * velocity_of(world, shot)?.x + 30.0 * velocity_of(world, board)?.x) / (mass * speed))
}

fn crane(world: &mut World, random: &mut Random) -> Result<f32> {
    let (mass, speed) = (random.number(500.0..5000.0), random.number(0.5..1.5));
    let load = world.create_body(dynamic_at(Vec3::NEG_Y * 2.0, cube(1.0)?).mass(mass))?;
    let hook = world.create_body(dynamic_at(Vec3::ZERO, ball(0.1)?).mass(10.0))?;
    let winch = Motor::at_velocity(speed).max_effort(3.0 * (mass + 10.0) * GRAVITY);
    world.create_joint(JointDesc::slider(None, hook, Freedom::FREE.motor(winch)).axis(Vec3::Y))?;
    world.create_joint(JointDesc::rope(hook, load, 2.0))?;
    run_for(world, 3.0)?;
    Ok((position_of(world, load)?.y + 2.0) / (3.0 * speed - speed * speed / (4.0 * GRAVITY)))
}

fn braked_arm(world: &mut World, random: &mut Random) -> Result<f32> {
    let (mass, length) = (random.number(50.0..1000.0), random.number(1.0..3.0));
    let arm = dynamic_at(Vec3::X * length / 2.0, block([length, 0.1, 0.1])?).mass(20.0);
    let arm = world.create_body(arm.can_sleep(false))?;
    let brake = Motor::at_velocity(0.0).max_effort(3.0 * (mass + 10.0) * length * GRAVITY);
    let hinge = JointDesc::hinge(None, arm, Freedom::FREE.motor(brake));
    let hinge = world.create_joint(hinge.anchor(Vec3::ZERO).axis(Vec3::Z))?;
    let load = world.create_body(dynamic_at([length, -1.0, 0.2], cube(0.6)?).mass(mass))?;
    world.create_joint(JointDesc::point(arm, load).anchor(Vec3::X * length))?;
    peak(world, 5.0, |world| Ok(world.joint(hinge)?.position().abs().to_degrees()))
}

fn hinge_car(world: &mut World, random: &mut Random) -> Result<f32> {
    world.create_body(fixed_at(Vec3::ZERO, ColliderDesc::new(&Shape::plane()).friction(1.0)))?;
    let (heading, speed) = (any_heading(random), random.number(10.0..20.0));
    let chassis = dynamic_at(Vec3::Y * 0.5, block([4.0, 0.4, 1.4])?).rotation(heading);
    let chassis = world.create_body(chassis.mass(1000.0))?;
    let tyre = ColliderDesc::new(&Shape::cylinder(0.1, 0.35)?).friction(1.0);
    let drive = Freedom::FREE.motor(Motor::at_velocity(speed / 0.35).max_effort(400.0));
    for [x, z] in [[1.4, 0.9], [1.4, -0.9], [-1.4, 0.9], [-1.4, -0.9]] {
        let wheel = dynamic_at(heading * Vec3::new(x, 0.35, z), tyre.clone()).mass(20.0);
        let wheel =
            world.create_body(wheel.rotation(heading * Quat::from_rotation_x(FRAC_PI_2)))?;
        world.create_joint(JointDesc::hinge(chassis, wheel, drive).axis(heading * Vec3::NEG_Z))?;
    }
    run_for(world, 6.0)?;
    Ok(velocity_of(world, chassis)?.distance(heading * Vec3::X * speed) / speed)
}

fn fast_dial(world: &mut World, random: &mut Random) -> Result<f32> {
    let (spin, limit) = (random.number(40.0..200.0), random.number(0.5..3.0));
    let dial =
        dynamic_at(Vec3::ZERO, &Shape::cylinder(0.02, 0.2)?).angular_velocity(Vec3::Y * spin);
    let dial = world.create_body(dial)?;
    let hinge = JointDesc::hinge(None, dial, Freedom::limited(-limit, limit)).axis(Vec3::Y);
    let hinge = world.create_joint(hinge)?;
    run_for(world, 0.5)?;
    Ok((world.joint(hinge)?.position() - limit).abs())
}

fn gimbals(world: &mut World, random: &mut Random) -> Result<f32> {
    let (mut arm, mass) =
        (ArticulationDesc::default().self_collision(false), random.number(2.0..20.0));
    for (first, pivot) in [(0_u32, Vec3::ZERO), (3, Vec3::X)] {
        let ring = dynamic_at(pivot, ball(0.02)?).mass(0.001);
        let bar = dynamic_at(pivot + Vec3::X * 0.5, block([0.9, 0.1, 0.1])?).mass(mass);
        for ((link, body), axis) in (first..).zip([ring.clone(), ring, bar]).zip(Vec3::AXES) {
            let hinge = LinkDesc::hinge(link.checked_sub(1), body, Freedom::FREE);
            arm = arm.link(hinge.anchor(pivot).axis(axis));
        }
    }
    let arm = world.create_articulation(arm)?;
    let bar = world.articulation(arm)?.links()[2];
    peak(world, 3.0, |world| Ok(world.body(bar)?.pose().transform_point(Vec3::X * -0.5).length()))
}

fn press(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let pivot = Vec3::Y * random.number(0.2..0.6);
    let arm = dynamic_at(pivot + Vec3::X * 0.5, block([1.0, 0.1, 0.1])?);
    let arm = world.create_body(arm.mass(random.number(0.1..10.0)))?;
    let mut motor = Motor::at_velocity(-random.number(0.5..4.0));
    motor.max_effort = random.chance(0.5).then(|| 10.0_f32.powf(random.number(2.0..6.0)));
    let hinge = JointDesc::hinge(None, arm, Freedom::FREE.motor(motor));
    world.create_joint(hinge.anchor(pivot).axis(Vec3::Z))?;
    let tip = Vec3::new(0.5, -0.05, 0.0);
    peak(world, 2.0, |world| Ok((-world.body(arm)?.pose().transform_point(tip).y).max(0.0)))
}
