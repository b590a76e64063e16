//! Water: floating, sinking, drifting and swimming.

mod floating;
mod moving;

use crate::prelude::*;

pub(super) fn scenarios() -> Vec<Scenario> {
    let lists = [floating::SCENARIOS, moving::SCENARIOS];
    lists.concat().into_iter().map(|scenario| scenario.needs(&[Capability::Water])).collect()
}

/// A world with an ocean below `y = 0`.
fn ocean(context: &Context) -> Result<World> {
    let mut world = context.world()?;
    world.create_water(WaterDesc::ocean(0.0))?;
    Ok(world)
}

/// The angle of a body's Y from the vertical, either way up, in degrees.
fn tilt_of(world: &World, body: BodyId) -> Result<f32> {
    Ok((world.body(body)?.rotation() * Vec3::Y)
        .cross(Vec3::Y)
        .length()
        .min(1.0)
        .asin()
        .to_degrees())
}
