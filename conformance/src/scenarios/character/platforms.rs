//! Ground that moves.

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "character/lift",
        "Idle on a lift at 1 m/s, up and then down, it is grounded in every step and carried along.",
        lift,
    ),
    Scenario::new(
        "character/dynamic_lift",
        "A dynamic platform carries it up, and is not held back by it.",
        dynamic_lift,
    ),
    Scenario::new(
        "character/turntable",
        "Idle on a turning platform, it goes round with it and does not spiral out.",
        turntable,
    ),
    Scenario::new(
        "character/belt",
        "A belt carries it at the surface's velocity, and walking adds to that.",
        belt,
    ),
    Scenario::new(
        "character/jump_on_platform",
        "A jump keeps the platform's velocity, so it lands where it took off.",
        jump_on_platform,
    ),
    Scenario::new(
        "character/moving_wall",
        "A kinematic wall pushes it along, but never through a fixed one.",
        moving_wall,
    ),
    Scenario::new(
        "character/ground_removed",
        "When its ground is removed or disabled it falls from rest.",
        ground_removed,
    ),
];

/// How closely a platform carries a character, in metres.
const CARRIED: f32 = 0.03;

/// A character on a platform whose top is at `y = 0`.
fn ride(context: &Context, platform: BodyDesc, start: Vec3, rate: f32) -> Result<(Walk, BodyId)> {
    let mut world = context.world()?;
    let platform = world.create_body(platform.position([0.0, -0.25, 0.0]))?;
    Ok((Walk::new(world, standing_at(start), rate)?, platform))
}

fn deck() -> Result<ColliderDesc> {
    Ok(block([12.0, 0.5, 12.0])?)
}

fn lift(context: &mut Context) -> Result {
    for rate in RATES {
        let (mut walk, lift) =
            ride(context, BodyDesc::kinematic().collider(deck()?), Vec3::ZERO, rate)?;
        for (name, speed, start) in [("up", 1.0, 0.0), ("down", -1.0, 1.0)] {
            walk.world.body_mut(lift)?.set_linear_velocity([0.0, speed, 0.0])?;
            let (path, case) = (walk.run(1.0)?, format!("going {name} at {rate} Hz"));
            let deck = |step: usize| Vec3::Y * (start + speed * (step + 1) as f32 / rate);
            let gaps = path.positions.iter().enumerate().map(|(step, at)| at.distance(deck(step)));
            context.at_most(format!("distance from the deck {case}"), largest(gaps), CARRIED);
            context.equal(format!("steps in the air {case}"), path.steps_in_air, 0);
            let ground = walk.character()?.ground().ok_or("it has no ground")?;
            context.near_vector(
                format!("ground velocity {case}"),
                ground.velocity,
                Vec3::Y * speed,
                0.001,
            );
        }
    }
    Ok(())
}

fn dynamic_lift(context: &mut Context) -> Result {
    for rate in RATES {
        let platform = BodyDesc::dynamic().collider(deck()?).gravity_scale(0.0).mass(8000.0);
        let (mut walk, _) =
            ride(context, platform.linear_velocity([1.0, 2.0, 0.0]), Vec3::ZERO, rate)?;
        let path = walk.run(1.0)?;
        // Its 80 kg weigh on the 8000.
        let expected = [1.0, 2.0 - 0.01 * GRAVITY / 2.0, 0.0];
        context.near_vector(format!("end at {rate} Hz"), path.end(), expected, CARRIED);
        context.equal(format!("steps in the air at {rate} Hz"), path.steps_in_air, 0);
    }
    Ok(())
}

fn turntable(context: &mut Context) -> Result {
    for rate in RATES {
        let table = BodyDesc::kinematic().collider(deck()?).angular_velocity([0.0, 1.0, 0.0]);
        let start = Vec3::new(3.0, 0.0, 0.0);
        let (mut walk, _) = ride(context, table, start, rate)?;
        let path = walk.run(3.0)?;
        context.near_vector(
            format!("end at {rate} Hz"),
            path.end(),
            Quat::from_rotation_y(3.0) * start,
            CARRIED,
        );
        context.equal(format!("steps in the air at {rate} Hz"), path.steps_in_air, 0);
        let ground = walk.character()?.ground().ok_or("it has no ground")?;
        context.near_vector(
            format!("ground spin at {rate} Hz"),
            ground.angular_velocity,
            Vec3::Y,
            0.001,
        );
        context.near(format!("ground speed at {rate} Hz"), ground.velocity.length(), 3.0, CARRIED);
    }
    Ok(())
}

