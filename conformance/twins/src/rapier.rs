//! The twin on `rapier3d`.

use anyphys::{Engine, Error, Geometry, Pose, Ray, Result, Shape};
use rapier3d::parry::shape::TriMeshFlags;
use rapier3d::prelude::{
    ActiveEvents, ColliderBuilder, GenericJointBuilder, JointAxesMask, JointAxis, PhysicsWorld,
    RigidBody, RigidBodyBuilder, RigidBodyHandle, SharedShape, SpringCoefficients,
};

use crate::{DENSITY, FRICTION, Freedom, Motion, Plan, PlannedBody, Role, Simulation, Strike};

pub(crate) struct Twin<'a> {
    plan: &'a Plan,
    world: PhysicsWorld,
    shapes: Vec<SharedShape>,
    bodies: Vec<RigidBodyHandle>,
    saved: Option<PhysicsWorld>,
}

impl<'a> Twin<'a> {
    pub(crate) fn new(plan: &'a Plan, threads: u32) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.gravity = plan.world.gravity;
        let parameters = &mut world.integration_parameters;
        parameters.normalized_max_linear_velocity = plan.world.max_linear_speed;
        parameters.contact_softness = SpringCoefficients::new(40.0, 12.0);
        parameters.static_contact_softness = SpringCoefficients::new(80.0, 12.0);
        world
            .configure_thread_pool(threads as usize)
            .map_err(|error| Error::engine_failed(Engine::Rapier, error))?;
        let shapes = plan.shapes.iter().map(shape).collect::<Option<_>>();
        let shapes =
            shapes.ok_or_else(|| Error::engine_failed(Engine::Rapier, "a shape has no twin"))?;
        Ok(Self { plan, world, shapes, bodies: Vec::with_capacity(plan.bodies.len()), saved: None })
    }
}

fn shape(shape: &Shape) -> Option<SharedShape> {
    match *shape.geometry() {
        Geometry::Cuboid { half_extents: half } => {
            Some(SharedShape::cuboid(half.x, half.y, half.z))
        }
        Geometry::Sphere { radius } => Some(SharedShape::ball(radius)),
        Geometry::Capsule { half_height, radius } => {
            Some(SharedShape::capsule_y(half_height, radius))
        }
        Geometry::ConvexHull(ref hull) => SharedShape::convex_hull(hull.vertices()),
        Geometry::TriangleMesh(ref mesh) => {
            let flags = TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::ORIENTED;
            let (vertices, triangles) = (mesh.vertices().to_vec(), mesh.triangles().to_vec());
            SharedShape::trimesh_with_flags(vertices, triangles, flags).ok()
        }
        _ => None,
    }
}

fn body(index: usize, planned: &PlannedBody) -> RigidBody {
    let builder = match planned.role {
        Role::Fixed | Role::Sensor => RigidBodyBuilder::fixed(),
        Role::Awake => RigidBodyBuilder::dynamic().can_sleep(false),
        Role::Asleep => RigidBodyBuilder::dynamic().sleeping(true),
    };
    let mut body = builder
        .pose(to_engine(planned.pose))
        .linvel(planned.linear_velocity)
        .angvel(planned.angular_velocity)
        .gyroscopic_forces_enabled(false)
        .allow_fast_rotation(true)
        .user_data(index as u128)
        .build();
    if planned.role == Role::Asleep {
        // Its first contact wakes it. This lets it sleep again at once.
        body.activation_mut().time_until_sleep = 0.0;
    }
    body
}

