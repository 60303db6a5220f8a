//! Tours: paths that visit every square once.
//!
//! [`Tour::divide`] finds one wherever one exists, and [`Tour::warnsdorff`] is the classic
//! heuristic. [`obstacle`] says why there is none, and [`validate`] checks anyone's.

mod divide;
mod error;
mod existence;
mod noise;
mod numbering;
mod problem;
mod route;
mod row;
mod search;
mod tiling;
mod unsolved;
mod validate;
mod warnsdorff;

use alloc::vec;
use alloc::vec::Vec;

pub use error::TourError;
pub use existence::{Obstacle, obstacle};
pub use problem::Problem;
pub use route::Squares;
pub use unsolved::{Reason, Unsolved};
pub use validate::{Fault, validate};

use crate::{Board, Error, Square};
use numbering::Numbering;
use route::Part;
use row::Row;
use tiling::Tiling;

/// What is asked of a tour's last square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// It may be anywhere. A closed tour is an open one too.
    Open,
    /// It is a knight's move from the first.
    Closed,
}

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
    route: Vec<Part>,
    numbering: Numbering,
}

impl Tour {
    /// The largest area that [`Tour::warnsdorff`] takes, 5000 × 5000.
    pub const MAX_WARNSDORFF_AREA: u64 = 25_000_000;

    /// What [`Tour::row`] gives for a blocked square. [`Tour::fill_grid`] writes `u32::MAX`.
    pub const BLOCKED: u64 = u64::MAX;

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
        let route = divide::route(tiling, start, kind).ok_or(TourError::GaveUp)?;
        Ok(Self { board, numbering: Numbering::new(tiling, &route), route })
    }

    /// Finds a tour by Warnsdorff's rule, and repairs dead ends by rotating the path.
    ///
    /// Time and memory are O(area). A closed tour is the same cycle from every start.
    ///
    /// # Errors
    ///
    /// As [`Tour::divide`]. Also [`TourError::Invalid`] past [`Tour::MAX_WARNSDORFF_AREA`], and
    /// [`TourError::GaveUp`] once its effort is spent, which happens on long narrow boards.
    pub fn warnsdorff(board: Board, start: Square, kind: Kind) -> Result<Self, TourError> {
        require_possible(board, start, kind)?;
        board.storable(Self::MAX_WARNSDORFF_AREA)?;
        let squares = warnsdorff::search(board, start, kind).ok_or(TourError::GaveUp)?;
        Ok(Self::of_walk(board, squares))
    }

    /// A tour that stores every square. Those that `squares` leaves out are blocked.
    fn of_walk(board: Board, squares: Vec<Square>) -> Self {
        let numbering = Numbering::of_walk(board, &squares);
        Self { board, numbering, route: vec![Part::Walk(squares)] }
    }

    /// The board that it covers.
    #[must_use]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// The number of squares that it visits: all that are not blocked.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.route.iter().map(Part::len).sum()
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
        Squares::new(&self.route, step, self.steps())
    }

    /// The steps of row `y` from left to right, or `None` off the board. `nth` takes O(1).
    #[must_use]
    pub fn row(&self, y: u32) -> Option<impl ExactSizeIterator<Item = u64> + '_> {
        (y < self.board.height()).then(|| Row::new(&self.numbering, y))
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
        for (y, row) in (0..).zip(grid.chunks_exact_mut(self.board.width() as usize)) {
            self.numbering.fill_row(y, row);
        }
        Ok(())
    }
}

fn require_possible(board: Board, start: Square, kind: Kind) -> Result<(), TourError> {
    obstacle(board, start, kind)?.map_or(Ok(()), |reason| Err(TourError::Impossible(reason)))
}
