//! A tour that was found, and the two methods that can be asked for by name.

use alloc::vec;
use alloc::vec::Vec;

use super::numbering::{self, Numbering, Row, StepTable};
use super::route::{Segment, Squares};
use super::tiling::Tiling;
use super::{Kind, TourError, divide, obstacle, warnsdorff};
use crate::{Board, Error, Square};

/// A tour, with steps counted from 0. In one version, the same arguments give the same tour.
///
/// # Examples
///
/// ```
/// use knight_core::tour::{Kind, Tour};
/// use knight_core::{Board, Square};
///
/// let start = Square::new(123, 456);
/// let tour = Tour::divide(Board::square(1_000_000_000)?, start, Kind::Closed)?;
///
/// let halfway = tour.square_at(500_000_000_000_000_000).unwrap();
/// assert_eq!(tour.step_of(halfway), Some(500_000_000_000_000_000));
/// assert!(tour.squares_from(999_999_999_999_999_999).next().unwrap().attacks(start));
/// # Ok::<(), knight_core::tour::TourError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tour {
    board: Board,
    steps: u64,
    route: Vec<Segment>,
    numbering: Numbering,
}

impl Tour {
    /// The largest area that [`Tour::warnsdorff`] takes, 5000 × 5000.
    pub const MAX_WARNSDORFF_AREA: u64 = 25_000_000;

    /// What [`Tour::row`] gives for a blocked square. [`Tour::fill_grid`] writes `u32::MAX`.
    pub const BLOCKED: u64 = numbering::NO_STEP;

    /// Builds a tour from a few small blocks that repeat. It succeeds whenever a tour exists.
    ///
    /// Time and memory are O(1): the tour is a description of some tens of kilobytes on any board.
    ///
    /// # Errors
    ///
    /// [`TourError::Impossible`] with the reason, or [`TourError::Invalid`] if `start` is off the
    /// board.
    pub fn divide(board: Board, start: Square, kind: Kind) -> Result<Self, TourError> {
        require_possible(board, start, kind)?;
        let tiling = Tiling::around(board, start);
        let route = divide::route(tiling, start, kind, 0).ok_or(TourError::GaveUp)?;
        Ok(Self::of_tilings(board, vec![(tiling, route)]))
    }

    /// Finds a tour by Warnsdorff's rule, and repairs what the rule leaves unfinished. It succeeds
    /// whenever a tour exists.
    ///
    /// Time and memory are O(area). A closed tour is the same cycle from every start.
    ///
    /// # Errors
    ///
    /// As [`Tour::divide`]. Also [`TourError::Invalid`] past [`Tour::MAX_WARNSDORFF_AREA`].
    pub fn warnsdorff(board: Board, start: Square, kind: Kind) -> Result<Self, TourError> {
        require_possible(board, start, kind)?;
        board.storable(Self::MAX_WARNSDORFF_AREA)?;
        match warnsdorff::search(board, start, kind) {
            Some(squares) => Ok(Self::of_walk(board, squares)),
            // No board is known to get here. But the repair's effort is bounded and a tour exists,
            // so building one is better than giving up.
            None => Self::divide(board, start, kind),
        }
    }

    /// A tour that stores every square. Those that `squares` leaves out are blocked.
    pub(super) fn of_walk(board: Board, squares: Vec<Square>) -> Self {
        let numbering = Numbering::of_walk(board, &squares);
        Self { board, steps: squares.len() as u64, route: vec![Segment::Walk(squares)], numbering }
    }

    /// A tour of rectangles that make up `board`, in visiting order, each with the route over it.
    pub(super) fn of_tilings(board: Board, tilings: Vec<(Tiling, Vec<Segment>)>) -> Self {
        let (mut steps, mut route, mut tables) = (0, Vec::new(), Vec::new());
        for (tiling, mut segments) in tilings {
            tables.push(StepTable::new(tiling, &segments, steps));
            steps += segments.iter().map(Segment::len).sum::<u64>();
            route.append(&mut segments);
        }
        Self { board, steps, route, numbering: Numbering::Tiled(tables) }
    }

    /// The board that it covers.
    #[must_use]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// The number of squares that it visits: all that are not blocked.
    #[must_use]
    pub const fn steps(&self) -> u64 {
        self.steps
    }

    /// The square at `step`, or `None` past the last. O(1).
    #[must_use]
    pub fn square_at(&self, step: u64) -> Option<Square> {
        self.squares_from(step).next()
    }

    /// The step that visits `square`, or `None` if it is blocked or off the board. O(1).
    #[must_use]
    #[inline]
    pub fn step_of(&self, square: Square) -> Option<u64> {
        let step = self.board.contains(square).then(|| self.numbering.step_of(square));
        step.filter(|&step| step != Self::BLOCKED)
    }

    /// The squares in visiting order.
    pub fn squares(&self) -> Squares<'_> {
        self.squares_from(0)
    }

    /// The squares in visiting order from `step` on. It starts in O(1).
    pub fn squares_from(&self, step: u64) -> Squares<'_> {
        Squares::new(&self.route, step, self.steps)
    }

    /// The steps of row `y` from left to right, or `None` off the board. `nth` takes O(1).
    #[must_use]
    pub fn row(&self, y: u32) -> Option<impl ExactSizeIterator<Item = u64> + '_> {
        (y < self.board.height()).then(|| Row::new(&self.numbering, y, self.board.width()))
    }

    /// Every [`Tour::row`], from the top.
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::tour::{Kind, Tour};
    /// use knight_core::{Board, Square};
    ///
    /// let tour = Tour::divide(Board::new(4, 3)?, Square::new(0, 1), Kind::Open)?;
    /// let grid: Vec<Vec<u64>> = tour.rows().map(Iterator::collect).collect();
    /// assert_eq!((grid.len(), grid[0].len(), grid[1][0]), (3, 4, 0));
    /// # Ok::<(), knight_core::tour::TourError>(())
    /// ```
    pub fn rows(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = u64> + '_> + '_ {
        (0..).map_while(|y| self.row(y))
    }

    /// Makes `grid` the step of every square, row by row. It reuses the vector's memory.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past [`Board::MAX_STORED_AREA`]. [`Tour::row`] has no limit.
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::tour::{Kind, Tour};
    /// use knight_core::{Board, Square};
    ///
    /// let mut grid = Vec::new();
    /// Tour::divide(Board::new(4, 3)?, Square::new(0, 1), Kind::Open)?.fill_grid(&mut grid)?;
    /// assert_eq!((grid.len(), grid[4]), (12, 0));
    /// # Ok::<(), knight_core::tour::TourError>(())
    /// ```
    pub fn fill_grid(&self, grid: &mut Vec<u32>) -> Result<(), Error> {
        grid.resize(self.board.storable(Board::MAX_STORED_AREA)?, 0);
        self.numbering.fill(grid, self.board.width() as usize);
        Ok(())
    }
}

fn require_possible(board: Board, start: Square, kind: Kind) -> Result<(), TourError> {
    obstacle(board, start, kind)?.map_or(Ok(()), |reason| Err(TourError::Impossible(reason)))
}
