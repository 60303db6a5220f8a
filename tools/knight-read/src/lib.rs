//! Finds tours and boards in people's text. It serves the `knight` command, and has no stable API.
//!
//! ```text
//!                                                  ┌─► tours ─► puzzle
//! bytes ─► text ─► token ─► a class for each line ─┼─► holes: maps and lists
//!                                                  └─► queries
//! ```
//!
//! A layout is chosen by the look of the text, never by trying layouts until one gives a right
//! answer. Whatever is passed over is reported as [`Unused`], and whatever could be read another way
//! is refused or carries a [`tours::Doubt`].

pub mod axes;
pub mod grading;
pub mod holes;
pub mod puzzle;
pub mod queries;
mod report;
pub mod separated;
pub mod text;
pub mod token;
pub mod tours;

pub use report::{ErrorKind, ReadError, Reason, Unreadable, Unused, quote, skipped, stretch};
