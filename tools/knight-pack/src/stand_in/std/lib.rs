//! Takes the place of `std` in a packed program and in all its dependencies.
//!
//! It is no module of knight-pack, which writes it out as a crate of its own. It passes on all of
//! `std` by glob imports. An item that is defined beside such an import hides the one of the same
//! name, and so the few that need an operating system are replaced by calls of the C++ host.
//!
//! With `--cfg quiet`, what is printed is not even formatted.

pub use std::*;

#[cfg(not(own_allocator))]
mod heap;
pub mod fs;
pub mod io;
mod local;
pub mod os;
pub mod thread;
pub mod time;

/// The C++ side is in `../host`, and in the `host.cpp` of each packer.
mod host {
    // SAFETY: the host defines each with these types. The safe ones touch none of our memory.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Waits for one byte at most, and gives how many it put there: 0 at the end of the input.
        pub fn stdin_read(room: *mut u8, len: usize) -> usize;
        pub fn stdout_write(bytes: *const u8, len: usize) -> bool;
        pub safe fn stdout_flush() -> bool;
        pub fn stderr_write(bytes: *const u8, len: usize) -> bool;
        pub safe fn exit(status: i32) -> !;
        pub safe fn steady_nanoseconds() -> u64;
        pub safe fn system_nanoseconds() -> u64;
        pub safe fn thread_started();
        pub safe fn thread_joined();
    }
}

/// A judge gives no arguments, but a program always finds its own name there.
pub mod env {
    pub use std::env::*;

    pub mod consts {
        pub use std::env::consts::*;

        pub const ARCH: &str = "x86_64";
        pub const FAMILY: &str = "unix";
        pub const OS: &str = "linux";
    }

    pub type Args = std::iter::Once<String>;
    pub type ArgsOs = std::iter::Once<std::ffi::OsString>;

    #[inline]
    pub fn args() -> Args {
        std::iter::once("main".into())
    }

    #[inline]
    pub fn args_os() -> ArgsOs {
        std::iter::once("main".into())
    }
}

pub mod process {
    pub use std::process::*;

    pub fn exit(code: i32) -> ! {
        crate::local::knight_end_thread();
        crate::host::exit(code)
    }
}

pub mod prelude {
    macro_rules! editions {
        ($($edition:ident)*) => {$(
            pub mod $edition {
                pub use std::prelude::$edition::*;

                pub use crate::{dbg, eprint, eprintln, print, println, thread_local};
            }
        )*};
    }
    editions!(v1 rust_2015 rust_2018 rust_2021 rust_2024);
}

#[macro_export]
macro_rules! print {
    ($($format:tt)*) => {{
        $crate::io::_print($crate::format_args!($($format)*), "");
    }};
}

#[macro_export]
macro_rules! println {
    () => {
        $crate::print!("\n")
    };
    ($($format:tt)*) => {{
        $crate::io::_print($crate::format_args!($($format)*), "\n");
    }};
}

#[macro_export]
macro_rules! eprint {
    ($($format:tt)*) => {{
        $crate::io::_eprint($crate::format_args!($($format)*), "");
    }};
}

#[macro_export]
macro_rules! eprintln {
    () => {
        $crate::eprint!("\n")
    };
    ($($format:tt)*) => {{
        $crate::io::_eprint($crate::format_args!($($format)*), "\n");
    }};
}

#[macro_export]
macro_rules! dbg {
    () => {
        $crate::eprintln!("[line {}]", $crate::line!())
    };
    // A `match`, unlike a `let`, keeps the temporaries of the expression alive.
    ($expression:expr $(,)?) => {
        match $expression {
            value => {
                let (line, text) = ($crate::line!(), $crate::stringify!($expression));
                $crate::eprintln!("[line {}] {} = {:#?}", line, text, &value);
                value
            }
        }
    };
    ($($expression:expr),+ $(,)?) => {
        ($($crate::dbg!($expression)),+,)
    };
}
