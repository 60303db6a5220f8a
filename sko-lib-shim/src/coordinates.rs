//! The task's way of counting squares.

use std::fmt;

use knight_core::Square;
use knight_core::locate::Arena;

/// The square in column `x` and row `y`, counted from 1.
///
/// # Errors
///
/// With a message, if it is off the board.
pub fn square_from_one(arena: Arena, x: i64, y: i64) -> Result<Square, String> {
    let range = 1..=arena.side().into();
    if range.contains(&x) && range.contains(&y) {
        Ok(Square::new(x as u32 - 1, y as u32 - 1))
    } else {
        Err(format!("({x}, {y}) is off the {} board", arena.board()))
    }
}

/// Shows a square as the task counts it.
pub struct FromOne(pub Square);

impl fmt::Display for FromOne {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0.x + 1, self.0.y + 1)
    }
}
