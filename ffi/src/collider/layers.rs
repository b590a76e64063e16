//! A table of layers, from which collision filters are made.

use std::sync::{Arc, Mutex, PoisonError};

use anyphys::LayerMatrix;

use crate::boundary::{Outcome, guard, handle};
use crate::{AnyphysCollisionFilter, AnyphysStatus, Out};

/// A table of which of 32 layers touch, that makes a collision filter for each.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysLayerMatrix {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysLayerMatrix, MATRICES: Arc<Mutex<LayerMatrix>>, "matrix");

impl AnyphysLayerMatrix {
    fn with<T>(self, body: impl FnOnce(&mut LayerMatrix) -> anyphys::Result<T>) -> Outcome<T> {
        let matrix = MATRICES.get(self.bits, "matrix")?;
        Ok(body(&mut matrix.lock().unwrap_or_else(PoisonError::into_inner))?)
    }
}

/// Creates a table in which every layer touches every layer, or none touches any.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_layer_matrix_create(
    touch: bool,
    matrix: Out<AnyphysLayerMatrix>,
) -> AnyphysStatus {
    let make = if touch { LayerMatrix::all } else { LayerMatrix::none };
    guard(|| matrix.fill("matrix", || Ok(AnyphysLayerMatrix::new(Arc::new(Mutex::new(make()))))))
}

/// Destroys a table of layers.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_layer_matrix_destroy(matrix: AnyphysLayerMatrix) -> AnyphysStatus {
    guard(|| matrix.remove().map(drop))
}

/// Sets whether two layers, each from 0 to 31, touch.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_layer_matrix_set(
    matrix: AnyphysLayerMatrix,
    first: u32,
    second: u32,
    touch: bool,
) -> AnyphysStatus {
    guard(|| matrix.with(|matrix| matrix.set(first, second, touch)))
}

/// The filter of a collider on `layer`, from 0 to 31.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_layer_matrix_get_filter(
    matrix: AnyphysLayerMatrix,
    layer: u32,
    filter: Out<AnyphysCollisionFilter>,
) -> AnyphysStatus {
    guard(|| filter.put("filter", matrix.with(|matrix| matrix.filter(layer))?))
}
