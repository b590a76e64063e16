//! Rays, casts, overlaps and closest points.

mod filters;
mod pairs;
mod rays;
mod seeded;
mod solid;
mod volumes;

use crate::prelude::*;

pub(super) fn scenarios() -> Vec<Scenario> {
    [rays::SCENARIOS, volumes::SCENARIOS, filters::SCENARIOS, seeded::SCENARIOS, pairs::SCENARIOS]
        .concat()
}

/// A fixed mesh and a fixed height field, each in a world of its own: both flat at `y = 0`, from
/// the origin to `cells` metres along X and Z.
fn flat_grounds(context: &Context, cells: u32) -> Result<[(&'static str, World); 2]> {
    let side = cells + 1;
    let field = Shape::height_field([side; 2], [1.0; 2], vec![0.0; (side * side) as usize])?;
    let anyphys::Geometry::HeightField(grid) = field.geometry() else {
        return Err("not a height field".into());
    };
    let mesh = Shape::triangle_mesh(grid.vertices(), grid.triangles())?;
    let mut worlds = [("mesh", context.world()?), ("height field", context.world()?)];
    for ((_, world), shape) in worlds.iter_mut().zip([mesh, field]) {
        world.create_body(fixed_at(Vec3::ZERO, shape))?;
    }
    Ok(worlds)
}

/// Fixed 1 m cubes on the X axis, centred at these places, with their index as user data.
fn add_row<const COUNT: usize>(world: &mut World, places: [f32; COUNT]) -> Result<Vec<BodyId>> {
    let collider = cube(1.0)?;
    let cubes = (0..)
        .zip(places)
        .map(|(index, x)| fixed_at([x, 0.0, 0.0], collider.clone()).user_data(index));
    Ok(world.create_bodies(cubes)?)
}

/// How far the ray goes to its first hit, or -1 if it has none.
fn distance_of(world: &World, ray: Ray, filter: &QueryFilter<'_>) -> Result<f32> {
    Ok(world.cast_ray(ray, filter)?.map_or(-1.0, |hit| hit.distance))
}
