//! The rest shape of a soft body.

use std::fmt::{self, Debug};
use std::sync::Arc;

use glam::{Vec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::elements::{sides, sorted, tetrahedron_volume, triangle_area};
use super::weld::{SourceMap, weld};
use super::{SoftElements, builders};
use crate::Result;
use crate::allowance::{charge_soft_vertices, metered};
use crate::sort::sort_compactly;

/// The rest shape of a soft body: checked, immutable and usable in any world. Cloning shares it.
///
/// ```
/// # use anyphys_core::{SoftElements, SoftMesh};
/// let flag = SoftMesh::cloth([1.5, 1.0], [16, 11])?;
/// assert_eq!(flag.vertices().len(), 16 * 11);
///
/// let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// let wedge = SoftMesh::new(SoftElements::new(corners).tetrahedra([[0, 1, 2, 3]]))?;
/// assert_eq!(wedge.triangles().len(), 4);
/// # anyphys_core::Result::<()>::Ok(())
/// ```
#[derive(Clone)]
pub struct SoftMesh(Arc<Inner>);

struct Inner {
    recipe: Recipe,
    elements: SoftElements,
    source: SourceMap,
    /// The edges that are the side of no triangle and no tetrahedron, nor a shear edge.
    rope_edges: Vec<[u32; 2]>,
    /// Why the triangles cannot hold gas.
    leak: Option<String>,
    /// The triangles around vertex `v` are `fans[fan_starts[v]..fan_starts[v + 1]]`.
    fans: Vec<[u32; 3]>,
    fan_starts: Vec<u32>,
}

/// A mesh as it is stored: the arguments of its constructor.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
enum Recipe {
    Elements(SoftElements),
    Cloth {
        size: Vec2,
        vertex_counts: [u32; 2],
    },
    Rope {
        start: Vec3,
        end: Vec3,
        segments: u32,
    },
    Sphere {
        radius: f32,
        subdivisions: u32,
    },
    Cuboid {
        half_extents: Vec3,
        cells: [u32; 3],
    },
    TriangleMesh {
        #[serde(deserialize_with = "metered")]
        vertices: Vec<Vec3>,
        #[serde(deserialize_with = "metered")]
        triangles: Vec<[u32; 3]>,
    },
}

impl SoftMesh {
    /// The most vertices of all the soft bodies in one world.
    pub const MOST_IN_A_WORLD: usize = 1 << 21;

    /// A mesh of any elements. An error names the first one that is wrong.
    pub fn new(elements: SoftElements) -> Result<Self> {
        Self::build(Recipe::Elements(elements))
    }

    /// A sheet in the XZ plane, centred on the origin and facing up: `size` metres along X and Z,
    /// with 2 to 1024 vertices along each. They are numbered `z * vertex_counts[0] + x`. Both
    /// diagonals of each cell are shear edges.
    pub fn cloth(size: impl Into<[f32; 2]>, vertex_counts: [u32; 2]) -> Result<Self> {
        Self::build(Recipe::Cloth { size: size.into().into(), vertex_counts })
    }

    /// A straight chain of 1 to 65,536 `segments`, from vertex 0 at `start` to vertex `segments` at
    /// `end`, in metres.
    pub fn rope(
        start: impl Into<[f32; 3]>,
        end: impl Into<[f32; 3]>,
        segments: u32,
    ) -> Result<Self> {
        Self::build(Recipe::Rope { start: start.into().into(), end: end.into().into(), segments })
    }

    /// The closed skin of a ball of `radius` metres about the origin, for a body with pressure. It
    /// has `10 * 4^subdivisions + 2` vertices, with `subdivisions` from 0 to 6.
    pub fn sphere(radius: f32, subdivisions: u32) -> Result<Self> {
        Self::build(Recipe::Sphere { radius, subdivisions })
    }

    /// A solid box of tetrahedra about the origin, with `half_extents` in metres and 1 to 64
    /// `cells` along each axis. Vertices are numbered along X first, then Y, then Z. Diagonals are
    /// shear edges.
    pub fn cuboid(half_extents: impl Into<[f32; 3]>, cells: [u32; 3]) -> Result<Self> {
        Self::build(Recipe::Cuboid { half_extents: half_extents.into().into(), cells })
    }

    /// The surface of a render mesh, in metres. Vertices less than 0.1 mm apart become one, and
    /// triangles that are repeated or have no area are dropped.
    /// [`source_vertices`](Self::source_vertices) maps the numbers.
    pub fn triangle_mesh(
        vertices: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self> {
        Self::build(Recipe::TriangleMesh {
            vertices: vertices.into_iter().map(|vertex| vertex.into().into()).collect(),
            triangles: triangles.into_iter().collect(),
        })
    }

    fn build(recipe: Recipe) -> Result<Self> {
        let plain = |elements| (elements, SourceMap::default());
        let (elements, mut source) = match recipe {
            Recipe::Elements(ref elements) => plain(elements.clone()),
            Recipe::Cloth { size, vertex_counts } => plain(builders::cloth(size, vertex_counts)?),
            Recipe::Rope { start, end, segments } => plain(builders::rope(start, end, segments)?),
            Recipe::Sphere { radius, subdivisions } => {
                plain(builders::sphere(radius, subdivisions)?)
            }
            Recipe::Cuboid { half_extents, cells } => plain(builders::cuboid(half_extents, cells)?),
            Recipe::TriangleMesh { ref vertices, ref triangles } => weld(vertices, triangles)?,
        };
        charge_soft_vertices(elements.vertices.len())?;
        let elements = elements.completed()?;
        if source.vertices.is_empty() {
            source.vertices = (0..elements.vertices.len() as u32).collect();
        }
        let (fans, fan_starts) = fans(&elements);
        let (rope_edges, leak) = (rope_edges(&elements), leak(&elements));
        Ok(Self(Arc::new(Inner { recipe, elements, source, rope_edges, leak, fans, fan_starts })))
    }

    /// Its elements, with the implied edges and triangles added.
    pub fn elements(&self) -> &SoftElements {
        &self.0.elements
    }

    /// Its vertices in its own frame, in metres.
    pub fn vertices(&self) -> &[Vec3] {
        &self.0.elements.vertices
    }

    /// Its surface; empty for a rope.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.elements.triangles
    }

    /// The stretch edges that are the side of no triangle and no tetrahedron.
    pub fn rope_edges(&self) -> &[[u32; 2]] {
        &self.0.rope_edges
    }

    /// For each vertex that the mesh was made from, its number now. Only
    /// [`triangle_mesh`](Self::triangle_mesh) changes numbers; there, a vertex of no usable
    /// triangle maps to 0.
    pub fn source_vertices(&self) -> &[u32] {
        &self.0.source.vertices
    }

    /// The number that a triangle had among those that the mesh was made from.
    pub fn source_triangle(&self, triangle: u32) -> u32 {
        self.0.source.triangles.get(triangle as usize).copied().unwrap_or(triangle)
    }

    /// Whether its triangles are one closed surface that faces outward, as pressure needs.
    pub fn is_closed(&self) -> bool {
        self.0.leak.is_none()
    }

    /// The volume at rest in m³: of its tetrahedra, or else inside its closed surface, or else 0.
    pub fn volume(&self) -> f32 {
        self.volume_at(self.vertices())
    }

    pub(super) fn leak(&self) -> Option<&str> {
        self.0.leak.as_deref()
    }

    /// The volume with the vertices at `positions`, one for each.
    #[doc(hidden)]
    pub fn volume_at(&self, positions: &[Vec3]) -> f32 {
        let tetrahedra = &self.0.elements.tetrahedra;
        if tetrahedra.is_empty() {
            return if self.is_closed() {
                enclosed_volume(self.triangles(), positions)
            } else {
                0.0
            };
        }
        let volume = |cell: &[u32; 4]| tetrahedron_volume(cell.map(|v| positions[v as usize]));
        tetrahedra.iter().map(volume).map(f64::from).sum::<f64>() as f32
    }

    /// The unit normal at a vertex with all at `positions`, or zero where it has no triangle.
    #[doc(hidden)]
    pub fn normal_at(&self, positions: &[Vec3], vertex: usize) -> Vec3 {
        let fan = self.0.fan_starts[vertex] as usize..self.0.fan_starts[vertex + 1] as usize;
        let corners =
            self.0.fans[fan].iter().map(|triangle| triangle.map(|v| positions[v as usize]));
        corners.map(|[a, b, c]| (b - a).cross(c - a)).sum::<Vec3>().normalize_or_zero()
    }

    /// Each vertex's share of the mass, by the volume, area or length around it. They sum to 1.
    pub(super) fn mass_shares(&self) -> Vec<f64> {
        let SoftElements { vertices, edges, shear_edges, triangles, tetrahedra } = self.elements();
        let point = |vertex: u32| vertices[vertex as usize];
        let length = |edge: &[u32; 2]| f64::from(point(edge[0]).distance(point(edge[1])));
        let all_edges = || edges.iter().chain(shear_edges);
        // Where kinds of element are mixed, sheets and ropes count as one edge thick.
        let width = all_edges().map(length).sum::<f64>() / all_edges().count() as f64;
        let mut measures = vec![[0.0; 3]; vertices.len()];
        let mut spread = |element: &[u32], kind: usize, measure: f64| {
            for &vertex in element {
                measures[vertex as usize][kind] += measure / element.len() as f64;
            }
        };
        for cell in tetrahedra {
            spread(cell, 0, tetrahedron_volume(cell.map(point)).into());
        }
        for triangle in triangles {
            spread(triangle, 1, f64::from(triangle_area(triangle.map(point))) * width);
        }
        all_edges().for_each(|edge| spread(edge, 2, length(edge) * width * width));
        let first = |kinds: &[f64; 3]| kinds.iter().copied().find(|&measure| measure > 0.0);
        let total: f64 = measures.iter().filter_map(first).sum();
        measures.iter().map(|kinds| first(kinds).unwrap_or(0.0) / total).collect()
    }
}

pub(super) fn enclosed_volume(triangles: &[[u32; 3]], positions: &[Vec3]) -> f32 {
    let cone = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
        f64::from(tetrahedron_volume([positions[0], a, b, c]))
    };
    triangles.iter().map(cone).sum::<f64>() as f32
}

