//! Everything that a step depends on, and the step itself.

use anyphys_core::backend::{BodySlot, ColliderSlot, ContactRules, Slot, StepOutput};
use anyphys_core::internal::SharedSlotMap;
use anyphys_core::{Pose, Result, WorldDesc};
use glam::Vec3;
use rapier3d::prelude::{
    BroadPhaseBvh, CCDSolver, Collider, ColliderHandle, ColliderSet, ImpulseJointSet,
    IntegrationParameters, IslandManager, MultibodyJointSet, NarrowPhase, PhysicsPipeline,
    QueryFilter, QueryPipeline, RigidBody, RigidBodyHandle, RigidBodySet, SoftBodySet,
    SpringCoefficients,
};
use rustc_hash::FxHashSet;

use crate::body::BodyEntry;
use crate::contacts::{Hooks, Reporter};
use crate::level::{Level, Streaming};
use crate::sleep::Activity;
use crate::workarounds::crowded_floor::Arrivals;
use crate::workarounds::{link_overflow, mesh_on_height_field, stale_link_velocity};
use crate::{articulation, joint, soft_body};

/// Rapier's pose.
pub(crate) type EnginePose = rapier3d::math::Pose;

/// Marks the `user_data` of bodies and colliders that have a slot, which is its low 32 bits.
const HAS_SLOT: u128 = 1 << 127;
/// With fewer awake bodies, waking the other workers costs more than it saves.
const BODIES_WORTH_THREADS: usize = 48;

/// All the state of a world; a clone resumes bit for bit.
#[derive(Clone)]
pub(crate) struct Simulation {
    pub(crate) gravity: Vec3,
    pub(crate) parameters: IntegrationParameters,
    pub(crate) bounce_threshold: f32,
    pub(crate) can_sleep: bool,

    pub(crate) islands: IslandManager,
    pub(crate) broad_phase: BroadPhaseBvh,
    pub(crate) narrow_phase: NarrowPhase,
    pub(crate) bodies: RigidBodySet,
    pub(crate) colliders: ColliderSet,
    pub(crate) impulse_joints: ImpulseJointSet,
    pub(crate) multibody_joints: MultibodyJointSet,
    pub(crate) soft_bodies: SoftBodySet,
    pub(crate) ccd_solver: CCDSolver,

    pub(crate) level: Level,
    pub(crate) streaming: Streaming,
    /// Of what is in Rapier, which most of the level is not.
    pub(crate) body_entries: SharedSlotMap<BodySlot, BodyEntry>,
    pub(crate) collider_handles: SharedSlotMap<ColliderSlot, ColliderHandle>,
    pub(crate) arrivals: Arrivals,
    pub(crate) rules: ContactRules,
    /// The ignored pairs that no joint keeps apart.
    pub(crate) hooked: FxHashSet<[BodySlot; 2]>,
    pub(crate) activity: Activity,
    /// Bodies with a force that lasts one step.
    pub(crate) loaded: Vec<RigidBodyHandle>,
    /// Whether a collider has begun or ceased to report its contacts since the last step.
    pub(crate) reports_changed: bool,

    pub(crate) joint: joint::State,
    pub(crate) articulation: articulation::State,
    pub(crate) soft_body: soft_body::State,
}

impl Simulation {
    pub(crate) fn new(desc: &WorldDesc) -> Self {
        let mut parameters = IntegrationParameters {
            normalized_max_linear_velocity: desc.max_linear_speed,
            // A third stiffer than Rapier's, under which a tower of 20 sinks over 5 mm a layer.
            // Stiffer still, stacks sway and never sleep.
            contact_softness: SpringCoefficients::new(40.0, 12.0),
            static_contact_softness: SpringCoefficients::new(80.0, 12.0),
            ..IntegrationParameters::default()
        };
        if let Some(count) = desc.rapier.solver_iterations {
            parameters.num_solver_iterations = count as usize;
        }
        if let Some(count) = desc.rapier.internal_iterations {
            parameters.num_internal_pgs_iterations = count as usize;
        }
        if desc.rapier.warm_start == Some(false) {
            parameters.warmstart_coefficient = 0.0;
        }
        Self {
            gravity: desc.gravity,
            parameters,
            bounce_threshold: desc.bounce_threshold,
            can_sleep: desc.can_sleep,
            islands: IslandManager::new(),
            broad_phase: BroadPhaseBvh::new(),
            narrow_phase: NarrowPhase::with_query_dispatcher(mesh_on_height_field::Dispatcher),
            bodies: RigidBodySet::new(),
            colliders: ColliderSet::new(),
            impulse_joints: ImpulseJointSet::new(),
            multibody_joints: MultibodyJointSet::new(),
            soft_bodies: SoftBodySet::new(),
            ccd_solver: CCDSolver::new(),
            level: Level::default(),
            streaming: Streaming::default(),
            body_entries: SharedSlotMap::default(),
            collider_handles: SharedSlotMap::default(),
            arrivals: Arrivals::default(),
            rules: ContactRules::default(),
            hooked: FxHashSet::default(),
            activity: Activity::default(),
            loaded: Vec::new(),
            reports_changed: false,
            joint: Default::default(),
            articulation: articulation::State::new(desc.max_angular_speed),
            soft_body: Default::default(),
        }
    }

