//! Turns errors and panics into a status and a message.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyphys::Error;

use super::{Enum, c_string};

/// How a call went. Unless it is `ANYPHYS_STATUS_OK`, `anyphys_last_error` says why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum AnyphysStatus {
    /// The call did its work.
    Ok = 0,
    /// A value lies outside what the call accepts, or is none of its enum's.
    InvalidArgument = 1,
    /// An id is zero, stale, of another world or of another kind.
    InvalidId = 2,
    /// The arguments are sound, but the object is in no state for the call.
    NotAllowed = 3,
    /// The world has no room for one more object.
    LimitReached = 4,
    /// The engine lacks a feature that the call needs.
    Unsupported = 5,
    /// The engine is not compiled into this library.
    EngineNotBuilt = 6,
    /// The engine itself failed.
    EngineFailed = 7,
    /// A file or stored bytes could not be read or written.
    BadData = 8,
    /// A pointer that the call needs is null.
    NullPointer = 9,
    /// A handle is zero, destroyed or of another kind.
    InvalidHandle = 10,
    /// A descriptor's `size` is that of no version that this library knows.
    InvalidSize = 11,
    /// The list is longer than the buffer. The buffer is full, and the count is the whole list's.
    BufferTooSmall = 12,
    /// A callback called into a world.
    InCallback = 13,
    /// A bug in anyphys. A world that was being changed can from now on only be destroyed.
    Internal = 14,
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// Why a call was refused.
#[derive(Debug)]
pub(crate) struct Failure {
    status: AnyphysStatus,
    error: Box<Error>,
}

impl Failure {
    pub(crate) fn new(status: AnyphysStatus, error: Error) -> Self {
        Self { status, error: Box::new(error) }
    }

    /// Puts `parent` before the name of a refused argument. Either may be empty.
    pub(crate) fn within(mut self, parent: impl Display) -> Self {
        if let Error::InvalidArgument { argument, .. } = &mut *self.error {
            *argument = format!("{parent}.{argument}").trim_matches('.').to_owned();
        }
        self
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::InvalidArgument { .. } => AnyphysStatus::InvalidArgument,
            Error::InvalidId { .. } => AnyphysStatus::InvalidId,
            Error::NotAllowed { .. } => AnyphysStatus::NotAllowed,
            Error::LimitReached { .. } => AnyphysStatus::LimitReached,
            Error::Unsupported { .. } | Error::MissingCapabilities { .. } => {
                AnyphysStatus::Unsupported
            }
            Error::EngineNotBuilt { .. } => AnyphysStatus::EngineNotBuilt,
            Error::EngineFailed { .. } => AnyphysStatus::EngineFailed,
            Error::BadData { .. } => AnyphysStatus::BadData,
            _ => AnyphysStatus::Internal,
        };
        Self::new(status, error)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
    static IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// Why this thread's last refused call was refused, in UTF-8; empty if none was. The text is valid
/// until the next call is refused on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_last_error() -> *const c_char {
    LAST_ERROR.try_with(|text| text.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The name of a status's constant, such as "ANYPHYS_STATUS_OK". The text lasts as long as the process.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_status_name(status: Enum<AnyphysStatus>) -> *const c_char {
    const NAMES: [&CStr; AnyphysStatus::Internal as usize + 1] = [
        c"ANYPHYS_STATUS_OK",
        c"ANYPHYS_STATUS_INVALID_ARGUMENT",
        c"ANYPHYS_STATUS_INVALID_ID",
        c"ANYPHYS_STATUS_NOT_ALLOWED",
        c"ANYPHYS_STATUS_LIMIT_REACHED",
        c"ANYPHYS_STATUS_UNSUPPORTED",
        c"ANYPHYS_STATUS_ENGINE_NOT_BUILT",
        c"ANYPHYS_STATUS_ENGINE_FAILED",
        c"ANYPHYS_STATUS_BAD_DATA",
        c"ANYPHYS_STATUS_NULL_POINTER",
        c"ANYPHYS_STATUS_INVALID_HANDLE",
        c"ANYPHYS_STATUS_INVALID_SIZE",
        c"ANYPHYS_STATUS_BUFFER_TOO_SMALL",
        c"ANYPHYS_STATUS_IN_CALLBACK",
        c"ANYPHYS_STATUS_INTERNAL",
    ];
    NAMES.get(status.0 as usize).unwrap_or(&c"an unknown status").as_ptr()
}

/// Runs the body of an exported function. No panic gets past it.
pub(crate) fn guard(mut body: impl FnMut() -> Outcome) -> AnyphysStatus {
    // Through `dyn`, so that hundreds of functions share one copy of the handling.
    fn run(body: &mut dyn FnMut() -> Outcome) -> AnyphysStatus {
        // A world that a panic leaves half changed is shut off by its lock's poison.
        let (status, message) = match catch_unwind(AssertUnwindSafe(body)) {
            Ok(Ok(())) => return AnyphysStatus::Ok,
            Ok(Err(failure)) => (failure.status, failure.error.to_string()),
            Err(panic) => (AnyphysStatus::Internal, describe(&*panic)),
        };
        // A thread that is ending has nowhere to keep a message, but still gets the status.
        let _ = LAST_ERROR.try_with(|text| text.replace(c_string(&message)));
        status
    }
    run(&mut body)
}

fn describe(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied());
    format!("anyphys has a bug: {}", text.unwrap_or("it panicked"))
}

/// Runs a function of the caller's, during which this thread may not use any world.
pub(crate) fn call_back<T>(callback: impl FnOnce() -> T) -> T {
    let before = IN_CALLBACK.replace(true);
    let result = callback();
    IN_CALLBACK.set(before);
    result
}

/// A callback may run under a world's lock, so waiting for any world there could wait for ever.
pub(crate) fn refuse_in_callback(operation: &str) -> Outcome {
    if IN_CALLBACK.get() {
        let error = Error::not_allowed(operation, "a callback is running on this thread");
        return Err(Failure::new(AnyphysStatus::InCallback, error));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        assert_eq!(guard(|| panic!("lost {}", 7)), AnyphysStatus::Internal);
        LAST_ERROR.with_borrow(|text| assert_eq!(**text, *c"anyphys has a bug: lost 7"));
    }
}
