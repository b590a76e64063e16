//! The server's end.

use super::frame::{Frame, Frames, MAX_OBJECTS};
use super::numbers::{State, movers};
use crate::{Error, Result, World};

/// A server's record of what moved in its last 64 recorded steps, from which it makes each client's
/// next packet for a [`DeltaReceiver`](crate::DeltaReceiver).
///
/// It covers bodies that are enabled and neither fixed nor links, characters, and vehicles. Lengths
/// are rounded to 1/4096 m, speeds to 1/512 m/s or rad/s, and the parts of a rotation are
/// right to 1/8192.
#[derive(Clone, Debug, Default)]
#[doc(alias("replication"))]
pub struct DeltaSender {
    frames: Frames,
}

impl DeltaSender {
    /// One that has recorded nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Notes the state of all that can move, up to 262,144 objects. Call it after each step that is sent.
    pub fn record(&mut self, world: &World) -> Result<()> {
        let ids = movers(world);
        if ids.len() > MAX_OBJECTS {
            return Err(Error::limit_reached("moving objects in a delta", MAX_OBJECTS as u64));
        }
        let objects = ids.into_iter().filter_map(|id| {
            let words = State::of(world, id)?.rounded();
            let old = self.frames.latest().and_then(|frame| frame.words(id));
            Some((id, old.filter(|old| old[..] == words).cloned().unwrap_or_else(|| words.into())))
        });
        let frame = Frame::new(world.step_count(), objects.collect());
        self.frames.push(frame);
        Ok(())
    }

    /// The bytes that take a client from the step that it has `acknowledged` to the last recorded.
    /// Without such a step, or with one that is no longer kept, they hold every object.
    pub fn delta(&self, acknowledged: Option<u64>) -> Result<Vec<u8>> {
        let latest = self
            .frames
            .latest()
            .ok_or_else(|| Error::not_allowed("make a delta", "nothing was recorded"))?;
        Ok(latest.delta_from(acknowledged.and_then(|step| self.frames.at(step))))
    }
}
