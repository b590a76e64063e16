//! Making a recording.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use super::Call;
use super::frame::{Frame, FrameWriter};
use crate::backend::Backend;
use crate::snapshot::{in_file, io_error, replace_file};
use crate::world::{AsBackend, Saved};
use crate::{Checkpoint, Error, Result, Step, World};

pub(crate) struct Recorder {
    frames: FrameWriter,
    file: Option<(File, String)>,
    /// The checkpoints of this recording that the game still holds, with their numbers.
    checkpoints: Vec<(u64, Weak<Saved>)>,
    next_checkpoint: u64,
    /// Whether the game has made a query since its last other call.
    queried: AtomicBool,
    /// Why writing stopped. A full disk must not stop the game.
    failure: Option<Error>,
}

impl Recorder {
    fn write(&mut self, frame: &Frame) {
        if self.failure.is_none() {
            self.failure = self.frames.write(frame).err();
        }
    }

    fn flush(&mut self) {
        let Some((file, name)) = &mut self.file else { return };
        if let Err(error) = file.write_all(&self.frames.bytes) {
            let error = in_file(io_error(error), name);
            log::error!("the recording stopped: {error}");
            self.failure.get_or_insert(error);
        }
        self.frames.bytes.clear();
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.flush();
    }
}

impl World {
    /// Starts recording into memory: a snapshot, then every call that changes the world. A
    /// [`Replay`](crate::Replay) plays it back, bit for bit if the world is still new now.
    ///
    /// While it records, each step also takes a [`state_hash`](Self::state_hash) and writes about
    /// 50 bytes for each body that moved, and no shape that it has seen is freed.
    pub fn start_recording(&mut self) -> Result<()> {
        self.refuse_second_recording()?;
        self.begin(None)
    }

    /// Starts [recording](Self::start_recording) into a file, which is written before each step, so
    /// that it outlasts a crash. If it cannot start, a file of that name stays as it was.
    pub fn start_recording_to(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.refuse_second_recording()?;
        self.begin(Some(path.as_ref()))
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
        let recorder = self.recorder.as_mut().ok_or_else(not_recording)?;
        recorder.flush();
        recorder.failure.clone().map_or_else(|| Ok(std::mem::take(&mut recorder.frames.bytes)), Err)
    }

    /// Stops recording. It returns the bytes not yet [taken](Self::take_recorded), which are none
    /// with a file, or the error at which writing stopped.
    pub fn stop_recording(&mut self) -> Result<Vec<u8>> {
        let rest = self.take_recorded();
        self.recorder = None;
        rest
    }

    /// The backend, for a query of the game's. A recording notes that there was one.
    #[inline]
    pub(crate) fn backend_to_query(&self) -> &dyn Backend {
        // Reading first keeps the threads of a batch from fighting over the flag.
        if let Some(recorder) = &self.recorder
            && !recorder.queried.load(Ordering::Relaxed)
        {
            recorder.queried.store(true, Ordering::Relaxed);
        }
        self.backend.get()
    }

    fn refuse_second_recording(&self) -> Result<()> {
        match self.recorder {
            Some(_) => Err(Error::not_allowed("start recording", "a recording is running")),
            None => Ok(()),
        }
    }

    fn begin(&mut self, path: Option<&Path>) -> Result<()> {
        let new = self.step_count() == 0
            && self.state.bodies.records.is_new()
            && self.state.soft_bodies.records.is_new();
        let mut recorder = Recorder {
            frames: FrameWriter::new(),
            file: None,
            checkpoints: Vec::new(),
            next_checkpoint: 0,
            queried: AtomicBool::new(false),
            failure: None,
        };
        recorder.write(&Frame::Start {
            engine: self.engine(),
            new,
            build: super::frame::this_build(),
            snapshot: self.snapshot(),
        });
        if let Some(error) = recorder.failure.take() {
            return Err(error);
        }
        if let Some(path) = path {
            let name = path.display().to_string();
            let file = replace_file(path, &std::mem::take(&mut recorder.frames.bytes));
            recorder.file = Some((file.map_err(|error| in_file(io_error(error), &name))?, name));
        }
        self.recorder = Some(Box::new(recorder));
        Ok(())
    }

    /// Runs `run` with the recorder set aside.
    fn aside<T>(&mut self, run: impl FnOnce(&mut Self, &mut Recorder) -> Result<T>) -> Result<T> {
        let not_recording = || Error::not_allowed("record a call", "no recording is running");
        let mut recorder = self.recorder.take().ok_or_else(not_recording)?;
        if std::mem::take(recorder.queried.get_mut()) {
            recorder.write(&Frame::Query);
        }
        let result = run(self, &mut recorder);
        self.recorder = Some(recorder);
        result
    }

    /// Makes a call, and records it unless it is refused.
    pub(crate) fn record(&mut self, call: Call) -> Result<()> {
        self.record_with(call.clone(), |world| call.make(world))
    }

    /// The same for a call with a result, which `make` makes.
    pub(crate) fn record_with<T>(
        &mut self,
        call: Call,
        make: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.aside(|world, recorder| make(world).inspect(|_| recorder.write(&Frame::Call(call))))
    }

    pub(crate) fn record_step(&mut self, dt: f32) -> Result<Step> {
        self.aside(|world, recorder| {
            recorder.write(&Frame::Step(dt));
            recorder.flush();
            let step = world.step(dt)?;
            let moved = step
                .moved()
                .iter()
                .map(|moved| (moved.body, moved.pose.position, moved.pose.rotation));
            recorder.write(&Frame::Outcome { hash: world.state_hash(), moved: moved.collect() });
            Ok(step)
        })
    }

    pub(crate) fn record_checkpoint(&mut self) -> Result<Checkpoint> {
        self.aside(|world, recorder| {
            let checkpoint = world.checkpoint()?;
            let dropped =
                recorder.checkpoints.extract_if(.., |(_, saved)| saved.strong_count() == 0);
            for (number, _) in dropped.collect::<Vec<_>>() {
                recorder.write(&Frame::Forget(number));
            }
            recorder.write(&Frame::Checkpoint(recorder.next_checkpoint));
            recorder.checkpoints.push((recorder.next_checkpoint, Arc::downgrade(&checkpoint.0)));
            recorder.next_checkpoint += 1;
            Ok(checkpoint)
        })
    }

    pub(crate) fn record_restore(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        self.aside(|world, recorder| {
            world.restore(checkpoint)?;
            let known = recorder
                .checkpoints
                .iter()
                .find(|(_, saved)| saved.as_ptr() == Arc::as_ptr(&checkpoint.0));
            let frame = known.map_or_else(
                || Frame::Reopen(world.snapshot()),
                |&(number, _)| Frame::Restore(number),
            );
            recorder.write(&frame);
            Ok(())
        })
    }
}
