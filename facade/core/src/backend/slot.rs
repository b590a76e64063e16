//! Slots: the small dense numbers by which a `World` names objects to its backend.

use std::fmt::Debug;
use std::marker::PhantomData;

use crate::{Error, Result};

/// What all slot types share. A slot is reused once its object is removed.
pub trait Slot: Copy + Debug + sealed::Sealed {
    /// How many there are; a `World` uses only numbers below this.
    const COUNT: u32;

    /// The slot with this number.
    fn from_index(index: usize) -> Self;
    /// Its number.
    fn index(self) -> usize;

    /// The error for a call that names it while it holds nothing.
    #[cold]
    fn vacant(self) -> Error {
        Error::invalid("slot", format_args!("{self:?}"), "one in use")
    }

    /// Refuses it for a new object if it is `in_use` or out of range.
    #[inline]
    fn check_free(self, in_use: bool) -> Result<()> {
        if in_use || self.index() >= Self::COUNT as usize {
            let allowed = format_args!("a free one below {}", Self::COUNT);
            return Err(Error::invalid("slot", format_args!("{self:?}"), allowed));
        }
        Ok(())
    }
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! slots {
    ($($name:ident, $kind:literal, $count:expr;)*) => {$(
        #[doc = concat!("The slot of one ", $kind, ".")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(transparent)]
        pub struct $name(pub u32);

        impl sealed::Sealed for $name {}

        impl Slot for $name {
            const COUNT: u32 = $count;

            #[inline]
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

slots! {
    BodySlot, "body", 1 << 22;
    ColliderSlot, "collider", 1 << 22;
    JointSlot, "constraint, of which a joint may have two", 1 << 23;
    ArticulationSlot, "articulation", 1 << 22;
    VehicleSlot, "vehicle", 1 << 22;
    SoftBodySlot, "soft body", 1 << 22;
}

/// A value for each slot in use, in an array that grows to the highest.
#[derive(Clone, Debug)]
pub struct SlotMap<S, T> {
    values: Vec<Option<T>>,
    slot: PhantomData<S>,
}

impl<S, T> Default for SlotMap<S, T> {
    fn default() -> Self {
        Self { values: Vec::new(), slot: PhantomData }
    }
}

impl<S: Slot, T> SlotMap<S, T> {
    /// The value in `slot`.
    #[inline]
    pub fn get(&self, slot: S) -> Option<&T> {
        self.values.get(slot.index())?.as_ref()
    }

    /// The value in `slot`, for changing.
    #[inline]
    pub fn get_mut(&mut self, slot: S) -> Option<&mut T> {
        self.values.get_mut(slot.index())?.as_mut()
    }

    /// The value in `slot`, or the error that it is [`vacant`](Slot::vacant).
    #[inline]
    pub fn find(&self, slot: S) -> Result<&T> {
        self.get(slot).ok_or_else(|| slot.vacant())
    }

    /// The same, for changing.
    #[inline]
    pub fn find_mut(&mut self, slot: S) -> Result<&mut T> {
        self.get_mut(slot).ok_or_else(|| slot.vacant())
    }

    /// The same, taken out.
    pub fn take(&mut self, slot: S) -> Result<T> {
        self.remove(slot).ok_or_else(|| slot.vacant())
    }

    /// Refuses `slot` for a new value if it has one or is out of range.
    #[inline]
    pub fn check_free(&self, slot: S) -> Result<()> {
        slot.check_free(self.contains(slot))
    }

    /// Whether `slot` has a value.
    #[inline]
    pub fn contains(&self, slot: S) -> bool {
        self.get(slot).is_some()
    }

    /// Puts `value` in `slot` and returns what was there.
    pub fn insert(&mut self, slot: S, value: T) -> Option<T> {
        if slot.index() >= self.values.len() {
            self.values.resize_with(slot.index() + 1, || None);
        }
        self.values[slot.index()].replace(value)
    }

    /// Makes room for the slots below `count`, so that filling them moves nothing.
    pub fn reserve(&mut self, count: usize) {
        self.values.reserve(count.saturating_sub(self.values.len()));
    }

    /// Takes the value out of `slot`.
    pub fn remove(&mut self, slot: S) -> Option<T> {
        self.values.get_mut(slot.index())?.take()
    }

    /// The slots in use and their values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (S, &T)> {
        let values = self.values.iter().enumerate();
        values.filter_map(|(index, value)| Some((S::from_index(index), value.as_ref()?)))
    }

    /// The slots in use and their values, in order, for changing.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (S, &mut T)> {
        let values = self.values.iter_mut().enumerate();
        values.filter_map(|(index, value)| Some((S::from_index(index), value.as_mut()?)))
    }
}
