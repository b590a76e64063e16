//! Triangle meshes, and what height fields share with them.

use std::f32::consts::FRAC_PI_2;

use super::{look_down, world_of};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "shape/slide_across_a_mesh",
        "A flat floor exerts no sideways force without friction, whatever edges it has inside.",
        |context| slide(context, &flat_mesh()?),
    ),
    Scenario::new(
        "shape/slide_across_a_height_field",
        "A flat floor exerts no sideways force without friction, whatever edges it has inside.",
        |context| slide(context, &flat_field()?),
    ),
    Scenario::new(
        "shape/roll_across_a_mesh",
        "A ball that rolls without slipping on a flat floor keeps its speed and height.",
        |context| roll(context, &flat_mesh()?),
    ),
    Scenario::new(
        "shape/roll_across_a_height_field",
        "A ball that rolls without slipping on a flat floor keeps its speed and height.",
        |context| roll(context, &flat_field()?),
    ),
    Scenario::new(
        "shape/roll_on_a_later_floor",
        "A ball rolls as evenly along the edges of a floor that was made after it.",
        roll_on_a_later_floor,
    ),
    Scenario::new(
        "shape/mesh_is_one_sided",
        "A mesh stops bodies from the front only, so one thrown from below rises freely and lands \
         on top.",
        |context| one_sided(context, &flat_mesh()?),
    ),
    Scenario::new(
        "shape/slide_behind_a_double_sided_mesh",
        "The back of a double-sided mesh is as smooth as its front.",
        |context| slide(context, &flat_mesh()?.double_sided()?.scaled([1.0, -1.0, 1.0])?),
    ),
    Scenario::new(
        "shape/roll_behind_a_double_sided_mesh",
        "A ball keeps its speed and height on the back of a double-sided mesh.",
        |context| roll(context, &flat_mesh()?.double_sided()?.scaled([1.0, -1.0, 1.0])?),
    ),
    Scenario::new(
        "shape/double_sided_mesh",
        "A double-sided mesh stops bodies, characters and cloth from either side, also once it is \
         saved, and both sides of a triangle have its index.",
        double_sided,
    ),
    Scenario::new(
        "shape/height_field_is_one_sided",
        "A height field stops bodies from above only, so one thrown from below rises freely and \
         lands on top.",
        |context| one_sided(context, &flat_field()?),
    ),
    Scenario::new(
        "shape/every_shape_rests_on_triangles",
        "A body rests at its geometric height on a flat mesh or height field, as on any floor.",
        every_shape_rests_on_triangles,
    )
    .needs(&[Capability::Cylinders, Capability::Cones]),
    Scenario::new(
        "shape/kinematic_mesh",
        "A mesh on a kinematic body lifts what lies on it, as any platform does.",
        kinematic_mesh,
    ),
    Scenario::new(
        "shape/triangle_index_of_a_hit",
        "A hit names its triangle in the caller's numbering, however the engine reorders or skips \
         them.",
        triangle_index_of_a_hit,
    ),
    Scenario::new(
        "shape/triangle_index_of_a_contact",
        "A contact names its triangle in the caller's numbering, however the engine reorders or \
         skips them.",
        triangle_index_of_a_contact,
    ),
];

/// The samples along each side of a floor with cells of 1 m.
const SAMPLES: u32 = 11;

fn flat_field() -> Result<Shape> {
    Ok(Shape::height_field([SAMPLES; 2], [1.0; 2], (0..SAMPLES * SAMPLES).map(|_| 0.0))?)
}

fn grid() -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let vertex = |index: u32| Vec3::new((index % SAMPLES) as f32, 0.0, (index / SAMPLES) as f32);
    let cells = (0..SAMPLES * (SAMPLES - 1)).filter(|at| at % SAMPLES != SAMPLES - 1);
    let halves = |at: u32| [[at, at + SAMPLES, at + SAMPLES + 1], [at, at + SAMPLES + 1, at + 1]];
    ((0..SAMPLES * SAMPLES).map(vertex).collect(), cells.flat_map(halves).collect())
}

fn flat_mesh() -> Result<Shape> {
    let (vertices, triangles) = grid();
    Ok(Shape::triangle_mesh(vertices, triangles)?)
}

/// Where a crossing starts, and its unit direction.
const PATHS: [(&str, Vec3, Vec3); 3] = [
    ("across cells", Vec3::new(1.5, 0.0, 2.4), Vec3::X),
    ("along an edge", Vec3::new(3.0, 0.0, 1.5), Vec3::Z),
    ("at a slant", Vec3::new(8.5, 0.0, 1.5), Vec3::new(-0.6, 0.0, 0.8)),
];

/// Runs a body that was launched at 3 m/s for 2 s, and checks that nothing disturbed it.
fn cross(
    context: &mut Context,
    name: &str,
    world: &mut World,
    body: BodyId,
    tolerance: f32,
) -> Result {
    let (start, velocity) = (position_of(world, body)?, velocity_of(world, body)?);
    let mut hops = Vec::new();
    for _ in 0..120 {
        world.step(DT)?;
        hops.push((position_of(world, body)?.y - start.y).abs());
    }
    let end = position_of(world, body)?;
    context.near_vector(format!("end of 6 m {name}"), end, start + velocity * 2.0, tolerance);
    context.at_most(format!("largest hop or dip {name}"), largest(hops), 0.005);
    Ok(())
}

