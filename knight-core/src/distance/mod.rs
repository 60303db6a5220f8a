//! How many moves a piece needs, by which path, and in how many ways.
//!
//! Start with [`Distances`], which takes any mix of sources, blocked squares and piece, and chooses
//! the method. [`on_plane`], [`path_on_plane`] and [`to_corner`] serve boards without end.
//! [`between`], [`path`] and the constructors of [`DistanceMap`] are
//! [the lower level](crate#the-lower-level).

// The methods, each with the files that it builds on:
//
//     one pair, nothing blocked      formula, corner, path
//     a map, nothing blocked         open
//     a knight's search              flood, on tiles
//     any other search               queue
//     a search for one square        window, on either search
//     many pairs                     pairs, on window
//     counts                         path_counts, walks
//     rows without a map             rows, on shortlist and chunk

mod chunk;
mod corner;
mod flood;
mod formula;
mod map;
mod open;
mod pairs;
mod path;
mod path_counts;
mod query;
mod queue;
mod rows;
mod shortlist;
mod tiles;
mod walks;
mod window;

pub use corner::to_corner;
pub(crate) use formula::on_board;
pub use formula::{between, on_plane};
pub use map::DistanceMap;
// It serves `knight distance --queries`, and may change.
#[doc(hidden)]
pub use pairs::Pairs;
pub use path::{path, path_on_plane};
pub use path_counts::PathCounts;
pub use query::Distances;
pub use rows::DistanceRows;
