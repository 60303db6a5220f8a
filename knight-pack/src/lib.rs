//! Turns a Cargo package into the one source file that a judge takes.
//!
//! [`Program::find`] names the binary. [`pack_rust`] bundles it as one Rust file, and [`pack_sko`]
//! translates an entry for Skoczek to standard C++11. For another task, [`build_wasm`] and
//! [`translate`] are the two halves of that.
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

mod cpp;
mod error;
mod limits;
mod native;
mod packed;
mod program;
mod rust;
mod sko;
mod toolchain;

pub use cpp::translate;
pub use error::PackError;
pub use limits::SourceLimit;
pub use packed::{Packed, header};
pub use program::Program;
pub use rust::{pack_rust, whole_core};
pub use sko::pack_sko;
pub use toolchain::{build_wasm, require_target};