fn slide(context: &mut Context, floor: &Shape) -> Result {
    for (name, start, direction) in PATHS {
        let mut world = context.world()?;
        world.create_body(fixed_at(Vec3::ZERO, ColliderDesc::new(floor).friction(0.0)))?;
        let body = dynamic_at(start.with_y(0.1), cube(0.2)?.friction(0.0));
        let body = world.create_body(body.linear_velocity(direction * 3.0))?;
        cross(context, name, &mut world, body, 0.01)?;
    }
    Ok(())
}

fn roll(context: &mut Context, floor: &Shape) -> Result {
    for (name, start, direction) in PATHS {
        let mut world = world_of(context, floor)?;
        let body = dynamic_at(start.with_y(0.25), ball(0.25)?).linear_velocity(direction * 3.0);
        let body = world.create_body(body.angular_velocity(Vec3::Y.cross(direction) * 12.0))?;
        // Sinking the allowed 5 mm shortens the rolling radius by 2%, and the path by 2/7 of that.
        cross(context, name, &mut world, body, 0.035)?;
    }
    Ok(())
}

fn roll_on_a_later_floor(context: &mut Context) -> Result {
    for (name, floor) in [("on a height field", flat_field()?), ("on a mesh", flat_mesh()?)] {
        let mut world = context.world()?;
        let body = dynamic_at([3.0, 0.25, 1.5], ball(0.25)?).linear_velocity(Vec3::Z * 3.0);
        let body = world.create_body(body.angular_velocity(Vec3::X * 12.0))?;
        world.create_body(fixed_at(Vec3::ZERO, &floor))?;
        cross(context, name, &mut world, body, 0.035)?;
    }
    Ok(())
}

fn double_sided(context: &mut Context) -> Result {
    context.is_error("a double-sided ball", Shape::sphere(1.0)?.double_sided(), &["triangle mesh"]);
    for (side, flip) in [("front", 1.0), ("back", -1.0)] {
        let front = flat_mesh()?.scaled([1.0, flip, 1.0])?;
        let index = look_down(&world_of(context, &front)?, 7.3, 1.6)?.and_then(|hit| hit.triangle);
        let saved = world_of(context, &front.double_sided()?)?.snapshot().to_bytes()?;
        let mut world = context.subject().open(&anyphys::Snapshot::from_bytes(&saved)?)?;
        let hit = look_down(&world, 7.3, 1.6)?.and_then(|hit| hit.triangle);
        context.is_true(format!("the index on the {side}"), hit.is_some() && hit == index);
        let dropped = dynamic_at([2.3, 1.0, 2.6], ball(0.25)?).linear_velocity([0.0, -40.0, 0.0]);
        let dropped = [world.create_body(dropped)?, add_cube(&mut world, 0.5, [4.0, 1.0, 2.0])?];
        let thrown = dynamic_at([6.3, -1.0, 2.6], ball(0.25)?).linear_velocity([0.0, 8.0, 0.0]);
        let thrown = world.create_body(thrown)?;
        let walker = world.create_character(CharacterDesc::default().position([2.2, 0.5, 6.4]))?;
        let cloth =
            SoftBodyDesc::new(&SoftMesh::cloth([1.5; 2], [7, 7])?).position([6.1, 0.3, 6.2]);
        let cloth = world.create_soft_body(cloth)?;
        run_for(&mut world, 1.5)?;
        for (name, body) in ["ball", "cube"].into_iter().zip(dropped) {
            context.near(
                format!("a {name} on the {side}"),
                position_of(&world, body)?.y,
                0.25,
                0.005,
            );
        }
        context.at_most(
            format!("a ball thrown from under the {side}"),
            position_of(&world, thrown)?.y,
            -0.25,
        );
        context.near(
            format!("feet on the {side}"),
            world.character(walker)?.position().y,
            0.0,
            0.01,
        );
        let off = largest(
            world.soft_body(cloth)?.vertex_positions().iter().map(|at| (at.y - 0.015).abs()),
        );
        context.at_most(format!("cloth on the {side}"), off, 0.015);
    }
    Ok(())
}

fn one_sided(context: &mut Context, floor: &Shape) -> Result {
    for (name, collider) in [("ball", ball(0.25)?), ("cube", cube(0.5)?)] {
        let mut world = world_of(context, floor)?;
        let thrown = dynamic_at([4.3, -1.0, 4.6], collider).linear_velocity([0.0, 6.0, 0.0]);
        let body = world.create_body(thrown)?;
        run_for(&mut world, 0.5)?;
        let speed = velocity_of(&world, body)?.y;
        context.near(
            format!("speed of a {name} after passing through"),
            speed,
            6.0 - GRAVITY / 2.0,
            0.01,
        );
        run_for(&mut world, 2.0)?;
        context.near(
            format!("final height of a {name}"),
            position_of(&world, body)?.y,
            0.25,
            0.005,
        );
    }
    Ok(())
}

