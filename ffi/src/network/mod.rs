//! What a networked game needs: resynchronising, finding a desync, and lag compensation.

mod delta;
mod state;

use std::ffi::c_char;
use std::sync::{Arc, PoisonError, RwLock};

use anyphys::{Desync, PoseHistory, Snapshot};

pub use self::delta::*;
pub use self::state::*;
use crate::boundary::{Outcome, ReadC, ToC, guard, handle, lend_text, refuse_in_callback};
use crate::{
    AnyphysHit, AnyphysPose, AnyphysQueryFilter, AnyphysRay, AnyphysShape, AnyphysSnapshot,
    AnyphysStatus, AnyphysVec3, AnyphysWorld, In, Out,
};

/// Becomes the world in `snapshot`, on the same engine and with its own number of threads. All worlds
/// that do so, or are opened from it, go on bit for bit alike on one engine and build. Checkpoints
/// from before can no longer be restored.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_resynchronize(
    world: AnyphysWorld,
    snapshot: AnyphysSnapshot,
) -> AnyphysStatus {
    world.write(|world| Ok(world.resynchronize(&snapshot.read("snapshot")?)?))
}

/// Where two snapshots first differ. Its texts are lent, as a descriptor's are.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysDesync {
    /// The id of the object, as a number in the first snapshot's world, if it is about one; else 0.
    pub object: u64,
    /// The field, by its place in the JSON form, as in `world.bodies[3].desc.position[1]`.
    pub field: In<c_char>,
    /// Its value in the first snapshot, as JSON.
    pub first: In<c_char>,
    /// Its value in the second. What one of them lacks is `null`.
    pub second: In<c_char>,
}

impl ToC<AnyphysDesync> for Desync {
    fn to_c(&self) -> AnyphysDesync {
        let [field, first, second] =
            [&self.field, &self.first, &self.second].map(|it| lend_text(it));
        AnyphysDesync { object: self.object.unwrap_or(0), field, first, second }
    }
}

/// The first object and field in which two peers' snapshots of one step differ, if they do.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_snapshot_get_first_difference(
    snapshot: AnyphysSnapshot,
    other: AnyphysSnapshot,
    desync: Out<AnyphysDesync>,
    found: Out<bool>,
) -> AnyphysStatus {
    guard(|| {
        let (first, second) = (snapshot.read::<Snapshot>("snapshot")?, other.read("other")?);
        let difference = first.first_difference(&second)?;
        desync.check("desync")?;
        found.put("found", difference.is_some())?;
        difference.map_or(Ok(()), |difference| desync.put_lent("desync", difference))
    })
}

/// Where the bodies and characters of one world were in the last moments, so that a server can judge
/// a shot by what the shooter saw. Only poses go back.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysPoseHistory {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysPoseHistory, HISTORIES: Arc<RwLock<PoseHistory>>, "history");

impl AnyphysPoseHistory {
    /// Its lock is taken after the world's.
    fn held(self) -> Outcome<Arc<RwLock<PoseHistory>>> {
        refuse_in_callback("use a pose history")?;
        HISTORIES.get(self.bits, "history")
    }
}

/// Creates an empty history that keeps the last `span` seconds, from 0 to 10.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_pose_history_create(
    span: f32,
    history: Out<AnyphysPoseHistory>,
) -> AnyphysStatus {
    let make = || Ok(AnyphysPoseHistory::new(Arc::new(RwLock::new(PoseHistory::new(span)?))));
    guard(|| history.fill("history", make))
}

/// Destroys a history.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_pose_history_destroy(history: AnyphysPoseHistory) -> AnyphysStatus {
    guard(|| history.remove().map(drop))
}

/// Notes where everything is. Call it after each step. After a rollback it forgets what came later.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_pose_history_record(
    history: AnyphysPoseHistory,
    world: AnyphysWorld,
) -> AnyphysStatus {
    world.read(|world| {
        let history = history.held()?;
        Ok(history.write().unwrap_or_else(PoisonError::into_inner).record(world)?)
    })
}

/// The nearest hit along a ray at the world's time `time`, in seconds, which is clamped to what the
/// history holds.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_pose_history_cast_ray(
    history: AnyphysPoseHistory,
    world: AnyphysWorld,
    time: f64,
    ray: AnyphysRay,
    filter: In<AnyphysQueryFilter>,
    hit: Out<AnyphysHit>,
) -> AnyphysStatus {
    world.read(|world| {
        let history = history.held()?;
        let history = RwLock::read(&history).unwrap_or_else(PoisonError::into_inner);
        filter
            .with(|filter| hit.put("hit", history.cast_ray(world, time, ray.read("ray")?, filter)?))
    })
}

/// The first hit of a convex shape or a compound that moves from `pose` along `direction`, for up to
/// `max_distance` metres, at the world's time `time`, in seconds.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_pose_history_cast_shape(
    history: AnyphysPoseHistory,
    world: AnyphysWorld,
    time: f64,
    shape: AnyphysShape,
    pose: AnyphysPose,
    direction: AnyphysVec3,
    max_distance: f32,
    filter: In<AnyphysQueryFilter>,
    hit: Out<AnyphysHit>,
) -> AnyphysStatus {
    world.read(|world| {
        let (history, shape) = (history.held()?, shape.read("shape")?);
        let history = RwLock::read(&history).unwrap_or_else(PoisonError::into_inner);
        filter.with(|filter| {
            let found =
                history.cast_shape(world, time, &shape, pose, direction, max_distance, filter)?;
            hit.put("hit", found)
        })
    })
}
