//! The knight's breadth-first search, 64 squares at a time.
//!
//! Each level of the search is a list of [tiles](super::tiles), each with its squares at that
//! distance. A few shifts make every move from them at once. Only tiles that the level touches
//! are looked at, so the search stays linear in the area even in a maze.
//!
//! A level is a ring, whose squares lie far apart in the grid. So each tile keeps its distances in
//! a [`Record`], and the grid is written at the end, from the top down.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::take;

use super::tiles::{Lattice, jump};
use crate::{Board, Error, Square};

struct TileState {
    /// Free squares that no level has reached.
    unseen: u64,
    /// The squares of the newest level.
    reached: u64,
}

/// A tile's distances. Each square has a number of four bits, one in each plane: 1 for the tile's
/// first level, 2 for the next, and so on, or 0 if it has none.
///
/// ```text
///   plane 0     1 0 1 0 …
///   plane 1     0 0 1 0 …      With `first` at 70, the squares have the distances
///   plane 2     0 0 0 1 …      70, none, 72, 73, …
///   plane 3     0 0 0 0 …
/// ```
#[derive(Clone, Copy, Default)]
struct Record {
    first: u32,
    planes: [u64; 4],
}

/// Bit i of the index, as the lowest bit of byte i.
const SPREAD: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | (bits % 2) as u64;
        bits += 1;
    }
    table
};

impl Record {
    #[inline]
    fn squares(&self) -> u64 {
        self.planes.iter().fold(0, |all, plane| all | plane)
    }

    /// Keeps the `distance` of `squares`, or says that it is too far past the first.
    #[inline]
    fn keep(&mut self, squares: u64, distance: u32) -> bool {
        self.first = if self.planes[0] == 0 { distance } else { self.first };
        let number = distance - self.first + 1;
        if number >= 1 << self.planes.len() {
            return false;
        }
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane |= squares * u64::from(number >> bit & 1);
        }
        true
    }

    /// Every square's number, eight at a time.
    #[inline]
    fn numbers(&self) -> [u8; 64] {
        let mut numbers = [0; 64];
        for (byte, eight) in numbers.chunks_exact_mut(8).enumerate() {
            let spread = |plane: &u64| SPREAD[usize::from(plane.to_le_bytes()[byte])];
            let word = self.planes.iter().rfold(0, |word, plane| word << 1 | spread(plane));
            eight.copy_from_slice(&word.to_le_bytes());
        }
        numbers
    }
}

/// A search that is ready to run.
pub(super) struct Flood {
    lattice: Lattice,
    tiles: Vec<TileState>,
    /// The tiles that hold squares of the newest level, each once.
    active: Vec<u32>,
}

impl Flood {
    pub(super) fn new(board: Board, sources: &[Square], blocked: &[Square]) -> Result<Self, Error> {
        let lattice = Lattice::new(board);
        let (mut tiles, mut active) = (Vec::with_capacity(lattice.tile_count()), Vec::new());
        lattice.for_each_tile(|unseen| tiles.push(TileState { unseen, reached: 0 }));
        for &square in blocked {
            board.require(square)?;
            let (index, bit) = lattice.locate(square);
            tiles[index].unseen &= !bit;
        }
        for &source in sources {
            board.require(source)?;
            let (index, bit) = lattice.locate(source);
            let tile = &mut tiles[index];
            if (tile.unseen | tile.reached) & bit == 0 {
                return Err(Error::Blocked(source));
            }
            if tile.reached == 0 {
                active.push(index as u32);
            }
            tile.unseen &= !bit;
            tile.reached |= bit;
        }
        Ok(Self { lattice, tiles, active })
    }

    /// Writes the distance of every square in reach to the row-major `cells`, but none greater
    /// than that of `goal`, which is not blocked.
    pub(super) fn run(self, cells: &mut [u32], goal: Option<Square>) {
        let Self { lattice, mut tiles, mut active } = self;
        let (goal, offsets) = (goal.map(|goal| lattice.locate(goal)), lattice.cell_offsets());
        // Writes the distances of `squares`, from numbers that count as those of a `Record` do.
        let mut write = |tile: u32, mut squares: u64, first: u32, numbers: &[u8; 64]| {
            let point = lattice.point(tile);
            let (corner, offsets) = (lattice.corner_cell(point), &offsets[point.0 as usize % 2]);
            while squares != 0 {
                let bit = squares.trailing_zeros() as usize;
                let cell = corner.wrapping_add(offsets[bit]);
                cells[cell as usize] = first + u32::from(numbers[bit]) - 1;
                squares &= squares - 1;
            }
        };
        let mut records = vec![Record::default(); tiles.len()];
        let mut level: Vec<(u32, u64)> = Vec::new();
        let mut distance = 0;
        while !active.is_empty() {
            let has_arrived = goal.is_some_and(|(tile, bit)| tiles[tile].unseen & bit == 0);
            level.clear();
            level.extend(active.iter().map(|&at| (at, take(&mut tiles[at as usize].reached))));
            // Each tile of this level can make its four neighbours active in the next.
            active.resize(4 * level.len(), 0);
            let mut count = 0;
            for &(tile, squares) in &level {
                let colour = lattice.point(tile).0 as usize % 2;
                let (left, landed) = (lattice.left_neighbours(tile), jump(squares, colour));
                count += land(&mut tiles, left[0], landed[0], &mut active[count..]);
                count += land(&mut tiles, left[1], landed[1], &mut active[count..]);
                // Only a long way round, as in a maze, comes back to a tile so late.
                if !records[tile as usize].keep(squares, distance) {
                    write(tile, squares, distance, &[1; 64]);
                }
            }
            active.truncate(if has_arrived { 0 } else { count });
            distance += 1;
        }
        for (tile, record) in (0..).zip(&records).filter(|(_, record)| record.squares() != 0) {
            write(tile, record.squares(), record.first, &record.numbers());
        }
    }
}

/// Reaches the unseen ones of `squares` in the tile `left` and the next. Lists in `newly_active`
/// those of the two that this level had not reached yet, and returns how many.
///
/// Each tile is listed first and counted after, so there is no branch to mispredict.
#[inline]
fn land(tiles: &mut [TileState], left: u32, squares: [u64; 2], newly_active: &mut [u32]) -> usize {
    let (tiles, newly_active) = (&mut tiles[left as usize..][..2], &mut newly_active[..2]);
    let mut count = 0;
    for side in 0..2 {
        let tile = &mut tiles[side];
        let new = squares[side] & tile.unseen;
        newly_active[count] = left + side as u32;
        count += usize::from(new != 0) & usize::from(tile.reached == 0);
        tile.unseen ^= new;
        tile.reached |= new;
    }
    count
}
