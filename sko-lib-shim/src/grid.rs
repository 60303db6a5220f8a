//! The task's board, and its way of counting squares.

use std::fmt;

use knight_core::{Board, Square, distance};

const MAX_SIDE: i64 = 10_000;

/// A square board on which every square can reach every other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid(Board);

impl Grid {
    pub(crate) fn new(side: i64) -> Result<Self, String> {
        match side {
            2 | 3 => Err(format!("n = {side} is refused, because some squares are unreachable")),
            1..=MAX_SIDE => Board::square(side as u32).map(Self).map_err(|error| error.to_string()),
            _ => Err(format!("n must be 1 or from 4 to {MAX_SIDE}, not {side}")),
        }
    }

    pub(crate) const fn board(self) -> Board {
        self.0
    }

    pub(crate) const fn side(self) -> u32 {
        self.0.width()
    }

    /// The square in column `x` and row `y`, counted from 1.
    pub(crate) fn square(self, x: i64, y: i64) -> Result<Square, String> {
        let range = 1..=self.side().into();
        if range.contains(&x) && range.contains(&y) {
            Ok(Square::new(x as u32 - 1, y as u32 - 1))
        } else {
            Err(format!("({x}, {y}) is off the {} board", self.0))
        }
    }

    #[inline]
    pub(crate) fn distance(self, from: Square, to: Square) -> u32 {
        let distance = distance::between(self.0, from, to).ok().flatten();
        distance.expect("a path joins any two squares of a grid")
    }
}

/// Shows a square as the task counts it.
pub(crate) struct FromOne(pub(crate) Square);

impl fmt::Display for FromOne {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0.x + 1, self.0.y + 1)
    }
}
