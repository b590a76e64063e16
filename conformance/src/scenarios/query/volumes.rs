//! Shape casts, overlaps and closest points.

use super::{add_row, flat_grounds};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "query/cast_onto_a_ledge",
        "A cube that overhangs a ledge by 1 cm lands on its flat top.",
        ledge,
    ),
    Scenario::new(
        "query/cast_of_every_shape",
        "Each shape, cast down, stops when its lowest point reaches the ground.",
        every_shape,
    ),
    Scenario::new(
        "query/cast_from_overlap",
        "A cast that starts in overlap hits at distance 0, whichever way it moves.",
        cast_from_overlap,
    ),
    Scenario::new(
        "query/overlap_depth",
        "A shape sunk 0.1 m into flat ground comes free by moving 0.1 m up.",
        overlap_depth,
    ),
    Scenario::new(
        "query/overlap_of_aligned_shapes",
        "Nearly aligned shapes that touch have no depth, and ones half inside each other half their size.",
        aligned_shapes,
    ),
    Scenario::new(
        "query/overlap_point_and_box",
        "A point or a box overlaps a ball only where it meets the ball, not its bounds.",
        point_and_box,
    ),
    Scenario::new(
        "query/overlap_at_the_centre",
        "A convex shape holds its own centre, however it is turned, though no way out is shorter \
         than all others.",
        at_the_centre,
    ),
    Scenario::new(
        "query/overlap_after_a_ccd_hit",
        "A fast body that another's CCD stops within a step is found where it stopped.",
        after_a_ccd_hit,
    )
    .needs(&[Capability::Ccd]),
    Scenario::new(
        "query/closest_point",
        "The nearest point of a cube is on its face, edge or corner, and of a floor straight below.",
        closest_point,
    ),
];

/// Shapes whose lowest point is 0.5 m below their origin.
fn probes() -> anyphys::Result<[Shape; 7]> {
    let corners =
        [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis * 0.5, axis * -0.5]);
    let small = Shape::sphere(0.2)?;
    Ok([
        Shape::cuboid([0.5; 3])?,
        Shape::sphere(0.5)?,
        Shape::capsule(0.3, 0.2)?,
        Shape::cylinder(0.5, 0.3)?,
        Shape::cone(0.5, 0.3)?,
        Shape::convex_hull(corners)?,
        Shape::compound([(Vec3::Y, small.clone()), (Vec3::Y * -0.3, small)])?,
    ])
}

/// Worlds with flat ground of each kind at `y = 0` around (2, 0, 2).
fn grounds(context: &Context) -> Result<Vec<(&'static str, World)>> {
    let (mut slab, mut plane) = (context.world()?, context.world()?);
    slab.create_body(fixed_at([2.0, -1.0, 2.0], block([8.0, 2.0, 8.0])?))?;
    plane.create_body(fixed_at(Vec3::ZERO, Shape::plane()))?;
    Ok([("box", slab), ("plane", plane)].into_iter().chain(flat_grounds(context, 4)?).collect())
}

fn ledge(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.create_body(fixed_at([-1.0, -1.0, 0.0], cube(2.0)?))?;
    let (probe, filter) = (Shape::cuboid([0.5; 3])?, QueryFilter::default());
    let hit = world.cast_shape(&probe, [0.49, 3.0, 0.0], -Vec3::Y, 10.0, &filter)?;
    let hit = hit.ok_or("the cast missed")?;
    context.near("distance", hit.distance, 2.5, 0.005);
    context.at_most(
        "tilt of the normal, degrees",
        hit.normal.angle_between(Vec3::Y).to_degrees(),
        1.0,
    );
    context.near("the point lies on the top", hit.point.y, 0.0, 0.005);
    let beside = world.cast_shape(&probe, [0.51, 3.0, 0.0], -Vec3::Y, 10.0, &filter)?;
    context.is_true("1 cm beside the ledge it misses", beside.is_none());
    Ok(())
}

fn every_shape(context: &mut Context) -> Result {
    for (ground, world) in grounds(context)? {
        for probe in probes()? {
            let name = format!("{} onto a {ground}", probe.geometry().noun());
            let hit = world.cast_shape(
                &probe,
                [1.7, 3.0, 2.2],
                -Vec3::Y,
                10.0,
                &QueryFilter::default(),
            )?;
            let hit = hit.ok_or(format!("{name} missed"))?;
            context.near(format!("{name}: distance"), hit.distance, 2.5, 0.005);
            context.near(format!("{name}: height of the point"), hit.point.y, 0.0, 0.005);
            context.near_vector(format!("{name}: normal"), hit.normal, Vec3::Y, 0.02);
        }
    }
    Ok(())
}

