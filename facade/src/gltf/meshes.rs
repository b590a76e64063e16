//! Triangles from meshes and accessors.

use anyphys_core::validate;
use glam::{Affine3A, Vec3};

use super::buffers::Buffers;
use super::hierarchy::Hierarchy;
use super::schema::{Document, Primitive};
use super::{Warnings, at, entry, fault};
use crate::{Error, Result};

/// The most numbers and nodes that all mesh colliders of a file may read together: about ten
/// million triangles. A small file can name one mesh any number of times.
const BUDGET: usize = 48_000_000;
const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Default)]
pub(super) struct Triangles {
    pub(super) vertices: Vec<Vec3>,
    pub(super) indices: Vec<[u32; 3]>,
}

pub(super) struct Meshes<'a> {
    document: &'a Document,
    buffers: Buffers<'a>,
    spent: usize,
}

impl<'a> Meshes<'a> {
    pub(super) fn new(document: &'a Document, buffers: Buffers<'a>) -> Self {
        Self { document, buffers, spent: 0 }
    }

    /// The meshes of a node and its descendants, in that node's frame and then through `map`.
    pub(super) fn under(
        &mut self,
        root: usize,
        tree: &Hierarchy,
        map: Affine3A,
        warnings: &mut Warnings,
    ) -> Result<Triangles> {
        entry(&self.document.nodes, "node", root)?;
        let (mut triangles, mut waiting) = (Triangles::default(), vec![(root, map)]);
        while let Some((index, map)) = waiting.pop() {
            let node = &self.document.nodes[index];
            self.spend(1)?;
            if node.skin.is_some() {
                warnings.add(format_args!("nodes[{index}]"), "its skin is left out");
            }
            if let Some(mesh) = node.mesh {
                self.append(mesh, map, &mut triangles, warnings)?;
            }
            waiting
                .extend(node.children.iter().rev().map(|&child| (child, map * tree.local[child])));
        }
        Ok(triangles)
    }

