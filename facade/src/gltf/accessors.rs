//! Numbers from accessors.

use anyphys_core::validate;

use super::buffers::Buffers;
use super::schema::{Accessor, Document};
use super::{at, entry};
use crate::{Error, Result};

/// The most numbers and nodes that all mesh colliders of a file may read together: about ten
/// million triangles. A small file can name one mesh any number of times.
const BUDGET: usize = 48_000_000;

/// The type of an accessor's elements, and how many numbers each has.
pub(super) type Element = (&'static str, usize);
pub(super) const SCALAR: Element = ("SCALAR", 1);
pub(super) const VEC3: Element = ("VEC3", 3);
pub(super) const VEC4: Element = ("VEC4", 4);
pub(super) const MAT4: Element = ("MAT4", 16);

pub(super) struct Accessors<'a> {
    document: &'a Document,
    pub(super) buffers: Buffers<'a>,
    spent: usize,
}

impl<'a> Accessors<'a> {
    pub(super) fn new(document: &'a Document, buffers: Buffers<'a>) -> Self {
        Self { document, buffers, spent: 0 }
    }

    pub(super) fn spend(&mut self, count: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(count);
        validate::in_range("the count of numbers in all meshes", self.spent, 0..=BUDGET).map(drop)
    }

    #[cfg(feature = "gltf")]
    pub(super) fn unspent(&self) -> usize {
        BUDGET - self.spent
    }

    pub(super) fn floats(&mut self, index: usize, element: Element) -> Result<Vec<f32>> {
        let accessor = entry(&self.document.accessors, "accessor", index)?;
        let numbers = self.numbers(index, element)?;
        Ok(numbers.into_iter().map(|number| scaled(accessor, number as f32)).collect())
    }

    /// All components of an accessor, as they are stored.
    pub(super) fn numbers(&mut self, index: usize, (kind, width): Element) -> Result<Vec<f64>> {
        let accessor = entry(&self.document.accessors, "accessor", index)?;
        let count = accessor.count.0;
        let mut read = || {
            let found = format_args!("{:?}", accessor.kind);
            validate::require("type", found, accessor.kind == kind, kind)?;
            self.spend(count.saturating_mul(width))?;
            let form = Form { component: accessor.component_type.0, width };
            let mut numbers = match accessor.buffer_view {
                Some(view) => {
                    form.read(self.buffers.view(view.0)?, accessor.byte_offset.0, count)?
                }
                None => vec![0.0; count * width],
            };
            if let Some(sparse) = &accessor.sparse {
                let changed = validate::in_range("sparse.count", sparse.count.0, 0..=count)?;
                let (places, values) = (&sparse.indices, &sparse.values);
                let places = Form { component: places.component_type.0, width: 1 }.read(
                    self.buffers.view(places.buffer_view.0)?,
                    places.byte_offset.0,
                    changed,
                )?;
                let view = self.buffers.view(values.buffer_view.0)?;
                let values = form.read(view, values.byte_offset.0, changed)?;
                for (place, value) in places.into_iter().zip(values.chunks(width)) {
                    let place =
                        validate::in_range("sparse.indices", place as usize, 0..=count - 1)?;
                    numbers[place * width..][..width].copy_from_slice(value);
                }
            }
            Ok(numbers)
        };
        read().map_err(at(format_args!("accessors[{index}]")))
    }
}

/// What a stored number stands for.
pub(super) fn scaled(accessor: &Accessor, number: f32) -> f32 {
    let largest = match accessor.component_type.0 {
        5120 if accessor.normalized => 127.0,
        5121 if accessor.normalized => 255.0,
        5122 if accessor.normalized => 32_767.0,
        5123 if accessor.normalized => 65_535.0,
        _ => return number,
    };
    (number / largest).max(-1.0)
}

/// How the elements of an accessor lie in memory.
struct Form {
    component: usize,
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
        let (size, decode): (usize, Decode) = match self.component {
            5120 => (1, |bytes| (bytes[0] as i8).into()),
            5121 => (1, |bytes| bytes[0].into()),
            5122 => (2, |bytes| i16::from_le_bytes([bytes[0], bytes[1]]).into()),
            5123 => (2, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]).into()),
            5125 => {
                (4, |bytes| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into())
            }
            5126 => {
                (4, |bytes| f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into())
            }
            other => return Err(Error::invalid("componentType", other, "one that glTF defines")),
        };
        let length = size * self.width;
        let stride = validate::in_range("byteStride", stride.unwrap_or(length), length..=252)?;
        let bytes = bytes.get(offset..).unwrap_or_default();
        let room = (bytes.len() + stride - length) / stride;
        let allowed = format!("at most the {room} that its view holds");
        validate::require("count", count, count <= room, &allowed)?;
        let components =
            bytes.chunks(stride).take(count).flat_map(|element| element[..length].chunks(size));
        Ok(components.map(decode).collect())
    }
}
