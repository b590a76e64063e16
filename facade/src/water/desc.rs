//! The description of a volume of water.

use anyphys_core::internal::metered;
use anyphys_core::setters;
use anyphys_core::validate::{self, Validate};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::{Bounds, Error, Pose, Result};

/// A grid of heights for the surface of water, with its middle at that water's origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Waves {
    /// How many samples there are along X and Z, each from 2 to 4,097. Default: 2 by 2.
    pub samples: [u32; 2],
    /// The distance between them along X and Z, in metres from 0.001 to 1e5. Default: 1.
    pub spacing: Vec2,
    /// Above the water's origin, in metres from -1e4 to 1e4, indexed `z * nx + x`. Default: none,
    /// which means zeros.
    #[serde(deserialize_with = "metered")]
    pub heights: Vec<f32>,
    /// Whether the grid tiles the plane, with the first sample next after the last. Otherwise the
    /// heights at its rim go on outward. Default: false.
    pub repeats: bool,
}

impl Default for Waves {
    fn default() -> Self {
        Self::new([2; 2], Vec2::ONE)
    }
}

impl Waves {
    /// A calm grid.
    pub fn new(samples: [u32; 2], spacing: impl Into<[f32; 2]>) -> Self {
        Self { samples, spacing: spacing.into().into(), heights: Vec::new(), repeats: false }
    }

    /// Sets [`heights`](#structfield.heights).
    #[must_use]
    pub fn heights(mut self, heights: impl IntoIterator<Item = f32>) -> Self {
        self.heights = heights.into_iter().collect();
        self
    }

    setters! { repeats: bool }

    pub(super) fn check(&self) -> Result<()> {
        let heights = &self.heights;
        for (count, apart) in self.samples.into_iter().zip(self.spacing.to_array()) {
            validate::in_range("samples", count, 2..=4097)?;
            validate::in_range("spacing", apart, 0.001..=1e5)?;
        }
        let count = (self.samples[0] * self.samples[1]) as usize;
        if ![0, count].contains(&heights.len()) {
            return Err(Error::invalid(
                "heights.len()",
                heights.len(),
                format_args!("{count}, one for each sample"),
            ));
        }
        heights
            .iter()
            .try_for_each(|&height| validate::in_range("heights", height, -1e4..=1e4).map(drop))
    }
}

/// A volume of water, or of any other fluid, to create. Its surface is the plane `y = 0` of its
/// frame, or waves about that.
///
/// ```
/// # use anyphys::prelude::*;
/// let river = WaterDesc::pool(Bounds::new([-50.0, -3.0, -4.0], [50.0, 0.0, 4.0])).flow([1.5, 0.0, 0.0]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias("Buoyancy", "ApplyBuoyancyImpulse", "fluid"))]
pub struct WaterDesc {
    /// Its frame in world space. Default: the world's.
    pub pose: Pose,
    /// How far it reaches from its origin along X and Z, each way, in metres. Default: none, which
    /// means without end.
    pub half_extents: Option<Vec2>,
    /// How far it reaches below its origin, in metres. Default: none, which means without end.
    pub depth: Option<f32>,
    /// The heights of its surface. Default: none, for a flat one.
    pub waves: Option<Waves>,
    /// In kg/m³, from 0.001 to 1e5. Default: 1000.
    pub density: f32,
    /// The drag coefficient, from 0 to 100: a part under water meets `density * drag * area * speed² / 2`.
    /// Default: 1.
    pub drag: f32,
    /// The rate at which a floating body loses the rest of its motion, in 1/s from 0 to 100. Bobbing
    /// dies away faster, as it would by making waves. Default: 1.
    pub damping: f32,
    /// Its velocity in its own frame, in m/s up to 1000. Default: zero.
    pub flow: Vec3,
    /// The [categories](crate::CollisionFilter#structfield.category) that it acts on. Default: all.
    pub mask: u32,
    /// A number of the game's own. Default: 0.
    pub user_data: u64,
}

impl Default for WaterDesc {
    fn default() -> Self {
        Self::ocean(0.0)
    }
}

impl WaterDesc {
    /// Endless water below the height `level`, in metres.
    pub fn ocean(level: f32) -> Self {
        Self {
            pose: Pose::from(Vec3::Y * level),
            half_extents: None,
            depth: None,
            waves: None,
            density: 1000.0,
            drag: 1.0,
            damping: 1.0,
            flow: Vec3::ZERO,
            mask: u32::MAX,
            user_data: 0,
        }
    }

    /// Water that fills a box in world space. Its origin is the middle of the surface.
    pub fn pool(bounds: Bounds) -> Self {
        Self {
            pose: bounds.center().with_y(bounds.max.y).into(),
            half_extents: Some(bounds.half_extents().xz()),
            depth: Some(bounds.max.y - bounds.min.y),
            ..Self::default()
        }
    }

    setters! { pose: (into Pose), depth: (some f32), waves: (some Waves), density: f32, drag: f32, damping: f32, flow: (vector), mask: u32, user_data: u64 }
}

impl Validate for WaterDesc {
    fn validated(mut self) -> Result<Self> {
        self.pose = validate::pose("pose", self.pose)?;
        for half_extent in self.half_extents.iter().flat_map(Vec2::to_array) {
            validate::size("half_extents", half_extent)?;
        }
        self.depth.map(|depth| validate::size("depth", depth)).transpose()?;
        if let Some(waves) = &self.waves {
            waves.check().map_err(|error| error.within("waves"))?;
        }
        validate::in_range("density", self.density, 0.001..=1e5)?;
        validate::in_range("drag", self.drag, 0.0..=100.0)?;
        validate::in_range("damping", self.damping, 0.0..=100.0)?;
        validate::require(
            "flow",
            self.flow,
            self.flow.length() <= 1000.0,
            "finite and at most 1000 m/s",
        )?;
        Ok(self)
    }
}

/// A change to a volume of water, as data. Each is the [`WaterMut`](crate::WaterMut) method of its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is documented as its method")]
pub enum WaterEdit {
    SetDesc(WaterDesc),
    SetPose(Pose),
    SetFlow(Vec3),
    SetHeights(#[serde(deserialize_with = "metered")] Vec<f32>),
}
