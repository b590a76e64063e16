//! Stepping.

use std::sync::{Arc, Mutex, PoisonError};

use anyphys::{FixedTimestep, MovedBody, Step, StepStatistics};

use crate::boundary::{List, Outcome, Same, ToC, guard, handle, refuse_in_callback, to_c};
use crate::{
    AnyphysBodyId, AnyphysCharacterId, AnyphysEvent, AnyphysPose, AnyphysStatus, AnyphysVec3,
    AnyphysWorld, In, Out,
};

/// A body after a step that moved it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysMovedBody {
    /// The body.
    pub body: AnyphysBodyId,
    /// Its user data.
    pub user_data: u64,
    /// The pose of its origin in world space.
    pub pose: AnyphysPose,
    /// The velocity of its centre of mass in world space, in m/s.
    pub linear_velocity: AnyphysVec3,
    /// Its spin in world space, in rad/s.
    pub angular_velocity: AnyphysVec3,
    /// Whether it fell asleep, so that later steps leave it out.
    pub sleeping: bool,
}

to_c! {
    MovedBody => AnyphysMovedBody
    { body, user_data, pose, linear_velocity, angular_velocity, sleeping }
}

/// A step in numbers.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysStepStatistics {
    /// How many times the engine stepped; 0 when the step was too short to run.
    pub substeps: u32,
    /// How many bodies there are.
    pub bodies: u32,
    /// How many of them are asleep.
    pub sleeping_bodies: u32,
    /// How many touching pairs are kept: those with events, or all with `track_all_contacts`.
    pub contacts: u32,
    /// Whether the engine ignored contacts, so that bodies may fall through each other. That happens
    /// only past the limits on its page of the manual, or when memory is refused.
    pub contacts_dropped: bool,
}

to_c! {
    StepStatistics => AnyphysStepStatistics
    { substeps, bodies, sleeping_bodies, contacts, contacts_dropped }
}

/// What one step did. The arrays belong to the world, and last until its next step or until it is
/// destroyed. Changing the world meanwhile leaves them as they are.
#[derive(Clone, Copy)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysStep {
    /// The bodies that the step moved, in the order of their ids: those that were awake, and
    /// kinematic ones with a velocity. A body that was only teleported is not among them.
    pub moved: In<AnyphysMovedBody>,
    /// How many there are in `moved`.
    pub moved_count: usize,
    /// What happened in the step and since the one before: contacts, then sensor visits, then
    /// bodies, then joints, each sorted by id.
    pub events: In<AnyphysEvent>,
    /// How many there are in `events`.
    pub event_count: usize,
    /// The step in numbers.
    pub statistics: AnyphysStepStatistics,
}

/// The memory behind an [`AnyphysStep`], which every step uses again.
#[derive(Default)]
pub(crate) struct Arrays {
    moved: List<AnyphysMovedBody>,
    events: List<AnyphysEvent>,
}

impl Arrays {
    /// Hands `step` to a caller who wants it.
    pub(crate) fn report(&mut self, step: &Step, out: Out<AnyphysStep>) -> Outcome {
        if out.is_null() {
            return Ok(());
        }
        let (moved, moved_count) = self.moved.refill(step.moved().iter().map(ToC::to_c));
        let (events, event_count) =
            self.events.refill(step.events().iter().filter_map(AnyphysEvent::new));
        let statistics = step.statistics().to_c();
        let report = AnyphysStep { moved, moved_count, events, event_count, statistics };
        out.put("step", Same(report))
    }
}

/// Advances by `dt` seconds, from 0 to 1, and writes what moved and what happened to `step`, which
/// may be null.
///
/// A step of 0 does nothing. One longer than 1/30 s is split. One shorter than 1 ms moves nothing
/// yet: its time is added to the next step.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_step(
    world: AnyphysWorld,
    dt: f32,
    step: Out<AnyphysStep>,
) -> AnyphysStatus {
    world.write_host(&mut |host| host.arrays.report(&host.simulation.world_mut()?.step(dt)?, step))
}

/// Turns frame times into steps of one length, and smooths poses between them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysFixedTimestep {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysFixedTimestep, TIMESTEPS: Arc<Mutex<FixedTimestep>>, "timestep");

