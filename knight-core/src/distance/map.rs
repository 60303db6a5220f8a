//! A whole board's distances.

use alloc::vec::Vec;

use super::{flood, open, path};
use crate::{Board, Error, Square};

/// The distance to every square of a board from the nearest source.
///
/// # Examples
///
/// ```
/// use knight_core::distance::DistanceMap;
/// use knight_core::{Board, Square};
///
/// // 0 3 2 5
/// // 3 4 # 2     With (2, 1) blocked, the only first move is to (1, 2).
/// // 4 1 4 3
/// let blocked = [Square::new(2, 1)];
/// let map = DistanceMap::search(Board::new(4, 3)?, &[Square::new(0, 0)], &blocked)?;
/// assert_eq!(map.get(Square::new(3, 1)), Some(2));
/// assert_eq!(map.get(Square::new(2, 1)), None);
/// assert_eq!(map.path_to(Square::new(3, 1)).unwrap()[1], Square::new(1, 2));
/// # Ok::<(), knight_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceMap {
    board: Board,
    cells: Vec<u32>,
}

impl DistanceMap {
    /// What [`DistanceMap::as_slice`] holds for a square that is blocked or out of reach.
    pub const UNREACHABLE: u32 = u32::MAX;

    /// The map of a board with nothing in the way. O(area), at the speed of a copy.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`] if `source` is, and [`Error::TooLarge`] past [`Board::MAX_STORED_AREA`].
    pub fn open(board: Board, source: Square) -> Result<Self, Error> {
        let mut map = Self { board, cells: Vec::new() };
        map.refill_open(source)?;
        Ok(map)
    }

    /// The map from several sources, for a knight that may jump over `blocked` squares but not
    /// land on them. O(area), by breadth-first search.
    ///
    /// # Errors
    ///
    /// As [`DistanceMap::open`], for every square given. [`Error::Blocked`] if a source is.
    pub fn search(board: Board, sources: &[Square], blocked: &[Square]) -> Result<Self, Error> {
        let mut map = Self { board, cells: Vec::new() };
        map.refill_search(sources, blocked)?;
        Ok(map)
    }

    /// [`DistanceMap::open`] on the same board and in the same memory.
    ///
    /// # Errors
    ///
    /// As there. The map is then unchanged.
    pub fn refill_open(&mut self, source: Square) -> Result<(), Error> {
        self.board.require(source)?;
        self.cells.resize(self.board.storable(Board::MAX_STORED_AREA)?, 0);
        open::fill(self.board, source, &mut self.cells);
        Ok(())
    }

    /// [`DistanceMap::search`] on the same board and in the same memory.
    ///
    /// # Errors
    ///
    /// As there. The map is then unchanged.
    pub fn refill_search(&mut self, sources: &[Square], blocked: &[Square]) -> Result<(), Error> {
        let area = self.board.storable(Board::MAX_STORED_AREA)?;
        let flood = flood::Flood::new(self.board, sources, blocked)?;
        self.cells.clear();
        self.cells.resize(area, Self::UNREACHABLE);
        flood.run(&mut self.cells);
        Ok(())
    }

    /// The board that it covers.
    #[must_use]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// The distance to `square`, or `None` if it is blocked, out of reach or off the board.
    #[must_use]
    #[inline]
    pub fn get(&self, square: Square) -> Option<u32> {
        let cell = self.board.contains(square).then(|| self.cells[self.board.index(square)]);
        cell.filter(|&distance| distance != Self::UNREACHABLE)
    }

    /// Every distance, row by row.
    #[must_use]
    pub fn as_slice(&self) -> &[u32] {
        &self.cells
    }

    /// A shortest path from a source to `square`, with both its ends. O(its length).
    #[must_use]
    pub fn path_to(&self, square: Square) -> Option<Vec<Square>> {
        self.get(square)?;
        let mut squares: Vec<Square> =
            path::descend(self.board, square, |at| self.get(at)).collect();
        squares.reverse();
        Some(squares)
    }
}
