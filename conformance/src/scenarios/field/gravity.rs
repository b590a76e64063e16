//! Gravity zones, and a gravity for one body.

use std::f32::consts::TAU;

use super::*;
use crate::scenarios::saving::survives_saving;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "field/orbit",
        "At the speed √(g r), a body circles a planet, and has the same radius after ten turns.",
        orbit,
    ),
    Scenario::new(
        "field/priority_and_fade",
        "A zone replaces what is below it, in full inside and by half midway through its fade. Two planets add up.",
        priority_and_fade,
    ),
    Scenario::new(
        "field/own_gravity",
        "A body's own gravity replaces the world's and a zone's, times its gravity scale, until it is taken away.",
        own_gravity,
    ),
    Scenario::new(
        "field/opposed_gravities",
        "Two crates that fall down onto one of twice their mass, which falls up, hover with it.",
        opposed_gravities,
    ),
    Scenario::new(
        "field/stack_on_a_ceiling",
        "Under reversed gravity a stack rests against the ceiling and sleeps. It falls when the zone is switched off.",
        stack_on_a_ceiling,
    ),
    Scenario::new(
        "field/props_on_a_planet",
        "Crates that are dropped all round a planet come to rest on its surface, and sleep.",
        props_on_a_planet,
    ),
    Scenario::new(
        "field/walk_round_a_planet",
        "A character whose up turns with gravity walks 2πr at its speed, on the ground, and is back where it began.",
        walk_round_a_planet,
    ),
    Scenario::new(
        "field/character_flips",
        "When gravity turns over, a character falls to the ceiling and stands on it.",
        character_flips,
    ),
    Scenario::new(
        "field/car_on_a_wall",
        "In a zone that pulls toward a wall, a car's wheels bear its weight there, and it drives as on a floor.",
        car_on_a_wall,
    ),
    Scenario::new(
        "field/soft_bodies_follow",
        "Cloth in a zone without gravity stays where it is, and in one that pulls sideways it falls by a t² / 2.",
        soft_bodies_follow,
    ),
    Scenario::new(
        "field/saved",
        "Fields, a body's own gravity and explosions outlast snapshots, rollbacks and replays.",
        saved,
    ),
    Scenario::new(
        "field/bad_input",
        "A field or an explosion out of range is refused by name, and changes nothing.",
        bad_input,
    ),
];

fn orbit(context: &mut Context) -> Result {
    for (radius, strength) in [(20.0, 9.81), (300.0, 60.0_f32)] {
        let mut world = context.weightless_world()?;
        world.create_field(FieldDesc::planet(4.0 * strength, 0.5 * radius))?;
        let speed = (strength * radius).sqrt();
        let moon = world.create_body(
            dynamic_at(Vec3::X * radius, ball(0.5)?)
                .linear_velocity(Vec3::new(0.0, 0.6, 0.8) * speed),
        )?;
        let mut errors = Vec::new();
        for _ in 0..(10.0 * TAU * radius / speed / DT) as u32 {
            world.step(DT)?;
            errors.push((position_of(&world, moon)?.length() / radius - 1.0).abs());
        }
        context.at_most(format!("largest change of a radius of {radius} m"), largest(errors), 0.01);
    }
    Ok(())
}

fn priority_and_fade(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let room = FieldDesc::gravity([4.0, 0.0, 0.0]).region(&Shape::cuboid([5.0; 3])?);
    let outer = world.create_field(room.clone().fade(2.0))?;
    world.create_field(room.pose([-5.0, 0.0, 0.0]))?;
    let turned = Pose::new([0.0, 0.0, 0.0], Quat::from_rotation_z(0.25 * TAU));
    world.create_field(
        FieldDesc::gravity([2.0, 0.0, 0.0]).pose(turned).region(&Shape::sphere(1.0)?).priority(1),
    )?;
    let usual = Vec3::NEG_Y * GRAVITY;
    let places = [
        ("the inner zone", 0.0, Vec3::Y * 2.0),
        ("two like zones", -3.0, Vec3::X * 4.0),
        ("the fade", 6.0, (usual + Vec3::X * 4.0) / 2.0),
        ("no zone", 8.0, usual),
    ];
    let bodies = places.map(|(_, x, _)| add_ball(&mut world, 0.1, [x, 0.0, 0.0]));
    world.step(DT)?;
    for ((name, x, gravity), body) in places.into_iter().zip(bodies) {
        context.near_vector(
            format!("gravity in {name}"),
            world.gravity_at([x, 0.0, 0.0])?,
            gravity,
            1e-4,
        );
        context.near_vector(
            format!("acceleration in {name}"),
            velocity_of(&world, body?)? / DT,
            gravity,
            0.01,
        );
    }
    world.remove_field(outer)?;
    for x in [90.0, 110.0] {
        world.create_field(FieldDesc::planet(8.0, 5.0).pose([x, 0.0, 0.0]))?;
    }
    context.near_vector(
        "gravity between two planets",
        world.gravity_at([105.0, 0.0, 0.0])?,
        Vec3::X * (8.0 - 8.0 / 9.0),
        1e-4,
    );
    Ok(())
}

