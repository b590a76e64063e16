//! Odd input that games do give, and that must simulate.

use std::f32::consts::{FRAC_PI_4, PI};

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "input/quaternion_off_unit_length",
        "A quaternion that has drifted off unit length turns as its unit one does, and scales \
         nothing.",
        quaternion_off_unit_length,
    ),
    Scenario::new(
        "input/capsule_with_no_cylinder",
        "A capsule with no cylinder weighs and rests as a ball.",
        capsule_with_no_cylinder,
    ),
    Scenario::new(
        "input/hull_of_5000_points",
        "128 corners spread over a sphere of radius 1 leave faces at most about 6 cm inside it.",
        hull_of_5000_points,
    ),
    Scenario::new(
        "input/degenerate_triangles",
        "Triangles without area are skipped; the others hold, and keep their numbers.",
        degenerate_triangles,
    ),
    Scenario::new(
        "input/tiny_ball_and_huge_cube",
        "A 6 mm ball and a 12 m cube, ten orders of magnitude apart in mass, each fall and rest.",
        tiny_ball_and_huge_cube,
    ),
    Scenario::new(
        "input/body_at_6_km",
        "At 6 km an `f32` resolves half a millimetre, so a body there rests and is hit as at home.",
        body_at_6_km,
    ),
    Scenario::new(
        "input/rays_of_any_length",
        "A ray may have no length or the largest, and a direction of any size but zero.",
        rays_of_any_length,
    ),
];

fn distance_down(world: &World, from: impl Into<[f32; 3]>) -> Result<f32> {
    let hit = world.cast_ray(Ray::new(from, Vec3::NEG_Y, 100.0), &QueryFilter::default())?;
    Ok(hit.ok_or("the ray missed")?.distance)
}

fn quaternion_off_unit_length(context: &mut Context) -> Result {
    let turn = Quat::from_rotation_z(FRAC_PI_4);
    for (name, length) in [("long", 1.02), ("short", 0.98)] {
        let mut world = context.world()?;
        add_floor(&mut world)?;
        world.create_body(fixed_at([5.0, 3.0, 0.0], cube(2.0)?).rotation(turn * length))?;
        world.create_body(fixed_at([10.0, 3.0, 0.0], cube(2.0)?.rotation(turn * length)))?;
        let moved = world.create_body(fixed_at([15.0, 3.0, 0.0], cube(2.0)?))?;
        world.body_mut(moved)?.set_rotation(turn * length)?;
        // Half a metre off the top edge of a cube that stands on an edge.
        let expected = 7.0 - (2f32.sqrt() - 0.5);
        for (what, x) in [("body", 5.5), ("collider", 10.5), ("teleport", 15.5)] {
            let distance = distance_down(&world, [x, 10.0, 0.0])?;
            context.near(format!("ray at a {what}, too {name}"), distance, expected, 0.001);
        }
        let upright = Quat::from_rotation_y(1.0) * length;
        let body = world.create_body(dynamic_at([0.0, 0.6, 0.0], cube(1.0)?).rotation(upright))?;
        run_for(&mut world, 1.0)?;
        context.near(format!("rest height, too {name}"), position_of(&world, body)?.y, 0.5, 0.005);
        let length = world.body(body)?.rotation().length();
        context.near(format!("length read back, too {name}"), length, 1.0, 1e-4);
    }
    Ok(())
}

fn capsule_with_no_cylinder(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = world.create_body(dynamic_at([0.0, 1.0, 0.0], Shape::capsule(0.0, 0.5)?))?;
    run_for(&mut world, 1.5)?;
    context.near("mass", world.body(body)?.mass(), 1000.0 * PI / 6.0, 0.01);
    context.near("rest height", position_of(&world, body)?.y, 0.5, 0.005);
    Ok(())
}

fn hull_of_5000_points(context: &mut Context) -> Result {
    let mut random = Random::new(5000);
    let hull = Shape::convex_hull((0..5000).map(|_| random.direction()))?;
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = world.create_body(dynamic_at([0.0, 1.5, 0.0], &hull))?;
    let mut radii = Vec::new();
    for _ in 0..100 {
        let outward = random.direction();
        let ray = Ray::new(Vec3::Y * 1.5 + outward * 1.2, -outward, 1.0);
        radii.push(1.2 - world.cast_ray(ray, &QueryFilter::default())?.ok_or("a miss")?.distance);
    }
    context.at_most("largest radius", largest(radii.iter().copied()), 1.001);
    context.at_least("smallest radius", -largest(radii.iter().map(|radius| -radius)), 0.93);
    run_for(&mut world, 2.0)?;
    context.near("height on the floor", position_of(&world, body)?.y, 0.97, 0.04);
    Ok(())
}

