//! The board that the game is played on, its opening question and the rings that answers leave.

use alloc::vec::Vec;

use super::{LocateError, MAX_SIDE, Oracle};
use crate::distance::on_board;
use crate::{Board, Square};

/// A square board on which every square can reach every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arena(Board);

impl Arena {
    pub(super) fn new(side: u32) -> Result<Self, LocateError> {
        match Board::square(side) {
            Ok(board) if matches!(side, 1 | 4..=MAX_SIDE) => Ok(Self(board)),
            _ => Err(LocateError::BadSide(side)),
        }
    }

    pub(super) const fn board(self) -> Board {
        self.0
    }

    pub(super) const fn side(self) -> u32 {
        self.0.width()
    }

    /// One shared copy is as fast as inlining, and keeps a submission a quarter smaller.
    #[inline(never)]
    pub(super) fn distance(self, from: Square, to: Square) -> u32 {
        on_board(self.0, from, to).unwrap_or(u32::MAX)
    }

    /// No distance on the board is greater than this.
    pub(super) const fn distance_bound(self) -> u32 {
        2 * self.side() / 3 + 3
    }

    /// The first question. Near a corner its rings are mere arcs. From either square above it,
    /// the ring that grazes the far edges often has no good second question.
    fn opening(self) -> Square {
        Square::new(0, 2.min(self.side() - 1))
    }

    /// Asks the first question, unless the board's only square makes the answer known.
    pub(super) fn ask_opening(self, oracle: &mut impl Oracle) -> u32 {
        if self.side() == 1 { 0 } else { oracle.distance_to(self.opening()) }
    }

    /// The squares at distance `radius` from the opening, row by row. O(side).
    pub(super) fn ring(self, radius: u32) -> Vec<Square> {
        let mut ring = Vec::new();
        if radius > self.distance_bound() {
            return ring;
        }
        let opening = self.opening();
        for y in 0..self.side().min(opening.y + 2 * radius + 1) {
            let dy = y.abs_diff(opening.y);
            let outer = (2 * radius).min((3 * radius).saturating_sub(dy));
            // The ring is an octagon's rim, at most six squares across but for its flat bottom.
            // The distance formula's exceptions put squares inside the smallest rings.
            let is_solid = radius <= 5 || dy + 4 > 2 * radius;
            let inner = if is_solid { 0 } else { outer - 5 };
            for x in inner..self.side().min(outer + 1) {
                if self.distance(opening, Square::new(x, y)) == radius {
                    ring.push(Square::new(x, y));
                }
            }
        }
        ring
    }
}
