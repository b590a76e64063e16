//! The Rust side of `cpp/body.cpp`.

use std::ptr::NonNull;

use anyphys_core::backend::BodyOptions;
use anyphys_core::{AxisLocks, BodyKind, MassProperties, Pose};
use glam::Vec3;
use oxijolt_sys::{JPH_Body, JPH_PhysicsSystem, JPH_Shape};
use smallvec::SmallVec;

use super::{Float4, Layer, RawPose, RawShape, System};

/// A live body of the one [`System`] that made it, and to which alone it may be passed.
#[derive(Debug)]
pub(crate) struct RawBody {
    pointer: NonNull<JPH_Body>,
    id: u32,
    layer: Layer,
}

// SAFETY: a body belongs to no thread.
unsafe impl Send for RawBody {}
// SAFETY: it is changed only through `&mut System`.
unsafe impl Sync for RawBody {}

/// What follows from a body's colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Traits {
    pub(crate) user_data: u64,
    pub(crate) layer: Layer,
    pub(crate) friction: f32,
    pub(crate) restitution: f32,
}

/// What only dynamic bodies have.
#[repr(C)]
pub(crate) struct Dynamics {
    mass: f32,
    moments: Vec3,
    inertia_frame: Float4,
    gravity_scale: f32,
    max_linear_speed: f32,
    max_angular_speed: f32,
    free_axes: u8,
    gyroscopic: bool,
    ccd: bool,
    can_sleep: bool,
}

impl Dynamics {
    pub(crate) fn new(mass: &MassProperties, options: &BodyOptions) -> Self {
        Self {
            mass: mass.mass,
            moments: mass.inertia.moments,
            inertia_frame: mass.inertia.frame.to_array(),
            gravity_scale: options.gravity_scale,
            max_linear_speed: options.max_linear_speed,
            max_angular_speed: options.max_angular_speed,
            // `EAllowedDOFs` has its bits in the same order.
            free_axes: AxisLocks::all().difference(options.locks).bits(),
            gyroscopic: options.gyroscopic,
            ccd: options.ccd,
            can_sleep: options.can_sleep,
        }
    }
}

type World = *mut JPH_PhysicsSystem;
type BodyID = u32;
type Body = NonNull<JPH_Body>;

unsafe extern "C" {
    fn anyphys_jolt_create_body(
        world: World,
        id: u32,
        motion_type: u32,
        shape: *const JPH_Shape,
        pose: &RawPose,
        traits: &Traits,
    ) -> Option<Body>;
    fn anyphys_jolt_expect_ids(world: World, ids: *const BodyID, count: u32);
    fn anyphys_jolt_shape_changed(world: World, body: Body);
    fn anyphys_jolt_add_bodies(world: World, ids: *mut BodyID, count: u32);
    fn anyphys_jolt_remove_bodies(world: World, ids: *mut BodyID, count: u32);
    fn anyphys_jolt_destroy_body(world: World, body: Body);
    fn anyphys_jolt_set_dynamics(world: World, body: Body, dynamics: &Dynamics);
    fn anyphys_jolt_set_traits(world: World, body: Body, traits: &Traits);
    fn anyphys_jolt_set_shape(world: World, body: Body, shape: *const JPH_Shape, moved: &mut Vec3);
    fn anyphys_jolt_set_pose(world: World, body: Body, pose: &RawPose);
    fn anyphys_jolt_get_pose(body: *const JPH_Body, pose: &mut RawPose);
    fn anyphys_jolt_set_velocity(world: World, body: Body, linear: &Vec3, angular: &Vec3);
    fn anyphys_jolt_add_load(body: Body, force: &Vec3, torque: &Vec3);
    fn anyphys_jolt_set_awake(world: World, body: Body, awake: bool);
}

impl RawBody {
    /// The body, for raw calls.
    pub(crate) fn as_ptr(&self) -> *mut JPH_Body {
        self.pointer.as_ptr()
    }

    /// Its `JPH_BodyID`.
    pub(crate) fn id(&self) -> u32 {
        self.id
    }
}

fn ids_of<'a>(bodies: impl Iterator<Item = &'a RawBody>) -> SmallVec<[u32; 8]> {
    bodies.map(RawBody::id).collect()
}

impl System {
    /// A body at rest that must go on to [`add_bodies`](Self::add_bodies) or
    /// [`abandon_body`](Self::abandon_body); `None` when the world is full.
    pub(crate) fn create_body(
        &mut self,
        kind: BodyKind,
        shape: &RawShape,
        pose: &Pose,
        traits: &Traits,
    ) -> Option<RawBody> {
        let motion_type = match kind {
            BodyKind::Fixed => 0,
            BodyKind::Kinematic => 1,
            BodyKind::Dynamic => 2,
        };
        let (id, pose) = (self.ids.take(), pose.into());
        // SAFETY: the world is held exclusively, Jolt checks the id, and it retains the shape.
        let pointer = unsafe {
            anyphys_jolt_create_body(self.as_ptr(), id, motion_type, shape.as_ptr(), &pose, traits)
        };
        if pointer.is_none() {
            self.ids.put_back(id);
        }
        Some(RawBody { pointer: pointer?, id, layer: traits.layer })
    }

