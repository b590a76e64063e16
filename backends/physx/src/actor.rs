//! Safe calls on one rigid actor. Each does nothing on a class of actor that lacks it.

use std::ptr::{NonNull, null_mut};

use anyphys_core::backend::{BodyOptions, BodySlot};
use anyphys_core::{AxisLocks, BodyKind, Pose, Result};
use glam::Vec3;
use physx_sys::{
    self as px, PxActorFlag, PxArticulationLink, PxForceMode, PxRigidActor, PxRigidBody,
    PxRigidBodyFlag, PxRigidDynamic, PxRigidDynamicLockFlags,
};

use crate::convert::{from_transform, from_vector, to_transform, to_vector, user_data};
use crate::sdk::Sdk;
use crate::{Settings, failure};

/// How fast overlapping bodies may be pushed apart, in m/s. PhysX's default has no limit. TGS
/// also carries loads by this push, so below 3 m/s a heavy body sinks into a light one.
const MAX_DEPENETRATION_SPEED: f32 = 4.0;

/// The kinetic energy per kilogram below which a body may sleep: PhysX's default.
pub(crate) const SLEEP_THRESHOLD: f32 = 0.005;

/// Which of PhysX's classes an actor is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Static,
    Kinematic,
    Dynamic,
    /// Owned and released by its articulation.
    Link,
}

/// A live actor of an idle scene, or of none: what every `SAFETY` comment here relies on.
pub(crate) struct Actor {
    raw: NonNull<PxRigidActor>,
    class: Class,
}

impl Actor {
    pub(crate) fn new(sdk: &Sdk, slot: BodySlot, kind: BodyKind, pose: &Pose) -> Result<Self> {
        let (physics, pose) = (sdk.physics(), to_transform(pose));
        // SAFETY: the factory lives for ever.
        let (raw, class) = unsafe {
            let dynamic = || px::PxPhysics_createRigidDynamic_mut(physics, &pose).cast();
            match kind {
                BodyKind::Fixed => {
                    (px::PxPhysics_createRigidStatic_mut(physics, &pose).cast(), Class::Static)
                }
                BodyKind::Kinematic => (dynamic(), Class::Kinematic),
                BodyKind::Dynamic => (dynamic(), Class::Dynamic),
            }
        };
        let raw = NonNull::new(raw).ok_or_else(|| failure("it could not make a body"))?;
        Ok(Self { raw, class }.prepared(slot))
    }

    /// # Safety
    /// `link` must be alive for as long as the result is used.
    pub(crate) unsafe fn of_link(link: NonNull<PxArticulationLink>, slot: BodySlot) -> Self {
        Self { raw: link.cast(), class: Class::Link }.prepared(slot)
    }

    fn prepared(self, slot: BodySlot) -> Self {
        // SAFETY: the actor is alive, and each call suits its class.
        unsafe {
            (*self.raw()).userData = user_data(slot.0);
            if self.class == Class::Kinematic {
                let kinematic = PxRigidBodyFlag::Kinematic;
                px::PxRigidBody_setRigidBodyFlag_mut(self.raw().cast(), kinematic, true);
            }
            if let Some(body) = self.simulated() {
                px::PxRigidBody_setLinearDamping_mut(body, 0.0);
                px::PxRigidBody_setAngularDamping_mut(body, 0.0);
                px::PxRigidBody_setMaxDepenetrationVelocity_mut(body, MAX_DEPENETRATION_SPEED);
            }
        }
        self
    }

    #[inline]
    pub(crate) fn raw(&self) -> *mut PxRigidActor {
        self.raw.as_ptr()
    }

    #[inline]
    pub(crate) fn class(&self) -> Class {
        self.class
    }

    /// The [`tag`](crate::convert::tag) of its body.
    pub(crate) fn tag(&self) -> u32 {
        // SAFETY: the actor is alive.
        unsafe { (*self.raw()).userData.addr() as u32 }
    }

    pub(crate) fn shape_count(&self) -> usize {
        // SAFETY: the actor is alive.
        unsafe { px::PxRigidActor_getNbShapes(self.raw()) as usize }
    }

    /// The actor, if forces move it.
    #[inline]
    pub(crate) fn simulated(&self) -> Option<*mut PxRigidBody> {
        matches!(self.class, Class::Dynamic | Class::Link).then(|| self.raw().cast())
    }

