//! Falling, jumping, crouching and being put somewhere.

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "character/fall",
        "It falls by g t² / 2 times its gravity scale, and lands with its feet on the floor.",
        fall,
    ),
    Scenario::new("character/jump", "A jump at 5 m/s reaches v² / 2g, and lands again.", jump),
    Scenario::new(
        "character/ceiling",
        "A ceiling ends a jump: it falls at once from where its head touched.",
        ceiling,
    ),
    Scenario::new(
        "character/launch",
        "An air velocity throws it on a parabola, and is spent when it lands.",
        launch,
    ),
    Scenario::new(
        "character/fly",
        "With a gravity scale of 0 it follows all of its desired velocity, and walls still stop it.",
        fly,
    ),
    Scenario::new(
        "character/crouch",
        "Crouched it fits under a bar, where standing up is refused until it is clear.",
        crouch,
    ),
    Scenario::new(
        "character/teleport",
        "A teleport passes through walls and shows at once, and one into a wall is pushed out of it.",
        teleport,
    ),
    Scenario::new(
        "character/one_way",
        "It jumps up through a one-way platform and lands on top of it.",
        one_way,
    ),
    Scenario::new(
        "character/left_world",
        "One that falls out of the world is disabled and reported once, and can be brought back.",
        left_world,
    ),
    Scenario::new(
        "character/recreated",
        "One made from another's description in mid-jump, or moved with the origin, goes on the same.",
        recreated,
    ),
    Scenario::new(
        "character/state_written_back",
        "Writing its own state back before every step changes nothing: on stairs, in a jump or at a crate.",
        state_written_back,
    ),
    Scenario::new(
        "character/state_corrected",
        "Given a standing character's position and air velocity, in either order, it is grounded.",
        state_corrected,
    ),
];

fn fall(context: &mut Context) -> Result {
    for rate in RATES {
        for scale in [1.0, 2.0] {
            let desc = standing_at([0.0, 4.0, 0.0]).gravity_scale(scale);
            let mut walk = Walk::new(world_with_floor(context)?, desc, rate)?;
            let case = format!("at {scale} g and {rate} Hz");
            let drop = 4.0 - walk.run(0.5)?.end().y;
            context.near(format!("drop {case}"), drop, scale * GRAVITY / 8.0, 0.001);
            context.near_vector(format!("landing {case}"), walk.run(0.5)?.end(), Vec3::ZERO, 0.005);
            context.is_true(format!("grounded {case}"), walk.character()?.is_grounded());
        }
    }
    Ok(())
}

fn jump(context: &mut Context) -> Result {
    for rate in RATES {
        let mut walk = Walk::new(world_with_floor(context)?, standing_at(Vec3::ZERO), rate)?;
        context.is_true(
            format!("grounded before a step at {rate} Hz"),
            walk.character()?.is_grounded(),
        );
        walk.character()?.jump(5.0)?;
        let path = walk.go([2.0, 0.0, 0.0], 1.5)?;
        context.near(format!("apex at {rate} Hz"), path.highest(), 25.0 / (2.0 * GRAVITY), FIT);
        let seconds = path.steps_in_air as f32 / rate;
        context.near(format!("time in the air at {rate} Hz"), seconds, 10.0 / GRAVITY, 1.5 / rate);
        context.near_vector(format!("end at {rate} Hz"), path.end(), [3.0, 0.0, 0.0], FIT);
    }
    Ok(())
}

fn ceiling(context: &mut Context) -> Result {
    for rate in RATES {
        let mut world = world_with_floor(context)?;
        world.create_body(slab([-3.0, 2.3, -3.0], [3.0, 3.0, 3.0])?)?;
        let mut walk = Walk::new(world, standing_at(Vec3::ZERO), rate)?;
        walk.character()?.jump(5.0)?;
        let path = walk.run(1.0)?;
        context.near(format!("highest at {rate} Hz"), path.highest(), 0.5, FIT);
        let ideal = (5.0 - (25.0 - GRAVITY).sqrt()) / GRAVITY + (1.0 / GRAVITY).sqrt();
        let seconds = path.steps_in_air as f32 / rate;
        context.near(format!("time in the air at {rate} Hz"), seconds, ideal, 2.0 / rate);
    }
    Ok(())
}

fn launch(context: &mut Context) -> Result {
    for rate in RATES {
        let mut walk = Walk::new(world_with_floor(context)?, standing_at(Vec3::ZERO), rate)?;
        walk.character()?.set_air_velocity([3.0, 4.0, 0.0])?;
        let end = walk.run(1.5)?.end();
        context.near_vector(
            format!("range at {rate} Hz"),
            end,
            [24.0 / GRAVITY, 0.0, 0.0],
            3.0 / rate + FIT,
        );
        let left = walk.character()?.air_velocity().length();
        context.equal(format!("air velocity left at {rate} Hz"), left, 0.0);
    }
    Ok(())
}

