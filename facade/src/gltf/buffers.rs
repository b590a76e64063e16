//! The binary data of a glTF file.

use std::borrow::Cow;
use std::path::{Component, Path};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;

use super::schema::Document;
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
    total: u64,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(
        document: &'a Document,
        binary: Option<&'a [u8]>,
        source: Source<'a>,
    ) -> Self {
        Self { document, binary, source, loaded: vec![None; document.buffers.len()], total: 0 }
    }

    /// The bytes of a buffer view, and its stride.
    pub(super) fn view(&mut self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = entry(&self.document.buffer_views, "bufferView", index)?;
        let place = format!("bufferViews[{index}]");
        let buffer = entry(&self.document.buffers, "buffer", view.buffer).map_err(at(&place))?;
        if self.loaded[view.buffer].is_none() {
            let place = format_args!("buffers[{}]", view.buffer);
            let bytes = self.load(buffer.uri.as_deref()).map_err(|cause| fault(place, cause))?;
            self.total += bytes.len() as u64;
            check_size(self.total).map_err(|cause| fault("buffers", cause))?;
            self.loaded[view.buffer] = Some(bytes);
        }
        let bytes = self.loaded[view.buffer].as_deref().unwrap_or_default();
        let slice = bytes.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length));
        let beyond =
            || fault(place, format_args!("it ends beyond the {} bytes of its buffer", bytes.len()));
        Ok((slice.ok_or_else(beyond)?, view.byte_stride))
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
        // Windows tools write backslashes.
        let name = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let outside = || format!("{uri:?} is not beside or below the file, and is not read");
        let is_below = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if name.contains(':') || !Path::new(&name).components().all(is_below) {
            return Err(outside());
        }
        match self.source {
            Source::Named(files) => {
                let file = files.iter().find(|(given, _)| given == name.trim_start_matches("./"));
                file.map(|(_, bytes)| Cow::from(bytes))
                    .ok_or(format!("the file {name:?} was not given"))
            }
            Source::Folder(folder) => {
                let real =
                    |path: &Path| path.canonicalize().map_err(|error| format!("{name}: {error}"));
                // A link may lead elsewhere, and a pipe would never end.
                let path = real(&folder.join(&name))?;
                if !path.starts_with(real(folder)?) || !path.is_file() {
                    return Err(outside());
                }
                read_file(&path).map(Cow::from).map_err(|error| format!("{name}: {error}"))
            }
        }
    }
}
