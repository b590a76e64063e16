//! Many bodies.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "world/pyramid",
        "A pyramid of 1,240 boxes is in equilibrium, so it stands and loses at most 5 mm a layer.",
        |context| pyramid_stands(context, default_desc(context)),
    ),
    Scenario::new(
        "world/pyramid_awake",
        "Equilibrium does not depend on sleep: the pyramid of 1,240 boxes stands when kept awake.",
        |context| pyramid_stands(context, default_desc(context).can_sleep(false)),
    )
    .heavy(),
    Scenario::new(
        "world/pyramid_on_two_threads",
        "Splitting one large island between threads does not change its result.",
        pyramid_on_two_threads,
    )
    .needs(&[Capability::ParallelStep])
    .threaded(),
    Scenario::new(
        "world/pile_of_10000",
        "Rigid bodies cannot leave a closed bin, and 10,000 of them fit the default limits.",
        pile,
    )
    .heavy(),
    Scenario::new(
        "world/load_and_unload",
        "Removing bodies frees all that they held, so the twentieth load of 10,000 works as the \
         first did, with steps in between or without.",
        load_and_unload,
    )
    .heavy(),
    Scenario::new(
        "world/default_body_limit",
        "A world holds 65,536 bodies by default, and refuses one more.",
        default_body_limit,
    )
    .heavy(),
];

/// The height of the pyramid.
const LAYERS: u32 = 15;

/// The facade's own limits, in place of the suite's modest ones.
fn default_desc(context: &Context) -> WorldDesc {
    let mut desc = WorldDesc::default();
    desc.threads = context.desc().threads;
    desc
}

/// A square pyramid of 1 m cubes, each on four below it. Returns each with its place.
fn add_pyramid(world: &mut World) -> Result<Vec<(BodyId, Vec3)>> {
    add_floor(world)?;
    let mut places = Vec::new();
    for layer in 0..LAYERS {
        let side = LAYERS - layer;
        let along = |index: u32| (index as f32 - (side - 1) as f32 / 2.0) * 1.05;
        let place = |index| Vec3::new(along(index % side), layer as f32 + 0.5, along(index / side));
        places.extend((0..side * side).map(place));
    }
    let collider = cube(1.0)?;
    let bodies =
        world.create_bodies(places.iter().map(|place| dynamic_at(*place, collider.clone())))?;
    Ok(bodies.into_iter().zip(places).collect())
}

fn pyramid_stands(context: &mut Context, desc: WorldDesc) -> Result {
    let mut world = context.world_with(desc)?;
    let boxes = add_pyramid(&mut world)?;
    run_for(&mut world, 5.0)?;
    let mut shifts = Vec::new();
    for &(body, place) in &boxes {
        shifts.push(position_of(&world, body)? - place);
    }
    context.equal("boxes", boxes.len(), 1240);
    let (vertical, sideways) = (
        shifts.iter().map(|shift| shift.y.abs()),
        shifts.iter().map(|shift| shift.with_y(0.0).length()),
    );
    context.at_most("furthest a box has sunk or risen", largest(vertical), 0.005 * LAYERS as f32);
    context.at_most("furthest a box has slid", largest(sideways), 0.1);
    Ok(())
}

fn pyramid_on_two_threads(context: &mut Context) -> Result {
    let desc = default_desc(context).require(Capability::ParallelStep).can_sleep(false);
    let mut worlds = Vec::new();
    for threads in [1, 2] {
        let mut world = context.world_with(desc.clone().threads(threads))?;
        add_pyramid(&mut world)?;
        worlds.push(world);
    }
    let mut differing = 0;
    for _ in 0..40 {
        worlds.iter_mut().try_for_each(|world| world.step(DT).map(drop))?;
        differing += u32::from(worlds[0].state_hash() != worlds[1].state_hash());
    }
    context.equal("steps at which 2 threads differ from 1", differing, 0);
    Ok(())
}

/// The place of body `index` in a grid of 32 by 32 by as many layers as it takes.
fn grid_place(index: u32) -> Vec3 {
    let cell = Vec3::from([index % 32, index / 1024, index / 32 % 32].map(|at| at as f32));
    (cell - Vec3::new(15.5, -0.5, 15.5)) * 1.1
}

