//! A whole world as data, for any engine.

mod api;
mod binary;
mod capture;
mod contents;
mod desync;
mod file;
mod json;
mod open;

use std::fmt::{self, Debug};
use std::path::Path;
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use self::binary::{Decoder, encode};
pub(crate) use self::capture::capture;
use self::contents::Contents;
pub use self::desync::Desync;
pub use self::file::replace_file;
pub(crate) use self::file::{check_size, check_version, in_file, io_error, read_file};
#[cfg(feature = "gltf-uncompressed")]
pub(crate) use self::json::{check_is_json, parse_json};
use crate::{Capability, Result, WorldDesc};

/// The format version that is written. Every version up to it can be read.
const VERSION: u32 = 1;

/// A whole world at one moment, in a form that opens on any engine: to save a game, to send it to
/// a peer, or to switch engines. Cloning shares it.
///
/// It keeps every id, pose, velocity and setting, and which pairs touch. It leaves out the engine's
/// caches, so the run goes on plausibly but not bit for bit; a [`Checkpoint`](crate::Checkpoint)
/// does that.
///
/// ```
/// # use anyphys::{Snapshot, prelude::*};
/// # let mut world = World::new(WorldDesc::default())?;
/// let ball = world.create_body(BodyDesc::dynamic().position([0.0, 3.0, 0.0]))?;
/// let bytes = world.snapshot().to_bytes()?;
/// let world = World::from_snapshot(world.engine(), &Snapshot::from_bytes(&bytes)?)?;
/// assert_eq!(world.body(ball)?.position().y, 3.0);
/// # anyphys::Result::<()>::Ok(())
/// ```
#[derive(Clone)]
pub struct Snapshot {
    contents: Arc<Contents>,
    /// The file that it was read from, for errors.
    file: Option<String>,
}

impl Snapshot {
    /// Reads a file in either form.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = path.display().to_string();
        let snapshot = read_file(path).and_then(|bytes| Self::from_bytes(&bytes));
        Ok(Self { file: Some(file.clone()), ..snapshot.map_err(|error| in_file(error, &file))? })
    }

    /// Writes a file: JSON if its name ends in `.json`, else the binary form. The file is replaced
    /// whole or not at all, and keeps its permissions. A symbolic link is followed.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let bytes = if is_json { self.to_json()?.into_bytes() } else { self.to_bytes()? };
        let written = replace_file(path, &bytes).map_err(io_error);
        written.map(drop).map_err(|error| in_file(error, &path.display().to_string()))
    }

    /// Reads either form, binary or JSON.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        check_size(bytes.len() as u64)?;
        let contents =
            if binary::is_binary(bytes) { binary::read(bytes) } else { json::read(bytes) };
        contents.map(Self::of)
    }

    /// Reads the JSON form.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::from_bytes(text.as_bytes())
    }

    /// The compact binary form.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        binary::write(&self.contents)
    }

    /// The readable JSON form.
    pub fn to_json(&self) -> Result<String> {
        json::write(&self.contents)
    }

    /// The settings of its world.
    pub fn desc(&self) -> &WorldDesc {
        &self.contents.settings
    }

    /// This snapshot with other settings, such as another gravity or thread count. They are checked
    /// when it is opened.
    #[must_use]
    pub fn with_desc(mut self, desc: WorldDesc) -> Self {
        Arc::make_mut(&mut self.contents).settings = desc;
        self
    }

    /// Every capability that an engine needs to open it.
    pub fn capabilities(&self) -> Vec<Capability> {
        self.contents.capabilities()
    }

    fn of(contents: Contents) -> Self {
        Self { contents: Arc::new(contents), file: None }
    }
}

impl Debug for Snapshot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Snapshot");
        fields.field("bodies", &self.contents.bodies.len()).finish_non_exhaustive()
    }
}

/// As the JSON form in a format that people read, and as the binary form in any other.
impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return json::serialize(&self.contents, serializer);
        }
        serializer.serialize_bytes(&self.to_bytes().map_err(serde::ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = if deserializer.is_human_readable() {
            match serde_json::Value::deserialize(deserializer)? {
                // The binary form, after a conversion to JSON.
                list if list.is_array() => Vec::deserialize(list).map_err(D::Error::custom)?,
                document => document.to_string().into_bytes(),
            }
        } else {
            serde_bytes::ByteBuf::deserialize(deserializer)?.into_vec()
        };
        Self::from_bytes(&bytes).map_err(D::Error::custom)
    }
}
