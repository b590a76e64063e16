//! What still water does.

use std::f32::consts::PI;

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "water/ratio_of_densities",
        "A flat box floats with the share of its height under water that its density is of the water's, and sleeps.",
        ratio_of_densities,
    ),
    Scenario::new(
        "water/every_shape_floats",
        "At rest, each solid displaces its own weight, however it lies.",
        every_shape_floats,
    ),
    Scenario::new(
        "water/plank_turns_flat",
        "A plank that is put in on end or on edge turns onto its broad side.",
        plank_turns_flat,
    ),
    Scenario::new(
        "water/boat_rights_itself",
        "With its centre of mass below that of its hull, a capsized boat has only one way to rest.",
        boat_rights_itself,
    ),
    Scenario::new(
        "water/light_things",
        "A beach ball and a sheet of foam come up from deep down, stay in the water, and sleep at their own draught.",
        light_things,
    ),
    Scenario::new(
        "water/raft_bears_a_load",
        "A raft sinks until it displaces its load too, whether that is a crate or a character.",
        raft_bears_a_load,
    ),
    Scenario::new(
        "water/stone_sinks",
        "A stone sinks at the speed at which drag equals its weight less that of the water, and rests on the bed.",
        stone_sinks,
    ),
    Scenario::new(
        "water/volumes",
        "Water ends at its sides and bottom. A raft over two pools, side by side or overlapping, floats as in one.",
        volumes,
    ),
    Scenario::new(
        "water/soft_bodies_float",
        "A jelly of half the water's density floats with its middle at the surface, and one of twice that density sinks.",
        soft_bodies_float,
    ),
];

fn ratio_of_densities(context: &mut Context) -> Result {
    let mut world = ocean(context)?;
    let cases = [(0.1, 500.0), (1.0, 50.0), (1.0, 500.0), (1.0, 900.0), (8.0, 300.0)];
    let mut boxes = Vec::new();
    for (index, (height, density)) in cases.into_iter().enumerate() {
        boxes.push(world.create_body(dynamic_at(
            [40.0 * index as f32, 0.5 * height, 0.0],
            block([3.0 * height, height, 3.0 * height])?.density(density),
        ))?);
    }
    run_for(&mut world, 25.0)?;
    for ((height, density), body) in cases.into_iter().zip(boxes) {
        context.near(
            format!("share of {height} m at {density} kg/m³"),
            0.5 - position_of(&world, body)?.y / height,
            density / 1000.0,
            0.01,
        );
    }
    context.equal("awake bodies", world.awake_bodies().count(), 0);
    Ok(())
}

fn every_shape_floats(context: &mut Context) -> Result {
    let (mut world, mut random) = (ocean(context)?, Random::new(3));
    let dumbbell = Shape::compound([
        ([-0.6, 0.0, 0.0], Shape::sphere(0.4)?),
        ([0.6, 0.0, 0.0], Shape::cuboid([0.3; 3])?),
    ])?;
    let shapes = [
        ("ball", Shape::sphere(0.5)?),
        ("capsule", Shape::capsule(0.6, 0.3)?),
        ("cylinder", Shape::cylinder(0.6, 0.3)?),
        ("cone", Shape::cone(0.5, 0.4)?),
        ("hull", Shape::convex_hull([(); 12].map(|()| random.vector(-0.6..0.6)))?),
        ("compound", dumbbell),
    ];
    let descs = (0..).zip(&shapes).map(|(index, (_, shape)): (u16, _)| {
        dynamic_at(Vec3::X * 5.0 * f32::from(index), ColliderDesc::new(shape).density(400.0))
            .rotation(random.rotation())
    });
    let bodies = world.create_bodies(descs)?;
    run_for(&mut world, 30.0)?;
    for ((name, _), &body) in shapes.iter().zip(&bodies) {
        context.near(format!("share of a {name} under water"), world.submersion(body)?, 0.4, 0.005);
    }
    // A cap of height h holds h² (3 r - h) / 4 r³ of a ball.
    let cap = 0.5 - position_of(&world, bodies[0])?.y;
    context.near("the ball's share by its depth", cap * cap * (1.5 - cap) / 0.5, 0.4, 0.005);
    context.near("tilt of the capsule", tilt_of(&world, bodies[1])?, 90.0, 1.0);
    context.equal("awake bodies", world.awake_bodies().count(), 0);
    Ok(())
}

fn plank_turns_flat(context: &mut Context) -> Result {
    for (name, axis) in [("end", Vec3::Z), ("edge", Vec3::X)] {
        let mut world = ocean(context)?;
        let plank = dynamic_at(Vec3::ZERO, block([2.0, 0.05, 0.3])?.density(600.0))
            .rotation(Quat::from_axis_angle(axis, 1.5));
        let plank = world.create_body(plank)?;
        run_for(&mut world, 12.0)?;
        context.at_most(format!("tilt from on {name}"), tilt_of(&world, plank)?, 1.0);
        context.near(
            format!("height from on {name}"),
            position_of(&world, plank)?.y,
            -0.005,
            0.002,
        );
    }
    Ok(())
}

