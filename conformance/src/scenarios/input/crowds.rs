//! Many things in one place, and geometry of odd proportions.

use super::traps::check_clean;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "input/packed_boxes",
        "Boxes packed face to face all stand from their first step, whatever `max_contacts` says.",
        packed_boxes,
    ),
    Scenario::new(
        "input/crates_of_parts_on_fine_triangles",
        "Crates with a sensor or of two colliders rest on a mesh of 10 cm cells.",
        crates_on_fine_triangles,
    ),
    Scenario::new(
        "input/bodies_at_one_point",
        "A step with 1,000 boxes at one point is refused, and taken once they are spread out.",
        bodies_at_one_point,
    ),
    Scenario::new(
        "input/characters_at_one_point",
        "Characters made at one point come apart in a few steps, and stay inside their room.",
        characters_at_one_point,
    )
    .needs(&[Capability::Characters]),
    Scenario::new(
        "input/halving_distances",
        "Bodies, parts and triangles at distances that halve again and again are all found.",
        halving_distances,
    ),
    Scenario::new(
        "input/tiny_triangles",
        "A patch of triangles of 0.3 mm in a large mesh stops rays and carries a ball.",
        tiny_triangles,
    ),
    Scenario::new(
        "input/narrow_height_field",
        "A long, narrow height field has its heights everywhere, and a ball rolls along it evenly.",
        narrow_height_field,
    ),
    Scenario::new(
        "input/colliders_one_by_one",
        "Colliders added to a body and removed one by one are seen at once, and give it its mass.",
        colliders_one_by_one,
    ),
    Scenario::new(
        "input/ropes_at_one_vertex",
        "A vertex at which 100 ropes meet lies on the floor with them.",
        ropes_at_one_vertex,
    ),
    Scenario::new(
        "input/many_swept_bodies",
        "None of 66,000 balls with CCD passes the floor that they fly at.",
        many_swept_bodies,
    )
    .needs(&[Capability::Ccd, Capability::ContactCorrections])
    .heavy(),
    Scenario::new(
        "input/many_contacts_on_one_body",
        "A body whose 33,000 parts each touch a floor and a ceiling stays between them.",
        many_contacts_on_one_body,
    )
    .heavy(),
];

fn lattice([across, up, along]: [u32; 3], pitch: f32) -> impl Iterator<Item = Vec3> + Clone {
    let cell = move |at: u32| [at % across, at / (across * along), at / across % along];
    (0..across * up * along).map(move |at| Vec3::from(cell(at).map(|it| it as f32)) * pitch)
}

/// Level, from the origin.
fn grid(cells: u32, pitch: f32) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let row = cells + 1;
    let corners = (0..row * cells).filter(|at| at % row < cells);
    let triangles =
        corners.flat_map(|at| [[at, at + row, at + row + 1], [at, at + row + 1, at + 1]]);
    (lattice([row, 1, row], pitch).collect(), triangles.collect())
}

fn check_standing(context: &mut Context, world: &mut World, descs: Vec<BodyDesc>) -> Result {
    let bodies = world.create_bodies(descs.clone())?;
    let mut dropped = false;
    for _ in 0..12 {
        dropped |= world.step(DT)?.statistics().contacts_dropped;
    }
    let sinking = bodies.iter().zip(&descs).map(|(&body, desc)| {
        position_of(world, body).map_or(f32::MAX, |now| desc.position.y - now.y)
    });
    context.at_most("the deepest sinking", largest(sinking), 0.02);
    context.is_true("no contact is dropped", !dropped);
    Ok(())
}

fn packed_boxes(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().max_contacts(16))?;
    add_floor(&mut world)?;
    let shape = cube(1.0)?;
    let boxes = lattice([16, 3, 16], 1.0).map(|at| dynamic_at(at + Vec3::Y * 0.5, shape.clone()));
    check_standing(context, &mut world, boxes.collect())
}

