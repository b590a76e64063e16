//! Shape casts, overlaps and closest points. They find rigid bodies and characters.

use std::sync::LazyLock;

use anyphys_core::internal::sort_compactly;
use anyphys_core::validate;
use glam::Vec3;

use super::Queries;
use super::hit::nearest_of_each;
use crate::backend::Search;
use crate::{BodyKind, Bounds, Error, Hit, Overlap, Pose, QueryFilter, Result, Shape};

/// To the engines a point is the smallest sphere, which gives it a depth and a normal.
static POINT: LazyLock<Result<Shape>> = LazyLock::new(|| Shape::sphere(*validate::SIZES.start()));

impl Queries<'_> {
    pub(super) fn cast_shape(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        direction: impl Into<[f32; 3]>,
        max_distance: f32,
        filter: &QueryFilter<'_>,
    ) -> Result<Option<Hit>> {
        let mut best = None;
        let path = (pose.into(), direction.into().into(), max_distance);
        self.sweep(shape, path, Search::Closest, filter, &mut |hit| hit.compete(&mut best))?;
        Ok(best)
    }

    pub(super) fn cast_shape_all(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        direction: impl Into<[f32; 3]>,
        max_distance: f32,
        filter: &QueryFilter<'_>,
    ) -> Result<Vec<Hit>> {
        let mut hits = Vec::new();
        let path = (pose.into(), direction.into().into(), max_distance);
        self.sweep(shape, path, Search::All, filter, &mut |hit| hits.push(hit))?;
        Ok(nearest_of_each(hits))
    }

    pub(super) fn overlap_shape(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        filter: &QueryFilter<'_>,
    ) -> Result<Vec<Overlap>> {
        let pose = self.check_probe(shape, pose.into())?;
        let mut overlaps = Vec::new();
        for (local, part) in shape.parts() {
            filter.apply(self.rigid, |accepts| {
                self.backend().overlap(part, &(pose * local), accepts, &mut |raw| {
                    overlaps.extend(self.overlap(&raw));
                })
            })?;
        }
        sort_compactly(&mut overlaps, |a, b| {
            a.target.cmp(&b.target).then(b.depth.total_cmp(&a.depth))
        });
        overlaps.dedup_by_key(|overlap| overlap.target);
        Ok(overlaps)
    }

    pub(super) fn overlap_box(
        &self,
        bounds: Bounds,
        filter: &QueryFilter<'_>,
    ) -> Result<Vec<Overlap>> {
        validate::position("bounds.min", bounds.min)?;
        validate::position("bounds.max", bounds.max)?;
        let ordered = bounds.min.cmple(bounds.max).all();
        validate::require("bounds.max", bounds.max, ordered, "at least `bounds.min` on each axis")?;
        let half_extents = bounds.half_extents().max(Vec3::splat(*validate::SIZES.start()));
        let shape = Shape::cuboid(half_extents).map_err(|error| error.within("bounds"))?;
        self.overlap_shape(&shape, bounds.center(), filter)
    }

    pub(super) fn overlap_point(
        &self,
        point: impl Into<[f32; 3]>,
        filter: &QueryFilter<'_>,
    ) -> Result<Vec<Overlap>> {
        let shape = POINT.as_ref().map_err(Error::clone)?;
        self.overlap_shape(shape, validate::position("point", point)?, filter)
    }

    pub(super) fn closest_point(
        &self,
        point: impl Into<[f32; 3]>,
        max_distance: f32,
        filter: &QueryFilter<'_>,
    ) -> Result<Option<Hit>> {
        let point = validate::position("point", point)?;
        let max_distance = validate::reach("max_distance", max_distance)?;
        let mut best = None;
        filter.apply(self.rigid, |accepts| {
            self.backend().closest_point(point, max_distance, accepts, &mut |raw| {
                if let Some(hit) = self.hit(&raw) {
                    hit.compete(&mut best);
                }
            })
        })?;
        Ok(best.map(|hit| Hit { normal: (point - hit.point).normalize_or(Vec3::Y), ..hit }))
    }

    fn sweep(
        &self,
        shape: &Shape,
        (pose, direction, max_distance): (Pose, Vec3, f32),
        search: Search,
        filter: &QueryFilter<'_>,
        found: &mut dyn FnMut(Hit),
    ) -> Result<()> {
        let pose = self.check_probe(shape, pose)?;
        let direction = validate::direction("direction", direction)?;
        let reach = validate::reach("max_distance", max_distance)?;
        shape.parts().try_for_each(|(local, part)| {
            filter.apply(self.rigid, |accepts| {
                let start = pose * local;
                self.backend().cast_shape(
                    part,
                    &start,
                    direction,
                    reach,
                    search,
                    accepts,
                    &mut |raw| {
                        if let Some(hit) = self.hit(&raw) {
                            found(hit.facing(pose.position, direction));
                        }
                    },
                )
            })
        })
    }

    pub(super) fn check_probe(&self, shape: &Shape, pose: Pose) -> Result<Pose> {
        if !shape.parts().all(|(_, part)| part.is_convex()) {
            return Err(Error::invalid("shape", shape.geometry().noun(), "convex or a compound"));
        }
        self.rigid.check_shape_on(shape, BodyKind::Fixed)?;
        validate::pose("pose", pose)
    }
}
