//! The layout of a recording: a header, then frames that each can be checked alone.

use std::io::Read;

use anyphys_core::internal::ShapeTable;
use anyphys_core::internal::metered;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Call;
use crate::snapshot::{Decoder, check_size, check_version, encode, io_error};
use crate::{BodyId, Engine, Error, Result, Snapshot};

const MAGIC: &[u8; 8] = b"\x89APHRECD";
/// The format version that is written. Every version up to it can be read.
const VERSION: u32 = 2;

/// All that is known to change a simulation's bits on `engine`.
pub(super) fn this_build(engine: Engine) -> String {
    let is_enhanced = cfg!(feature = "enhanced-determinism");
    let is_portable = is_enhanced && matches!(engine, Engine::Jolt | Engine::Rapier);
    let words = [
        (env!("CARGO_PKG_VERSION"), true),
        (std::env::consts::ARCH, !is_portable),
        (std::env::consts::OS, !is_portable),
        ("simd8", cfg!(feature = "simd8")),
        ("enhanced-determinism", is_enhanced),
    ];
    Vec::from_iter(words.into_iter().filter_map(|(word, is_on)| is_on.then_some(word))).join(" ")
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[expect(clippy::large_enum_variant, reason = "frames are made one at a time")]
pub(super) enum Frame {
    /// The first frame. The run repeats bit for bit only if the world was `new`, since an engine's
    /// caches are in no snapshot.
    Start {
        engine: Engine,
        new: bool,
        /// Empty in version 1.
        #[serde(default)]
        build: String,
        snapshot: Snapshot,
    },
    Call(Call),
    /// Written before the step runs, so that a step which brings the program down is in the file.
    Step(f32),
    /// What the step before led to.
    Outcome {
        hash: u64,
        #[serde(deserialize_with = "metered")]
        moved: Vec<(BodyId, Vec3, Quat)>,
    },
    Checkpoint(u64),
    Restore(u64),
    /// The game dropped this checkpoint.
    Forget(u64),
    /// The game restored a checkpoint from before the recording.
    Reopen(Snapshot),
    /// The game made queries here. They make PhysX update its trees, whose layout decides the order
    /// in which later steps find colliders.
    Query,
}

#[derive(Default)]
pub(super) struct FrameWriter {
    shapes: ShapeTable,
    shapes_written: usize,
    /// What was written and not yet taken.
    pub(super) bytes: Vec<u8>,
}

impl FrameWriter {
    pub(super) fn new() -> Self {
        Self { bytes: [&MAGIC[..], &VERSION.to_le_bytes()].concat(), ..Self::default() }
    }

    /// Appends the length, a check of the length, a check of the data, and the data.
    pub(super) fn write(&mut self, frame: &Frame) -> Result<()> {
        let data = encode(frame, &mut self.shapes, &mut self.shapes_written)?;
        let length = (check_size(data.len() as u64)? as u32).to_le_bytes();
        self.bytes.extend([length, check_of(&length), check_of(&data)].as_flattened());
        self.bytes.extend(data);
        Ok(())
    }
}

pub(super) struct FrameReader {
    source: Box<dyn Read + Send + Sync>,
    decoder: Decoder,
    /// Where the frame that was read last begins, and where it ends.
    start: u64,
    end: u64,
    pub(super) is_cut_short: bool,
}

impl FrameReader {
    pub(super) fn new(source: Box<dyn Read + Send + Sync>) -> Result<Self> {
        let mut reader =
            Self { source, decoder: Decoder::default(), start: 0, end: 0, is_cut_short: false };
        let header = reader.take(MAGIC.len() + 4)?.unwrap_or_default();
        match header.strip_prefix(MAGIC).and_then(|rest| rest.first_chunk()) {
            Some(&version) => check_version(u32::from_le_bytes(version), VERSION).map(|()| reader),
            None => Err(reader.here("this is not an anyphys recording")),
        }
    }

    /// The next frame; `None` at the end, or where the data is cut short.
    pub(super) fn next(&mut self) -> Result<Option<Frame>> {
        self.start = self.end;
        let Some(head) = self.take(12)? else { return Ok(None) };
        let &[length, length_check, data_check] = head.as_chunks::<4>().0 else { return Ok(None) };
        // Unchecked, a garbled length would pass for a cut.
        if check_of(&length) != length_check {
            return Err(self.here("the data is garbled"));
        }
        let length =
            check_size(u32::from_le_bytes(length).into()).map_err(|error| self.here(error))?;
        let Some(data) = self.take(length)? else { return Ok(None) };
        if check_of(&data) != data_check {
            return Err(self.here("the data is garbled"));
        }
        self.decoder.decode(&data).map(Some).map_err(|error| self.here(error))
    }

    /// An error about the frame that was read last.
    pub(super) fn here(&self, cause: impl std::fmt::Display) -> Error {
        Error::bad_data(None, Some(format!("byte {}", self.start)), cause)
    }

    fn take(&mut self, count: usize) -> Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        self.source.by_ref().take(count as u64).read_to_end(&mut bytes).map_err(io_error)?;
        self.end += bytes.len() as u64;
        self.is_cut_short |= bytes.len() < count && self.end > self.start;
        Ok((bytes.len() == count).then_some(bytes))
    }
}

fn check_of(bytes: &[u8]) -> [u8; 4] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}
