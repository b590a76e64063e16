//! Boxes, round shapes, hulls and planes.

use std::f32::consts::{FRAC_PI_2, SQRT_2};

use super::{height_at, look_down, rest_height, world_of};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "shape/box",
        "A box is given by half extents, so on each face its centre rests at that axis's.",
        cuboid,
    ),
    Scenario::new(
        "shape/box_edges_are_sharp",
        "A 2 m cube stood on an edge is √2 m high above its centre, and on a corner √3 m.",
        box_edges_are_sharp,
    ),
    Scenario::new(
        "shape/sphere",
        "A sphere rests at its radius, and rolls down a slope at 5/7 g sin.",
        sphere,
    ),
    Scenario::new(
        "shape/capsule",
        "A capsule lies along Y: it stands at its half height plus radius, and lies at its radius.",
        capsule,
    ),
    Scenario::new(
        "shape/cylinder",
        "A cylinder lies along Y, has flat ends, and being round rolls down a slope at 2/3 g sin.",
        cylinder,
    )
    .needs(&[Capability::Cylinders]),
    Scenario::new(
        "shape/cone",
        "A cone points up Y, narrows evenly, and lies on its side with its axis at the half angle.",
        cone,
    )
    .needs(&[Capability::Cones]),
    Scenario::new(
        "shape/plane",
        "A plane is an endless floor at its own y = 0, and turns with its body.",
        plane,
    ),
    Scenario::new(
        "shape/convex_hull",
        "The hull of a pyramid's corners and any points inside it is that pyramid.",
        convex_hull,
    ),
    Scenario::new(
        "shape/tiny_hulls",
        "Grains and needles down to 0.1 mm thick can be made, and reach to within 2 mm of their tips.",
        tiny_hulls,
    ),
    Scenario::new(
        "shape/every_pair_collides",
        "Any convex shape that is lowered onto any other stops where their surfaces meet.",
        every_pair_collides,
    )
    .needs(&[Capability::Cylinders, Capability::Cones]),
];

fn on_its_side() -> Quat {
    Quat::from_rotation_x(FRAC_PI_2)
}

fn cuboid(context: &mut Context) -> Result {
    let shape = Shape::cuboid([0.3, 0.5, 0.7])?;
    for (axis, turn, height) in [
        ("X", Quat::from_rotation_z(FRAC_PI_2), 0.3),
        ("Y", Quat::IDENTITY, 0.5),
        ("Z", on_its_side(), 0.7),
    ] {
        let rest = rest_height(context, dynamic_at(Vec3::Y, &shape).rotation(turn))?;
        context.near(format!("height with {axis} upright"), rest, height, 0.005);
    }
    Ok(())
}

fn box_edges_are_sharp(context: &mut Context) -> Result {
    for (name, direction, height) in
        [("edge", Vec3::new(1.0, 1.0, 0.0), SQRT_2), ("corner", Vec3::ONE, 3f32.sqrt())]
    {
        let mut world = context.world()?;
        let turn = Quat::from_rotation_arc(direction.normalize(), Vec3::Y);
        world.create_body(fixed_at(Vec3::ZERO, cube(2.0)?).rotation(turn))?;
        context.near(format!("height of the {name}"), height_at(&world, 0.0, 0.0)?, height, 0.005);
    }
    let world = world_of(context, &Shape::cuboid(Vec3::ONE)?)?;
    context.near("height 5 mm inside a corner", height_at(&world, 0.995, 0.995)?, 1.0, 0.005);
    context.is_true("a ray 5 mm outside an edge misses", look_down(&world, 1.005, 0.0)?.is_none());
    Ok(())
}

