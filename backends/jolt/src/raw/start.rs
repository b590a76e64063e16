//! Starts Jolt, once for the process. It is never shut down, since shapes outlive worlds.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::panic::catch_unwind;
use std::sync::OnceLock;

use anyphys_core::backend::report_assertion;
use anyphys_core::{Engine, Result};
use oxijolt_sys::{JPH_Init, JPH_SetAssertFailureHandler, JPH_SetTraceHandler};

use crate::failure;

unsafe extern "C" {
    fn anyphys_jolt_is_built_alike() -> bool;
    fn anyphys_jolt_mend_fine_meshes();
}

/// No other function of Jolt may be called before this has succeeded.
pub(crate) fn initialize() -> Result<()> {
    static STARTED: OnceLock<Result<(), &str>> = OnceLock::new();
    STARTED.get_or_init(start).map_err(failure)
}

fn start() -> Result<(), &'static str> {
    if !processor_suits() {
        return Err("it needs a processor with AVX2 and FMA");
    }
    #[cfg(defers_constructors)]
    constructors::run();
    // SAFETY: every other caller waits in `initialize` until the globals are written.
    unsafe {
        #[cfg(target_arch = "wasm32")]
        oxijolt_sys::run_constructors();
        if !anyphys_jolt_is_built_alike() {
            return Err("`oxijolt-sys` and the backend were built with different settings");
        }
        JPH_SetTraceHandler(Some(trace));
        JPH_SetAssertFailureHandler(Some(assertion));
        JPH_Init();
        anyphys_jolt_mend_fine_meshes();
    }
    Ok(())
}

fn processor_suits() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("f16c")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("lzcnt");
    #[cfg(not(target_arch = "x86_64"))]
    true
}

/// # Safety
/// `pointer` is null, or a C string that lasts for `'a`.
unsafe fn text<'a>(pointer: *const c_char) -> Cow<'a, str> {
    if pointer.is_null() {
        return Cow::default();
    }
    // SAFETY: the caller vouches for it.
    unsafe { CStr::from_ptr(pointer) }.to_string_lossy()
}

unsafe extern "C" fn trace(message: *const c_char) {
    // SAFETY: joltc passes its own buffer, terminated by `vsnprintf`.
    let message = unsafe { text(message) };
    // A logger that panics must not unwind into Jolt.
    let _ = catch_unwind(|| log::warn!(target: "anyphys::jolt", "{message}"));
}

/// Returns whether to stop at a breakpoint.
unsafe extern "C" fn assertion(
    expression: *const c_char,
    _: *const c_char,
    file: *const c_char,
    line: u32,
) -> bool {
    // SAFETY: Jolt passes literals.
    let (expression, file) = unsafe { (text(expression), text(file)) };
    report_assertion(Engine::Jolt, &expression, &file, line);
    false
}

/// Jolt's static constructors, which `build/constructors.rs` took from the loader.
#[cfg(defers_constructors)]
mod constructors {
    use std::sync::Once;

    type Constructor = Option<unsafe extern "C" fn()>;

    unsafe extern "C" {
        static __start_jolt_starts: Constructor;
        static __stop_jolt_starts: Constructor;
    }

    // Or a shared library would export them.
    std::arch::global_asm!(".hidden __start_jolt_starts", ".hidden __stop_jolt_starts");

    /// Makes the section exist even if no object could be changed.
    #[used]
    // SAFETY: only `run` reads the section.
    #[unsafe(link_section = "jolt_starts")]
    static mut NOTHING: Constructor = None;

    /// For other code in the program that uses `oxijolt-sys`.
    #[used]
    // SAFETY: the section holds such functions, and `run` needs nothing that `main` sets up.
    #[unsafe(link_section = ".init_array")]
    static ON_LOAD: extern "C" fn() = run;

    pub(super) extern "C" fn run() {
        static RUN: Once = Once::new();
        if !super::processor_suits() {
            return;
        }
        RUN.call_once(|| {
            let ends = [&raw const __start_jolt_starts, &raw const __stop_jolt_starts];
            let [start, stop] = ends.map(|end| end.expose_provenance());
            for address in (start..stop).step_by(size_of::<Constructor>()) {
                // SAFETY: the section is a list of constructors, and each runs once.
                unsafe {
                    if let Some(construct) =
                        *std::ptr::with_exposed_provenance::<Constructor>(address)
                    {
                        construct();
                    }
                }
            }
        });
    }
}
