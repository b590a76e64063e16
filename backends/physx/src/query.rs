//! Queries, which `cpp/query.cpp` runs on the scene's trees.
//!
//! PhysX brings its trees up to date under a lock of its own, so many threads may query at once.

use std::ffi::c_void;
use std::sync::Arc;

use anyphys_core::backend::{Accepts, ColliderSlot, QueryBackend, RawHit, RawOverlap, Search};
use anyphys_core::{Bounds, Error, Pose, Ray, Result, Shape};
use glam::Vec3;
use physx_sys::{PxGeometry, PxScene, PxTransform, PxVec3};

use crate::PhysXBackend;
use crate::convert::{
    finite, finite_pose, from_vector, tagged_collider, to_transform, to_vector, triangle,
};
use crate::shape::Cooked;

/// The longest sweep that PhysX takes, in metres; beyond any world's extent.
const LONGEST: f32 = 1e8;

#[repr(C)]
struct Hit {
    tag: u32,
    triangle: u32,
    /// For an overlap, its depth.
    distance: f32,
    point: PxVec3,
    normal: PxVec3,
}

impl Hit {
    #[inline]
    fn raw(&self) -> RawHit {
        let (point, normal) = (from_vector(self.point), from_vector(self.normal));
        RawHit::new(
            tagged_collider(self.tag),
            self.distance,
            point,
            normal,
            triangle(self.triangle),
        )
    }
}

#[repr(C)]
struct Sink {
    context: *mut c_void,
    accepts: Option<unsafe extern "C" fn(*mut c_void, u32) -> bool>,
    found: unsafe extern "C" fn(*mut c_void, &Hit),
}

unsafe extern "C" {
    fn anyphys_cast_ray(
        scene: *const PxScene,
        origin: &PxVec3,
        direction: &PxVec3,
        max_distance: f32,
        search: Search,
        sink: &Sink,
    );
    fn anyphys_cast_shape(
        scene: *const PxScene,
        geometry: *const PxGeometry,
        pose: &PxTransform,
        direction: &PxVec3,
        max_distance: f32,
        search: Search,
        sink: &Sink,
    );
    fn anyphys_overlap(
        scene: *const PxScene,
        geometry: *const PxGeometry,
        pose: &PxTransform,
        sink: &Sink,
    );
    fn anyphys_closest_point(scene: *const PxScene, point: &PxVec3, max_distance: f32, sink: &Sink);
    fn anyphys_colliders_near(scene: *const PxScene, min: &PxVec3, max: &PxVec3, sink: &Sink);
}

/// Runs `query` with a sink that calls `accepts` and `found`.
#[inline]
fn with_sink<F: FnMut(&Hit)>(accepts: Accepts<'_>, found: F, query: impl FnOnce(&Sink)) {
    type Context<'a, F> = (Accepts<'a>, F);

    unsafe extern "C" fn call_accepts<F>(context: *mut c_void, tag: u32) -> bool {
        // SAFETY: this is the sink's context, used by one call at a time on the querying thread.
        let (accepts, _) = unsafe { &*context.cast::<Context<'_, F>>() };
        accepts.is_none_or(|accepts| accepts(tagged_collider(tag)))
    }

    unsafe extern "C" fn call_found<F: FnMut(&Hit)>(context: *mut c_void, hit: &Hit) {
        // SAFETY: as in `call_accepts`.
        let (_, found) = unsafe { &mut *context.cast::<Context<'_, F>>() };
        found(hit);
    }

    let mut context: Context<'_, F> = (accepts, found);
    query(&Sink {
        context: (&raw mut context).cast(),
        accepts: accepts.map(|_| call_accepts::<F> as _),
        found: call_found::<F>,
    });
}

fn reach(max_distance: f32) -> Result<f32> {
    if max_distance >= 0.0 {
        Ok(max_distance.min(LONGEST))
    } else {
        Err(Error::invalid("max_distance", max_distance, "zero or more"))
    }
}

impl PhysXBackend {
    /// A query's shape, and the pose of its geometry in the world.
    fn place(&self, shape: &Shape, pose: &Pose) -> Result<(Arc<Cooked>, PxTransform)> {
        if !shape.is_convex() {
            return Err(Error::invalid("shape", shape.geometry().noun(), "convex"));
        }
        finite_pose(pose)?;
        let cooked = Cooked::of(self.sdk, shape)?;
        let transform = to_transform(&(*pose * cooked.pose()));
        Ok((cooked, transform))
    }
}

impl QueryBackend for PhysXBackend {
    fn cast_ray(
        &self,
        ray: &Ray,
        search: Search,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) {
        if !(ray.origin.is_finite() && ray.direction.is_normalized() && ray.max_distance >= 0.0) {
            return;
        }
        let (origin, direction) = (to_vector(ray.origin), to_vector(ray.direction));
        let (scene, reach) = (self.scene.raw(), ray.max_distance.min(LONGEST));
        // SAFETY: the scene is idle, and the sink outlives the call.
        let query = |sink: &Sink| unsafe {
            anyphys_cast_ray(scene, &origin, &direction, reach, search, sink);
        };
        with_sink(accepts, |hit| found(hit.raw()), query);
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
        if !direction.is_normalized() {
            return Err(Error::invalid("direction", direction, "of unit length"));
        }
        let (cooked, pose) = self.place(shape, pose)?;
        let (scene, direction, reach) =
            (self.scene.raw(), to_vector(direction), reach(max_distance)?);
        // SAFETY: the scene is idle, the geometry is convex, and it and the sink outlive the call.
        let query = |sink: &Sink| unsafe {
            anyphys_cast_shape(scene, cooked.raw(), &pose, &direction, reach, search, sink);
        };
        with_sink(accepts, |hit| found(hit.raw()), query);
        Ok(())
    }

    fn overlap(
        &self,
        shape: &Shape,
        pose: &Pose,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawOverlap),
    ) -> Result<()> {
        let (cooked, pose) = self.place(shape, pose)?;
        // SAFETY: the scene is idle, the geometry is convex, and it and the sink outlive the call.
        let query =
            |sink: &Sink| unsafe { anyphys_overlap(self.scene.raw(), cooked.raw(), &pose, sink) };
        let report = |hit: &Hit| {
            let RawHit { collider, distance, point, normal, triangle, .. } = hit.raw();
            found(RawOverlap::new(collider, distance, point, normal, triangle));
        };
        with_sink(accepts, report, query);
        Ok(())
    }

    fn closest_point(
        &self,
        point: Vec3,
        max_distance: f32,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) -> Result<()> {
        finite("point", point)?;
        let (point, reach) = (to_vector(point), reach(max_distance)?);
        // SAFETY: the scene is idle, and the sink outlives the call.
        let query =
            |sink: &Sink| unsafe { anyphys_closest_point(self.scene.raw(), &point, reach, sink) };
        with_sink(accepts, |hit| found(hit.raw()), query);
        Ok(())
    }

    fn colliders_near(&self, bounds: &Bounds, found: &mut dyn FnMut(ColliderSlot)) {
        if !bounds.min.cmple(bounds.max).all() {
            return;
        }
        let [min, max] = [bounds.min, bounds.max]
            .map(|corner| to_vector(corner.clamp(Vec3::splat(-LONGEST), Vec3::splat(LONGEST))));
        // SAFETY: the scene is idle, and the sink outlives the call.
        let query =
            |sink: &Sink| unsafe { anyphys_colliders_near(self.scene.raw(), &min, &max, sink) };
        with_sink(None, |hit| found(tagged_collider(hit.tag)), query);
    }
}
