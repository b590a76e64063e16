//! The twin on `oxijolt-sys`.
//!
//! Every pointer of a [`Twin`] is valid from `new` until it is dropped, and only the caller's
//! thread uses Jolt: what the `SAFETY` comments here call "alive".

mod parts;

use std::ptr::null;

use anyphys::{Engine, Error, Pose, Quat, Ray, Result, Vec3};
use oxijolt_sys::*;

use self::parts::{Filter, JoltShape};
use crate::{Motion, Plan, Role, Simulation, Strike};

const FIXED_LAYER: u32 = 0;
const MOVING_LAYER: u32 = 1;
/// The bits of a body's id that count bodies in the order of their creation.
const INDEX_BITS: u32 = 0x7f_ffff;
const ZERO: JPH_Vec3 = JPH_Vec3 { x: 0.0, y: 0.0, z: 0.0 };
const IDENTITY: JPH_Quat = JPH_Quat { x: 0.0, y: 0.0, z: 0.0, w: 1.0 };

pub(crate) struct Twin<'a> {
    plan: &'a Plan,
    system: *mut JPH_PhysicsSystem,
    interface: *mut JPH_BodyInterface,
    scratch: *mut JPH_TempAllocator,
    jobs: *mut JPH_JobSystem,
    shapes: Vec<JoltShape>,
    filter: Option<Filter>,
    bodies: Vec<*mut JPH_Body>,
    ids: Vec<JPH_BodyID>,
    saved: Option<Recorder>,
}

struct Recorder(*mut JPH_StateRecorder);

impl Drop for Recorder {
    fn drop(&mut self) {
        // SAFETY: it is owned and not used again.
        unsafe { JPH_StateRecorder_Destroy(self.0) }
    }
}

impl<'a> Twin<'a> {
    pub(crate) fn new(plan: &'a Plan, threads: u32) -> Result<Self> {
        crate::start(Engine::Jolt)?;
        let shapes = plan.shapes.iter().map(JoltShape::new).collect::<Option<_>>();
        let shapes = shapes.ok_or_else(|| failure("a shape has no twin"))?;
        let system = create_system(plan);
        let workers = JobSystemThreadPoolConfig {
            maxJobs: 2048,
            maxBarriers: 8,
            numThreads: threads as i32 - 1,
        };
        let scratch = (16 << 20) + plan.world.max_contacts * 1024;
        // SAFETY: the system is alive, and `workers` is read during the call.
        unsafe {
            Ok(Self {
                plan,
                system,
                interface: JPH_PhysicsSystem_GetBodyInterfaceNoLock(system),
                scratch: JPH_TempAllocator_Create(scratch),
                jobs: match threads {
                    1 => JPH_JobSystemSingleThreaded_Create(workers.maxJobs),
                    _ => JPH_JobSystemThreadPool_Create(&workers),
                },
                shapes,
                saved: None,
                filter: Filter::new(plan),
                bodies: Vec::with_capacity(plan.bodies.len()),
                ids: Vec::with_capacity(plan.bodies.len()),
            })
        }
    }

    fn body(&self, id: JPH_BodyID) -> (usize, *mut JPH_Body) {
        let index = (id & INDEX_BITS) as usize;
        (index, self.bodies[index])
    }
}

fn create_system(plan: &Plan) -> *mut JPH_PhysicsSystem {
    // SAFETY: both layers are in range, and the system takes over the three tables. Its settings
    // are plain numbers.
    unsafe {
        let trees = JPH_BroadPhaseLayerInterfaceTable_Create(2, 2);
        let pairs = JPH_ObjectLayerPairFilterTable_Create(2);
        for layer in [FIXED_LAYER, MOVING_LAYER] {
            JPH_BroadPhaseLayerInterfaceTable_MapObjectToBroadPhaseLayer(trees, layer, layer as u8);
            JPH_ObjectLayerPairFilterTable_EnableCollision(pairs, MOVING_LAYER, layer);
        }
        let system = JPH_PhysicsSystem_Create(&JPH_PhysicsSystemSettings {
            // Adding one by one uses up the broad phase's nodes, which are counted from this.
            maxBodies: plan.world.max_bodies + plan.world.max_bodies / 4,
            maxBodyPairs: 2 * plan.world.max_contacts,
            maxContactConstraints: plan.world.max_contacts,
            broadPhaseLayerInterface: trees,
            objectLayerPairFilter: pairs,
            objectVsBroadPhaseLayerFilter: JPH_ObjectVsBroadPhaseLayerFilterTable_Create(
                trees, 2, pairs, 2,
            ),
            ..std::mem::zeroed()
        });
        let mut settings: JPH_PhysicsSettings = std::mem::zeroed();
        JPH_PhysicsSystem_GetPhysicsSettings(system, &mut settings);
        settings.penetrationSlop = 0.001;
        settings.minVelocityForRestitution = plan.world.bounce_threshold;
        JPH_PhysicsSystem_SetPhysicsSettings(system, &mut settings);
        JPH_PhysicsSystem_SetGravity(system, &to_vector(plan.world.gravity));
        system
    }
}

