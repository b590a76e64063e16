//! Draco and meshopt.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use meshoptimizer_rs::{Workspace, codec};
use serde::Deserialize;

use super::schema::{Attributes, Int};
use crate::{Error, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub(super) draco: Option<Draco>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Draco {
    pub(super) buffer_view: Int,
    /// Ids within the packed data.
    pub(super) attributes: Attributes,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub(super) meshopt: Option<Meshopt>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meshopt {
    pub(super) buffer: Int,
    #[serde(default)]
    pub(super) byte_offset: Int,
    pub(super) byte_length: Int,
    pub(super) byte_stride: Int,
    pub(super) count: Int,
    mode: MeshoptMode,
    #[serde(default)]
    filter: MeshoptFilter,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum MeshoptMode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum MeshoptFilter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

/// The bytes of a buffer view. The caller has bounded `count` times the stride.
pub(super) fn unpack_view(view: &Meshopt, packed: &[u8]) -> Result<Vec<u8>> {
    let (count, stride, room) = (view.count.0, view.byte_stride.0, &mut Workspace::default());
    let unpacked = match view.mode {
        MeshoptMode::Attributes => codec::decode_vertex_buffer(count, stride, packed, room),
        MeshoptMode::Triangles => codec::decode_index_buffer(count, stride, packed, room),
        MeshoptMode::Indices => codec::decode_index_sequence(count, stride, packed, room),
    };
    let filtered = unpacked.and_then(|mut bytes| {
        match view.filter {
            MeshoptFilter::Octahedral => codec::decode_filter_oct(&mut bytes, count, stride, room)?,
            MeshoptFilter::Quaternion => {
                codec::decode_filter_quat(&mut bytes, count, stride, room)?
            }
            MeshoptFilter::Exponential => {
                codec::decode_filter_exp(&mut bytes, count, stride, room)?
            }
            // No colour is ever read.
            MeshoptFilter::None | MeshoptFilter::Color => {}
        }
        Ok(bytes)
    });
    filtered.map_err(|error| Error::invalid("its meshopt data", error, "whole"))
}

pub(super) struct DracoMesh(Mesh);

impl DracoMesh {
    /// Refuses a mesh whose positions or indices alone are more than `most` numbers.
    pub(super) fn unpack(packed: &[u8], most: usize) -> Result<Self> {
        let third = most as u64 / 3;
        let limits = DecodeLimits::default().with_max_points(third).with_max_faces(third);
        let limits = limits.with_max_decoded_bytes(512 << 20);
        let mut mesh = Mesh::new();
        MeshDecoder::new().decode(&mut DecoderBuffer::new(packed).with_limits(limits), &mut mesh).map_err(
            |error| Error::invalid("its Draco data", error, "whole, and within the limits"),
        )?;
        Ok(Self(mesh))
    }

    /// Of all its attributes, also those that are never read.
    pub(super) fn bytes(&self) -> usize {
        (0..self.0.num_attributes()).map(|id| self.0.attribute(id).buffer().data().len()).sum()
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.0.num_points()
    }

    pub(super) fn indices(&self) -> Vec<u32> {
        self.0.faces().as_flattened().iter().map(|point| point.0).collect()
    }

    /// `width` numbers for each vertex, as they are stored.
    pub(super) fn attribute(&self, id: usize, width: usize) -> Result<Vec<f32>> {
        let found = u32::try_from(id).ok().and_then(|id| self.0.attribute_by_unique_id(id));
        let found =
            found.ok_or_else(|| Error::invalid("attribute", id, "one in its Draco data"))?;
        Ok(found.read_f32s(self.vertex_count(), width))
    }
}
