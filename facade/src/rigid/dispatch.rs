//! The engines that are compiled in, behind one type.

use enum_dispatch::enum_dispatch;

use crate::backend::Backend;
use crate::{Capability, Engine, EngineInfo, Error, Result, Support, WorldDesc};

// `enum_dispatch` links a trait and an enum only inside one crate, so this trait stands in for
// `Backend`.
#[enum_dispatch]
pub(crate) trait AsBackend {
    fn get(&self) -> &dyn Backend;
    fn get_mut(&mut self) -> &mut dyn Backend;
}

impl<B: Backend> AsBackend for Box<B> {
    #[inline]
    fn get(&self) -> &dyn Backend {
        &**self
    }

    #[inline]
    fn get_mut(&mut self) -> &mut dyn Backend {
        &mut **self
    }
}

impl AsBackend for Box<dyn Backend> {
    #[inline]
    fn get(&self) -> &dyn Backend {
        &**self
    }

    #[inline]
    fn get_mut(&mut self) -> &mut dyn Backend {
        &mut **self
    }
}

#[enum_dispatch(AsBackend)]
pub(crate) enum Dispatch {
    #[cfg(feature = "jolt")]
    Jolt(Box<anyphys_jolt::JoltBackend>),
    #[cfg(feature = "physx")]
    PhysX(Box<anyphys_physx::PhysXBackend>),
    #[cfg(feature = "rapier")]
    Rapier(Box<anyphys_rapier::RapierBackend>),
    Custom(Box<dyn Backend>),
}

/// An engine that is compiled in.
pub(crate) struct BuiltIn {
    pub(crate) engine: Engine,
    version: &'static str,
    pub(crate) support: fn(Capability) -> Support,
    create: fn(&WorldDesc) -> Result<Dispatch>,
}

/// In the order of [`Engine::ALL`].
pub(crate) const BUILT_IN: &[BuiltIn] = &[
    #[cfg(feature = "jolt")]
    BuiltIn {
        engine: Engine::Jolt,
        version: anyphys_jolt::VERSION,
        support: anyphys_jolt::support,
        create: |desc| Ok(Box::new(anyphys_jolt::JoltBackend::new(desc)?).into()),
    },
    #[cfg(feature = "physx")]
    BuiltIn {
        engine: Engine::PhysX,
        version: anyphys_physx::VERSION,
        support: anyphys_physx::support,
        create: |desc| Ok(Box::new(anyphys_physx::PhysXBackend::new(desc)?).into()),
    },
    #[cfg(feature = "rapier")]
    BuiltIn {
        engine: Engine::Rapier,
        version: anyphys_rapier::VERSION,
        support: anyphys_rapier::support,
        create: |desc| Ok(Box::new(anyphys_rapier::RapierBackend::new(desc)?).into()),
    },
];

impl BuiltIn {
    pub(crate) fn find(engine: Engine) -> Result<&'static Self> {
        if engine == Engine::Custom {
            let allowed = "jolt, physx or rapier; `World::with_backend` takes any other";
            return Err(Error::invalid("engine", engine.name(), allowed));
        }
        BUILT_IN.iter().find(|entry| entry.engine == engine).ok_or(Error::EngineNotBuilt { engine })
    }

    pub(crate) fn info(&self) -> EngineInfo {
        EngineInfo::new(self.engine, self.version)
    }
}

impl Dispatch {
    pub(crate) fn new(engine: Engine, desc: &WorldDesc) -> Result<Self> {
        (BuiltIn::find(engine)?.create)(desc)
    }

    pub(crate) fn into_boxed(self) -> Box<dyn Backend> {
        match self {
            #[cfg(feature = "jolt")]
            Self::Jolt(backend) => backend,
            #[cfg(feature = "physx")]
            Self::PhysX(backend) => backend,
            #[cfg(feature = "rapier")]
            Self::Rapier(backend) => backend,
            Self::Custom(backend) => backend,
        }
    }
}
