//! Handles: numbers that name what the library holds for the caller.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{PoisonError, RwLock};

use anyphys::Error;

use super::{AnyphysStatus, Failure, Outcome, lend};

// One count serves all kinds and never repeats, so a stale handle or one of another kind is in no
// table. It starts above every id, and even numbers are the caller's.
static NEXT: AtomicU64 = AtomicU64::new(1 << 60);
const LENT: u64 = 1;

/// The live handles of one kind.
pub(crate) struct Table<T> {
    kind: &'static str,
    // Nothing that can panic runs under this lock, so its poison means nothing.
    entries: RwLock<BTreeMap<u64, T>>,
}

impl<T: Clone + Send + Sync> Table<T> {
    pub(crate) const fn new(kind: &'static str) -> Self {
        Self { kind, entries: RwLock::new(BTreeMap::new()) }
    }

    /// A handle that the caller must destroy.
    pub(crate) fn insert(&self, value: T) -> u64 {
        self.add(value, 0)
    }

    /// A handle that lasts as long as the loan of the descriptor being filled.
    pub(crate) fn lend(&'static self, value: T) -> u64 {
        let bits = self.add(value, LENT);
        lend(Lent(self, bits));
        bits
    }

    pub(crate) fn get(&self, bits: u64, name: &str) -> Outcome<T> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        entries.get(&bits).cloned().ok_or_else(|| self.refuse(bits, name))
    }

    pub(crate) fn remove(&self, bits: u64, name: &str) -> Outcome<T> {
        if bits & LENT != 0 {
            self.get(bits, name)?;
            let operation = format_args!("destroy this {}", self.kind);
            return Err(Error::not_allowed(operation, "its handle is only lent").into());
        }
        self.take(bits).ok_or_else(|| self.refuse(bits, name))
    }

    pub(crate) fn refuse(&self, bits: u64, name: &str) -> Failure {
        let allowed = format_args!("the handle of a {} that is not destroyed", self.kind);
        Failure::new(AnyphysStatus::InvalidHandle, Error::invalid(name, bits, allowed))
    }

    fn add(&self, value: T, flags: u64) -> u64 {
        let bits = NEXT.fetch_add(2, Ordering::Relaxed) | flags;
        self.entries.write().unwrap_or_else(PoisonError::into_inner).insert(bits, value);
        bits
    }

    fn take(&self, bits: u64) -> Option<T> {
        self.entries.write().unwrap_or_else(PoisonError::into_inner).remove(&bits)
    }
}

struct Lent<T: Clone + Send + Sync + 'static>(&'static Table<T>, u64);

impl<T: Clone + Send + Sync> Drop for Lent<T> {
    fn drop(&mut self) {
        self.0.take(self.1);
    }
}

/// Makes `$name` the handle of a `$held`, kept in a new table. Its argument is named `$argument`.
macro_rules! handle {
    ($name:ident, $table:ident: $held:ty, $argument:literal) => {
        static $table: $crate::boundary::Table<$held> = $crate::boundary::Table::new($argument);

        impl $name {
            pub(crate) fn new(value: $held) -> Self {
                Self { bits: $table.insert(value) }
            }

            pub(crate) fn remove(self) -> $crate::boundary::Outcome<$held> {
                $table.remove(self.bits, $argument)
            }
        }

        impl $crate::boundary::FromC<$name> for $held {
            fn from_c(handle: &$name, name: &str) -> $crate::boundary::Outcome<Self> {
                $table.get(handle.bits, name)
            }
        }

        impl $crate::boundary::ToC<$name> for $name {
            fn to_c(&self) -> Self {
                *self
            }
        }
    };
}
pub(crate) use handle;
