//! How the flood packs squares into words, and makes all the moves from a word at once.
//!
//! A **tile** is the 64 squares of one colour in a block 8 wide and 16 high. Two rows have eight
//! such squares, one in each column, so they share a byte. These are the bit numbers:
//!
//! ```text
//!     the colour of (0, 0)             the other colour
//!     0  .  2  .  4  .  6  .           .  1  .  3  .  5  .  7
//!     .  1  .  3  .  5  .  7           0  .  2  .  4  .  6  .
//!     8  . 10  . 12  . 14  .           .  9  . 11  . 13  . 15
//!     .  9  . 11  . 13  . 15  …        8  . 10  . 12  . 14  .  …
//! ```
//!
//! The blocks of the two colours are laid half a block apart each way. A move changes the colour
//! and goes at most two squares, so the moves from one tile end in only four others:
//!
//! ```text
//!     +-------+-------+
//!     |   +---|---+   |      The inner block is a tile. The four outer ones, of the other
//!     +-------+-------+      colour, reach 4 squares past it at the sides and 8 above and
//!     |   +---|---+   |      below.
//!     +-------+-------+
//! ```
//!
//! So tiles start at the points of a lattice, 4 squares apart across and 8 down, whose row and
//! column are both even or both odd. With an odd number of points in a row, those are every second
//! point in reading order, and half a point's number is its tile's.

use alloc::vec::Vec;

use crate::{Board, Square};

/// The lattice starts a whole block left of the board and above it, so that every tile with a
/// square on the board has all four neighbours.
const MARGIN: Square = Square::new(8, 16);

/// The bits of a tile's first column.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// For each colour, the bits whose squares are in the upper row of their byte.
const UPPER: [u64; 2] = [0x5555_5555_5555_5555, 0xaaaa_aaaa_aaaa_aaaa];

/// Where the tiles of one board lie.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    board: Board,
    /// The points in a row, an odd number.
    columns: u32,
    rows: u32,
}

impl Lattice {
    pub(super) fn new(board: Board) -> Self {
        // Two more each way: the point in which the last squares lie, and its neighbour.
        let columns = ((board.width() + MARGIN.x) / 4 + 2) | 1;
        Self { board, columns, rows: (board.height() + MARGIN.y) / 8 + 2 }
    }

    pub(super) fn tile_count(self) -> usize {
        (self.rows * self.columns).div_ceil(2) as usize
    }

    /// For each tile in turn, its squares that are on the board.
    pub(super) fn for_each_tile(self, mut visit: impl FnMut(u64)) {
        // Left of the board and above it a coordinate wraps, and so fails the same test.
        let mut across = Vec::new();
        for column in 0..self.columns {
            let on_board =
                (0..8).filter(|x| (4 * column + x).wrapping_sub(MARGIN.x) < self.board.width());
            across.push(on_board.fold(0, |bits, x| bits | FIRST_COLUMN << x));
        }
        for row in 0..self.rows {
            let on_board =
                (0..16).filter(|y| (8 * row + y).wrapping_sub(MARGIN.y) < self.board.height());
            let down = on_board
                .fold(0, |bits, y| bits | UPPER[(row + y) as usize % 2] & 0xff << (y / 2 * 8));
            across[row as usize % 2..].iter().step_by(2).for_each(|across| visit(across & down));
        }
    }

    /// The tile of a square of the board, and its bit there.
    #[inline]
    pub(super) fn locate(self, square: Square) -> (usize, u64) {
        let colour = (square.x ^ square.y) & 1;
        // Counted from the first block of its colour, the square is in block (x / 8, y / 16).
        let (x, y) = (square.x + MARGIN.x - 4 * colour, square.y + MARGIN.y - 8 * colour);
        let point = (y / 16 * 2 + colour) * self.columns + x / 8 * 2 + colour;
        (point as usize / 2, 1 << (y % 16 / 2 * 8 + x % 8))
    }

    /// The row and column of a tile's point. The row's parity is the tile's colour.
    #[inline]
    pub(super) fn point(self, tile: u32) -> (u32, u32) {
        (2 * tile / self.columns, 2 * tile % self.columns)
    }

    /// Where a tile's top left corner would be in a row-major grid. Off the board it wraps, and
    /// adding one of [`Lattice::cell_offsets`] wraps it back.
    #[inline]
    pub(super) fn corner_cell(self, (row, column): (u32, u32)) -> u32 {
        let (x, y) = ((4 * column).wrapping_sub(MARGIN.x), (8 * row).wrapping_sub(MARGIN.y));
        y.wrapping_mul(self.board.width()).wrapping_add(x)
    }

    /// For each colour and bit, how far its square is past the tile's corner in such a grid.
    pub(super) fn cell_offsets(self) -> [[u32; 64]; 2] {
        [0, 1].map(|colour| {
            core::array::from_fn(|bit| {
                let (x, byte) = (bit as u32 % 8, bit as u32 / 8);
                (2 * byte + (x + colour) % 2) * self.board.width() + x
            })
        })
    }

    /// The tiles above and below `tile` on its left. Those on its right come next after each.
    ///
    /// Their points are `columns + 1` before its own and `columns - 1` after, and tiles count half.
    #[inline]
    pub(super) fn left_neighbours(self, tile: u32) -> [u32; 2] {
        [tile - self.columns / 2 - 1, tile + self.columns / 2]
    }
}

/// Every square a move away from `squares`, which have this `colour`: in the two tiles above, left
/// and right, and then in the two below.
#[inline]
pub(super) fn jump(squares: u64, colour: usize) -> [[u64; 2]; 2] {
    // A column is numbered 4 higher in the tiles on the left, and 4 lower in those on the right.
    // The masks drop the columns that would leave their byte: those land in the tiles opposite.
    let raised = |by: u32| (squares & (FIRST_COLUMN * (0xff >> by))) << by;
    let lowered = |by: u32| (squares >> by) & (FIRST_COLUMN * (0xff >> by));
    // `one` went one column sideways and has two rows to go, so it changes byte. `two` has one row
    // to go: to the other row of its own byte, or to the nearer byte beside that.
    let vertically = |one: u64, two: u64| {
        let (up, down) = (one | two & UPPER[colour], one | two & !UPPER[colour]);
        // A byte is numbered 4 higher in the tiles above, and 4 lower in those below.
        (up << 24 | two << 32 | down << 40, up >> 40 | two >> 32 | down >> 24)
    };
    let left = vertically(raised(4 - 1) | raised(4 + 1), raised(4 - 2) | raised(4 + 2));
    let right = vertically(lowered(4 - 1) | lowered(4 + 1), lowered(4 - 2) | lowered(4 + 2));
    [[left.0, right.0], [left.1, right.1]]
}
