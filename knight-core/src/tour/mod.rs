//! Tours: paths that visit every square once.
//!
//! A [`Problem`] describes any tour that is wanted: its ends, the board's holes and the piece. It
//! finds one or says why there is none, and it checks anyone's.
//!
//! For a knight on a whole board there are also the methods by name: [`Tour::divide`] finds a tour
//! wherever one exists and packs into the smallest file, [`Tour::warnsdorff`] is the classic
//! heuristic, [`obstacle`] says why there is none, and [`validate`] checks one.

// The files, by their jobs:
//
//     what is asked        problem
//     many tours           count, list, puzzle
//     one tour             solution, which `rectangle` makes for a whole board
//     the methods          divide, warnsdorff, search
//     a stored tour        route (step to square), numbering (square to step), tiling
//     checks               existence, validate, grid_order
//     descriptions         demand, and the errors

mod count;
mod demand;
mod divide;
mod error;
mod existence;
mod grid_order;
mod list;
mod noise;
mod numbering;
mod problem;
mod puzzle;
mod reason;
mod rectangle;
mod route;
mod search;
mod solution;
mod sort;
mod tiling;
mod unsolved;
mod validate;
mod visits;
mod warnsdorff;

pub use count::{Estimate, Workers};
pub use error::TourError;
pub use existence::{Kind, Obstacle, obstacle};
pub use grid_order::{GridFault, GridOrder};
pub use list::Tours;
pub use problem::Problem;
pub use puzzle::{Clash, Puzzle, PuzzleError, Solutions};
pub use reason::Reason;
pub use route::Squares;
pub use solution::Tour;
pub use unsolved::Unsolved;
pub use validate::{Fault, validate};
