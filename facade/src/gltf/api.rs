//! The call of [`World`] that imports a scene.

use super::import::import;
use crate::{GltfImport, GltfScene, Result, World};

impl World {
    /// Creates the bodies and joints of a glTF scene, all or none.
    ///
    /// Where the engine cannot move a mesh, that is decomposed into hulls, which takes a moment;
    /// where it has no static friction, that is left out. Both are warnings.
    pub fn import_gltf(&mut self, scene: &GltfScene) -> Result<GltfImport> {
        import(self, scene)
    }
}
