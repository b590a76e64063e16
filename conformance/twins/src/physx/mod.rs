//! The twin on `physx-sys`.
//!
//! Every pointer of a [`Twin`] is valid from `new` until it is dropped, its scene is idle between
//! calls, and only the caller's thread uses PhysX: what the `SAFETY` comments here call "alive".

mod parts;

use std::ptr::{NonNull, null, null_mut};

use anyphys::{Engine, Error, Pose, Quat, Ray, Result, Vec3};
use physx_sys::{self as px, PxPairFlags, PxSceneFlags, PxTransform, PxVec3};

use self::parts::SharedShape;
use crate::{FRICTION, Motion, Plan, Role, Simulation, Strike};

/// `PxFilterObjectFlag::eTRIGGER`.
const TRIGGER: u32 = 1 << 5;

pub(crate) struct Twin<'a> {
    plan: &'a Plan,
    physics: *mut px::PxPhysics,
    scene: *mut px::PxScene,
    dispatcher: *mut px::PxDefaultCpuDispatcher,
    material: *mut px::PxMaterial,
    shapes: Vec<SharedShape>,
    actors: Vec<*mut px::PxRigidActor>,
    joints: Vec<*mut px::PxJoint>,
}

unsafe extern "C" fn filter(pair: *mut px::FilterShaderCallbackInfo) -> px::PxFilterFlags {
    // SAFETY: the binding passes a live description of the pair, with flags to write.
    unsafe {
        *(*pair).pairFlags = match ((*pair).attributes0 | (*pair).attributes1) & TRIGGER {
            0 => PxPairFlags::ContactDefault,
            _ => PxPairFlags::TriggerDefault,
        };
    }
    px::PxFilterFlags::empty()
}

impl<'a> Twin<'a> {
    pub(crate) fn new(plan: &'a Plan, threads: u32) -> Result<Self> {
        crate::start(Engine::PhysX)?;
        // With no workers, a step runs on its caller's thread.
        let workers = if threads == 1 { 0 } else { threads };
        let waiting = px::PxDefaultCpuDispatcherWaitForWorkMode::WaitForWork;
        // SAFETY: PhysX has been started, and each pointer is checked before its use.
        let mut twin = unsafe {
            let physics = px::phys_PxGetPhysics();
            let material = px::PxPhysics_createMaterial_mut(physics, FRICTION, FRICTION, 0.0);
            let improved = px::PxMaterialFlag::ImprovedPatchFriction;
            px::PxMaterial_setFlag_mut(made(material)?, improved, true);
            let dispatcher = px::phys_PxDefaultCpuDispatcherCreate(workers, null_mut(), waiting, 0);
            let mut desc = px::PxSceneDesc_new(px::PxPhysics_getTolerancesScale(physics));
            desc.gravity = to_vector(plan.world.gravity);
            desc.bounceThresholdVelocity = plan.world.bounce_threshold;
            desc.solverType = px::PxSolverType::Tgs;
            desc.flags |= PxSceneFlags::EnableActiveActors;
            desc.cpuDispatcher = made(dispatcher)?.cast();
            px::enable_custom_filter_shader(&mut desc, filter, 0);
            let scene = made(px::PxPhysics_createScene_mut(physics, &desc))?;
            let (shapes, actors, joints) = Default::default();
            Self { plan, physics, scene, dispatcher, material, shapes, actors, joints }
        };
        for (index, shape) in plan.shapes.iter().enumerate() {
            let sensor =
                plan.bodies.iter().any(|one| one.shape == index && one.role == Role::Sensor);
            twin.shapes.push(twin.share(shape, sensor)?);
        }
        Ok(twin)
    }
}

