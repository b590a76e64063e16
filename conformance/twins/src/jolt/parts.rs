//! Jolt's shapes, bodies and joints.

use std::ptr::NonNull;

use anyphys::{Geometry, Shape, Vec3};
use oxijolt_sys::*;

use super::{FIXED_LAYER, MOVING_LAYER, Twin, to_vector};
use crate::{FRICTION, Freedom, Plan, PlannedJoint, Role};

/// The radius by which edges are rounded, in metres.
const CONVEX_RADIUS: f32 = 0.005;

/// One reference to a shape.
pub(super) struct JoltShape {
    raw: NonNull<JPH_Shape>,
    has_triangles: bool,
}

impl JoltShape {
    pub(super) fn new(shape: &Shape) -> Option<Self> {
        let vectors = |points: &[Vec3]| points.iter().copied().map(to_vector).collect::<Vec<_>>();
        // SAFETY: Jolt has been started, each list is read during its call, and a mesh's indices
        // are in range. Settings are freed after their one use.
        let raw: *mut JPH_Shape = unsafe {
            match *shape.geometry() {
                Geometry::Cuboid { half_extents } => {
                    JPH_BoxShape_Create(&to_vector(half_extents), CONVEX_RADIUS).cast()
                }
                Geometry::Sphere { radius } => JPH_SphereShape_Create(radius).cast(),
                Geometry::Capsule { half_height, radius } => {
                    JPH_CapsuleShape_Create(half_height, radius).cast()
                }
                Geometry::ConvexHull(ref hull) => {
                    let points = vectors(hull.vertices());
                    let count = points.len() as u32;
                    let settings =
                        JPH_ConvexHullShapeSettings_Create(points.as_ptr(), count, CONVEX_RADIUS);
                    let made = JPH_ConvexHullShapeSettings_CreateShape(settings);
                    JPH_ShapeSettings_Destroy(settings.cast());
                    made.cast()
                }
                Geometry::TriangleMesh(ref mesh) => {
                    let vertices = vectors(mesh.vertices());
                    let triangles: Vec<_> = mesh.triangles().iter().map(triangle).collect();
                    let settings = JPH_MeshShapeSettings_Create2(
                        vertices.as_ptr(),
                        vertices.len() as u32,
                        triangles.as_ptr(),
                        triangles.len() as u32,
                    );
                    let made = JPH_MeshShapeSettings_CreateShape(settings);
                    JPH_ShapeSettings_Destroy(settings.cast());
                    made.cast()
                }
                _ => return None,
            }
        };
        Some(Self { raw: NonNull::new(raw)?, has_triangles: !shape.is_convex() })
    }
}

fn triangle(&[i1, i2, i3]: &[u32; 3]) -> JPH_IndexedTriangle {
    JPH_IndexedTriangle { i1, i2, i3, materialIndex: 0, userData: 0 }
}

impl Drop for JoltShape {
    fn drop(&mut self) {
        // SAFETY: this gives up the reference from its creation.
        unsafe { JPH_Shape_Destroy(self.raw.as_ptr()) }
    }
}

/// The table that keeps a figure's jointed bodies from colliding, as in Jolt's own ragdolls.
pub(super) struct Filter {
    table: *mut JPH_GroupFilterTable,
    bodies: usize,
}

impl Filter {
    pub(super) fn new(plan: &Plan) -> Option<Self> {
        let size = plan.figure_size;
        let last = plan.joints.iter().flat_map(|joint| joint.bodies).max().filter(|_| size > 0)?;
        // SAFETY: it takes a plain number.
        let table = unsafe { JPH_GroupFilterTable_Create(size as u32) };
        for joint in &plan.joints {
            let [first, second] = joint.bodies.map(|body| (body % size) as u32);
            if first != second {
                // SAFETY: the table is alive, and the two are different and within its size.
                unsafe { JPH_GroupFilterTable_DisableCollision(table, first, second) };
            }
        }
        Some(Self { table, bodies: last + 1 })
    }
}

impl Drop for Filter {
    fn drop(&mut self) {
        // SAFETY: this gives up the reference from its creation.
        unsafe { JPH_GroupFilter_Destroy(self.table.cast()) }
    }
}

