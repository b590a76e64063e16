//! The one way in for changes, where a recording listens.

use std::path::Path;

use super::World;
use crate::extension::{Extension, Others};
use crate::recording::{Call, Listener, Recorder};
use crate::rigid::{Observer, Rigid};
use crate::{Error, Result};

impl World {
    /// Starts recording into memory: a snapshot, then every call that changes the world. A
    /// [`Replay`](crate::Replay) plays it back, bit for bit if the world is still new now.
    ///
    /// While it records, each step also takes a [`state_hash`](Self::state_hash) and writes about
    /// 50 bytes for each body that moved, and no shape that it has seen is freed.
    pub fn start_recording(&mut self) -> Result<()> {
        self.begin_recording(None)
    }

    /// Starts [recording](Self::start_recording) into a file, which is written before each step, so
    /// that it outlasts a crash. If it cannot start, a file of that name stays as it was.
    pub fn start_recording_to(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.begin_recording(Some(path.as_ref()))
    }

    /// Whether it is recording.
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Takes the bytes recorded into memory since the last call, to store or send them as they
    /// come. Joined in order, they are the recording.
    pub fn take_recorded(&mut self) -> Result<Vec<u8>> {
        let not_recording = || Error::not_allowed("take the recording", "none was started");
        self.recorder.as_mut().ok_or_else(not_recording)?.take_bytes()
    }

    /// Stops recording. It returns the bytes not yet [taken](Self::take_recorded), which are none
    /// with a file, or the error at which writing stopped.
    pub fn stop_recording(&mut self) -> Result<Vec<u8>> {
        let rest = self.take_recorded();
        self.recorder = None;
        rest
    }

    fn begin_recording(&mut self, path: Option<&Path>) -> Result<()> {
        if self.is_recording() {
            return Err(Error::not_allowed("start recording", "a recording is running"));
        }
        let is_new = self.step_count() == 0
            && self.rigid.bodies().is_new()
            && self.areas.soft_bodies.is_new();
        let recorder = Recorder::start(self.engine(), self.snapshot(), is_new, path)?;
        self.recorder = Some(Box::new(recorder));
        self.queried.take();
        Ok(())
    }

    /// The recorder, if there is one, once it knows of the queries so far.
    pub(super) fn recorder(&mut self) -> Option<&mut dyn Listener> {
        let recorder = self.recorder.as_deref_mut()?;
        recorder.note_queries(&mut self.queried);
        Some(recorder)
    }

    /// Has `make` change the rigid bodies by `argument`. A recording gets `call` unless that is refused.
    #[inline]
    pub(crate) fn change_rigid<D: Clone, T>(
        &mut self,
        argument: D,
        call: impl FnOnce(D) -> Call,
        make: impl FnOnce(&mut Rigid, &mut dyn Observer, D) -> Result<T>,
    ) -> Result<T> {
        self.recorded(argument, call, |world, argument| {
            make(&mut world.rigid, &mut world.areas, argument)
        })
    }

    /// The same for the area of `make`'s type.
    #[inline]
    pub(crate) fn change<A: Extension, D: Clone, T>(
        &mut self,
        argument: D,
        call: impl FnOnce(D) -> Call,
        make: impl FnOnce(&mut A, &mut Rigid, &mut Others<'_>, D) -> Result<T>,
    ) -> Result<T> {
        self.recorded(argument, call, |Self { rigid, areas, .. }, argument| {
            areas.with(|area, others| make(area, rigid, others, argument))
        })
    }

    #[inline]
    pub(super) fn recorded<D: Clone, T>(
        &mut self,
        argument: D,
        call: impl FnOnce(D) -> Call,
        make: impl FnOnce(&mut Self, D) -> Result<T>,
    ) -> Result<T> {
        let call = self.is_recording().then(|| Box::new(call(argument.clone())));
        let result = make(self, argument);
        if let Some(call) = call {
            self.record(call, result.is_ok());
        }
        result
    }

    #[cold]
    fn record(&mut self, call: Box<Call>, was_made: bool) {
        if let Some(recorder) = self.recorder().filter(|_| was_made) {
            recorder.call(*call);
        }
    }
}