fn cast_from_overlap(context: &mut Context) -> Result {
    for (ground, world) in grounds(context)? {
        for probe in probes()? {
            let distances = [Vec3::Y, -Vec3::Y, Vec3::X].map(|direction| {
                let hit = world.cast_shape(
                    &probe,
                    [1.7, 0.4, 2.2],
                    direction,
                    1.0,
                    &QueryFilter::default(),
                );
                hit.ok().flatten().map_or(f32::NAN, |hit| hit.distance)
            });
            let name = format!("{} in a {ground}: distance", probe.geometry().noun());
            context.equal(name, largest(distances), 0.0);
        }
    }
    Ok(())
}

fn overlap_depth(context: &mut Context) -> Result {
    let filter = QueryFilter::default();
    for (ground, world) in grounds(context)? {
        for probe in probes()? {
            let name = format!("{} in a {ground}", probe.geometry().noun());
            let overlaps = world.overlap_shape(&probe, [1.7, 0.4, 2.3], &filter)?;
            context.equal(format!("{name}: overlaps"), overlaps.len(), 1);
            let overlap = overlaps.first().ok_or(format!("{name} overlaps nothing"))?;
            context.near(format!("{name}: depth"), overlap.depth, 0.1, 0.005);
            context.near_vector(format!("{name}: normal"), overlap.normal, Vec3::Y, 0.02);
            let clear = world.overlap_shape(&probe, [1.7, 0.51, 2.3], &filter)?;
            context.equal(format!("{name}: overlaps 1 cm above"), clear.len(), 0);
        }
    }
    Ok(())
}

fn point_and_box(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let body = world.create_body(fixed_at(Vec3::ZERO, ball(1.0)?))?;
    add_row(&mut world, [3.0, 6.0])?;
    let filter = QueryFilter::default();
    let inside = world.overlap_point([0.0, 0.75, 0.0], &filter)?;
    let overlap = inside.first().ok_or("the point overlaps nothing")?;
    context.is_true(
        "the point is in the ball alone",
        inside.len() == 1 && overlap.target.body() == Some(body),
    );
    context.near("its depth", overlap.depth, 0.25, 0.002);
    context.near_vector("its way out", overlap.normal, Vec3::Y, 0.02);
    let in_cube = world.overlap_point([3.0, 0.1, 0.4], &filter)?;
    let overlap = in_cube.first().ok_or("the point is not in the cube")?;
    context.near("depth in a cube", overlap.depth, 0.1, 0.002);
    context.near_vector("way out of a cube", overlap.normal, Vec3::Z, 0.02);
    context.equal(
        "a point in a corner of the bounds",
        world.overlap_point([0.9; 3], &filter)?.len(),
        0,
    );
    let count = |min: [f32; 3], max: [f32; 3]| {
        world.overlap_box(Bounds::new(min, max), &filter).map(|found| found.len())
    };
    context.equal("a box in a corner of the bounds", count([0.7; 3], [2.0; 3])?, 0);
    context.equal("a box across two bodies", count([0.5, -0.1, -0.1], [2.6, 0.1, 0.1])?, 2);
    context.equal("a box around all", count([-20.0; 3], [20.0; 3])?, 3);
    context.equal("a box inside the ball", count([-0.1; 3], [0.1; 3])?, 1);
    Ok(())
}

