//! Finds tours and boards in people's text. It serves the `knight` command, and has no stable API.
//!
//! ```text
//!                 ┌─► tours ─► puzzle
//! bytes ─► text ──┼─► holes: maps and lists
//!                 └─► queries
//! ```
//!
//! Whatever is passed over is reported as [`Unused`], and whatever could be read another way is
//! refused with a [`ReadError`].

mod axes;
pub mod grading;
pub mod holes;
mod listing;
pub mod queries;
mod report;
mod separated;
pub mod text;
pub mod tours;

pub use report::{ErrorKind, ReadError, Reason, Unused, quote, skipped};
