//! Shapes made from other shapes.

use std::f32::consts::FRAC_PI_2;

use anyphys::Decomposition;

use super::{height_at, look_down, rest_height, world_of};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "shape/compound",
        "A compound is its parts at their poses and nothing between them: a table stands on its \
         legs, over a ball.",
        compound,
    ),
    Scenario::new(
        "shape/scaled",
        "Scaling multiplies each length along its axis, and the volume by the factors' product.",
        scaled,
    ),
    Scenario::new(
        "shape/center_of_mass_offset",
        "A ball whose centre of mass is off its centre keeps its surface, and has least energy \
         with that point lowest.",
        center_of_mass_offset,
    ),
    Scenario::new(
        "shape/convex_decomposition",
        "A decomposed trough keeps its hollow: it rests on its base with a ball lying inside.",
        |context| {
            let (vertices, triangles) = trough();
            let settings = Decomposition::default().resolution(24);
            // A part may be off by a voxel.
            holds_a_ball(
                context,
                &Shape::convex_decomposition(vertices, triangles, settings)?,
                3.0 / 24.0,
            )
        },
    ),
    Scenario::new(
        "shape/dynamic_mesh",
        "A trough made of triangles keeps its hollow: it rests on its base with a ball lying \
         inside.",
        |context| {
            let (vertices, triangles) = trough();
            holds_a_ball(context, &Shape::triangle_mesh(vertices, triangles)?, 0.01)
        },
    )
    .needs(&[Capability::DynamicMeshes]),
    Scenario::new(
        "shape/outlives_its_worlds",
        "A shape belongs to no world, so it serves the next when the first is gone, and a collider \
         when the caller's handle is.",
        outlives_its_worlds,
    ),
];

fn compound(context: &mut Context) -> Result {
    // A leg is a lying box that its pose stands upright.
    let leg = Shape::cuboid([0.5, 0.1, 1.0])?;
    let leg_at = |x: f32| (Pose::new([x, 0.5, 0.0], Quat::from_rotation_z(FRAC_PI_2)), leg.clone());
    let legs = Shape::compound([leg_at(-1.0), leg_at(1.0)])?;
    let top = (Pose::new([0.0, 1.1, 0.0], Quat::IDENTITY), Shape::cuboid([1.2, 0.1, 1.0])?);
    let table = Shape::compound([(Pose::IDENTITY, legs), top])?;

    let mut world = context.world()?;
    add_floor(&mut world)?;
    let table = world.create_body(dynamic_at([0.0, 0.1, 0.0], &table))?;
    let under = add_ball(&mut world, 0.3, [0.0, 0.3, 0.0])?;
    let on_top = add_cube(&mut world, 0.4, [0.5, 1.6, 0.0])?;
    run_for(&mut world, 2.0)?;
    context.near("mass", world.body(table)?.mass(), 1760.0, 0.2);
    context.near_vector("the table", position_of(&world, table)?, Vec3::ZERO, 0.005);
    context.near_vector("a ball under it", position_of(&world, under)?, [0.0, 0.3, 0.0], 0.005);
    context.near("height of a cube on it", position_of(&world, on_top)?.y, 1.4, 0.01);
    Ok(())
}

fn scaled(context: &mut Context) -> Result {
    let scale = Vec3::new(2.0, 0.5, 3.0);
    let slab = Shape::cuboid([0.5; 3])?.scaled(scale)?;
    context.near("volume of a box", slab.volume(), 3.0, 1e-4);
    context.near("height of a box", rest_height(context, dynamic_at(Vec3::Y, &slab))?, 0.25, 0.005);
    let sphere = Shape::sphere(0.2)?.scaled([3.0; 3])?;
    context.near(
        "height of a sphere",
        rest_height(context, dynamic_at(Vec3::Y, &sphere))?,
        0.6,
        0.005,
    );
    let lentil = world_of(context, &Shape::sphere(1.0)?.scaled(scale)?)?;
    context.near("top of a flattened sphere", height_at(&lentil, 0.0, 0.0)?, 0.5, 0.005);

    let part = (Pose::new([1.0, 2.0, 0.0], Quat::IDENTITY), Shape::cuboid([0.5; 3])?);
    let world = world_of(context, &Shape::compound([part])?.scaled(scale)?)?;
    context.near("top of a compound's part", height_at(&world, 2.9, 1.4)?, 1.25, 0.005);
    context.is_true("a ray at the part's old place misses", look_down(&world, 0.9, 0.0)?.is_none());

    // A ramp that rises along X, mirrored so that it rises against X and must still face up.
    let corners = [[0.0, 0.0, -2.0], [0.0, 0.0, 2.0], [4.0, 1.0, 0.0]];
    let ramp = Shape::triangle_mesh(corners, [[0, 1, 2]])?.scaled([-2.0, 0.5, 3.0])?;
    let mut world = world_of(context, &ramp)?;
    context.near("height of a mirrored mesh", height_at(&world, -4.0, 0.0)?, 0.25, 0.005);
    let body = add_cube(&mut world, 0.5, [-4.0, 0.7, 0.0])?;
    run_for(&mut world, 1.5)?;
    context.near("height of a cube on it", position_of(&world, body)?.y, 0.5, 0.01);
    Ok(())
}

