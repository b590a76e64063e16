//! Keeps alive the lists and handles in a descriptor that the library filled.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::c_char;
use std::sync::OnceLock;

use super::{In, ToC, c_string};

type Loan = Vec<Box<dyn Any + Send + Sync>>;

thread_local! {
    static LOAN: RefCell<Loan> = const { RefCell::new(Vec::new()) };
}

/// Keeps `value` until this thread next reads a descriptor back.
pub(crate) fn lend(value: impl Any + Send + Sync) {
    LOAN.with_borrow_mut(|loan| loan.push(Box::new(value)));
}

/// A copy of `values` that lasts until this thread next reads a descriptor back.
pub(crate) fn lend_list<C: Copy + Send + Sync + 'static>(values: &[impl ToC<C>]) -> In<C> {
    if values.is_empty() {
        return In::NULL;
    }
    let list: Vec<C> = values.iter().map(ToC::to_c).collect();
    let start = In::at(&list);
    lend(list);
    start
}

/// The same for a text.
pub(crate) fn lend_text(text: &str) -> In<c_char> {
    // A `Vec`, because moving a `Box` or a `CString` would void pointers into it.
    let bytes = c_string(text).into_bytes_with_nul();
    let start = In(bytes.as_ptr().cast());
    lend(bytes);
    start
}

pub(crate) fn end() {
    drop(LOAN.take());
}

/// A value made on first use, whose loans never end.
pub(crate) struct Permanent<C> {
    make: fn() -> C,
    made: OnceLock<(C, Loan)>,
}

impl<C: Copy> Permanent<C> {
    pub(crate) const fn new(make: fn() -> C) -> Self {
        Self { make, made: OnceLock::new() }
    }

    pub(crate) fn get(&self) -> C {
        let make = || {
            let running = LOAN.take();
            ((self.make)(), LOAN.replace(running))
        };
        self.made.get_or_init(make).0
    }
}
