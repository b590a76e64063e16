//! The Rust side of `cpp/step.cpp`.

use std::ffi::c_void;
use std::{ptr, slice};

use anyphys_core::{Result, WorldDesc};
use glam::Vec3;
use oxijolt_sys::JPH_PhysicsSystem;

use super::jobs::Helpers;
use super::{Float4, Part, RawPose, System, with_stack};
use crate::failure;

/// How deep resting bodies may overlap, in metres. At Jolt's 2 cm, stacks sink visibly.
const PENETRATION_SLOP: f32 = 0.001;

/// What a step asks about contacts, from its worker threads. No method may panic.
pub(crate) trait Rules: Sync {
    /// Whether two parts may touch.
    fn allows(&self, first: &Part, second: &Part) -> bool;
    /// How to solve a contact, or `None` to let it through.
    fn respond(&self, probe: &Probe) -> Option<Response>;
    /// The friction between a soft body with the coefficient `own` and a collider.
    fn soft_friction(&self, own: f32, collider: &Part) -> f32;
    /// Whether a screen drops a contact.
    fn drops(&self, touch: &Touch) -> bool;
}

/// The deepest point of a contact.
#[repr(C)]
pub(crate) struct Touch {
    pub(crate) parts: [Part; 2],
    pub(crate) points: [Vec3; 2],
    pub(crate) normal: Vec3,
    pub(crate) centers: [Vec3; 2],
    pub(crate) radii: [f32; 2],
    pub(crate) dynamic: [bool; 2],
}

#[repr(C)]
pub(crate) struct Probe {
    pub(crate) parts: [Part; 2],
    pub(crate) rotations: [Float4; 2],
    pub(crate) normal: Vec3,
    pub(crate) separation: f32,
    pub(crate) approach: f32,
    /// The first body's less the second's at the contact, before this step's gravity and loads.
    pub(crate) earlier_velocity: Vec3,
}

#[repr(C)]
pub(crate) struct Response {
    pub(crate) friction: f32,
    pub(crate) restitution: f32,
    pub(crate) surface_velocity: Vec3,
    pub(crate) report: bool,
}

#[repr(C)]
pub(crate) struct Motion {
    pub(crate) slot: u32,
    pub(crate) pose: RawPose,
    pub(crate) linear_velocity: Vec3,
    pub(crate) angular_velocity: Vec3,
    pub(crate) sleeping: bool,
}

#[repr(C)]
pub(crate) struct Point {
    pub(crate) position: Vec3,
    pub(crate) separation: f32,
    pub(crate) impulse: f32,
}

#[repr(C)]
pub(crate) struct Manifold {
    pub(crate) parts: [Part; 2],
    pub(crate) triangles: [u32; 2],
    pub(crate) normal: Vec3,
    point_count: u32,
    points: [Point; 4],
}

impl Manifold {
    pub(crate) fn points(&self) -> &[Point] {
        &self.points[..self.point_count as usize]
    }
}

/// What a step did.
pub(crate) struct Outcome<'a> {
    pub(crate) motions: &'a [Motion],
    pub(crate) manifolds: &'a [&'a Manifold],
    pub(crate) contacts_dropped: bool,
}

/// The extra work that some body of the world needs.
#[repr(C)]
pub(crate) struct Needs {
    /// Without it, [`Rules::respond`] is never asked.
    pub(crate) listener: bool,
    /// Whether any body has CCD.
    pub(crate) sweeps: bool,
}

#[repr(C)]
struct Settings {
    velocity_iterations: u32,
    position_iterations: u32,
    bounce_threshold: f32,
    penetration_slop: f32,
    corrects: bool,
    warm_start: bool,
    can_sleep: bool,
}

/// Each function takes the context first.
#[repr(C)]
struct RawRules {
    context: *const c_void,
    allows: unsafe extern "C" fn(*const c_void, &Part, &Part) -> bool,
    /// False when the contact is let through.
    respond: unsafe extern "C" fn(*const c_void, &Probe, *mut Response) -> bool,
    soft_friction: unsafe extern "C" fn(*const c_void, f32, &Part) -> f32,
    drops: unsafe extern "C" fn(*const c_void, &Touch) -> bool,
}

#[repr(C)]
struct RawOutcome {
    motions: *const Motion,
    manifolds: *const *const Manifold,
    motion_count: u32,
    manifold_count: u32,
    contacts_dropped: bool,
}

#[expect(improper_ctypes, reason = "the C++ is compiled against these very types")]
unsafe extern "C" {
    fn anyphys_jolt_prepare_to_restore(stepper: *mut c_void) -> bool;
    fn anyphys_jolt_create_stepper(system: *mut JPH_PhysicsSystem, with: &Settings) -> *mut c_void;
    fn anyphys_jolt_destroy_stepper(stepper: *mut c_void);
    fn anyphys_jolt_step(
        stepper: *mut c_void,
        dt: f32,
        helpers: &Helpers<'_>,
        rules: &RawRules,
        needs: &Needs,
        outcome: &mut RawOutcome,
    ) -> bool;
}

