//! Convex decomposition, which lets a concave shape move on every engine.

use parry3d::transformation::vhacd::{VHACD, VHACDParameters};
use serde::{Deserialize, Serialize};

use super::{Shape, TriangleMesh, vectors};
use crate::{Error, Pose, Result, setters, validate};

/// How finely [`Shape::convex_decomposition`] works.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Decomposition {
    /// Voxels along the mesh's longest side, from 8 to 256. The time grows with its cube.
    /// Default: 48.
    pub resolution: u32,
    /// The share of the whole volume that a part's hull may add before the part is split, from
    /// 0.0001 to 1. Default: 0.01.
    pub concavity: f32,
    /// About how many parts there may be at most, from 1 to 1,024. Default: 64.
    pub max_parts: u32,
}

impl Default for Decomposition {
    fn default() -> Self {
        Self { resolution: 48, concavity: 0.01, max_parts: 64 }
    }
}

impl Decomposition {
    setters! { resolution: u32, concavity: f32, max_parts: u32 }
}

impl Shape {
    /// A compound of convex hulls that follows a closed mesh, for a concave dynamic body. It takes
    /// up to seconds, so do it while loading.
    pub fn convex_decomposition(
        vertices: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
        settings: Decomposition,
    ) -> Result<Self> {
        let parameters = VHACDParameters {
            resolution: validate::in_range("resolution", settings.resolution, 8..=256)?,
            concavity: validate::in_range("concavity", settings.concavity, 0.0001..=1.0)?,
            max_convex_hulls: validate::in_range("max_parts", settings.max_parts, 1..=1024)?,
            ..VHACDParameters::default()
        };
        let mesh = TriangleMesh::new(vectors(vertices), triangles.into_iter().collect())?;
        // A flat mesh has no voxels to work on.
        Self::convex_hull(mesh.vertices().iter().copied()).map_err(|e| e.within("vertices"))?;
        let parts = VHACD::decompose(&parameters, mesh.vertices(), mesh.triangles(), true);
        let hulls: Vec<_> = parts
            .compute_primitive_intersections(mesh.vertices(), mesh.triangles())
            .into_iter()
            .filter_map(|points| Some((Pose::IDENTITY, Self::convex_hull(points).ok()?)))
            .collect();
        if hulls.is_empty() {
            return Err(Error::invalid("triangles", "a surface with no inside", "a closed mesh"));
        }
        Self::compound(hulls)
    }
}
