//! Interpolated poses in bulk.

use anyphys::{BodyId, FixedTimestep, Result, World};

use crate::flat;

/// Where to draw many bodies, as `pose` gives each: a position in metres, then a rotation as xyzw.
pub(crate) fn poses(
    this: &FixedTimestep,
    world: &World,
    bodies: &[BodyId],
) -> Result<Vec<[f32; 7]>> {
    flat::poses(bodies, &|id| this.pose(world, id))
}

/// The same poses as 4 by 4 matrices, column after column, as an `InstancedMesh` of three.js holds them.
pub(crate) fn matrices(
    this: &FixedTimestep,
    world: &World,
    bodies: &[BodyId],
) -> Result<Vec<[f32; 16]>> {
    flat::matrices(bodies, &|id| this.pose(world, id))
}