fn pile(context: &mut Context) -> Result {
    let mut world = context.world_with(default_desc(context))?;
    add_floor(&mut world)?;
    for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        world.create_body(fixed_at(side * 19.0, block(40.0 - side.abs() * 38.0)?))?;
    }
    let colliders = [cube(0.9)?, ball(0.45)?];
    let mut random = Random::new(4);
    let bodies = world.create_bodies((0..10_000).map(|index| {
        let place = grid_place(index) + random.vector(-0.08..0.08);
        dynamic_at(place, colliders[random.index(2)].clone())
    }))?;
    let mut overflows = 0;
    for _ in 0..150 {
        overflows += u32::from(world.step(DT)?.statistics().contacts_dropped);
    }
    let (mut lost, mut heights) = (0, Vec::new());
    for body in bodies {
        let body = world.body(body)?;
        let place = body.position();
        let is_inside = place.y > 0.0 && place.x.abs() < 18.0 && place.z.abs() < 18.0;
        lost += u32::from(!(is_inside && body.is_enabled()));
        heights.push(place.y);
    }
    context.equal("bodies lost", lost, 0);
    context.equal("steps that dropped contacts", overflows, 0);
    // Packed with no gap at all, their 5,550 m³ would fill the 36 m bin to a depth of 4.28 m.
    context.at_least("mean height", heights.iter().sum::<f32>() / 10_000.0, 2.14);
    context.at_most("greatest height, from 10.5 m at the start", largest(heights), 10.0);
    Ok(())
}

fn load_and_unload(context: &mut Context) -> Result {
    let collider = cube(0.9)?;
    let down = Ray::new(grid_place(0).with_y(50.0), Vec3::NEG_Y, 100.0);
    let distance = |world: &World| -> Result<f32> {
        Ok(world.cast_ray(down, &QueryFilter::default())?.ok_or("a ray missed the floor")?.distance)
    };
    for (name, steps) in [("stepping", 1), ("not stepping", 0)] {
        let mut world = context.world_with(default_desc(context))?;
        add_floor(&mut world)?;
        let (mut loaded, mut unloaded) = (Vec::new(), Vec::new());
        for round in 0..20 {
            let descs = (0..10_000).map(|index| dynamic_at(grid_place(index), collider.clone()));
            // Games do it both ways, and engines keep their broad phase differently for each.
            let at_once = round % 4 == 0;
            let bodies = match at_once {
                true => world.create_bodies(descs)?,
                false => descs.map(|desc| world.create_body(desc)).collect::<Result<_, _>>()?,
            };
            run_steps(&mut world, steps)?;
            loaded.push((distance(&world)? - (50.0 - 9.5 * 1.1 - 0.45)).abs());
            match at_once {
                true => world.remove_bodies(bodies)?,
                false => bodies.iter().try_for_each(|body| world.remove_body(*body))?,
            }
            run_steps(&mut world, steps)?;
            unloaded.push((distance(&world)? - 50.0).abs());
        }
        context.at_most(
            format!("{name}: largest error of a ray to the load"),
            largest(loaded),
            0.01,
        );
        context.at_most(
            format!("{name}: largest error of a ray to the floor"),
            largest(unloaded),
            0.005,
        );
        let body = add_cube(&mut world, 1.0, [0.0, 1.0, 0.0])?;
        run_for(&mut world, 1.5)?;
        context.near(
            format!("{name}: height of a cube dropped afterwards"),
            position_of(&world, body)?.y,
            0.5,
            0.005,
        );
    }
    Ok(())
}

fn default_body_limit(context: &mut Context) -> Result {
    let mut world = context.world_with(default_desc(context))?;
    let collider = ball(0.4)?;
    let bodies = world
        .create_bodies((0..65_536).map(|index| dynamic_at(grid_place(index), collider.clone())))?;
    let one_more = add_ball(&mut world, 0.4, [100.0, 0.0, 0.0]);
    context.is_error("one more body", one_more, &["max_bodies", "65536"]);
    world.step(DT)?;
    let speed = -velocity_of(&world, bodies[65_535])?.y;
    context.near("speed of the last after a step", speed, GRAVITY * DT, 0.001);
    Ok(())
}
