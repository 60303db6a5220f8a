//! Turns a Cargo package into the one source file that a judge takes.

mod error;
mod limits;
mod packed;
mod program;
mod rust;

pub use error::PackError;
pub use limits::SourceLimit;
pub use packed::Packed;
pub use program::Program;
pub use rust::{pack_rust, whole_core};
