//! What the generated C++ files call. `cargo xtask dist` builds it with one feature at a time.

#![no_std]
#![expect(unsafe_code, reason = "the boundary with the C++ file and the C library")]

// Only the submission profile aborts. Other builds check the entry points, and have `std`'s runtime.
#[cfg(panic = "abort")]
mod runtime;

/// Plays Skoczek. It returns only if no position fits the answers.
// SAFETY: here and below, the name is in no library that a judge links.
#[cfg(feature = "sko")]
#[unsafe(no_mangle)]
pub extern "C" fn knight_play(
    daj_n: extern "C" fn() -> i32,
    pytanie: extern "C" fn(i32, i32) -> i32,
    odpowiedz: extern "C" fn(i32, i32),
) -> i32 {
    sub_sko::play(|| daj_n(), |x, y| pytanie(x, y), |x, y| odpowiedz(x, y)).is_err().into()
}

/// Solves UVa 10255. `read` is as C's `getchar`, and `write` says whether it wrote everything.
///
/// It returns 0, the line of a malformed case, or -1 if a write failed.
#[cfg(feature = "uva")]
#[unsafe(no_mangle)]
pub extern "C" fn knight_solve(
    read: extern "C" fn() -> i32,
    write: extern "C" fn(*const u8, usize) -> bool,
) -> i64 {
    let input = core::iter::from_fn(|| u8::try_from(read()).ok());
    match sub_uva_tour::solve(input, |bytes| {
        write(bytes.as_ptr(), bytes.len()).then_some(()).ok_or(())
    }) {
        Ok(()) => 0,
        Err(sub_uva_tour::Stop::Input(error)) => error.line() as i64,
        Err(_) => -1,
    }
}