    /// Lets Jolt find these ids without a search, if bodies are created with them in this order.
    pub(crate) fn expect_ids(&mut self, ids: &[u32]) {
        // SAFETY: the world is held exclusively, and ids that are not free are passed over.
        unsafe { anyphys_jolt_expect_ids(self.as_ptr(), ids.as_ptr(), ids.len() as u32) }
    }

    /// Undoes the latest [`create_body`](Self::create_body) that is not yet undone.
    pub(crate) fn abandon_body(&mut self, body: RawBody) {
        // SAFETY: the body is consumed, and was never in the broad phase.
        unsafe { anyphys_jolt_destroy_body(self.as_ptr(), body.pointer) };
        self.ids.put_back(body.id);
    }

    /// Puts new bodies into the broad phase, asleep.
    pub(crate) fn add_bodies<'a>(&mut self, bodies: impl Iterator<Item = &'a RawBody>) {
        let mut ids = ids_of(bodies);
        if !ids.is_empty() {
            self.prepare_to_add(ids.len() as u32);
            // SAFETY: the world is held exclusively, and the ids are those of live, new bodies.
            super::with_stack(|| unsafe {
                anyphys_jolt_add_bodies(self.as_ptr(), ids.as_mut_ptr(), ids.len() as u32)
            });
        }
    }

    /// Removes and destroys added bodies that no constraint refers to.
    pub(crate) fn destroy_bodies(&mut self, bodies: SmallVec<[RawBody; 1]>) {
        let mut ids = ids_of(bodies.iter());
        if !ids.is_empty() {
            // SAFETY: each body is owned, so it is live and listed once.
            unsafe { anyphys_jolt_remove_bodies(self.as_ptr(), ids.as_mut_ptr(), ids.len() as u32) }
        }
        for body in bodies {
            // SAFETY: the body is consumed, and has left the broad phase.
            unsafe { anyphys_jolt_destroy_body(self.as_ptr(), body.pointer) };
            self.ids.release(body.id);
        }
    }

    /// Does nothing unless the body is dynamic.
    pub(crate) fn set_dynamics(&mut self, body: &RawBody, dynamics: &Dynamics) {
        // SAFETY: the body is live, and its world is held exclusively.
        unsafe { anyphys_jolt_set_dynamics(self.as_ptr(), body.pointer, dynamics) }
    }

    /// Also makes the next step filter the body's contacts anew.
    pub(crate) fn set_traits(&mut self, body: &mut RawBody, traits: &Traits) {
        if body.layer != traits.layer {
            self.prepare_to_add(1);
            body.layer = traits.layer;
        }
        // SAFETY: the body is live, and its world is held exclusively.
        unsafe { anyphys_jolt_set_traits(self.as_ptr(), body.pointer, traits) }
    }

    /// Keeps the body's origin, and returns how far its centre of mass moved in its own frame.
    pub(crate) fn set_shape(&mut self, body: &RawBody, shape: &RawShape) -> Vec3 {
        let mut moved = Vec3::ZERO;
        // SAFETY: the body is live, its world is held exclusively, and it retains the shape.
        unsafe { anyphys_jolt_set_shape(self.as_ptr(), body.pointer, shape.as_ptr(), &mut moved) };
        moved
    }

    /// Call after changing the body's open compound.
    pub(crate) fn shape_changed(&mut self, body: &RawBody) {
        // SAFETY: the body is live, and its world is held exclusively.
        unsafe { anyphys_jolt_shape_changed(self.as_ptr(), body.pointer) }
    }

    pub(crate) fn pose(&self, body: &RawBody) -> Pose {
        let mut pose = RawPose::default();
        // SAFETY: the body is live, and nothing changes it while its world is borrowed.
        unsafe { anyphys_jolt_get_pose(body.as_ptr(), &mut pose) };
        pose.into()
    }

    /// Wakes nothing.
    pub(crate) fn set_pose(&mut self, body: &RawBody, pose: &Pose) {
        // SAFETY: the body is live, and its world is held exclusively.
        unsafe { anyphys_jolt_set_pose(self.as_ptr(), body.pointer, &pose.into()) }
    }

    /// A kinematic body is active for just as long as it has a velocity.
    pub(crate) fn set_velocity(&mut self, body: &RawBody, linear: Vec3, angular: Vec3) {
        // SAFETY: the body is live and added, and its world is held exclusively.
        unsafe { anyphys_jolt_set_velocity(self.as_ptr(), body.pointer, &linear, &angular) }
    }

    /// Does nothing unless the body is dynamic and awake.
    pub(crate) fn add_load(&mut self, body: &RawBody, force: Vec3, torque: Vec3) {
        // SAFETY: the body is live, and its world is held exclusively.
        unsafe { anyphys_jolt_add_load(body.pointer, &force, &torque) }
    }

    /// Does nothing unless the body is dynamic.
    pub(crate) fn set_awake(&mut self, body: &RawBody, awake: bool) {
        // SAFETY: the body is live and added, and its world is held exclusively.
        unsafe { anyphys_jolt_set_awake(self.as_ptr(), body.pointer, awake) }
    }
}
