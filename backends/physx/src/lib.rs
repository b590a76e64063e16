//! The PhysX backend of anyphys, on `physx-sys`.
//!
//! Games turn on the `physx` feature of `anyphys` and never name this crate. What the bindings
//! lack (callbacks, cylinders and cones, some queries) is C++ in the crate's `cpp` folder.

// A new kind of joint, shape or edit must be named in every `match` on its enum.
#![warn(clippy::wildcard_enum_match_arm)]

#[cfg(target_arch = "wasm32")]
extern crate anyphys_wasm_physx as physx_sys;

mod actor;
mod articulation;
mod body;
mod character;
mod collider;
mod contacts;
mod convert;
mod joint;
mod material;
mod query;
mod scene;
mod sdk;
mod shape;
mod slot_set;
mod soft_body;
mod step;
mod support;
mod vehicle;
mod workarounds;

use std::fmt::{self, Debug, Display};

use anyphys_core::backend::{
    ArticulationBackend, Backend, BodySlot, CharacterBackend, ColliderSlot, ContactRules,
    JointBackend, SlotMap, StepOutput,
};
use anyphys_core::validate::Validate;
use anyphys_core::{Capability, Engine, EngineInfo, Error, Result, Support, WorldDesc};
use glam::Vec3;

pub use crate::support::support;

use crate::body::Body;
use crate::collider::Collider;
use crate::scene::Scene;
use crate::sdk::Sdk;
use crate::slot_set::SlotSet;

/// The version of PhysX.
pub const VERSION: &str = "5.1.3";

// TGS has no warm start. With PhysX's own 4 and 1 a tower of 20 boxes falls and a box sinks into
// one of 1/100 its mass; these are the fewest with which both stand and sleep.
const POSITION_ITERATIONS: u32 = 12;
const VELOCITY_ITERATIONS: u32 = 2;

/// One PhysX scene behind the traits of [`anyphys_core::backend`].
pub struct PhysXBackend {
    pub(crate) sdk: &'static Sdk,
    pub(crate) settings: Settings,
    pub(crate) gravity: Vec3,

    // These three drop in this order: nothing is released while something still points at it.
    pub(crate) scene: Scene,
    pub(crate) bodies: SlotMap<BodySlot, Body>,
    pub(crate) colliders: SlotMap<ColliderSlot, Collider>,
    pub(crate) rules: ContactRules,

    /// The dynamic bodies and links that were awake after the last step, or were woken since.
    pub(crate) awake: SlotSet,
    /// The bodies that were told to sleep, perhaps among awake ones.
    told_to_sleep: SlotSet,
    /// The kinematic bodies that have a velocity.
    driven: SlotSet,
    /// The bodies whose gravity the backend applies, since PhysX cannot scale it.
    scaled_gravity: SlotSet,
    /// The dynamic bodies with exactly one locked rotation; see [`locks`].
    singly_locked: SlotSet,
    /// How many steps were taken.
    steps: u64,

    pub(crate) joints: joint::Joints,
    pub(crate) articulations: articulation::Articulations,
    /// Made when a character first moves.
    controller: Option<character::Controller>,
}

// SAFETY: PhysX objects belong to no thread. Every write to the scene takes `&mut self`, and PhysX
// allows any number of readers while nothing writes. What worlds share is locked (`sdk`, `material`).
unsafe impl Send for PhysXBackend {}
// SAFETY: as for `Send`.
unsafe impl Sync for PhysXBackend {}

/// What a world's descriptor decides for each of its bodies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) position_iterations: u32,
    pub(crate) velocity_iterations: u32,
    pub(crate) can_sleep: bool,
}

impl PhysXBackend {
    /// Creates an empty scene. The first one starts PhysX, which then lives as long as the process.
    pub fn new(desc: &WorldDesc) -> Result<Self> {
        let desc = &desc.clone().validated()?;
        let sdk = Sdk::get()?;
        Ok(Self {
            sdk,
            settings: Settings {
                position_iterations: desc.physx.position_iterations.unwrap_or(POSITION_ITERATIONS),
                velocity_iterations: desc.physx.velocity_iterations.unwrap_or(VELOCITY_ITERATIONS),
                can_sleep: desc.can_sleep,
            },
            gravity: desc.gravity,
            scene: Scene::new(sdk, desc)?,
            bodies: SlotMap::default(),
            colliders: SlotMap::default(),
            rules: ContactRules::default(),
            awake: SlotSet::default(),
            told_to_sleep: SlotSet::default(),
            driven: SlotSet::default(),
            scaled_gravity: SlotSet::default(),
            singly_locked: SlotSet::default(),
            steps: 0,
            joints: Default::default(),
            articulations: Default::default(),
            controller: None,
        })
    }
}

impl Backend for PhysXBackend {
    fn info(&self) -> EngineInfo {
        EngineInfo::new(Engine::PhysX, VERSION)
    }

    fn support(&self, capability: Capability) -> Support {
        support(capability)
    }

    fn set_gravity(&mut self, gravity: Vec3) {
        if gravity.is_finite() {
            self.gravity = gravity;
            self.scene.set_gravity(gravity);
        }
    }

    fn shift_origin(&mut self, offset: Vec3) -> Result<()> {
        convert::finite("offset", offset)?;
        self.scene.shift_origin(offset);
        for (_, body) in self.bodies.iter_mut() {
            body.shift_origin(offset);
        }
        Ok(())
    }

    fn step(&mut self, dt: f32, output: &mut StepOutput) -> Result<()> {
        self.advance(dt, output)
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
}

impl Drop for PhysXBackend {
    fn drop(&mut self) {
        self.controller = None;
        joint::release(self);
        articulation::release(self);
    }
}

impl Debug for PhysXBackend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PhysXBackend").field("steps", &self.steps).finish_non_exhaustive()
    }
}

/// An error of the engine, or of a caller that misuses the backend.
#[cold]
pub(crate) fn failure(message: impl Display) -> Error {
    Error::engine_failed(Engine::PhysX, message)
}