impl Simulation for Twin<'_> {
    fn populate(&mut self) -> Result<()> {
        self.actors.reserve(self.plan.bodies.len());
        for index in 0..self.plan.bodies.len() {
            self.actors.push(self.create_actor(index)?);
        }
        let (actors, count) = (self.actors.as_ptr().cast(), self.actors.len() as u32);
        // SAFETY: the scene and the actors are alive.
        if !unsafe { px::PxScene_addActors_mut(self.scene, actors, count) } {
            return Err(failure("it refused the bodies"));
        }
        for joint in &self.plan.joints {
            self.joints.push(self.create_joint(joint)?);
        }
        Ok(())
    }

    fn advance(&mut self, dt: f32) -> Result<()> {
        // SAFETY: the scene is alive, and idle again when this returns.
        let stepped = unsafe {
            px::PxScene_simulate_mut(self.scene, dt, null_mut(), null_mut(), 0, true)
                && px::PxScene_fetchResults_mut(self.scene, true, null_mut())
        };
        if stepped { Ok(()) } else { Err(failure("it refused the step")) }
    }

    fn read_moved(&mut self, motions: &mut [Motion]) -> usize {
        let mut count = 0;
        // SAFETY: the scene is alive.
        let active = unsafe { px::PxScene_getActiveActors_mut(self.scene, &mut count) };
        for index in 0..count as usize {
            // SAFETY: the list has `count` live actors, and only dynamic ones move.
            unsafe {
                let actor = *active.add(index);
                motions[(*actor).userData.addr()] = Motion {
                    pose: from_transform(px::PxRigidActor_getGlobalPose(actor.cast())),
                    linear_velocity: from_vector(px::PxRigidBody_getLinearVelocity(actor.cast())),
                    angular_velocity: from_vector(px::PxRigidBody_getAngularVelocity(actor.cast())),
                };
            }
        }
        count as usize
    }

    fn read_poses(&self, poses: &mut [Pose]) -> Result<()> {
        for (&actor, pose) in self.actors.iter().zip(poses) {
            // SAFETY: the actor is alive.
            *pose = from_transform(unsafe { px::PxRigidActor_getGlobalPose(actor) });
        }
        Ok(())
    }

    fn cast_rays(&self, rays: &[Ray], strikes: &mut [Option<Strike>]) -> Result<()> {
        // SAFETY: the first takes nothing, and a hit is plain numbers and pointers.
        let (everything, mut hit) = unsafe { (px::PxQueryFilterData_new(), std::mem::zeroed()) };
        for (ray, strike) in rays.iter().zip(strikes) {
            // SAFETY: the scene is alive, and so is the actor of a hit.
            *strike = unsafe {
                let struck = px::PxSceneQueryExt_raycastSingle(
                    self.scene,
                    &to_vector(ray.origin),
                    &to_vector(ray.direction),
                    ray.max_distance,
                    px::PxHitFlags::Default,
                    &mut hit,
                    &everything,
                    null_mut(),
                    null(),
                );
                struck.then(|| Strike {
                    body: (*hit.actor).userData.addr(),
                    distance: hit.distance,
                    normal: from_vector(hit.normal),
                })
            };
        }
        Ok(())
    }
}

impl Drop for Twin<'_> {
    fn drop(&mut self) {
        // SAFETY: each is owned and released once, before what it depends on.
        unsafe {
            self.joints.iter().for_each(|&joint| px::PxJoint_release_mut(joint));
            px::PxScene_release_mut(self.scene);
            self.actors.iter().for_each(|&actor| px::PxRigidActor_release_mut(actor));
            self.shapes.clear();
            px::PxRefCounted_release_mut(self.material.cast());
            px::PxDefaultCpuDispatcher_release_mut(self.dispatcher);
        }
    }
}

fn failure(message: &str) -> Error {
    Error::engine_failed(Engine::PhysX, message)
}

fn made<T>(pointer: *mut T) -> Result<*mut T> {
    NonNull::new(pointer).map(NonNull::as_ptr).ok_or_else(|| failure("it could not make a twin"))
}

fn to_vector(vector: Vec3) -> PxVec3 {
    PxVec3 { x: vector.x, y: vector.y, z: vector.z }
}

fn from_vector(vector: PxVec3) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

fn to_transform(pose: Pose) -> PxTransform {
    let [x, y, z, w] = pose.rotation.to_array();
    PxTransform { q: px::PxQuat { x, y, z, w }, p: to_vector(pose.position) }
}

fn from_transform(PxTransform { q, p }: PxTransform) -> Pose {
    Pose { position: from_vector(p), rotation: Quat::from_xyzw(q.x, q.y, q.z, q.w) }
}
