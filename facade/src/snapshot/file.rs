//! Files, and what every stored format checks first.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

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

/// Writes beside `path` and renames, so that a crash leaves the old file whole.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    static NEXT: AtomicU32 = AtomicU32::new(0);

    if cfg!(target_arch = "wasm32") {
        return Err(io_error(io::ErrorKind::Unsupported.into()));
    }
    let name =
        format!(".anyphys-{}-{}.tmp", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
    let temporary = path.with_file_name(name);
    let mut file = File::create(&temporary).map_err(io_error)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&temporary, path)).map_err(|error| {
        // The first error is the one to report.
        let _ = fs::remove_file(&temporary);
        io_error(error)
    })
}
