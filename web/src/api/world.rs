//! The bulk calls of a world.

use anyphys::{BodyId, ColliderId, DebugOptions, Hit, QueryFilter, Ray, Result, Vec3, World};
use js_sys::BigInt;

use crate::flat;
use crate::results::IdArray;

/// The poses of many bodies in world space: a position in metres, then a rotation as xyzw.
pub(crate) fn poses(this: &World, bodies: &[BodyId]) -> Result<Vec<[f32; 7]>> {
    flat::poses(bodies, &|id| Ok(this.body(id)?.pose()))
}

/// The same poses as 4 by 4 matrices, column after column.
pub(crate) fn matrices(this: &World, bodies: &[BodyId]) -> Result<Vec<[f32; 16]>> {
    flat::matrices(bodies, &|id| Ok(this.body(id)?.pose()))
}

/// The nearest hit of each ray of a batch, in the order of the rays.
pub(crate) struct RayHits {
    /// How far each ray went, in metres; `Infinity` for a miss.
    pub(crate) distances: Vec<f32>,
    /// Three numbers for each: the point that it hit, in world space, in metres.
    pub(crate) points: Vec<Vec3>,
    /// Three numbers for each: the unit normal there, facing the ray.
    pub(crate) normals: Vec<Vec3>,
    /// The body that each hit; 0 for a miss, a character or a soft body.
    pub(crate) bodies: IdArray<BodyId>,
    /// The collider that each hit; 0 where the body is.
    pub(crate) colliders: IdArray<ColliderId>,
    /// The user data of the body, character or soft body that each hit.
    pub(crate) user_data: Vec<f64>,
}

/// The nearest hit of each of many rays. A ray is seven numbers: its origin in metres, its
/// direction, and how far it reaches in metres.
pub(crate) fn cast_rays(
    this: &World,
    rays: &[[f32; 7]],
    filter: &QueryFilter<'_>,
) -> Result<RayHits> {
    let ray = |&[x, y, z, i, j, k, reach]: &[f32; 7]| Ray::new([x, y, z], [i, j, k], reach);
    let rays: Vec<Ray> = rays.iter().map(ray).collect();
    let mut hits: Vec<Option<Hit>> = vec![None; rays.len()];
    this.cast_rays(&rays, filter, &mut hits)?;
    let hits = || hits.iter().copied();
    Ok(RayHits {
        distances: hits().map(|hit| hit.map_or(f32::INFINITY, |hit| hit.distance)).collect(),
        points: hits().map(|hit| hit.map_or(Vec3::ZERO, |hit| hit.point)).collect(),
        normals: hits().map(|hit| hit.map_or(Vec3::ZERO, |hit| hit.normal)).collect(),
        bodies: hits().map(|hit| hit?.target.body()).collect(),
        colliders: hits().map(|hit| hit?.target.collider()).collect(),
        user_data: hits().map(|hit| hit.map_or(0.0, |hit| hit.user_data as f64)).collect(),
    })
}

/// Line segments, laid out as the vertex buffers of a renderer.
pub(crate) struct DebugLines {
    /// Six numbers for each line: its two ends in world space, in metres.
    pub(crate) positions: Vec<Vec3>,
    /// Six numbers for each line: the colour of each end, as sRGB from 0 to 1.
    pub(crate) colors: Vec<[f32; 3]>,
}

/// A drawing of the world, the same on every engine. Disabled bodies are left out.
pub(crate) fn debug_lines(this: &World, options: &DebugOptions) -> DebugLines {
    let mut lines = Vec::new();
    this.debug_lines(options, &mut lines);
    DebugLines {
        positions: lines.iter().flat_map(|line| [line.start, line.end]).collect(),
        colors: lines.iter().flat_map(|line| [line.kind.color(); 2]).collect(),
    }
}

/// A 64-bit hash of the simulation's state. Two worlds that got the same calls on the same engine
/// and build have the same hash. It takes time in proportion to the world's size.
pub(crate) fn state_hash(this: &World) -> BigInt {
    this.state_hash().into()
}
