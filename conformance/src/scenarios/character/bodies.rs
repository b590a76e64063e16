//! Characters among bodies, sensors, queries and each other.

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "character/push",
        "With 500 N it pushes a crate that needs 98 N at its own pace, and not one that needs 981 N.",
        push,
    ),
    Scenario::new(
        "character/push_force",
        "A heavy crate on ice gains speed at the push force over its mass.",
        push_force,
    ),
    Scenario::new(
        "character/weight",
        "Its weight speeds up a weightless raft by g times the ratio of their masses.",
        weight,
    ),
    Scenario::new(
        "character/stands_on_crate",
        "It stands still on a light crate, which falls asleep under it.",
        stands_on_crate,
    ),
    Scenario::new(
        "character/blocks_bodies",
        "A slab rests on its head, and falls when it walks away.",
        blocks_bodies,
    ),
    Scenario::new(
        "character/filters",
        "It passes through what its filter leaves out, also one collider of a body, until that changes.",
        filters,
    ),
    Scenario::new(
        "character/block_each_other",
        "Two that walk at each other stop two radii apart, unless their filters disagree.",
        block_each_other,
    ),
    Scenario::new(
        "character/sensor",
        "It walks through a sensor, with one enter and one exit that name it.",
        sensor,
    ),
    Scenario::new(
        "character/queries",
        "A ray hits it as a character, within its skin, and no body stands for it.",
        queries,
    ),
];

/// A character that touches a 1 m crate ahead of it, on a floor of this friction.
fn at_crate(context: &Context, mass: f32, friction: f32, rate: f32) -> Result<(Walk, BodyId)> {
    let mut world = context.world()?;
    add_floor_of(&mut world, Material::default().friction(friction))?;
    let body =
        world.create_body(dynamic_at([0.8, 0.5, 0.0], cube(1.0)?.friction(friction)).mass(mass))?;
    Ok((Walk::new(world, standing_at(Vec3::ZERO), rate)?, body))
}

fn push(context: &mut Context) -> Result {
    for rate in RATES {
        let (mut walk, light) = at_crate(context, 20.0, 0.5, rate)?;
        walk.go([1.5, 0.0, 0.0], 1.0)?;
        let start = position_of(&walk.world, light)?;
        walk.run(1.0)?;
        // Friction takes μ g dt of the pace back in each step.
        let pace = (position_of(&walk.world, light)? - start).x;
        context.near(
            format!("the light crate's pace at {rate} Hz"),
            pace,
            1.5,
            0.5 * GRAVITY / rate + 0.02,
        );

        let (mut walk, heavy) = at_crate(context, 200.0, 0.5, rate)?;
        let end = walk.go([1.5, 0.0, 0.0], 2.0)?.end();
        context.near(
            format!("the heavy crate at {rate} Hz"),
            position_of(&walk.world, heavy)?.x,
            0.8,
            FIT,
        );
        context.near(format!("the character at {rate} Hz"), end.x, 0.0, 2.0 * FIT);
    }
    Ok(())
}

fn push_force(context: &mut Context) -> Result {
    for rate in RATES {
        for force in [0.0, 250.0, 1000.0] {
            let (mut walk, body) = at_crate(context, 1000.0, 0.0, rate)?;
            walk.character()?.set_push_force(force)?;
            walk.go([3.0, 0.0, 0.0], 1.0)?;
            // The push begins a step after the first touch.
            let (speed, ideal) = (velocity_of(&walk.world, body)?.x, force / 1000.0);
            context.near(
                format!("speed from {force} N at {rate} Hz"),
                speed,
                ideal,
                ideal * 2.0 / rate + 0.005,
            );
        }
    }
    Ok(())
}

fn weight(context: &mut Context) -> Result {
    for mass in [0.0, 40.0, 80.0] {
        let mut world = context.world()?;
        let raft = dynamic_at([0.0, -0.25, 0.0], block([4.0, 0.5, 4.0])?).mass(800.0);
        let raft = world.create_body(raft.gravity_scale(0.0))?;
        let mut walk = Walk::new(world, standing_at(Vec3::ZERO).mass(mass), 60.0)?;
        let path = walk.run(1.0)?;
        let speed = -velocity_of(&walk.world, raft)?.y;
        context.near(format!("speed under {mass} kg"), speed, GRAVITY * mass / 800.0, 0.01);
        context.equal(format!("steps in the air at {mass} kg"), path.steps_in_air, 0);
    }
    Ok(())
}

fn stands_on_crate(context: &mut Context) -> Result {
    let mut world = world_with_floor(context)?;
    let body = world.create_body(dynamic_at([0.0, 0.5, 0.0], cube(1.0)?).mass(5.0))?;
    let mut walk = Walk::new(world, standing_at([0.2, 1.2, 0.1]), 60.0)?;
    context.near_vector("its feet", walk.run(4.0)?.end(), [0.2, 1.0, 0.1], 2.0 * FIT);
    context.is_true("the crate sleeps", walk.world.body(body)?.is_sleeping());
    Ok(())
}