impl AnyphysFixedTimestep {
    /// Where a world's lock is needed too, that is taken first.
    fn with<T>(self, body: impl FnOnce(&mut FixedTimestep) -> T) -> Outcome<T> {
        refuse_in_callback("use a fixed timestep")?;
        let timestep = TIMESTEPS.get(self.bits, "timestep")?;
        Ok(body(&mut timestep.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

/// Creates a timestep of `dt` seconds, from 0.001 to 1, of which at most `max_steps`, from 1 to
/// 1000, can be due at once. Time beyond them is dropped; 5 suits most games.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_fixed_timestep_create(
    dt: f32,
    max_steps: u32,
    timestep: Out<AnyphysFixedTimestep>,
) -> AnyphysStatus {
    guard(|| {
        let made = FixedTimestep::new(dt)?.max_steps(max_steps)?;
        timestep.fill("timestep", || Ok(AnyphysFixedTimestep::new(Arc::new(Mutex::new(made)))))
    })
}

/// Destroys a timestep.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_fixed_timestep_destroy(timestep: AnyphysFixedTimestep) -> AnyphysStatus {
    guard(|| timestep.remove().map(drop))
}

/// Adds a frame's time, in seconds, and writes how many steps are due.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_fixed_timestep_add_time(
    timestep: AnyphysFixedTimestep,
    elapsed: f32,
    due: Out<u32>,
) -> AnyphysStatus {
    guard(|| due.fill("due", || Ok(timestep.with(|timestep| timestep.add_time(elapsed))??)))
}

/// Takes one step if one is due, and writes whether it did. `step` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_fixed_timestep_step(
    timestep: AnyphysFixedTimestep,
    world: AnyphysWorld,
    step: Out<AnyphysStep>,
    stepped: Out<bool>,
) -> AnyphysStatus {
    world.write_host(&mut |host| {
        stepped.fill("stepped", || {
            let world = host.simulation.world_mut()?;
            let taken = timestep.with(|timestep| timestep.step(world))??;
            Ok(taken.map(|taken| host.arrays.report(&taken, step)).transpose()?.is_some())
        })
    })
}

/// Where to draw a body: between its poses before and after the last step.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_fixed_timestep_get_pose(
    timestep: AnyphysFixedTimestep,
    world: AnyphysWorld,
    body: AnyphysBodyId,
    pose: Out<AnyphysPose>,
) -> AnyphysStatus {
    world.read(|world| {
        let body = body.id()?;
        pose.put("pose", timestep.with(|timestep| timestep.pose(world, body))??)
    })
}

/// Where to draw a character: between its positions before and after the last step.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_fixed_timestep_get_character_position(
    timestep: AnyphysFixedTimestep,
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    position: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| {
        let character = character.id()?;
        let drawn = timestep.with(|timestep| timestep.character_position(world, character))??;
        position.put("position", drawn)
    })
}

/// The length of a step, in seconds.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_fixed_timestep_get_dt(
    timestep: AnyphysFixedTimestep,
    dt: Out<f32>,
) -> AnyphysStatus {
    guard(|| dt.put("dt", timestep.with(|timestep| timestep.dt())?))
}

/// Whether a step is due.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_fixed_timestep_is_due(
    timestep: AnyphysFixedTimestep,
    due: Out<bool>,
) -> AnyphysStatus {
    guard(|| due.put("due", timestep.with(|timestep| timestep.is_due())?))
}

/// How far the frame lies between the last two steps, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_fixed_timestep_get_fraction(
    timestep: AnyphysFixedTimestep,
    fraction: Out<f32>,
) -> AnyphysStatus {
    guard(|| fraction.put("fraction", timestep.with(|timestep| timestep.fraction())?))
}

/// Draws every body at its present pose until the next step. Call it after a teleport or an origin
/// shift, which would otherwise be drawn as a streak.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_fixed_timestep_skip_interpolation(
    timestep: AnyphysFixedTimestep,
) -> AnyphysStatus {
    guard(|| timestep.with(FixedTimestep::skip_interpolation))
}
