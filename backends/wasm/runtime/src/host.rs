//! A host with no files, no environment and a clock that stands still.
//!
//! The engines read the clock only for profiling, so a simulation does not depend on it.

use std::ffi::{c_char, c_int, c_long, c_void};
use std::{process, slice};

/// WASI's error numbers.
const SUCCESS: u16 = 0;
const BAD_DESCRIPTOR: u16 = 8;

#[unsafe(no_mangle)]
extern "C" fn exit(_status: c_int) -> ! {
    process::abort()
}

#[unsafe(no_mangle)]
extern "C" fn _abort_js() -> ! {
    process::abort()
}

#[unsafe(no_mangle)]
extern "C" fn _tzset_js(
    _zone: *mut c_long,
    _daylight: *mut c_int,
    _name: *mut c_char,
    _summer_name: *mut c_char,
) {
}

#[unsafe(no_mangle)]
extern "C" fn emscripten_date_now() -> f64 {
    0.0
}

#[unsafe(no_mangle)]
extern "C" fn emscripten_get_now() -> f64 {
    0.0
}

#[unsafe(no_mangle)]
extern "C" fn emscripten_get_heap_max() -> usize {
    usize::MAX
}

/// There is one thread, so a mutex has no priority to set.
#[unsafe(no_mangle)]
extern "C" fn pthread_mutexattr_setprioceiling(_attributes: *mut c_void, _ceiling: c_int) -> c_int {
    0
}

#[repr(C)]
struct Chunk {
    start: *const u8,
    length: usize,
}

/// Discards the text. The backends take the engines' messages through callbacks.
#[unsafe(no_mangle)]
unsafe extern "C" fn __wasi_fd_write(
    _descriptor: u32,
    chunks: *const Chunk,
    count: usize,
    written: &mut usize,
) -> u16 {
    // SAFETY: libc passes `count` chunks.
    let chunks = unsafe { slice::from_raw_parts(chunks, count) };
    *written = chunks.iter().map(|chunk| chunk.length).sum();
    SUCCESS
}

#[unsafe(no_mangle)]
extern "C" fn __wasi_fd_close(_descriptor: u32) -> u16 {
    BAD_DESCRIPTOR
}

#[unsafe(no_mangle)]
extern "C" fn __wasi_fd_seek(
    _descriptor: u32,
    _offset: i64,
    _whence: u8,
    _position: *mut u64,
) -> u16 {
    BAD_DESCRIPTOR
}

#[unsafe(no_mangle)]
extern "C" fn __wasi_clock_time_get(_clock: u32, _precision: u64, time: &mut u64) -> u16 {
    *time = 0;
    SUCCESS
}

#[unsafe(no_mangle)]
extern "C" fn __wasi_environ_sizes_get(count: &mut usize, bytes: &mut usize) -> u16 {
    (*count, *bytes) = (0, 0);
    SUCCESS
}

#[unsafe(no_mangle)]
extern "C" fn __wasi_environ_get(_variables: *mut *mut u8, _text: *mut u8) -> u16 {
    SUCCESS
}
