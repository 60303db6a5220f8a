//! One description of any tour that is wanted, and the choice of the method that finds it.

use alloc::vec::Vec;

use super::{Tour, Unsolved, rectangle, search};
use crate::{Board, Error, Leaper, Square};

/// The largest whole board on which a seed is worth a search: this area takes under a second.
const LARGEST_SEEDED_SEARCH: u64 = 1_000_000;

/// What is asked of the last square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Anywhere,
    /// One move from the first square.
    Closed,
    At(Square),
}

/// A tour that is wanted: its board, its ends, the holes in the board, and the piece.
///
/// # Examples
///
/// ```
/// use knight_core::tour::Problem;
/// use knight_core::{Board, Square};
///
/// let (first, last) = (Square::new(0, 0), Square::new(7, 0));
/// let problem = Problem::new(Board::square(8)?).from(first).to(last);
/// let tour = problem.solve()?;
/// assert_eq!(tour.step_of(last), Some(63));
/// problem.check(tour.squares())?;
///
/// // A ring of eight squares around the centre of 3 × 3.
/// let ring = Problem::new(Board::square(3)?).blocked([Square::new(1, 1)]).closed();
/// assert_eq!(ring.solve()?.steps(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Problem {
    pub(super) board: Board,
    pub(super) start: Option<Square>,
    pub(super) ending: Ending,
    /// In order, and each once.
    pub(super) blocked: Vec<Square>,
    pub(super) piece: Leaper,
    pub(super) seed: Option<u64>,
}

impl Problem {
    /// A knight's tour of the whole of `board`, with its ends anywhere.
    pub const fn new(board: Board) -> Self {
        Self {
            board,
            start: None,
            ending: Ending::Anywhere,
            blocked: Vec::new(),
            piece: Leaper::KNIGHT,
            seed: None,
        }
    }

    /// The tour must start on `first`.
    pub fn from(self, first: Square) -> Self {
        Self { start: Some(first), ..self }
    }

    /// The tour must end on `last`. This takes the place of [`Problem::closed`].
    pub fn to(self, last: Square) -> Self {
        Self { ending: Ending::At(last), ..self }
    }

    /// The tour must end one move from its start. This takes the place of [`Problem::to`].
    pub fn closed(self) -> Self {
        Self { ending: Ending::Closed, ..self }
    }

    /// Adds squares that the piece may leap over, but not land on.
    pub fn blocked(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.blocked.extend(squares);
        self.blocked.sort_unstable();
        self.blocked.dedup();
        self
    }

    /// The tour is made by `piece` instead of the knight.
    pub fn piece(self, piece: Leaper) -> Self {
        Self { piece, ..self }
    }

    /// Asks for another of the valid tours. The same seed gives the same tour.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Finds the tour. In one version, the same problem gives the same tour.
    ///
    /// A knight's tour of a whole board with no seed is built in O(1) time and memory, on a board
    /// of any size; with both ends given, that needs both sides to be at least 6. Everything else
    /// goes to a search, which takes up to [`Problem::MAX_SEARCH_AREA`] squares. On a whole board
    /// of over 1,000,000 squares, a seed varies the blocks that the tour is built from.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with a proof, [`Unsolved::Undecided`] once the search has spent its
    /// effort, or [`Unsolved::Invalid`] for a square off the board, a blocked end, or a board past
    /// the limit.
    pub fn solve(&self) -> Result<Tour, Unsolved> {
        self.require_sound()?;
        let searched = || Ok(Tour::of_walk(self.board, search::find(self)?));
        if self.piece != Leaper::KNIGHT || !self.blocked.is_empty() {
            return searched();
        }
        rectangle::require_possible(self)?;
        // The search makes a tour that is irregular all over, where a seed changes only the few
        // blocks of a built one.
        if self.seed.is_some() && self.board.area() <= LARGEST_SEEDED_SEARCH {
            return searched().or_else(|unsolved| rectangle::build(self).ok_or(unsolved));
        }
        rectangle::build(self).map_or_else(searched, Ok)
    }

    /// The first and last square, as far as they are given.
    pub(super) fn given_ends(&self) -> impl Iterator<Item = Square> {
        let last = if let Ending::At(last) = self.ending { Some(last) } else { None };
        self.start.into_iter().chain(last)
    }

    /// Fails unless every square named is on the board, and neither end is blocked.
    pub(super) fn require_sound(&self) -> Result<(), Error> {
        for square in self.given_ends().chain(self.blocked.iter().copied()) {
            self.board.require(square)?;
        }
        let blocked_end = self.given_ends().find(|end| self.blocked.binary_search(end).is_ok());
        blocked_end.map_or(Ok(()), |end| Err(Error::Blocked(end)))
    }
}
