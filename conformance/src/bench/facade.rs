//! A plan through anyphys, as a game would write it.

use anyphys::prelude::*;
use anyphys::{Checkpoint, Freedom, JointDesc, Limit, Result, SwingTwist};
use anyphys_twins::{
    self as twins, DENSITY, FRICTION, Motion, Plan, PlannedBody, Role, Simulation, Strike,
};

pub(super) struct Facade<'a> {
    plan: &'a Plan,
    pub(super) world: World,
    bodies: Vec<BodyId>,
    last_step: Step,
    saved: Option<Checkpoint>,
}

impl<'a> Facade<'a> {
    pub(super) fn new(engine: Engine, plan: &'a Plan, threads: u32) -> Result<Self> {
        let world = World::with_engine(engine, plan.world.clone().threads(threads))?;
        Ok(Self { plan, world, bodies: Vec::new(), last_step: Step::default(), saved: None })
    }
}

pub(super) fn describe(plan: &Plan, index: usize, planned: &PlannedBody) -> BodyDesc {
    let collider = ColliderDesc::new(&plan.shapes[planned.shape])
        .density(DENSITY)
        .friction(FRICTION)
        .sensor(planned.role == Role::Sensor);
    let desc = match planned.role {
        Role::Fixed | Role::Sensor => BodyDesc::fixed(),
        Role::Awake => BodyDesc::dynamic().can_sleep(false),
        Role::Asleep => BodyDesc::dynamic().sleeping(true),
    };
    desc.pose(planned.pose)
        .linear_velocity(planned.linear_velocity)
        .angular_velocity(planned.angular_velocity)
        .user_data(index as u64)
        .collider(collider)
}

pub(super) fn strike(hit: Hit) -> Strike {
    Strike { body: hit.user_data as usize, distance: hit.distance, normal: hit.normal }
}

impl Simulation for Facade<'_> {
    fn populate(&mut self) -> Result<()> {
        let planned = self.plan.bodies.iter().enumerate();
        let descs = planned.map(|(index, planned)| describe(self.plan, index, planned));
        self.bodies = self.world.create_bodies(descs)?;
        for planned in &self.plan.joints {
            let [first, second] = planned.bodies.map(|body| self.bodies[body]);
            let joint = match planned.freedom {
                twins::Freedom::Weld => JointDesc::fixed(first, second),
                twins::Freedom::Point => JointDesc::point(first, second),
                twins::Freedom::Hinge { range: [least, most] } => {
                    JointDesc::hinge(first, second, Freedom::limited(least, most))
                }
                twins::Freedom::Ball { swing, twist } => {
                    let limits =
                        SwingTwist::default().swing(swing).twist(Limit::new(-twist, twist));
                    JointDesc::swing_twist(first, second, limits)
                }
            };
            let [here, there] = planned.local_frames(self.plan);
            self.world.create_joint(joint.frames(here, there))?;
        }
        Ok(())
    }

    fn advance(&mut self, dt: f32) -> Result<()> {
        self.last_step = self.world.step(dt)?;
        if self.last_step.statistics().contacts_dropped {
            let engine = self.world.engine();
            return Err(anyphys::Error::engine_failed(engine, "it ran out of room for contacts"));
        }
        Ok(())
    }

    fn read_moved(&mut self, motions: &mut [Motion]) -> usize {
        let step = &self.last_step;
        for moved in step.moved() {
            motions[moved.user_data as usize] = Motion {
                pose: moved.pose,
                linear_velocity: moved.linear_velocity,
                angular_velocity: moved.angular_velocity,
            };
        }
        step.moved().len()
    }

    fn read_poses(&self, poses: &mut [Pose]) -> Result<()> {
        for (&id, pose) in self.bodies.iter().zip(poses) {
            *pose = self.world.body(id)?.pose();
        }
        Ok(())
    }

    fn save(&mut self) -> Result<bool> {
        self.saved = Some(self.world.checkpoint()?);
        Ok(true)
    }

    fn restore(&mut self) -> Result<()> {
        self.saved.as_ref().map_or(Ok(()), |saved| self.world.restore(saved))
    }

    fn cast_rays(&self, rays: &[Ray], strikes: &mut [Option<Strike>]) -> Result<()> {
        let filter = QueryFilter::default();
        for (&ray, found) in rays.iter().zip(strikes) {
            *found = self.world.cast_ray(ray, &filter)?.map(strike);
        }
        Ok(())
    }
}
