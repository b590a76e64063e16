//! The binary data of a glTF file.

use std::borrow::Cow;
use std::path::{Component, Path};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;

use super::schema::{Document, Int};
use super::{at, entry, fault};
use crate::snapshot::{check_size, read_file};
use crate::{Error, Result};

/// Where the files that a document names come from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Folder(&'a Path),
    Named(&'a [(String, Vec<u8>)]),
}

/// The JSON of a file, and the binary chunk if it is a `.glb`.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let cut_short = || fault(format_args!("byte {}", bytes.len()), "the file is cut short");
    let number = |at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        Ok::<_, Error>(u32::from_le_bytes(*word) as usize)
    };
    let chunk = |at: usize, kind: &[u8]| {
        let length = number(at)?;
        let data = bytes.get(at + 8..).and_then(|rest| rest.get(..length)).ok_or_else(cut_short)?;
        Ok::<_, Error>((&bytes[at + 4..at + 8] == kind).then_some(data))
    };
    if number(4)? != 2 {
        return Err(fault(
            "byte 4",
            format_args!("the version is {}, and only 2 is read", number(4)?),
        ));
    }
    let json =
        chunk(12, b"JSON")?.ok_or_else(|| fault("byte 16", "the first chunk is not JSON"))?;
    let next = 20 + json.len();
    Ok((json, if next < number(8)? { chunk(next, b"BIN\0")? } else { None }))
}

/// Loads each buffer when it is first needed, so a scene of implicit shapes needs none.
pub(super) struct Buffers<'a> {
    document: &'a Document,
    binary: Option<&'a [u8]>,
    source: Source<'a>,
    loaded: Vec<Option<Cow<'a, [u8]>>>,
    /// The views that were compressed.
    #[cfg(feature = "gltf")]
    unpacked: rustc_hash::FxHashMap<usize, Vec<u8>>,
    total: u64,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(
        document: &'a Document,
        binary: Option<&'a [u8]>,
        source: Source<'a>,
    ) -> Self {
        Self {
            document,
            binary,
            source,
            loaded: vec![None; document.buffers.len()],
            #[cfg(feature = "gltf")]
            unpacked: Default::default(),
            total: 0,
        }
    }

    /// The bytes of a buffer view, and its stride.
    pub(super) fn view(&mut self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = entry(&self.document.buffer_views, "bufferView", index)?;
        let (place, stride) = (format!("bufferViews[{index}]"), view.byte_stride.map(|it| it.0));
        #[cfg(feature = "gltf")]
        if let Some(packed) = &view.extensions.meshopt {
            if !self.unpacked.contains_key(&index) {
                self.count((packed.count.0 as u64).saturating_mul(packed.byte_stride.0 as u64))?;
                let bytes = self.slice(packed.buffer, packed.byte_offset, packed.byte_length);
                let bytes = bytes.and_then(|bytes| super::compression::unpack_view(packed, bytes));
                self.unpacked.insert(index, bytes.map_err(at(place))?);
            }
            return Ok((&self.unpacked[&index], stride));
        }
        Ok((
            self.slice(view.buffer, view.byte_offset, view.byte_length).map_err(at(place))?,
            stride,
        ))
    }

    fn slice(&mut self, Int(index): Int, Int(offset): Int, Int(length): Int) -> Result<&[u8]> {
        let buffer = entry(&self.document.buffers, "buffer", index)?;
        if self.loaded[index].is_none() {
            let place = format_args!("buffers[{index}]");
            let bytes = self.load(buffer.uri.as_deref()).map_err(|cause| fault(place, cause))?;
            self.count(bytes.len() as u64)?;
            self.loaded[index] = Some(bytes);
        }
        let bytes = self.loaded[index].as_deref().unwrap_or_default();
        bytes.get(offset..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            let allowed = format_args!("not beyond the {} bytes of its buffer", bytes.len());
            Error::invalid("its end", offset as u64 + length as u64, allowed)
        })
    }

    fn count(&mut self, bytes: u64) -> Result<()> {
        self.total = self.total.saturating_add(bytes);
        check_size(self.total).map(drop).map_err(|cause| fault("buffers", cause))
    }

    fn load(&self, uri: Option<&str>) -> Result<Cow<'a, [u8]>, String> {
        let Some(uri) = uri else {
            return self
                .binary
                .map(Cow::from)
                .ok_or("it has no uri, and there is no binary chunk".into());
        };
        if let Some(rest) = uri.strip_prefix("data:") {
            let (_, data) = rest.split_once(";base64,").ok_or("its data is not base64")?;
            return STANDARD.decode(data).map(Cow::from).map_err(|error| error.to_string());
        }
        let name = path_in(uri);
        let outside = || format!("{uri:?} is not beside or below the file, and is not read");
        let is_below = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if name.contains(':') || !Path::new(&name).components().all(is_below) {
            return Err(outside());
        }
        match self.source {
            Source::Named(files) => {
                let find = |name: &str| files.iter().find(|(given, _)| given == name);
                // A browser tells only the names of the files that were chosen.
                let paths = self.document.buffers.iter().flat_map(|buffer| &buffer.uri);
                let is_namesake =
                    |other: &String| other != uri && file_name(&path_in(other)) == file_name(&name);
                let by_name =
                    || find(file_name(&name)).filter(|_| !paths.into_iter().any(is_namesake));
                let file = find(name.trim_start_matches("./")).or_else(by_name);
                file.map(|(_, bytes)| Cow::from(bytes))
                    .ok_or(format!("the file {name:?} was not given"))
            }
            Source::Folder(folder) => {
                let real =
                    |path: &Path| path.canonicalize().map_err(|error| format!("{name:?}: {error}"));
                // A link may lead elsewhere, and a pipe would never end.
                let path = real(&folder.join(&name))?;
                if !path.starts_with(real(folder)?) || !path.is_file() {
                    return Err(outside());
                }
                read_file(&path).map(Cow::from).map_err(|error| format!("{name:?}: {error}"))
            }
        }
    }
}

/// Windows tools write backslashes.
fn path_in(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/")
}

fn file_name(path: &str) -> &str {
    path.rfind('/').map_or(path, |at| &path[at + 1..])
}
