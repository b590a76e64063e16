//! A plan on Box3D, the peer that anyphys is measured against, at its default settings.

use std::ffi::c_void;
use std::sync::{Mutex, PoisonError};

use anyphys::{Error, Geometry, Pose, Quat, Ray, Result, Vec3};
use boxddd_sys::ffi::*;

use crate::{DENSITY, FRICTION, Freedom, Motion, Plan, PlannedJoint, Role, Simulation, Strike};

/// The count that Box3D's manual advises.
const SUBSTEPS: i32 = 4;

/// Held while a world is made or destroyed: Box3D keeps all in one table.
static WORLDS: Mutex<()> = Mutex::new(());

pub(crate) struct Peer<'a> {
    plan: &'a Plan,
    world: b3WorldId,
    bodies: Vec<b3BodyId>,
}

impl<'a> Peer<'a> {
    pub(crate) fn new(plan: &'a Plan, threads: u32) -> Self {
        let _table = WORLDS.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: the definition is read during the call.
        let world = unsafe {
            b3CreateWorld(&b3WorldDef {
                gravity: to_vector(plan.world.gravity),
                workerCount: threads,
                ..b3DefaultWorldDef()
            })
        };
        Self { plan, world, bodies: Vec::with_capacity(plan.bodies.len()) }
    }

    fn add_joint(&self, planned: &PlannedJoint) {
        // Box3D's joints turn about Z.
        let turn = Pose::new(Vec3::ZERO, Quat::from_rotation_arc(Vec3::Z, Vec3::X));
        let frames = planned.local_frames(self.plan).map(|frame| to_transform(frame * turn));
        let between = |base| b3JointDef {
            bodyIdA: self.bodies[planned.bodies[0]],
            bodyIdB: self.bodies[planned.bodies[1]],
            localFrameA: frames[0],
            localFrameB: frames[1],
            // Capped by the length of a substep, at 60 Hz to its default. Shorter ones then tighten it.
            constraintHertz: 1e4,
            ..base
        };
        // SAFETY: the world and both bodies are alive, and each definition is read during its call.
        unsafe {
            let mut ball = b3DefaultSphericalJointDef();
            ball.base = between(ball.base);
            match planned.freedom {
                Freedom::Weld => {
                    let mut weld = b3DefaultWeldJointDef();
                    weld.base = between(weld.base);
                    b3CreateWeldJoint(self.world, &weld)
                }
                Freedom::Hinge { range } => {
                    let mut hinge = b3DefaultRevoluteJointDef();
                    (hinge.base, hinge.enableLimit) = (between(hinge.base), true);
                    [hinge.lowerAngle, hinge.upperAngle] = range;
                    b3CreateRevoluteJoint(self.world, &hinge)
                }
                Freedom::Point => b3CreateSphericalJoint(self.world, &ball),
                Freedom::Ball { swing, twist } => {
                    (ball.enableConeLimit, ball.coneAngle) = (true, swing);
                    ball.enableTwistLimit = true;
                    (ball.lowerTwistAngle, ball.upperTwistAngle) = (-twist, twist);
                    b3CreateSphericalJoint(self.world, &ball)
                }
            };
        }
    }
}

impl Drop for Peer<'_> {
    fn drop(&mut self) {
        let _table = WORLDS.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: it is owned and not used again.
        unsafe { b3DestroyWorld(self.world) }
    }
}

