//! Makes the results of calls. Each is a copy, so it outlives the next growth of wasm memory.

use std::marker::PhantomData;

use anyphys::{Error, Shape};
use anyphys_core::internal::with_shape_table;
use js_sys::{Array, Float32Array, Float64Array, Object, Reflect, Uint8Array, Uint32Array};
use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::failure::Outcome;
use crate::generated::runtime;
use crate::objects;

/// Ids as a `Float64Array`, with 0 for none.
pub(crate) struct IdArray<I> {
    pub(crate) numbers: Vec<f64>,
    kind: PhantomData<I>,
}

impl<I: Into<u64>> FromIterator<Option<I>> for IdArray<I> {
    fn from_iter<T: IntoIterator<Item = Option<I>>>(ids: T) -> Self {
        let numbers = ids.into_iter().map(|id| id.map_or(0, Into::into) as f64).collect();
        Self { numbers, kind: PhantomData }
    }
}

pub(crate) fn vector(parts: &[f32]) -> JsValue {
    Array::from_iter(parts.iter().map(|&part| JsValue::from(part))).into()
}

pub(crate) fn id(id: impl Into<u64>) -> JsValue {
    (id.into() as f64).into()
}

pub(crate) fn doubles(numbers: &[f64]) -> JsValue {
    Float64Array::new_from_slice(numbers).into()
}

pub(crate) fn floats(numbers: &[f32]) -> JsValue {
    Float32Array::new_from_slice(numbers).into()
}

pub(crate) fn indices(numbers: &[u32]) -> JsValue {
    Uint32Array::new_from_slice(numbers).into()
}

pub(crate) fn bytes(bytes: &[u8]) -> JsValue {
    Uint8Array::new_from_slice(bytes).into()
}

pub(crate) fn list(items: impl IntoIterator<Item = Outcome>) -> Outcome {
    Ok(items.into_iter().collect::<Outcome<Array>>()?.into())
}

pub(crate) fn record(fields: &[(&'static str, JsValue)]) -> JsValue {
    let record = Object::new();
    for (name, value) in fields {
        // Setting a field of a new plain object cannot fail.
        let _ = Reflect::set(&record, &JsValue::from_str(name), value);
    }
    record.into()
}

pub(crate) fn object<T: 'static>(class: &str, value: T) -> JsValue {
    runtime::wrap(class, objects::Object::new(value).keep())
}

pub(crate) fn json<T: Serialize + ?Sized>(value: &T) -> Outcome {
    let mut shapes = Vec::new();
    let text = with_shape_table(&mut shapes, || serde_json::to_string(value));
    parse(text, shapes)
}

fn parse(text: serde_json::Result<String>, shapes: Vec<Shape>) -> Outcome {
    let text = text.map_err(|cause| Error::bad_data(None, None, cause))?;
    let shapes = (!shapes.is_empty())
        .then(|| shapes.into_iter().map(|shape| object("Shape", shape)).collect());
    Ok(runtime::parse(&text, shapes))
}
