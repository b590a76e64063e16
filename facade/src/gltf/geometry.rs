//! Shapes from the geometry of colliders, each made once for each stretch.

use std::collections::hash_map::Entry;

use anyphys_core::validate;
use glam::{Affine3A, Mat3, Vec3};
use rustc_hash::FxHashMap;

use super::entry;
use super::implicit::implicit;
use super::meshes::{MeshSource, Meshes};
use super::schema::Document;
use super::solids::{self, Role};
use super::warnings::Notes;
use crate::{Result, Shape};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Implicit(usize),
    Mesh { source: MeshSource, as_hull: bool },
}

/// No shapes if it is left out.
#[derive(Default)]
pub(super) struct Made {
    pub(super) shapes: Vec<Shape>,
    pub(super) notes: Notes,
}

pub(super) struct Shapes<'a> {
    document: &'a Document,
    pub(super) meshes: Meshes<'a>,
    made: FxHashMap<(Form, [Column; 3], Role), Made>,
}

/// A length and a direction, each to five digits.
type Column = (u32, [i32; 3]);

/// Turned nodes of one scale differ by rounding, and should share a shape.
fn rounded(column: Vec3) -> Column {
    let direction = (column.normalize_or_zero() * 1e5).round().as_ivec3();
    ((column.length().to_bits() + 32) >> 6, direction.to_array())
}

impl<'a> Shapes<'a> {
    pub(super) fn new(document: &'a Document, meshes: Meshes<'a>) -> Self {
        Self { document, meshes, made: FxHashMap::default() }
    }

    pub(super) fn get(&mut self, form: Form, stretch: Mat3, role: Role) -> Result<&Made> {
        let columns = [stretch.x_axis, stretch.y_axis, stretch.z_axis].map(rounded);
        let vacant = match self.made.entry((form, columns, role)) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let mut made = Made::default();
        match form {
            Form::Implicit(index) => {
                let shape = entry(&self.document.extensions.implicit.shapes, "shape", index)?;
                let shape =
                    implicit(shape, stretch, role != Role::Fixed, &mut |text| made.notes.add(text));
                made.shapes
                    .extend(shape.map_err(|error| error.within(format_args!("shapes[{index}]")))?);
            }
            Form::Mesh { source, as_hull } => {
                let triangles =
                    self.meshes.read(source, Affine3A::from_mat3(stretch), &mut made.notes)?;
                for (index, &vertex) in triangles.vertices.iter().enumerate() {
                    validate::local_position("position", vertex)
                        .map_err(|error| error.within(format_args!("vertices[{index}]")))?;
                }
                if !(triangles.vertices.is_empty() && matches!(source, MeshSource::Children(_))) {
                    match solids::shapes(triangles, as_hull, role, &mut made.notes) {
                        Ok(shapes) => made.shapes = shapes,
                        Err(error) => made.notes.add(format_args!("it is left out: {error}")),
                    }
                }
            }
        }
        Ok(vacant.insert(made))
    }
}