fn center_of_mass_offset(context: &mut Context) -> Result {
    let shape = Shape::sphere(0.5)?.with_center_of_mass_offset([0.3, 0.0, 0.0])?;
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = dynamic_at([0.0, 0.5, 0.0], &shape).angular_damping(6.0).can_sleep(false);
    let body = world.create_body(body)?;
    context.near("top of the ball", height_at(&world, 0.0, 0.0)?, 1.0, 0.005);
    run_for(&mut world, 6.0)?;
    let pose = world.body(body)?.pose();
    context.near("height of its centre", pose.position.y, 0.5, 0.005);
    context.near_vector(
        "direction of its centre of mass",
        pose.rotation * Vec3::X,
        Vec3::NEG_Y,
        0.02,
    );
    Ok(())
}

/// A closed U, 3 m wide, 1.5 m high and 2 m long, with a base and sides 0.5 m thick.
fn trough() -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    // Counter-clockwise seen from +Z.
    let outline = [
        [-1.5, 0.0],
        [1.5, 0.0],
        [1.5, 1.5],
        [1.0, 1.5],
        [1.0, 0.5],
        [-1.0, 0.5],
        [-1.0, 1.5],
        [-1.5, 1.5],
    ];
    let vertices = [1.0, -1.0].map(|z| outline.map(|[x, y]| [x, y, z])).concat();
    let front = [[0, 1, 4], [0, 4, 5], [1, 2, 3], [1, 3, 4], [0, 5, 6], [0, 6, 7]];
    let back = front.map(|[a, b, c]| [a + 8, c + 8, b + 8]);
    let sides = (0..8).flat_map(|at| {
        let next = (at + 1) % 8;
        [[at, at + 8, next + 8], [at, next + 8, next]]
    });
    (vertices, front.into_iter().chain(back).chain(sides).collect())
}

fn holds_a_ball(context: &mut Context, trough: &Shape, tolerance: f32) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let trough = world.create_body(dynamic_at([0.0, 0.1, 0.0], trough))?;
    let body = add_ball(&mut world, 0.25, [0.1, 1.2, 0.2])?;
    run_for(&mut world, 1.5)?;
    context.near("height of the trough", position_of(&world, trough)?.y, 0.0, 0.005);
    context.near("height of the ball", position_of(&world, body)?.y, 0.75, tolerance);
    // Its 5 m³, and at most a skin of that thickness on the 8 m² of the hollow.
    context.near("its mass", world.body(trough)?.mass(), 5000.0, 8000.0 * tolerance);
    Ok(())
}

fn outlives_its_worlds(context: &mut Context) -> Result {
    let corner = |index: u32| [1, 2, 4].map(|bit| if index & bit == 0 { -0.5 } else { 0.5 });
    let hull = Shape::convex_hull((0..8).map(corner))?;
    let ground = Shape::height_field([3, 3], [4.0, 4.0], [0.0; 9])?;
    let make = || -> Result<(World, BodyId)> {
        let mut world = world_of(context, &ground)?;
        let body = world.create_body(dynamic_at([3.0, 0.7, 5.0], &hull))?;
        world.step(DT)?;
        Ok((world, body))
    };
    drop(make()?);
    let (mut world, body) = make()?;
    drop((hull, ground));
    run_for(&mut world, 1.5)?;
    context.near("height in the second world", position_of(&world, body)?.y, 0.5, 0.005);
    Ok(())
}
