//! Reading and changing the heights of a terrain.

use anyphys_core::validate;
use glam::{IVec3, UVec2, Vec3, Vec3Swizzles};

use super::chunk::Draft;
use super::layout::{Layout, Span};
use super::{HeightPatch, TerrainRecord};
use crate::fluid::{for_each_part, reach_along};
use crate::rigid::{Notice, Observer, Owner, Rigid};
use crate::{BodyEdit, BodyId, BodyKind, Bounds, Error, Pose, Result, TerrainId};

/// From a sample to the first of the four cells around it.
const BACK: IVec3 = IVec3::new(-1, 0, -1);

impl TerrainRecord {
    /// The samples of a patch, if it lies within a height field.
    fn samples(&self, first: [u32; 2], counts: [u32; 2]) -> Result<Span> {
        let Layout::Heights { samples, .. } = self.layout else {
            return Err(Error::not_allowed("use the terrain's heights", "it is no height field"));
        };
        let (first, counts) = (UVec2::from(first), UVec2::from(counts));
        if first.saturating_add(counts).cmpgt(samples).any() {
            let value = format_args!("{first}, with {counts} samples");
            return Err(Error::invalid(
                "first",
                value,
                format_args!("within the field's {samples} samples"),
            ));
        }
        let (low, high) = (first.as_ivec2(), (first + counts).as_ivec2());
        Ok(Span { low: IVec3::new(low.x, 0, low.y), high: IVec3::new(high.x, 1, high.y) })
    }

    /// The chunks that have some of these samples.
    fn chunks_around(&self, samples: &Span) -> impl Iterator<Item = IVec3> + use<> {
        self.layout.chunks_of(&Span { low: samples.low + BACK, high: samples.high }).cells()
    }

    /// At a sample of a height field.
    pub(super) fn height(&self, at: IVec3) -> f32 {
        let key = self.layout.chunks_of(&Span { low: at + BACK, high: at + 1 }).low;
        self.chunks[&key.to_array()].cells.heights[self.layout.cells_of(key).corners().index(at)]
    }

    pub(super) fn heights(&self, first: [u32; 2], samples: [u32; 2]) -> Result<HeightPatch> {
        Ok(HeightPatch { first, samples, heights: self.heights_in(&self.samples(first, samples)?) })
    }

    fn heights_in(&self, span: &Span) -> Vec<f32> {
        let mut heights = vec![0.0; span.count() as usize];
        for key in self.chunks_around(span) {
            let (own, chunk) = (self.layout.cells_of(key).corners(), &self.chunks[&key.to_array()]);
            span.within(&own)
                .cells()
                .for_each(|at| heights[span.index(at)] = chunk.cells.heights[own.index(at)]);
        }
        heights
    }

    /// The height of the ground over or under a point of its frame, if it has ground there.
    fn height_under(&self, point: Vec3) -> Option<f32> {
        let cell = IVec3::from(self.layout.cell_at(point)?);
        self.surface_of(cell)?;
        let share = (point - self.layout.place(cell)).xz() / self.layout.place(IVec3::ONE).xz();
        let side = if share.x > share.y { IVec3::X } else { IVec3::Z };
        let [near, middle, far] = [cell, cell + side, cell - BACK].map(|at| self.height(at));
        Some(near + (middle - near) * share.max_element() + (far - middle) * share.min_element())
    }

