//! The binary form: a header, then MessagePack in a zlib stream.

use anyphys_core::internal::{Allowance, ShapeList, ShapeTable};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Contents, VERSION, check_size, check_version};
use crate::{Error, Result};

const MAGIC: &[u8; 8] = b"\x89APHSNAP";
/// The magic, the version as 4 bytes, and the unpacked length as 8.
const HEADER: usize = 20;
/// Far more than any descriptor nests.
const MAX_DEPTH: usize = 64;

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    bytes.first() == MAGIC.first()
}

pub(super) fn write(contents: &Contents) -> Result<Vec<u8>> {
    let plain = encode(contents, &mut ShapeTable::default(), &mut 0)?;
    check_size(plain.len() as u64)?;
    let (version, length) = (VERSION.to_le_bytes(), (plain.len() as u64).to_le_bytes());
    Ok([&MAGIC[..], &version, &length, &compress_to_vec_zlib(&plain, 3)].concat())
}

pub(super) fn read(bytes: &[u8]) -> Result<Contents> {
    let at =
        |place: usize, cause: &str| Error::bad_data(None, Some(format!("byte {place}")), cause);
    let cut_short = || at(bytes.len(), "the snapshot is cut short");
    let (magic, rest) = bytes.split_first_chunk().ok_or_else(cut_short)?;
    if magic != MAGIC {
        return Err(at(0, "this is not an anyphys snapshot"));
    }
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    check_version(u32::from_le_bytes(*version), VERSION)?;
    let (length, packed) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let length = check_size(u64::from_le_bytes(*length))?;
    match decompress_to_vec_zlib_with_limit(packed, length) {
        Ok(plain) if plain.len() == length => Decoder::default().decode(&plain),
        Err(error)
            if error.status == miniz_oxide::inflate::TINFLStatus::FailedCannotMakeProgress =>
        {
            Err(cut_short())
        }
        _ => Err(at(HEADER, "the data from here on is garbled")),
    }
}

/// The shapes that `value` adds to `table`, of which `written` were written before, then `value`.
/// Fields go by name, so that a later version can add some.
pub(crate) fn encode(
    value: &impl Serialize,
    table: &mut ShapeTable,
    written: &mut usize,
) -> Result<Vec<u8>> {
    let failed = |error| Error::bad_data(None, None, error);
    let body = table.scope(|| rmp_serde::to_vec_named(value)).map_err(failed)?;
    let shapes = table.entries(*written);
    *written += shapes.len();
    let mut bytes = table.scope(|| rmp_serde::to_vec_named(&shapes)).map_err(failed)?;
    bytes.extend(body);
    Ok(bytes)
}

/// Reads what [`encode`] wrote, one piece after another.
#[derive(Default)]
pub(crate) struct Decoder {
    shapes: ShapeTable,
    allowance: Allowance,
}

impl Decoder {
    pub(crate) fn decode<T: DeserializeOwned>(&mut self, bytes: &[u8]) -> Result<T> {
        self.allowance.scope(2 * bytes.len() as u64, || decode(bytes, &mut self.shapes))
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn decode<T: DeserializeOwned>(bytes: &[u8], table: &mut ShapeTable) -> Result<T> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(MAX_DEPTH);
    let failed = |prefix: &str, error: serde_path_to_error::Error<_>| {
        Error::bad_data(None, Some(format!("{prefix}{}", error.path())), error.inner())
    };
    table.scope(|| {
        serde_path_to_error::deserialize::<_, ShapeList>(&mut reader)
            .map_err(|error| failed("shapes", error))?;
        serde_path_to_error::deserialize(&mut reader).map_err(|error| failed("", error))
    })
}

/// By way of JSON. That is slower, but spares a page the download of a second reader for every
/// descriptor.
#[cfg(target_arch = "wasm32")]
fn decode<T: DeserializeOwned>(bytes: &[u8], table: &mut ShapeTable) -> Result<T> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(MAX_DEPTH);
    let mut next = || {
        let text = serde_json::to_vec(&serde_transcode::Transcoder::new(&mut reader));
        text.map_err(|error| Error::bad_data(None, None, error))
    };
    table.scope(|| {
        super::json::parse_json::<ShapeList>(&next()?)?;
        super::json::parse_json(&next()?)
    })
}
