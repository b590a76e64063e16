//! What PhysX has once per process: its foundation and its factory.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{NonNull, null_mut};
use std::sync::OnceLock;

use anyphys_core::backend::report_assertion;
use anyphys_core::{Engine, Result};
use log::Level;
use physx_sys::{self as px, PxErrorCode, PxPhysics};

use crate::failure;

unsafe extern "C" {
    fn anyphys_initialize(
        physics: *mut PxPhysics,
        report: unsafe extern "C" fn(*const c_char, *const c_char, u32),
    ) -> bool;
}

/// PhysX itself. A process can have only one, so it is never freed.
pub(crate) struct Sdk {
    physics: NonNull<PxPhysics>,
}

// SAFETY: `PxPhysics` locks its own object pools. The table of materials is the exception, and
// `material` guards it.
unsafe impl Send for Sdk {}
// SAFETY: as for `Send`.
unsafe impl Sync for Sdk {}

impl Sdk {
    pub(crate) fn get() -> Result<&'static Self> {
        static SDK: OnceLock<Option<Sdk>> = OnceLock::new();
        SDK.get_or_init(Self::start).as_ref().ok_or_else(|| {
            failure("it could not start; other code in this process may have started PhysX already")
        })
    }

    fn start() -> Option<Self> {
        #[cfg(target_arch = "wasm32")]
        px::run_constructors();
        let version = px::version(5, 1, 3);
        // SAFETY: this runs once, each pointer is checked before its use, and none is ever freed.
        unsafe {
            let errors = px::create_error_callback(log_message, null_mut());
            let allocator = px::get_default_allocator().cast();
            let foundation = NonNull::new(px::phys_PxCreateFoundation(version, allocator, errors))?;
            let physics = NonNull::new(px::phys_PxCreatePhysics(
                version,
                foundation.as_ptr(),
                &px::PxTolerancesScale_new(1.0, 10.0),
                false,
                null_mut(),
                null_mut(),
            ))?;
            let ready = px::phys_PxInitExtensions(physics.as_ptr(), null_mut())
                && anyphys_initialize(physics.as_ptr(), assertion);
            ready.then_some(Self { physics })
        }
    }

    #[inline]
    pub(crate) fn physics(&self) -> *mut PxPhysics {
        self.physics.as_ptr()
    }
}

unsafe extern "C" fn assertion(expression: *const c_char, file: *const c_char, line: u32) {
    // SAFETY: PhysX passes literals.
    let [expression, file] =
        [expression, file].map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy());
    report_assertion(Engine::PhysX, &expression, &file, line);
}

unsafe extern "C" fn log_message(
    code: PxErrorCode,
    message: *const i8,
    file: *const i8,
    line: u32,
    _: *const c_void,
) {
    let level = match code {
        PxErrorCode::NoError | PxErrorCode::DebugInfo => Level::Info,
        PxErrorCode::DebugWarning | PxErrorCode::PerfWarning => Level::Warn,
        PxErrorCode::InvalidParameter
        | PxErrorCode::InvalidOperation
        | PxErrorCode::OutOfMemory
        | PxErrorCode::InternalError
        | PxErrorCode::Abort
        | PxErrorCode::MaskAll => Level::Error,
    };
    let [message, file] = [message, file].map(|text| {
        // SAFETY: PhysX passes C strings that last for the call.
        let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text.cast()) });
        text.unwrap_or_default().to_string_lossy()
    });
    let file = file.rsplit(['/', '\\']).next().unwrap_or_default();
    // A logger that panics must not unwind into C++.
    let _ = std::panic::catch_unwind(|| log::log!(level, "PhysX: {message} ({file}:{line})"));
}
