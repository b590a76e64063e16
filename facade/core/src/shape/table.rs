//! Storing each shape once, however many descriptors have it.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::stored::StoredShape;
use super::{Geometry, Shape};
use crate::allowance::{charge_copy, metered};
use crate::{Error, Result};

/// What an entry is charged: enough to stop a list of repeats, and less than any real one's text.
const ENTRY_BYTES: usize = 24;

thread_local! {
    // Serde has no other way to hand a value down to a `Serialize` deep inside a descriptor.
    static TABLE: RefCell<Option<ShapeTable>> = const { RefCell::new(None) };
}

/// Numbered shapes. The parts of a compound come before it.
#[derive(Debug, Default)]
pub struct ShapeTable {
    shapes: Vec<Shape>,
    /// Of the first `indexed` shapes; reading needs none.
    indices: FxHashMap<Shape, u32>,
    indexed: usize,
}

impl ShapeTable {
    /// While `run` runs on this thread, a shape is stored as `{"shared": index}` into this table.
    /// Writing one that is new appends it.
    pub fn scope<T>(&mut self, run: impl FnOnce() -> T) -> T {
        struct Scope<'a>(&'a mut ShapeTable, Option<ShapeTable>);

        impl Drop for Scope<'_> {
            fn drop(&mut self) {
                *self.0 = TABLE.replace(self.1.take()).unwrap_or_default();
            }
        }

        let outer = TABLE.replace(Some(std::mem::take(self)));
        let _scope = Scope(self, outer);
        run()
    }

    /// The entries from index `first` on, to be written within this table's scope.
    pub fn entries(&self, first: usize) -> Vec<ShapeEntry> {
        self.shapes.iter().skip(first).cloned().map(ShapeEntry).collect()
    }

    fn index_of(&mut self, shape: &Shape) -> u32 {
        let unindexed = self.shapes[self.indexed..].iter().cloned();
        self.indices.extend(unindexed.zip(self.indexed as u32..));
        self.indexed = self.shapes.len();
        if let Some(&index) = self.indices.get(shape) {
            return index;
        }
        if let Geometry::Compound(parts) = shape.geometry() {
            for part in parts {
                self.index_of(&part.shape);
            }
        }
        self.shapes.push(shape.clone());
        self.shapes.len() as u32 - 1
    }
}

/// A shape in full, as a table lists it. Reading one appends it to the table in scope.
#[derive(Debug)]
pub struct ShapeEntry(Shape);

impl Serialize for ShapeEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredShape::of(&self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ShapeEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let shape = Shape::deserialize(deserializer)?;
        charge_copy(ENTRY_BYTES).map_err(serde::de::Error::custom)?;
        TABLE.with_borrow_mut(|table| table.as_mut().map(|table| table.shapes.push(shape.clone())));
        Ok(Self(shape))
    }
}

/// The list of a table's entries, to be read for that effect.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct ShapeList(#[serde(deserialize_with = "metered")] pub Vec<ShapeEntry>);

/// [`ShapeTable::scope`] for a table that is a plain list.
pub fn with_shape_table<T>(shapes: &mut Vec<Shape>, run: impl FnOnce() -> T) -> T {
    let mut table = ShapeTable { shapes: std::mem::take(shapes), ..ShapeTable::default() };
    let result = table.scope(run);
    *shapes = table.shapes;
    result
}

/// The shape's index, if a table is in scope.
pub(super) fn index_of(shape: &Shape) -> Option<u32> {
    TABLE.with_borrow_mut(|table| Some(table.as_mut()?.index_of(shape)))
}

pub(super) fn shape_at(index: u32) -> Result<Shape> {
    TABLE
        .with_borrow(|table| table.as_ref()?.shapes.get(index as usize).cloned())
        .ok_or_else(|| Error::invalid("shape", index, "the index of a shape that came before"))
}
