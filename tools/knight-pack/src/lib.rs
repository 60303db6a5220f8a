//! Turns a Cargo package into the one source file that a judge takes.
//!
//! [`Program::find`] names the binary. [`pack_rust`] bundles it as one Rust file. [`pack_cpp`]
//! translates it to standard C++11, and [`pack_sko`] does so for an entry for Skoczek.
//!
//! # Examples
//!
//! ```no_run
//! use knight_pack::{Program, pack_sko};
//!
//! let packed = pack_sko(&Program::find("my-entry".as_ref(), None)?)?;
//! std::fs::write("sko.cpp", packed.source)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod console;
mod cpp;
mod error;
mod limits;
mod native;
mod packed;
mod program;
mod rust;
mod sko;
mod stand_in;
mod toolchain;

pub use console::pack_cpp;
pub use error::PackError;
pub use limits::SourceLimit;
pub use packed::Packed;
pub use program::Program;
pub use rust::pack_rust;
pub use sko::pack_sko;
// The rest serves this workspace's own tools and tests, and may change.
#[doc(hidden)]
pub use {
    cpp::translate,
    native::Executable,
    packed::{header, is_generated},
    rust::whole_core,
    toolchain::{build_wasm32, require_target},
};
