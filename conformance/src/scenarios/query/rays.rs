//! Ray casts.

use super::{add_row, distance_of, flat_grounds};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "query/ray_hit",
        "A ray meets a turned cube on the face that geometry says, and names its body and collider.",
        ray_hit,
    ),
    Scenario::new(
        "query/sees_every_change",
        "With no step at all, the distance down to a cube's top follows each edit of the cube.",
        sees_every_change,
    ),
    Scenario::new(
        "query/sees_the_last_step",
        "After each step, a ray meets a fast body where that body is now.",
        sees_the_last_step,
    ),
    Scenario::new(
        "query/direction_and_reach",
        "The length of a direction changes nothing, and a ray hits only within its reach.",
        direction_and_reach,
    ),
    Scenario::new(
        "query/all_hits",
        "A ray along a row of cubes meets each once, in the order of their distances.",
        all_hits,
    ),
    Scenario::new(
        "query/ray_from_inside",
        "A ray that starts inside a solid hits it at distance 0, with the normal against it.",
        ray_from_inside,
    ),
    Scenario::new(
        "query/both_faces",
        "A ray meets a surface from above and from below, and the normal faces the ray.",
        both_faces,
    ),
    Scenario::new(
        "query/no_ray_slips_through_a_seam",
        "A closed surface has no gap along its grid lines and diagonals or at its vertices.",
        seams,
    ),
    Scenario::new("query/batch", "A batch gives what the same rays give one by one.", |context| {
        batch(context, 1)
    }),
    Scenario::new(
        "query/many_threads",
        "Rays from a batch on two threads, and from four threads at once, give the same hits.",
        many_threads,
    )
    .threaded(),
];

fn ray_hit(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let turn = Quat::from_rotation_z(0.3);
    let far = cube(1.0)?.position([5.0, 0.0, 0.0]);
    let body = fixed_at([1.0, 0.0, 2.0], far).collider(cube(2.0)?.user_data(9));
    let body = world.create_body(body.rotation(turn).user_data(7))?;
    let ray = Ray::new([1.0, 5.0, 2.0], -Vec3::Y, 100.0);
    let hit = world.cast_ray(ray, &QueryFilter::default())?.ok_or("the ray missed")?;
    let height = 1.0 / 0.3_f32.cos();
    context.near("distance", hit.distance, 5.0 - height, 0.001);
    context.near_vector("point", hit.point, [1.0, height, 2.0], 0.001);
    context.near_vector("normal", hit.normal, turn * Vec3::Y, 0.001);
    let collider = world.body(body)?.colliders()[1];
    context.is_true("target", hit.target == Target::Collider { body, collider });
    context.is_true("user data", (hit.user_data, hit.collider_user_data) == (7, 9));
    context.is_true("a box has no triangle", hit.triangle.is_none());
    for user_data in [8, u32::MAX.into(), (1 << 40) + 3, 0] {
        world.body_mut(body)?.set_user_data(user_data)?;
        let found = world.cast_ray(ray, &QueryFilter::default())?.map(|hit| hit.user_data);
        context.is_true(format!("user data set to {user_data}"), found == Some(user_data));
    }
    Ok(())
}

fn sees_every_change(context: &mut Context) -> Result {
    for kind in [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic] {
        let mut world = context.world()?;
        let mut expect = |world: &World, after: &str, expected: f32| -> Result {
            let ray = Ray::new([0.0, 5.0, 0.0], -Vec3::Y, 100.0);
            let distance = distance_of(world, ray, &QueryFilter::default())?;
            context.near(format!("{kind:?}, after {after}"), distance, expected, 0.001);
            Ok(())
        };
        let body = world.create_body(BodyDesc::new(kind).collider(cube(2.0)?))?;
        let collider = world.body(body)?.colliders()[0];
        expect(&world, "creation", 4.0)?;
        world.body_mut(body)?.set_position([30.0, 0.0, 0.0])?;
        expect(&world, "a move away", -1.0)?;
        world.body_mut(body)?.set_position([0.0, 1.0, 0.0])?;
        expect(&world, "a lift", 3.0)?;
        world.collider_mut(collider)?.set_shape(&Shape::sphere(1.5)?)?;
        expect(&world, "a new shape", 2.5)?;
        world.collider_mut(collider)?.set_pose([0.0, -3.0, 0.0])?;
        expect(&world, "a collider's move", 5.5)?;
        let added = world.create_collider(body, cube(1.0)?)?;
        expect(&world, "a second collider", 3.5)?;
        world.remove_collider(added)?;
        expect(&world, "its removal", 5.5)?;
        world.body_mut(body)?.set_enabled(false)?;
        expect(&world, "disabling", -1.0)?;
        world.body_mut(body)?.set_enabled(true)?;
        expect(&world, "enabling", 5.5)?;
        world.shift_origin([0.0, 10.0, 0.0])?;
        expect(&world, "an origin shift", 15.5)?;
        world.remove_body(body)?;
        expect(&world, "removal", -1.0)?;
    }
    Ok(())
}

