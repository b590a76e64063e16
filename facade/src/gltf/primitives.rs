//! The vertices and triangles of one primitive of a mesh, before it is placed.

use anyphys_core::validate;
use glam::{Affine3A, Vec3};

use super::accessors::{Accessors, Element, SCALAR, VEC3, VEC4};
#[cfg(feature = "gltf")]
use super::compression::DracoMesh;
use super::entry;
use super::schema::{Document, Primitive};
use crate::{Error, Result};

pub(super) struct PrimitiveReader<'a, 'b> {
    #[cfg(feature = "gltf")]
    document: &'a Document,
    primitive: &'a Primitive,
    accessors: &'b mut Accessors<'a>,
    #[cfg(feature = "gltf")]
    draco: Option<DracoMesh>,
}

impl<'a, 'b> PrimitiveReader<'a, 'b> {
    pub(super) fn new(
        document: &'a Document,
        primitive: &'a Primitive,
        accessors: &'b mut Accessors<'a>,
    ) -> Result<Self> {
        #[cfg(feature = "gltf")]
        {
            let draco = primitive.extensions.draco.as_ref().map(|draco| {
                let most = accessors.unspent();
                let packed = accessors.buffers.view(draco.buffer_view.0)?.0;
                let (length, mesh) = (packed.len(), DracoMesh::unpack(packed, most)?);
                accessors.spend(length / 4 + mesh.bytes() / 64).map(|()| mesh)
            });
            Ok(Self { document, primitive, draco: draco.transpose()?, accessors })
        }
        #[cfg(not(feature = "gltf"))]
        match document.extensions_required.iter().find(|name| name.ends_with("_compression")) {
            Some(name) => Err(super::fault(
                "extensionsRequired",
                format_args!("this build does not read {name:?}; export without compression"),
            )),
            None => Ok(Self { primitive, accessors }),
        }
    }

    /// The positions, with each morph target added by its weight.
    pub(super) fn vertices(&mut self, weights: &[f32]) -> Result<Vec<Vec3>> {
        let points =
            |numbers: &[f32]| numbers.as_chunks().0.iter().copied().map(Vec3::from_array).collect();
        let mut vertices: Vec<_> = points(&self.attribute("POSITION", VEC3)?.unwrap_or_default());
        for (target, &weight) in self.primitive.targets.iter().zip(weights) {
            self.accessors.spend(1)?;
            if let Some(offsets) = target.get("POSITION").filter(|_| weight != 0.0) {
                let offsets = points(&self.accessors.floats(offsets.0, VEC3)?);
                vertices.iter_mut().zip(offsets).for_each(|(vertex, by)| *vertex += weight * by);
            }
        }
        Ok(vertices)
    }

    /// For each of `count` vertices, the blend of the `bones` that it follows.
    pub(super) fn skinning(
        &mut self,
        count: usize,
        bones: &[Affine3A],
    ) -> Result<Vec<Option<Affine3A>>> {
        let mut sums = vec![(Affine3A::ZERO, 0.0); count];
        for set in 0.. {
            let joints = self.attribute(&format!("JOINTS_{set}"), VEC4)?;
            let weights = self.attribute(&format!("WEIGHTS_{set}"), VEC4)?;
            let Some((joints, weights)) = joints.zip(weights) else { break };
            let pulls = joints.into_iter().zip(weights).take(4 * count).enumerate();
            for (place, (joint, weight)) in pulls.filter(|(_, (_, weight))| *weight != 0.0) {
                let (bone, (sum, total)) =
                    (entry(bones, "JOINTS", joint as usize)?, &mut sums[place / 4]);
                sum.matrix3 += bone.matrix3 * weight;
                sum.translation += bone.translation * weight;
                *total += weight;
            }
        }
        let blend = |(sum, total): (Affine3A, f32)| {
            (total > 0.0).then(|| Affine3A {
                matrix3: sum.matrix3 / total,
                translation: sum.translation / total,
            })
        };
        Ok(sums.into_iter().map(blend).collect())
    }

    /// Indices into its `count` vertices.
    pub(super) fn indices(&mut self, count: usize) -> Result<Vec<u32>> {
        let indices = self.stored_indices()?.unwrap_or_else(|| (0..count as u32).collect());
        if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
            let allowed = format_args!("below {count}, the number of vertices");
            return Err(Error::invalid("indices", index, allowed));
        }
        Ok(indices)
    }

    /// None for points and lines.
    pub(super) fn triangles(&self, indices: &[u32]) -> Result<Vec<[u32; 3]>> {
        let mode = validate::in_range("mode", self.primitive.mode.map_or(4, |mode| mode.0), 0..=6)?;
        // Draco gives a strip back as a list.
        #[cfg(feature = "gltf")]
        let mode = if self.draco.is_some() { 4 } else { mode };
        let windows = indices.windows(3);
        Ok(match mode {
            4 => indices.as_chunks().0.to_vec(),
            5 => windows
                .enumerate()
                .map(|(at, three)| [three[at % 2], three[1 - at % 2], three[2]])
                .collect(),
            6 => windows.map(|three| [indices[0], three[1], three[2]]).collect(),
            _ => Vec::new(),
        })
    }

    fn stored_indices(&mut self) -> Result<Option<Vec<u32>>> {
        #[cfg(feature = "gltf")]
        if let Some(mesh) = &self.draco {
            let indices = mesh.indices();
            return self.accessors.spend(indices.len()).map(|()| Some(indices));
        }
        let numbers = self.primitive.indices.map(|index| self.accessors.numbers(index.0, SCALAR));
        Ok(numbers.transpose()?.map(|numbers| numbers.into_iter().map(|it| it as u32).collect()))
    }

    fn attribute(&mut self, name: &str, element: Element) -> Result<Option<Vec<f32>>> {
        let Some(index) = self.primitive.attributes.get(name) else { return Ok(None) };
        #[cfg(feature = "gltf")]
        if let Some((mesh, draco)) =
            self.draco.as_ref().zip(self.primitive.extensions.draco.as_ref())
            && let Some(id) = draco.attributes.get(name)
        {
            let accessor = entry(&self.document.accessors, "accessor", index.0)?;
            self.accessors.spend(mesh.vertex_count() * element.1)?;
            let numbers = mesh.attribute(id.0, element.1)?.into_iter();
            return Ok(Some(numbers.map(|it| super::accessors::scaled(accessor, it)).collect()));
        }
        self.accessors.floats(index.0, element).map(Some)
    }
}
