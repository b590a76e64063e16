//! A material and user data for each cell, and the seams between cells.

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "terrain/ice_and_rock",
        "A crate slides v² / 2μg, with the friction of the cells under it.",
        ice_and_rock,
    ),
    Scenario::new(
        "terrain/surfaces_are_seen",
        "Hits, contacts, a character's ground and wheels all give the user data of the cell's surface, and a tyre has its friction.",
        surfaces_are_seen,
    ),
    Scenario::new(
        "terrain/grenade_on_the_ground",
        "A blast that lies on the ground, or within rounding of it, gives a crate its impulse times the crate's face.",
        grenade_on_the_ground,
    ),
    Scenario::new(
        "terrain/no_seams",
        "Crates and balls that cross the borders of chunks and of surfaces keep their speed and height.",
        no_seams,
    ),
    Scenario::new(
        "terrain/no_ray_slips_through",
        "A ray down any grid line meets the ground, also on the border of two chunks.",
        no_ray_slips_through,
    ),
    Scenario::new(
        "terrain/voxel_shape",
        "A shape of voxels has their volume and centre, on a dynamic body too.",
        voxel_shape,
    ),
];

fn ice_and_rock(context: &mut Context) -> Result {
    for (name, desc) in grounds()? {
        let mut world = context.world()?;
        world.create_terrain(desc)?;
        let slider = |z| {
            Ok(dynamic_at([27.0, 0.2, z], block([1.0, 0.4, 1.0])?.friction(0.0))
                .linear_velocity([3.0, 0.0, 0.0]))
        };
        let crates = world
            .create_bodies([20.0, 70.0].map(slider).into_iter().collect::<Result<Vec<_>>>()?)?;
        run_for(&mut world, 7.0)?;
        for (body, friction) in crates.into_iter().zip([0.8, 0.05]) {
            let way = 4.5 / (friction * GRAVITY);
            context.near(
                format!("{name}: way at a friction of {friction}"),
                position_of(&world, body)?.x - 27.0,
                way,
                0.03 + 0.02 * way,
            );
        }
    }
    Ok(())
}

fn grenade_on_the_ground(context: &mut Context) -> Result {
    for (name, desc) in grounds()? {
        let mut world = context.world()?;
        world.create_terrain(desc)?;
        let mut errors = Vec::new();
        for (place, height) in
            [(10.0, 0.0), (20.7, 0.0), (31.0, -1e-6), (40.3, -1e-3), (64.0, 1e-6)]
        {
            let crate_ =
                world.create_body(dynamic_at([place + 4.5, 0.5, place], cube(1.0)?).mass(50.0))?;
            world.explode(Explosion::new([place, height, place], 6.0, 200.0).core_radius(6.0))?;
            errors.push((velocity_of(&world, crate_)?.x - 4.0).abs());
        }
        context.at_most(format!("{name}: largest error of its speed"), largest(errors), 0.4);
    }
    Ok(())
}

fn surfaces_are_seen(context: &mut Context) -> Result {
    for (name, desc) in grounds()? {
        let mut world = context.world()?;
        let terrain = world.create_terrain(desc)?;
        for (z, mark, friction) in [(21.0, ROCK, 1.0), (71.0, ICE, 0.1)] {
            let crate_ =
                world.create_body(dynamic_at([11.0, 0.5, z], cube(1.0)?.contact_events(true)))?;
            let walker =
                world.create_character(CharacterDesc::default().position([21.0, 0.0, z]))?;
            let car = world.create_vehicle(VehicleDesc::car().position([41.0, 0.0, z]))?;
            run_steps(&mut world, 5)?;
            let hit = ground_at(&world, 1.5, z - 0.5)?.ok_or("the ray missed")?;
            let contact = world.contacts_of(crate_)?.next().ok_or("the crate touches nothing")?;
            let ground = world.character(walker)?.ground().ok_or("the character is in the air")?;
            let wheel = world.vehicle(car)?.wheel(0)?.contact.ok_or("the wheel is in the air")?;
            let marks = [
                hit.collider_user_data,
                contact.first.collider_user_data,
                ground.collider_user_data,
                wheel.collider_user_data,
            ];
            context.is_true(format!("{name}: all name surface {mark}"), marks == [mark; 4]);
            context.near(
                format!("{name}: share of the grip on {mark}"),
                wheel.friction / world.vehicle(car)?.desc().wheels[0].grip,
                friction,
                1e-4,
            );
            let owner = world.body(hit.target.body().ok_or("no body was hit")?)?.terrain();
            context.is_true(
                format!("{name}: a hit on {mark} names the terrain"),
                owner == Some(terrain) && hit.user_data == 5,
            );
            let triangle = (name == "mesh").then_some(96 * (z as u32 / 2) + 1);
            context
                .is_true(format!("{name}: and the triangle, on {mark}"), hit.triangle == triangle);
        }
    }
    Ok(())
}

