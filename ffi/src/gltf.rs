//! Scenes from glTF files.

use std::ffi::{CString, c_char};
use std::sync::Arc;

use anyphys::{GltfImport, GltfScene};

use crate::boundary::{Buffer, FromC, Outcome, Same, ToC, c_string, guard, handle};
use crate::{
    AnyphysBodyId, AnyphysCapability, AnyphysJointId, AnyphysStatus, AnyphysWorld, Enum, In, Out,
};

/// The physics of a `.gltf` or `.glb` file, read and checked, to import on any engine and any
/// number of times. A file without physics gives its meshes as fixed bodies.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysGltfScene {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysGltfScene, SCENES: Arc<Held<GltfScene>>, "scene");

/// What an import created. The user data of each body, collider and joint is the index of its node.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysGltfImport {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysGltfImport, IMPORTS: Arc<Held<GltfImport>>, "imported");

/// A value with its texts as C strings.
pub(crate) struct Held<T> {
    value: T,
    warnings: Vec<CString>,
    /// Those of an import's bodies, then those of its joints.
    names: Vec<Option<CString>>,
}

/// A file that a glTF file refers to.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysGltfFile {
    /// Its path relative to the glTF file, in UTF-8.
    pub path: In<c_char>,
    /// Its contents.
    pub bytes: In<u8>,
    /// How many there are in `bytes`.
    pub byte_count: usize,
}

impl FromC<AnyphysGltfFile> for (String, Vec<u8>) {
    fn from_c(file: &AnyphysGltfFile, _: &str) -> Outcome<Self> {
        Ok((file.path.text("path")?, file.bytes.list(file.byte_count, "bytes")?))
    }
}

/// A body that came from a glTF node.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysGltfBody {
    /// The node's index in the file.
    pub node: u32,
    /// Its name, or null. The text lasts until the import is destroyed.
    pub name: In<c_char>,
    /// The body, whose pose is the node's in world space.
    pub body: AnyphysBodyId,
}

/// A joint that came from a glTF node.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysGltfJoint {
    /// The node's index in the file.
    pub node: u32,
    /// Its name, or null. The text lasts until the import is destroyed.
    pub name: In<c_char>,
    /// The joint.
    pub joint: AnyphysJointId,
}

impl Out<AnyphysGltfScene> {
    fn hold(self, read: impl FnOnce() -> Outcome<GltfScene>) -> Outcome {
        self.fill("scene", || {
            let value = read()?;
            let warnings = value.warnings().iter().map(|text| c_string(text)).collect();
            Ok(AnyphysGltfScene::new(Arc::new(Held { value, warnings, names: Vec::new() })))
        })
    }
}

/// Reads a file. Its buffers are read only from its own folder or below.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_scene_load(
    path: In<c_char>,
    scene: Out<AnyphysGltfScene>,
) -> AnyphysStatus {
    guard(|| scene.hold(|| Ok(GltfScene::load(path.text("path")?)?)))
}

/// Reads a file from memory, with any files that it refers to.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_scene_create_from_bytes(
    bytes: In<u8>,
    byte_count: usize,
    files: In<AnyphysGltfFile>,
    file_count: usize,
    scene: Out<AnyphysGltfScene>,
) -> AnyphysStatus {
    guard(|| {
        let (bytes, files) = (bytes.list(byte_count, "bytes")?, files.list(file_count, "files")?);
        scene.hold(|| Ok(GltfScene::from_bytes_with_files(&bytes, &files)?))
    })
}

/// How many bodies it makes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_scene_get_body_count(
    scene: AnyphysGltfScene,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| count.put("count", SCENES.get(scene.bits, "scene")?.value.body_count()))
}

/// Destroys a scene. What was imported from it stays.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_scene_destroy(scene: AnyphysGltfScene) -> AnyphysStatus {
    guard(|| scene.remove().map(drop))
}

/// What was approximated or left out on every engine, a sentence each. The texts last until the
/// scene is destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_scene_get_warnings(
    scene: AnyphysGltfScene,
    warnings: Out<In<c_char>>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        let scene = SCENES.get(scene.bits, "scene")?;
        Buffer::new("warnings", warnings, capacity, stride)?.put(count, &scene.warnings)
    })
}

