//! Zeroes the bytes between and after fields, which Rust leaves undefined.
//!
//! A caller may hash or send a struct's bytes, and C# by default reads four of them for a `bool`.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::{Context, Enum, In};
use crate::AnyphysPredicate;

/// A type that C can be handed.
pub trait Padded: Copy {
    /// Zeroes those of `bytes`, a copy of this value, that hold nothing.
    fn zero_padding(&self, _bytes: &mut [MaybeUninit<u8>]) {}
}

macro_rules! unpadded {
    ($($name:ty),*) => {$(impl Padded for $name {})*};
}

unpadded!(bool, u8, c_char, i32, u32, u64, usize, f32, f64, Context, AnyphysPredicate);

impl<T: Copy> Padded for In<T> {}
impl<T: Copy> Padded for Enum<T> {}

impl<T: Padded, const N: usize> Padded for [T; N] {
    fn zero_padding(&self, bytes: &mut [MaybeUninit<u8>]) {
        let mut gaps = Gaps::of(bytes);
        for (index, item) in self.iter().enumerate() {
            gaps.up_to(index * size_of::<T>(), item);
        }
    }
}

/// Walks over a struct's fields in their order.
pub(crate) struct Gaps<'a> {
    bytes: &'a mut [MaybeUninit<u8>],
    end: usize,
}

impl<'a> Gaps<'a> {
    pub(crate) fn of(bytes: &'a mut [MaybeUninit<u8>]) -> Self {
        Self { bytes, end: 0 }
    }

    /// Zeroes what lies before the field at `offset`, and its own padding.
    #[inline]
    pub(crate) fn up_to<T: Padded>(&mut self, offset: usize, field: &T) {
        self.bytes[self.end..offset].fill(MaybeUninit::new(0));
        self.end = offset + size_of::<T>();
        field.zero_padding(&mut self.bytes[offset..self.end]);
    }

    /// Zeroes what lies after the last field.
    #[inline]
    pub(crate) fn finish(self) {
        self.bytes[self.end..].fill(MaybeUninit::new(0));
    }
}

/// Derives [`Padded`] for a `repr(C)` struct.
macro_rules! padded {
    ($(#[$outer:meta])* pub struct $name:ident { $($(#[$inner:meta])* pub $field:ident: $kind:ty,)* }) => {
        impl $crate::boundary::Padded for $name {
            #[inline]
            fn zero_padding(&self, bytes: &mut [std::mem::MaybeUninit<u8>]) {
                let mut gaps = $crate::boundary::Gaps::of(bytes);
                $(gaps.up_to(std::mem::offset_of!(Self, $field), &self.$field);)*
                gaps.finish();
            }
        }
    };
}
pub(crate) use padded;

/// Writes `value` with no undefined byte.
///
/// # Safety
///
/// `place` has room for a `T`, aligned or not, to which no reference exists.
pub(super) unsafe fn write_whole<T: Padded>(place: *mut T, value: T) {
    // SAFETY: the caller vouches for the room, and any byte is a `MaybeUninit<u8>`.
    let bytes = unsafe {
        place.write_unaligned(value);
        std::slice::from_raw_parts_mut(place.cast(), size_of::<T>())
    };
    value.zero_padding(bytes);
}

/// Shows `value` to a callback.
pub(crate) fn with_whole<T: Padded, R>(value: T, callback: impl FnOnce(In<T>) -> R) -> R {
    let mut place = MaybeUninit::uninit();
    // SAFETY: it is room for a `T`.
    unsafe { write_whole(place.as_mut_ptr(), value) };
    callback(In(place.as_ptr()))
}

/// Values that C reads where they are. They never move, since a move need not copy padding.
pub(crate) struct List<T>(Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Padded> List<T> {
    /// Replaces the values. Returns where they start, and their count.
    pub(crate) fn refill(&mut self, values: impl Iterator<Item = T>) -> (In<T>, usize) {
        self.0.clear();
        self.0.extend(values);
        for place in &mut self.0 {
            let value = *place;
            // SAFETY: the pointer takes the place of the only reference.
            unsafe { write_whole(place, value) };
        }
        (In::at(&self.0), self.0.len())
    }
}

impl Padded for crate::AnyphysEvent {
    fn zero_padding(&self, bytes: &mut [MaybeUninit<u8>]) {
        use crate::AnyphysEventKind as Kind;
        let (mut gaps, at) = (Gaps::of(bytes), std::mem::offset_of!(Self, data));
        gaps.up_to(0, &self.kind);
        let is = |kinds: &[Kind]| kinds.iter().any(|&kind| kind as u32 == self.kind.0);
        // SAFETY: only `AnyphysEvent::new` makes those that are handed out, with the member of their kind.
        unsafe {
            match self.data {
                data if is(&[Kind::ContactBegan, Kind::ContactPersisted]) => {
                    gaps.up_to(at, &data.contact)
                }
                data if is(&[Kind::ContactEnded]) => gaps.up_to(at, &data.contact_end),
                data if is(&[Kind::SensorEntered, Kind::SensorExited]) => {
                    gaps.up_to(at, &data.sensor_visit)
                }
                data if is(&[Kind::Slept, Kind::Woke]) => gaps.up_to(at, &data.body),
                data if is(&[Kind::LeftWorld]) => gaps.up_to(at, &data.departure),
                data if is(&[Kind::JointBroke]) => gaps.up_to(at, &data.joint_break),
                _ => unreachable!("each kind of event has a member"),
            }
        }
        gaps.finish();
    }
}
