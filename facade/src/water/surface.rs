//! Where a volume of water is.

use std::sync::Arc;

use anyphys_core::validate::MAX_COORDINATE;
use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use serde::Serialize;

use super::{WaterDesc, Waters, Waves};
use crate::{Bounds, WaterId};

/// The most samples along each axis from which the surface under one part is averaged.
const MOST_SAMPLES: f32 = 9.0;

/// The water at a point. Vectors are in world space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WaterSample {
    /// Its volume.
    pub water: WaterId,
    /// The user data of that.
    pub user_data: u64,
    /// How far the point is below the surface, in metres along the water's Y.
    pub depth: f32,
    /// The unit normal of the surface above it.
    pub normal: Vec3,
    /// The water's velocity, in m/s.
    pub flow: Vec3,
}

#[derive(Clone, Debug)]
pub(super) struct WaterRecord {
    /// Shared with checkpoints.
    pub(super) desc: Arc<WaterDesc>,
    /// The lowest and the highest of its surface in its frame, in metres.
    pub(super) trough: f32,
    pub(super) crest: f32,
}

impl Waves {
    fn height(&self, place: Vec2) -> f32 {
        let counts = UVec2::from(self.samples).as_ivec2();
        let last = (counts - 1).as_vec2();
        let place = place / self.spacing + 0.5 * last;
        let place =
            if self.repeats { place.rem_euclid(last + 1.0) } else { place.clamp(Vec2::ZERO, last) };
        let (first, share) = (place.as_ivec2(), place.fract());
        let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|corner| {
            let at = (first + corner) % counts;
            self.heights[(at.y * counts.x + at.x) as usize]
        });
        let (near, far) = (a + (b - a) * share.x, c + (d - c) * share.x);
        near + (far - near) * share.y
    }
}

impl WaterRecord {
    pub(super) fn new(desc: Arc<WaterDesc>) -> Self {
        let heights = || desc.waves.iter().flat_map(|waves| &waves.heights).copied();
        let [trough, crest] =
            [f32::min, f32::max].map(|pick| heights().reduce(pick).unwrap_or(0.0));
        Self { desc, trough, crest }
    }

    /// Around it in world space, or around a `band` of heights in its frame.
    pub(super) fn bounds(&self, band: Option<[f32; 2]>) -> Bounds {
        let half = self.desc.half_extents.unwrap_or(Vec2::splat(2.0 * MAX_COORDINATE));
        let [low, high] =
            band.unwrap_or([-self.desc.depth.unwrap_or(2.0 * MAX_COORDINATE), self.crest]);
        // Corner by corner, since the middle of an endless box is rounded by metres.
        let corners = (0..8).map(|at| {
            let pick = |bit: u32, low: f32, high: f32| if at & bit == 0 { low } else { high };
            self.desc.pose.transform_point([
                pick(1, -half.x, half.x),
                pick(2, low, high),
                pick(4, -half.y, half.y),
            ])
        });
        let bounds = Bounds::around(corners).unwrap_or_default().grown(0.01);
        let limit = Vec3::splat(MAX_COORDINATE);
        Bounds::new(bounds.min.clamp(-limit, limit), bounds.max.clamp(-limit, limit))
    }

    /// The plane that fits the surface within `reach` of `center`, all in its frame: the height at
    /// that centre in metres, and the unit normal.
    #[inline]
    pub(super) fn plane(&self, center: Vec2, reach: impl FnOnce() -> Vec2) -> (f32, Vec3) {
        let Some(waves) = self.desc.waves.as_ref().filter(|_| self.trough < self.crest) else {
            return (self.crest, Vec3::Y);
        };
        let reach = reach().max(0.1 * waves.spacing);
        let counts =
            (2.0 * reach / waves.spacing).ceil().clamp(Vec2::splat(2.0), Vec2::splat(MOST_SAMPLES));
        let (mut height, mut slope, mut spread) = (0.0, Vec2::ZERO, Vec2::ZERO);
        for (x, z) in (0..counts.x as u32).flat_map(|x| (0..counts.y as u32).map(move |z| (x, z))) {
            let offset = ((UVec2::new(x, z).as_vec2() + 0.5) / counts * 2.0 - 1.0) * reach;
            let sample = waves.height(center + offset);
            (height, slope, spread) =
                (height + sample, slope + offset * sample, spread + offset * offset);
        }
        let slope = slope / spread;
        (height / counts.element_product(), Vec3::new(-slope.x, 1.0, -slope.y).normalize())
    }
}

impl Waters {
    /// The water at a point, for something of these `categories`. A point up to `margin` metres above
    /// the surface or below the bottom counts too.
    pub(crate) fn at(&self, point: Vec3, categories: u32, margin: f32) -> Option<WaterSample> {
        let near = self.regions.near(|| Bounds::new(point, point).grown(margin));
        let samples = near.iter().filter_map(|&slot| {
            let (water, record) = self.records.at(slot)?;
            let WaterDesc { pose, half_extents, depth, mask, flow, user_data, .. } = *record.desc;
            let local = pose.inverse_transform_point(point);
            let is_within = half_extents.is_none_or(|half| local.xz().abs().cmple(half).all())
                && depth.is_none_or(|depth| local.y >= -depth - margin)
                && local.y <= record.crest + margin
                && mask & categories != 0;
            let (height, normal) = is_within.then(|| record.plane(local.xz(), || Vec2::ZERO))?;
            let (normal, flow) = (pose.rotation * normal, pose.rotation * flow);
            Some(WaterSample { water, user_data, depth: height - local.y, normal, flow })
        });
        samples
            .filter(|it| it.depth >= -margin)
            .reduce(|best, it| if it.depth > best.depth { it } else { best })
    }
}
