//! Zones of gravity and wind, and explosions.

mod explosions;
mod gravity;
mod wind;

use crate::prelude::*;

pub(super) fn scenarios() -> Vec<Scenario> {
    let lists = [explosions::SCENARIOS, gravity::SCENARIOS, wind::SCENARIOS];
    lists.concat().into_iter().map(|scenario| scenario.needs(&[Capability::Fields])).collect()
}

/// A world with no gravity but that of a fixed planet at the origin, with 9.81 m/s² on its surface.
fn planet(context: &Context, radius: f32) -> Result<World> {
    let mut world = context.weightless_world()?;
    world.create_body(fixed_at(Vec3::ZERO, ball(radius)?))?;
    world.create_field(FieldDesc::planet(GRAVITY, radius))?;
    Ok(world)
}