fn crates_on_fine_triangles(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let (vertices, triangles) = grid(80, 0.1);
    world.create_body(fixed_at(Vec3::ZERO, Shape::triangle_mesh(vertices, triangles)?))?;
    let (shape, inner) = (cube(1.0)?, ball(0.3)?);
    let crates = lattice([6, 1, 6], 1.25).zip(0..).map(|(at, index)| {
        let desc = dynamic_at(at + Vec3::new(0.83, 0.5, 0.83), shape.clone());
        desc.collider(inner.clone().sensor(index % 2 == 0))
    });
    check_standing(context, &mut world, crates.collect())
}

fn bodies_at_one_point(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let desc = dynamic_at(Vec3::Y * 5.0, cube(1.0)?);
    let boxes = world.create_bodies(vec![desc; 1000])?;
    let before = world.state_hash();
    context.is_error("the step", world.step(DT), &["one another", "[0, 5, 0]"]);
    context.is_true("nothing changed", world.state_hash() == before && world.step_count() == 0);
    for (&body, place) in boxes.iter().zip(lattice([10; 3], 1.5)) {
        world.body_mut(body)?.set_pose(place)?;
    }
    world.step(DT)?;
    context.near("their speed then", velocity_of(&world, boxes[0])?.y, -GRAVITY * DT, 1e-3);
    world.remove_bodies(boxes)?;
    add_floor(&mut world)?;
    check_clean(context, &mut world)
}

fn characters_at_one_point(context: &mut Context) -> Result {
    for (count, scatter) in [(2, 0.0), (40, 0.0), (40, 0.4)] {
        let mut world = context.world()?;
        add_floor(&mut world)?;
        world.create_body(fixed_at([-1.1, 1.0, 0.0], block([0.2, 2.0, 40.0])?))?;
        let mut random = Random::new(3);
        for _ in 0..count {
            let place = random.vector(-1.0..1.0).with_y(0.0) * scatter;
            world.create_character(CharacterDesc::default().radius(0.3).position(place))?;
        }
        run_steps(&mut world, 10)?;
        let places: Vec<_> = world.characters().map(|one| one.position()).collect();
        let pairs = (0..count).flat_map(|one| (0..one).map(move |other| (one, other)));
        let overlaps = pairs.map(|(one, other)| 0.6 - places[one].distance(places[other]));
        let name = |what: &str| format!("{what}, of {count} within {scatter} m");
        context.at_most(name("the deepest overlap"), largest(overlaps), 0.03);
        context.at_most(
            name("the furthest toward the wall"),
            largest(places.iter().map(|at| -at.x)),
            0.71,
        );
        context.at_most(name("the highest"), largest(places.iter().map(|at| at.y.abs())), 0.01);
    }
    Ok(())
}

fn halving_distances(context: &mut Context) -> Result {
    let along = |axis: Vec3| (0..100).map(move |index| axis * 9000.0 * 0.45_f32.powi(index));
    let places: Vec<_> = Vec3::AXES.into_iter().flat_map(along).collect();
    let (pebble, everything) = (Shape::sphere(0.01)?, QueryFilter::default());
    let as_bodies = places.iter().map(|&at| fixed_at(at, &pebble)).collect();
    let compound = Shape::compound(places.iter().map(|&at| (at, pebble.clone())))?;
    for (name, descs) in [("bodies", as_bodies), ("parts", vec![fixed_at(Vec3::ZERO, compound)])] {
        let mut world = context.world_with(context.desc().corrections(false))?;
        world.create_bodies(descs)?;
        world.step(DT)?;
        let is_lost =
            |&&at: &&Vec3| !world.overlap_point(at, &everything).is_ok_and(|it| !it.is_empty());
        context.equal(format!("{name} not found"), places.iter().filter(is_lost).count(), 0);
    }

    let mut world = context.world()?;
    let sizes = (0..60).map(|index| 100.0 * 0.85_f32.powi(index));
    let corners = sizes
        .clone()
        .flat_map(|size| [Vec3::X, Vec3::new(1.0, 0.0, 0.1), Vec3::X * 1.1].map(|it| it * size));
    let triangles = (0..60).map(|index| [3 * index, 3 * index + 1, 3 * index + 2]);
    world.create_body(fixed_at(Vec3::ZERO, Shape::triangle_mesh(corners, triangles)?))?;
    let rays = sizes.map(|size| Ray::new([1.03 * size, 1.0, 0.03 * size], Vec3::NEG_Y, 2.0));
    let missed =
        rays.filter(|&ray| !world.cast_ray(ray, &everything).is_ok_and(|hit| hit.is_some()));
    context.equal("triangles not found", missed.count(), 0);
    Ok(())
}

