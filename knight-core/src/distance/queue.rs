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

use crate::moves::Offset;
use crate::{Board, Error, Square};

/// Lines are rows, as in the grid, unless the board is lower than this. The table has a byte for
/// each place in a line, so it then takes no more memory than the bits do.
const MIN_ROWS: u32 = 8;

/// A search that is ready to run.
pub(super) struct Queue {
    /// A line takes `1 << shift` numbers.
    shift: u32,
    lines_are_columns: bool,
    /// How far the next line, and the next place in a line, are in a row-major grid.
    strides: (u32, u32),
    /// What each jump adds to a number, wrapping.
    additions: [u32; 8],
    /// For each place in a line, one bit for each jump that fits from there.
    fitting: Vec<u8>,
    /// One bit for each number: its square is blocked, already reached, or past the board's end.
    closed: Vec<u64>,
    /// The numbers of the squares that were reached last.
    level: Vec<u32>,
}

impl Queue {
    pub(super) fn new(
        board: Board,
        jumps: &[Offset; 8],
        sources: &[Square],
        blocked: &[Square],
    ) -> Result<Self, Error> {
        let mut queue = Self::on_open_board(board, jumps);
        for &square in blocked {
            board.require(square)?;
            let number = queue.number(square);
            queue.closed[number as usize / 64] |= 1 << (number % 64);
        }
        for &source in sources {
            board.require(source)?;
            if queue.is_closed(source) {
                return Err(Error::Blocked(source));
            }
        }
        for &source in sources {
            let number = queue.number(source);
            if close(&mut queue.closed, number) {
                queue.level.push(number);
            }
        }
        Ok(queue)
    }

    fn on_open_board(board: Board, jumps: &[Offset; 8]) -> Self {
        let (width, height) = (board.width(), board.height());
        let lines_are_columns = height < MIN_ROWS.min(width);
        let (lines, places, strides) = if lines_are_columns {
            (width, height, (1, width))
        } else {
            (height, width, (width, 1))
        };
        let shift = places.next_power_of_two().trailing_zeros();
        let (mut additions, mut fitting) = ([0; 8], vec![0; places as usize]);
        for (index, &Offset { dx, dy }) in jumps.iter().enumerate() {
            let (along, across) = if lines_are_columns { (dx, dy) } else { (dy, dx) };
            // A longer jump never lands, and could wrap all the way back onto the board.
            if along.unsigned_abs() < lines {
                additions[index] = (along << shift).wrapping_add(across) as u32;
                for (place, fits) in (0_u32..).zip(&mut fitting) {
                    *fits |= u8::from(place.wrapping_add_signed(across) < places) << index;
                }
            }
        }
        let end = (lines << shift) as usize;
        let mut closed = vec![0; end / 64 + 1];
        closed[end / 64] = u64::MAX << (end % 64);
        Self { shift, lines_are_columns, strides, additions, fitting, closed, level: Vec::new() }
    }

    #[inline]
    fn number(&self, Square { x, y }: Square) -> u32 {
        if self.lines_are_columns { x << self.shift | y } else { y << self.shift | x }
    }

    fn is_closed(&self, square: Square) -> bool {
        let number = self.number(square);
        self.closed[number as usize / 64] >> (number % 64) & 1 != 0
    }

    /// Writes the distance of every square in reach to the row-major `cells`, but none greater
    /// than that of `goal`.
    pub(super) fn run(mut self, cells: &mut [u32], goal: Option<Square>) {
        let (mut level, mut next) = (core::mem::take(&mut self.level), Vec::new());
        let mut distance = 0;
        while !level.is_empty() {
            let has_arrived = goal.is_some_and(|goal| self.is_closed(goal));
            for &number in &level {
                let (line, place) = (number >> self.shift, number & ((1 << self.shift) - 1));
                cells[(line * self.strides.0 + place * self.strides.1) as usize] = distance;
                let mut jumps = self.fitting[place as usize];
                while jumps != 0 {
                    let to = number.wrapping_add(self.additions[jumps.trailing_zeros() as usize]);
                    if close(&mut self.closed, to) {
                        next.push(to);
                    }
                    jumps &= jumps - 1;
                }
            }
            if has_arrived {
                break;
            }
            core::mem::swap(&mut level, &mut next);
            next.clear();
            distance += 1;
        }
    }
}

/// Closes the square with this number, and says whether it was there and open.
#[inline]
fn close(closed: &mut [u64], number: u32) -> bool {
    let bit = 1 << (number % 64);
    match closed.get_mut(number as usize / 64) {
        Some(word) if *word & bit == 0 => {
            *word |= bit;
            true
        }
        _ => false,
    }
}