fn fans(elements: &SoftElements) -> (Vec<[u32; 3]>, Vec<u32>) {
    let turned = |&[a, b, c]: &[u32; 3]| [[a, b, c], [b, c, a], [c, a, b]];
    let mut fans: Vec<_> = elements.triangles.iter().flat_map(turned).collect();
    sort_compactly(&mut fans, Ord::cmp);
    let start = |vertex| fans.partition_point(|triangle| triangle[0] < vertex) as u32;
    let starts = (0..=elements.vertices.len() as u32).map(start).collect();
    (fans, starts)
}

fn rope_edges(elements: &SoftElements) -> Vec<[u32; 2]> {
    let triangle_sides = elements.triangles.iter().flat_map(|&triangle| sides(triangle));
    let cell_sides = elements.tetrahedra.iter().flat_map(|&cell| sides(cell));
    let covered: FxHashSet<_> = triangle_sides.chain(cell_sides).map(sorted).collect();
    elements.edges.iter().copied().filter(|&edge| !covered.contains(&sorted(edge))).collect()
}

/// Why the triangles are not one closed surface that faces outward.
fn leak(elements: &SoftElements) -> Option<String> {
    let triangles = &elements.triangles;
    if triangles.is_empty() {
        return Some("it has no triangles".into());
    }
    let rim = |triangle: usize| {
        [0, 1, 2].map(|side| [triangles[triangle][side], triangles[triangle][(side + 1) % 3]])
    };
    let mut owners = FxHashMap::default();
    for triangle in 0..triangles.len() {
        for edge in rim(triangle) {
            if let Some(other) = owners.insert(edge, triangle) {
                let pair = format!("triangles[{other}] and triangles[{triangle}]");
                return Some(format!("{pair} both run along {edge:?}"));
            }
        }
    }
    let mut reached = vec![false; triangles.len()];
    let mut pending = vec![0];
    while let Some(triangle) = pending.pop() {
        for [start, end] in rim(triangle) {
            let Some(&neighbour) = owners.get(&[end, start]) else {
                return Some(format!(
                    "it is open at the edge [{start}, {end}] of triangles[{triangle}]"
                ));
            };
            if !std::mem::replace(&mut reached[neighbour], true) {
                pending.push(neighbour);
            }
        }
    }
    if let Some(triangle) = reached.iter().position(|reached| !reached) {
        return Some(format!("triangles[{triangle}] is not connected to triangles[0]"));
    }
    (enclosed_volume(triangles, &elements.vertices) <= 0.0)
        .then(|| "its triangles turn inward".into())
}