fn tiny_triangles(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let (mut vertices, mut triangles) = grid(40, 0.0003);
    let first = vertices.len() as u32;
    vertices.extend([Vec3::X, Vec3::X + Vec3::Z, Vec3::X * 2.0]);
    triangles.push([first, first + 1, first + 2]);
    world.create_body(fixed_at(Vec3::ZERO, Shape::triangle_mesh(vertices, triangles)?))?;
    let mut missed = 0;
    for at in lattice([40, 1, 40], 0.0003) {
        let ray = Ray::new(at + Vec3::new(0.0001, 0.1, 0.0002), Vec3::NEG_Y, 1.0);
        missed += u32::from(world.cast_ray(ray, &QueryFilter::default())?.is_none());
    }
    context.equal("rays that miss", missed, 0);
    let marble = add_ball(&mut world, 0.05, [0.006, 0.05, 0.006])?;
    run_for(&mut world, 0.5)?;
    context.near("the ball's height", position_of(&world, marble)?.y, 0.05, 0.003);
    Ok(())
}

fn narrow_height_field(context: &mut Context) -> Result {
    for (samples, along) in [([2000, 4], Vec3::X), ([4, 2000], Vec3::Z)] {
        let mut world = context.weightless_world()?;
        world.set_gravity(Vec3::NEG_Y * GRAVITY)?;
        // Level for 100 m, and then a ramp of 1 in 100.
        let height = |at: Vec3| (at.dot(along) - 100.0).max(0.0) / 100.0;
        let heights = lattice([samples[0], 1, samples[1]], 0.5).map(height);
        world
            .create_body(fixed_at(Vec3::ZERO, Shape::height_field(samples, [0.5; 2], heights)?))?;
        let middle = (Vec3::X + Vec3::Z - along) * 0.7;
        let errors = (1..1999).map(|index| {
            let at = middle + along * 0.5 * index as f32;
            let hit = world.cast_ray(
                Ray::new(at + Vec3::Y * 20.0, Vec3::NEG_Y, 30.0),
                &QueryFilter::default(),
            );
            hit.ok().flatten().map_or(f32::MAX, |hit| (hit.point.y - height(at)).abs())
        });
        context.at_most(format!("the worst height along {along}"), largest(errors), 0.001);

        let rolling = dynamic_at(middle + along * 20.0 + Vec3::Y * 0.3, ball(0.3)?);
        let rolling = rolling
            .linear_velocity(along * 10.0)
            .angular_velocity(Vec3::Y.cross(along) * 10.0 / 0.3);
        let rolling = world.create_body(rolling)?;
        let mut highest = 0.0_f32;
        for _ in 0..300 {
            world.step(DT)?;
            highest = highest.max(position_of(&world, rolling)?.y);
        }
        context.at_most(format!("the highest hop along {along}"), highest - 0.3, 0.005);
        context.near(
            format!("the speed along {along}"),
            velocity_of(&world, rolling)?.dot(along),
            10.0,
            0.2,
        );
    }
    Ok(())
}