fn fly(context: &mut Context) -> Result {
    let mut world = world_with_floor(context)?;
    world.create_body(slab([1.0, 0.0, -3.0], [2.0, 9.0, 3.0])?)?;
    let mut walk = Walk::new(world, standing_at(Vec3::ZERO), 60.0)?;
    context.near_vector("walking upward", walk.go([0.0, 2.0, 0.0], 0.5)?.end(), Vec3::ZERO, FIT);
    walk.character()?.set_gravity_scale(0.0)?;
    context.near_vector("climbing", walk.go([1.0, 2.0, 0.0], 1.0)?.end(), [0.7, 2.0, 0.0], FIT);
    context.near_vector("hanging", walk.go(Vec3::ZERO, 1.0)?.end(), [0.7, 2.0, 0.0], FIT);
    Ok(())
}

fn crouch(context: &mut Context) -> Result {
    let mut world = world_with_floor(context)?;
    world.create_body(slab([1.0, 1.2, -3.0], [3.0, 1.4, 3.0])?)?;
    let mut walk = Walk::new(world, standing_at(Vec3::ZERO), 60.0)?;
    context.near("stop when upright", walk.go([1.3, 0.0, 0.0], 1.0)?.end().x, 0.7, FIT);
    walk.character()?.set_height(1.0)?;
    context.near_vector("under the bar", walk.run(1.0)?.end(), [2.0, 0.0, 0.0], 2.0 * FIT);

    let before = walk.world.state_hash();
    context.is_true("it has no room to stand", !walk.character()?.has_room(1.8)?);
    context.is_error("standing up", walk.character()?.set_height(1.8), &["1.8", "in the way"]);
    context.is_true("the refusal changed nothing", walk.world.state_hash() == before);
    context.is_true("it has room for 1.15 m", walk.character()?.has_room(1.15)?);

    let end = walk.run(1.5)?.end();
    walk.character()?.set_height(1.8)?;
    let down = Ray::new(end + Vec3::Y * 5.0, -Vec3::Y, 9.0);
    let hit = walk.world.cast_ray(down, &QueryFilter::default())?.ok_or("the ray missed")?;
    context.near("its head once clear", hit.point.y, 1.8, 1.5 * FIT);
    Ok(())
}

fn teleport(context: &mut Context) -> Result {
    let mut world = world_with_floor(context)?;
    world.create_body(slab([1.0, 0.0, -3.0], [3.0, 3.0, 3.0])?)?;
    let mut walk = Walk::new(world, standing_at(Vec3::ZERO), 60.0)?;
    walk.character()?.set_position([6.0, 2.0, 0.0])?;
    context.is_true("it is in the air at once", !walk.character()?.is_grounded());
    let hit =
        walk.world.cast_ray(Ray::new([6.0, 9.0, 0.0], -Vec3::Y, 9.0), &QueryFilter::default())?;
    context.is_true(
        "a ray finds it at once",
        hit.and_then(|hit| hit.target.character()) == Some(walk.id),
    );
    context.near_vector("landing", walk.run(1.0)?.end(), [6.0, 0.0, 0.0], FIT);
    walk.character()?.set_position([0.9, 0.0, 0.0])?;
    context.near_vector("out of a wall", walk.run(0.1)?.end(), [0.7, 0.0, 0.0], FIT);
    walk.character()?.set_position([-2.0, -0.2, 0.0])?;
    context.near_vector("out of the floor", walk.run(0.1)?.end(), [-2.0, 0.0, 0.0], FIT);
    Ok(())
}

fn one_way(context: &mut Context) -> Result {
    for rate in RATES {
        let mut world = world_with_floor(context)?;
        world.create_body(fixed_at([0.0, 1.9, 0.0], block([4.0, 0.2, 4.0])?.one_way(Vec3::Y)))?;
        let mut walk = Walk::new(world, standing_at(Vec3::ZERO), rate)?;
        walk.character()?.jump(7.0)?;
        let path = walk.run(1.5)?;
        context.near(format!("apex at {rate} Hz"), path.highest(), 49.0 / (2.0 * GRAVITY), 0.08);
        context.near_vector(format!("end at {rate} Hz"), path.end(), [0.0, 2.0, 0.0], FIT);
    }
    Ok(())
}