    #[inline]
    fn dynamic(&self) -> Option<*mut PxRigidDynamic> {
        (self.class == Class::Dynamic).then(|| self.raw().cast())
    }

    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        // SAFETY: the actor is alive.
        from_transform(unsafe { px::PxRigidActor_getGlobalPose(self.raw()) })
    }

    /// The linear and angular velocity of a simulated actor.
    #[inline]
    pub(crate) fn velocity(&self) -> (Vec3, Vec3) {
        let Some(body) = self.simulated() else { return (Vec3::ZERO, Vec3::ZERO) };
        // SAFETY: the actor is a live rigid body.
        unsafe {
            let linear = px::PxRigidBody_getLinearVelocity(body);
            (from_vector(linear), from_vector(px::PxRigidBody_getAngularVelocity(body)))
        }
    }

    pub(crate) fn set_pose(&mut self, pose: &Pose) {
        if self.class != Class::Link {
            // SAFETY: the actor is alive and no link.
            unsafe { px::PxRigidActor_setGlobalPose_mut(self.raw(), &to_transform(pose), false) };
        }
    }

    /// Makes a kinematic actor, which must be in a scene, reach `pose` in the next step.
    pub(crate) fn set_target(&mut self, pose: &Pose) {
        // SAFETY: the actor is alive, and the call is made only on a kinematic one in a scene.
        unsafe {
            if self.class == Class::Kinematic && !px::PxActor_getScene(self.raw().cast()).is_null()
            {
                px::PxRigidDynamic_setKinematicTarget_mut(self.raw().cast(), &to_transform(pose));
            }
        }
    }

    /// Leaves the countdown to sleep alone.
    #[inline]
    pub(crate) fn set_velocity(&mut self, linear: Vec3, angular: Vec3) {
        let Some(body) = self.dynamic() else { return };
        // SAFETY: the actor is a live dynamic body.
        unsafe {
            px::PxRigidDynamic_setLinearVelocity_mut(body, &to_vector(linear), false);
            px::PxRigidDynamic_setAngularVelocity_mut(body, &to_vector(angular), false);
        }
    }

    /// The actor, if it can take a force: PhysX keeps those in the scene's half of a body.
    #[inline]
    fn loadable(&self) -> Option<*mut PxRigidBody> {
        // SAFETY: the actor is alive.
        self.simulated().filter(|body| unsafe { !px::PxActor_getScene(body.cast()).is_null() })
    }

    /// Adds a force and a torque for the next step.
    pub(crate) fn load(&mut self, force: Vec3, torque: Vec3) {
        let Some(body) = self.loadable() else { return };
        // SAFETY: the actor is a live rigid body in a scene.
        unsafe {
            px::PxRigidBody_addForce_mut(body, &to_vector(force), PxForceMode::Force, false);
            px::PxRigidBody_addTorque_mut(body, &to_vector(torque), PxForceMode::Force, false);
        }
    }

    /// Adds an acceleration, in m/s², for the next step.
    pub(crate) fn accelerate(&mut self, acceleration: Vec3) {
        let Some(body) = self.loadable() else { return };
        let mode = PxForceMode::Acceleration;
        // SAFETY: the actor is a live rigid body in a scene.
        unsafe { px::PxRigidBody_addForce_mut(body, &to_vector(acceleration), mode, false) };
    }

    /// Sets the mass, the principal moments and their frame. Zero means infinite.
    pub(crate) fn set_mass(&mut self, mass: f32, moments: Vec3, frame: &Pose) {
        if self.class == Class::Static {
            return;
        }
        let body = self.raw().cast();
        // SAFETY: the actor is a live rigid body.
        unsafe {
            px::PxRigidBody_setCMassLocalPose_mut(body, &to_transform(frame));
            px::PxRigidBody_setMass_mut(body, mass);
            px::PxRigidBody_setMassSpaceInertiaTensor_mut(body, &to_vector(moments));
        }
    }

    pub(crate) fn set_options(&mut self, options: &BodyOptions, settings: &Settings) {
        let Some(body) = self.simulated() else { return };
        // SAFETY: the actor is a live rigid body that is not kinematic.
        unsafe {
            let own_gravity = options.gravity_scale != 1.0;
            px::PxActor_setActorFlag_mut(body.cast(), PxActorFlag::DisableGravity, own_gravity);
            px::PxRigidBody_setMaxLinearVelocity_mut(body, options.max_linear_speed);
            px::PxRigidBody_setMaxAngularVelocity_mut(body, options.max_angular_speed);
            px::PxRigidBody_setRigidBodyFlag_mut(body, PxRigidBodyFlag::EnableCcd, options.ccd);
            let gyroscopic = PxRigidBodyFlag::EnableGyroscopicForces;
            px::PxRigidBody_setRigidBodyFlag_mut(body, gyroscopic, options.gyroscopic);
        }

        let Some(body) = self.dynamic() else { return };
        let can_sleep = options.can_sleep && settings.can_sleep;
        let Settings { position_iterations, velocity_iterations, .. } = *settings;
        // SAFETY: the actor is a live dynamic body.
        unsafe {
            px::PxRigidDynamic_setRigidDynamicLockFlags_mut(body, lock_flags(options.locks));
            let threshold = if can_sleep { SLEEP_THRESHOLD } else { 0.0 };
            px::PxRigidDynamic_setSleepThreshold_mut(body, threshold);
            px::PxRigidDynamic_setSolverIterationCounts_mut(
                body,
                position_iterations,
                velocity_iterations,
            );
        }
    }

    /// Wakes a dynamic body, which must be in a scene.
    pub(crate) fn wake(&mut self) {
        if let (Some(body), Some(_)) = (self.dynamic(), self.loadable()) {
            // SAFETY: the actor is a live dynamic body in a scene.
            unsafe { px::PxRigidDynamic_wakeUp_mut(body) };
        }
    }

    /// Puts a dynamic body to sleep, or has it enter its scene asleep.
    pub(crate) fn sleep(&mut self) {
        let Some(body) = self.dynamic() else { return };
        if self.loadable().is_some() {
            // SAFETY: the actor is a live dynamic body in a scene.
            unsafe { px::PxRigidDynamic_putToSleep_mut(body) };
        } else {
            self.set_velocity(Vec3::ZERO, Vec3::ZERO);
            // SAFETY: the actor is a live dynamic body.
            unsafe { px::PxRigidDynamic_setWakeCounter_mut(body, 0.0) };
        }
    }

    /// Makes a link no longer name its slot.
    pub(crate) fn forget_slot(&mut self) {
        // SAFETY: the actor is alive.
        unsafe { (*self.raw()).userData = null_mut() };
    }
}

impl Drop for Actor {
    fn drop(&mut self) {
        if self.class != Class::Link {
            // SAFETY: the actor is alive and owned here. Its shapes have other owners.
            unsafe { px::PxRigidActor_release_mut(self.raw()) };
        }
    }
}

fn lock_flags(locks: AxisLocks) -> PxRigidDynamicLockFlags {
    // Both list X, Y and Z of the translation, then of the rotation.
    PxRigidDynamicLockFlags::from_bits_truncate(locks.bits())
}