fn sees_the_last_step(context: &mut Context) -> Result {
    for kind in [BodyKind::Kinematic, BodyKind::Dynamic] {
        let mut world = context.weightless_world()?;
        let body = BodyDesc::new(kind).collider(cube(0.2)?).linear_velocity([60.0, 0.0, 0.0]);
        world.create_body(body)?;
        let mut errors = Vec::new();
        for step in 1..=10 {
            world.step(DT)?;
            let ray = Ray::new([step as f32, 5.0, 0.0], -Vec3::Y, 100.0);
            errors.push((distance_of(&world, ray, &QueryFilter::default())? - 4.9).abs());
        }
        context.at_most(format!("{kind:?}: error of the distance"), largest(errors), 0.001);
    }
    Ok(())
}

fn direction_and_reach(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_row(&mut world, [3.0])?;
    let cases = [
        ("a long direction", 1e12, 10.0, 2.5),
        ("a short direction", 1e-30, 10.0, 2.5),
        ("just in reach", 1.0, 2.51, 2.5),
        ("just out of reach", 1.0, 2.49, -1.0),
        ("no reach", 1.0, 0.0, -1.0),
        ("the largest reach", 1.0, f32::MAX, 2.5),
        ("pointing away", -1.0, f32::MAX, -1.0),
    ];
    for (name, length, reach, expected) in cases {
        let (direction, filter) = (Vec3::X * length, QueryFilter::default());
        let distance = distance_of(&world, Ray::new(Vec3::ZERO, direction, reach), &filter)?;
        context.near(format!("ray, {name}"), distance, expected, 0.001);
        let start = [-0.25, 0.0, 0.0];
        let hit = world.cast_shape(&Shape::sphere(0.25)?, start, direction, reach, &filter)?;
        context.near(
            format!("cast, {name}"),
            hit.map_or(-1.0, |hit| hit.distance),
            expected,
            0.005,
        );
    }
    Ok(())
}

fn all_hits(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_row(&mut world, [9.0, 3.0, 30.0, 6.0])?;
    let parts = [12.0, 14.0].map(|x| Ok(([x, 0.0, 0.0], Shape::cuboid([0.5; 3])?)));
    let twins = Shape::compound(parts.into_iter().collect::<anyphys::Result<Vec<_>>>()?)?;
    world.create_body(fixed_at(Vec3::ZERO, twins))?;
    let (ray, filter) = (Ray::new(Vec3::ZERO, Vec3::X, 20.0), QueryFilter::default());
    let probe = Shape::sphere(0.25)?;
    let casts = world.cast_shape_all(&probe, [-0.25, 0.0, 0.0], Vec3::X, 20.0, &filter)?;
    for (name, hits) in [("ray", world.cast_ray_all(ray, &filter)?), ("cast", casts)] {
        context.equal(format!("{name}: hits"), hits.len(), 4);
        for (hit, expected) in hits.iter().zip([2.5, 5.5, 8.5, 11.5]) {
            context.near(format!("{name}: hit at {expected} m"), hit.distance, expected, 0.005);
        }
    }
    let any = world.cast_ray_any(ray, &filter)?.ok_or("the ray missed")?;
    let on_a_face =
        [2.5, 5.5, 8.5, 11.5, 13.5].iter().any(|face| (any.distance - face).abs() < 0.001);
    context.is_true("any hit lies on a face", on_a_face);
    let upward = Ray::new(Vec3::ZERO, Vec3::Y, 20.0);
    context.is_true("a clear line has no hit", world.cast_ray_any(upward, &filter)?.is_none());
    Ok(())
}

