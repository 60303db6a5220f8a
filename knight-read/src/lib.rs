//! Finds tours and boards in people's text. It serves the `knight` command, and has no stable API.
//!
//! Whatever is passed over is reported as [`Unused`].

pub mod axes;
pub mod queries;
mod report;
pub mod text;
pub mod token;

pub use report::{Reason, Unreadable, Unused, quote, skipped, stretch};
