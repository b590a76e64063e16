//! The scene, which `cpp/scene.cpp` wraps with its callbacks.

use std::ffi::c_void;
use std::ptr::{NonNull, null_mut};

use anyphys_core::backend::{Pool, Workers};
use anyphys_core::{PhysXSolver, Result, WorldDesc};
use glam::Vec3;
use physx_sys::{self as px, PxActor, PxBaseTask, PxPhysics, PxScene, PxVec3};
use smallvec::SmallVec;

use crate::actor::Actor;
use crate::contacts::Hooks;
use crate::convert::to_vector;
use crate::sdk::Sdk;
use crate::{failure, material};

#[repr(C)]
struct SceneSettings {
    gravity: PxVec3,
    bounce_threshold: f32,
    uses_tgs: bool,
}

#[repr(C)]
struct Helpers<'a> {
    pool: Option<&'a Pool>,
    count: u32,
    spawn: extern "C" fn(&Pool, Task),
}

/// A task of a step that is ready to run.
#[repr(transparent)]
struct Task(*mut PxBaseTask);

// SAFETY: PhysX's tasks run on any thread.
unsafe impl Send for Task {}

extern "C" fn spawn(pool: &Pool, task: Task) {
    // SAFETY: the task runs once, and its step waits for it.
    pool.spawn(move || unsafe { anyphys_run_task(task) });
}

#[expect(improper_ctypes, reason = "the C++ is compiled against these very types")]
unsafe extern "C" {
    fn anyphys_run_task(task: Task);
    fn anyphys_scene_create(
        physics: *mut PxPhysics,
        settings: *const SceneSettings,
        created: *mut *mut PxScene,
    ) -> *mut c_void;
    fn anyphys_scene_release(scene: *mut c_void);
    fn anyphys_scene_start_step(
        scene: *mut c_void,
        dt: f32,
        helpers: &Helpers<'_>,
        hooks: &Hooks<'_>,
    ) -> bool;
    fn anyphys_scene_finish_step(scene: *mut c_void) -> bool;
}

/// A scene that is never left in the middle of a step.
pub(crate) struct Scene {
    wrapper: NonNull<c_void>,
    raw: *mut PxScene,
    workers: Workers,
    threads: usize,
}

impl Scene {
    pub(crate) fn new(sdk: &Sdk, desc: &WorldDesc) -> Result<Self> {
        let settings = SceneSettings {
            gravity: to_vector(desc.gravity),
            bounce_threshold: desc.bounce_threshold,
            uses_tgs: desc.physx.solver != PhysXSolver::Pgs,
        };
        let mut raw = null_mut();
        let _table = material::lock_table();
        // SAFETY: the factory lives for ever.
        let wrapper = unsafe { anyphys_scene_create(sdk.physics(), &settings, &mut raw) };
        let wrapper = NonNull::new(wrapper).ok_or_else(|| failure("it could not make a scene"))?;
        Ok(Self { wrapper, raw, workers: Workers::default(), threads: desc.thread_count() })
    }

    /// The scene itself. Write through it only while holding the backend mutably.
    #[inline]
    pub(crate) fn raw(&self) -> *mut PxScene {
        self.raw
    }

    pub(crate) fn set_gravity(&mut self, gravity: Vec3) {
        // SAFETY: the scene is alive and idle.
        unsafe { px::PxScene_setGravity_mut(self.raw, &to_vector(gravity)) };
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        // SAFETY: the scene is alive and idle.
        unsafe { px::PxScene_shiftOrigin_mut(self.raw, &to_vector(offset)) };
    }

    /// Adds actors that are in no scene and are no links: all, or none.
    pub(crate) fn add<'a>(&mut self, actors: impl Iterator<Item = &'a Actor>) -> Result<()> {
        let actors: SmallVec<[*mut PxActor; 8]> = actors.map(|actor| actor.raw().cast()).collect();
        // SAFETY: all are alive, and the scene is idle.
        let added =
            unsafe { px::PxScene_addActors_mut(self.raw, actors.as_ptr(), actors.len() as u32) };
        if added { Ok(()) } else { Err(failure("it refused a body; the log says why")) }
    }

    /// Takes an actor out, if it is in, and wakes nothing.
    pub(crate) fn remove(&mut self, actor: &Actor) {
        // SAFETY: both are alive, and the scene is idle.
        unsafe {
            if px::PxActor_getScene(actor.raw().cast()) == self.raw {
                px::PxScene_removeActor_mut(self.raw, actor.raw().cast(), false);
            }
        }
    }

    /// Returns whether contacts were left out.
    pub(crate) fn step(&mut self, dt: f32, in_parallel: bool, hooks: &Hooks<'_>) -> Result<bool> {
        let scene = self.wrapper.as_ptr();
        let pool = (in_parallel && self.threads > 1).then(|| self.workers.pool(self.threads));
        let pool = pool.as_ref().and_then(Option::as_deref);
        let helpers = Helpers { pool, count: pool.map_or(0, |pool| pool.threads() as u32), spawn };
        let table = material::lock_table();
        // SAFETY: the scene is idle, and the step is finished below, while the pool and `hooks` live.
        let started = unsafe { anyphys_scene_start_step(scene, dt, &helpers, hooks) };
        drop(table);
        if !started {
            return Err(failure("it refused the step; the log says why"));
        }
        // SAFETY: a step was started.
        Ok(unsafe { anyphys_scene_finish_step(scene) })
    }

    /// The `userData` of each dynamic body and link that is awake. Call it right after a step,
    /// before any actor is released.
    pub(crate) fn awake_actors(&mut self) -> impl Iterator<Item = *mut c_void> {
        let mut count = 0;
        // SAFETY: the scene is alive and idle.
        let first = unsafe { px::PxScene_getActiveActors_mut(self.raw, &mut count) };
        (0..count as usize).map(move |index| {
            // SAFETY: the list has `count` actors, which live while the scene is borrowed.
            unsafe {
                let actor: *mut PxActor = *first.add(index);
                (*actor).userData
            }
        })
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        // SAFETY: the scene is idle. Its actors leave it and stay alive.
        unsafe { anyphys_scene_release(self.wrapper.as_ptr()) };
    }
}
