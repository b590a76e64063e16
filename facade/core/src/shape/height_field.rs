//! Height fields.

use glam::{Vec2, Vec3};

use crate::{Error, Result, validate};

/// A grid of heights along Y. Each cell is split from its corner (0, 0) to its corner (1, 1).
#[derive(Clone, Debug)]
#[doc(alias("HeightFieldShape", "PxHeightField", "TerrainCollider", "HeightMapShape3D"))]
pub struct HeightField {
    samples: [u32; 2],
    spacing: Vec2,
    heights: Vec<f32>,
    holes: Vec<u32>,
}

impl HeightField {
    pub(super) fn new(
        samples: [u32; 2],
        spacing: Vec2,
        heights: Vec<f32>,
        mut holes: Vec<u32>,
    ) -> Result<Self> {
        let largest = *validate::SIZES.end();
        for (count, apart) in samples.into_iter().zip(spacing.to_array()) {
            validate::in_range("samples", count, 2..=8193)?;
            validate::in_range("spacing", apart, 0.002..=largest / (count - 1) as f32)?;
        }
        let count = samples[0] * samples[1];
        if heights.len() != count as usize {
            let allowed = format_args!("{count}, for {} by {} samples", samples[0], samples[1]);
            return Err(Error::invalid("heights.len()", heights.len(), allowed));
        }
        if let Some(index) =
            heights.iter().position(|height| !(-largest..=largest).contains(height))
        {
            validate::in_range(&format!("heights[{index}]"), heights[index], -largest..=largest)?;
        }
        holes.sort_unstable();
        holes.dedup();
        if let Some(&last) = holes.last() {
            validate::in_range("holes", last, 0..=count - 1)?;
        }
        let field = Self { samples, spacing, heights, holes };
        if field.triangles().next().is_none() {
            return Err(Error::invalid("holes", "all over", "few enough to leave a triangle"));
        }
        Ok(field)
    }

    /// The number of samples along X and Z, each from 2 to 8,193.
    pub fn samples(&self) -> [u32; 2] {
        self.samples
    }

    /// The distance between samples along X and Z, in metres.
    pub fn spacing(&self) -> Vec2 {
        self.spacing
    }

    /// The heights in metres, indexed `z * nx + x`.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// The indices of the samples that are holes, in rising order.
    pub fn holes(&self) -> &[u32] {
        &self.holes
    }

    /// Whether the sample with this index is a hole.
    pub fn is_hole(&self, index: u32) -> bool {
        self.holes.binary_search(&index).is_ok()
    }

    /// The position of every sample, in metres, in the order of [`heights`](Self::heights).
    pub fn vertices(&self) -> impl Iterator<Item = Vec3> {
        (0..).zip(&self.heights).map(|(index, &height): (u32, _)| {
            let (x, z) = (index % self.samples[0], index / self.samples[0]);
            Vec3::new(x as f32 * self.spacing.x, height, z as f32 * self.spacing.y)
        })
    }

    /// The triangles that touch no hole, as sample indices, counter-clockwise from above.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let [nx, nz] = self.samples;
        (0..nz - 1)
            .flat_map(move |z| (0..nx - 1).map(move |x| z * nx + x))
            .flat_map(move |at| [[at, at + nx, at + nx + 1], [at, at + nx + 1, at + 1]])
            .filter(|triangle| !triangle.iter().any(|&sample| self.is_hole(sample)))
    }
}
