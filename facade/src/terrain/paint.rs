//! Giving cells their surfaces.

use anyphys_core::validate;
use glam::{IVec3, UVec3};

use super::chunk::Draft;
use super::layout::{Layout, Span};
use super::{CellBlock, TerrainRecord};
use crate::{Bounds, Error, Geometry, Result};

impl TerrainRecord {
    fn check(&self, block: &CellBlock) -> Result<Span> {
        let (low, size, all) =
            (IVec3::from(block.first), UVec3::from(block.size), self.layout.span());
        let span = Span { low, high: low.saturating_add_unsigned(size) };
        // A mesh has forgotten the triangles without area at the end of its list.
        let end = if let Layout::Mesh { .. } = self.layout {
            all.high.with_x(i32::MAX)
        } else {
            all.high
        };
        if low.cmplt(all.low).any() || span.high.cmpgt(end).any() {
            let value = format_args!("{low}, with a size of {size}");
            return Err(Error::invalid(
                "first",
                value,
                format_args!("such that the cells lie from {} to {}", all.low, all.high - 1),
            ));
        }
        let count = block.surfaces.len() as u64;
        if count != 1 && count != span.count() {
            return Err(Error::invalid(
                "surfaces.len()",
                count,
                format_args!("1, or {} for a size of {size}", span.count()),
            ));
        }
        if let Some(&last) = block.surfaces.iter().filter(|&&it| it != CellBlock::EMPTY).max() {
            validate::in_range("surfaces", usize::from(last), 0..=self.surfaces.len() - 1)?;
        }
        Ok(span)
    }

    /// Puts a block into a draft, and returns boxes around the cells that it changed.
    pub(super) fn paint(&self, draft: &mut Draft, block: &CellBlock) -> Result<Vec<Span>> {
        let span = self.check(block)?;
        let (chunks, mut changes) = (self.layout.chunks_of(&span), Vec::new());
        draft.spend(
            span.within(&self.layout.span()).count().max(chunks.count().saturating_mul(16)),
        )?;
        for key in chunks.cells() {
            if block.surfaces == [CellBlock::EMPTY]
                && !draft.has(key)
                && !self.chunks.contains_key(&key.to_array())
            {
                continue;
            }
            let (own, chunk, mut changed) =
                (self.layout.cells_of(key), draft.add(self, key, None)?, None::<Span>);
            for cell in span.within(&own).cells() {
                let new =
                    block.surfaces[if block.surfaces.len() == 1 { 0 } else { span.index(cell) }];
                let old = std::mem::replace(&mut chunk.cells.surfaces[own.index(cell)], new);
                if old != new {
                    [old, new]
                        .into_iter()
                        .for_each(|surface| chunk.stale.set(surface.into(), true));
                    let Span { low, high } = changed.unwrap_or(Span { low: cell, high: cell });
                    changed = Some(Span { low: low.min(cell), high: high.max(cell + 1) });
                }
            }
            changes.extend(changed);
        }
        Ok(changes)
    }

    /// Around some cells, in its own frame.
    pub(super) fn bounds_of(&self, span: &Span) -> Bounds {
        let bounds = match &self.layout {
            Layout::Heights { .. } => Bounds::around(
                span.corners().cells().map(|at| self.layout.place(at).with_y(self.height(at))),
            ),
            Layout::Mesh { shape, .. } => {
                let Geometry::TriangleMesh(mesh) = shape.geometry() else { return shape.bounds() };
                let is_in = |index: u32| {
                    (span.low.x..span.high.x).contains(&(mesh.source_triangle(index) as i32))
                };
                let triangles = (0..).zip(mesh.fronts()).filter(|&(index, _)| is_in(index));
                Bounds::around(
                    triangles
                        .flat_map(|(_, corners)| corners.map(|at| mesh.vertices()[at as usize])),
                )
            }
            Layout::Voxels { .. } => {
                Bounds::around([span.low, span.high].map(|cell| self.layout.place(cell)))
            }
        };
        bounds.unwrap_or_default()
    }
}
