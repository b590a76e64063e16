//! What each engine can do, with what the facade adds.

use super::World;
use crate::areas::Areas;
use crate::rigid::{AsBackend, BUILT_IN, BuiltIn, Dispatch};
use crate::{Capability, Engine, EngineInfo, Error, Result, Support, WorldDesc, corrections};

/// The engines that are compiled in, the one that [`World::new`] takes first.
pub fn engines() -> Vec<Engine> {
    BUILT_IN.iter().map(|entry| entry.engine).collect()
}

/// The engine of a world for which none is named.
pub(super) fn default_engine() -> Result<Engine> {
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
        support(self.rigid.dispatch(), self.desc(), capability)
    }
}

pub(super) fn usable_capabilities(backend: &Dispatch, desc: &WorldDesc) -> Vec<Capability> {
    Capability::ALL.iter().copied().filter(|&it| support(backend, desc, it).is_usable()).collect()
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
fn support(backend: &Dispatch, desc: &WorldDesc, capability: Capability) -> Support {
    let native = |capability| backend.get().support(capability);
    match capability {
        // Rebuilding needs a second backend, and only the game can make one of these.
        Capability::Checkpoints if matches!(backend, Dispatch::Custom(_)) => {
            native(Capability::ExactCheckpoints)
        }
        _ => corrections::support(capability, &native)
            .filter(|_| desc.corrections)
            .unwrap_or_else(|| with_emulation(capability, &native)),
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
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
        Capability::Checkpoints => Support::emulated("The bodies that differ are created anew."),
        _ => Areas::support(capability, native).unwrap_or_else(|| native(capability)),
    }
}
