//! Keeps alive the lists and handles in a descriptor that the library filled.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::ffi::c_char;
use std::sync::OnceLock;

use super::{AnyphysStatus, In, List, Padded, ToC, c_string, guard};

/// How many overwritten descriptors keep their loans, since the caller may have copied them.
const GRACE: usize = 1024;

type Loan = Vec<Box<dyn Any + Send + Sync>>;

#[derive(Default)]
struct Loans {
    /// By the address of the caller's descriptor.
    running: BTreeMap<usize, Loan>,
    /// The oldest first.
    overwritten: VecDeque<Loan>,
}

thread_local! {
    /// That of the descriptor being filled.
    static LOAN: RefCell<Loan> = const { RefCell::new(Vec::new()) };
    static LOANS: RefCell<Loans> = RefCell::default();
}

/// Lends what `fill` makes to the caller's descriptor at `address`.
pub(super) fn to<C>(address: usize, fill: impl FnOnce() -> C) -> C {
    let (filled, loan) = (fill(), LOAN.take());
    LOANS.with_borrow_mut(|Loans { running, overwritten }| {
        overwritten.extend(if loan.is_empty() {
            running.remove(&address)
        } else {
            running.insert(address, loan)
        });
        if overwritten.len() > GRACE {
            overwritten.pop_front();
        }
    });
    filled
}

/// Frees the lists, texts and handles of every descriptor that this thread has read back. The end
/// of the thread does so too.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_end_loans() -> AnyphysStatus {
    guard(|| {
        drop(LOANS.take());
        Ok(())
    })
}

/// Adds `value` to the loan of the descriptor being filled.
pub(crate) fn lend(value: impl Any + Send + Sync) {
    LOAN.with_borrow_mut(|loan| loan.push(Box::new(value)));
}

/// A lent copy of `values`.
pub(crate) fn lend_list<C: Padded + Send + Sync + 'static>(values: &[impl ToC<C>]) -> In<C> {
    if values.is_empty() {
        return In::NULL;
    }
    let mut list = List::default();
    let (start, _) = list.refill(values.iter().map(ToC::to_c));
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
