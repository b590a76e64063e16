//! A world behind its handle and its lock.

use std::sync::{Arc, RwLock};

use anyphys::{Error, Replay, World};

use crate::boundary::{Failure, Outcome, guard, handle, refuse_in_callback};
use crate::{AnyphysStatus, Out};

/// One simulation, on one engine.
///
/// Any thread may use it. Calls that only read run side by side, and one that changes it waits for
/// them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysWorld {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

// The lock outlives its world for as long as a thread waits on it, which then finds `None`.
handle!(AnyphysWorld, WORLDS: Arc<RwLock<Option<Host>>>, "world");

/// A world, and the arrays of its last step.
pub(crate) struct Host {
    pub(crate) simulation: Simulation,
    pub(crate) arrays: super::step::Arrays,
}

pub(crate) enum Simulation {
    Own(Box<World>),
    Replayed(Box<Replay>),
}

impl Simulation {
    fn world(&self) -> &World {
        match self {
            Self::Own(world) => world,
            Self::Replayed(replay) => replay.world(),
        }
    }

    pub(crate) fn world_mut(&mut self) -> Outcome<&mut World> {
        match self {
            Self::Own(world) => Ok(world),
            Self::Replayed(_) => {
                Err(Error::not_allowed("change this world", "only its replay does that").into())
            }
        }
    }
}

impl From<World> for Simulation {
    fn from(world: World) -> Self {
        Self::Own(Box::new(world))
    }
}

impl From<Replay> for Simulation {
    fn from(replay: Replay) -> Self {
        Self::Replayed(Box::new(replay))
    }
}

impl Out<AnyphysWorld> {
    /// Makes a world and writes its handle.
    pub(crate) fn host<T: Into<Simulation>>(
        self,
        mut make: impl FnMut() -> Outcome<T>,
    ) -> AnyphysStatus {
        guard(|| {
            refuse_in_callback("create a world")?;
            self.fill("world", || {
                let host = Host { simulation: make()?.into(), arrays: Default::default() };
                Ok(AnyphysWorld::new(Arc::new(RwLock::new(Some(host)))))
            })
        })
    }
}

impl AnyphysWorld {
    /// Runs the body of a function that reads this world.
    pub(crate) fn read(self, mut body: impl FnMut(&World) -> Outcome) -> AnyphysStatus {
        self.read_host(&mut |host| body(host.simulation.world()))
    }

    /// Runs the body of a function that changes this world.
    pub(crate) fn write(self, mut body: impl FnMut(&mut World) -> Outcome) -> AnyphysStatus {
        self.write_host(&mut |host| body(host.simulation.world_mut()?))
    }

    pub(crate) fn read_host(self, body: &mut dyn FnMut(&Host) -> Outcome) -> AnyphysStatus {
        guard(|| {
            let lock = self.lock()?;
            let host = RwLock::read(&lock).map_err(|_| broken())?;
            body(host.as_ref().ok_or_else(|| WORLDS.refuse(self.bits, "world"))?)
        })
    }

    pub(crate) fn write_host(self, body: &mut dyn FnMut(&mut Host) -> Outcome) -> AnyphysStatus {
        guard(|| {
            let lock = self.lock()?;
            let mut host = lock.write().map_err(|_| broken())?;
            body(host.as_mut().ok_or_else(|| WORLDS.refuse(self.bits, "world"))?)
        })
    }

    pub(super) fn destroy(self) -> Outcome {
        refuse_in_callback("destroy a world")?;
        let lock = self.remove()?;
        let host = lock.write().unwrap_or_else(std::sync::PoisonError::into_inner).take();
        drop(host);
        Ok(())
    }

    fn lock(self) -> Outcome<Arc<RwLock<Option<Host>>>> {
        refuse_in_callback("use a world")?;
        WORLDS.get(self.bits, "world")
    }
}

fn broken() -> Failure {
    let error = Error::not_allowed("use this world", "a bug left it half changed, so destroy it");
    Failure::new(AnyphysStatus::Internal, error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_during_a_change_shuts_the_world_off_until_it_is_destroyed() {
        let world = anyphys::World::new(Default::default()).unwrap();
        let host = Host { simulation: world.into(), arrays: Default::default() };
        let world = AnyphysWorld::new(Arc::new(RwLock::new(Some(host))));
        assert_eq!(world.read(|_| panic!("in a query")), AnyphysStatus::Internal);
        assert_eq!(world.read(|_| Ok(())), AnyphysStatus::Ok);
        assert_eq!(world.write(|_| panic!("in a step")), AnyphysStatus::Internal);
        assert_eq!(world.read(|_| Ok(())), AnyphysStatus::Internal);
        assert!(world.destroy().is_ok());
        assert_eq!(world.read(|_| Ok(())), AnyphysStatus::InvalidHandle);
    }
}
