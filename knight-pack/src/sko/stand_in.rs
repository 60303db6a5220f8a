//! Takes the place of sko-lib-shim in a packed entry, and passes its calls to `host.cpp`.
//!
//! It is no module of knight-pack, which writes it out as a crate of its own. It also stands in for
//! the parts of `std` that WebAssembly lacks or that a judge has no use for: the translator calls
//! an export named `replaces PATH` wherever the program calls the function PATH.

use std::fmt::Arguments;
use std::io::{self, Stderr};
use std::time::{Duration, SystemTime, SystemTimeError, UNIX_EPOCH};

mod host {
    // SAFETY: `host.cpp` defines each with these types, and none touches the program's memory.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn daj_n() -> i32;
        pub safe fn pytanie(x: i32, y: i32) -> i32;
        pub safe fn odpowiedz(x: i32, y: i32) -> !;
        pub safe fn exit(status: i32) -> !;
        pub safe fn steady_nanoseconds() -> u64;
        pub safe fn system_nanoseconds() -> u64;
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

#[unsafe(export_name = "replaces std::process::exit")]
fn exit(status: i32) -> ! {
    host::exit(status)
}

#[unsafe(export_name = "replaces std::io::stdio::_print")]
fn print(_: Arguments) {}

#[unsafe(export_name = "replaces std::io::stdio::_eprint")]
fn eprint(_: Arguments) {}

#[unsafe(export_name = "replaces std::io::stdio::attempt_print_to_stderr")]
fn print_error_of_main(_: Arguments) {}

#[unsafe(export_name = "replaces std::io::stdio::Stderr as std::io::Write::write_fmt")]
fn write_to_stderr(_: &mut Stderr, _: Arguments) -> io::Result<()> {
    Ok(())
}

/// The original flushes stdout after `main`.
#[unsafe(export_name = "replaces std::rt::cleanup")]
fn clean_up() {}

/// An `Instant` cannot be made outside `std`. On this target it wraps one `Duration`.
#[unsafe(export_name = "replaces std::time::Instant::now")]
fn instant_now() -> Duration {
    Duration::from_nanos(host::steady_nanoseconds())
}

#[unsafe(export_name = "replaces std::time::Instant::elapsed")]
fn instant_elapsed(earlier: &Duration) -> Duration {
    instant_now().saturating_sub(*earlier)
}

#[unsafe(export_name = "replaces std::time::SystemTime::now")]
fn system_time_now() -> SystemTime {
    UNIX_EPOCH + Duration::from_nanos(host::system_nanoseconds())
}

#[unsafe(export_name = "replaces std::time::SystemTime::elapsed")]
fn system_time_elapsed(earlier: &SystemTime) -> Result<Duration, SystemTimeError> {
    system_time_now().duration_since(*earlier)
}