/// The acceleration, as a share of `g sin`, of a shape of radius 0.5 on a slope of 10°.
fn rolling_share(context: &Context, shape: &Shape) -> Result<f32> {
    let angle = 10f32.to_radians();
    let mut world = context
        .world_with(context.desc().gravity(Quat::from_rotation_z(angle) * Vec3::Y * -GRAVITY))?;
    add_floor(&mut world)?;
    let body = world.create_body(dynamic_at([0.0, 0.5, 0.0], shape).rotation(on_its_side()))?;
    run_for(&mut world, 2.0)?;
    Ok(velocity_of(&world, body)?.x / (2.0 * GRAVITY * angle.sin()))
}

fn sphere(context: &mut Context) -> Result {
    let shape = Shape::sphere(0.5)?;
    context.near("rest height", rest_height(context, dynamic_at(Vec3::Y, &shape))?, 0.5, 0.005);
    context.near("rolling, as a share of g sin", rolling_share(context, &shape)?, 5.0 / 7.0, 0.02);
    Ok(())
}

fn capsule(context: &mut Context) -> Result {
    let shape = Shape::capsule(0.6, 0.25)?;
    let body = dynamic_at(Vec3::Y, &shape);
    let standing = rest_height(context, body.clone().locks(AxisLocks::ROTATION))?;
    context.near("height standing", standing, 0.85, 0.005);
    context.near("height lying", rest_height(context, body.rotation(on_its_side()))?, 0.25, 0.005);
    let world = world_of(context, &shape)?;
    context.near(
        "height of the cap 0.15 m off the axis",
        height_at(&world, 0.15, 0.0)?,
        0.8,
        0.005,
    );
    Ok(())
}

fn cylinder(context: &mut Context) -> Result {
    let shape = Shape::cylinder(0.3, 0.5)?;
    let body = dynamic_at(Vec3::Y, &shape);
    context.near("height standing", rest_height(context, body.clone())?, 0.3, 0.005);
    context.near("height lying", rest_height(context, body.rotation(on_its_side()))?, 0.5, 0.005);
    context.near("rolling, as a share of g sin", rolling_share(context, &shape)?, 2.0 / 3.0, 0.02);
    let world = world_of(context, &shape)?;
    context.near("height 5 mm inside the rim", height_at(&world, 0.297, 0.396)?, 0.3, 0.005);
    context
        .is_true("a ray 5 mm outside the rim misses", look_down(&world, 0.303, 0.404)?.is_none());
    Ok(())
}

fn cone(context: &mut Context) -> Result {
    let shape = Shape::cone(0.6, 0.5)?;
    let body = dynamic_at(Vec3::Y, &shape);
    context.near("height standing", rest_height(context, body.clone())?, 0.6, 0.005);
    // The sine of the half angle is 5/13, and the origin is 0.6 m from the tip.
    let lying = rest_height(context, body.rotation(Quat::from_rotation_x(1.9)))?;
    context.near("height lying", lying, 0.6 * 5.0 / 13.0, 0.005);
    let world = world_of(context, &shape)?;
    context.near("height at half the radius", height_at(&world, 0.15, 0.2)?, 0.0, 0.005);
    context.near("height 1 cm from the tip", height_at(&world, 0.01, 0.0)?, 0.576, 0.005);
    Ok(())
}

fn plane(context: &mut Context) -> Result {
    let mut world = world_of(context, &Shape::plane())?;
    let near = add_cube(&mut world, 1.0, [0.0, 1.0, 0.0])?;
    let far = add_ball(&mut world, 0.5, [5000.0, 1.0, -5000.0])?;
    run_for(&mut world, 2.0)?;
    context.near("height of a cube", position_of(&world, near)?.y, 0.5, 0.005);
    context.near("height of a ball 7 km away", position_of(&world, far)?.y, 0.5, 0.005);

    let mut world = context.world()?;
    let tilt = Quat::from_rotation_z(0.3);
    world.create_body(fixed_at([0.0, 2.0, 0.0], Shape::plane()).rotation(tilt))?;
    let exact = 2.0 + 10.0 * 0.3f32.tan();
    context.near("height of a tilted plane", height_at(&world, 10.0, 3.0)?, exact, 0.005);
    let body = add_ball(&mut world, 0.5, [0.0, 3.0, 0.0])?;
    run_for(&mut world, 1.5)?;
    let clearance = (position_of(&world, body)? - Vec3::Y * 2.0).dot(tilt * Vec3::Y);
    context.near("distance of a rolling ball from it", clearance, 0.5, 0.005);
    Ok(())
}