/// # Safety
/// The body must be alive.
unsafe fn add_shape(body: b3BodyId, geometry: &Geometry) -> Result<()> {
    // SAFETY: the caller vouches for the body, and Box3D copies each shape during its call.
    unsafe {
        let mut def = b3ShapeDef { density: DENSITY, ..b3DefaultShapeDef() };
        def.baseMaterial.friction = FRICTION;
        match *geometry {
            Geometry::Cuboid { half_extents: half } => {
                let hull = b3MakeBoxHull(half.x, half.y, half.z);
                // Its arrays follow its head, so the pointer is to the whole.
                b3CreateHullShape(body, &def, (&raw const hull).cast());
            }
            Geometry::Sphere { radius } => {
                let center = to_vector(Vec3::ZERO);
                b3CreateSphereShape(body, &def, &b3Sphere { center, radius });
            }
            Geometry::Capsule { half_height, radius } => {
                let [center1, center2] =
                    [-half_height, half_height].map(|y| to_vector(Vec3::Y * y));
                b3CreateCapsuleShape(body, &def, &b3Capsule { center1, center2, radius });
            }
            Geometry::ConvexHull(ref hull) => {
                let points: Vec<_> = hull.vertices().iter().copied().map(to_vector).collect();
                let count = points.len() as i32;
                let hull = b3CreateHull(points.as_ptr(), count, count);
                if hull.is_null() {
                    return Err(lacking("this hull"));
                }
                b3CreateHullShape(body, &def, hull);
                b3DestroyHull(hull);
            }
            _ => return Err(lacking("this shape")),
        }
    }
    Ok(())
}

fn lacking(what: &str) -> Error {
    Error::invalid("plan", what, "something that is written for Box3D")
}

fn to_vector(Vec3 { x, y, z }: Vec3) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn from_vector(b3Vec3 { x, y, z }: b3Vec3) -> Vec3 {
    Vec3::new(x, y, z)
}

fn to_transform(Pose { position, rotation }: Pose) -> b3Transform {
    b3Transform {
        p: to_vector(position),
        q: b3Quat { v: to_vector(rotation.xyz()), s: rotation.w },
    }
}

fn from_transform(b3Transform { p, q }: b3Transform) -> Pose {
    Pose { position: from_vector(p), rotation: Quat::from_xyzw(q.v.x, q.v.y, q.v.z, q.s) }
}

impl Simulation for Peer<'_> {
    fn populate(&mut self) -> Result<()> {
        for (index, planned) in self.plan.bodies.iter().enumerate() {
            let kind = match planned.role {
                Role::Fixed => b3BodyType_b3_staticBody,
                Role::Awake => b3BodyType_b3_dynamicBody,
                Role::Sensor | Role::Asleep => return Err(lacking("a sensor or a sleeper")),
            };
            let b3Transform { p: position, q: rotation } = to_transform(planned.pose);
            // SAFETY: the world is alive, and so is the body that it has just made.
            unsafe {
                let def = b3BodyDef {
                    type_: kind,
                    position,
                    rotation,
                    linearVelocity: to_vector(planned.linear_velocity),
                    angularVelocity: to_vector(planned.angular_velocity),
                    userData: std::ptr::without_provenance_mut::<c_void>(index),
                    enableSleep: false,
                    ..b3DefaultBodyDef()
                };
                self.bodies.push(b3CreateBody(self.world, &def));
                add_shape(self.bodies[index], self.plan.shapes[planned.shape].geometry())?;
            }
        }
        self.plan.joints.iter().for_each(|joint| self.add_joint(joint));
        Ok(())
    }

    fn advance(&mut self, dt: f32) -> Result<()> {
        // SAFETY: the world is alive.
        unsafe { b3World_Step(self.world, dt, SUBSTEPS) };
        Ok(())
    }

    fn read_moved(&mut self, motions: &mut [Motion]) -> usize {
        // SAFETY: the events stay until the next step, and name bodies that are alive.
        unsafe {
            let events = b3World_GetBodyEvents(self.world);
            let count = events.moveCount as usize;
            for event in (0..count).map(|index| &*events.moveEvents.add(index)) {
                motions[event.userData.addr()] = Motion {
                    pose: from_transform(event.transform),
                    linear_velocity: from_vector(b3Body_GetLinearVelocity(event.bodyId)),
                    angular_velocity: from_vector(b3Body_GetAngularVelocity(event.bodyId)),
                };
            }
            count
        }
    }

    fn read_poses(&self, poses: &mut [Pose]) -> Result<()> {
        for (&body, pose) in self.bodies.iter().zip(poses) {
            // SAFETY: the body is alive.
            *pose = from_transform(unsafe { b3Body_GetTransform(body) });
        }
        Ok(())
    }

    fn cast_rays(&self, _: &[Ray], _: &mut [Option<Strike>]) -> Result<()> {
        Err(lacking("a ray"))
    }
}
