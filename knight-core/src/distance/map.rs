//! A whole board's distances.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Index;

use super::flood::Flood;
use super::formula::UNREACHABLE;
use super::{open, queue};
use crate::distinct::distinct;
use crate::moves::{JUMPS, Offset};
use crate::{Board, Error, Square};

/// On a narrower board the flood's tiles are mostly empty. They would take more memory than the
/// map, and where a few blocked squares wall the search in, laying them out is most of the work.
const MIN_FLOOD_SIDE: u32 = 6;

/// The distance to every square of a board from the nearest source.
///
/// A square that is blocked or out of reach is `None` to [`DistanceMap::get`], but
/// [`DistanceMap::UNREACHABLE`] in `map[square]` and [`DistanceMap::as_slice`]. `map[square]`
/// panics off the board.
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
/// assert_eq!(map[Square::new(3, 1)], 2);
/// assert_eq!(map.get(Square::new(2, 1)), None);
/// assert_eq!(map.path_to(Square::new(3, 1)).unwrap()[1], Square::new(1, 2));
/// # Ok::<(), knight_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceMap {
    board: Board,
    cells: Vec<u32>,
    /// The piece's moves reversed, by which a path is traced back. The knight's are not stored.
    moves_back: Option<Vec<Offset>>,
}

impl DistanceMap {
    /// What `map[square]` and [`DistanceMap::as_slice`] hold for a square that is blocked or out of
    /// reach. A tour's rows have [`Tour::BLOCKED`](crate::tour::Tour::BLOCKED), which is `u64::MAX`.
    pub const UNREACHABLE: u32 = UNREACHABLE;

    /// The map of a board with nothing in the way. O(area), at the speed of a copy.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`] if `source` is, and [`Error::TooLarge`] past [`Board::MAX_STORED_AREA`].
    pub fn open(board: Board, source: Square) -> Result<Self, Error> {
        let mut map = Self::unfilled(board);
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
        let mut map = Self::unfilled(board);
        map.refill_search(sources, blocked)?;
        Ok(map)
    }

    /// [`DistanceMap::open`] on the same board and in the same memory.
    ///
    /// # Errors
    ///
    /// As there. The map is then unchanged.
    pub fn refill_open(&mut self, source: Square) -> Result<(), Error> {
        self.fill_by_formula(self.board, source)
    }

    /// [`DistanceMap::search`] on the same board and in the same memory.
    ///
    /// # Errors
    ///
    /// As there. The map is then unchanged.
    pub fn refill_search(&mut self, sources: &[Square], blocked: &[Square]) -> Result<(), Error> {
        self.fill_by_search(self.board, None, sources, blocked, None)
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
        let (mut at, mut squares) = (square, vec![square]);
        let moves_back = self.moves_back.as_deref().unwrap_or(&JUMPS);
        for nearer in (0..self.get(square)?).rev() {
            let mut neighbours = moves_back.iter().map(|&jump| at.shifted(jump));
            at = neighbours.find(|&next| self.get(next) == Some(nearer))?;
            squares.push(at);
        }
        squares.reverse();
        Some(squares)
    }

    /// A map with no cells yet, which must be filled before it is read.
    pub(super) const fn unfilled(board: Board) -> Self {
        Self { board, cells: Vec::new(), moves_back: None }
    }

    pub(super) fn fill_by_formula(&mut self, board: Board, source: Square) -> Result<(), Error> {
        board.require(source)?;
        self.cells.resize(board.storable(Board::MAX_STORED_AREA)?, 0);
        (self.board, self.moves_back) = (board, None);
        open::fill(board, source, &mut self.cells);
        Ok(())
    }

    /// Squares that are farther than `goal` are left unreachable.
    pub(super) fn fill_by_search(
        &mut self,
        board: Board,
        moves_back: Option<Vec<Offset>>,
        sources: &[Square],
        blocked: &[Square],
        goal: Option<Square>,
    ) -> Result<(), Error> {
        let area = board.storable(Board::MAX_STORED_AREA)?;
        // The squares are checked before the map is touched, so that an error leaves it unchanged.
        if moves_back.is_none() && board.short_side() >= MIN_FLOOD_SIDE {
            Flood::new(board, sources, blocked)?.run(self.cleared(area), goal);
        } else {
            let moves_back = moves_back.as_deref().unwrap_or(&JUMPS);
            require_squares(board, sources, blocked)?;
            queue::search(board, moves_back, (sources, blocked), self.cleared(area), goal);
        }
        (self.board, self.moves_back) = (board, moves_back);
        Ok(())
    }

    fn cleared(&mut self, area: usize) -> &mut [u32] {
        self.cells.clear();
        self.cells.resize(area, Self::UNREACHABLE);
        &mut self.cells
    }
}

/// Fails if a source or a blocked square is off the board, or else if a source is blocked.
pub(super) fn require_squares(
    board: Board,
    sources: &[Square],
    blocked: &[Square],
) -> Result<(), Error> {
    sources.iter().try_for_each(|&source| board.require(source))?;
    if blocked.is_empty() {
        return Ok(());
    }
    let (sources, mut verdict) = (distinct(sources.to_vec()), Ok(()));
    for &square in blocked {
        board.require(square)?;
        if sources.binary_search(&square).is_ok() {
            verdict = Err(Error::Blocked(square));
        }
    }
    verdict
}

impl Index<Square> for DistanceMap {
    type Output = u32;

    #[inline]
    #[track_caller]
    fn index(&self, square: Square) -> &u32 {
        assert!(self.board.contains(square), "the square is off the board");
        &self.cells[self.board.index(square)]
    }
}
