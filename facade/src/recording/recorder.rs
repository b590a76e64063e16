//! Making a recording.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Weak};

use super::Call;
use super::frame::{Frame, FrameWriter, this_build};
use crate::query::Queried;
use crate::snapshot::{in_file, io_error, replace_file};
use crate::world::Saved;
use crate::{Checkpoint, Engine, Error, Result, Snapshot, Step};

/// What a world tells a recording. Through this, a program that never starts one links none of it.
pub(crate) trait Listener: Send + Sync {
    /// The bytes recorded into memory since the last call, or the error at which writing stopped.
    fn take_bytes(&mut self) -> Result<Vec<u8>>;
    fn note_queries(&mut self, queried: &mut Queried);
    fn call(&mut self, call: Call);
    fn begin_step(&mut self, dt: f32);
    fn end_step(&mut self, step: &Step, hash: u64);
    fn checkpoint(&mut self, checkpoint: &Checkpoint);
    /// One from before the recording is written as the `snapshot` of the restored world.
    fn restore(&mut self, checkpoint: &Checkpoint, snapshot: &dyn Fn() -> Snapshot);
    fn reopen(&mut self, snapshot: Snapshot);
}

pub(crate) struct Recorder {
    frames: FrameWriter,
    file: Option<(File, String)>,
    /// The checkpoints of this recording that the game still holds, with their numbers.
    checkpoints: Vec<(u64, Weak<Saved>)>,
    next_checkpoint: u64,

    /// Why writing stopped. A full disk must not stop the game.
    failure: Option<Error>,
}

impl Recorder {
    /// Starts from a snapshot of a world, which `is_new` if nothing was ever made in it.
    pub(crate) fn start(
        engine: Engine,
        snapshot: Snapshot,
        is_new: bool,
        path: Option<&Path>,
    ) -> Result<Self> {
        let mut recorder = Self {
            frames: FrameWriter::new(),
            file: None,
            checkpoints: Vec::new(),
            next_checkpoint: 0,
            failure: None,
        };
        recorder.frames.write(&Frame::Start {
            engine,
            new: is_new,
            build: this_build(engine),
            snapshot,
        })?;
        if let Some(path) = path {
            let name = path.display().to_string();
            let file = replace_file(path, &std::mem::take(&mut recorder.frames.bytes));
            recorder.file = Some((file.map_err(|error| in_file(io_error(error), &name))?, name));
        }
        Ok(recorder)
    }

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

impl Listener for Recorder {
    fn take_bytes(&mut self) -> Result<Vec<u8>> {
        self.flush();
        self.failure.clone().map_or_else(|| Ok(std::mem::take(&mut self.frames.bytes)), Err)
    }

    fn note_queries(&mut self, queried: &mut Queried) {
        if queried.take() {
            self.write(&Frame::Query);
        }
    }

    fn call(&mut self, call: Call) {
        self.write(&Frame::Call(call));
    }

    /// A file gets all that it has, so that it outlasts a crash in the step.
    fn begin_step(&mut self, dt: f32) {
        self.write(&Frame::Step(dt));
        self.flush();
    }

    fn end_step(&mut self, step: &Step, hash: u64) {
        let moved = step.moved().iter().map(|it| (it.body, it.pose.position, it.pose.rotation));
        self.write(&Frame::Outcome { hash, moved: moved.collect() });
    }

    fn checkpoint(&mut self, checkpoint: &Checkpoint) {
        let dropped = self.checkpoints.extract_if(.., |(_, saved)| saved.strong_count() == 0);
        for (number, _) in dropped.collect::<Vec<_>>() {
            self.write(&Frame::Forget(number));
        }
        self.write(&Frame::Checkpoint(self.next_checkpoint));
        self.checkpoints.push((self.next_checkpoint, Arc::downgrade(&checkpoint.0)));
        self.next_checkpoint += 1;
    }

    fn restore(&mut self, checkpoint: &Checkpoint, snapshot: &dyn Fn() -> Snapshot) {
        let mut known = self.checkpoints.iter();
        let frame = match known.find(|(_, saved)| saved.as_ptr() == Arc::as_ptr(&checkpoint.0)) {
            Some(&(number, _)) => Frame::Restore(number),
            None => Frame::Reopen(snapshot()),
        };
        self.write(&frame);
    }

    fn reopen(&mut self, snapshot: Snapshot) {
        self.write(&Frame::Reopen(snapshot));
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.flush();
    }
}
