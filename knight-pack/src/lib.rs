//! Turns a Cargo package into the one source file that a judge takes.

mod cpp;
mod error;
mod limits;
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
