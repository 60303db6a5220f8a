//! Knight's tours, distances and the knight guessing game, on any rectangle up to 10⁹ × 10⁹.
//!
//! | Module | Gives |
//! | --- | --- |
//! | [`tour`] | open and closed tours from any square, the reason where there is none, a validator |
//! | [`distance`] | exact distances in O(1), shortest paths, and maps around blocked squares |
//! | [`locate`] | a hidden knight's square, in the fewest questions |
//! | [`text`] | the words and numbers of input as people save it |
//!
//! Squares and steps count from 0. The crate is `no_std`, and needs only an allocator.
//!
//! # Examples
//!
//! ```
//! use knight_core::tour::{Kind, Tour, validate};
//! use knight_core::{Board, Square, distance};
//!
//! let (board, start) = (Board::new(30, 5)?, Square::new(0, 0));
//! let tour = Tour::divide(board, start, Kind::Closed)?;
//! validate(board, tour.squares(), Kind::Closed)?;
//! assert_eq!(distance::between(board, start, Square::new(28, 4))?, Some(14));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod board;
mod chess;
pub mod count;
pub mod distance;
mod error;
mod leaper;
pub mod locate;
mod moves;
pub mod text;
pub mod tour;

pub use board::{Board, Square};
pub use chess::Chess;
pub use error::Error;
pub use leaper::Leaper;
pub use moves::Moves;

/// Runs the README's example.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