fn belt(context: &mut Context) -> Result {
    let turn = Quat::from_rotation_y(10_f32.to_radians());
    let surface = turn * Vec3::X * 2.0;
    for rate in RATES {
        let belt =
            BodyDesc::fixed().collider(deck()?.surface_velocity([2.0, 0.0, 0.0])).rotation(turn);
        let (mut walk, _) = ride(context, belt, Vec3::ZERO, rate)?;
        let path = walk.run(1.0)?;
        context.near_vector(format!("carried at {rate} Hz"), path.end(), surface, CARRIED);
        context.equal(format!("steps in the air at {rate} Hz"), path.steps_in_air, 0);
        let ground = walk.character()?.ground().ok_or("it has no ground")?;
        context.near_vector(
            format!("ground velocity at {rate} Hz"),
            ground.velocity,
            surface,
            0.02,
        );
        let end = walk.go(-surface, 1.0)?.end();
        context.near_vector(format!("walking against it at {rate} Hz"), end, surface, CARRIED);
    }
    Ok(())
}

fn jump_on_platform(context: &mut Context) -> Result {
    for rate in RATES {
        for velocity in [Vec3::new(4.0, 2.0, 0.0), Vec3::new(0.0, -6.0, 3.0)] {
            let platform = BodyDesc::kinematic().collider(deck()?).linear_velocity(velocity);
            let (mut walk, _) = ride(context, platform, Vec3::ZERO, rate)?;
            walk.character()?.jump(4.0)?;
            let (path, case) = (walk.run(1.0)?, format!("at {velocity} m/s and {rate} Hz"));
            let deck = |step: usize| velocity.y * (step + 1) as f32 / rate;
            let apex =
                largest(path.positions.iter().enumerate().map(|(step, at)| at.y - deck(step)));
            context.near(format!("apex over the deck {case}"), apex, 8.0 / GRAVITY, CARRIED);
            context.near_vector(format!("end {case}"), path.end(), velocity, CARRIED);
        }
    }
    Ok(())
}

fn moving_wall(context: &mut Context) -> Result {
    for rate in RATES {
        let mut world = world_with_floor(context)?;
        let wall = slab([-2.0, 0.1, -3.0], [-1.0, 3.0, 3.0])?.kind(BodyKind::Kinematic);
        world.create_body(wall.linear_velocity([2.0, 0.0, 0.0]))?;
        world.create_body(slab([2.0, 0.0, -9.0], [2.05, 3.0, 9.0])?)?;
        let mut walk = Walk::new(world, standing_at(Vec3::ZERO), rate)?;
        context.near_vector(
            format!("pushed at {rate} Hz"),
            walk.run(1.0)?.end(),
            [1.3, 0.0, 0.0],
            2.0 * FIT,
        );
        let crushed = walk.run(1.0)?;
        let furthest = largest(crushed.positions.iter().map(|position| position.x));
        context.near(format!("furthest when crushed at {rate} Hz"), furthest, 1.7, 2.0 * FIT);
        let deepest = largest(crushed.positions.iter().map(|position| -position.y));
        context.at_most(format!("depth in the floor at {rate} Hz"), deepest, 2.0 * FIT);
    }
    Ok(())
}

fn ground_removed(context: &mut Context) -> Result {
    for (name, removes) in [("removed", true), ("disabled", false)] {
        let (mut walk, deck) =
            ride(context, BodyDesc::fixed().collider(deck()?), Vec3::ZERO, 60.0)?;
        walk.run(0.1)?;
        if removes {
            walk.world.remove_body(deck)?;
        } else {
            walk.world.body_mut(deck)?.set_enabled(false)?;
        }
        context.near(
            format!("fall when it is {name}"),
            walk.run(0.5)?.end().y,
            -GRAVITY / 8.0,
            FIT,
        );
    }
    Ok(())
}
