//! Bodies that run into a character.

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "character/pushed_at_any_speed",
        "It stays a radius ahead of a thin kinematic wall, upright or leaning over it, slow or fast.",
        pushed_at_any_speed,
    ),
    Scenario::new(
        "character/swept_by_a_door",
        "A thin door that swings into it keeps it on one side, and out of itself.",
        swept_by_a_door,
    ),
    Scenario::new(
        "character/pushed_into_others",
        "A kinematic wall pushes it, and the crate or the queue ahead of it, without sinking in.",
        pushed_into_others,
    ),
    Scenario::new(
        "character/leaned_on",
        "A dynamic body that is driven against it neither sinks in nor moves it.",
        leaned_on,
    ),
    Scenario::new(
        "character/struck",
        "A dynamic body that strikes it, light or heavy, stops at its surface.",
        struck,
    ),
];

/// How deep a dynamic body may be in a character, in metres: it meets the thinner capsule.
const AT_THE_CORE: f32 = 2.0 * FIT;

/// Steps for `seconds`, and returns how deep anything got into the character.
fn greatest_depth(walk: &mut Walk, seconds: f32) -> Result<f32> {
    let mut depths = Vec::new();
    for _ in 0..(seconds * walk.rate).round() as u32 {
        walk.run(1.0 / walk.rate)?;
        depths.push(walk.deepest_intrusion()?);
    }
    Ok(largest(depths))
}

/// A wall 4 cm thick, whose face passes through `[-2, 1.5, 0]` and leans forward by `lean` radians.
fn bulldozer(speed: f32, lean: f32) -> Result<BodyDesc> {
    let blade = block([0.04, 6.0, 6.0])?.position([-0.02, 0.0, 0.0]);
    let body = kinematic_at([-2.0, 1.5, 0.0], blade).rotation(Quat::from_rotation_z(-lean));
    Ok(body.linear_velocity([speed, 0.0, 0.0]))
}

fn pushed_at_any_speed(context: &mut Context) -> Result {
    for rate in RATES {
        for (speed, seconds) in [(1.0, 2.5), (8.0, 0.5), (40.0, 0.5)] {
            for lean in [0.0_f32, 1.0] {
                let mut world = world_with_floor(context)?;
                world.create_body(bulldozer(speed, lean)?)?;
                let mut walk = Walk::new(world, standing_at(Vec3::ZERO), rate)?;
                let case = format!("at {speed} m/s, {lean} rad and {rate} Hz");
                context.at_most(format!("depth {case}"), greatest_depth(&mut walk, seconds)?, FIT);
                // The face touches the sphere of its head, whose centre is 1.5 m up.
                let expected = [speed * seconds - 2.0 + 0.3 / lean.cos(), 0.0, 0.0];
                context.near_vector(format!("end {case}"), walk.position()?, expected, FIT);
            }
        }
    }
    Ok(())
}

fn swept_by_a_door(context: &mut Context) -> Result {
    for spin in [1.0, 12.0] {
        let mut world = world_with_floor(context)?;
        let door = kinematic_at([0.0, 1.1, 0.0], block([12.0, 2.0, 0.04])?);
        let door = world.create_body(door.angular_velocity([0.0, spin, 0.0]))?;
        let mut walk = Walk::new(world, standing_at([2.5, 0.0, -0.6]), 60.0)?;
        let depth = greatest_depth(&mut walk, 1.0 / spin)?;
        context.at_most(format!("depth at {spin} rad/s"), depth, FIT);
        let ahead = -walk.world.body(door)?.pose().inverse_transform_point(walk.position()?).z;
        context.near(format!("distance from its middle at {spin} rad/s"), ahead, 0.32, FIT);
    }
    Ok(())
}

fn pushed_into_others(context: &mut Context) -> Result {
    for (speed, seconds) in [(0.5, 5.0), (2.0, 2.0)] {
        for name in ["a crate", "a queue"] {
            let mut world = world_with_floor(context)?;
            world.create_body(bulldozer(speed, 0.0)?)?;
            if name == "a crate" {
                world.create_body(dynamic_at([0.9, 0.5, 0.0], cube(1.0)?).mass(200.0))?;
            } else {
                for x in [1.3, 0.65] {
                    world.create_character(standing_at([x, 0.0, 0.0]))?;
                }
            }
            let mut walk = Walk::new(world, standing_at(Vec3::ZERO), 60.0)?;
            // An engine may need a step to set the crate going.
            let most = AT_THE_CORE + speed * DT;
            let case = format!("behind {name} at {speed} m/s");
            context.at_most(format!("depth {case}"), greatest_depth(&mut walk, seconds)?, most);
            context.near(
                format!("end {case}"),
                walk.position()?.x,
                speed * seconds - 1.7,
                AT_THE_CORE,
            );
        }
    }
    Ok(())
}

fn leaned_on(context: &mut Context) -> Result {
    let along_x = AxisLocks::all().difference(AxisLocks::TRANSLATION_X);
    for rate in RATES {
        for (name, wish) in [("standing", 0.0), ("walking against it", -2.0)] {
            let mut world = world_with_floor(context)?;
            let ram = dynamic_at([-0.8, 1.0, 0.0], cube(1.0)?).mass(1000.0).locks(along_x);
            let ram = world.create_body(ram)?;
            let desc = standing_at(Vec3::ZERO).desired_velocity([wish, 0.0, 0.0]);
            let (mut walk, mut depths) = (Walk::new(world, desc, rate)?, Vec::new());
            for _ in 0..3 * rate as u32 {
                walk.world.body_mut(ram)?.apply_force([5000.0, 0.0, 0.0])?;
                depths.push(greatest_depth(&mut walk, 1.0 / rate)?);
            }
            context.at_most(format!("depth {name} at {rate} Hz"), largest(depths), AT_THE_CORE);
            context.near_vector(
                format!("end {name} at {rate} Hz"),
                walk.position()?,
                Vec3::ZERO,
                FIT,
            );
        }
    }
    Ok(())
}

fn struck(context: &mut Context) -> Result {
    for (mass, speed) in [(0.5, 10.0), (2000.0, 1.0), (2000.0, 10.0)] {
        let mut world = world_with_floor(context)?;
        let body = dynamic_at([-1.55, 1.0, 0.0], cube(1.0)?).mass(mass).gravity_scale(0.0);
        let body = world.create_body(body.linear_velocity([speed, 0.0, 0.0]))?;
        let mut walk = Walk::new(world, standing_at(Vec3::ZERO), 60.0)?;
        let case = format!("of {mass} kg at {speed} m/s");
        context.at_most(format!("depth {case}"), greatest_depth(&mut walk, 1.0)?, AT_THE_CORE);
        context.at_most(
            format!("speed left {case}"),
            velocity_of(&walk.world, body)?.x,
            0.05 * speed,
        );
        context.at_most(format!("way given {case}"), walk.position()?.length(), speed * DT + FIT);
    }
    Ok(())
}
