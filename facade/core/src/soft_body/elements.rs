//! The lists that a soft mesh is made of, and their checks.

use std::fmt::Debug;

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::allowance::metered;
use crate::portable::Portable;
use crate::validate;
use crate::{Error, Result};

/// The most vertices of one soft body.
pub(super) const MAX_VERTICES: usize = 1 << 20;
/// The shortest edge, in metres.
pub(super) const MIN_LENGTH: f32 = 1e-4;
/// A triangle or tetrahedron lower than this share of its longest edge counts as flat.
const MIN_ASPECT: f32 = 1e-4;

/// The lists that a [`SoftMesh`](super::SoftMesh) is made of. Elements index `vertices`, and every
/// vertex belongs to at least one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct SoftElements {
    /// The rest shape in the mesh's frame, in metres: from 2 to 1,048,576 points.
    #[serde(deserialize_with = "metered")]
    pub vertices: Vec<Vec3>,
    /// Springs of the material's stretch compliance, each at least 0.1 mm long. The sides of
    /// triangles and tetrahedra that are in neither list of edges are added to this one.
    #[serde(deserialize_with = "metered")]
    pub edges: Vec<[u32; 2]>,
    /// Springs of the material's shear compliance, such as the diagonals of a grid.
    #[serde(deserialize_with = "metered")]
    pub shear_edges: Vec<[u32; 2]>,
    /// The surface, anticlockwise seen from outside. Default: the boundary of the tetrahedra.
    #[serde(deserialize_with = "metered")]
    pub triangles: Vec<[u32; 3]>,
    /// Solid cells. Seen from its fourth corner, the first three of each run anticlockwise.
    #[serde(deserialize_with = "metered")]
    pub tetrahedra: Vec<[u32; 4]>,
}

impl SoftElements {
    /// Vertices, in metres, with no element yet.
    pub fn new(vertices: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Self {
        let vertices = vertices.into_iter().map(|vertex| vertex.into().into()).collect();
        Self { vertices, ..Self::default() }
    }

    crate::setters! {
        edges: (into Vec<[u32; 2]>),
        shear_edges: (into Vec<[u32; 2]>),
        triangles: (into Vec<[u32; 3]>),
        tetrahedra: (into Vec<[u32; 4]>),
    }

    /// Checks every element, then adds the implied edges and triangles and drops repeated edges.
    pub(super) fn completed(mut self) -> Result<Self> {
        validate::in_range("vertices.len()", self.vertices.len(), 2..=MAX_VERTICES)?;
        check_points("vertices", &self.vertices)?;
        let mut used = vec![false; self.vertices.len()];
        self.check("edges", &self.edges, &mut used, |_| None)?;
        self.check("shear_edges", &self.shear_edges, &mut used, |_| None)?;
        self.check("triangles", &self.triangles, &mut used, |corners| {
            (!has_area(corners)).then_some("a triangle with an area")
        })?;
        self.check("tetrahedra", &self.tetrahedra, &mut used, |corners| {
            let least = MIN_ASPECT * side_lengths(corners).fold(0.0, f32::max).cubed() / 6.0;
            match tetrahedron_volume(corners) {
                volume if volume > least => None,
                volume if volume < -least => Some("not inverted: swap two of its corners"),
                _ => Some("a tetrahedron with a volume"),
            }
        })?;
        if let Some(index) = used.iter().position(|used| !used) {
            let name = format_args!("vertices[{index}]");
            return Err(Error::invalid(
                name,
                "in no element",
                "in an edge, triangle or tetrahedron",
            ));
        }

        let mut seen = FxHashSet::default();
        self.edges.retain(|&edge| seen.insert(sorted(edge)));
        self.shear_edges.retain(|&edge| seen.insert(sorted(edge)));
        let triangle_sides = self.triangles.iter().flat_map(|&triangle| sides(triangle));
        let cell_sides = self.tetrahedra.iter().flat_map(|&cell| sides(cell));
        self.edges
            .extend(triangle_sides.chain(cell_sides).filter(|&edge| seen.insert(sorted(edge))));
        if self.triangles.is_empty() {
            self.triangles = boundary(&self.tetrahedra);
        }
        Ok(self)
    }

    fn check<const N: usize>(
        &self,
        list: &str,
        elements: &[[u32; N]],
        used: &mut [bool],
        fault: impl Fn([Vec3; N]) -> Option<&'static str>,
    ) -> Result<()> {
        for (index, element) in elements.iter().enumerate() {
            check_indices(list, index, element, self.vertices.len())?;
            let corners = element.map(|vertex| self.vertices[vertex as usize]);
            let short = side_lengths(corners).any(|length| length < MIN_LENGTH);
            let short = short.then_some("vertices that are at least 0.0001 m apart");
            if let Some(allowed) = short.or_else(|| fault(corners)) {
                return Err(refuse(list, index, element, allowed));
            }
            element.iter().for_each(|&vertex| used[vertex as usize] = true);
        }
        Ok(())
    }
}

pub(super) fn check_points(list: &str, points: &[Vec3]) -> Result<()> {
    let bad = points.iter().position(|&point| validate::local_position(list, point).is_err());
    bad.map_or(Ok(()), |index| {
        validate::local_position(&format!("{list}[{index}]"), points[index]).map(drop)
    })
}

pub(super) fn check_indices(list: &str, index: usize, element: &[u32], count: usize) -> Result<()> {
    if element.iter().all(|&vertex| (vertex as usize) < count) {
        return Ok(());
    }
    Err(refuse(list, index, element, &format!("indices below {count}, the number of vertices")))
}

fn refuse(list: &str, index: usize, element: impl Debug, allowed: &str) -> Error {
    Error::invalid(format_args!("{list}[{index}]"), format_args!("{element:?}"), allowed)
}

pub(super) fn sorted<const N: usize>(mut element: [u32; N]) -> [u32; N] {
    element.sort_unstable();
    element
}

/// Every pair of an element's corners.
pub(super) fn sides<T: Copy, const N: usize>(corners: [T; N]) -> impl Iterator<Item = [T; 2]> {
    (0..N).flat_map(move |second| (0..second).map(move |first| [corners[first], corners[second]]))
}

fn side_lengths<const N: usize>(corners: [Vec3; N]) -> impl Iterator<Item = f32> {
    sides(corners).map(|[start, end]| start.distance(end))
}

pub(super) fn has_area(corners: [Vec3; 3]) -> bool {
    let longest = side_lengths(corners).fold(0.0, f32::max);
    2.0 * triangle_area(corners) > MIN_ASPECT * longest * longest
}

pub(super) fn triangle_area([a, b, c]: [Vec3; 3]) -> f32 {
    0.5 * (b - a).cross(c - a).length()
}

/// Negative when it is inverted.
pub(super) fn tetrahedron_volume([a, b, c, d]: [Vec3; 4]) -> f32 {
    (b - a).cross(c - a).dot(d - a) / 6.0
}

/// The triangles that belong to one tetrahedron only.
fn boundary(tetrahedra: &[[u32; 4]]) -> Vec<[u32; 3]> {
    let triangles =
        || tetrahedra.iter().flat_map(|&[a, b, c, d]| [[a, c, b], [a, b, d], [b, c, d], [a, d, c]]);
    let mut counts = FxHashMap::<_, u32>::default();
    triangles().for_each(|triangle| *counts.entry(sorted(triangle)).or_default() += 1);
    triangles().filter(|&triangle| counts[&sorted(triangle)] == 1).collect()
}
