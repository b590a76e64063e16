//! The wire: a stack of numbers that `js/wire.js` reads and writes too.

use std::cell::Cell;

use wasm_bindgen::{JsCast, JsValue};

use crate::generated::runtime;

thread_local! {
    static WIRE: Cell<&'static [Cell<f64>]> = const { Cell::new(&[]) };
}

/// Doubles the wire. The old one is never freed, since an outer call may still be reading it.
#[cold]
pub(crate) fn grow() -> &'static [Cell<f64>] {
    let mut numbers = WIRE.get().to_vec();
    numbers.resize((2 * numbers.len()).max(1024), Cell::new(0.0));
    WIRE.set(numbers.leak());
    runtime::report_wire(WIRE.get().as_ptr().expose_provenance(), WIRE.get().len());
    WIRE.get()
}

/// A call's place on the wire. It reads its arguments there, and then writes its result over them.
pub(crate) struct Call {
    numbers: &'static [Cell<f64>],
    pub(crate) base: usize,
    next: usize,
}

// The crate is compiled for size, which inlines nothing unasked.
impl Call {
    #[inline(always)]
    pub(crate) fn at(base: usize) -> Self {
        Self { numbers: WIRE.get(), base, next: base }
    }

    pub(crate) fn number(&mut self) -> f64 {
        self.take()
    }

    #[inline(always)]
    pub(crate) fn take(&mut self) -> f64 {
        self.next += 1;
        match self.numbers.get(self.next - 1) {
            Some(number) => number.get(),
            None => f64::NAN,
        }
    }

    /// Whether a value follows. If not, it passes over the NaN that says so.
    pub(crate) fn is_given(&mut self) -> bool {
        let is_given = !self.take().is_nan();
        self.next -= usize::from(is_given);
        is_given
    }

    pub(crate) fn value<T: JsCast>(&mut self) -> T {
        runtime::kept_value(self.number() as usize).unchecked_into()
    }

    /// Turns from the arguments to the result. A predicate's calls may have moved the wire.
    pub(crate) fn begin_result(&mut self) {
        *self = Self::at(self.base);
    }

    pub(crate) fn put(&mut self, number: f64) {
        self.push(number);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, number: f64) {
        if self.next >= self.numbers.len() {
            self.numbers = grow();
        }
        self.numbers[self.next].set(number);
        self.next += 1;
    }

    pub(crate) fn put_value(&mut self, value: JsValue) {
        self.put(runtime::keep_value(value) as f64);
    }
}
