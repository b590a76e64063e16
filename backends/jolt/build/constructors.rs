//! Keeps Jolt's static constructors from running unasked. They use AVX2, so on an older processor
//! they would end any program that links Jolt before `main`. `src/raw/start.rs` runs them.

use std::fs;
use std::path::PathBuf;

use anyphys_engine_source::{Error, Result, out_directory};
use object::LittleEndian;
use object::elf::{FileHeader64, SHF_GNU_RETAIN, SHT_PROGBITS};
use object::read::archive::ArchiveFile;
use object::read::elf::{FileHeader, SectionHeader};

/// The loader runs what is in the first section. The second name is as long, and is a C identifier,
/// so that the linker marks its two ends.
const SECTIONS: [&[u8; 11]; 2] = [b".init_array", b"jolt_starts"];

/// `objects`, and the members of `archives` that have constructors, with those moved. Members
/// compiled from the files named in `replaced` are left out.
pub(crate) fn defer(
    objects: &[PathBuf],
    archives: &[PathBuf],
    replaced: &[String],
) -> Result<Vec<PathBuf>> {
    let folder = out_directory()?;
    let mut deferred = Vec::new();
    let write = |index: usize, bytes: Vec<u8>| {
        let path = folder.join(format!("deferred-{index}.o"));
        fs::write(&path, bytes).map(|()| path)
    };
    for object in objects {
        deferred.push(match with_constructors_moved(&fs::read(object)?) {
            Some(bytes) => write(deferred.len(), bytes)?,
            None => object.clone(),
        });
    }
    for path in archives {
        let unreadable = |error| Error::new(format!("cannot read {}: {error}", path.display()));
        let archive = fs::read(path)?;
        for member in ArchiveFile::parse(&*archive).map_err(unreadable)?.members() {
            let member = member.map_err(unreadable)?;
            if !replaced.iter().any(|name| member.name().starts_with(name.as_bytes()))
                && let Some(bytes) =
                    with_constructors_moved(member.data(&*archive).map_err(unreadable)?)
            {
                deferred.push(write(deferred.len(), bytes)?);
            }
        }
    }
    Ok(deferred)
}

/// `None` if the object has no constructors, or is not ELF.
fn with_constructors_moved(object: &[u8]) -> Option<Vec<u8>> {
    let header = FileHeader64::<LittleEndian>::parse(object).ok()?;
    let table = header.sections(LittleEndian, object).ok()?;
    let (_, section) = table.section_by_name(LittleEndian, SECTIONS[0])?;
    let name = table.section_name(LittleEndian, section).ok()?;
    let flags = section.sh_flags(LittleEndian) | u64::from(SHF_GNU_RETAIN);

    let mut moved = object.to_vec();
    let mut overwrite = |field: usize, bytes: &[u8]| {
        moved[field - object.as_ptr().addr()..][..bytes.len()].copy_from_slice(bytes);
    };
    overwrite(name.as_ptr().addr(), SECTIONS[1]);
    overwrite((&raw const section.sh_type).addr(), &SHT_PROGBITS.to_le_bytes());
    overwrite((&raw const section.sh_flags).addr(), &flags.to_le_bytes());
    Some(moved)
}
