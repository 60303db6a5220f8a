//! What the shim needs from the C library, behind safe functions.

#![expect(unsafe_code, reason = "calls into the C library")]

use std::ffi::{c_int, c_long, c_void};
use std::ptr;

// SAFETY: these are the C library's own signatures.
unsafe extern "C" {
    pub(crate) safe fn atexit(hook: extern "C" fn()) -> c_int;
    pub(crate) safe fn _exit(status: c_int) -> !;
    safe fn clock() -> c_long;
    fn fflush(stream: *mut c_void) -> c_int;
}

/// Writes out what C and C++ code has buffered, as `_exit` would not.
pub(crate) fn flush_all_streams() {
    // SAFETY: a null stream means all streams.
    unsafe { fflush(ptr::null_mut()) };
}

/// This process's CPU time. Windows gives the time since its start instead.
pub(crate) fn cpu_microseconds() -> i64 {
    let microseconds_a_tick = if cfg!(windows) { 1000 } else { 1 };
    #[allow(clippy::useless_conversion, reason = "a long has 32 bits on some systems")]
    let ticks = i64::from(clock());
    ticks * microseconds_a_tick
}

/// Which process [`fork_and_wait`] has returned in.
#[cfg_attr(not(unix), expect(dead_code, reason = "there is no fork"))]
pub(crate) enum Forked {
    Copy,
    /// The copy has ended, with this status from `waitpid`.
    Original(c_int),
}

/// Copies this process and waits for the copy to end. `None` where that cannot be done.
#[cfg(unix)]
pub(crate) fn fork_and_wait() -> Option<Forked> {
    use std::io::{Error, ErrorKind};

    // SAFETY: these are the C library's own signatures.
    unsafe extern "C" {
        fn fork() -> c_int;
        safe fn waitpid(process: c_int, status: &mut c_int, options: c_int) -> c_int;
    }

    if !has_one_thread() {
        return None;
    }
    // SAFETY: there is no other thread, so the copy lacks none and finds no lock held by one.
    match unsafe { fork() } {
        ..0 => None,
        0 => Some(Forked::Copy),
        copy => {
            let mut status = 0;
            while waitpid(copy, &mut status, 0) < 0
                && Error::last_os_error().kind() == ErrorKind::Interrupted
            {}
            Some(Forked::Original(status))
        }
    }
}

#[cfg(not(unix))]
pub(crate) fn fork_and_wait() -> Option<Forked> {
    None
}

#[cfg(all(unix, not(target_os = "macos")))]
fn has_one_thread() -> bool {
    use std::os::unix::fs::MetadataExt;
    // This folder has two links, and one more for each thread.
    std::fs::metadata("/proc/self/task").is_ok_and(|threads| threads.nlink() == 3)
}

#[cfg(target_os = "macos")]
fn has_one_thread() -> bool {
    // SAFETY: this is the C library's own signature.
    unsafe extern "C" {
        safe fn pthread_is_threaded_np() -> c_int;
    }
    pthread_is_threaded_np() == 0
}
