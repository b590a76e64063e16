//! The engines' names.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// A physics engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// Jolt Physics, behind the cargo feature `jolt`.
    Jolt,
    /// NVIDIA PhysX, behind the cargo feature `physx`.
    PhysX,
    /// Rapier, behind the default cargo feature `rapier`.
    Rapier,
    /// A third party's backend.
    Custom,
}

impl Engine {
    /// The engines that anyphys ships, in the order in which a new world prefers them.
    pub const ALL: &'static [Self] = &[Self::Jolt, Self::PhysX, Self::Rapier];

    /// The lower-case name, which is also that of its cargo feature.
    pub fn name(self) -> &'static str {
        match self {
            Self::Jolt => "jolt",
            Self::PhysX => "physx",
            Self::Rapier => "rapier",
            Self::Custom => "custom",
        }
    }
}

impl Display for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Jolt => "Jolt",
            Self::PhysX => "PhysX",
            Self::Rapier => "Rapier",
            Self::Custom => "the custom backend",
        })
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
        found
            .copied()
            .ok_or_else(|| Error::invalid("engine", format!("{name:?}"), "jolt, physx or rapier"))
    }
}

/// Which engine a backend runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EngineInfo {
    /// The engine.
    pub engine: Engine,
    /// Its lower-case name; a third party's backend has one of its own.
    pub name: &'static str,
    /// Its version, such as `"5.6.0"`.
    pub version: &'static str,
}

impl EngineInfo {
    /// Describes an engine that anyphys ships.
    pub fn new(engine: Engine, version: &'static str) -> Self {
        Self { engine, name: engine.name(), version }
    }

    /// Describes a third party's engine.
    pub fn custom(name: &'static str, version: &'static str) -> Self {
        Self { engine: Engine::Custom, name, version }
    }
}
