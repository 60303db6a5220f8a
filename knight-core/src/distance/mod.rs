//! How many moves a knight needs.
//!
//! [`between`], [`on_plane`], [`to_corner`] and [`path`] work by formula and store nothing. A
//! [`DistanceMap`] holds a whole board's distances, and can go around blocked squares.
//! [`Distances`] takes any mix of sources, blocked squares and piece, and chooses the method.

// The methods, each with the files that it builds on:
//
//     one pair, nothing blocked      formula, corner, path
//     a map, nothing blocked         open
//     a knight's search              flood, on tiles
//     any other search               queue
//     a search for one square        window, on either search
//     rows without a map             rows, on shortlist and chunk

mod chunk;
mod corner;
mod flood;
mod formula;
mod map;
mod open;
mod path;
mod query;
mod queue;
mod rows;
mod shortlist;
mod tiles;
mod window;

pub use corner::to_corner;
pub(crate) use formula::on_board;
pub use formula::{between, on_plane};
pub use map::DistanceMap;
pub use path::path;
pub use query::Distances;
pub use rows::DistanceRows;