    pub(super) fn append(
        &mut self,
        mesh: usize,
        map: Affine3A,
        into: &mut Triangles,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let required = &self.document.extensions_required;
        if let Some(name) = required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
            return Err(fault(
                "extensionsRequired",
                format_args!("{name} is not read; export without compression"),
            ));
        }
        for (index, primitive) in
            entry(&self.document.meshes, "mesh", mesh)?.primitives.iter().enumerate()
        {
            let place = format_args!("meshes[{mesh}].primitives[{index}]");
            self.spend(1)?;
            if primitive.targets.is_some() {
                warnings.add(place, "its morph targets are left out");
            }
            match (primitive.attributes.position, primitive.mode.unwrap_or(4)) {
                (Some(positions), 4..=6) => {
                    self.primitive(primitive, positions, map, into).map_err(at(place))?
                }
                _ => warnings.add(place, "it has no triangles, and is left out"),
            }
        }
        Ok(())
    }

    fn primitive(
        &mut self,
        primitive: &Primitive,
        positions: usize,
        map: Affine3A,
        into: &mut Triangles,
    ) -> Result<()> {
        let numbers = self.numbers(positions, ("VEC3", 3))?;
        let (first, count) = (into.vertices.len() as u32, numbers.len() as u32 / 3);
        let points = numbers
            .as_chunks::<3>()
            .0
            .iter()
            .map(|point| Vec3::from(point.map(|number| number as f32)));
        into.vertices.extend(points.map(|point| map.transform_point3(point)));
        let indices: Vec<u32> = match primitive.indices {
            Some(indices) => self
                .numbers(indices, ("SCALAR", 1))?
                .into_iter()
                .map(|index| index as u32)
                .collect(),
            None => (0..count).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index >= count) {
            return Err(Error::invalid(
                "indices",
                index,
                format_args!("below {count}, the number of vertices"),
            ));
        }
        let windows = indices.windows(3);
        let triangles: Vec<[u32; 3]> = match primitive.mode {
            Some(5) => windows
                .enumerate()
                .map(|(at, three)| [three[at % 2], three[1 - at % 2], three[2]])
                .collect(),
            Some(6) => windows.map(|three| [indices[0], three[1], three[2]]).collect(),
            _ => indices.as_chunks().0.to_vec(),
        };
        // A mirror image would face inward.
        let mirrored = map.matrix3.determinant() < 0.0;
        let facing =
            triangles.into_iter().map(|[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] });
        into.indices.extend(facing.map(|triangle| triangle.map(|index| first + index)));
        Ok(())
    }

    /// All components of an accessor of the given type and width.
    fn numbers(&mut self, index: usize, (kind, width): (&str, usize)) -> Result<Vec<f64>> {
        let accessor = entry(&self.document.accessors, "accessor", index)?;
        let mut read = || {
            validate::require("type", &accessor.kind, accessor.kind == kind, kind)?;
            self.spend(accessor.count.saturating_mul(width))?;
            let form =
                Form { component: accessor.component_type, normalized: accessor.normalized, width };
            let mut numbers = match accessor.buffer_view {
                Some(view) => {
                    form.read(self.buffers.view(view)?, accessor.byte_offset, accessor.count)?
                }
                None => vec![0.0; accessor.count * width],
            };
            if let Some(sparse) = &accessor.sparse {
                let count = validate::in_range("sparse.count", sparse.count, 0..=accessor.count)?;
                let (places, values) = (&sparse.indices, &sparse.values);
                let index_form = Form {
                    component: places.component_type.unwrap_or(0),
                    normalized: false,
                    width: 1,
                };
                let places = index_form.read(
                    self.buffers.view(places.buffer_view)?,
                    places.byte_offset,
                    count,
                )?;
                let values =
                    form.read(self.buffers.view(values.buffer_view)?, values.byte_offset, count)?;
                for (place, value) in places.into_iter().zip(values.chunks(width)) {
                    let place = validate::in_range(
                        "sparse.indices",
                        place as usize,
                        0..=accessor.count - 1,
                    )?;
                    numbers[place * width..][..width].copy_from_slice(value);
                }
            }
            Ok(numbers)
        };
        read().map_err(at(format_args!("accessors[{index}]")))
    }

    fn spend(&mut self, count: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(count);
        validate::in_range("the count of numbers in all meshes", self.spent, 0..=BUDGET).map(drop)
    }
}

/// How the elements of an accessor lie in memory.
struct Form {
    component: u32,
    normalized: bool,
    width: usize,
}

impl Form {
    fn read(
        &self,
        (bytes, stride): (&[u8], Option<usize>),
        offset: usize,
        count: usize,
    ) -> Result<Vec<f64>> {
        type Decode = fn(&[u8]) -> f64;
        let (size, largest, decode): (usize, f64, Decode) = match self.component {
            5120 => (1, 127.0, |bytes| (bytes[0] as i8).into()),
            5121 => (1, 255.0, |bytes| bytes[0].into()),
            5122 => (2, 32_767.0, |bytes| i16::from_le_bytes([bytes[0], bytes[1]]).into()),
            5123 => (2, 65_535.0, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]).into()),
            5125 => (4, 1.0, |bytes| {
                u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into()
            }),
            5126 => (4, 1.0, |bytes| {
                f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into()
            }),
            other => return Err(Error::invalid("componentType", other, "one that glTF defines")),
        };
        let length = size * self.width;
        let stride = validate::in_range("byteStride", stride.unwrap_or(length), length..=252)?;
        let bytes = bytes.get(offset..).unwrap_or_default();
        let room = (bytes.len() + stride - length) / stride;
        validate::require(
            "count",
            count,
            count <= room,
            &format!("at most the {room} that its view holds"),
        )?;
        let components =
            bytes.chunks(stride).take(count).flat_map(|element| element[..length].chunks(size));
        let scaled =
            |number: f64| if self.normalized { (number / largest).max(-1.0) } else { number };
        Ok(components.map(decode).map(scaled).collect())
    }
}