fn convex_hull(context: &mut Context) -> Result {
    // The origin is outside it, and so not its centre of mass.
    let corners =
        [[1.0, 1.0, -1.0], [3.0, 1.0, -1.0], [3.0, 1.0, 1.0], [1.0, 1.0, 1.0], [2.0, 2.0, 0.0]];
    let shape = Shape::convex_hull(corners.into_iter().chain([[2.0, 1.3, 0.0], [2.2, 1.1, 0.3]]))?;
    context.near("rest height", rest_height(context, dynamic_at(Vec3::ZERO, &shape))?, -1.0, 0.005);
    let world = world_of(context, &shape)?;
    context.near("height halfway up a face", height_at(&world, 2.5, 0.1)?, 1.5, 0.005);
    context.near("height 1 cm from the tip", height_at(&world, 2.01, 0.0)?, 1.99, 0.005);
    context.is_true("a ray at the origin misses", look_down(&world, 0.0, 0.0)?.is_none());
    Ok(())
}

fn every_pair_collides(context: &mut Context) -> Result {
    let corner = |index: u32| [1, 2, 4].map(|bit| if index & bit == 0 { -0.5 } else { 0.5 });
    // Each reaches 0.5 m up and down from its origin.
    let shapes = [
        ("box", Shape::cuboid([0.6, 0.5, 0.4])?),
        ("sphere", Shape::sphere(0.5)?),
        ("capsule", Shape::capsule(0.2, 0.3)?),
        ("cylinder", Shape::cylinder(0.5, 0.4)?),
        ("cone", Shape::cone(0.5, 0.5)?),
        ("hull", Shape::convex_hull((0..8).map(corner))?),
    ];
    let only_falls = AxisLocks::all() - AxisLocks::TRANSLATION_Y;
    for (lower_name, lower) in &shapes {
        let mut world = context.world()?;
        let mut bodies = Vec::new();
        for (index, (upper_name, upper)) in shapes.iter().enumerate() {
            let x = index as f32 * 3.0;
            world.create_body(fixed_at([x, 0.0, 0.0], lower))?;
            let desc = dynamic_at([x, 1.05, 0.0], upper).locks(only_falls);
            bodies.push((upper_name, world.create_body(desc)?));
        }
        run_for(&mut world, 1.0)?;
        for (upper_name, body) in bodies {
            let height = position_of(&world, body)?.y;
            context.near(format!("height of a {upper_name} on a {lower_name}"), height, 1.0, 0.005);
        }
    }
    Ok(())
}

fn tiny_hulls(context: &mut Context) -> Result {
    let (mut random, mut furthest_off) = (Random::new(1), 0.0_f32);
    for index in 0..200 {
        let radius = 10_f32.powf(random.number(-4.0..-2.0));
        let round = [Shape::sphere(radius)?, Shape::capsule(0.25, radius)?];
        // Scaled unevenly, a round shape becomes a hull with many small faces.
        let hull = round[index % 2].scaled(random.vector(1.0..1.5))?;
        let tip = hull.bounds().max.y;
        let mut world = context.world()?;
        world.create_body(fixed_at(Vec3::ZERO, hull))?;
        let plate = Shape::cuboid([0.1; 3])?;
        let hit = world.cast_shape(&plate, Vec3::Y, -Vec3::Y, 1.0, &QueryFilter::default())?;
        let height = 0.9 - hit.ok_or("the plate missed")?.distance;
        furthest_off = furthest_off.max((height - tip).abs());
    }
    context.near("furthest off", furthest_off, 0.0, 0.002);
    Ok(())
}
