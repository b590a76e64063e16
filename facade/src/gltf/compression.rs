//! Draco and meshopt.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use optimesh::{indexcodec, vertexcodec, vertexfilter};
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

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum MeshoptMode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum MeshoptFilter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

fn damaged(codec: &str, cause: impl std::fmt::Debug) -> Error {
    Error::invalid(format_args!("its {codec} data"), format_args!("{cause:?}"), "whole")
}

/// The bytes of a buffer view. The caller has bounded `count` times the stride.
pub(super) fn unpack_view(view: &Meshopt, packed: &[u8]) -> Result<Vec<u8>> {
    let (count, stride) = (view.count.0, view.byte_stride.0);
    let fits = match (view.mode, view.filter) {
        (MeshoptMode::Attributes, MeshoptFilter::Quaternion) => stride == 8,
        (MeshoptMode::Attributes, MeshoptFilter::Octahedral | MeshoptFilter::Color) => {
            stride == 4 || stride == 8
        }
        (MeshoptMode::Attributes, _) => (4..=256).contains(&stride) && stride % 4 == 0,
        (mode, filter) => {
            let is_whole = mode == MeshoptMode::Indices || count % 3 == 0;
            is_whole && filter == MeshoptFilter::None && (stride == 2 || stride == 4)
        }
    };
    if !fits {
        let found = format_args!("{count} of {stride} bytes");
        return Err(Error::invalid(
            "its meshopt layout",
            found,
            "one that its mode and filter allow",
        ));
    }
    // Words, since the filters work on numbers of up to four bytes.
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    let bytes = &mut bytemuck::cast_slice_mut::<_, u8>(&mut words)[..count * stride];
    let failed = |error| damaged("meshopt", error);
    match (view.mode, stride) {
        (MeshoptMode::Attributes, _) => {
            vertexcodec::decode_vertex_buffer(bytes, count, stride, packed)
                .map_err(|error| damaged("meshopt", error))?
        }
        (mode, 2) => {
            indices::<u16>(mode, bytemuck::cast_slice_mut(bytes), packed).map_err(failed)?
        }
        (mode, _) => {
            indices::<u32>(mode, bytemuck::cast_slice_mut(bytes), packed).map_err(failed)?
        }
    }
    match (view.filter, stride) {
        (MeshoptFilter::Octahedral, 4) => {
            vertexfilter::decode_filter_oct8(bytemuck::cast_slice_mut(bytes))
        }
        (MeshoptFilter::Octahedral, _) => {
            vertexfilter::decode_filter_oct16(bytemuck::cast_slice_mut(bytes))
        }
        (MeshoptFilter::Quaternion, _) => {
            vertexfilter::decode_filter_quat(bytemuck::cast_slice_mut(bytes))
        }
        (MeshoptFilter::Exponential, _) => {
            vertexfilter::decode_filter_exp(bytemuck::cast_slice_mut(bytes))
        }
        // No colour is ever read.
        (MeshoptFilter::None | MeshoptFilter::Color, _) => {}
    }
    Ok(bytes.to_vec())
}

fn indices<T: indexcodec::IndexWrite>(
    mode: MeshoptMode,
    indices: &mut [T],
    packed: &[u8],
) -> Result<(), indexcodec::DecodeError> {
    match mode {
        MeshoptMode::Triangles => indexcodec::decode_index_buffer(indices, packed),
        _ => indexcodec::decode_index_sequence(indices, packed),
    }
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