fn boat_rights_itself(context: &mut Context) -> Result {
    let mut world = ocean(context)?;
    let hull = ColliderDesc::new(&Shape::capsule(1.5, 0.8)?)
        .rotation(Quat::from_rotation_x(0.5 * PI))
        .density(150.0);
    let keel = block([0.1, 0.4, 1.5])?.position([0.0, -1.2, 0.0]).density(11_000.0);
    let boat = world.create_body(
        dynamic_at(Vec3::ZERO, hull).collider(keel).rotation(Quat::from_rotation_z(3.0)),
    )?;
    run_for(&mut world, 20.0)?;
    context.near_vector("its mast", world.body(boat)?.rotation() * Vec3::Y, Vec3::Y, 0.02);
    Ok(())
}

fn light_things(context: &mut Context) -> Result {
    for (name, collider, share) in
        [("ball", ball(0.25)?, 0.003), ("sheet", block([1.0, 0.02, 1.0])?, 0.02)]
    {
        let mut world = ocean(context)?;
        let body =
            world.create_body(dynamic_at([0.0, -2.0, 0.0], collider.density(1000.0 * share)))?;
        let mut heights = Vec::new();
        for _ in 0..1200 {
            world.step(DT)?;
            heights.push(position_of(&world, body)?.y);
        }
        context.at_most(format!("highest leap of the {name}"), largest(heights), 0.6);
        context.near(
            format!("share of the {name} under water"),
            world.submersion(body)?,
            share,
            0.2 * share,
        );
        context.is_true(format!("the {name} sleeps"), world.body(body)?.is_sleeping());
    }
    Ok(())
}

fn raft_bears_a_load(context: &mut Context) -> Result {
    for (name, density) in [("wood", 400.0), ("foam", 20.0)] {
        let mut world = ocean(context)?;
        let deck = block([3.0, 0.3, 3.0])?.density(density);
        let rafts =
            world.create_bodies([0.0, 10.0].map(|x| dynamic_at([x, 0.1, 0.0], deck.clone())))?;
        world.create_body(dynamic_at([0.0, 0.5, 0.0], cube(0.5)?).mass(300.0))?;
        world.create_character(CharacterDesc::default().position([10.0, 0.25, 0.0]).mass(100.0))?;
        run_for(&mut world, 10.0)?;
        for (raft, load) in rafts.into_iter().zip([300.0, 100.0]) {
            context.near(
                format!("draught of {name} under {load} kg"),
                0.15 - position_of(&world, raft)?.y,
                (2.7 * density + load) / 9000.0,
                0.003,
            );
        }
    }
    Ok(())
}

fn stone_sinks(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.create_water(WaterDesc::ocean(30.0).damping(0.0))?;
    add_floor(&mut world)?;
    let stone = world.create_body(dynamic_at([0.0, 20.0, 0.0], ball(0.2)?.density(2500.0)))?;
    run_for(&mut world, 4.0)?;
    context.near(
        "its speed",
        -velocity_of(&world, stone)?.y,
        (8.0 / 3.0 * 0.2 * 1.5 * GRAVITY).sqrt(),
        0.03,
    );
    run_for(&mut world, 6.0)?;
    context.near("its height", position_of(&world, stone)?.y, 0.2, 0.005);
    context.is_true("it sleeps", world.body(stone)?.is_sleeping());
    Ok(())
}

fn volumes(context: &mut Context) -> Result {
    let mut world = context.world()?;
    for [from, to] in [[-5.0, 0.0], [0.0, 8.0], [4.0, 12.0]] {
        world.create_water(
            WaterDesc::pool(Bounds::new([from, -3.0, -5.0], [to, 0.0, 5.0])).user_data(7),
        )?;
    }
    let deck = block([2.0, 0.4, 2.0])?.density(250.0);
    let rafts =
        world.create_bodies([0.0, 6.0, 20.0].map(|x| dynamic_at([x, 0.2, 0.0], deck.clone())))?;
    run_for(&mut world, 5.0)?;
    context.near("height over a border", position_of(&world, rafts[0])?.y, 0.1, 0.003);
    context.near("height in an overlap", position_of(&world, rafts[1])?.y, 0.1, 0.003);
    context.near("speed beside the pools", -velocity_of(&world, rafts[2])?.y, 5.0 * GRAVITY, 0.01);
    let sample = world.water_at([-1.0, -1.25, 0.0])?.ok_or("no water was found")?;
    context.near("depth of a point", sample.depth, 1.25, 1e-5);
    context.equal("its user data", sample.user_data, 7);
    for dry in [[-1.0, 0.1, 0.0], [-1.0, -3.1, 0.0], [-5.1, -1.0, 0.0]] {
        context.is_true(format!("{dry:?} is dry"), world.water_at(dry)?.is_none());
    }
    Ok(())
}

fn soft_bodies_float(context: &mut Context) -> Result {
    for solver in [SoftSolver::Shared, SoftSolver::Automatic] {
        let mut world = ocean(context)?;
        let desc = SoftBodyDesc::new(&SoftMesh::cuboid([0.5, 0.2, 0.5], [4, 2, 4])?).solver(solver);
        let light = world.create_soft_body(desc.clone().mass(200.0).position([0.0, -1.0, 0.0]))?;
        let heavy = world.create_soft_body(desc.mass(800.0).position([5.0, 0.0, 0.0]))?;
        run_for(&mut world, 6.0)?;
        context.near(
            format!("{solver:?}: height of the light one"),
            world.soft_body(light)?.center_of_mass().y,
            0.0,
            0.03,
        );
        context.at_most(
            format!("{solver:?}: height of the heavy one"),
            world.soft_body(heavy)?.center_of_mass().y,
            -3.0,
        );
    }
    Ok(())
}