fn own_gravity(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.create_field(FieldDesc::gravity([0.0, 0.0, 3.0]).mask(2))?;
    let marked = cube(1.0)?.filter(CollisionFilter::new(2, u32::MAX));
    let own = world
        .create_body(dynamic_at(Vec3::ZERO, marked).gravity([2.0, 0.0, 0.0]).gravity_scale(2.0))?;
    let other = add_cube(&mut world, 1.0, [0.0, 0.0, -10.0])?;
    run_for(&mut world, 1.0)?;
    context.near_vector("velocity after 1 s", velocity_of(&world, own)?, [4.0, 0.0, 0.0], 0.001);
    context.near_vector(
        "that of a body outside the mask",
        velocity_of(&world, other)?,
        [0.0, -GRAVITY, 0.0],
        0.001,
    );
    world.body_mut(own)?.set_gravity(None)?;
    run_for(&mut world, 1.0)?;
    context.near_vector(
        "velocity after 1 s in the zone",
        velocity_of(&world, own)?,
        [4.0, 0.0, 6.0],
        0.002,
    );
    Ok(())
}

fn opposed_gravities(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let crate_at =
        |height: f32| Ok::<_, anyphys::Error>(dynamic_at([0.0, height, 0.0], cube(1.0)?));
    let lifting = world.create_body(crate_at(0.0)?.mass(20.0).gravity(Vec3::Y * GRAVITY))?;
    world.create_body(crate_at(1.0)?.mass(10.0))?;
    let top = world.create_body(crate_at(2.0)?.mass(10.0))?;
    run_for(&mut world, 2.0)?;
    context.near("height of the lowest", position_of(&world, lifting)?.y, 0.0, 0.02);
    context.near("height of the top", position_of(&world, top)?.y, 2.0, 0.02);
    Ok(())
}

fn stack_on_a_ceiling(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.create_body(fixed_at([0.0, 1.0, 0.0], block([20.0, 2.0, 20.0])?))?;
    let zone = world
        .create_field(FieldDesc::gravity([0.0, GRAVITY, 0.0]).region(&Shape::cuboid([20.0; 3])?))?;
    let stack = [0.5, 1.5, 2.5, 3.5].map(|depth| add_cube(&mut world, 1.0, [0.0, -depth, 0.0]));
    let last = stack[3].clone()?;
    run_for(&mut world, 3.0)?;
    context.near_vector(
        "place of the last cube",
        position_of(&world, last)?,
        [0.0, -3.5, 0.0],
        0.02,
    );
    context.equal("awake bodies", world.awake_bodies().count(), 0);
    world.field_mut(zone)?.set_enabled(false)?;
    run_for(&mut world, 0.5)?;
    context.near(
        "its speed after 0.5 s without the zone",
        -velocity_of(&world, last)?.y,
        0.5 * GRAVITY,
        0.05,
    );
    Ok(())
}

fn props_on_a_planet(context: &mut Context) -> Result {
    let (mut world, mut random) = (planet(context, 10.0)?, Random::new(1));
    for _ in 0..12 {
        let up = random.direction();
        world.create_body(
            dynamic_at(up * 11.5, cube(0.6)?).rotation(Quat::from_rotation_arc(Vec3::Y, up)),
        )?;
    }
    run_for(&mut world, 6.0)?;
    let crates = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
    context.at_most(
        "error of a height",
        largest(crates.map(|body| (body.position().length() - 10.3).abs())),
        0.01,
    );
    context.equal("awake bodies", world.awake_bodies().count(), 0);
    Ok(())
}

fn walk_round_a_planet(context: &mut Context) -> Result {
    for radius in [4.0, 30.0] {
        let mut world = planet(context, radius)?;
        let desc = CharacterDesc::default().position(Vec3::Y * radius).turns_with_gravity(true);
        let walker = world.create_character(desc.desired_velocity([3.0, 0.0, 4.0]))?;
        // Its speed is that of the middle of its round foot.
        let (steps, mut in_air) = ((TAU * (radius + 0.3) / 5.0 / DT).round() as u32, 0);
        for step in 0..steps {
            world.step(DT)?;
            let walker = world.character(walker)?;
            in_air += u32::from(!walker.is_grounded());
            if step + 1 == steps / 2 {
                context.near_vector(
                    format!("its up halfway round {radius} m"),
                    walker.up(),
                    Vec3::NEG_Y,
                    0.06,
                );
            }
        }
        context.equal(format!("steps off the ground of {radius} m"), in_air, 0);
        context.near_vector(
            format!("its end on {radius} m"),
            world.character(walker)?.position() / radius,
            Vec3::Y,
            0.06,
        );
    }
    Ok(())
}

