//! The C boundary: the functions behind `skolib.cpp` and `skolib.py`.
//!
//! Coordinates are 64 bits wide, so that a Python integer does not wrap onto the board.

#![expect(unsafe_code, reason = "exported symbols and the loader's list")]

use crate::calls;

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

/// From now on, ending without a verdict fails. It leaves stdin alone, and may be called again.
// SAFETY: here and below, the `skolib_` prefix keeps the symbol apart from any other.
#[unsafe(no_mangle)]
extern "C" fn skolib_start() {
    calls::start();
}

#[unsafe(no_mangle)]
extern "C" fn skolib_daj_n() -> i32 {
    calls::side()
}

#[unsafe(no_mangle)]
extern "C" fn skolib_pytanie(x: i64, y: i64) -> i32 {
    calls::ask(x, y)
}

#[unsafe(no_mangle)]
extern "C" fn skolib_odpowiedz(x: i64, y: i64) -> ! {
    calls::guess_and_exit(x, y)
}

/// Returns if the guess is right, so that Python can end by an exception. A later call loses.
#[unsafe(no_mangle)]
extern "C" fn skolib_odpowiedz_and_return(x: i64, y: i64) {
    calls::guess(x, y, || ());
}
