//! Reads the arguments of a call, in the forms that `js/runtime.js` checked them into.

use anyphys::{Error, Participant, QueryFilter, Shape};
use anyphys_core::internal::with_shape_table;
use js_sys::{Array, Float32Array, Float64Array, Function, Uint8Array, Uint32Array};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};

use crate::answer;
use crate::failure::{Failure, Outcome};
use crate::objects::Object;

pub(crate) struct Call {
    values: Array,
    next: u32,
}

impl Call {
    pub(crate) fn new(values: Array) -> Self {
        Self { values, next: 0 }
    }

    pub(crate) fn value<T: JsCast>(&mut self) -> T {
        self.next += 1;
        self.values.get(self.next - 1).unchecked_into()
    }

    /// Reads a list that JavaScript nested in the arguments.
    fn nested(&mut self) -> Self {
        Self::new(self.value())
    }

    pub(crate) fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        if self.values.get(self.next).is_null() {
            self.next += 1;
            return Ok(None);
        }
        read(self).map(Some)
    }

    pub(crate) fn number(&mut self) -> f64 {
        self.value::<JsValue>().as_f64().unwrap_or(f64::NAN)
    }

    pub(crate) fn boolean(&mut self) -> bool {
        self.value::<JsValue>().is_truthy()
    }

    pub(crate) fn text(&mut self) -> String {
        self.value::<JsValue>().as_string().unwrap_or_default()
    }

    pub(crate) fn vector<const N: usize>(&mut self) -> [f32; N] {
        let mut parts = self.nested();
        std::array::from_fn(|_| parts.number() as f32)
    }

    pub(crate) fn id<I: TryFrom<u64, Error = Error>>(&mut self) -> Outcome<I> {
        Ok(I::try_from(self.number() as u64)?)
    }

    pub(crate) fn ids<I: TryFrom<u64, Error = Error>>(&mut self) -> Outcome<Vec<I>> {
        let id = |number: f64| match number as u64 {
            bits if bits as f64 == number => Ok(I::try_from(bits)?),
            _ => Err(Error::invalid("id", number, "a whole number").into()),
        };
        self.value::<Float64Array>().to_vec().into_iter().map(id).collect()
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
        let mut files = self.nested();
        (0..files.values.length() / 2).map(|_| (files.text(), files.bytes())).collect()
    }

    pub(crate) fn object<T: 'static>(&mut self) -> Outcome<Object<T>> {
        Object::find(self.number() as usize)
    }

    pub(crate) fn json<T: DeserializeOwned>(&mut self) -> Outcome<T> {
        let mut parts = self.nested();
        let text = parts.text();
        let name = parts.value();
        let mut shapes = parts.remaining_shapes()?;
        // From bytes, as snapshots are read, so that the module holds that code once.
        let mut reader = serde_json::Deserializer::from_slice(text.as_bytes());
        with_shape_table(&mut shapes, || serde_path_to_error::deserialize(&mut reader))
            .map_err(|error| unreadable(&name, &error))
    }

    pub(crate) fn filter(&mut self) -> Outcome<Filter> {
        let given = self.optional(|call| {
            let mut parts = call.nested();
            let rules = parts.json()?;
            let predicate = parts.optional(|parts| Ok(predicate(parts.value())))?;
            Ok(Filter { rules, predicate })
        });
        Ok(given?.unwrap_or_default())
    }

    fn remaining_shapes(&mut self) -> Outcome<Vec<Shape>> {
        let places = self.next..self.values.length();
        places.map(|_| Ok(self.object::<Shape>()?.read()?.clone())).collect()
    }
}

type Predicate = Box<dyn Fn(&Participant) -> bool + Sync>;

/// Owns the predicate that a `QueryFilter` borrows.
#[derive(Default)]
pub(crate) struct Filter {
    rules: QueryFilter<'static>,
    predicate: Option<Predicate>,
}

impl Filter {
    pub(crate) fn get(&self) -> QueryFilter<'_> {
        match &self.predicate {
            Some(predicate) => self.rules.clone().predicate(predicate),
            None => self.rules.clone(),
        }
    }
}

fn predicate(function: Function) -> Predicate {
    Box::new(move |candidate| {
        let verdict = answer::json(candidate)
            .map(|candidate| function.call1(&JsValue::UNDEFINED, &candidate));
        matches!(verdict, Ok(Ok(verdict)) if verdict.is_truthy())
    })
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