    pub(super) fn set_heights(
        &mut self,
        rigid: &mut Rigid,
        observer: &mut dyn Observer,
        id: TerrainId,
        mut draft: Draft,
        patch: &HeightPatch,
    ) -> Result<()> {
        let span = self.samples(patch.first, patch.samples)?;
        let count = patch.heights.len() as u64;
        if count != span.count() {
            return Err(Error::invalid(
                "heights.len()",
                count,
                format_args!("{}, one for each sample", span.count()),
            ));
        }
        let largest = *validate::SIZES.end();
        patch
            .heights
            .iter()
            .try_for_each(|&it| validate::in_range("heights", it, -largest..=largest).map(drop))?;

        let changes = self.changed_rows(&span, &patch.heights);
        for key in self.chunks_around(&span) {
            let (own, chunk, mut differs) =
                (self.layout.cells_of(key).corners(), draft.add(self, key, None)?, false);
            for at in span.within(&own).cells() {
                let new = patch.heights[span.index(at)];
                differs |= std::mem::replace(&mut chunk.cells.heights[own.index(at)], new) != new;
            }
            if differs {
                chunk.stale = chunk.cells.used();
            }
        }
        let Some(all) = changes.iter().copied().reduce(|all, one| all.union(&one)) else {
            return Ok(());
        };
        let near = rigid.movable_within(&all.transformed(&self.pose).grown(0.05), None);
        let before = Vec::from_iter(near.iter().map(|&body| self.clearance(rigid, body)));
        self.commit(rigid, observer, id, draft)?;
        for (&body, before) in near.iter().zip(before) {
            self.unbury(rigid, observer, body, before)?;
        }
        changes.iter().try_for_each(|bounds| self.wake(rigid, observer, bounds))
    }

    /// For each row of samples, a box around the ground that changes, before and after.
    fn changed_rows(&self, span: &Span, heights: &[f32]) -> Vec<Bounds> {
        let around = Span { low: span.low + BACK, high: span.high - BACK }
            .within(&self.layout.span().corners());
        let old = self.heights_in(&around);
        let rows = (span.low.z..span.high.z).filter_map(|z| {
            let row = Span { low: span.low.with_z(z), high: span.high.with_z(z + 1) };
            let changed =
                || row.cells().filter(|&at| old[around.index(at)] != heights[span.index(at)]);
            let corners =
                Span { low: changed().next()? + BACK, high: changed().last()? + 1 - BACK };
            let before = corners.within(&around).cells().map(|at| (at, old[around.index(at)]));
            let after = changed().map(|at| (at, heights[span.index(at)]));
            Bounds::around(
                before.chain(after).map(|(at, height)| self.layout.place(at).with_y(height)),
            )
        });
        rows.collect()
    }

    /// How far a body's centre of mass is above the ground, in metres.
    fn clearance(&self, rigid: &Rigid, body: BodyId) -> Option<f32> {
        let center = self.pose.inverse_transform_point(rigid.bodies()[body].center_of_mass());
        Some(center.y - self.height_under(center)?)
    }

    /// Lifts a body that the ground has risen into. An engine would part the two slowly, or never.
    fn unbury(
        &self,
        rigid: &mut Rigid,
        observer: &mut dyn Observer,
        id: BodyId,
        before: Option<f32>,
    ) -> Result<()> {
        let Some((before, now)) = before.filter(|&it| it > 0.0).zip(self.clearance(rigid, id))
        else {
            return Ok(());
        };
        let (body, up, mut reach) = (&rigid.bodies()[id], self.pose.rotation * Vec3::Y, 0.0_f32);
        for_each_part(rigid, body, |collider, shape, pose| {
            if collider.filter.allows(&self.filter) {
                reach = reach.max(
                    reach_along(shape, pose.rotation.conjugate() * -up)
                        + (body.center_of_mass() - pose.position).dot(up),
                );
            }
        });
        let (rise, is_free) =
            (before - now, body.owner == Owner::Game && body.kind == BodyKind::Dynamic);
        let lift = up * rise.min(reach - now);
        let pose = Pose { position: body.pose.position + lift, ..body.pose };
        if reach == 0.0
            || lift.dot(up) < 0.1 * reach.min(0.5)
            || rigid.check_inside("", pose.position).is_err()
        {
            return Ok(());
        }
        if is_free {
            rigid.edit_body(observer, id, BodyEdit::SetPose(pose))
        } else {
            observer.notify(rigid, Notice::Lift(id, lift))
        }
    }
}
