//! Pictures of tours, of other walks, of distances, and of a game of Skoczek.

mod canvas;
mod heat_map;
mod narrowing;
mod rulers;
mod shapes;
mod trail;
mod viewport;
mod walk;

use std::fmt::Display;

use knight_core::Square;

pub use canvas::Canvas;
pub use heat_map::heat_map;
pub use narrowing::narrowing;
pub use walk::Walk;

/// A column and a row, from 0 at the top left. Unlike a [`Square`], it can be off any edge.
pub type Point = (i64, i64);

/// The point of `square`.
pub fn point(square: Square) -> Point {
    (square.x.into(), square.y.into())
}

/// "knight's" or "(1, 3) leaper's", for a caption.
pub fn owner(piece: impl Display) -> String {
    format!("{piece}'s")
}