fn blocks_bodies(context: &mut Context) -> Result {
    let mut world = world_with_floor(context)?;
    let level = AxisLocks::all().difference(AxisLocks::TRANSLATION_Y);
    let slab =
        world.create_body(dynamic_at([0.0, 2.2, 0.0], block([1.0, 0.2, 1.0])?).locks(level))?;
    let mut walk = Walk::new(world, standing_at(Vec3::ZERO), 60.0)?;
    context.near_vector("its feet", walk.run(3.0)?.end(), Vec3::ZERO, 2.0 * FIT);
    context.near("the slab on its head", position_of(&walk.world, slab)?.y, 1.9, 3.0 * FIT);
    walk.go([3.0, 0.0, 0.0], 2.0)?;
    context.near("the slab afterwards", position_of(&walk.world, slab)?.y, 0.1, FIT);
    Ok(())
}

fn filters(context: &mut Context) -> Result {
    let mut world = world_with_floor(context)?;
    let pane = |x: f32, category| -> Result<ColliderDesc> {
        let filter = CollisionFilter::default().category(category);
        Ok(block([0.2, 3.0, 4.0])?.position([x + 0.1, 1.5, 0.0]).filter(filter))
    };
    world.create_body(BodyDesc::fixed().collider(pane(1.0, 2)?))?;
    world.create_body(BodyDesc::fixed().collider(pane(2.0, 2)?).collider(pane(4.0, 4)?))?;
    let desc = standing_at(Vec3::ZERO).filter(CollisionFilter::default().mask(!2));
    let mut walk = Walk::new(world, desc, 60.0)?;
    context.near("stop at the third pane", walk.go([5.0, 0.0, 0.0], 1.0)?.end().x, 3.7, FIT);
    walk.character()?.set_filter(CollisionFilter::default())?;
    context.near(
        "stop at the second on the way back",
        walk.go([-5.0, 0.0, 0.0], 1.0)?.end().x,
        2.5,
        FIT,
    );
    Ok(())
}

fn block_each_other(context: &mut Context) -> Result {
    for rate in RATES {
        for (name, group, apart) in [("alike", 0, 0.6), ("in a group that never touches", -1, -2.0)]
        {
            let mut world = world_with_floor(context)?;
            let filter = CollisionFilter::default().group(group);
            // Rails keep them from slipping round each other.
            world.create_body(slab([-5.0, 0.0, 0.31], [5.0, 2.0, 1.0])?)?;
            world.create_body(slab([-5.0, 0.0, -1.0], [5.0, 2.0, -0.31])?)?;
            let other = standing_at([1.0, 0.0, 0.0]).desired_velocity([-2.0, 0.0, 0.0]);
            let other = world.create_character(other.filter(filter))?;
            let mut walk = Walk::new(world, standing_at([-1.0, 0.0, 0.0]).filter(filter), rate)?;
            let end = walk.go([2.0, 0.0, 0.0], 1.0)?.end();
            let distance = walk.world.character(other)?.position().x - end.x;
            context.near(
                format!("distance of two {name} at {rate} Hz"),
                distance,
                apart,
                2.0 * FIT,
            );
            let is_hit =
                walk.character()?.hits().iter().any(|hit| hit.target.character() == Some(other));
            context.is_true(
                format!("a hit only if blocked, {name} at {rate} Hz"),
                is_hit == (group == 0),
            );
        }
    }
    Ok(())
}

fn sensor(context: &mut Context) -> Result {
    let mut world = world_with_floor(context)?;
    world.create_body(fixed_at([2.0, 1.0, 0.0], block([1.0, 2.0, 2.0])?.sensor(true)))?;
    let id = world
        .create_character(standing_at(Vec3::ZERO).desired_velocity([2.0, 0.0, 0.0]).user_data(5))?;
    let mut visits = Vec::new();
    for _ in 0..120 {
        for event in world.step(DT)?.events() {
            if let Event::SensorEntered(visit) | Event::SensorExited(visit) = event {
                let is_it =
                    visit.visitor.target.character() == Some(id) && visit.visitor.user_data == 5;
                visits.push((world.character(id)?.position().x, is_it));
            }
        }
    }
    context.equal("events", visits.len(), 2);
    for ((name, edge), (x, is_it)) in [("enter", 1.2), ("exit", 2.8)].into_iter().zip(visits) {
        context.near(format!("place of the {name}"), x, edge, 2.0 * DT + 1.5 * FIT);
        context.is_true(format!("the {name} names it"), is_it);
    }
    Ok(())
}

fn queries(context: &mut Context) -> Result {
    let mut walk =
        Walk::new(world_with_floor(context)?, standing_at(Vec3::ZERO).user_data(3), 60.0)?;
    walk.go([2.0, 0.0, 0.0], 1.0)?;
    let (ray, all) = (Ray::new([2.0, 1.0, -5.0], Vec3::Z, 10.0), QueryFilter::default());
    let hit = walk.world.cast_ray(ray, &all)?.ok_or("the ray missed")?;
    context
        .is_true("the hit names it", hit.target.character() == Some(walk.id) && hit.user_data == 3);
    context.near("distance", hit.distance, 4.7, 1.5 * FIT);
    context.equal("bodies", walk.world.body_count(), 1);
    walk.character()?.set_enabled(false)?;
    context.is_true("a disabled one is missed", walk.world.cast_ray(ray, &all)?.is_none());
    context.near_vector("a disabled one stays", walk.run(0.5)?.end(), [2.0, 0.0, 0.0], FIT);
    walk.character()?.set_enabled(true)?;
    context.is_true("an enabled one is hit again", walk.world.cast_ray(ray, &all)?.is_some());
    walk.world.remove_character(walk.id)?;
    context.is_true("a removed one is missed", walk.world.cast_ray(ray, &all)?.is_none());
    Ok(())
}
