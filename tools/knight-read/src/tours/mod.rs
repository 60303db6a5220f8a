//! Finds the tours in a text. docs/check.md has the rules.
//!
//! ```text
//!            ┌─► json ───────────────────────┐
//! finder ────┼─► plain ──────────────────────┼─► page ─► a reading for each tour
//!            └─► guess: tries every reading ─┘
//! ```
//!
//! `--strict` and grading call [`plain::read`] alone, so no guess can reach them.

mod endless;
mod finder;
mod grid;
mod guess;
mod hints;
mod json;
mod list;
mod page;
pub mod plain;
pub mod puzzle;
mod written;

pub use finder::read;
pub use grid::StepGrid;
pub use hints::{Hints, Layout};
pub use list::{Coordinates, MoveList};
pub use written::{Body, Claims, Reading, WrittenTour};
