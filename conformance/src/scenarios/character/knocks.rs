//! Characters with a finite mass.

use std::f32::consts::PI;

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "character/knocked_by_a_body",
        "On ice, a character and what hits it share their momentum, whether that is a truck or a carton.",
        knocked_by_a_body,
    ),
    Scenario::new(
        "character/slides_to_a_stop",
        "An impulse J sends a character (J / m)² / 2μg over the floor, and no further than a wall.",
        slides_to_a_stop,
    ),
    Scenario::new(
        "character/shove_each_other",
        "A walker who meets one at rest shares its momentum with that one. Head on, two alike stop each other.",
        shove_each_other,
    ),
    Scenario::new(
        "character/pushed_from_rest",
        "A steady force F on a sledge that touches a character on ice gives both F / (m + M).",
        pushed_from_rest,
    ),
    Scenario::new(
        "character/thrown_by_a_blast",
        "A blast from below throws a pushable character up by its shadow's impulse, and leaves another standing.",
        thrown_by_a_blast,
    ),
];

fn on_ice(context: &Context) -> Result<World> {
    let mut world = context.world()?;
    add_floor_of(&mut world, Material::default().friction(0.0))?;
    Ok(world)
}

fn knocked_by_a_body(context: &mut Context) -> Result {
    for (name, mass, size, speed) in [
        ("truck", 4000.0, 2.0, 15.0),
        ("sledge", 80.0, 1.0, 6.0),
        ("crate", 10.0, 0.8, 8.0),
        ("carton", 2.0, 0.8, 12.0),
    ] {
        let mut world = on_ice(context)?;
        let id = world.create_character(standing_at(Vec3::ZERO).pushable(true))?;
        let body = dynamic_at([-3.0, 0.5 * size, 0.0], cube(size)?.friction(0.0)).mass(mass);
        let body = world.create_body(body.linear_velocity([speed, 0.0, 0.0]))?;
        run_for(&mut world, 1.5)?;
        let (own, other) = (world.character(id)?.velocity().x, velocity_of(&world, body)?.x);
        context.near(
            format!("{name}: share of the momentum"),
            (80.0 * own + mass * other) / (mass * speed),
            1.0,
            0.03,
        );
        context.near(
            format!("{name}: share of the common speed"),
            own / (mass * speed / (mass + 80.0)),
            1.0,
            0.1,
        );
    }
    Ok(())
}

fn slides_to_a_stop(context: &mut Context) -> Result {
    for rate in RATES {
        let mut walk = Walk::new(world_with_floor(context)?, standing_at(Vec3::ZERO), rate)?;
        walk.character()?.apply_impulse([400.0, 0.0, 0.0])?;
        context.near(format!("{rate} Hz: its way"), walk.run(2.0)?.end().x, 25.0 / GRAVITY, 0.1);
        walk.world.create_body(slab([4.0, 0.0, -3.0], [5.0, 3.0, 3.0])?)?;
        walk.character()?.apply_impulse([4000.0, 0.0, 0.0])?;
        context.near(format!("{rate} Hz: its place at the wall"), walk.run(0.2)?.end().x, 3.7, FIT);
        context.near_vector(
            format!("{rate} Hz: what is left of the knock"),
            walk.character()?.knock_velocity(),
            Vec3::ZERO,
            0.01,
        );
    }
    Ok(())
}

fn shove_each_other(context: &mut Context) -> Result {
    for (name, mass, speed, common) in
        [("alike", 80.0, 0.0, 1.0), ("lighter", 20.0, 0.0, 1.6), ("head on", 80.0, -2.0, 0.0)]
    {
        let mut world = on_ice(context)?;
        let walker = world.create_character(
            standing_at(Vec3::ZERO).pushable(true).desired_velocity([2.0, 0.0, 0.0]),
        )?;
        let other = standing_at([2.0, 0.0, 0.0])
            .pushable(true)
            .mass(mass)
            .desired_velocity([speed, 0.0, 0.0]);
        let other = world.create_character(other)?;
        run_for(&mut world, 2.0)?;
        for (who, id) in [("walker", walker), ("other", other)] {
            context.near_vector(
                format!("{name}: velocity of the {who}"),
                world.character(id)?.velocity().with_y(0.0),
                [common, 0.0, 0.0],
                0.02,
            );
            context.near(
                format!("{name}: height of the {who}"),
                world.character(id)?.position().y,
                0.0,
                FIT,
            );
        }
        world.character_mut(walker)?.set_desired_velocity(Vec3::ZERO)?;
        world.step(DT)?;
        context.near(
            format!("{name}: speed of the walker once it stops"),
            world.character(walker)?.velocity().x,
            0.0,
            0.02,
        );
    }
    Ok(())
}

fn pushed_from_rest(context: &mut Context) -> Result {
    let mut world = on_ice(context)?;
    let id = world.create_character(standing_at(Vec3::ZERO).pushable(true))?;
    let sledge =
        world.create_body(dynamic_at([-0.8, 0.5, 0.0], cube(1.0)?.friction(0.0)).mass(120.0))?;
    for _ in 0..120 {
        world.body_mut(sledge)?.apply_force([400.0, 0.0, 0.0])?;
        world.step(DT)?;
    }
    context.near("speed of the character", world.character(id)?.velocity().x, 4.0, 0.15);
    context.near("speed of the sledge", velocity_of(&world, sledge)?.x, 4.0, 0.15);
    Ok(())
}

fn thrown_by_a_blast(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let grate = block([20.0, 0.2, 20.0])?.filter(CollisionFilter::new(2, u32::MAX));
    world.create_body(fixed_at([0.0, -0.1, 0.0], grate))?;
    let thrown = world.create_character(standing_at(Vec3::ZERO).pushable(true))?;
    let firm = world.create_character(standing_at([1.0, 0.0, 0.0]))?;
    world.explode(Explosion::new([0.0, -8.0, 0.0], 20.0, 1500.0).core_radius(20.0).mask(1))?;
    let speed = 1500.0 * PI * 0.29 * 0.29 / 80.0;
    run_for(&mut world, 0.5)?;
    context.near(
        "its height after 0.5 s",
        world.character(thrown)?.position().y,
        0.5 * speed - GRAVITY / 8.0,
        0.03,
    );
    context.near_vector(
        "place of the other",
        world.character(firm)?.position(),
        [1.0, 0.0, 0.0],
        FIT,
    );
    Ok(())
}
