//! Takes the place of sko-lib-shim in a packed entry, and passes its calls to `host.cpp`.
//!
//! It is no module of knight-pack, which writes it out as a crate of its own.

mod host {
    // SAFETY: `host.cpp` defines each with these types, and none touches the program's memory.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn daj_n() -> i32;
        pub safe fn pytanie(x: i32, y: i32) -> i32;
        pub safe fn odpowiedz(x: i32, y: i32) -> !;
    }
}

#[inline]
pub fn daj_n() -> i32 {
    host::daj_n()
}

#[inline]
pub fn pytanie(x: i32, y: i32) -> i32 {
    host::pytanie(x, y)
}

#[inline]
pub fn odpowiedz(x: i32, y: i32) -> ! {
    host::odpowiedz(x, y)
}
