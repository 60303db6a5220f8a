//! How many moves a piece needs, by which path, and in how many ways.
//!
//! Start with [`Distances`], which takes any mix of sources, blocked squares and piece, and chooses
//! the method. [`on_plane`], [`path_on_plane`] and [`to_corner`] serve boards without end.
//! [`between`], [`path`] and the constructors of [`DistanceMap`] are
//! [the lower level](crate#the-lower-level).

// A module uses only those of its own group and of the groups above it.

// One pair of squares, for a knight with nothing in its way.
mod corner;
mod formula;
mod path;

// A whole map: copied from the formula (open), or searched by the knight (flood, on tiles) or by
// any piece (queue).
mod flood;
mod map;
mod open;
mod queue;
mod tiles;

// The description of a problem. Each module below adds the methods that give its kind of answer.
mod query;

// The distance of one square.
mod window;

// Rows without a map (rows, on shortlist and chunk).
mod chunk;
mod rows;
mod shortlist;

// Counts, and the distances of many pairs.
mod pairs;
mod path_counts;
mod walks;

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
