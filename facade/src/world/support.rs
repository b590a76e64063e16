//! What each engine can do, with what the facade adds.

use super::dispatch::{BUILT_IN, BuiltIn};
use super::{AsBackend, Dispatch, EXTENSIONS, World};
use crate::{Capability, Engine, EngineInfo, Error, Result, Support, corrections};

/// The engines that are compiled in, the one that [`World::new`] takes first.
pub fn engines() -> Vec<Engine> {
    BUILT_IN.iter().map(|entry| entry.engine).collect()
}

/// The engine of a world for which none is named.
pub(crate) fn default_engine() -> Result<Engine> {
    let first = BUILT_IN.first().map(|entry| entry.engine);
    first.ok_or(Error::EngineNotBuilt { engine: Engine::Rapier })
}

/// The name and version of an engine that is compiled in, without making a world.
pub fn engine_info(engine: Engine) -> Result<EngineInfo> {
    Ok(BuiltIn::find(engine)?.info())
}

/// How well an engine that is compiled in has a feature, without making a world.
pub fn engine_support(engine: Engine, capability: Capability) -> Result<Support> {
    let native = BuiltIn::find(engine)?.support;
    Ok(corrections::support(capability, &native)
        .unwrap_or_else(|| with_emulation(capability, &native)))
}

impl World {
    /// How well this world's engine has a feature.
    pub fn support(&self, capability: Capability) -> Support {
        let native = |capability| self.backend.get().support(capability);
        match capability {
            // Rebuilding needs a second backend, and only the game can make one of these.
            Capability::Checkpoints if matches!(self.backend, Dispatch::Custom(_)) => {
                native(Capability::ExactCheckpoints)
            }
            _ => corrections::support(capability, &native)
                .filter(|_| self.state.desc.corrections)
                .unwrap_or_else(|| with_emulation(capability, &native)),
        }
    }

    /// Refuses a call that needs a feature which the engine lacks.
    pub(crate) fn require(&self, capability: Capability) -> Result<()> {
        if self.support(capability).is_usable() {
            return Ok(());
        }
        Err(Error::Unsupported { capability, engine: self.engine() })
    }

    /// Refuses with every one of `needed` that the engine lacks.
    pub(crate) fn require_all(&self, needed: &[Capability]) -> Result<()> {
        let missing = needed.iter().filter(|&&capability| !self.support(capability).is_usable());
        let mut capabilities: Vec<_> = missing.copied().collect();
        capabilities.sort_unstable();
        capabilities.dedup();
        if capabilities.is_empty() {
            return Ok(());
        }
        Err(Error::MissingCapabilities { capabilities, engine: self.engine() })
    }
}

fn with_emulation(capability: Capability, native: &dyn Fn(Capability) -> Support) -> Support {
    match capability {
        Capability::Sensors => {
            Support::emulated("Visitors are found by the engine's overlap query after each step.")
        }
        Capability::RollingResistance => {
            Support::emulated("A torque from the contact's normal force opposes the spin.")
        }
        Capability::ContactCorrections | Capability::JointCorrections => Support::unsupported(
            "They need `corrections` on, and those of joints an engine with joints.",
        ),
        Capability::PlanarWorlds => Support::emulated("Every body gets the engine's axis locks."),
        Capability::Checkpoints if native(Capability::ExactCheckpoints).is_usable() => {
            Support::NATIVE
        }
        Capability::Checkpoints => Support::emulated("The world is rebuilt from a snapshot."),
        _ => EXTENSIONS
            .iter()
            .find_map(|extension| extension.support(capability, native))
            .unwrap_or_else(|| native(capability)),
    }
}
