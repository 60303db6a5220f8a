//! How many moves a knight needs.

mod formula;

pub use formula::{between, on_plane};