fn no_seams(context: &mut Context) -> Result {
    for (name, mut desc) in grounds()? {
        desc.surfaces.iter_mut().for_each(|surface| surface.material.friction = 0.0);
        let mut world = context.world()?;
        world.create_terrain(desc)?;
        let velocity = Vec3::new(4.0, 0.0, 5.0);
        let colliders = [cube(0.6)?, ball(0.3)?, ColliderDesc::new(&Shape::cylinder(0.3, 0.4)?)];
        let bodies = world.create_bodies((0..).zip(colliders).map(|(index, it): (u8, _)| {
            dynamic_at([44.0 + 2.0 * f32::from(index), 0.3, 42.0], it.friction(0.0))
                .linear_velocity(velocity)
        }))?;
        let (mut hops, mut changes) = (Vec::new(), Vec::new());
        for _ in 0..360 {
            world.step(DT)?;
            for &body in &bodies {
                hops.push((position_of(&world, body)?.y - 0.3).abs());
                changes.push(velocity_of(&world, body)?.with_y(0.0).distance(velocity));
            }
        }
        context.at_most(format!("{name}: largest change of height"), largest(hops), 0.005);
        context.at_most(format!("{name}: largest change of velocity"), largest(changes), 0.05);
    }
    Ok(())
}

fn no_ray_slips_through(context: &mut Context) -> Result {
    let pose = Pose::from([-13.7, 0.0, 5.1]);
    let voxels =
        TerrainDesc::voxels([0.3; 3]).block(CellBlock::filled([0, -1, 0], [129, 1, 129], Some(0)));
    for (name, desc) in [("height field", level(130, 0.3)?), ("voxels", voxels)] {
        let mut world = context.world()?;
        world.create_terrain(desc.pose(pose))?;
        let mut misses = 0;
        for (x, z) in (1..129)
            .flat_map(|x| (1..9).map(move |z| (x, 16 * z)))
            .flat_map(|(x, z)| [(x, z), (z, x)])
        {
            let place = pose.transform_point([x as f32 * 0.3, 0.0, z as f32 * 0.3]);
            misses += u32::from(
                ground_at(&world, place.x, place.z)?.is_none_or(|hit| hit.point.y.abs() > 0.001),
            );
        }
        context.equal(format!("{name}: misses"), misses, 0);
    }
    Ok(())
}

fn voxel_shape(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let cells = (0..4).flat_map(|x| (0..3).map(move |z| [x, 0, z])).chain([
        [0, 1, 1],
        [0, 2, 1],
        [0, 2, 1],
    ]);
    let shape = Shape::voxels([0.5; 3], cells)?;
    context.near("its volume", shape.volume(), 14.0 * 0.125, 0.003);
    context.equal("its boxes", shape.parts().count(), 2);
    let body = world.create_body(dynamic_at([0.0, 0.2, 0.0], shape))?;
    run_for(&mut world, 2.0)?;
    context.near_vector(
        "its centre at rest",
        world.body(body)?.world_center_of_mass(),
        [12.5 / 14.0, 5.0 / 14.0, 0.75],
        0.006,
    );
    Ok(())
}