fn left_world(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().extent(5.0))?;
    let id = world.create_character(CharacterDesc::default().user_data(9))?;
    let mut reports = 0;
    for _ in 0..120 {
        let is_it = |event: &&Event| matches!(event, Event::LeftWorld(left) if left.character == Some(id) && left.user_data == 9);
        reports += world.step(DT)?.events().iter().filter(is_it).count();
    }
    context.equal("reports", reports, 1);
    context.is_true("it is disabled", !world.character(id)?.is_enabled());
    context.is_error(
        "enabling it out there",
        world.character_mut(id)?.set_enabled(true),
        &["position"],
    );
    world.character_mut(id)?.set_position(Vec3::ZERO)?;
    world.character_mut(id)?.set_enabled(true)?;
    run_for(&mut world, 0.5)?;
    context.near("its fall from rest", world.character(id)?.position().y, -GRAVITY / 8.0, 0.001);
    Ok(())
}

fn recreated(context: &mut Context) -> Result {
    let mut walk = Walk::new(world_with_floor(context)?, standing_at(Vec3::ZERO), 60.0)?;
    walk.character()?.jump(5.0)?;
    walk.go([2.0, 0.0, 0.0], 0.25)?;
    let mut copy = Walk::new(world_with_floor(context)?, walk.character()?.desc(), 60.0)?;
    let offset = Vec3::new(30.0, 2.0, 0.0);
    walk.world.shift_origin(offset)?;
    for (name, seconds) in [("in the air", 0.5), ("on the ground", 0.75)] {
        context.near_vector(
            name,
            walk.run(seconds)?.end() + offset,
            copy.run(seconds)?.end(),
            0.005,
        );
    }
    context.near_vector("end", copy.position()?, [3.0, 0.0, 0.0], FIT);
    Ok(())
}

fn state_written_back(context: &mut Context) -> Result {
    let mut paths = Vec::new();
    for writes in [false, true] {
        let mut world = world_with_floor(context)?;
        add_stairs(&mut world, 0.5, 3, [0.3, 0.2], 9.0)?;
        world.create_body(dynamic_at([5.5, 1.1, 0.0], cube(1.0)?).mass(20.0))?;
        let desc = standing_at(Vec3::ZERO).desired_velocity([2.0, 0.0, 0.0]);
        let (mut walk, mut path, mut changes) = (Walk::new(world, desc, 60.0)?, Vec::new(), 0);
        for step in 0..200 {
            let mut character = walk.character()?;
            if step == 60 {
                character.jump(3.0)?;
            }
            if writes {
                let (state, was_grounded) = (character.desc(), character.is_grounded());
                character.set_position(state.position)?;
                character.set_up(state.up)?;
                character.set_air_velocity(state.air_velocity)?;
                changes += u32::from(character.is_grounded() != was_grounded);
            }
            path.push(walk.run(DT)?.end());
        }
        if writes {
            context.equal("writes that changed whether it is grounded", changes, 0);
        }
        paths.push(path);
    }
    let gaps = paths[0].iter().zip(&paths[1]).map(|(plain, written)| plain.distance(*written));
    context.at_most("largest difference between the paths", largest(gaps), 0.1 * FIT);
    Ok(())
}

fn state_corrected(context: &mut Context) -> Result {
    let places = [
        ("a floor", strip(&[[-2.0, 0.0], [2.0, 0.0]])?, 0.0),
        ("a slope", strip(&[[-2.0, -1.5], [2.0, 1.5]])?, 0.3 * 1.25 - 0.3),
        ("an edge", strip(&[[-2.0, -0.3], [0.24, -0.3], [0.24, 0.0], [2.0, 0.0]])?, 0.18 - 0.3),
        ("a crevice", strip(&[[-2.0, 4.0], [0.0, 0.0], [2.0, 4.0]])?, 0.3 * 5_f32.sqrt() - 0.3),
    ];
    for (name, ground, height) in places {
        for first in ["position", "air velocity"] {
            let mut world = context.world()?;
            world.create_body(fixed_at(Vec3::ZERO, &ground))?;
            let jumping = standing_at([0.0, 5.0, 0.0]).air_velocity([0.0, 3.0, 0.0]);
            let mut walk = Walk::new(world, jumping, 60.0)?;
            let mut character = walk.character()?;
            if first == "position" {
                character.set_position([0.0, height, 0.0])?;
                character.set_air_velocity(Vec3::ZERO)?;
            } else {
                character.set_air_velocity(Vec3::ZERO)?;
                character.set_position([0.0, height, 0.0])?;
            }
            context.is_true(format!("grounded on {name}, {first} first"), character.is_grounded());
        }
    }
    Ok(())
}
