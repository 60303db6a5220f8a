//! How many moves a knight needs.
//!
//! [`between`], [`on_plane`] and [`path`] work by formula and store nothing. A [`DistanceMap`]
//! holds a whole board's distances, and can go around blocked squares. [`Distances`] takes any mix
//! of sources, blocked squares and piece, and chooses the method itself.

mod corner;
mod flood;
mod formula;
mod lines;
mod map;
mod open;
mod path;
mod piece;
mod query;
mod queue;
mod rows;
mod shortlist;
mod sift;
mod tiles;
mod window;

pub use corner::to_corner;
pub(crate) use formula::on_board;
pub use formula::{between, on_plane};
pub use map::DistanceMap;
pub use path::path;
pub use query::Distances;
pub use rows::DistanceRows;