fn degenerate_triangles(context: &mut Context) -> Result {
    let corners = [[-4.0, -4.0], [-4.0, 4.0], [4.0, 4.0], [4.0, -4.0], [0.0, 0.0], [4.0, 4.0]];
    let vertices = corners.map(|[x, z]| [x, 0.0, z]);
    // A point, a line, a good one, two equal vertices, the good one again, another good one.
    let triangles = [[1, 1, 1], [0, 4, 2], [0, 1, 2], [1, 2, 5], [1, 2, 0], [0, 5, 3]];
    let mut world = context.world()?;
    world.create_body(fixed_at(Vec3::ZERO, Shape::triangle_mesh(vertices, triangles)?))?;
    for (name, [x, z], index) in [("first", [-2.0, 2.0], 2), ("second", [2.0, -2.0], 5)] {
        let ray = Ray::new([x, 1.0, z], Vec3::NEG_Y, 2.0);
        let hit = world.cast_ray(ray, &QueryFilter::default())?.ok_or("the ray missed")?;
        let found = hit.triangle.ok_or("the hit has no triangle")?;
        context.equal(format!("number of the {name} good triangle"), found, index);
    }
    let body = add_cube(&mut world, 1.0, [0.0, 0.8, 0.0])?;
    run_for(&mut world, 1.5)?;
    context.near_vector("a cube on the seam", position_of(&world, body)?, [0.0, 0.5, 0.0], 0.005);
    Ok(())
}

fn tiny_ball_and_huge_cube(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let bead = add_ball(&mut world, 0.003, [0.0, 0.1, 0.0])?;
    let house = add_cube(&mut world, 12.0, [20.0, 6.1, 0.0])?;
    context.near("mass of the ball, in grams", world.body(bead)?.mass() * 1e3, 0.036 * PI, 1e-4);
    context.near("mass of the cube, in tonnes", world.body(house)?.mass() / 1e3, 1728.0, 0.01);
    run_for(&mut world, 2.0)?;
    context.near("rest height of the ball", position_of(&world, bead)?.y, 0.003, 0.002);
    context.near("rest height of the cube", position_of(&world, house)?.y, 6.0, 0.005);
    Ok(())
}

fn body_at_6_km(context: &mut Context) -> Result {
    let far = Vec3::new(6000.0, 0.0, -6000.0);
    let mut world = context.world()?;
    world.create_body(fixed_at(far - Vec3::Y, block([40.0, 2.0, 40.0])?))?;
    let body = add_cube(&mut world, 1.0, far + Vec3::Y)?;
    run_for(&mut world, 2.0)?;
    context.near_vector("where it rests", position_of(&world, body)?, far + Vec3::Y * 0.5, 0.01);
    context.near("a ray down at it", distance_down(&world, far + Vec3::Y * 5.0)?, 4.0, 0.005);
    context.is_true("it fell asleep", world.body(body)?.is_sleeping());
    Ok(())
}

fn rays_of_any_length(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let (all, probe) = (QueryFilter::default(), Shape::sphere(0.5)?);
    let above = Vec3::new(1.0, 5.0, 2.0);
    for (name, size) in [("tiny", 1e-30), ("unit", 1.0), ("huge", 1e30)] {
        let hit = world.cast_ray(Ray::new(above, Vec3::NEG_Y * size, f32::MAX), &all)?;
        let distance = hit.ok_or("the ray missed")?.distance;
        context.near(format!("an endless ray with a {name} direction"), distance, 5.0, 0.001);
    }
    let hit = world.cast_shape(&probe, above, Vec3::NEG_Y, f32::MAX, &all)?;
    context.near("an endless cast", hit.ok_or("the cast missed")?.distance, 4.5, 0.005);
    let hit = world.closest_point(above, f32::MAX, &all)?;
    context.near("an endless search", hit.ok_or("nothing was near")?.distance, 5.0, 0.001);
    for (name, origin, hits) in [("outside", above, false), ("inside", Vec3::NEG_Y, true)] {
        let hit = world.cast_ray(Ray::new(origin, Vec3::NEG_Y, 0.0), &all)?;
        context.is_true(format!("a ray of no length, {name}"), hit.is_some() == hits);
        let hit = world.cast_shape(&probe, origin, Vec3::NEG_Y, 0.0, &all)?;
        context.is_true(format!("a cast of no length, {name}"), hit.is_some() == hits);
    }
    Ok(())
}
