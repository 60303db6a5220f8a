//! Breadth-first search one square at a time, for any eight jumps. It serves leapers, and boards
//! too narrow to fill the flood's tiles.
//!
//! It keeps one bit for each square, so that what it tests stays in the cache, and it only writes
//! to the grid. The squares are numbered in **lines** across the board, each padded to a power of
//! two. On a board 3 high a line is a column:
//!
//! ```text
//!     0  4  8 12
//!     1  5  9 13  …      the jump (2, 1) adds 9, and fits from the first two places of a line
//!     2  6 10 14
//! ```
//!
//! A jump adds a constant to the number. A table says which jumps stay within the lines from each
//! place in them, and one that leaves by the board's ends gives a number past the last.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::swap;

use super::sift::Bounds;
use crate::moves::Offset;
use crate::{Board, Error, Square};

/// Lines are rows, as in the grid, unless the board is lower than this. The table has a byte for
/// each place in a line, so it then takes no more memory than the bits do.
const MIN_ROWS: u32 = 8;

/// Blocked squares soon wall in a search of a narrow board, and closing them all would then be
/// most of its work. So only those within this many moves are closed, until it gets that far.
/// With a fifth of a board 3 wide blocked, it ends in a few dozen moves.
const EARLY_LEVELS: u32 = 1024;

/// A search that is ready to run.
pub(super) struct Queue<'a> {
    /// A line takes `1 << shift` numbers.
    shift: u32,
    /// What the next column, and the next row, add to a number.
    numbering: (u32, u32),
    /// How far the next line, and the next place in a line, are in a row-major grid.
    strides: (u32, u32),
    /// What each jump adds to a number.
    additions: [i32; 8],
    /// For each place in a line, one bit for each jump that fits from there.
    fitting: Vec<u8>,
    /// One bit for each number: its square is blocked, already reached, or past the board's end.
    closed: Vec<u64>,
    blocked: &'a [Square],
    /// The numbers of the sources, each once.
    sources: Vec<u32>,
}

impl<'a> Queue<'a> {
    pub(super) fn new(
        board: Board,
        jumps: &[Offset; 8],
        sources: &[Square],
        blocked: &'a [Square],
    ) -> Result<Self, Error> {
        let mut queue = Self { blocked, ..Self::on_open_board(board, jumps) };
        let (numbering, closed) = (queue.numbering, &mut queue.closed[..]);
        let longest = jumps.iter().fold(0, |most, jump| jump.dx.unsigned_abs().max(most));
        let early = Bounds::around(board, sources, longest.saturating_mul(EARLY_LEVELS))?;
        early.sift(board, blocked, |square| {
            close(closed, number(numbering, square));
        })?;
        if let Some(&source) = sources.iter().find(|&&at| is_closed(closed, number(numbering, at)))
        {
            return Err(Error::Blocked(source));
        }
        let numbers = sources.iter().map(|&source| number(numbering, source));
        queue.sources = numbers.filter(|&number| close(closed, number)).collect();
        Ok(queue)
    }

    fn on_open_board(board: Board, jumps: &[Offset; 8]) -> Self {
        let (width, height) = (board.width(), board.height());
        let lines_are_columns = height < MIN_ROWS.min(width);
        let (lines, places) = if lines_are_columns { (width, height) } else { (height, width) };
        let shift = places.next_power_of_two().trailing_zeros();
        let (numbering, strides) = if lines_are_columns {
            ((1 << shift, 1), (1, width))
        } else {
            ((1, 1 << shift), (width, 1))
        };
        let (mut additions, mut fitting) = ([0; 8], vec![0; places as usize]);
        for (index, &Offset { dx, dy }) in jumps.iter().enumerate() {
            let (along, across) = if lines_are_columns { (dx, dy) } else { (dy, dx) };
            // A longer jump never lands, and its addition could overflow.
            if along.unsigned_abs() < lines && across.unsigned_abs() < places {
                additions[index] = (along << shift) + across;
                for (place, fits) in (0_u32..).zip(&mut fitting) {
                    *fits |= u8::from(place.wrapping_add_signed(across) < places) << index;
                }
            }
        }
        let end = (lines << shift) as usize;
        let mut closed = vec![0; end / 64 + 1];
        closed[end / 64] = u64::MAX << (end % 64);
        Self {
            shift,
            numbering,
            strides,
            additions,
            fitting,
            closed,
            blocked: &[],
            sources: vec![],
        }
    }

    /// Writes the distance of every square in reach to the row-major `cells`, but none greater
    /// than that of `goal`, which is not blocked.
    pub(super) fn run(mut self, cells: &mut [u32], goal: Option<Square>) {
        let (numbering, closed) = (self.numbering, &mut self.closed[..]);
        let goal = goal.map(|goal| number(numbering, goal));
        let (mut level, mut next, mut distance) = (self.sources, Vec::new(), 0);
        while !level.is_empty() {
            if distance == EARLY_LEVELS {
                for &square in self.blocked {
                    close(closed, number(numbering, square));
                }
            }
            let has_arrived = goal.is_some_and(|goal| is_closed(closed, goal));
            for &from in &level {
                let (line, place) = (from >> self.shift, from & ((1 << self.shift) - 1));
                cells[(line * self.strides.0 + place * self.strides.1) as usize] = distance;
                let mut land = |addition| {
                    let to = from.wrapping_add_signed(addition);
                    if close(closed, to) {
                        next.push(to);
                    }
                };
                let mut jumps = self.fitting[place as usize];
                if jumps == u8::MAX {
                    // Unrolled, each jump has a branch of its own, which is easier to predict.
                    for addition in self.additions {
                        land(addition);
                    }
                    continue;
                }
                while jumps != 0 {
                    land(self.additions[jumps.trailing_zeros() as usize]);
                    jumps &= jumps - 1;
                }
            }
            if has_arrived {
                break;
            }
            swap(&mut level, &mut next);
            next.clear();
            distance += 1;
        }
    }
}

#[inline]
const fn number(numbering: (u32, u32), square: Square) -> u32 {
    square.x * numbering.0 + square.y * numbering.1
}

/// A number past the last bit counts as closed.
#[inline]
fn is_closed(closed: &[u64], number: u32) -> bool {
    !closed.get(number as usize / 64).is_some_and(|bits| bits >> (number % 64) & 1 == 0)
}

/// Closes the square with this number, and says whether it was open.
#[inline]
fn close(closed: &mut [u64], number: u32) -> bool {
    let was_open = !is_closed(closed, number);
    if was_open {
        closed[number as usize / 64] |= 1 << (number % 64);
    }
    was_open
}
