//! The JSON form.

use std::io::{self, Write};

use anyphys_core::internal::{Allowance, ShapeList, ShapeTable};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::ser::Formatter;

use super::{Contents, VERSION, check_size, check_version};
use crate::{Error, Result};

const FORMAT: &str = "anyphys snapshot";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<Shapes, World> {
    format: String,
    version: u32,
    shapes: Shapes,
    world: World,
}

/// What every version has, whatever else it holds.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

pub(super) fn serialize<S: Serializer>(
    contents: &Contents,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut table = ShapeTable::default();
    // A first pass finds the shapes.
    table.scope(|| rmp_serde::to_vec_named(contents)).map_err(serde::ser::Error::custom)?;
    let shapes = table.entries(0);
    let document =
        Document { format: FORMAT.to_owned(), version: VERSION, shapes, world: contents };
    table.scope(|| document.serialize(serializer))
}

pub(super) fn write(contents: &Contents) -> Result<String> {
    let mut writer =
        serde_json::Serializer::with_formatter(Vec::new(), OneObjectPerLine::default());
    serialize(contents, &mut writer).map_err(|error| Error::bad_data(None, None, error))?;
    let mut bytes = writer.into_inner();
    bytes.push(b'\n');
    check_size(bytes.len() as u64)?;
    String::from_utf8(bytes).map_err(|error| Error::bad_data(None, None, error))
}

/// Reads in three passes, so that the keys may stand in any order.
pub(super) fn read(bytes: &[u8]) -> Result<Contents> {
    check_is_json(bytes, "an anyphys snapshot")?;
    let header: Header = parse_json(bytes)?;
    if header.format.as_deref() != Some(FORMAT) {
        let cause = format_args!("this is not an anyphys snapshot, whose format is {FORMAT:?}");
        return Err(Error::bad_data(None, Some("format".into()), cause));
    }
    check_version(header.version.unwrap_or(0), VERSION)?;
    let read = || {
        parse_json::<Document<ShapeList, IgnoredAny>>(bytes)?;
        Ok(parse_json::<Document<IgnoredAny, Contents>>(bytes)?.world)
    };
    // Text that is written by hand leaves defaults out.
    Allowance::default().scope(16 * bytes.len() as u64, || ShapeTable::default().scope(read))
}

/// Refuses a file that is of another kind altogether, of which a parser would only say "expected value".
pub(crate) fn check_is_json(bytes: &[u8], wanted: &str) -> Result<()> {
    let cause = match bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start() {
        // `parse_json` names UTF-16.
        [b'{', ..] | [0xff, 0xfe, _, 0, ..] | [0xfe, 0xff, 0, ..] => return Ok(()),
        [] => "it is empty",
        text if text.starts_with(b"version https://git-lfs") => {
            "it is a Git LFS pointer; `git lfs pull` gets the file"
        }
        _ => "it starts neither as its binary form does nor as JSON",
    };
    Err(Error::bad_data(None, None, format_args!("this is not {wanted}: {cause}")))
}

/// Reads JSON as people save it, and names the place of a fault.
pub(crate) fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(Error::bad_data(None, None, "this text is UTF-16; save it as UTF-8"));
    }
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        // A path ends in `?` where a key could not be read, and is `.` when it is empty.
        let path = error.path().to_string();
        let place = Some(path.trim_end_matches(['?', '.']).to_owned()).filter(|at| !at.is_empty());
        Error::bad_data(None, place, error.inner())
    })?;
    reader.end().map_err(|error| Error::bad_data(None, None, error))?;
    Ok(value)
}

/// Puts each shape, body and joint on a line of its own, which reads and diffs well. A line for
/// each number would make a mesh endless.
#[derive(Default)]
struct OneObjectPerLine {
    /// For each open object and array, whether its entries get lines.
    open: Vec<bool>,
}

impl OneObjectPerLine {
    fn begin<W: ?Sized + Write>(&mut self, writer: &mut W, bracket: u8) -> io::Result<()> {
        let deepest = if bracket == b'[' { 2 } else { 1 };
        self.open.push(self.open.len() <= deepest && self.open.last() != Some(&false));
        writer.write_all(&[bracket])
    }

    fn entry<W: ?Sized + Write>(&self, writer: &mut W, first: bool) -> io::Result<()> {
        writer.write_all(if first { b"" } else { b"," })?;
        if self.open.last() == Some(&true) {
            write!(writer, "\n{:1$}", "", 2 * self.open.len())?;
        }
        Ok(())
    }

    fn end<W: ?Sized + Write>(&mut self, writer: &mut W, bracket: u8) -> io::Result<()> {
        self.open.pop();
        writer.write_all(&[bracket])
    }
}

impl Formatter for OneObjectPerLine {
    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.begin(writer, b'[')
    }

    fn begin_array_value<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        first: bool,
    ) -> io::Result<()> {
        self.entry(writer, first)
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.end(writer, b']')
    }

    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.begin(writer, b'{')
    }

    fn begin_object_key<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        first: bool,
    ) -> io::Result<()> {
        self.entry(writer, first)
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.end(writer, b'}')
    }
}
