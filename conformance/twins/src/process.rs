//! What the operating system knows of this process. Only Linux with glibc answers.

/// The memory that the process has touched and not freed, in bytes. It counts C++ as well as Rust.
pub fn resident_bytes() -> Option<u64> {
    system::resident_bytes()
}

/// The processor time that all threads of the process have used, in milliseconds.
pub fn processor_ms() -> Option<f64> {
    system::processor_ms()
}

#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
mod system {
    use std::ffi::c_int;

    const CLOCK_PROCESS_CPUTIME_ID: c_int = 2;

    // SAFETY: these are glibc's signatures, where a `timespec` is two 64-bit numbers.
    unsafe extern "C" {
        safe fn malloc_trim(keep: usize) -> c_int;
        safe fn clock_gettime(clock: c_int, time: &mut [i64; 2]) -> c_int;
    }

    pub(super) fn resident_bytes() -> Option<u64> {
        // Pages that were freed would otherwise be counted, and then used again unseen.
        malloc_trim(0);
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }

    pub(super) fn processor_ms() -> Option<f64> {
        let mut time = [0; 2];
        let known = clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &mut time) == 0;
        known.then(|| time[0] as f64 * 1e3 + time[1] as f64 * 1e-6)
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64")))]
mod system {
    pub(super) fn resident_bytes() -> Option<u64> {
        None
    }

    pub(super) fn processor_ms() -> Option<f64> {
        None
    }
}