fn colliders_one_by_one(context: &mut Context) -> Result {
    let (brick, everything) = (cube(1.0)?.density(10.0), QueryFilter::default());
    for kind in [BodyKind::Fixed, BodyKind::Dynamic] {
        let mut world = context.weightless_world()?;
        let body = world.create_body(BodyDesc::new(kind))?;
        let found = |world: &World, at: Vec3| -> Result<_> {
            let hit = world.cast_ray(Ray::new(at + Vec3::Y, Vec3::NEG_Y, 2.0), &everything)?;
            Ok(hit.and_then(|hit| hit.target.collider()))
        };
        let (mut bricks, mut wrong) = (Vec::new(), 0);
        for at in lattice([70, 1, 1], 1.0) {
            let id = world.create_collider(body, brick.clone().position(at))?;
            wrong += u32::from(found(&world, at)? != Some(id));
            bricks.push((id, at));
        }
        for (id, at) in bricks.drain(..30) {
            world.remove_collider(id)?;
            wrong += u32::from(found(&world, at)?.is_some());
        }
        let mass = world.body(body)?.mass_properties();
        context.near(format!("{kind:?}: the mass"), mass.mass, 400.0, 1e-3);
        context.near(format!("{kind:?}: its centre"), mass.center_of_mass.x, 49.5, 1e-3);
        for _ in 0..2 {
            for &(id, at) in &bricks {
                wrong += u32::from(found(&world, at)? != Some(id));
            }
            world.step(DT)?;
        }
        context.equal(format!("{kind:?}: wrong hits"), wrong, 0);
        if kind == BodyKind::Dynamic {
            world.create_collider(body, brick.clone().position([70.0, 0.0, 0.0]))?;
            world.body_mut(body)?.apply_force([0.0, 410.0, 0.0])?;
            world.step(DT)?;
            context.near("the speed that a force gives", velocity_of(&world, body)?.y, DT, 1e-5);
        }
    }
    Ok(())
}

fn ropes_at_one_vertex(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let mut star = anyphys::SoftElements::default();
    let ends = (0..100).map(|index| Quat::from_rotation_y(index as f32 * 0.0628) * Vec3::X);
    star.vertices = [Vec3::ZERO].into_iter().chain(ends).collect();
    star.edges = (1..=100).map(|end| [0, end]).collect();
    let id =
        world.create_soft_body(SoftBodyDesc::new(&SoftMesh::new(star)?).position(Vec3::Y * 0.3))?;
    run_for(&mut world, 2.0)?;
    context.near("the vertex's height", world.soft_body(id)?.vertex_positions()[0].y, 0.01, 0.015);
    Ok(())
}

fn many_swept_bodies(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().max_bodies(66_001))?;
    world.create_body(fixed_at([0.0, -0.1, 0.0], block([1000.0, 0.2, 1000.0])?))?;
    let shot = dynamic_at(Vec3::ZERO, ball(0.1)?).linear_velocity(Vec3::NEG_Y * 30.0).ccd(true);
    let places = lattice([264, 1, 250], 1.5).map(|at| at + Vec3::Y * 0.4);
    world.create_bodies(places.map(|at| shot.clone().position(at)))?;
    run_steps(&mut world, 2)?;
    context.equal(
        "bodies below the floor's top",
        world.bodies().filter(|it| it.position().y < 0.0).count(),
        1,
    );
    Ok(())
}

fn many_contacts_on_one_body(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    world.create_body(fixed_at([0.0, 1.1, 0.0], block([200.0, 2.0, 200.0])?))?;
    let part = Shape::cuboid([0.05; 3])?;
    let third = Shape::compound(lattice([110, 1, 100], 0.2).map(|at| (at, part.clone())))?;
    let thirds = lattice([1, 1, 3], 20.0).map(|at| ColliderDesc::new(&third).position(at));
    let body = world.create_body(
        thirds.fold(BodyDesc::dynamic().position(Vec3::Y * 0.05), BodyDesc::collider),
    )?;
    run_steps(&mut world, 2)?;
    context.near("its height", position_of(&world, body)?.y, 0.05, 0.005);
    Ok(())
}
