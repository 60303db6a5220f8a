//! The two C++ submissions as WebAssembly modules. `cargo xtask dist` builds one feature at a time,
//! and translates it beside its file in `tools/xtask/hosts`.

#![no_std]
#![expect(unsafe_code, reason = "the boundary with the C++ host")]

// Other targets only check the entry points, and have `std`'s runtime.
#[cfg(target_arch = "wasm32")]
mod runtime;

// SAFETY: the hosts define these with the same types.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    #[cfg(feature = "sko")]
    safe fn daj_n() -> i32;
    #[cfg(feature = "sko")]
    safe fn pytanie(x: i32, y: i32) -> i32;
    #[cfg(feature = "sko")]
    safe fn odpowiedz(x: i32, y: i32);
    /// As C's `getchar`.
    #[cfg(feature = "uva")]
    safe fn read_byte() -> i32;
    /// Whether all the bytes went to stdout.
    #[cfg(feature = "uva")]
    fn write(bytes: *const u8, len: usize) -> bool;
}

/// Plays Skoczek. It returns 1 if no position fits the answers.
// SAFETY: here and below, nothing else in the module has this name.
#[cfg(feature = "sko")]
#[unsafe(no_mangle)]
pub extern "C" fn play() -> i32 {
    sub_sko::play(|| daj_n(), |x, y| pytanie(x, y), |x, y| odpowiedz(x, y)).is_err().into()
}

/// Solves UVa 10255. It returns 0, the line of a malformed case, or -1 if a write failed.
#[cfg(feature = "uva")]
#[unsafe(no_mangle)]
pub extern "C" fn solve() -> i64 {
    let input = core::iter::from_fn(|| u8::try_from(read_byte()).ok());
    // SAFETY: the host only reads the slice.
    let write =
        |bytes: &[u8]| unsafe { write(bytes.as_ptr(), bytes.len()) }.then_some(()).ok_or(());
    match sub_uva_tour::solve(input, write) {
        Ok(()) => 0,
        Err(sub_uva_tour::Stop::Input(error)) => error.line() as i64,
        Err(_) => -1,
    }
}
