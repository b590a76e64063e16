//! Bytes that the library made.

use std::sync::Arc;

use crate::boundary::{Outcome, Same, guard, handle};
use crate::{AnyphysStatus, In, Out};

/// Bytes that the library made, and holds until they are destroyed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysBytes {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

// Each ends with a zero that does not count, so that text is a C string.
handle!(AnyphysBytes, BYTES: Arc<Vec<u8>>, "bytes");

impl Out<AnyphysBytes> {
    pub(crate) fn hold(self, make: impl FnOnce() -> Outcome<Vec<u8>>) -> Outcome {
        self.fill("bytes", || {
            let mut bytes = make()?;
            bytes.push(0);
            Ok(AnyphysBytes::new(Arc::new(bytes)))
        })
    }
}

/// Where the bytes are and how many. A zero follows the last, so text is a C string.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_bytes_get_data(
    bytes: AnyphysBytes,
    data: Out<In<u8>>,
    size: Out<usize>,
) -> AnyphysStatus {
    guard(|| {
        let bytes = BYTES.get(bytes.bits, "bytes")?;
        data.check("data")?;
        size.put("size", bytes.len() - 1)?;
        data.put("data", Same(In::at(&bytes)))
    })
}

/// Frees the bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_bytes_destroy(bytes: AnyphysBytes) -> AnyphysStatus {
    guard(|| bytes.remove().map(drop))
}
