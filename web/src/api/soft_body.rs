//! Drawing a soft body.

use anyphys::{Result, SoftBody};

/// The vertex buffers of a soft body, in the numbering of the mesh that it was made from.
pub(crate) struct SoftVertices {
    /// Three numbers for each vertex: where it is in world space, in metres.
    pub(crate) positions: Vec<f32>,
    /// Three numbers for each vertex: its unit normal, or zero where it has no face.
    pub(crate) normals: Vec<f32>,
}

/// Its vertices for drawing. Those of a triangle mesh that were welded into one are apart again.
pub(crate) fn copy_vertices(this: &SoftBody<'_>) -> Result<SoftVertices> {
    let mut positions = vec![0.0; 3 * this.mesh().source_vertices().len()];
    let mut normals = positions.clone();
    this.copy_vertices(&mut positions, &mut normals)?;
    Ok(SoftVertices { positions, normals })
}