fn closest_point(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_row(&mut world, [0.0, 9.0])?;
    let filter = QueryFilter::default();
    for (name, point) in
        [("face", [2.0, 0.1, 0.2]), ("edge", [2.0, 2.0, 0.2]), ("corner", [2.0; 3])]
    {
        let point = Vec3::from(point);
        let nearest = point.min(Vec3::splat(0.5));
        let hit = world.closest_point(point, f32::MAX, &filter)?.ok_or("nothing is near")?;
        context.near_vector(format!("{name}: point"), hit.point, nearest, 0.005);
        context.near(format!("{name}: distance"), hit.distance, point.distance(nearest), 0.005);
        context.near_vector(
            format!("{name}: normal"),
            hit.normal,
            (point - nearest).normalize(),
            0.01,
        );
    }
    let inside = world.closest_point([0.1, 0.2, 0.0], 5.0, &filter)?.ok_or("nothing is near")?;
    context.equal("inside: distance", inside.distance, 0.0);
    context.near_vector("inside: point", inside.point, [0.1, 0.2, 0.0], 1e-6);
    context.is_true("out of reach", world.closest_point([2.0, 0.0, 0.0], 1.49, &filter)?.is_none());
    for (ground, world) in grounds(context)? {
        let hit =
            world.closest_point([1.7, 3.0, 2.2], 10.0, &filter)?.ok_or("no ground is near")?;
        context.near_vector(format!("{ground}: point"), hit.point, [1.7, 0.0, 2.2], 0.005);
    }
    Ok(())
}

fn at_the_centre(context: &mut Context) -> Result {
    let (mut random, all) = (Random::new(1), QueryFilter::default());
    for shape in probes()?.into_iter().filter(Shape::is_convex) {
        let mut world = context.world()?;
        let body = world.create_body(fixed_at(Vec3::ZERO, shape.clone()))?;
        let mut missed = 0;
        for _ in 0..1000 {
            let pose = Pose::new(random.vector(-3.0..3.0), random.rotation());
            world.body_mut(body)?.set_pose(pose)?;
            for position in [pose.position, pose.position + random.vector(-3e-7..3e-7)] {
                missed += u32::from(world.overlap_point(position, &all)?.is_empty());
                let twin = Pose { position, ..pose };
                missed += u32::from(world.overlap_shape(&shape, twin, &all)?.is_empty());
            }
        }
        context.equal(format!("misses in {}", shape.geometry().noun()), missed, 0);
    }
    Ok(())
}

fn after_a_ccd_hit(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let flying = |x: f32, speed: f32| -> Result<BodyDesc> {
        Ok(dynamic_at([x, 0.0, 0.0], cube(0.4)?).linear_velocity([speed, 0.0, 0.0]))
    };
    // They meet early in the second step, in which the first would have gone more than its length.
    let bodies = world.create_bodies([flying(-0.8, 30.0)?, flying(2.3, -120.0)?.ccd(true)])?;
    let mut missed = 0;
    for _ in 0..4 {
        world.step(DT)?;
        for &body in &bodies {
            let found =
                world.overlap_point(world.body(body)?.position(), &QueryFilter::default())?;
            missed += u32::from(found.iter().all(|overlap| overlap.target.body() != Some(body)));
        }
    }
    context.equal("misses", missed, 0);
    Ok(())
}

/// A search for the depth fails on a few poses in 100,000, so there must be many.
fn aligned_shapes(context: &mut Context) -> Result {
    let mut random = Random::new(1);
    for half in [0.05, 1.0] {
        let (cube, cylinder) = (Shape::cuboid([half; 3])?, Shape::cylinder(half, half)?);
        let cases = [
            ("cubes along an edge", &cube, Vec3::new(2.0, 0.0, 2.0), 0.0, 20_000),
            ("cubes face to face", &cube, Vec3::new(0.0, 2.0, 0.0), 0.0, 5000),
            ("cubes half inside", &cube, Vec3::new(1.0, 1.0, 0.0), 1.0, 2000),
            ("cylinders end to end", &cylinder, Vec3::new(0.0, 2.0, 0.0), 0.0, 2000),
            ("cylinders half inside", &cylinder, Vec3::new(1.0, 1.0, 0.0), 1.0, 500),
        ];
        for (name, shape, place, depth, count) in cases {
            let mut world = context.world()?;
            world.create_body(fixed_at(Vec3::ZERO, shape))?;
            let mut errors = Vec::new();
            for _ in 0..count {
                let position = (place + random.vector(-2e-4..2e-4)) * half;
                let pose = Pose::new(position, Quat::from_scaled_axis(random.vector(-1e-4..1e-4)));
                let overlaps = world.overlap_shape(shape, pose, &QueryFilter::default())?;
                errors.push((overlaps.first().map_or(0.0, |it| it.depth / half) - depth).abs());
            }
            context.at_most(format!("worst error of {name}, in {half} m"), largest(errors), 0.01);
        }
    }
    Ok(())
}
