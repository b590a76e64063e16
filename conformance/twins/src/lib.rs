//! The raw twins of `anyphys bench`: a scene written straight on an engine's binding.
//!
//! A twin is what an expert would write for that one scene. It has the solver settings, slop,
//! contact offset, convex radius and threads of the anyphys backend, and none of what the backend
//! carries for features that the scene does not use.

#[cfg(all(feature = "box3d", not(target_family = "wasm")))]
mod box3d;
#[cfg(all(feature = "jolt", not(target_family = "wasm")))]
mod jolt;
#[cfg(all(feature = "physx", not(target_family = "wasm")))]
mod physx;
mod plan;
pub mod process;
#[cfg(all(feature = "rapier", not(target_family = "wasm")))]
mod rapier;

use anyphys::{Engine, Pose, Ray, Result, Vec3};

pub use self::plan::{DENSITY, DT, FRICTION, Freedom, Plan, PlannedBody, PlannedJoint, Role};

/// What a game keeps of a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// The pose of its origin in world space.
    pub pose: Pose,
    /// Its velocity in world space, in m/s.
    pub linear_velocity: Vec3,
    /// Its spin in world space, in rad/s.
    pub angular_velocity: Vec3,
}

/// What a game wants of a ray's nearest hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    /// The body's index in the plan.
    pub body: usize,
    /// How far the ray went, in metres.
    pub distance: f32,
    /// The unit normal there, in world space.
    pub normal: Vec3,
}

/// A world that was made for one [`Plan`], with the plan's shapes ready and as yet no bodies.
///
/// Slices of bodies are indexed as the plan's are.
pub trait Simulation {
    /// Adds the plan's bodies and joints in the best way that the binding offers. Call it once.
    fn populate(&mut self) -> Result<()>;

    /// Whether `populate` looks after the broad phase, which `populate_naively` does not.
    fn needs_upkeep(&self) -> bool {
        false
    }

    /// Adds them one by one with no upkeep of the broad phase, in place of `populate`.
    fn populate_naively(&mut self) -> Result<()> {
        self.populate()
    }

    /// Advances by `dt` seconds.
    fn advance(&mut self, dt: f32) -> Result<()>;

    /// Advances by [`DT`].
    fn step(&mut self) -> Result<()> {
        self.advance(DT)
    }

    /// Writes the motion of each body that the last step moved, and returns how many there were.
    fn read_moved(&mut self, motions: &mut [Motion]) -> usize;

    /// Asks for the pose of every body, one by one.
    fn read_poses(&self, poses: &mut [Pose]) -> Result<()>;

    /// Saves the whole state in place of the one saved before. Returns false where there is no
    /// way to.
    fn save(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// Goes back to the saved state, if there is one.
    fn restore(&mut self) -> Result<()> {
        Ok(())
    }

    /// Casts rays one by one.
    fn cast_rays(&self, rays: &[Ray], strikes: &mut [Option<Strike>]) -> Result<()>;
}

/// The twin for `plan` on `engine`; `None` when that engine is not built in, and in a browser.
///
/// # Safety
/// No other thread may use the same engine while the twin lives. Jolt and PhysX have tables for
/// the whole process, and a twin does not take the backends' locks on them.
#[allow(unused_variables, reason = "a build may have no twin at all")]
pub unsafe fn twin<'a>(
    engine: Engine,
    plan: &'a Plan,
    threads: u32,
) -> Result<Option<Box<dyn Simulation + 'a>>> {
    match engine {
        #[cfg(all(feature = "jolt", not(target_family = "wasm")))]
        Engine::Jolt => Ok(Some(Box::new(jolt::Twin::new(plan, threads)?))),
        #[cfg(all(feature = "physx", not(target_family = "wasm")))]
        Engine::PhysX => Ok(Some(Box::new(physx::Twin::new(plan, threads)?))),
        #[cfg(all(feature = "rapier", not(target_family = "wasm")))]
        Engine::Rapier => Ok(Some(Box::new(rapier::Twin::new(plan, threads)?))),
        _ => Ok(None),
    }
}

/// `plan` on Box3D; `None` without the feature `box3d`, and in a browser.
#[allow(unused_variables, unreachable_code, reason = "most builds have no peer")]
pub fn box3d(plan: &Plan, threads: u32) -> Option<Box<dyn Simulation + '_>> {
    #[cfg(all(feature = "box3d", not(target_family = "wasm")))]
    return Some(Box::new(box3d::Peer::new(plan, threads)));
    None
}

/// Has anyphys start an engine, which a process can do only once.
#[cfg(all(any(feature = "jolt", feature = "physx"), not(target_family = "wasm")))]
fn start(engine: Engine) -> Result<()> {
    let smallest = anyphys::WorldDesc::default().threads(1).max_bodies(1).max_contacts(1);
    anyphys::World::with_engine(engine, smallest).map(drop)
}