    /// The engine's body in a slot.
    pub(crate) fn body_handle(&self, body: BodySlot) -> Result<RigidBodyHandle> {
        Ok(self.body_entries.find(body)?.handle)
    }

    pub(crate) fn has_body(&self, body: BodySlot) -> bool {
        self.body_entries.contains(body) || self.level.pose(body).is_some()
    }

    /// Rapier's queries, which see every change made so far.
    pub(crate) fn queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        let dispatcher = self.narrow_phase.query_dispatcher();
        self.broad_phase.as_query_pipeline(dispatcher, &self.bodies, &self.colliders, filter)
    }

    pub(crate) fn is_worth_threads(&self) -> bool {
        self.activity.awake_count() >= BODIES_WORTH_THREADS || !self.soft_bodies.is_empty()
    }

    pub(crate) fn step(&mut self, pipeline: &mut PhysicsPipeline, dt: f32, out: &mut StepOutput) {
        self.parameters.dt = dt;
        joint::before_step(self, dt);
        link_overflow::restrain_links(self);
        soft_body::before_step(self);
        self.predict_fast_bodies();
        self.stream_level(dt);
        self.put_floors_last();
        self.review_reporting_pairs();
        if self.activity.take_disturbed() {
            self.run(pipeline, 0.0, out);
            self.doze_woken_bodies();
        }
        self.begin_dozing();
        let driven = self.moving_kinematic_bodies();

        self.run(pipeline, dt, out);

        self.release_kinematic_bodies(pipeline, &driven, dt);
        self.end_dozing();
        self.rules.end_step();
        for handle in self.loaded.drain(..) {
            if let Some(body) = self.bodies.get_mut(handle) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
        self.report_motion(out);
        stale_link_velocity::measure_links(self, out);
        joint::after_step(self, dt, out);
        soft_body::after_step(self);
    }

    /// One step of Rapier's. With a `dt` of zero it only finds contacts.
    fn run(&mut self, pipeline: &mut PhysicsPipeline, dt: f32, output: &mut StepOutput) {
        let hooks = Hooks {
            rules: &self.rules,
            bounce_threshold: self.bounce_threshold,
            dt: self.parameters.dt,
        };
        pipeline.step(
            self.gravity,
            &IntegrationParameters { dt, ..self.parameters },
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.impulse_joints,
            &mut self.multibody_joints,
            &mut self.soft_bodies,
            &mut self.ccd_solver,
            &hooks,
            &Reporter::new(&mut output.contacts),
        );
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        let handles: Vec<_> = self.body_entries.iter().map(|(_, entry)| entry.handle).collect();
        for handle in handles {
            let mut pose = *self.bodies[handle].position();
            pose.translation -= offset;
            self.teleport(handle, pose);
        }
        self.level.shift_origin(offset);
        self.streaming.void_reaches();
        self.activity.disturb();
        joint::shift_origin(self, offset);
        articulation::shift_origin(self, offset);
        soft_body::shift_origin(self, offset);
    }
}

/// The `user_data` of the body or collider in a slot.
pub(crate) fn user_data(slot: impl Slot) -> u128 {
    HAS_SLOT | slot.index() as u128
}

/// A body's slot; none for one that an area made for itself, such as a soft body's.
#[inline]
pub(crate) fn body_slot(body: &RigidBody) -> Option<BodySlot> {
    (body.user_data & HAS_SLOT != 0).then_some(BodySlot(body.user_data as u32))
}

/// A collider's slot; none for one that an area made for itself.
#[inline]
pub(crate) fn collider_slot(collider: &Collider) -> Option<ColliderSlot> {
    (collider.user_data & HAS_SLOT != 0).then_some(ColliderSlot(collider.user_data as u32))
}

#[inline]
pub(crate) fn to_engine(pose: &Pose) -> EnginePose {
    EnginePose::from_parts(pose.position, pose.rotation)
}

#[inline]
pub(crate) fn from_engine(pose: &EnginePose) -> Pose {
    Pose { position: pose.translation, rotation: pose.rotation }
}