impl PartialEq for SoftMesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.recipe == other.0.recipe
    }
}

impl Debug for SoftMesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("SoftMesh")
            .field("vertices", &self.vertices().len())
            .field("triangles", &self.triangles().len())
            .field("tetrahedra", &self.elements().tetrahedra.len())
            .finish_non_exhaustive()
    }
}

impl Serialize for SoftMesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.recipe.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SoftMesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::build(Recipe::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_is_closed_and_its_cells_fill_it() {
        let mesh = SoftMesh::cuboid([0.5, 1.0, 1.5], [2, 3, 4]).unwrap();
        assert!(mesh.is_closed() && mesh.rope_edges().is_empty());
        assert!((mesh.volume() - 6.0).abs() < 1e-4);
        assert!((enclosed_volume(mesh.triangles(), mesh.vertices()) - 6.0).abs() < 1e-4);
        assert_eq!(mesh.triangles().len(), 4 * (2 * 3 + 3 * 4 + 2 * 4));
    }

    #[test]
    fn a_ball_is_closed_and_nearly_fills_its_sphere() {
        let mesh = SoftMesh::sphere(1.0, 3).unwrap();
        assert_eq!(mesh.vertices().len(), 642);
        assert!((0.99..1.0).contains(&(mesh.volume() / (4.0 / 3.0 * std::f32::consts::PI))));
    }

    #[test]
    fn mass_follows_length_and_not_the_number_of_vertices() {
        let points = [0.0, 1.0, 4.0].map(|x| [x, 0.0, 0.0]);
        let mesh = SoftMesh::new(SoftElements::new(points).edges([[0, 1], [1, 2]])).unwrap();
        assert_eq!(mesh.mass_shares(), [0.125, 0.5, 0.375]);
    }
}