fn ray_from_inside(context: &mut Context) -> Result {
    let corners = [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]);
    let shapes = [
        Shape::cuboid([1.0; 3])?,
        Shape::sphere(1.0)?,
        Shape::capsule(1.0, 0.5)?,
        Shape::cylinder(1.0, 1.0)?,
        Shape::cone(1.0, 1.0)?,
        Shape::convex_hull(corners)?,
        Shape::compound([(Vec3::ZERO, Shape::sphere(1.0)?), (Vec3::X * 3.0, Shape::sphere(1.0)?)])?,
        Shape::plane(),
    ];
    for shape in shapes {
        let name = shape.geometry().noun();
        let mut world = context.world()?;
        world.create_body(fixed_at(Vec3::ZERO, &shape))?;
        let (origin, direction) = (Vec3::new(0.1, -0.2, 0.0), Vec3::new(0.6, 0.8, 0.0));
        let hit = world.cast_ray(Ray::new(origin, direction, 10.0), &QueryFilter::default())?;
        let hit = hit.ok_or(format!("the ray in {name} missed"))?;
        context.equal(format!("{name}: distance"), hit.distance, 0.0);
        context.near_vector(format!("{name}: point"), hit.point, origin, 1e-6);
        context.near_vector(format!("{name}: normal"), hit.normal, -direction, 1e-6);
    }
    Ok(())
}

fn both_faces(context: &mut Context) -> Result {
    let (probe, filter) = (Shape::sphere(0.5)?, QueryFilter::default());
    for (name, world) in flat_grounds(context, 4)? {
        for (side, up) in [("above", Vec3::Y), ("below", -Vec3::Y)] {
            let origin = Vec3::new(1.3, 0.0, 2.6) + up * 2.0;
            let ray = world.cast_ray(Ray::new(origin, -up, 10.0), &filter)?;
            let cast = world.cast_shape(&probe, origin + up * 0.5, -up, 10.0, &filter)?;
            for (query, hit) in [("ray", ray), ("cast", cast)] {
                let name = format!("{query} at a {name} from {side}");
                let hit = hit.ok_or(format!("the {name} missed"))?;
                context.near(format!("{name}: distance"), hit.distance, 2.0, 0.002);
                context.near_vector(format!("{name}: normal"), hit.normal, up, 0.02);
            }
        }
    }
    Ok(())
}

fn seams(context: &mut Context) -> Result {
    for (name, world) in flat_grounds(context, 16)? {
        let mut random = Random::new(1);
        let mut misses = 0;
        for index in 0..10_000 {
            let [x, z] = [(); 2].map(|()| (1 + random.index(14)) as f32);
            let along = random.number(0.0..1.0);
            let [right, ahead] =
                [[0.0, 0.0], [along, 0.0], [0.0, along], [along, along]][index % 4];
            let ray = Ray::new([x + right, 3.0, z + ahead], -Vec3::Y, 10.0);
            let distance = distance_of(&world, ray, &QueryFilter::default())?;
            misses += u32::from((distance - 3.0).abs() > 0.001);
        }
        context.equal(format!("{name}: misses of 10,000"), misses, 0);
    }
    Ok(())
}

fn scattered(context: &Context, threads: u32) -> Result<(World, Vec<Ray>, Vec<Option<Hit>>)> {
    let mut world = context.world_with(context.desc().threads(threads))?;
    let mut random = Random::new(2);
    for _ in 0..100 {
        world.create_body(
            fixed_at(random.vector(-6.0..6.0), cube(1.5)?).rotation(random.rotation()),
        )?;
    }
    let rays: Vec<_> =
        (0..2000).map(|_| Ray::new(random.vector(-7.0..7.0), random.direction(), 8.0)).collect();
    let hits = one_by_one(&world, &rays)?;
    Ok((world, rays, hits))
}

fn one_by_one(world: &World, rays: &[Ray]) -> anyphys::Result<Vec<Option<Hit>>> {
    rays.iter().map(|&ray| world.cast_ray(ray, &QueryFilter::default())).collect()
}

fn batch(context: &mut Context, threads: u32) -> Result {
    let (world, rays, expected) = scattered(context, threads)?;
    let mut hits = vec![None; rays.len()];
    world.cast_rays(&rays, &QueryFilter::default(), &mut hits)?;
    context.at_least("rays that hit", hits.iter().flatten().count(), 500);
    context.is_true("the batch has the same hits", hits == expected);
    let short = world.cast_rays(&rays, &QueryFilter::default(), &mut hits[1..]);
    context.is_error("a short buffer", short, &["hits"]);
    Ok(())
}

fn many_threads(context: &mut Context) -> Result {
    batch(context, 2)?;
    let (world, rays, expected) = scattered(context, 2)?;
    let agree = std::thread::scope(|scope| {
        let workers =
            [(); 4].map(|()| scope.spawn(|| one_by_one(&world, &rays).as_ref() == Ok(&expected)));
        workers.into_iter().all(|worker| worker.join().unwrap_or(false))
    });
    context.is_true("four threads have the same hits", agree);
    Ok(())
}
