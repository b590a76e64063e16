//! C's allocator on top of Rust's, so that the module has one growable heap.

use std::alloc::{self, Layout};
use std::ffi::{c_int, c_void};
use std::ptr;

/// The least alignment of a block. The engines keep SIMD vectors in plain `malloc` memory.
const ALIGNMENT: usize = 16;
const _: () = assert!(size_of::<Layout>() <= ALIGNMENT);

/// Emscripten's values, which are WASI's.
const EINVAL: c_int = 28;
const ENOMEM: c_int = 48;

/// `free` is not told a size, so a block is preceded by one alignment unit that ends in its layout.
fn allocate(size: usize, alignment: usize) -> *mut c_void {
    let alignment = alignment.max(ALIGNMENT);
    let Some(layout) = layout_for(size, alignment) else {
        return ptr::null_mut();
    };
    // SAFETY: the layout is not empty, and the pointer is to a block of that layout or null.
    unsafe { label(alloc::alloc(layout), layout) }
}

fn layout_for(size: usize, alignment: usize) -> Option<Layout> {
    Layout::from_size_align(size.checked_add(alignment)?, alignment).ok()
}

/// # Safety
/// `start` is null or an allocation of `layout`, which came from [`layout_for`].
unsafe fn label(start: *mut u8, layout: Layout) -> *mut c_void {
    if start.is_null() {
        return ptr::null_mut();
    }
    // SAFETY: the first alignment unit belongs to the allocation and has room for a layout.
    unsafe {
        let block = start.add(layout.align());
        block.cast::<Layout>().sub(1).write(layout);
        block.cast()
    }
}

/// # Safety
/// `block` is a live result of [`label`].
unsafe fn allocation_of(block: *mut c_void) -> (*mut u8, Layout) {
    // SAFETY: this reads what `label` wrote and undoes its offset.
    unsafe {
        let layout = block.cast::<Layout>().sub(1).read();
        (block.cast::<u8>().sub(layout.align()), layout)
    }
}

#[unsafe(no_mangle)]
extern "C" fn malloc(size: usize) -> *mut c_void {
    allocate(size, ALIGNMENT)
}

#[unsafe(no_mangle)]
extern "C" fn calloc(count: usize, size: usize) -> *mut c_void {
    let Some(layout) = count.checked_mul(size).and_then(|size| layout_for(size, ALIGNMENT)) else {
        return ptr::null_mut();
    };
    // SAFETY: as in `allocate`.
    unsafe { label(alloc::alloc_zeroed(layout), layout) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn realloc(block: *mut c_void, size: usize) -> *mut c_void {
    if block.is_null() {
        return malloc(size);
    }
    // SAFETY: C requires a live block of this allocator. The alignment stays, so the data does too.
    unsafe {
        let (start, old) = allocation_of(block);
        match layout_for(size, old.align()) {
            Some(new) => label(alloc::realloc(start, old, new.size()), new),
            None => ptr::null_mut(),
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn free(block: *mut c_void) {
    if !block.is_null() {
        // SAFETY: C requires a live block of this allocator.
        unsafe {
            let (start, layout) = allocation_of(block);
            alloc::dealloc(start, layout);
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn aligned_alloc(alignment: usize, size: usize) -> *mut c_void {
    allocate(size, alignment)
}

#[unsafe(no_mangle)]
extern "C" fn memalign(alignment: usize, size: usize) -> *mut c_void {
    allocate(size, alignment)
}

#[unsafe(no_mangle)]
extern "C" fn posix_memalign(result: &mut *mut c_void, alignment: usize, size: usize) -> c_int {
    if !alignment.is_power_of_two() {
        return EINVAL;
    }
    let block = allocate(size, alignment);
    if block.is_null() {
        return ENOMEM;
    }
    *result = block;
    0
}

// The names by which libc calls its own allocator.

#[unsafe(no_mangle)]
extern "C" fn __libc_malloc(size: usize) -> *mut c_void {
    malloc(size)
}

#[unsafe(no_mangle)]
extern "C" fn emscripten_builtin_malloc(size: usize) -> *mut c_void {
    malloc(size)
}

#[unsafe(no_mangle)]
extern "C" fn __libc_calloc(count: usize, size: usize) -> *mut c_void {
    calloc(count, size)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __libc_free(block: *mut c_void) {
    // SAFETY: the contract is that of `free`.
    unsafe { free(block) }
}
