//! Keeps a small file from unfolding into much memory. Defaults, repeats and recipes all let a few
//! bytes stand for many, so reading charges what it makes.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Error, Result, SoftMesh};

/// What any data may unfold into, however short it is, in bytes.
const FREE_BYTES: u64 = 32 << 20;
/// The most bytes in all the lists of one snapshot or call: three times the largest file, which is
/// the most that its numbers grow.
const MOST_LISTED: u64 = 3 << 29;

thread_local! {
    // Serde has no other way to hand a value down to a `Deserialize` deep inside a descriptor.
    static CURRENT: Cell<Option<Allowance>> = const { Cell::new(None) };
}

/// What the reading of one snapshot, or of one recording, may still make.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Bytes of objects and of copies. All that anyphys writes is longer than what it becomes.
    unfolded: u64,
    listed: u64,
    soft_vertices: u64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { unfolded: FREE_BYTES, listed: 0, soft_vertices: 0 }
    }
}

impl Allowance {
    /// Lets `read`, on this thread, make `bytes` more than was left.
    pub fn scope<T>(&mut self, bytes: u64, read: impl FnOnce() -> T) -> T {
        struct Scope<'a>(&'a mut Allowance, Option<Allowance>);

        impl Drop for Scope<'_> {
            fn drop(&mut self) {
                *self.0 = CURRENT.replace(self.1).unwrap_or_default();
            }
        }

        let outer = CURRENT.replace(Some(Self {
            unfolded: self.unfolded.saturating_add(bytes).min(MOST_LISTED),
            listed: MOST_LISTED,
            soft_vertices: SoftMesh::MOST_IN_A_WORLD as u64,
        }));
        let _scope = Scope(self, outer);
        read()
    }
}

/// Outside any scope, all is free.
fn charge(amount: usize, account: fn(&mut Allowance) -> &mut u64) -> Result<()> {
    let Some(mut allowance) = CURRENT.get() else { return Ok(()) };
    let left = account(&mut allowance);
    *left = left.checked_sub(amount as u64).ok_or_else(too_much)?;
    CURRENT.set(Some(allowance));
    Ok(())
}

fn too_much() -> Error {
    Error::bad_data(None, None, "it unfolds into far more memory than data of its size may take")
}

/// For `bytes` that the data only refers to.
pub(crate) fn charge_copy(bytes: usize) -> Result<()> {
    charge(bytes, |left| &mut left.unfolded)
}

pub(crate) fn charge_soft_vertices(count: usize) -> Result<()> {
    charge(count, |left| &mut left.soft_vertices)
}

/// Makes room for `count` more items.
fn grow<T>(items: &mut Vec<T>, count: usize) -> Result<()> {
    let bytes = count.saturating_mul(size_of::<T>());
    charge(bytes, |left| &mut left.listed)?;
    // Numbers and vectors have no defaults, and take about as much as their text.
    if size_of::<T>() > 16 {
        charge_copy(bytes)?;
    }
    items.try_reserve(count).map_err(|_| too_much())
}

/// Reads a list and charges for it. Every stored `Vec` names this in `deserialize_with`.
pub fn metered<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct List<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a sequence")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
            // Only a length that is charged for can be trusted.
            let announced = CURRENT.get().and(list.size_hint()).unwrap_or(0);
            let mut items = Vec::new();
            grow(&mut items, announced).map_err(A::Error::custom)?;
            while let Some(item) = list.next_element()? {
                if items.len() >= announced {
                    grow(&mut items, 1).map_err(A::Error::custom)?;
                }
                items.push(item);
            }
            Ok(items)
        }
    }

    deserializer.deserialize_seq(List(PhantomData))
}
