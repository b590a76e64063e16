//! Triangle meshes.

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Error, Result};

/// A surface of triangles, cleaned the same way for every engine: equal vertices are welded, and
/// unused vertices, repeated triangles and triangles without area are left out.
#[derive(Clone, Debug)]
#[doc(alias("TriMesh", "MeshShape", "PxTriangleMesh", "MeshCollider", "ConcavePolygonShape3D"))]
pub struct TriangleMesh {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// The caller's index of each triangle; empty when none was left out.
    source_triangles: Vec<u32>,
    /// The second half of the vertices and triangles repeats the first, facing the other way.
    is_double_sided: bool,
}

impl TriangleMesh {
    pub(super) fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        super::check_points("vertices", &vertices)?;
        let mut mesh = Self {
            vertices: Vec::new(),
            triangles: Vec::new(),
            source_triangles: Vec::new(),
            is_double_sided: false,
        };
        let mut welded = FxHashMap::default();
        let mut seen = FxHashSet::default();
        for (index, triangle) in triangles.iter().enumerate() {
            if triangle.iter().any(|&vertex| vertex as usize >= vertices.len()) {
                return Err(Error::invalid(
                    format_args!("triangles[{index}]"),
                    format_args!("{triangle:?}"),
                    format_args!("indices below {}, the number of vertices", vertices.len()),
                ));
            }
            // Adding zero turns -0 into 0, so that the two weld.
            let corners = triangle.map(|vertex| vertices[vertex as usize] + Vec3::ZERO);
            if !has_area(corners) {
                continue;
            }
            let triangle = corners.map(|corner| {
                *welded.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                    mesh.vertices.push(corner);
                    mesh.vertices.len() as u32 - 1
                })
            });
            let [a, b, c] = triangle;
            if seen.insert([a, b, c].min([b, c, a]).min([c, a, b])) {
                mesh.triangles.push(triangle);
                mesh.source_triangles.push(index as u32);
            }
        }
        if mesh.triangles.is_empty() {
            let value = format_args!("a list of {} with no area", triangles.len());
            return Err(Error::invalid("triangles", value, "at least one triangle with an area"));
        }
        if mesh.triangles.len() == triangles.len() {
            mesh.source_triangles = Vec::new();
        }
        Ok(mesh)
    }

    pub(super) fn double_sided(&self) -> Self {
        let mut seen = FxHashSet::default();
        let (mut source_triangles, mut triangles): (Vec<_>, Vec<_>) = (0..)
            .zip(self.fronts())
            .filter(|&(_, &(mut corners))| {
                corners.sort_unstable();
                seen.insert(corners)
            })
            .map(|(index, &triangle)| (self.source_triangle(index), triangle))
            .unzip();
        // With vertices of their own, each side is a surface whose inner edges an engine can find.
        let vertices = self.front_vertices();
        let first = vertices.len() as u32;
        let backs: Vec<_> =
            triangles.iter().map(|&[a, b, c]| [a, c, b].map(|at| first + at)).collect();
        triangles.extend(backs);
        source_triangles.extend_from_within(..);
        Self { vertices: vertices.repeat(2), triangles, source_triangles, is_double_sided: true }
    }

    /// Whether it stops bodies from behind too. It then lists all vertices and triangles a second
    /// time, facing the other way.
    pub fn is_double_sided(&self) -> bool {
        self.is_double_sided
    }

    /// The triangles without those of the back.
    #[doc(hidden)]
    pub fn fronts(&self) -> &[[u32; 3]] {
        &self.triangles[..self.triangles.len() >> u8::from(self.is_double_sided)]
    }

    /// The vertices without those of the back.
    #[doc(hidden)]
    pub fn front_vertices(&self) -> &[Vec3] {
        &self.vertices[..self.vertices.len() >> u8::from(self.is_double_sided)]
    }

    /// Its vertices, in metres.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// Its usable triangles, as indices into [`vertices`](Self::vertices).
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The index that the caller gave to the triangle at `index` of [`triangles`](Self::triangles).
    #[inline]
    pub fn source_triangle(&self, index: u32) -> u32 {
        self.source_triangles.get(index as usize).copied().unwrap_or(index)
    }

    /// The triangles at the caller's indices, with empty ones in the gaps.
    pub(super) fn source_triangles(&self) -> Vec<[u32; 3]> {
        let mut numbered = Vec::with_capacity(self.triangles.len());
        for (index, &triangle) in self.fronts().iter().enumerate() {
            numbered.resize(self.source_triangle(index as u32) as usize, [0; 3]);
            numbered.push(triangle);
        }
        numbered
    }
}

// A sliver has no reliable normal, nor has a triangle with sides under a hundredth of a millimetre.
fn has_area([a, b, c]: [Vec3; 3]) -> bool {
    let doubled = (b - a).cross(c - a).length();
    let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    doubled > 1e-10 && doubled > longest * 1e-6
}
