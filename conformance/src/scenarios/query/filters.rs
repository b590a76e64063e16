//! What a query may hit.

use anyphys::Participant;

use super::add_row;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "query/filters",
        "Every kind of query finds just those cubes of a row that its filter passes.",
        filters,
    ),
    Scenario::new(
        "query/filters_per_collider",
        "A filter skips one collider of a body and still finds the one behind it.",
        per_collider,
    ),
    Scenario::new(
        "query/predicate_that_panics",
        "A predicate's panic reaches the caller, not the engine, and the world goes on.",
        panicking_predicate,
    )
    // wasm32 aborts on a panic, as it has no threads.
    .threaded(),
    Scenario::new(
        "query/debug_lines",
        "A cube is drawn as its twelve edges where it stands, and a contact as its normals.",
        debug_lines,
    ),
];

/// Checks what each kind of query finds along the X axis, by the colliders' user data.
fn expect(
    context: &mut Context,
    name: &str,
    world: &World,
    filter: &QueryFilter<'_>,
    expected: &[u64],
) -> Result {
    let (ray, probe) = (Ray::new(Vec3::ZERO, Vec3::X, 50.0), Shape::sphere(0.1)?);
    let data = |hit: Hit| hit.collider_user_data;
    let all = |hits: Vec<Hit>| hits.into_iter().map(data).eq(expected.iter().copied());
    let first = |hit: Option<Hit>| hit.map(data) == expected.first().copied();
    let any = world.cast_ray_any(ray, filter)?.map(data);
    let overlaps = world.overlap_box(Bounds::new([0.0, -1.0, -1.0], [50.0, 1.0, 1.0]), filter)?;
    let results = [
        ("ray", first(world.cast_ray(ray, filter)?)),
        ("any ray", any.map_or(expected.is_empty(), |data| expected.contains(&data))),
        ("all rays", all(world.cast_ray_all(ray, filter)?)),
        ("cast", first(world.cast_shape(&probe, Vec3::ZERO, Vec3::X, 50.0, filter)?)),
        ("all casts", all(world.cast_shape_all(&probe, Vec3::ZERO, Vec3::X, 50.0, filter)?)),
        ("closest point", first(world.closest_point(Vec3::ZERO, 50.0, filter)?)),
        (
            "overlap",
            overlaps.iter().map(|found| found.collider_user_data).eq(expected.iter().copied()),
        ),
    ];
    for (query, right) in results {
        context.is_true(format!("{name}: {query}"), right);
    }
    Ok(())
}

/// Cubes 1 to 4 along X, each in the category of its number's bit; the first is a sensor.
fn row() -> Result<Vec<ColliderDesc>> {
    let cubes = (1..=4).map(|number: u32| {
        let filter = CollisionFilter::default().category(1 << number);
        let cube = cube(1.0)?.position([number as f32 * 2.0, 0.0, 0.0]).filter(filter);
        Ok(cube.sensor(number == 1).user_data(number.into()))
    });
    cubes.collect()
}

fn filters(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let kinds = [BodyKind::Fixed, BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic];
    let descs =
        kinds.into_iter().zip(row()?).map(|(kind, cube)| BodyDesc::new(kind).collider(cube));
    let bodies = world.create_bodies(descs)?;
    let (all, is_even) =
        (QueryFilter::default, |seen: &Participant| seen.collider_user_data.is_multiple_of(2));
    expect(context, "default", &world, &all(), &[2, 3, 4])?;
    expect(context, "with sensors", &world, &all().sensors(true), &[1, 2, 3, 4])?;
    expect(context, "mask", &world, &all().mask(0b11010), &[3, 4])?;
    expect(context, "empty mask", &world, &all().mask(0), &[])?;
    expect(context, "dynamic only", &world, &all().kinds(BodyKind::Dynamic), &[4])?;
    expect(context, "excluded", &world, &all().exclude(bodies[1]).exclude(bodies[3]), &[3])?;
    expect(context, "predicate", &world, &all().predicate(&is_even), &[2, 4])?;
    let collider = world.body(bodies[1])?.colliders()[0];
    world.collider_mut(collider)?.set_filter(CollisionFilter::new(1 << 31, 0))?;
    expect(context, "changed category", &world, &all().mask(1 << 31), &[2])
}

fn per_collider(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.create_body(row()?.into_iter().fold(BodyDesc::dynamic(), BodyDesc::collider))?;
    expect(context, "default", &world, &QueryFilter::default(), &[2, 3, 4])?;
    expect(context, "with sensors", &world, &QueryFilter::default().sensors(true), &[1, 2, 3, 4])?;
    expect(context, "mask", &world, &QueryFilter::default().mask(0b10000), &[4])
}

fn panicking_predicate(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_row(&mut world, [3.0, 6.0])?;
    let ray = Ray::new(Vec3::ZERO, Vec3::X, 50.0);
    // Unlike `panic!`, this prints nothing.
    let panics = |_: &Participant| std::panic::resume_unwind(Box::new(7_u8));
    let query = || world.cast_ray(ray, &QueryFilter::default().predicate(&panics));
    let caught = std::panic::catch_unwind(std::panic::AssertUnwindSafe(query));
    context.is_true("the panic arrives", caught.is_err_and(|payload| payload.is::<u8>()));
    world.step(DT)?;
    context.near(
        "a later ray",
        super::distance_of(&world, ray, &QueryFilter::default())?,
        2.5,
        0.001,
    );
    Ok(())
}

fn debug_lines(context: &mut Context) -> Result {
    use anyphys::{DebugKind, DebugOptions};
    let mut world = context.world_with(context.desc().track_all_contacts(true))?;
    add_floor(&mut world)?;
    let turn = Quat::from_rotation_y(std::f32::consts::FRAC_PI_4);
    world.create_body(dynamic_at([3.0, 0.5, 0.0], cube(1.0)?).rotation(turn))?;
    run_steps(&mut world, 3)?;
    let mut lines = Vec::new();
    world.debug_lines(&DebugOptions::default().bounds(true), &mut lines);
    let of = |kind| lines.iter().filter(move |line| line.kind == kind);
    context.equal("edges of the cube", of(DebugKind::Dynamic).count(), 12);
    context.equal("edges of two bounds", of(DebugKind::Bounds).count(), 24);
    let reach = largest(of(DebugKind::Dynamic).map(|line| line.start.x.max(line.end.x)));
    context.near("the cube's furthest corner", reach, 3.0 + 0.5_f32.sqrt(), 0.005);
    let tilt =
        largest(of(DebugKind::Contact).map(|line| (line.end - line.start).angle_between(Vec3::Y)));
    context.at_most("tilt of the contact normals", tilt, 0.01);
    world.debug_lines(&DebugOptions::default().shapes(false).contacts(false), &mut lines);
    context.equal("lines with all switched off", lines.len(), 0);
    Ok(())
}
