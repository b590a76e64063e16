//! Reads the arguments of a call, in the forms that `js/arguments.js` and `js/json.js` checked them into.

use anyphys::{Error, Quat, Shape, Vec2, Vec3};
use anyphys_core::internal::with_shape_table;
use js_sys::{Float32Array, Uint8Array, Uint32Array};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use crate::failure::{Failure, Outcome};
use crate::objects::Object;
use crate::wire::Call;

impl Call {
    /// Runs a method that reads its object. All methods of a class share this code.
    #[inline(never)]
    pub(crate) fn reading<T: 'static>(&mut self, method: fn(&mut Self, &T) -> Outcome) -> Outcome {
        let object = self.object::<T>()?;
        method(self, &*object.read()?)
    }

    /// Runs a method that changes its object.
    #[inline(never)]
    pub(crate) fn writing<T: 'static>(
        &mut self,
        method: fn(&mut Self, &mut T) -> Outcome,
    ) -> Outcome {
        let object = self.object::<T>()?;
        method(self, &mut *object.write()?)
    }

    pub(crate) fn boolean(&mut self) -> bool {
        self.take() != 0.0
    }

    pub(crate) fn text(&mut self) -> String {
        self.value::<JsValue>().as_string().unwrap_or_default()
    }

    pub(crate) fn vec2(&mut self) -> Vec2 {
        Vec2::new(self.number() as f32, self.number() as f32)
    }

    pub(crate) fn vec3(&mut self) -> Vec3 {
        Vec3::new(self.take() as f32, self.take() as f32, self.take() as f32)
    }

    pub(crate) fn quat(&mut self) -> Quat {
        let Vec3 { x, y, z } = self.vec3();
        Quat::from_xyzw(x, y, z, self.take() as f32)
    }

    pub(crate) fn id<I: TryFrom<u64, Error = Error>>(&mut self) -> Outcome<I> {
        Ok(I::try_from(self.take() as u64)?)
    }

    pub(crate) fn ids<I: TryFrom<u64, Error = Error>>(&mut self) -> Outcome<Vec<I>> {
        let mut ids = Vec::new();
        while self.is_given() {
            ids.push(self.id()?);
        }
        Ok(ids)
    }

    pub(crate) fn floats(&mut self) -> Vec<f32> {
        self.value::<Float32Array>().to_vec()
    }

    pub(crate) fn indices(&mut self) -> Vec<u32> {
        self.value::<Uint32Array>().to_vec()
    }

    pub(crate) fn bytes(&mut self) -> Vec<u8> {
        self.value::<Uint8Array>().to_vec()
    }

    pub(crate) fn files(&mut self) -> Vec<(String, Vec<u8>)> {
        std::iter::from_fn(|| self.is_given().then(|| (self.text(), self.bytes()))).collect()
    }

    pub(crate) fn target(&mut self) -> Option<Float32Array> {
        self.is_given().then(|| self.value())
    }

    #[inline(always)]
    pub(crate) fn object<T: 'static>(&mut self) -> Outcome<Object<T>> {
        Object::find(self.take() as usize)
    }

    pub(crate) fn json<T: DeserializeOwned>(&mut self) -> Outcome<T> {
        let (text, name) = (self.text(), self.value());
        let mut shapes = self.shapes()?;
        // From bytes, as snapshots are read, so that the module holds that code once.
        let mut reader = serde_json::Deserializer::from_slice(text.as_bytes());
        with_shape_table(&mut shapes, || serde_path_to_error::deserialize(&mut reader))
            .map_err(|error| unreadable(&name, &error))
    }

    fn shapes(&mut self) -> Outcome<Vec<Shape>> {
        let mut shapes = Vec::new();
        while self.is_given() {
            shapes.push(self.object::<Shape>()?.read()?.clone());
        }
        Ok(shapes)
    }
}

/// Groups a flat list into items of `N` numbers.
pub(crate) fn grouped<T: Copy, Item, const N: usize>(
    flat: Vec<T>,
    item: fn([T; N]) -> Item,
) -> Vec<Item> {
    flat.as_chunks().0.iter().copied().map(item).collect()
}

fn unreadable(name: &JsValue, error: &serde_path_to_error::Error<serde_json::Error>) -> Failure {
    let mut place = name.as_string().unwrap_or_default();
    match error.path().to_string().as_str() {
        "." => {}
        path if path.starts_with('[') => place += path,
        path => place = format!("{place}.{path}"),
    }
    // The line and column are those of a text that the caller never saw.
    let cause = error.inner().to_string();
    let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
    Failure::new("invalid_argument", &format!("`{place}`: {cause}"))
}
