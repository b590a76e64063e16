//! Pointers from C.
//!
//! Only C makes those that are read or written here, and the header's rules bind it: a pointer is
//! null or valid for what its function says. So the functions that take them are safe.
//! Nothing here needs alignment or keeps a reference, so arguments may overlap.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

use anyphys::Error;

use super::padding::write_whole;
use super::{AnyphysStatus, Failure, FromC, Outcome, Padded, ReadC, ToC, loan};

/// A `const T *` that is null or points to one or more values.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct In<T>(pub(super) *const T);

/// A `T *` that is null or points to room for one or more values.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Out<T>(pub(super) *mut T);

/// A `void *` that is only handed back to the caller's callback.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Context(*mut c_void);

impl Context {
    pub(crate) const NULL: Self = Self(ptr::null_mut());
}

// SAFETY: it is never followed here, and each callback says on which threads it runs.
unsafe impl Send for Context {}
// SAFETY: as for `Send`.
unsafe impl Sync for Context {}
// SAFETY: it is only read through, as a `&T` is.
unsafe impl<T: Sync> Send for In<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for In<T> {}

pub(super) fn refuse_null<T>(pointer: *const T, name: &str) -> Outcome {
    if pointer.is_null() {
        let error = Error::invalid(name, "null", "a pointer to something");
        return Err(Failure::new(AnyphysStatus::NullPointer, error));
    }
    Ok(())
}

/// Refuses what can be no array, such as a negative count that was cast.
pub(super) fn check_array<T>(start: *const T, count: usize, stride: usize, name: &str) -> Outcome {
    if count == 0 {
        return Ok(());
    }
    refuse_null(start, name)?;
    let bytes = count.checked_mul(stride).and_then(|bytes| isize::try_from(bytes).ok());
    if bytes.is_none() || i32::try_from(count).is_err() {
        let value = format_args!("{count} elements of {stride} bytes");
        return Err(Error::invalid(name, value, "fewer than 2^31, and fit in memory").into());
    }
    Ok(())
}

impl<C: Copy> In<C> {
    pub(crate) const NULL: Self = Self(ptr::null());

    /// Points C to values that are kept for as long as the header says.
    pub(crate) fn at(values: &[C]) -> Self {
        Self(values.as_ptr())
    }

    pub(crate) fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub(crate) fn value<T: FromC<C>>(self, name: &str) -> Outcome<T> {
        refuse_null(self.0, name)?;
        // SAFETY: it is not null, so it points to a value.
        unsafe { self.0.read_unaligned() }.read(name)
    }

    /// Null is `None`.
    pub(crate) fn optional<T: FromC<C>>(self, name: &str) -> Outcome<Option<T>> {
        (!self.is_null()).then(|| self.value(name)).transpose()
    }

    /// `count` must be the one that came with the pointer.
    pub(crate) fn list<T: FromC<C>>(self, count: usize, name: &str) -> Outcome<Vec<T>> {
        check_array(self.0, count, size_of::<C>(), name)?;
        // SAFETY: the array has `count` elements.
        read_each(count, name, |index| unsafe { self.0.add(index).read_unaligned() }.read(""))
    }
}

/// Names an element only when it is refused, since meshes have millions.
pub(super) fn read_each<T>(
    count: usize,
    name: &str,
    read: impl Fn(usize) -> Outcome<T>,
) -> Outcome<Vec<T>> {
    let element = |index| read(index).map_err(|failure| failure.within(format!("{name}[{index}]")));
    (0..count).map(element).collect()
}

impl In<c_char> {
    pub(crate) fn at_text(text: &CStr) -> Self {
        Self(text.as_ptr())
    }

    pub(crate) fn text(self, name: &str) -> Outcome<String> {
        refuse_null(self.0, name)?;
        // SAFETY: a string argument ends with a zero.
        let text = unsafe { CStr::from_ptr(self.0) };
        let refuse = |_| Error::invalid(name, text.to_string_lossy(), "UTF-8").into();
        text.to_str().map(str::to_owned).map_err(refuse)
    }
}

impl<C: Padded> Out<C> {
    pub(crate) fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub(crate) fn check(self, name: &str) -> Outcome {
        refuse_null(self.0, name)
    }

    pub(crate) fn put(self, name: &str, value: impl ToC<C>) -> Outcome {
        self.check(name)?;
        let value = value.to_c();
        // SAFETY: it is not null, so it points to room for a value.
        unsafe { write_whole(self.0, value) };
        Ok(())
    }

    /// For a value with lists, texts or handles, which are lent.
    pub(crate) fn put_lent(self, name: &str, value: impl ToC<C>) -> Outcome {
        self.check(name)?;
        self.put(name, super::Same(loan::to(self.0.addr(), || value.to_c())))
    }

    /// Runs `make` only if its result has somewhere to go, so that a refused call changes nothing.
    pub(crate) fn fill<T: ToC<C>>(self, name: &str, make: impl FnOnce() -> Outcome<T>) -> Outcome {
        self.check(name)?;
        self.put(name, make()?)
    }

    /// Writes the value if there is one, and to `found` whether there is.
    pub(crate) fn put_some(
        self,
        name: &str,
        found: Out<bool>,
        value: Option<impl ToC<C>>,
    ) -> Outcome {
        self.check(name)?;
        found.put("found", value.is_some())?;
        value.map_or(Ok(()), |value| self.put(name, value))
    }
}

/// The caller's room for a list.
pub(crate) struct Buffer<'a, C> {
    name: &'a str,
    start: *mut C,
    capacity: usize,
    stride: usize,
}

impl<'a, C: Padded> Buffer<'a, C> {
    /// `capacity` and `stride` must be those that came with the pointer. A stride of 0 is packed.
    pub(crate) fn new(
        name: &'a str,
        start: Out<C>,
        capacity: usize,
        stride: usize,
    ) -> Outcome<Self> {
        let size = size_of::<C>();
        if (1..size).contains(&stride) {
            let allowed = format_args!("0, or at least the {size} bytes of an element");
            return Err(Error::invalid("stride", stride, allowed).into());
        }
        let stride = stride.max(size);
        check_array(start.0, capacity, stride, name)?;
        Ok(Self { name, start: start.0, capacity, stride })
    }

    /// Writes as many values as fit, and returns how many there are.
    pub(crate) fn write(&self, values: impl IntoIterator<Item: ToC<C>>) -> usize {
        let mut values = values.into_iter();
        let mut written = 0;
        for value in values.by_ref().take(self.capacity) {
            let value = value.to_c();
            // SAFETY: the buffer has room for `capacity` elements, `stride` bytes apart.
            unsafe { write_whole(self.start.byte_add(written * self.stride), value) };
            written += 1;
        }
        written + values.count()
    }

    /// Writes a list and its length. Without a buffer, the length alone was asked for.
    pub(crate) fn put(
        &self,
        count: Out<usize>,
        values: impl IntoIterator<Item: ToC<C>>,
    ) -> Outcome {
        count.check("count")?;
        let length = self.write(values);
        count.put("count", length)?;
        if length > self.capacity && !self.start.is_null() {
            let allowed = format_args!("at least {length} for all of `{}`", self.name);
            let error = Error::invalid("capacity", self.capacity, allowed);
            return Err(Failure::new(AnyphysStatus::BufferTooSmall, error));
        }
        Ok(())
    }
}
