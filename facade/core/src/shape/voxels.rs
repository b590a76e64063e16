//! Voxels, merged into few boxes.

use glam::{IVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Shape;
use crate::{Error, Result, validate};

const MOST_VOXELS: usize = 1 << 24;
/// How far each box reaches past its voxels, in metres, so that rounding opens no crack for a ray.
const OVERLAP: f32 = 1e-4;

impl Shape {
    /// A solid of voxels, each of `size` metres along X, Y and Z, from 0.01 to 1000. The voxel at
    /// `[x, y, z]` reaches from `[x, y, z] * size` up to the next. It suits any kind of body.
    ///
    /// It is a [compound](Self::compound) of merged boxes, so at most 16,384 of those may remain.
    /// For voxels that change, and for a whole level, use a terrain.
    pub fn voxels(
        size: impl Into<[f32; 3]>,
        cells: impl IntoIterator<Item = [i32; 3]>,
    ) -> Result<Self> {
        merge(
            size.into().into(),
            cells.into_iter().take(MOST_VOXELS + 1).map(IVec3::from).collect(),
        )
    }
}

fn merge(size: Vec3, mut cells: Vec<IVec3>) -> Result<Shape> {
    for side in size.to_array() {
        validate::in_range("size", side, 0.01..=1000.0)?;
    }
    validate::in_range("cells.len()", cells.len(), 1..=MOST_VOXELS)?;
    if let Some(far) = cells.iter().find(|cell| (cell.as_vec3() * size).abs().max_element() > 9e4) {
        return Err(Error::invalid("cells", far, "within 90 km of the origin"));
    }
    cells.sort_unstable_by_key(|cell| [cell.y, cell.z, cell.x]);
    let mut left: FxHashSet<IVec3> = cells.iter().copied().collect();
    let (mut boxes, mut parts) = (FxHashMap::default(), Vec::new());
    for first in cells {
        if !left.remove(&first) {
            continue;
        }
        let mut counts = IVec3::ONE;
        // Level directions first, so that a floor has few seams.
        for axis in [IVec3::X, IVec3::Z, IVec3::Y] {
            loop {
                let layer = || cells_in(first + counts * axis, counts * (1 - axis) + axis);
                if !layer().all(|cell| left.contains(&cell)) {
                    break;
                }
                layer().for_each(|cell| _ = left.remove(&cell));
                counts += axis;
            }
        }
        let half = 0.5 * counts.as_vec3() * size;
        let shape = boxes.entry(counts).or_insert_with(|| Shape::cuboid(half + OVERLAP)).clone()?;
        parts.push((first.as_vec3() * size + half, shape));
    }
    if parts.len() > super::MAX_PARTS {
        return Err(Error::invalid(
            "cells",
            format_args!("{} boxes", parts.len()),
            "at most 16,384 once merged",
        ));
    }
    Shape::compound(parts)
}

fn cells_in(first: IVec3, counts: IVec3) -> impl Iterator<Item = IVec3> {
    let at = move |index| {
        IVec3::new(index % counts.x, index / counts.x % counts.y, index / counts.x / counts.y)
    };
    (0..counts.element_product()).map(move |index| first + at(index))
}
