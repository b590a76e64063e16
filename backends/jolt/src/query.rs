//! Queries.

use anyphys_core::backend::{
    Accepts, BodySlot, ColliderSlot, QueryBackend, RawHit, RawOverlap, Search,
};
use anyphys_core::{Bounds, Error, Pose, Ray, Result, Shape};
use glam::Vec3;

use crate::raw::{self, Hit, Layer, Part, Query, RawShape, with_stack};
use crate::{JoltBackend, shape};

impl JoltBackend {
    /// Runs a query, turning Jolt's parts into colliders.
    fn query(
        &self,
        accepts: Accepts<'_>,
        mut found: impl FnMut(ColliderSlot, &Hit),
        run: impl FnOnce(Query<'_>),
    ) {
        let accepts = accepts
            .map(|accepts| move |part: &Part| self.tables.collider_at(part).is_some_and(accepts));
        let found = |hit: &Hit| {
            if let Some(collider) = self.tables.collider_at(&hit.part) {
                found(collider, hit);
            }
        };
        run(Query::new(&mut (accepts, found)));
    }
}

fn as_hits(found: &mut dyn FnMut(RawHit)) -> impl FnMut(ColliderSlot, &Hit) {
    |collider, hit| {
        let triangle = raw::triangle(hit.triangle);
        found(RawHit::new(collider, hit.distance, hit.point, hit.normal, triangle));
    }
}

fn convex(shape: &Shape) -> Result<RawShape> {
    if !shape.is_convex() {
        return Err(Error::invalid("shape", shape.geometry().noun(), "convex"));
    }
    shape::cooked(shape)
}

impl QueryBackend for JoltBackend {
    fn cast_ray(
        &self,
        ray: &Ray,
        search: Search,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) {
        self.query(accepts, as_hits(found), |query| self.system.cast_ray(ray, search, query));
    }

    fn cast_shape(
        &self,
        shape: &Shape,
        pose: &Pose,
        direction: Vec3,
        max_distance: f32,
        search: Search,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) -> Result<()> {
        let shape = convex(shape)?;
        self.query(accepts, as_hits(found), |query| {
            // SAFETY: `convex` lets only such shapes through.
            with_stack(|| unsafe {
                self.system.cast_shape(&shape, pose, direction, max_distance, search, query)
            });
        });
        Ok(())
    }

    fn overlap(
        &self,
        shape: &Shape,
        pose: &Pose,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawOverlap),
    ) -> Result<()> {
        let shape = convex(shape)?;
        let found = |collider, hit: &Hit| {
            let triangle = raw::triangle(hit.triangle);
            found(RawOverlap::new(collider, hit.distance, hit.point, hit.normal, triangle));
        };
        self.query(accepts, found, |query| with_stack(|| self.system.overlap(&shape, pose, query)));
        Ok(())
    }

    fn closest_point(
        &self,
        point: Vec3,
        max_distance: f32,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) -> Result<()> {
        self.query(accepts, as_hits(found), |query| {
            with_stack(|| self.system.closest_point(point, max_distance, query));
        });
        Ok(())
    }

    fn colliders_near(&self, bounds: &Bounds, found: &mut dyn FnMut(ColliderSlot)) {
        let found = |collider, _: &Hit| found(collider);
        self.query(None, found, |query| self.system.colliders_near(bounds, None, None, query));
    }

    fn movable_colliders_near(
        &self,
        bounds: &Bounds,
        except: Option<BodySlot>,
        found: &mut dyn FnMut(ColliderSlot),
    ) {
        let found = |collider, _: &Hit| found(collider);
        let except = except.and_then(|slot| Some(&self.tables.bodies.get(slot)?.raw));
        self.query(None, found, |query| {
            self.system.colliders_near(bounds, Some(Layer::Moving), except, query)
        });
    }
}
