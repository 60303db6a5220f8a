//! The C boundary: the functions behind `skolib.cpp` and `skolib.py`, and the exit hook.
//!
//! Coordinates are 64 bits wide, so that a Python integer does not wrap onto the board.

#![expect(unsafe_code, reason = "exported symbols, the loader's list and the C runtime")]

use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::Once;

use crate::judge;
use crate::verdict::{self, Verdict};

// SAFETY: these are the C library's own signatures.
unsafe extern "C" {
    safe fn atexit(hook: extern "C" fn()) -> c_int;
    safe fn _exit(status: c_int) -> !;
    fn fflush(stream: *mut c_void) -> c_int;
}

/// Has the loader run [`skolib_start`] in any program whose code contains this call, reached or
/// not. That catches a Rust entry that ends before its first call to the judge.
///
/// A static in the loader's list would do so for whatever links the crate, and fail an entry's
/// unit tests.
#[inline]
pub(crate) fn start_on_load() {
    #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
    // SAFETY: no instruction is emitted. The section is a list of such functions, and this one
    // needs nothing that `main` sets up.
    unsafe {
        std::arch::asm!(
            ".pushsection .init_array, \"aw\"",
            ".balign 8",
            ".quad {start}",
            ".popsection",
            start = sym skolib_start,
            options(nomem, nostack, preserves_flags),
        );
    }
}

/// From now on, ending without a verdict fails. It reads nothing, and may be called again.
// SAFETY: here and below, the `skolib_` prefix keeps the symbol apart from any other.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn skolib_start() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| _ = atexit(fail_without_verdict));
}

#[unsafe(no_mangle)]
extern "C" fn skolib_daj_n() -> i32 {
    judge::current().side() as i32
}

#[unsafe(no_mangle)]
extern "C" fn skolib_pytanie(x: i64, y: i64) -> i32 {
    judge::current().ask(x, y) as i32
}

#[unsafe(no_mangle)]
extern "C" fn skolib_odpowiedz(x: i64, y: i64) -> ! {
    judge::current().guess(x, y)
}

extern "C" fn fail_without_verdict() {
    if !verdict::is_announced() {
        // SAFETY: a null stream means all streams, which `_exit` would leave unwritten.
        unsafe { fflush(ptr::null_mut()) };
        // Only `_exit` may change the status from inside an exit hook.
        _exit(Verdict::Failed("the entry ended without calling odpowiedz".to_owned()).announce());
    }
}