fn joint(freedom: Freedom) -> GenericJointBuilder {
    match freedom {
        Freedom::Weld => GenericJointBuilder::new(JointAxesMask::LOCKED_FIXED_AXES),
        Freedom::Point => GenericJointBuilder::new(JointAxesMask::LOCKED_SPHERICAL_AXES),
        Freedom::Hinge { range } => GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES)
            .limits(JointAxis::AngX, range),
        Freedom::Ball { swing, twist } => {
            GenericJointBuilder::new(JointAxesMask::LOCKED_SPHERICAL_AXES)
                .limits(JointAxis::AngX, [-twist, twist])
                .coupled_axes(JointAxesMask::ANG_Y | JointAxesMask::ANG_Z)
                .limits(JointAxis::AngY, [-1.0, swing])
        }
    }
}

/// Clones all that a step depends on.
fn copy_state(from: &PhysicsWorld, to: &mut PhysicsWorld) {
    to.islands.clone_from(&from.islands);
    to.broad_phase.clone_from(&from.broad_phase);
    to.narrow_phase.clone_from(&from.narrow_phase);
    to.bodies.clone_from(&from.bodies);
    to.colliders.clone_from(&from.colliders);
    to.impulse_joints.clone_from(&from.impulse_joints);
    to.ccd_solver.clone_from(&from.ccd_solver);
}

fn to_engine(pose: Pose) -> rapier3d::math::Pose {
    rapier3d::math::Pose::from_parts(pose.position, pose.rotation)
}

fn pose_of(body: &RigidBody) -> Pose {
    Pose { position: body.position().translation, rotation: body.position().rotation }
}

impl Simulation for Twin<'_> {
    fn populate(&mut self) -> Result<()> {
        for (index, planned) in self.plan.bodies.iter().enumerate() {
            let mut collider = ColliderBuilder::new(self.shapes[planned.shape].clone())
                .density(DENSITY)
                .friction(FRICTION)
                .user_data(index as u128);
            if planned.role == Role::Sensor {
                collider = collider.sensor(true).active_events(ActiveEvents::COLLISION_EVENTS);
            }
            self.bodies.push(self.world.insert(body(index, planned), collider).0);
        }
        for planned in &self.plan.joints {
            let [first, second] = planned.local_frames(self.plan).map(to_engine);
            let joint = joint(planned.freedom).local_frame1(first).local_frame2(second);
            let [first, second] = planned.bodies.map(|body| self.bodies[body]);
            self.world.insert_impulse_joint(first, second, joint.contacts_enabled(false));
        }
        Ok(())
    }

    fn advance(&mut self, dt: f32) -> Result<()> {
        self.world.integration_parameters.dt = dt;
        self.world.step();
        Ok(())
    }

    fn read_moved(&mut self, motions: &mut [Motion]) -> usize {
        let mut count = 0;
        for (_, body) in self.world.active_bodies() {
            motions[body.user_data as usize] = Motion {
                pose: pose_of(body),
                linear_velocity: body.linvel(),
                angular_velocity: body.angvel(),
            };
            count += 1;
        }
        count
    }

    fn read_poses(&self, poses: &mut [Pose]) -> Result<()> {
        for (&handle, pose) in self.bodies.iter().zip(poses) {
            *pose = pose_of(&self.world.bodies[handle]);
        }
        Ok(())
    }

    fn save(&mut self) -> Result<bool> {
        copy_state(&self.world, self.saved.get_or_insert_default());
        Ok(true)
    }

    fn restore(&mut self) -> Result<()> {
        if let Some(saved) = &self.saved {
            copy_state(saved, &mut self.world);
        }
        Ok(())
    }

    fn cast_rays(&self, rays: &[Ray], strikes: &mut [Option<Strike>]) -> Result<()> {
        let queries = self.world.query_pipeline();
        for (ray, strike) in rays.iter().zip(strikes) {
            let path = rapier3d::prelude::Ray::new(ray.origin, ray.direction);
            let hit = queries.cast_ray_and_get_normal(&path, ray.max_distance, true);
            *strike = hit.map(|(collider, hit)| Strike {
                body: self.world.colliders[collider].user_data as usize,
                distance: hit.time_of_impact,
                normal: hit.normal,
            });
        }
        Ok(())
    }
}
