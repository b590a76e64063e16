//! The elements of the ready-made soft meshes.

use glam::{UVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::SoftElements;
use super::elements::{MIN_LENGTH, sides, sorted, tetrahedron_volume};
use crate::{Result, validate};

pub(super) fn cloth(size: Vec2, [columns, rows]: [u32; 2]) -> Result<SoftElements> {
    for (axis, count) in [columns, rows].into_iter().enumerate() {
        validate::in_range(&format!("vertex_counts[{axis}]"), count, 2..=1024)?;
        divisible(&format!("size[{axis}]"), size[axis], size[axis], count - 1)?;
    }
    let mut elements = SoftElements::default();
    for (z, x) in (0..rows).flat_map(|z| (0..columns).map(move |x| (z, x))) {
        let share = Vec2::new(x as f32 / (columns - 1) as f32, z as f32 / (rows - 1) as f32);
        let point = (share - 0.5) * size;
        elements.vertices.push(Vec3::new(point.x, 0.0, point.y));
        if x + 1 < columns && z + 1 < rows {
            let (near, far) = (z * columns + x, (z + 1) * columns + x);
            elements.triangles.extend([[near, far, far + 1], [near, far + 1, near + 1]]);
            elements.shear_edges.extend([[near, far + 1], [near + 1, far]]);
        }
    }
    Ok(elements)
}

pub(super) fn rope(start: Vec3, end: Vec3, segments: u32) -> Result<SoftElements> {
    validate::local_position("start", start)?;
    validate::local_position("end", end)?;
    validate::in_range("segments", segments, 1..=65_536)?;
    divisible("end - start", end - start, start.distance(end), segments)?;
    let points = (0..=segments).map(|index| start.lerp(end, index as f32 / segments as f32));
    let edges: Vec<_> = (0..segments).map(|index| [index, index + 1]).collect();
    Ok(SoftElements::new(points).edges(edges))
}

/// An icosahedron whose triangles are split in four, `subdivisions` times.
pub(super) fn sphere(radius: f32, subdivisions: u32) -> Result<SoftElements> {
    validate::in_range("subdivisions", subdivisions, 0..=6)?;
    divisible("radius", radius, radius, 1 << subdivisions)?;
    let golden = 0.5 + 1.25_f32.sqrt();
    let mut points: Vec<Vec3> = [(1.0, golden), (1.0, -golden), (-1.0, golden), (-1.0, -golden)]
        .into_iter()
        .flat_map(|(short, long)| [[0.0, short, long], [short, long, 0.0], [long, 0.0, short]])
        .map(|point| Vec3::from(point).normalize())
        .collect();
    // Its triangles are the triples of mutual neighbours, which lie 63° apart.
    let mut triangles = Vec::new();
    for [a, b] in sides(std::array::from_fn::<u32, 12, _>(|index| index as u32)) {
        for c in b + 1..12 {
            let corners = [a, b, c].map(|vertex| points[vertex as usize]);
            if sides(corners).all(|[first, second]| first.dot(second) > 0.0) {
                let outward = corners[0].cross(corners[1]).dot(corners[2]) > 0.0;
                triangles.push(if outward { [a, b, c] } else { [a, c, b] });
            }
        }
    }
    for _ in 0..subdivisions {
        let mut middles = FxHashMap::default();
        let split = |[a, b, c]: [u32; 3]| {
            let [ab, bc, ca] = [[a, b], [b, c], [c, a]].map(|edge| {
                *middles.entry(sorted(edge)).or_insert_with(|| {
                    points.push((points[edge[0] as usize] + points[edge[1] as usize]).normalize());
                    points.len() as u32 - 1
                })
            });
            [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
        };
        triangles = triangles.into_iter().flat_map(split).collect();
    }
    Ok(SoftElements::new(points.into_iter().map(|point| point * radius)).triangles(triangles))
}

/// Five tetrahedra a cell, mirrored from cell to cell so that no direction is stiffer.
pub(super) fn cuboid(half_extents: Vec3, cells: [u32; 3]) -> Result<SoftElements> {
    for (axis, count) in cells.into_iter().enumerate() {
        validate::in_range(&format!("cells[{axis}]"), count, 1..=64)?;
        let half = half_extents[axis];
        divisible(&format!("half_extents[{axis}]"), half, 2.0 * half, count)?;
    }
    let cells = UVec3::from(cells);
    let grid = |counts: UVec3| {
        (0..counts.element_product()).map(move |index| {
            UVec3::new(index, index / counts.x, index / (counts.x * counts.y)) % counts
        })
    };
    let number = |at: UVec3| (at.z * (cells.y + 1) + at.y) * (cells.x + 1) + at.x;
    let points = grid(cells + 1).map(|at| 2.0 * at.as_vec3() / cells.as_vec3() - 1.0);
    let mut elements = SoftElements::new(points.map(|point| point * half_extents));
    for cell in grid(cells) {
        // A corner's bits are its offsets along x, y and z.
        let mirror = cell.element_sum() % 2;
        let vertex = |corner: u32| {
            number(cell + (UVec3::new(corner ^ mirror, corner >> 1, corner >> 2) & 1))
        };
        let middle = [1, 2, 4, 7].map(vertex);
        elements.shear_edges.extend(sides(middle));
        let tips = [0, 3, 5, 6].map(|tip| [tip, tip ^ 1, tip ^ 2, tip ^ 4].map(vertex));
        for mut corners in tips.into_iter().chain([middle]) {
            if tetrahedron_volume(corners.map(|corner| elements.vertices[corner as usize])) < 0.0 {
                corners.swap(0, 1);
            }
            elements.tetrahedra.push(corners);
        }
    }
    Ok(elements)
}

/// Checks that a `length`, which comes from the argument `value`, makes `parts` usable edges.
fn divisible(name: &str, value: impl std::fmt::Display, length: f32, parts: u32) -> Result<()> {
    let usable = (MIN_LENGTH * parts as f32..=*validate::SIZES.end()).contains(&length);
    let allowed = "long enough for edges of 0.0001 m, and at most 1e5 m across";
    validate::require(name, value, usable, allowed).map(drop)
}
