//! From a render mesh, with its repeated vertices, to a connected surface.

use glam::{I64Vec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::SoftElements;
use super::elements::{MIN_LENGTH, check_indices, check_points, has_area, sorted};
use crate::{Error, Result};

/// How a welded mesh maps to the one that it was made from. Both are empty for any other mesh.
#[derive(Debug, Default)]
pub(super) struct SourceMap {
    /// For each source vertex, the welded one.
    pub(super) vertices: Vec<u32>,
    /// For each triangle, its index in the source.
    pub(super) triangles: Vec<u32>,
}

pub(super) fn weld(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<(SoftElements, SourceMap)> {
    check_points("vertices", vertices)?;
    let leaders = leaders(vertices);
    let mut faces = Vec::new();
    let mut map = SourceMap::default();
    let mut seen = FxHashSet::default();
    for (index, triangle) in triangles.iter().enumerate() {
        check_indices("triangles", index, triangle, vertices.len())?;
        let face = triangle.map(|vertex| leaders[vertex as usize]);
        if has_area(face.map(|vertex| vertices[vertex as usize])) && seen.insert(sorted(face)) {
            faces.push(face);
            map.triangles.push(index as u32);
        }
    }
    if faces.is_empty() {
        let value = format_args!("a list of {} with no area", triangles.len());
        return Err(Error::invalid("triangles", value, "at least one triangle with an area"));
    }

    // Kept vertices stay in their order, so that a mesh with nothing to weld keeps its numbers.
    let mut kept: Vec<u32> = faces.as_flattened().to_vec();
    kept.sort_unstable();
    kept.dedup();
    let renumber = |leader: u32| kept.binary_search(&leader).unwrap_or(0) as u32;
    map.vertices = leaders.into_iter().map(renumber).collect();
    let faces: Vec<_> = faces.into_iter().map(|face| face.map(renumber)).collect();
    let points = kept.iter().map(|&vertex| vertices[vertex as usize]);
    Ok((SoftElements::new(points).triangles(faces), map))
}

/// For each vertex, the first one that lies nearer to it than the shortest edge allowed.
fn leaders(vertices: &[Vec3]) -> Vec<u32> {
    let cell = |point: Vec3, reach: f32| {
        ((point.as_dvec3() + f64::from(reach)) / f64::from(8.0 * MIN_LENGTH)).floor().as_i64vec3()
    };
    let mut cells = FxHashMap::<I64Vec3, Vec<u32>>::default();
    let leader = |(index, &point): (usize, &Vec3)| {
        let (low, high) = (cell(point, -MIN_LENGTH), cell(point, MIN_LENGTH));
        let near = (low.x..=high.x)
            .flat_map(|x| (low.y..=high.y).map(move |y| (x, y)))
            .flat_map(|(x, y)| (low.z..=high.z).map(move |z| I64Vec3::new(x, y, z)))
            .flat_map(|key| cells.get(&key).into_iter().flatten().copied())
            .filter(|&other| vertices[other as usize].distance(point) < MIN_LENGTH)
            .min();
        near.unwrap_or_else(|| {
            cells.entry(cell(point, 0.0)).or_default().push(index as u32);
            index as u32
        })
    };
    vertices.iter().enumerate().map(leader).collect()
}