fn character_flips(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    world.create_body(fixed_at([0.0, 7.0, 0.0], block([20.0, 2.0, 20.0])?))?;
    let hero = world.create_character(CharacterDesc::default().turns_with_gravity(true))?;
    world.create_field(FieldDesc::gravity([0.0, GRAVITY, 0.0]))?;
    run_for(&mut world, 2.0)?;
    let hero = world.character(hero)?;
    context.near_vector("its feet", hero.position(), [0.0, 6.0, 0.0], 0.02);
    context.near_vector("its up", hero.up(), Vec3::NEG_Y, 1e-4);
    context.is_true("it is grounded", hero.is_grounded());
    Ok(())
}

fn car_on_a_wall(context: &mut Context) -> Result {
    for solver in [VehicleSolver::Shared, VehicleSolver::Automatic] {
        let mut ways = Vec::new();
        for turn in [Quat::IDENTITY, Quat::from_rotation_z(0.25 * TAU)] {
            let mut world = context.world()?;
            world.create_body(
                fixed_at(turn * Vec3::NEG_Y, block([200.0, 2.0, 200.0])?).rotation(turn),
            )?;
            world.create_field(FieldDesc::gravity(turn * Vec3::NEG_Y * GRAVITY))?;
            let car = world.create_vehicle(VehicleDesc::car().rotation(turn).solver(solver))?;
            run_for(&mut world, 0.3)?;
            let loads: f32 =
                world.vehicle(car)?.wheels().filter_map(|wheel| Some(wheel.contact?.load)).sum();
            let weight = world.body(world.vehicle(car)?.chassis())?.mass() * GRAVITY;
            context.near(
                format!("{solver:?}, case {}: load over weight", ways.len()),
                loads / weight,
                1.0,
                0.03,
            );
            world.vehicle_mut(car)?.set_input(VehicleInput::default().throttle(0.5))?;
            run_for(&mut world, 3.0)?;
            ways.push(turn.inverse() * world.vehicle(car)?.pose().position);
        }
        context.at_least(format!("{solver:?}: way on the floor"), ways[0].length(), 3.0);
        context.near_vector(format!("{solver:?}: way on the wall"), ways[1], ways[0], 0.05);
    }
    Ok(())
}

fn soft_bodies_follow(context: &mut Context) -> Result {
    for solver in [SoftSolver::Shared, SoftSolver::Automatic] {
        for pull in [0.0, 4.0] {
            let mut world = context.world()?;
            world.create_field(FieldDesc::gravity([pull, 0.0, 0.0]))?;
            let desc = SoftBodyDesc::new(&SoftMesh::cloth([1.0, 1.0], [6, 6])?).solver(solver);
            let cloth =
                world.create_soft_body(desc.material(SoftMaterial::default().damping(0.0)))?;
            run_for(&mut world, 1.0)?;
            context.near_vector(
                format!("{solver:?}, {pull} m/s²: its place"),
                world.soft_body(cloth)?.center_of_mass(),
                [0.5 * pull, 0.0, 0.0],
                0.03,
            );
        }
    }
    Ok(())
}

fn saved(context: &mut Context) -> Result {
    let build = |world: &mut World| -> Result<FieldId> {
        world.create_body(dynamic_at([0.0, 0.0, 5.0], cube(1.0)?).gravity([1.0, 0.0, 0.0]))?;
        add_ball(world, 0.3, [3.0, 0.0, 0.0])?;
        world.create_character(
            CharacterDesc::default()
                .position([0.0, 0.0, -3.0])
                .pushable(true)
                .turns_with_gravity(true),
        )?;
        let gone = world.create_field(FieldDesc::default())?;
        world.create_field(FieldDesc::planet(1.0, 2.0).region(&Shape::sphere(20.0)?).fade(1.0))?;
        world.remove_field(gone)?;
        Ok(world.create_field(FieldDesc::wind([0.0, 0.0, 1.0]))?)
    };
    survives_saving(context, build, |world, &wind| {
        let gust = world.time() as f32;
        world.field_mut(wind)?.set_kind(FieldDesc::wind([gust, 5.0, 0.0]).kind)?;
        run_steps(world, 10)?;
        Ok(world.explode(Explosion::new(Vec3::ZERO, 10.0, 200.0))?)
    })?;
    Ok(())
}

fn bad_input(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let field = world.create_field(FieldDesc::default())?;
    let (hash, mesh) =
        (world.state_hash(), Shape::triangle_mesh([Vec3::X, Vec3::Y, Vec3::Z], [[0, 1, 2]])?);
    context.is_error("NaN", world.create_field(FieldDesc::gravity(Vec3::NAN)), &["acceleration"]);
    context.is_error("no radius", world.create_field(FieldDesc::planet(1.0, 0.0)), &["radius"]);
    context.is_error(
        "a mesh",
        world.create_field(FieldDesc::default().region(&mesh)),
        &["region", "mesh"],
    );
    context.is_error(
        "a storm",
        world.field_mut(field)?.set_kind(FieldDesc::wind([2e3; 3]).kind),
        &["velocity"],
    );
    context.is_error(
        "a wide core",
        world.explode(Explosion::default().core_radius(6.0)),
        &["core_radius"],
    );
    context.is_true("nothing changed", world.state_hash() == hash);
    Ok(())
}
