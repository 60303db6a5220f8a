//! How many moves a knight needs.
//!
//! [`between`], [`on_plane`] and [`path`] work by formula and store nothing. A [`DistanceMap`]
//! holds a whole board's distances, and can go around blocked squares.

mod flood;
mod formula;
mod map;
mod open;
mod path;

pub(crate) use formula::on_board;
pub use formula::{between, on_plane};
pub use map::DistanceMap;
pub use path::path;
