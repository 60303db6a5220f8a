//! Breadth-first search on bitboards.
//!
//! The board is cut into tiles of 8 × 8 squares, one `u64` each. A few shifts make every move from
//! a tile's part of the frontier at once, and only tiles that the frontier touches are looked at.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::take;

use crate::{Board, Error, Square};

/// A bit in the first column of each of a tile's rows.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The bits of a tile's first `count` columns.
const fn columns(count: u32) -> u64 {
    FIRST_COLUMN * ((1 << count) - 1)
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Open squares that no level has reached.
    unseen: u64,
    /// The squares reached by the level in the making.
    reached: u64,
}

pub(super) struct Flood {
    board: Board,
    /// Tiles in a row. Each row has an empty tile before it, and empty rows lie above and below.
    stride: usize,
    tiles: Vec<Tile>,
    /// The tiles that hold a source.
    active: Vec<u32>,
}

impl Flood {
    pub(super) fn new(board: Board, sources: &[Square], blocked: &[Square]) -> Result<Self, Error> {
        let stride = board.width().div_ceil(8) as usize + 1;
        let tiles = vec![Tile::default(); stride * (board.height().div_ceil(8) as usize + 2) + 1];
        let mut flood = Self { board, stride, tiles, active: Vec::new() };
        for y in (0..board.height()).step_by(8) {
            let rows = u64::MAX >> (64 - 8 * (board.height() - y).min(8));
            for x in (0..board.width()).step_by(8) {
                let (tile, _) = flood.locate(Square::new(x, y))?;
                flood.tiles[tile].unseen = rows & columns((board.width() - x).min(8));
            }
        }
        for &square in blocked {
            let (tile, bit) = flood.locate(square)?;
            flood.tiles[tile].unseen &= !bit;
        }
        for &source in sources {
            let (index, bit) = flood.locate(source)?;
            let tile = &mut flood.tiles[index];
            if (tile.unseen | tile.reached) & bit == 0 {
                return Err(Error::Blocked(source));
            }
            if tile.reached == 0 {
                flood.active.push(index as u32);
            }
            tile.unseen &= !bit;
            tile.reached |= bit;
        }
        Ok(flood)
    }

    /// A square's tile, and its bit there.
    #[inline]
    fn locate(&self, square: Square) -> Result<(usize, u64), Error> {
        self.board.require(square)?;
        let tile = (square.y as usize / 8 + 1) * self.stride + square.x as usize / 8 + 1;
        Ok((tile, 1 << (square.y % 8 * 8 + square.x % 8)))
    }

    /// Writes the distance of every square in reach to the row-major `cells`.
    pub(super) fn run(self, cells: &mut [u32]) {
        let Self { board, stride, mut tiles, mut active } = self;
        let width = board.width() as usize;
        let offsets: [usize; 64] = core::array::from_fn(|bit| bit / 8 * width + bit % 8);
        let mut frontier: Vec<(u32, u64)> = Vec::new();
        let mut distance = 0;
        while !active.is_empty() {
            frontier.clear();
            frontier
                .extend(active.iter().map(|&tile| (tile, take(&mut tiles[tile as usize].reached))));
            active.resize(9 * frontier.len(), 0);
            let mut count = 0;
            for &(tile, squares) in &frontier {
                let [above, level, below] = jump(squares);
                let left = tile as usize - 1;
                count += spill(&mut tiles, left - stride, above, &mut active[count..]);
                count += spill(&mut tiles, left, level, &mut active[count..]);
                count += spill(&mut tiles, left + stride, below, &mut active[count..]);
            }
            active.truncate(count);
            for &(tile, mut squares) in &frontier {
                let (row, column) = (tile / stride as u32 - 1, tile % stride as u32 - 1);
                let corner = 8 * (row as usize * width + column as usize);
                while squares != 0 {
                    cells[corner + offsets[squares.trailing_zeros() as usize]] = distance;
                    squares &= squares - 1;
                }
            }
            distance += 1;
        }
    }
}

/// Reaches the unseen ones of `squares` in three tiles from `first` on. Lists in `newly_active` the
/// tiles that this level had not reached yet, and returns how many. It has no branch to mispredict.
#[inline]
fn spill(tiles: &mut [Tile], first: usize, squares: [u64; 3], newly_active: &mut [u32]) -> usize {
    let (tiles, newly_active) = (&mut tiles[first..first + 3], &mut newly_active[..3]);
    let mut count = 0;
    for column in 0..3 {
        let tile = &mut tiles[column];
        let new = squares[column] & tile.unseen;
        newly_active[count] = (first + column) as u32;
        count += usize::from(new != 0) & usize::from(tile.reached == 0);
        tile.unseen ^= new;
        tile.reached |= new;
    }
    count
}

/// Every square a move away from `squares`, in their tile and the eight around it, row by row.
#[inline]
fn jump(squares: u64) -> [[u64; 3]; 3] {
    let sideways = |by: u32| {
        let (low, high) = (columns(by), !columns(8 - by));
        [
            (squares & low) << (8 - by),
            (squares & !low) >> by | (squares & !high) << by,
            (squares & high) >> (8 - by),
        ]
    };
    let (one, two) = (sideways(1), sideways(2));
    let row = |shift: fn(u64, u64) -> u64| [0, 1, 2].map(|column| shift(one[column], two[column]));
    [
        row(|one, two| one << 48 | two << 56),
        row(|one, two| one << 16 | one >> 16 | two << 8 | two >> 8),
        row(|one, two| one >> 48 | two >> 56),
    ]
}
