//! Playing a recording back.

use std::fmt::{self, Debug};
use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::Path;

use anyphys_core::internal::Portable;
use glam::{Quat, Vec3};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Call;
use super::frame::{Frame, FrameReader, this_build};
use crate::backend::Backend;
use crate::snapshot::{in_file, io_error};
use crate::{
    BodyEdit, BodyId, Checkpoint, Engine, Error, Pose, QueryFilter, Result, Snapshot, Step, World,
    WorldDesc, WorldEdit,
};

/// Plays a [recording](World::start_recording) on any engine, and compares each step with it.
///
/// ```
/// # use anyphys::{Replay, prelude::*};
/// let mut world = World::new(WorldDesc::default())?;
/// world.start_recording()?;
/// world.create_body(BodyDesc::dynamic())?;
/// world.step(1.0 / 60.0)?;
///
/// let mut replay = Replay::from_bytes(None, world.stop_recording()?)?;
/// while let Some(replayed) = replay.step()? {
///     assert!(replayed.same_bits);
/// }
/// assert_eq!(replay.world().state_hash(), world.state_hash());
/// # anyphys::Result::<()>::Ok(())
/// ```
pub struct Replay {
    world: World,
    frames: FrameReader,
    file: Option<String>,
    recorded_engine: Engine,
    is_exact: bool,
    is_from_this_build: bool,
    steps: u64,
    checkpoints: FxHashMap<u64, Checkpoint>,
    /// Where the recording last had each body, for those that move only in the replay.
    recorded: FxHashMap<BodyId, Pose>,
}

/// One step of a [`Replay`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayedStep {
    /// Its number in the recording, from 1. Steps that were rolled back count too.
    pub number: u64,
    /// What it did.
    pub step: Step,
    /// Whether the whole world is now bit for bit as it was recorded.
    pub same_bits: bool,
    /// Of the bodies that moved, the one furthest from where it was recorded, if any differs.
    pub furthest: Option<Difference>,
}

/// How far a body is from where it was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Difference {
    /// The body.
    pub body: BodyId,
    /// Its user data.
    pub user_data: u64,
    /// The distance between the two origins, in metres.
    pub distance: f32,
    /// The angle between the two rotations, in radians.
    pub angle: f32,
}

impl Replay {
    /// Opens a recording in a file on `engine`, or with `None` on the engine that made it.
    pub fn load(engine: impl Into<Option<Engine>>, path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(io_error);
        let replay =
            file.and_then(|file| Self::open(engine.into(), Box::new(BufReader::new(file))));
        Ok(Self { file: Some(name.clone()), ..replay.map_err(|error| in_file(error, &name))? })
    }

    /// Opens a recording in memory on `engine`, or with `None` on the engine that made it.
    pub fn from_bytes(engine: impl Into<Option<Engine>>, bytes: Vec<u8>) -> Result<Self> {
        Self::open(engine.into(), Box::new(Cursor::new(bytes)))
    }

    /// Opens a recording in memory on a third party's backend, which `create` makes. It counts as
    /// the engine that made the recording if that was a third party's too.
    pub fn with_backend(
        bytes: Vec<u8>,
        create: impl FnOnce(&WorldDesc) -> Result<Box<dyn Backend>>,
    ) -> Result<Self> {
        Self::start(Box::new(Cursor::new(bytes)), |_, snapshot| {
            World::from_snapshot_with_backend(snapshot, create)
        })
    }

    fn open(engine: Option<Engine>, source: Box<dyn Read + Send + Sync>) -> Result<Self> {
        Self::start(source, |recorded, snapshot| {
            World::from_snapshot(engine.unwrap_or(recorded), snapshot)
        })
    }

    fn start(
        source: Box<dyn Read + Send + Sync>,
        open: impl FnOnce(Engine, &Snapshot) -> Result<World>,
    ) -> Result<Self> {
        let mut frames = FrameReader::new(source)?;
        let Some(Frame::Start { engine: recorded_engine, new, build, snapshot }) = frames.next()?
        else {
            return Err(frames.here("the recording is cut short before the end of its snapshot"));
        };
        let world = open(recorded_engine, &snapshot)?;
        let is_from_this_build = build == this_build(recorded_engine);
        Ok(Self {
            is_from_this_build,
            is_exact: new && is_from_this_build && world.engine() == recorded_engine,
            world,
            frames,
            file: None,
            recorded_engine,
            steps: 0,
            checkpoints: FxHashMap::default(),
            recorded: FxHashMap::default(),
        })
    }

    /// The world as the calls so far have left it.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The engine that made the recording.
    pub fn recorded_engine(&self) -> Engine {
        self.recorded_engine
    }

