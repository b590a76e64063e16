//! The settings of a world.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::allowance::metered;
use crate::id::IdParts;
use crate::validate::{self, Validate};
use crate::{Capability, JoltTuning, PhysXTuning, RapierTuning, Result, setters};

/// The settings of a world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct WorldDesc {
    /// Gravity in m/s², at most 1e6 on each axis. Default: (0, -9.81, 0).
    pub gravity: Vec3,
    /// Into how many equal parts each step is split, from 1 to 64. Each part finds contacts anew.
    /// Default: 1.
    pub substeps: u32,
    /// How many threads a step may use, from 1 to 256; 1 means no parallel work. Worlds with the
    /// same count share them. Default: none, which means the machine's cores.
    pub threads: Option<u32>,
    /// The most bodies, from 1 to 4,194,304. Default: 65,536.
    pub max_bodies: u32,
    /// How many contacts the game expects, from 1 to 4,194,304. Room for more is made as it is
    /// needed. A step is refused if the game has put so many bodies into one another that they make
    /// four times this many pairs, or four times the default. Default: 65,536.
    pub max_contacts: u32,
    /// How far from the origin a body may be on each axis, in metres from 1 to 1e6. One that goes
    /// further is disabled and reported. Default: 100,000.
    pub extent: f32,
    /// The approach speed below which nothing bounces, in m/s from 0.01 to 1e5. Default: 1.
    pub bounce_threshold: f32,
    /// The speed cap of every body, in m/s up to 1e5. Default: 500.
    pub max_linear_speed: f32,
    /// The spin cap of every body, in rad/s up to 1e4. Default: 200.
    pub max_angular_speed: f32,
    /// Whether bodies at rest fall asleep. Default: true.
    pub can_sleep: bool,
    /// Whether every body stays in its XY plane and turns only about Z. Default: false.
    pub planar: bool,
    /// Whether the contacts of all colliders can be read, not only of those with contact events.
    /// It costs time for each touching pair. Default: false.
    pub track_all_contacts: bool,
    /// Whether anyphys corrects what the engines get wrong: tunnelling, seams, rolling, bounces,
    /// stacks, joints and sleep. Turn it off only to compare the raw engines. Default: true.
    pub corrections: bool,
    /// Features without which creating the world fails. Default: none.
    #[serde(deserialize_with = "metered")]
    pub required: Vec<Capability>,
    /// Settings that only Jolt reads.
    pub jolt: JoltTuning,
    /// Settings that only Rapier reads.
    pub rapier: RapierTuning,
    /// Settings that only PhysX reads.
    pub physx: PhysXTuning,
}

impl Default for WorldDesc {
    fn default() -> Self {
        Self {
            gravity: Vec3::new(0.0, -9.81, 0.0),
            substeps: 1,
            threads: None,
            max_bodies: 65_536,
            max_contacts: 65_536,
            extent: 100_000.0,
            bounce_threshold: 1.0,
            max_linear_speed: 500.0,
            max_angular_speed: 200.0,
            can_sleep: true,
            planar: false,
            track_all_contacts: false,
            corrections: true,
            required: Vec::new(),
            jolt: JoltTuning::default(),
            rapier: RapierTuning::default(),
            physx: PhysXTuning::default(),
        }
    }
}

impl WorldDesc {
    setters! {
        gravity: (vector),
        substeps: u32,
        threads: (some u32),
        max_bodies: u32,
        max_contacts: u32,
        extent: f32,
        bounce_threshold: f32,
        max_linear_speed: f32,
        max_angular_speed: f32,
        can_sleep: bool,
        planar: bool,
        track_all_contacts: bool,
        corrections: bool,
        jolt: JoltTuning,
        rapier: RapierTuning,
        physx: PhysXTuning,
    }

    /// Makes creating the world fail on an engine that lacks `capability`.
    #[must_use]
    pub fn require(mut self, capability: Capability) -> Self {
        if !self.required.contains(&capability) {
            self.required.push(capability);
        }
        self
    }

    /// How many threads a step uses on this machine. In a browser that is always 1.
    pub fn thread_count(&self) -> usize {
        match self.threads {
            _ if cfg!(target_arch = "wasm32") => 1,
            Some(count) => count.max(1) as usize,
            None => std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

impl Validate for WorldDesc {
    fn validated(self) -> Result<Self> {
        validate::acceleration("gravity", self.gravity)?;
        validate::in_range("substeps", self.substeps, 1..=64)?;
        validate::in_range("threads", self.threads.unwrap_or(1), 1..=256)?;
        validate::in_range("max_bodies", self.max_bodies, 1..=IdParts::INDICES)?;
        validate::in_range("max_contacts", self.max_contacts, 1..=IdParts::INDICES)?;
        validate::in_range("extent", self.extent, 1.0..=1e6)?;
        validate::in_range("bounce_threshold", self.bounce_threshold, 0.01..=1e5)?;
        validate::in_range("max_linear_speed", self.max_linear_speed, 0.001..=1e5)?;
        validate::in_range("max_angular_speed", self.max_angular_speed, 0.001..=1e4)?;
        self.jolt.validated()?;
        self.rapier.validated()?;
        self.physx.validated()?;
        Ok(self)
    }
}
