//! The Rust side of `cpp/query.cpp` and `cpp/ray.cpp`.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;

use anyphys_core::backend::Search;
use anyphys_core::{Bounds, Pose, Ray};
use glam::Vec3;
use oxijolt_sys::{JPH_Body, JPH_PhysicsSystem, JPH_Shape};

use super::{Layer, Part, RawBody, RawPose, RawShape, System};

#[repr(C)]
pub(crate) struct Hit {
    pub(crate) part: Part,
    pub(crate) triangle: u32,
    /// For an overlap, its depth.
    pub(crate) distance: f32,
    pub(crate) point: Vec3,
    pub(crate) normal: Vec3,
}

/// Who a query asks and tells. Both closures run on the caller's thread, and must not panic.
#[repr(C)]
pub(crate) struct Query<'a> {
    context: *mut c_void,
    accepts: Option<unsafe extern "C" fn(*mut c_void, &Part) -> bool>,
    found: unsafe extern "C" fn(*mut c_void, &Hit),
    closures: PhantomData<&'a mut ()>,
}

impl<'a> Query<'a> {
    /// Without the first closure, all parts are accepted.
    pub(crate) fn new<A, F>(closures: &'a mut (Option<A>, F)) -> Self
    where
        A: Fn(&Part) -> bool,
        F: FnMut(&Hit),
    {
        unsafe extern "C" fn accepts<A: Fn(&Part) -> bool, F>(
            context: *mut c_void,
            part: &Part,
        ) -> bool {
            // SAFETY: it is the pair that the query borrows, and calls never overlap.
            let (accepts, _) = unsafe { &*context.cast::<(Option<A>, F)>() };
            accepts.as_ref().is_none_or(|accepts| accepts(part))
        }
        unsafe extern "C" fn found<A, F: FnMut(&Hit)>(context: *mut c_void, hit: &Hit) {
            // SAFETY: it is the pair that the query borrows, and calls never overlap.
            let (_, found) = unsafe { &mut *context.cast::<(Option<A>, F)>() };
            found(hit);
        }

        Self {
            accepts: closures.0.is_some().then_some(accepts::<A, F>),
            found: found::<A, F>,
            context: ptr::from_mut(closures).cast(),
            closures: PhantomData,
        }
    }
}

type World = *const JPH_PhysicsSystem;

unsafe extern "C" {
    fn anyphys_jolt_cast_ray(
        world: World,
        origin: &Vec3,
        direction: &Vec3,
        max_distance: f32,
        search: Search,
        query: &Query<'_>,
    );
    fn anyphys_jolt_cast_shape(
        world: World,
        shape: *const JPH_Shape,
        pose: &RawPose,
        direction: &Vec3,
        max_distance: f32,
        search: Search,
        query: &Query<'_>,
    );
    fn anyphys_jolt_overlap(
        world: World,
        shape: *const JPH_Shape,
        pose: &RawPose,
        query: &Query<'_>,
    );
    fn anyphys_jolt_closest_point(world: World, point: &Vec3, max_distance: f32, query: &Query<'_>);
    fn anyphys_jolt_colliders_near(
        world: World,
        low: &Vec3,
        high: &Vec3,
        layer: u32,
        except: *const JPH_Body,
        query: &Query<'_>,
    );
}

impl System {
    pub(crate) fn cast_ray(&self, ray: &Ray, search: Search, query: Query<'_>) {
        let Ray { origin, direction, max_distance } = ray;
        // SAFETY: nothing changes the world while it is borrowed.
        unsafe {
            anyphys_jolt_cast_ray(self.as_ptr(), origin, direction, *max_distance, search, &query);
        }
    }

    /// # Safety
    /// `shape` must be one of Jolt's convex shapes.
    pub(crate) unsafe fn cast_shape(
        &self,
        shape: &RawShape,
        pose: &Pose,
        direction: Vec3,
        max_distance: f32,
        search: Search,
        query: Query<'_>,
    ) {
        // SAFETY: nothing changes the world while it is borrowed, and the shape is live and convex.
        unsafe {
            anyphys_jolt_cast_shape(
                self.as_ptr(),
                shape.as_ptr(),
                &pose.into(),
                &direction,
                max_distance,
                search,
                &query,
            );
        }
    }

    pub(crate) fn overlap(&self, shape: &RawShape, pose: &Pose, query: Query<'_>) {
        // SAFETY: nothing changes the world while it is borrowed, and the shape is live.
        unsafe { anyphys_jolt_overlap(self.as_ptr(), shape.as_ptr(), &pose.into(), &query) }
    }

    pub(crate) fn closest_point(&self, point: Vec3, max_distance: f32, query: Query<'_>) {
        // SAFETY: nothing changes the world while it is borrowed.
        unsafe { anyphys_jolt_closest_point(self.as_ptr(), &point, max_distance, &query) }
    }

    /// Only the `part` of these hits has a meaning.
    pub(crate) fn colliders_near(
        &self,
        bounds: &Bounds,
        only: Option<Layer>,
        except: Option<&RawBody>,
        query: Query<'_>,
    ) {
        let (layer, except) = (
            only.map_or(u32::MAX, |layer| layer as u32),
            except.map_or(ptr::null_mut(), RawBody::as_ptr),
        );
        // SAFETY: nothing changes the world while it is borrowed.
        unsafe {
            anyphys_jolt_colliders_near(
                self.as_ptr(),
                &bounds.min,
                &bounds.max,
                layer,
                except,
                &query,
            )
        }
    }
}