    /// Whether the same version of anyphys made it, for the same platform and with the same features.
    /// With `enhanced-determinism`, all platforms count as one on Jolt and Rapier.
    pub fn is_from_this_build(&self) -> bool {
        self.is_from_this_build
    }

    /// Whether each step should have the same bits: the build and the engine are the same,
    /// and the recording began in a new world and has restored no checkpoint from before that.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Whether the recording has ended in the middle of a call or a step, as after a crash.
    pub fn is_cut_short(&self) -> bool {
        self.frames.is_cut_short
    }

    /// Makes the calls up to the next step, and takes it. At the end it returns `None`.
    pub fn step(&mut self) -> Result<Option<ReplayedStep>> {
        self.advance().map_err(|error| match &self.file {
            Some(name) => in_file(error, name),
            None => error,
        })
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "`make` lists the other frames")]
    fn advance(&mut self) -> Result<Option<ReplayedStep>> {
        let mut taken = None;
        while let Some(frame) = self.frames.next()? {
            let made = match frame {
                Frame::Outcome { hash, moved } => match taken {
                    Some(step) => return Ok(Some(self.compare(step, hash, &moved))),
                    None => return Err(self.frames.here("an outcome has no step")),
                },
                Frame::Step(dt) => self.world.step(dt).map(|step| taken = Some(step)),
                other => self.make(other),
            };
            made.map_err(|error| match error {
                Error::Unsupported { .. } | Error::MissingCapabilities { .. } => error,
                _ => self
                    .frames
                    .here(format_args!("after step {}, a call was refused: {error}", self.steps)),
            })?;
        }
        self.frames.is_cut_short |= taken.is_some();
        Ok(None)
    }

    fn make(&mut self, frame: Frame) -> Result<()> {
        match &frame {
            Frame::Call(Call::EditBody(id, BodyEdit::SetPose(_))) => drop(self.recorded.remove(id)),
            Frame::Call(Call::RemoveBodies(ids)) => {
                ids.iter().for_each(|id| _ = self.recorded.remove(id));
            }
            Frame::Call(
                Call::EditWorld(WorldEdit::ShiftOrigin(_)) | Call::EditArticulation(..),
            )
            | Frame::Restore(_)
            | Frame::Reopen(_) => self.recorded.clear(),
            Frame::Start { .. }
            | Frame::Call(_)
            | Frame::Step(_)
            | Frame::Outcome { .. }
            | Frame::Checkpoint(_)
            | Frame::Forget(_)
            | Frame::Query => {}
        }
        match frame {
            Frame::Call(call) => call.make(&mut self.world),
            Frame::Checkpoint(number) => {
                self.checkpoints.insert(number, self.world.checkpoint()?);
                Ok(())
            }
            Frame::Restore(number) => {
                let unknown = || Error::invalid("checkpoint", number, "one that was recorded");
                self.world.restore(self.checkpoints.get(&number).ok_or_else(unknown)?)
            }
            Frame::Forget(number) => {
                self.checkpoints.remove(&number);
                Ok(())
            }
            Frame::Query => self.world.overlap_point(Vec3::ZERO, &QueryFilter::default()).map(drop),
            Frame::Reopen(snapshot) => {
                self.is_exact = false;
                self.world.reopen(&snapshot)
            }
            Frame::Start { .. } | Frame::Step(_) | Frame::Outcome { .. } => {
                Err(Error::not_allowed("start again", "a recording has one start"))
            }
        }
    }

    fn compare(&mut self, step: Step, hash: u64, moved: &[(BodyId, Vec3, Quat)]) -> ReplayedStep {
        self.recorded.extend(
            moved.iter().map(|&(id, position, rotation)| (id, Pose { position, rotation })),
        );
        let ids =
            moved.iter().map(|&(id, ..)| id).chain(step.moved().iter().map(|moved| moved.body));
        let differences = ids.filter_map(|id| {
            let body = self.world.body(id).ok()?;
            let (now, then) = (body.pose(), *self.recorded.entry(id).or_insert(body.pose()));
            let turn = now.rotation * then.rotation.conjugate();
            (now != then).then(|| Difference {
                body: id,
                user_data: body.user_data(),
                distance: now.position.distance(then.position),
                angle: 2.0 * turn.xyz().length().portable_atan2(turn.w.abs()),
            })
        });
        let furthest = differences
            .max_by(|a, b| a.distance.total_cmp(&b.distance).then(a.angle.total_cmp(&b.angle)));
        self.steps += 1;
        ReplayedStep {
            number: self.steps,
            step,
            same_bits: self.world.state_hash() == hash,
            furthest,
        }
    }
}

impl Debug for Replay {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Replay");
        fields.field("world", &self.world).field("steps", &self.steps).finish_non_exhaustive()
    }
}
