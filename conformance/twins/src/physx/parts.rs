//! PhysX's shapes, actors and joints.

use std::f32::consts::FRAC_PI_2;
use std::ptr::{from_ref, without_provenance_mut};

use anyphys::{Geometry, MassProperties, Pose, Quat, Result, Shape, TriangleMesh, Vec3};
use physx_sys::{self as px, PxD6Axis, PxD6Motion, PxShapeFlags};

use super::{Twin, failure, made, to_transform, to_vector};
use crate::{DENSITY, Freedom, PlannedJoint, Role};

const POSITION_ITERATIONS: u32 = 12;
const VELOCITY_ITERATIONS: u32 = 2;
/// In m/s.
const MAX_DEPENETRATION_SPEED: f32 = 4.0;
/// Lets PhysX choose how near a joint's limit begins to act.
const USUAL_CONTACT_DISTANCE: f32 = -1.0;

/// One shape for all the actors that have it, with their mass worked out once.
pub(super) struct SharedShape {
    raw: *mut px::PxShape,
    mass: MassProperties,
}

impl Drop for SharedShape {
    fn drop(&mut self) {
        // SAFETY: this gives up the reference from its creation.
        unsafe { px::PxShape_release_mut(self.raw) }
    }
}

fn describe<T>(data: &mut px::PxBoundedData, items: &[T]) {
    (data.data, data.stride, data.count) =
        (items.as_ptr().cast(), size_of::<T>() as u32, items.len() as u32);
}

