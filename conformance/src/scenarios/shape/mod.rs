//! Shapes and colliders.

mod colliders;
mod composite;
mod convex;
mod height_field;
mod surfaces;

use crate::prelude::*;

pub(super) fn scenarios() -> Vec<Scenario> {
    [
        convex::SCENARIOS,
        composite::SCENARIOS,
        surfaces::SCENARIOS,
        height_field::SCENARIOS,
        colliders::SCENARIOS,
    ]
    .concat()
}

/// What a ray straight down from 200 m above `(x, z)` hits.
fn look_down(world: &World, x: f32, z: f32) -> Result<Option<Hit>> {
    let ray = Ray::new([x, 200.0, z], Vec3::NEG_Y, 400.0);
    Ok(world.cast_ray(ray, &QueryFilter::default())?)
}

/// The height of the topmost surface at `(x, z)`. Where there is none it is NaN, which meets no
/// check.
fn height_at(world: &World, x: f32, z: f32) -> Result<f32> {
    Ok(look_down(world, x, z)?.map_or(f32::NAN, |hit| hit.point.y))
}

/// A world with one fixed body of this shape, at the origin.
fn world_of(context: &Context, shape: &Shape) -> Result<World> {
    let mut world = context.world()?;
    world.create_body(fixed_at(Vec3::ZERO, shape))?;
    Ok(world)
}

/// The height at which `body` lies after being left alone on a floor for 3 s.
fn rest_height(context: &Context, body: BodyDesc) -> Result<f32> {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = world.create_body(body)?;
    run_for(&mut world, 3.0)?;
    Ok(position_of(&world, body)?.y)
}