fn every_shape_rests_on_triangles(context: &mut Context) -> Result {
    let pair = [-0.3, 0.3].map(|x| Pose::new([x, 0.0, 0.0], Quat::IDENTITY));
    let (upright, lying, small) =
        (Quat::IDENTITY, Quat::from_rotation_x(FRAC_PI_2), Shape::cuboid([0.25; 3])?);
    let hull = [[-0.5, -0.25, -0.4], [0.5, -0.25, -0.4], [0.0, -0.25, 0.6], [0.0, 0.3, 0.0]];
    // Each reaches 0.25 m below its origin.
    let shapes = [
        ("box", small.clone(), upright),
        ("sphere", Shape::sphere(0.25)?, upright),
        ("capsule", Shape::capsule(0.4, 0.25)?, lying),
        ("standing cylinder", Shape::cylinder(0.25, 0.4)?, upright),
        ("lying cylinder", Shape::cylinder(0.4, 0.25)?, lying),
        ("cone", Shape::cone(0.25, 0.4)?, upright),
        ("hull", Shape::convex_hull(hull)?, upright),
        ("compound", Shape::compound(pair.map(|pose| (pose, small.clone())))?, upright),
    ];
    for (floor_name, floor) in [("mesh", flat_mesh()?), ("height field", flat_field()?)] {
        let mut world = world_of(context, &floor)?;
        let mut bodies = Vec::new();
        for (index, (name, shape, turn)) in shapes.iter().enumerate() {
            let place = [2.0 + (index % 3) as f32 * 3.0, 0.4, 2.1 + (index / 3) as f32 * 3.0];
            bodies.push((name, world.create_body(dynamic_at(place, shape).rotation(*turn))?));
        }
        run_for(&mut world, 2.0)?;
        for (name, body) in bodies {
            let height = position_of(&world, body)?.y;
            context.near(format!("height of a {name} on a {floor_name}"), height, 0.25, 0.005);
        }
    }
    Ok(())
}

fn kinematic_mesh(context: &mut Context) -> Result {
    for (name, floor) in [("mesh", flat_mesh()?), ("height field", flat_field()?)] {
        let mut world = context.world()?;
        let lift = world.create_body(kinematic_at(Vec3::ZERO, &floor))?;
        let body = add_cube(&mut world, 0.5, [4.3, 0.25, 4.6])?;
        run_steps(&mut world, 10)?;
        world.body_mut(lift)?.set_linear_velocity([0.0, 0.5, 0.0])?;
        run_for(&mut world, 2.0)?;
        context.near(
            format!("height of a cube lifted by a {name}"),
            position_of(&world, body)?.y,
            1.25,
            0.005,
        );
    }
    Ok(())
}

/// The flat mesh, shuffled and with degenerate triangles mixed in, and the index and centre of each
/// real triangle.
fn shuffled_mesh() -> Result<(Shape, Vec<(u32, Vec3)>)> {
    let (vertices, mut triangles) = grid();
    triangles.extend((0..20).map(|at| [at, at, at + 1]));
    let mut random = Random::new(5);
    for last in (1..triangles.len()).rev() {
        triangles.swap(last, random.index(last + 1));
    }
    let center =
        |corners: &[u32; 3]| corners.iter().map(|&at| vertices[at as usize]).sum::<Vec3>() / 3.0;
    let real = (0..).zip(&triangles).filter(|(_, corners)| corners[0] != corners[1]);
    let centers = real.map(|(index, corners)| (index, center(corners))).collect();
    Ok((Shape::triangle_mesh(vertices, triangles)?, centers))
}

fn triangle_index_of_a_hit(context: &mut Context) -> Result {
    let (mesh, centers) = shuffled_mesh()?;
    let mut world = world_of(context, &mesh)?;
    let mut right = 0;
    for (index, center) in centers {
        let hit = look_down(&world, center.x, center.z)?;
        right += u32::from(hit.is_some_and(|hit| hit.triangle == Some(index)));
    }
    context.equal("rays that name their triangle", right, 200);
    world.create_body(fixed_at([-5.0, 0.0, 0.0], cube(1.0)?))?;
    let hit = look_down(&world, -5.0, 0.0)?.ok_or("a ray missed a cube")?;
    context.is_true("a hit on a box names none", hit.triangle.is_none());
    Ok(())
}

fn triangle_index_of_a_contact(context: &mut Context) -> Result {
    let (mesh, centers) = shuffled_mesh()?;
    let mut world = world_of(context, &mesh)?;
    for &(index, center) in centers.iter().take(20) {
        let marble = ball(0.05)?.contact_events(true).user_data(index.into());
        world.create_body(dynamic_at(center.with_y(0.1), marble))?;
    }
    let mut right = 0;
    for _ in 0..30 {
        for event in world.step(DT)?.events() {
            if let Event::ContactBegan(touch) = event {
                // The mesh's own user data is 0.
                let expected = touch.first.collider_user_data + touch.second.collider_user_data;
                right += u32::from(touch.triangle.map(u64::from) == Some(expected));
            }
        }
    }
    context.equal("contacts that name their triangle", right, 20);
    Ok(())
}
