//! Puts results on the wire for `js/results.js`. Each is a copy, so it outlives the next growth of wasm memory.

use std::marker::PhantomData;

use anyphys::{Error, Quat, Vec3};
use anyphys_core::internal::with_shape_table;
use js_sys::{Float32Array, Float64Array, Uint8Array, Uint32Array};
use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::failure::Outcome;
use crate::objects::Object;
use crate::wire::Call;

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

impl Call {
    /// A flag also stands before each item of a list, and before what may be none.
    pub(crate) fn put_flag(&mut self, flag: bool) {
        self.push(u8::from(flag).into());
    }

    pub(crate) fn put_vec3(&mut self, vector: &Vec3) {
        self.push(vector.x.into());
        self.push(vector.y.into());
        self.push(vector.z.into());
    }

    pub(crate) fn put_quat(&mut self, rotation: &Quat) {
        self.put_vec3(&rotation.xyz());
        self.push(rotation.w.into());
    }

    pub(crate) fn put_doubles(&mut self, numbers: &[f64]) {
        self.put_value(Float64Array::new_from_slice(numbers).into());
    }

    pub(crate) fn put_floats(&mut self, numbers: &[f32]) {
        self.put_value(Float32Array::new_from_slice(numbers).into());
    }

    /// Writes to the start of `target`, if there is one.
    pub(crate) fn put_floats_into(
        &mut self,
        target: Option<Float32Array>,
        numbers: &[f32],
    ) -> Outcome {
        let Some(target) = target else {
            self.put_floats(numbers);
            return Ok(());
        };
        let length = numbers.len() as u32;
        if target.length() < length {
            let allowed = format_args!("at least {length}");
            return Err(Error::invalid("target.length", target.length(), allowed).into());
        }
        target.subarray(0, length).copy_from(numbers);
        self.put_value(target.into());
        Ok(())
    }

    pub(crate) fn put_indices(&mut self, numbers: &[u32]) {
        self.put_value(Uint32Array::new_from_slice(numbers).into());
    }

    pub(crate) fn put_bytes(&mut self, bytes: &[u8]) {
        self.put_value(Uint8Array::new_from_slice(bytes).into());
    }

    pub(crate) fn put_text(&mut self, text: &str) {
        self.put_value(JsValue::from_str(text));
    }

    pub(crate) fn put_object<T: 'static>(&mut self, object: Object<T>) {
        self.put(object.keep() as f64);
    }

    pub(crate) fn put_json<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        self.put_written(&|| serde_json::to_string(value))
    }

    fn put_written(&mut self, write: &dyn Fn() -> serde_json::Result<String>) -> Outcome {
        let mut shapes = Vec::new();
        let text = with_shape_table(&mut shapes, write);
        self.put_text(&text.map_err(|cause| Error::bad_data(None, None, cause))?);
        for shape in shapes {
            self.put_flag(true);
            self.put_object(Object::new(shape));
        }
        self.put_flag(false);
        Ok(())
    }
}
