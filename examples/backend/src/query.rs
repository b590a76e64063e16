//! Queries, which try every collider. Handing over all hits serves every kind of search.

use anyphys::backend::{Accepts, ColliderSlot, QueryBackend, RawHit, RawOverlap, Search};
use anyphys::{Bounds, Pose, Ray, Result, Shape, Vec3};
use parry3d::query::{self, ShapeCastOptions};

use crate::collider::{Placed, cook, to_parry};
use crate::{Pebble, unknown};

impl Pebble {
    fn candidates(&self, bounds: Bounds, accepts: Accepts<'_>) -> impl Iterator<Item = Placed<'_>> {
        self.placed().filter(move |collider| {
            collider.bounds.intersects(&bounds) && accepts.is_none_or(|test| test(collider.slot))
        })
    }
}

/// The bounds of all that `bounds` passes on its way along `travel`.
fn swept(bounds: Bounds, travel: Vec3) -> Bounds {
    bounds.union(&Bounds::new(bounds.min + travel, bounds.max + travel))
}

impl QueryBackend for Pebble {
    fn cast_ray(&self, ray: &Ray, _: Search, accepts: Accepts<'_>, found: &mut dyn FnMut(RawHit)) {
        let bounds = swept(Bounds::new(ray.origin, ray.origin), ray.direction * ray.max_distance);
        let line = query::Ray::new(ray.origin, ray.direction);
        for Placed { slot, shape, pose, .. } in self.candidates(bounds, accepts) {
            if let Some(hit) = shape.cast_ray_and_get_normal(&pose, &line, ray.max_distance, true) {
                let (distance, triangle) = (hit.time_of_impact, Some(hit.subshape));
                found(RawHit::new(slot, distance, line.point_at(distance), hit.normal, triangle));
            }
        }
    }

    fn cast_shape(
        &self,
        shape: &Shape,
        pose: &Pose,
        direction: Vec3,
        max_distance: f32,
        _: Search,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) -> Result<()> {
        let bounds = swept(shape.bounds().transformed(pose), direction * max_distance);
        let (cast, start) = (cook(shape)?, to_parry(pose));
        let options = ShapeCastOptions::with_max_time_of_impact(max_distance);
        for Placed { slot, shape, pose, .. } in self.candidates(bounds, accepts) {
            let hit =
                query::cast_shapes(&pose, Vec3::ZERO, shape, &start, direction, &*cast, options);
            if let Some(hit) = hit.map_err(unknown)? {
                let (point, normal) = (pose * hit.witness1, pose.rotation * hit.normal1);
                found(RawHit::new(slot, hit.time_of_impact, point, normal, Some(hit.subshape1)));
            }
        }
        Ok(())
    }

    fn overlap(
        &self,
        shape: &Shape,
        pose: &Pose,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawOverlap),
    ) -> Result<()> {
        let bounds = shape.bounds().transformed(pose);
        let (probe, place) = (cook(shape)?, to_parry(pose));
        for Placed { slot, shape, pose, .. } in self.candidates(bounds, accepts) {
            if let Some(at) = query::contact(&pose, shape, &place, &*probe, 0.0).map_err(unknown)? {
                found(RawOverlap::new(slot, -at.dist, at.point1, at.normal1, Some(at.subshape1)));
            }
        }
        Ok(())
    }

    fn closest_point(
        &self,
        point: Vec3,
        max_distance: f32,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) -> Result<()> {
        let bounds = Bounds::new(point, point).grown(max_distance);
        for Placed { slot, shape, pose, .. } in self.candidates(bounds, accepts) {
            if let Some(at) = shape.project_point_with_max_dist(&pose, point, true, max_distance) {
                let distance = if at.is_inside { 0.0 } else { at.point.distance(point) };
                found(RawHit::new(slot, distance, at.point, Vec3::ZERO, Some(at.subshape)));
            }
        }
        Ok(())
    }

    fn colliders_near(&self, bounds: &Bounds, found: &mut dyn FnMut(ColliderSlot)) {
        self.candidates(*bounds, None).for_each(|collider| found(collider.slot));
    }
}
