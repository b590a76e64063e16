//! The Rapier backend of anyphys.
//!
//! Games use it through the `anyphys` crate, whose default feature `rapier` brings it in.

#![forbid(unsafe_code)]
// A new kind of joint, shape or edit must be named in every `match` on its enum.
#![warn(clippy::wildcard_enum_match_arm)]
// For the same bits on every platform.
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::iter_over_hash_type))]

mod articulation;
mod body;
mod character;
mod checkpoint;
mod collider;
mod contacts;
mod joint;
mod level;
mod query;
mod shape;
mod simulation;
mod sleep;
mod soft_body;
mod support;
mod threads;
mod vehicle;
mod workarounds;

use anyphys_core::backend::{
    ArticulationBackend, Backend, CharacterBackend, CheckpointBackend, JointBackend,
    SoftBodyBackend, StepOutput,
};
use anyphys_core::validate::Validate;
use anyphys_core::{Capability, Engine, EngineInfo, Result, Support, WorldDesc};
use glam::Vec3;
use rapier3d::pipeline::PhysicsPipeline;

pub(crate) use self::simulation::Simulation;
pub use self::support::support;
use self::threads::Threads;

/// The version of Rapier that this backend is written for.
pub const VERSION: &str = rapier3d::VERSION;

/// One world of Rapier.
pub struct RapierBackend {
    pub(crate) simulation: Simulation,
    /// Only working memory: a step's result depends on `simulation` alone.
    pipeline: PhysicsPipeline,
    threads: Threads,
}

impl RapierBackend {
    /// Makes an empty world.
    pub fn new(desc: &WorldDesc) -> Result<Self> {
        let desc = desc.clone().validated()?;
        Ok(Self {
            simulation: Simulation::new(&desc),
            pipeline: PhysicsPipeline::new(),
            threads: Threads::new(desc.thread_count()),
        })
    }
}

impl std::fmt::Debug for RapierBackend {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bodies = self.simulation.bodies.len();
        formatter.debug_struct("RapierBackend").field("bodies", &bodies).finish_non_exhaustive()
    }
}

impl Backend for RapierBackend {
    fn info(&self) -> EngineInfo {
        EngineInfo::new(Engine::Rapier, VERSION)
    }

    fn support(&self, capability: Capability) -> Support {
        support(capability)
    }

    fn set_gravity(&mut self, gravity: Vec3) {
        self.simulation.gravity = gravity;
    }

    fn shift_origin(&mut self, offset: Vec3) -> Result<()> {
        self.simulation.shift_origin(offset);
        Ok(())
    }

    fn step(&mut self, dt: f32, output: &mut StepOutput) -> Result<()> {
        anyphys_core::validate::in_range("dt", dt, 1e-6..=1.0)?;
        let Self { simulation, pipeline, threads } = self;
        simulation.review_trees()?;
        threads.run(simulation.is_worth_threads(), || simulation.step(pipeline, dt, output))
    }

    fn integration_steps(&self) -> u32 {
        self.simulation.parameters.num_solver_iterations as u32
    }

    fn checkpoints_mut(&mut self) -> Option<&mut dyn CheckpointBackend> {
        Some(self)
    }

    fn joints(&self) -> Option<&dyn JointBackend> {
        Some(self)
    }

    fn joints_mut(&mut self) -> Option<&mut dyn JointBackend> {
        Some(self)
    }

    fn articulations(&self) -> Option<&dyn ArticulationBackend> {
        Some(self)
    }

    fn articulations_mut(&mut self) -> Option<&mut dyn ArticulationBackend> {
        Some(self)
    }

    fn characters(&self) -> Option<&dyn CharacterBackend> {
        Some(self)
    }

    fn characters_mut(&mut self) -> Option<&mut dyn CharacterBackend> {
        Some(self)
    }

    fn soft_bodies(&self) -> Option<&dyn SoftBodyBackend> {
        Some(&self.simulation)
    }

    fn soft_bodies_mut(&mut self) -> Option<&mut dyn SoftBodyBackend> {
        Some(&mut self.simulation)
    }
}
