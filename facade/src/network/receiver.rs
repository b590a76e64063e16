//! The client's end.

use anyphys_core::validate;

use super::frame::Frames;
use super::numbers::{State, movers};
use crate::{Result, World};

/// A client's end of a [`DeltaSender`](crate::DeltaSender): it puts the client's objects where the
/// server had its own.
///
/// It writes only to objects that are linked to one of the server's. So the client may create its own,
/// such as a predicted rocket, whatever ids those get.
#[derive(Clone, Debug)]
pub struct DeltaReceiver {
    frames: Frames,
    /// The server's id and the client's, by the first.
    links: Vec<[u64; 2]>,
}

impl DeltaReceiver {
    /// For a world that was just opened from the server's snapshot: each of its bodies, characters and
    /// vehicles is linked to the server's with the same id.
    pub fn new(world: &World) -> Self {
        let mut ids = movers(world);
        ids.extend(world.bodies().map(|body| body.id().to_bits()));
        ids.sort_unstable();
        ids.dedup();
        Self { frames: Frames::default(), links: ids.into_iter().map(|id| [id; 2]).collect() }
    }

    /// Has the client's object `own` follow the server's `theirs`. Both are ids as numbers, of one kind:
    /// bodies, characters or vehicles. The link ends when `own` is removed.
    pub fn link(&mut self, world: &World, theirs: u64, own: u64) -> Result<()> {
        let state = State::of(world, own);
        validate::require(
            "own",
            own,
            state.is_some(),
            "a body, character or vehicle of this world",
        )?;
        validate::require(
            "theirs",
            theirs,
            state.is_some_and(|it| it.is_kind_of(theirs)),
            "an id of the same kind",
        )?;
        if self.links.len() == self.links.capacity() {
            self.links.retain(|link| world.contains(link[1]));
            self.links.reserve(self.links.len());
        }
        match self.links.binary_search_by_key(&theirs, |link| link[0]) {
            Ok(at) => self.links[at][1] = own,
            Err(at) => self.links.insert(at, [theirs, own]),
        }
        Ok(())
    }

    /// Gives each linked object the server's state, and returns the server's step, to be acknowledged.
    /// A number that already rounds to the server's is left as it is.
    ///
    /// A delta that comes after a newer one does nothing, and gives no step. One that is garbled, or
    /// holds a state that this world refuses, is an error and changes nothing.
    pub fn apply(&mut self, world: &mut World, delta: &[u8]) -> Result<Option<u64>> {
        let Some(frame) = self.frames.read(delta)? else { return Ok(None) };
        let (mut states, mut sleepers) = (Vec::new(), Vec::new());
        for (id, words) in &frame.objects {
            let Ok(link) = self.links.binary_search_by_key(id, |link| link[0]) else { continue };
            let Some(mut state) = State::of(world, self.links[link][1]) else { continue };
            let own = state.rounded();
            validate::require(
                "the count of numbers of an object",
                words.len(),
                words.len() == own.len(),
                "that of the one linked to it",
            )?;
            let is_changed = state.take(words);
            state.check(world)?;
            if let State::Body(id, body) = &state
                && body.sleeping
            {
                sleepers.push(*id);
            }
            states.extend(is_changed.then_some(state));
        }
        states.iter().try_for_each(|state| state.write(world))?;
        // Placing a body wakes its neighbours.
        for id in sleepers {
            if !world.body(id)?.is_sleeping() {
                world.body_mut(id)?.set_sleeping(true)?;
            }
        }
        let step = frame.step;
        self.frames.push(frame);
        Ok(Some(step))
    }
}