impl Twin<'_> {
    /// Makes the plan's body `index`, not yet in the broad phase.
    pub(super) fn create_body(&self, index: usize) -> Option<*mut JPH_Body> {
        let (planned, world) = (&self.plan.bodies[index], &self.plan.world);
        let shape = &self.shapes[planned.shape];
        let [x, y, z, w] = planned.pose.rotation.to_array();
        let (motion, layer) = match planned.role.is_dynamic() {
            true => (JPH_MotionType_Dynamic, MOVING_LAYER),
            false => (JPH_MotionType_Static, FIXED_LAYER),
        };
        // SAFETY: the shape, the filter and the interface are alive, and the settings are freed
        // after their one use.
        let body = unsafe {
            let settings = JPH_BodyCreationSettings_Create3(
                shape.raw.as_ptr(),
                &to_vector(planned.pose.position),
                &JPH_Quat { x, y, z, w },
                motion,
                layer,
            );
            let [linear, angular] =
                [planned.linear_velocity, planned.angular_velocity].map(to_vector);
            JPH_BodyCreationSettings_SetLinearVelocity(settings, &linear);
            JPH_BodyCreationSettings_SetAngularVelocity(settings, &angular);
            JPH_BodyCreationSettings_SetFriction(settings, FRICTION);
            JPH_BodyCreationSettings_SetLinearDamping(settings, 0.0);
            JPH_BodyCreationSettings_SetAngularDamping(settings, 0.0);
            JPH_BodyCreationSettings_SetMaxLinearVelocity(settings, world.max_linear_speed);
            JPH_BodyCreationSettings_SetMaxAngularVelocity(settings, world.max_angular_speed);
            JPH_BodyCreationSettings_SetAllowSleeping(settings, planned.role != Role::Awake);
            JPH_BodyCreationSettings_SetIsSensor(settings, planned.role == Role::Sensor);
            JPH_BodyCreationSettings_SetEnhancedInternalEdgeRemoval(settings, shape.has_triangles);
            if let Some(filter) = self.filter.as_ref().filter(|filter| index < filter.bodies) {
                let group = JPH_CollisionGroup {
                    groupFilter: filter.table.cast(),
                    groupID: (index / self.plan.figure_size) as u32,
                    subGroupID: (index % self.plan.figure_size) as u32,
                };
                JPH_BodyCreationSettings_SetCollisionGroup(settings, &group);
            }
            let body = JPH_BodyInterface_CreateBody(self.interface, settings);
            JPH_BodyCreationSettings_Destroy(settings);
            body
        };
        (!body.is_null()).then_some(body)
    }

    pub(super) fn add_joint(&self, planned: &PlannedJoint) {
        let [first, second] = planned.bodies.map(|body| self.bodies[body]);
        let point = to_vector(planned.frame.position);
        let [axis, across] =
            [Vec3::X, Vec3::Y].map(|axis| to_vector(planned.frame.rotation * axis));
        // SAFETY: the bodies and the system are alive, and settings are plain numbers. The system
        // takes a reference of its own to the joint.
        unsafe {
            let joint: *mut JPH_Constraint = match planned.freedom {
                Freedom::Weld => {
                    let mut weld: JPH_FixedConstraintSettings = std::mem::zeroed();
                    JPH_FixedConstraintSettings_Init(&mut weld);
                    (weld.point1, weld.point2) = (point, point);
                    JPH_FixedConstraint_Create(&weld, first, second).cast()
                }
                Freedom::Point => {
                    let mut pin: JPH_PointConstraintSettings = std::mem::zeroed();
                    JPH_PointConstraintSettings_Init(&mut pin);
                    (pin.point1, pin.point2) = (point, point);
                    JPH_PointConstraint_Create(&pin, first, second).cast()
                }
                Freedom::Hinge { range } => {
                    let mut hinge: JPH_HingeConstraintSettings = std::mem::zeroed();
                    JPH_HingeConstraintSettings_Init(&mut hinge);
                    (hinge.point1, hinge.hingeAxis1, hinge.normalAxis1) = (point, axis, across);
                    (hinge.point2, hinge.hingeAxis2, hinge.normalAxis2) = (point, axis, across);
                    [hinge.limitsMin, hinge.limitsMax] = range;
                    JPH_HingeConstraint_Create(&hinge, first, second).cast()
                }
                Freedom::Ball { swing, twist } => {
                    let mut ball: JPH_SwingTwistConstraintSettings = std::mem::zeroed();
                    JPH_SwingTwistConstraintSettings_Init(&mut ball);
                    (ball.position1, ball.twistAxis1, ball.planeAxis1) = (point, axis, across);
                    (ball.position2, ball.twistAxis2, ball.planeAxis2) = (point, axis, across);
                    (ball.normalHalfConeAngle, ball.planeHalfConeAngle) = (swing, swing);
                    (ball.twistMinAngle, ball.twistMaxAngle) = (-twist, twist);
                    JPH_SwingTwistConstraint_Create(&ball, first, second).cast()
                }
            };
            JPH_PhysicsSystem_AddConstraint(self.system, joint);
            JPH_Constraint_Destroy(joint);
        }
    }
}