impl Twin<'_> {
    pub(super) fn share(&self, shape: &Shape, sensor: bool) -> Result<SharedShape> {
        let mass =
            if shape.is_convex() { shape.mass_properties(DENSITY)? } else { Default::default() };
        let kind = if sensor { PxShapeFlags::TriggerShape } else { PxShapeFlags::SimulationShape };
        let flags = kind | PxShapeFlags::SceneQueryShape;
        // SAFETY: the factory and the material are alive, and each geometry outlives the call that
        // copies it. A shape takes a reference of its own to its hull or mesh.
        let raw = unsafe {
            let create = |geometry: *const px::PxGeometry| {
                made(px::PxPhysics_createShape_mut(
                    self.physics,
                    geometry,
                    self.material,
                    false,
                    flags,
                ))
            };
            match *shape.geometry() {
                Geometry::Cuboid { half_extents: Vec3 { x, y, z } } => {
                    create(from_ref(&px::PxBoxGeometry_new(x, y, z)).cast())?
                }
                Geometry::Sphere { radius } => {
                    create(from_ref(&px::PxSphereGeometry_new(radius)).cast())?
                }
                Geometry::Capsule { half_height, radius } => {
                    let raw =
                        create(from_ref(&px::PxCapsuleGeometry_new(radius, half_height)).cast())?;
                    let upright = Pose::new(Vec3::ZERO, Quat::from_rotation_z(FRAC_PI_2));
                    px::PxShape_setLocalPose_mut(raw, &to_transform(upright));
                    raw
                }
                Geometry::ConvexHull(ref hull) => {
                    let geometry = self.cook_hull(hull.vertices())?;
                    let raw = create(from_ref(&geometry).cast());
                    px::PxRefCounted_release_mut(geometry.convexMesh.cast());
                    raw?
                }
                Geometry::TriangleMesh(ref mesh) => {
                    let geometry = self.cook_mesh(mesh)?;
                    let raw = create(from_ref(&geometry).cast());
                    px::PxRefCounted_release_mut(geometry.triangleMesh.cast());
                    raw?
                }
                _ => return Err(failure("a shape has no twin")),
            }
        };
        Ok(SharedShape { raw, mass })
    }

    fn cooking(&self) -> (px::PxCookingParams, *mut px::PxInsertionCallback) {
        // SAFETY: the factory is alive.
        unsafe {
            let parameters =
                px::PxCookingParams_new(px::PxPhysics_getTolerancesScale(self.physics));
            (parameters, px::PxPhysics_getPhysicsInsertionCallback_mut(self.physics))
        }
    }

    fn cook_hull(&self, points: &[Vec3]) -> Result<px::PxConvexMeshGeometry> {
        let (parameters, insertion) = self.cooking();
        let mut outcome = px::PxConvexMeshCookingResult::Failure;
        // SAFETY: the descriptor points at `points`, and the hull is checked before its use.
        unsafe {
            let mut desc = px::PxConvexMeshDesc_new();
            describe(&mut desc.points, points);
            desc.flags = px::PxConvexFlags::ComputeConvex;
            let hull = px::phys_PxCreateConvexMesh(&parameters, &desc, insertion, &mut outcome);
            let tight = px::PxConvexMeshGeometryFlags::TightBounds;
            Ok(px::PxConvexMeshGeometry_new(made(hull)?, &px::PxMeshScale_new(), tight))
        }
    }

    fn cook_mesh(&self, mesh: &TriangleMesh) -> Result<px::PxTriangleMeshGeometry> {
        let (parameters, insertion) = self.cooking();
        let mut outcome = px::PxTriangleMeshCookingResult::Failure;
        // SAFETY: the descriptor points into `mesh`, whose indices are in range, and the result is
        // checked before its use.
        unsafe {
            let mut desc = px::PxTriangleMeshDesc_new();
            describe(&mut desc.points, mesh.vertices());
            describe(&mut desc.triangles, mesh.triangles());
            let mesh = px::phys_PxCreateTriangleMesh(&parameters, &desc, insertion, &mut outcome);
            let flags = px::PxMeshGeometryFlags::empty();
            Ok(px::PxTriangleMeshGeometry_new(made(mesh)?, &px::PxMeshScale_new(), flags))
        }
    }

    /// Makes the plan's body `index`, not yet in the scene.
    pub(super) fn create_actor(&self, index: usize) -> Result<*mut px::PxRigidActor> {
        let planned = &self.plan.bodies[index];
        let (shape, pose) = (&self.shapes[planned.shape], to_transform(planned.pose));
        // SAFETY: the factory and the shape are alive, and the actor is checked before its use.
        unsafe {
            let actor: *mut px::PxRigidActor = if planned.role.is_dynamic() {
                let actor = made(px::PxPhysics_createRigidDynamic_mut(self.physics, &pose))?;
                self.set_dynamics(actor, index);
                actor.cast()
            } else {
                made(px::PxPhysics_createRigidStatic_mut(self.physics, &pose))?.cast()
            };
            (*actor).userData = without_provenance_mut(index);
            px::PxRigidActor_attachShape_mut(actor, shape.raw);
            Ok(actor)
        }
    }

    /// # Safety
    /// `actor` must be alive.
    unsafe fn set_dynamics(&self, actor: *mut px::PxRigidDynamic, index: usize) {
        let (planned, world) = (&self.plan.bodies[index], &self.plan.world);
        let (body, mass) = (actor.cast(), &self.shapes[planned.shape].mass);
        let frame = Pose { position: mass.center_of_mass, rotation: mass.inertia.frame };
        let [linear, angular] = [planned.linear_velocity, planned.angular_velocity].map(to_vector);
        // SAFETY: the caller's promise.
        unsafe {
            px::PxRigidBody_setCMassLocalPose_mut(body, &to_transform(frame));
            px::PxRigidBody_setMass_mut(body, mass.mass);
            px::PxRigidBody_setMassSpaceInertiaTensor_mut(body, &to_vector(mass.inertia.moments));
            px::PxRigidBody_setAngularDamping_mut(body, 0.0);
            px::PxRigidBody_setMaxLinearVelocity_mut(body, world.max_linear_speed);
            px::PxRigidBody_setMaxAngularVelocity_mut(body, world.max_angular_speed);
            px::PxRigidBody_setMaxDepenetrationVelocity_mut(body, MAX_DEPENETRATION_SPEED);
            px::PxRigidDynamic_setSolverIterationCounts_mut(
                actor,
                POSITION_ITERATIONS,
                VELOCITY_ITERATIONS,
            );
            px::PxRigidDynamic_setLinearVelocity_mut(actor, &linear, false);
            px::PxRigidDynamic_setAngularVelocity_mut(actor, &angular, false);
            match planned.role {
                Role::Asleep => px::PxRigidDynamic_setWakeCounter_mut(actor, 0.0),
                _ => px::PxRigidDynamic_setSleepThreshold_mut(actor, 0.0),
            }
        }
    }

    pub(super) fn create_joint(&self, planned: &PlannedJoint) -> Result<*mut px::PxJoint> {
        let [first, second] = planned.bodies.map(|body| self.actors[body]);
        let [here, there] = planned.local_frames(self.plan).map(to_transform);
        let near = USUAL_CONTACT_DISTANCE;
        // SAFETY: the factory and the actors are alive, and the joint is checked before its use.
        unsafe {
            match planned.freedom {
                Freedom::Weld => made(
                    px::phys_PxFixedJointCreate(self.physics, first, &here, second, &there).cast(),
                ),
                Freedom::Point => made(
                    px::phys_PxSphericalJointCreate(self.physics, first, &here, second, &there)
                        .cast(),
                ),
                Freedom::Hinge { range: [least, most] } => {
                    let hinge =
                        px::phys_PxRevoluteJointCreate(self.physics, first, &here, second, &there);
                    let limit = px::PxJointAngularLimitPair_new(least, most, near);
                    px::PxRevoluteJoint_setLimit_mut(made(hinge)?, &limit);
                    let limited = px::PxRevoluteJointFlag::LimitEnabled;
                    px::PxRevoluteJoint_setRevoluteJointFlag_mut(hinge, limited, true);
                    Ok(hinge.cast())
                }
                Freedom::Ball { swing, twist } => {
                    let ball = px::phys_PxD6JointCreate(self.physics, first, &here, second, &there);
                    for axis in [PxD6Axis::Twist, PxD6Axis::Swing1, PxD6Axis::Swing2] {
                        px::PxD6Joint_setMotion_mut(made(ball)?, axis, PxD6Motion::Limited);
                    }
                    let limit = px::PxJointAngularLimitPair_new(-twist, twist, near);
                    px::PxD6Joint_setTwistLimit_mut(ball, &limit);
                    let cone = px::PxJointLimitCone_new(swing, swing, near);
                    px::PxD6Joint_setSwingLimit_mut(ball, &cone);
                    Ok(ball.cast())
                }
            }
        }
    }
}
