//! Files, and what every stored format checks first.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{Error, Result};

/// The most bytes of a snapshot, packed or unpacked, and of one call in a recording.
const MAX_BYTES: u64 = 1 << 29;

pub(crate) fn check_size(bytes: u64) -> Result<usize> {
    if bytes <= MAX_BYTES {
        return Ok(bytes as usize);
    }
    Err(Error::bad_data(
        None,
        None,
        format_args!("{bytes} bytes are more than the limit of 512 MiB"),
    ))
}

pub(crate) fn check_version(version: u32, newest: u32) -> Result<()> {
    if (1..=newest).contains(&version) {
        return Ok(());
    }
    let cause = format_args!(
        "it is {version}, and this anyphys reads 1 to {newest}; a newer one may read it"
    );
    Err(Error::bad_data(None, Some("version".into()), cause))
}

pub(crate) fn io_error(error: io::Error) -> Error {
    Error::bad_data(None, None, error)
}

/// Names the file in an error about its data.
pub(crate) fn in_file(mut error: Error, name: &str) -> Error {
    if let Error::BadData { file, .. } = &mut error {
        *file = Some(name.to_owned());
    }
    error
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(io_error)?;
    let mut bytes = Vec::with_capacity(check_size(file.metadata().map_err(io_error)?.len())?);
    // A pipe or a device has no length to check.
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(io_error)?;
    Ok(bytes)
}

/// Gives a file new contents, or leaves the old ones if that fails. Returns it, open at its end.
#[cfg(not(target_arch = "wasm32"))]
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<File> {
    use std::io::Write;

    // A pipe or a device must stay what it is.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        let mut file = File::options().write(true).open(path)?;
        return file.write_all(bytes).map(|()| file);
    }
    // So must a link, even if its target does not exist yet. The system gives up on a loop as soon.
    let follow = |link: &std::path::PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let target = std::iter::successors(Some(path.to_owned()), follow).take(40).last();
    let mut draft = atomic_write_file::AtomicWriteFile::open(target.unwrap_or_default())?;
    draft.write_all(bytes)?;
    let file = draft.as_file().try_clone()?;
    draft.commit().map(|()| file)
}

/// A page has no files.
#[cfg(target_arch = "wasm32")]
pub fn replace_file(_: &Path, _: &[u8]) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}
