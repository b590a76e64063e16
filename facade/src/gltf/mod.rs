//! Import of glTF scenes with the physics extensions of Khronos or of Godot.
//!
//! The `gltf` crate is not used: it does not know these extensions, and it panics on an index or a
//! count that is out of range.

mod accessors;
mod api;
mod bodies;
mod buffers;
#[cfg(feature = "gltf")]
mod compression;
mod geometry;
mod hierarchy;
mod implicit;
mod import;
mod joints;
mod limits;
mod meshes;
mod omi;
mod primitives;
mod schema;
mod solids;
mod surfaces;
mod warnings;

use std::fmt::Display;
use std::path::Path;

use self::accessors::Accessors;
use self::bodies::NodeBody;
use self::buffers::{Buffers, Source};
use self::hierarchy::Hierarchy;
pub use self::import::{GltfBody, GltfImport, GltfJoint};
use self::joints::Joints;
use self::schema::Document;
use self::warnings::Warnings;
use crate::snapshot::{check_is_json, check_size, in_file, parse_json, read_file};
use crate::{Capability, Error, Result};

/// The physics of a glTF file, read and checked, for [`World::import_gltf`](crate::World::import_gltf)
/// on any engine and any number of times.
///
/// It reads `.gltf` and `.glb`, with the physics extensions of Khronos or of Godot. A file without physics gives its meshes as fixed bodies.
#[derive(Clone, Debug)]
pub struct GltfScene {
    bodies: Vec<NodeBody>,
    joints: Joints,
    warnings: Vec<String>,
}

impl GltfScene {
    /// Reads a file. Its buffers are read only from its own folder or below.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let source = Source::Folder(folder.unwrap_or(Path::new(".")));
        let scene = read_file(path).and_then(|bytes| Self::read(&bytes, source));
        scene.map_err(|error| in_file(error, &path.display().to_string()))
    }

    /// Reads a file from memory. It must hold its own buffers.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes, Source::Named(&[]))
    }

    /// Reads a file from memory, with the files that it refers to, each under its relative path or,
    /// where that is not ambiguous, its bare name.
    pub fn from_bytes_with_files(bytes: &[u8], files: &[(String, Vec<u8>)]) -> Result<Self> {
        Self::read(bytes, Source::Named(files))
    }

    /// How many bodies it makes.
    pub fn body_count(&self) -> usize {
        self.bodies.len()
    }

    /// What was approximated or left out on every engine, a sentence each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Every capability that an engine needs to hold it with no further approximation.
    pub fn capabilities(&self) -> Vec<Capability> {
        let bodies = self.bodies.iter().flat_map(|body| body.desc.capabilities());
        let joints = self.joints.list.iter().flat_map(|joint| joint.kind.capabilities());
        let mut needed: Vec<_> = bodies.chain(joints).collect();
        needed.sort_unstable();
        needed.dedup();
        needed
    }

    fn read(bytes: &[u8], source: Source<'_>) -> Result<Self> {
        check_size(bytes.len() as u64)?;
        let (json, binary) = buffers::split(bytes)?;
        check_is_json(json, "a glTF file")?;
        let mut document: Document = parse_json(json)?;
        if !document.asset.version.starts_with("2.") {
            return Err(fault("asset.version", "only glTF 2 is read"));
        }
        let mut warnings = Warnings::default();
        omi::translate(&mut document, &mut warnings)?;
        let tree = Hierarchy::new(&document)?;
        let accessors = Accessors::new(&document, Buffers::new(&document, binary, source));
        let mut bodies = bodies::read(&document, &tree, accessors, &mut warnings)?;
        let joints = joints::read(&document, &tree, &mut bodies, &mut warnings)?;
        warnings.add_unread(&document, &tree, &bodies.list);
        Ok(Self { bodies: bodies.list, joints, warnings: warnings.0 })
    }
}

fn fault(place: impl Display, cause: impl Display) -> Error {
    Error::bad_data(None, Some(place.to_string()), cause)
}

/// Gives an error the place in the file, unless it has one.
fn at(place: impl Display) -> impl FnOnce(Error) -> Error {
    |error| if matches!(error, Error::BadData { .. }) { error } else { fault(place, error) }
}

/// The entry of `list` that an index in the file names.
fn entry<'a, T>(list: &'a [T], name: &str, index: usize) -> Result<&'a T> {
    let allowed = format_args!("an index below {}", list.len());
    list.get(index).ok_or_else(|| Error::invalid(name, index, allowed))
}
