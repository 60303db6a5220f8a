//! Knight's tours, distances and counts of paths, on any rectangle up to 10⁹ × 10⁹.
//!
//! **Start from a solved problem.** `docs/problems.md` in the repository lists fourteen, one of each
//! usual kind, and each is one short file in `examples/contest`.
//!
//! There are two ways in. Both take blocked squares and another piece, which is a [`Leaper`] or a
//! [`MoveSet`], and both choose the method themselves.
//!
//! [`Distances`](distance::Distances) gives the fewest moves, a shortest path, a whole map, and
//! the number of paths or walks in the [arithmetic](count) of your choice:
//!
//! ```
//! use knight_core::count::U64;
//! use knight_core::distance::Distances;
//! use knight_core::{Board, Chess};
//!
//! let board = Board::square(8)?;
//! let [a1, b3, h8] = ["a1", "b3", "h8"].map(|name| Chess::square(board, name).unwrap());
//! assert_eq!(Distances::new(board, &[a1]).to(h8)?, Some(6));
//! assert_eq!(Distances::new(board, &[a1]).count_paths_to(h8, U64)?, 108);
//! assert_eq!(Distances::new(board, &[a1]).blocked(&[b3]).map()?[h8], 6);
//! # Ok::<(), knight_core::Error>(())
//! ```
//!
//! [`Problem`](tour::Problem) finds a tour or the reason that there is none, and checks, lists and
//! counts tours:
//!
//! ```
//! use knight_core::tour::Problem;
//! use knight_core::{Board, Square};
//!
//! let problem = Problem::new(Board::new(30, 5)?).from(Square::new(3, 1)).closed();
//! let tour = problem.solve()?;
//! assert_eq!(tour.square_at(0), Some(Square::new(3, 1)));
//! problem.check(tour.squares())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Beside them, [`distance`] has the plane, [`locate`] finds a hidden knight in the fewest
//! questions, and [`text`] reads words and numbers as people save them.
//!
//! # Rules that hold throughout
//!
//! - A square is (x, y), with y the row from the top. Squares and steps count from 0.
//! - A square off the board is [`Error::OffBoard`] to a request, and `None` to a look-up. Indexing
//!   by it panics, as with a slice.
//! - A blocked square is `None` wherever there is an `Option`. Among plain numbers it is `u32::MAX`
//!   as a [distance](distance::DistanceMap::UNREACHABLE), `u64::MAX` as a
//!   [step](tour::Tour::BLOCKED), and 0 as a count.
//! - The crate is `no_std`, and needs only an allocator.
//!
//! # The lower level
//!
//! Each of these is one method, for the knight alone. They are worth using where a judge limits
//! the size of the source: a program that calls only them packs smaller.
//!
//! | In place of | Call | If |
//! | --- | --- | --- |
//! | `Distances::to`, `path_to` | [`distance::between`], [`distance::path`] | there is one source, and nothing is blocked |
//! | `Distances::map` | [`DistanceMap::open`](distance::DistanceMap::open) | there is one source, and nothing is blocked |
//! | `Distances::map` | [`DistanceMap::search`](distance::DistanceMap::search) | there are more sources, or blocked squares |
//! | `Problem::solve` | [`Tour::divide`](tour::Tour::divide) | nothing is blocked, and the last square is free |
//! | `Problem::solve` | [`Tour::warnsdorff`](tour::Tour::warnsdorff) | as above, and the task asks for that rule |
//! | `Problem::solve` | [`tour::obstacle`] | as above, and the task only asks whether a tour exists |
//! | `Problem::check` | [`tour::validate`] | nothing is blocked, and both ends are free |

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod board;
mod chess;
pub mod count;
pub mod distance;
mod distinct;
mod error;
mod leaper;
pub mod locate;
mod move_set;
mod moves;
mod piece;
pub mod text;
pub mod tour;

pub use board::{Board, Square};
pub use chess::Chess;
pub use error::Error;
pub use leaper::Leaper;
pub use move_set::MoveSet;
pub use moves::Moves;
pub use piece::Piece;
