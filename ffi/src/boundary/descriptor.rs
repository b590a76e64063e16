//! Structs that begin with their size, so that later versions can add fields at the end.

use std::mem::MaybeUninit;
use std::ptr;

use anyphys::Error;

use super::padding::write_whole;
use super::pointer::{check_array, read_each, refuse_null};
use super::{AnyphysStatus, Failure, FromC, In, Out, Outcome, Padded, ReadC, ToC, loan};

/// A struct that can grow.
///
/// # Safety
///
/// It is `repr(C)` and begins with its size as a `u32`. Each of [`Self::OLDER_SIZES`] is the offset
/// of a field, and parts no pointer from its count.
pub unsafe trait Descriptor: Padded {
    /// Its size in each earlier release of this ABI version.
    const OLDER_SIZES: &[usize];

    /// Its defaults, whose lists and handles last as long as the process.
    fn initial() -> Self;
}

/// Makes a struct a [`Descriptor`] with these defaults.
///
/// `grew_at` names the first field that each later release added, which is never a list's count.
macro_rules! descriptor {
    ($name:ident, $initial:expr $(, grew_at: [$($added:ident),+])?) => {
        const _: () = assert!(std::mem::offset_of!($name, size) == 0);

        // SAFETY: `size` is its first field, as asserted, and the older sizes are offsets of fields.
        unsafe impl $crate::boundary::Descriptor for $name {
            const OLDER_SIZES: &[usize] = &[$($(std::mem::offset_of!($name, $added)),+)?];

            fn initial() -> Self {
                static INITIAL: $crate::boundary::Permanent<$name> =
                    $crate::boundary::Permanent::new(|| $initial);
                INITIAL.get()
            }
        }
    };
}
pub(crate) use descriptor;

fn check_size<C: Descriptor>(size: usize, name: &str) -> Outcome<usize> {
    if size != size_of::<C>() && !C::OLDER_SIZES.contains(&size) {
        let allowed = format_args!(
            "{}: start from the descriptor's default, with a header no newer than the library",
            size_of::<C>()
        );
        let failure =
            Failure::new(AnyphysStatus::InvalidSize, Error::invalid("size", size, allowed));
        return Err(failure.within(name));
    }
    Ok(size)
}

/// The checked size that the caller's descriptor says it has.
fn size_at<C: Descriptor>(pointer: *const C, name: &str) -> Outcome<usize> {
    refuse_null(pointer, name)?;
    // SAFETY: it is not null, so it points to a descriptor, which begins with its size.
    check_size::<C>(unsafe { pointer.cast::<u32>().read_unaligned() } as usize, name)
}

impl<C: Descriptor> In<C> {
    /// The descriptor, with defaults in the fields that the caller's version lacks.
    pub(crate) fn whole(self, name: &str) -> Outcome<C> {
        let size = size_at(self.0, name)?;
        let mut whole = C::initial();
        // SAFETY: both have `size` bytes, which end between two fields.
        unsafe { ptr::copy_nonoverlapping(self.0.cast::<u8>(), (&raw mut whole).cast(), size) };
        Ok(whole)
    }

    pub(crate) fn descriptor<T: FromC<C>>(self, name: &str) -> Outcome<T> {
        self.whole(name)?.read(name)
    }

    /// An array of descriptors, which lie as far apart as the first one's size says.
    pub(crate) fn descriptors<T: FromC<C>>(self, count: usize, name: &str) -> Outcome<Vec<T>> {
        check_array(self.0, count, size_of::<C>(), name)?;
        let stride = if count == 0 { 0 } else { size_at(self.0, &format!("{name}[0]"))? };
        read_each(count, name, |index| {
            Self(self.0.wrapping_byte_add(index * stride)).descriptor("")
        })
    }
}

impl<C: Descriptor> Out<C> {
    /// Writes the first `size` bytes of `value`, and that size. The caller has that much room.
    pub(crate) fn initialize(self, name: &str, size: usize, value: C) -> Outcome {
        self.check(name)?;
        check_size::<C>(size, name)?;
        let mut whole = MaybeUninit::<C>::uninit();
        // SAFETY: `whole` has room for the value. Both have `size` bytes, and begin with their size.
        unsafe {
            write_whole(whole.as_mut_ptr(), value);
            ptr::copy_nonoverlapping(whole.as_ptr().cast::<u8>(), self.0.cast(), size);
            self.0.cast::<u32>().write_unaligned(size as u32);
        }
        Ok(())
    }

    /// Overwrites a descriptor that has its size already, and lends it its lists and handles.
    pub(crate) fn put_descriptor(self, name: &str, value: impl ToC<C>) -> Outcome {
        let size = size_at(self.0.cast_const(), name)?;
        self.initialize(name, size, loan::to(self.0.addr(), || value.to_c()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(C)]
    struct Grown {
        size: u32,
        old: u32,
        new: u32,
    }

    impl Padded for Grown {}

    descriptor!(Grown, Grown { size: 12, old: 1, new: 2 }, grew_at: [new]);

    impl FromC<Grown> for [u32; 2] {
        fn from_c(value: &Grown, _: &str) -> Outcome<Self> {
            Ok([value.old, value.new])
        }
    }

    #[test]
    fn an_older_programs_descriptors_get_defaults_for_new_fields() {
        let older = [8_u32, 50, 8, 60];
        let read = In::<Grown>(older.as_ptr().cast()).descriptors::<[u32; 2]>(2, "list");
        assert_eq!(read.unwrap(), [[50, 2], [60, 2]]);
    }

    #[test]
    fn nothing_is_written_beyond_an_older_programs_descriptor() {
        let mut memory = [99_u32; 3];
        Out::<Grown>(memory.as_mut_ptr().cast()).initialize("desc", 8, Grown::initial()).unwrap();
        assert_eq!(memory, [8, 1, 99]);
    }
}
