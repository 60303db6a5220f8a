//! Knight's tours, distances and the knight guessing game, on any rectangle.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod board;
pub mod distance;
mod error;
pub mod locate;
mod moves;
pub mod text;
pub mod tour;

pub use board::{Board, Square};
pub use error::Error;
pub use moves::Moves;