/// Every capability that an engine needs to hold it with no further approximation.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_scene_get_capabilities(
    scene: AnyphysGltfScene,
    capabilities: Out<Enum<AnyphysCapability>>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        let needed = SCENES.get(scene.bits, "scene")?.value.capabilities();
        Buffer::new("capabilities", capabilities, capacity, stride)?.put(count, needed)
    })
}

/// Creates the bodies and joints of a glTF scene, all or none.
///
/// Where the engine cannot move a mesh, that is decomposed into hulls, which takes a moment; where
/// it has no static friction, that is left out. Both are warnings. The caller destroys `imported`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_import_gltf(
    world: AnyphysWorld,
    scene: AnyphysGltfScene,
    imported: Out<AnyphysGltfImport>,
) -> AnyphysStatus {
    world.write(|world| {
        imported.fill("imported", || {
            let value = world.import_gltf(&SCENES.get(scene.bits, "scene")?.value)?;
            let warnings = value.warnings.iter().map(|text| c_string(text)).collect();
            let names = value.bodies.iter().map(|body| &body.name);
            let names = names.chain(value.joints.iter().map(|joint| &joint.name));
            let names = names.map(|name| name.as_deref().map(c_string)).collect();
            Ok(AnyphysGltfImport::new(Arc::new(Held { value, warnings, names })))
        })
    })
}

/// Destroys the lists of an import. The bodies and joints stay in their world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_import_destroy(imported: AnyphysGltfImport) -> AnyphysStatus {
    guard(|| imported.remove().map(drop))
}

/// The bodies: one for each node with a motion, and one for each fixed collider.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_import_get_bodies(
    imported: AnyphysGltfImport,
    bodies: Out<AnyphysGltfBody>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        let imported = IMPORTS.get(imported.bits, "imported")?;
        let list = imported.value.bodies.iter().zip(&imported.names).map(|(body, name)| {
            let name = name.as_deref().map_or(In::NULL, In::at_text);
            Same(AnyphysGltfBody { node: body.node, name, body: body.body.to_c() })
        });
        Buffer::new("bodies", bodies, capacity, stride)?.put(count, list)
    })
}

/// The first body whose node has this name, or else zero.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_import_get_body(
    imported: AnyphysGltfImport,
    name: In<c_char>,
    body: Out<AnyphysBodyId>,
) -> AnyphysStatus {
    guard(|| {
        body.put("body", IMPORTS.get(imported.bits, "imported")?.value.body(&name.text("name")?))
    })
}

/// The joints. A node may have made two.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_import_get_joints(
    imported: AnyphysGltfImport,
    joints: Out<AnyphysGltfJoint>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        let imported = IMPORTS.get(imported.bits, "imported")?;
        let names = &imported.names[imported.value.bodies.len()..];
        let list = imported.value.joints.iter().zip(names).map(|(joint, name)| {
            let name = name.as_deref().map_or(In::NULL, In::at_text);
            Same(AnyphysGltfJoint { node: joint.node, name, joint: joint.joint.to_c() })
        });
        Buffer::new("joints", joints, capacity, stride)?.put(count, list)
    })
}

/// The first joint whose node has this name, or else zero.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_import_get_joint(
    imported: AnyphysGltfImport,
    name: In<c_char>,
    joint: Out<AnyphysJointId>,
) -> AnyphysStatus {
    guard(|| {
        joint.put("joint", IMPORTS.get(imported.bits, "imported")?.value.joint(&name.text("name")?))
    })
}

/// What was approximated or left out, in the file or for this engine, a sentence each. The texts
/// last until the import is destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_gltf_import_get_warnings(
    imported: AnyphysGltfImport,
    warnings: Out<In<c_char>>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        let imported = IMPORTS.get(imported.bits, "imported")?;
        Buffer::new("warnings", warnings, capacity, stride)?.put(count, &imported.warnings)
    })
}
