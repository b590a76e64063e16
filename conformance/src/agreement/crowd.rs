//! Awake bodies that have nothing to do with the scene.
//!
//! A correction that is rationed by the size of the whole world works in a test and not in a game.
//! Playing a scene beside a crowd shows that.

use crate::prelude::*;

/// The crates along X and along Z.
const RANKS: [u32; 2] = [20, 15];

/// The first crate's foot, in metres: beyond the floor of every family.
const CORNER: Vec3 = Vec3::new(0.0, 0.0, -700.0);

/// Adds 300 crates that stand on a floor of their own and never sleep.
pub(super) fn add(world: &mut World) -> Result {
    world.create_body(fixed_at(CORNER - Vec3::Y, block([60.0, 2.0, 60.0])?))?;
    let ([columns, rows], collider) = (RANKS, cube(0.5)?);
    world.create_bodies((0..columns * rows).map(|index| {
        let place = Vec3::new((index % columns) as f32, 0.25, (index / columns) as f32);
        dynamic_at(CORNER + place, collider.clone()).can_sleep(false)
    }))?;
    Ok(())
}
