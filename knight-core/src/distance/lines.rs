//! How the queue numbers squares, so that a jump is one addition and needs no test of the edges.
//!
//! The squares are numbered in **lines** across the board, each padded to a power of two. A line
//! is a row, but on a low board, like this one 3 high, it is a column:
//!
//! ```text
//!     0  4  8 12
//!     1  5  9 13  …      the jump (2, 1) adds 9, and fits from the first two places of a line
//!     2  6 10 14
//! ```
//!
//! A table says which jumps stay within the lines from each place in them. A jump that leaves by
//! the board's ends gives a number past the last, since one below 0 wraps.

use alloc::vec;
use alloc::vec::Vec;

use crate::moves::Offset;
use crate::{Board, Square};

/// Lines are rows unless the board is lower than this. The table has a byte for each place in a
/// line, so it never takes more than a bit for each square.
const MIN_ROWS: u32 = 8;

pub(super) struct PaddedLines {
    /// A line takes `1 << shift` numbers.
    shift: u32,
    are_columns: bool,
    /// How far the next line, and the next place in a line, are in a row-major grid.
    strides: (u32, u32),
    /// For each place in a line, one bit for each jump that fits from there.
    fitting: Vec<u8>,
    /// What each jump adds to a number.
    pub(super) additions: [i32; 8],
    /// The number after the last line.
    pub(super) end: u32,
}

impl PaddedLines {
    pub(super) fn new(board: Board, jumps: &[Offset; 8]) -> Self {
        let (width, height) = (board.width(), board.height());
        let are_columns = height < MIN_ROWS.min(width);
        let (lines, places, strides) =
            if are_columns { (width, height, (1, width)) } else { (height, width, (width, 1)) };
        let shift = places.next_power_of_two().trailing_zeros();
        let (mut additions, mut fitting) = ([0; 8], vec![0; places as usize]);
        for (index, &Offset { dx, dy }) in jumps.iter().enumerate() {
            let (along, across) = if are_columns { (dx, dy) } else { (dy, dx) };
            // A longer jump never lands, and its addition could overflow.
            if along.unsigned_abs() < lines && across.unsigned_abs() < places {
                additions[index] = (along << shift) + across;
                for (place, fits) in (0_u32..).zip(&mut fitting) {
                    *fits |= u8::from(place.wrapping_add_signed(across) < places) << index;
                }
            }
        }
        Self { shift, are_columns, strides, fitting, additions, end: lines << shift }
    }

    #[inline]
    pub(super) const fn number(&self, Square { x, y }: Square) -> u32 {
        if self.are_columns { x << self.shift | y } else { y << self.shift | x }
    }

    /// The square's place in a row-major grid, and one bit for each jump that fits from it.
    #[inline]
    pub(super) fn cell_and_jumps(&self, number: u32) -> (usize, u8) {
        let (line, place) = (number >> self.shift, number & ((1 << self.shift) - 1));
        ((line * self.strides.0 + place * self.strides.1) as usize, self.fitting[place as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::distance::tiles::Lattice;
    use crate::moves::JUMPS;

    #[test]
    fn a_narrow_search_takes_less_memory_than_a_square_one_of_its_area() {
        let square_bytes = 16 * Lattice::new(Board::square(6000).unwrap()).tile_count();
        for across in 1..=5 {
            let flat = Board::new(6000 * 6000 / across, across).unwrap();
            for board in [flat, flat.transposed()] {
                let lines = PaddedLines::new(board, &JUMPS);
                assert!(lines.end as usize / 8 + lines.fitting.len() < square_bytes, "{board}");
            }
        }
    }
}
