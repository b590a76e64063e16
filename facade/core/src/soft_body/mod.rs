//! Descriptions of soft bodies.

pub(crate) mod backend;
mod builders;
mod desc;
mod elements;
mod mesh;
mod model;
mod weld;

pub use self::desc::{SoftAnchor, SoftBodyDesc, SoftMaterial, SoftSolver};
pub use self::elements::SoftElements;
pub use self::mesh::SoftMesh;
