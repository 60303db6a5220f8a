//! The plain breadth-first search of Moore, "The shortest path through a maze" (1959).
//!
//! It serves every piece but the knight, and the knight too on a board that is too narrow to fill
//! the flood's tiles. Beside its queue it keeps one bit for each square.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use crate::moves::Offset;
use crate::{Board, Error, Square};

/// A search that is ready to run.
pub(super) struct Queue {
    board: Board,
    /// One bit for each square, row by row: it is blocked, or already reached.
    closed: Vec<u64>,
    /// The squares that are reached but not yet left, with their distances.
    waiting: VecDeque<(Square, u32)>,
}

impl Queue {
    pub(super) fn new(board: Board, sources: &[Square], blocked: &[Square]) -> Result<Self, Error> {
        sources.iter().chain(blocked).try_for_each(|&square| board.require(square))?;
        let closed = vec![0; board.area().div_ceil(64) as usize];
        let mut this = Self { board, closed, waiting: VecDeque::new() };
        for &square in blocked {
            this.close(square);
        }
        if let Some(&source) = sources.iter().find(|&&source| !this.is_open(source)) {
            return Err(Error::Blocked(source));
        }
        for &source in sources {
            this.reach(source, 0);
        }
        Ok(this)
    }

    /// Writes the distance of every square in reach to the row-major `cells`, and stops at `goal`.
    pub(super) fn run(mut self, moves_back: &[Offset], cells: &mut [u32], goal: Option<Square>) {
        while let Some((square, distance)) = self.waiting.pop_front() {
            cells[self.board.index(square)] = distance;
            if Some(square) == goal {
                return;
            }
            for back in moves_back {
                self.reach(square.shifted(back.reversed()), distance + 1);
            }
        }
    }

    /// Puts `square` in the queue, unless it is off the board or closed.
    #[inline]
    fn reach(&mut self, square: Square, distance: u32) {
        if self.board.contains(square) && self.is_open(square) {
            self.close(square);
            self.waiting.push_back((square, distance));
        }
    }

    #[inline]
    fn is_open(&self, square: Square) -> bool {
        let index = self.board.index(square);
        self.closed[index / 64] >> (index % 64) & 1 == 0
    }

    #[inline]
    fn close(&mut self, square: Square) {
        let index = self.board.index(square);
        self.closed[index / 64] |= 1 << (index % 64);
    }
}