impl Simulation for Twin<'_> {
    /// The binding has no call that adds many bodies at once.
    fn populate(&mut self) -> Result<()> {
        self.populate_naively()?;
        // SAFETY: the system is alive.
        unsafe { JPH_PhysicsSystem_OptimizeBroadPhase(self.system) };
        Ok(())
    }

    fn needs_upkeep(&self) -> bool {
        true
    }

    fn populate_naively(&mut self) -> Result<()> {
        for (index, planned) in self.plan.bodies.iter().enumerate() {
            let body = self.create_body(index).ok_or_else(|| failure("it has no room"))?;
            let activation = match planned.role {
                Role::Awake => JPH_Activation_Activate,
                _ => JPH_Activation_DontActivate,
            };
            // SAFETY: the body is alive and not yet added.
            unsafe {
                self.ids.push(JPH_Body_GetID(body));
                JPH_BodyInterface_AddBody(self.interface, JPH_Body_GetID(body), activation);
            }
            self.bodies.push(body);
        }
        self.plan.joints.iter().for_each(|joint| self.add_joint(joint));
        Ok(())
    }

    fn advance(&mut self, dt: f32) -> Result<()> {
        // SAFETY: all three are alive.
        match unsafe { JPH_PhysicsSystem_Update2(self.system, dt, 1, self.scratch, self.jobs) } {
            0 => Ok(()),
            _ => Err(failure("it ran out of room for contacts")),
        }
    }

    fn read_moved(&mut self, motions: &mut [Motion]) -> usize {
        // SAFETY: the system is alive, and its list of active bodies stays until it next changes.
        let active = unsafe {
            std::slice::from_raw_parts(
                JPH_PhysicsSystem_GetActiveBodiesUnsafe(self.system, JPH_BodyType_Rigid),
                JPH_PhysicsSystem_GetNumActiveBodies(self.system, JPH_BodyType_Rigid) as usize,
            )
        };
        for (index, body) in active.iter().map(|&id| self.body(id)) {
            let (mut position, mut rotation, mut linear, mut angular) =
                (ZERO, IDENTITY, ZERO, ZERO);
            // SAFETY: the body is alive.
            unsafe {
                JPH_Body_GetPosition(body, &mut position);
                JPH_Body_GetRotation(body, &mut rotation);
                JPH_Body_GetLinearVelocity(body, &mut linear);
                JPH_Body_GetAngularVelocity(body, &mut angular);
            }
            motions[index] = Motion {
                pose: pose_of(position, rotation),
                linear_velocity: from_vector(linear),
                angular_velocity: from_vector(angular),
            };
        }
        active.len()
    }

    fn read_poses(&self, poses: &mut [Pose]) -> Result<()> {
        for (&id, pose) in self.ids.iter().zip(poses) {
            let (mut position, mut rotation) = (ZERO, IDENTITY);
            // SAFETY: the interface is alive.
            unsafe {
                JPH_BodyInterface_GetPositionAndRotation(
                    self.interface,
                    id,
                    &mut position,
                    &mut rotation,
                );
            }
            *pose = pose_of(position, rotation);
        }
        Ok(())
    }

    fn save(&mut self) -> Result<bool> {
        // SAFETY: the system and the new recorder are alive. No list of bodies means all.
        unsafe {
            let recorder = self.saved.insert(Recorder(JPH_StateRecorder_Create())).0;
            JPH_PhysicsSystem_SaveState(
                self.system,
                recorder,
                JPH_StateRecorderState_All,
                null(),
                0,
            );
        }
        Ok(true)
    }

    fn restore(&mut self) -> Result<()> {
        let Some(Recorder(recorder)) = self.saved else { return Ok(()) };
        // SAFETY: both are alive, and the system has the bodies that were saved.
        let restored = unsafe {
            JPH_StateRecorder_Rewind(recorder);
            JPH_PhysicsSystem_RestoreState(self.system, recorder)
        };
        if restored { Ok(()) } else { Err(failure("it could not read its own state")) }
    }

    fn cast_rays(&self, rays: &[Ray], strikes: &mut [Option<Strike>]) -> Result<()> {
        // SAFETY: the system is alive.
        let query = unsafe { JPH_PhysicsSystem_GetNarrowPhaseQueryNoLock(self.system) };
        for (ray, strike) in rays.iter().zip(strikes) {
            let (origin, path) =
                (to_vector(ray.origin), to_vector(ray.direction * ray.max_distance));
            let mut hit = JPH_RayCastResult { bodyID: 0, fraction: 0.0, subShapeID2: 0 };
            // SAFETY: the query is alive, and a null filter lets everything through.
            let struck = unsafe {
                JPH_NarrowPhaseQuery_CastRay(
                    query,
                    &origin,
                    &path,
                    &mut hit,
                    null(),
                    null(),
                    null(),
                )
            };
            *strike = struck.then(|| {
                let (index, body) = self.body(hit.bodyID);
                let (distance, mut normal) = (hit.fraction * ray.max_distance, ZERO);
                let point = to_vector(ray.point_at(distance));
                // SAFETY: the body is alive, and the sub shape is one of its own.
                unsafe {
                    JPH_Body_GetWorldSpaceSurfaceNormal(body, hit.subShapeID2, &point, &mut normal);
                }
                Strike { body: index, distance, normal: from_vector(normal) }
            });
        }
        Ok(())
    }
}

impl Drop for Twin<'_> {
    fn drop(&mut self) {
        // SAFETY: all three are owned and not used again. The system frees its bodies and joints.
        unsafe {
            JPH_PhysicsSystem_Destroy(self.system);
            JPH_TempAllocator_Destroy(self.scratch);
            JPH_JobSystem_Destroy(self.jobs);
        }
    }
}

fn failure(message: &str) -> Error {
    Error::engine_failed(Engine::Jolt, message)
}

fn to_vector(vector: Vec3) -> JPH_Vec3 {
    JPH_Vec3 { x: vector.x, y: vector.y, z: vector.z }
}

fn from_vector(vector: JPH_Vec3) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

fn pose_of(position: JPH_Vec3, JPH_Quat { x, y, z, w }: JPH_Quat) -> Pose {
    Pose { position: from_vector(position), rotation: Quat::from_xyzw(x, y, z, w) }
}