/// The listeners of a world, and the lists that they fill.
pub(super) struct Stepper(*mut c_void);

impl Stepper {
    /// Also applies the solver's settings.
    ///
    /// # Safety
    /// `system` must be alive now and in every step.
    pub(super) unsafe fn new(system: *mut JPH_PhysicsSystem, desc: &WorldDesc) -> Self {
        let settings = Settings {
            velocity_iterations: desc.jolt.velocity_iterations.unwrap_or(10),
            position_iterations: desc.jolt.position_iterations.unwrap_or(2),
            bounce_threshold: desc.bounce_threshold,
            penetration_slop: PENETRATION_SLOP,
            corrects: desc.corrections,
            warm_start: desc.jolt.warm_start.unwrap_or(true),
            can_sleep: desc.can_sleep,
        };
        // SAFETY: the caller vouches for the system.
        Self(unsafe { anyphys_jolt_create_stepper(system, &settings) })
    }
}

impl Drop for Stepper {
    fn drop(&mut self) {
        // SAFETY: it is owned, and is known to the system only during a step.
        unsafe { anyphys_jolt_destroy_stepper(self.0) }
    }
}

impl System {
    /// Makes room for the contacts of any earlier state.
    pub(crate) fn prepare_to_restore(&mut self) -> Result<()> {
        // SAFETY: the world is held exclusively.
        let is_ready = unsafe { anyphys_jolt_prepare_to_restore(self.stepper.0) };
        is_ready.then_some(()).ok_or_else(|| failure("there is no memory for its contacts"))
    }

    /// Advances by `dt`.
    pub(crate) fn step<R: Rules>(
        &mut self,
        dt: f32,
        rules: &R,
        needs: &Needs,
    ) -> Result<Outcome<'_>> {
        unsafe extern "C" fn allows<R: Rules>(
            rules: *const c_void,
            first: &Part,
            second: &Part,
        ) -> bool {
            // SAFETY: the context is the `R` of this step.
            unsafe { &*rules.cast::<R>() }.allows(first, second)
        }
        unsafe extern "C" fn respond<R: Rules>(
            rules: *const c_void,
            to: &Probe,
            out: *mut Response,
        ) -> bool {
            // SAFETY: the context is the `R` of this step, and C++ passes room for one response.
            unsafe {
                (*rules.cast::<R>()).respond(to).map(|response| out.write(response)).is_some()
            }
        }
        unsafe extern "C" fn soft_friction<R: Rules>(
            rules: *const c_void,
            own: f32,
            collider: &Part,
        ) -> f32 {
            // SAFETY: the context is the `R` of this step.
            unsafe { &*rules.cast::<R>() }.soft_friction(own, collider)
        }
        unsafe extern "C" fn drops<R: Rules>(rules: *const c_void, touch: &Touch) -> bool {
            // SAFETY: the context is the `R` of this step.
            unsafe { &*rules.cast::<R>() }.drops(touch)
        }

        // Finding pairs in a lopsided tree takes time with the square of its additions.
        if self.unbalanced > 128.max(self.body_count() / 64) {
            self.rebuild_broad_phase();
        }
        self.unbalanced = 0;

        let rules = RawRules {
            context: ptr::from_ref(rules).cast(),
            allows: allows::<R>,
            respond: respond::<R>,
            soft_friction: soft_friction::<R>,
            drops: drops::<R>,
        };
        let mut outcome = RawOutcome {
            motions: ptr::null(),
            manifolds: ptr::null(),
            motion_count: 0,
            manifold_count: 0,
            contacts_dropped: false,
        };
        let stepper = self.stepper.0;
        let stepped = self.jobs.run(self.is_worth_threads(), |helpers| {
            // SAFETY: the world is held exclusively, and the rules are `Sync` and outlive the call.
            with_stack(|| unsafe {
                anyphys_jolt_step(stepper, dt, helpers, &rules, needs, &mut outcome)
            })
        });
        if !stepped {
            return Err(failure("there is no memory for a step"));
        }
        // SAFETY: the stepper keeps both lists until the next step, which the borrow holds off.
        Ok(unsafe {
            Outcome {
                motions: list(outcome.motions, outcome.motion_count),
                manifolds: list(outcome.manifolds.cast(), outcome.manifold_count),
                contacts_dropped: outcome.contacts_dropped,
            }
        })
    }
}

/// # Safety
/// Unless `count` is zero, `start` must point to that many values that last for `'a`.
unsafe fn list<'a, T>(start: *const T, count: u32) -> &'a [T] {
    // SAFETY: the caller vouches for it.
    if count == 0 { &[] } else { unsafe { slice::from_raw_parts(start, count as usize) } }
}
