//! One description of any tour that is wanted, and the choice of the method that finds it.

use super::count::{self, Alone, Workers};
use super::demand::{Demand, Ending, Mover};
use super::sort::merge_sort;
use super::validate::check;
use super::{Fault, Puzzle, Tour, Tours, Unsolved, rectangle, search};
use crate::count::Arithmetic;
use crate::{Board, Error, Leaper, Piece, Square};

/// The largest whole board on which a seed is worth a search: this area takes under a second.
const LARGEST_SEEDED_SEARCH: u64 = 1_000_000;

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
    pub(super) demand: Demand,
}

impl Problem {
    /// The largest area that the general search takes, 5000 × 5000. Holes count too. It needs about
    /// 100 bytes for each free square. For a piece that is not one leaper, the area times the number
    /// of its moves may also be at most 100,000,000.
    pub const MAX_SEARCH_AREA: u64 = search::MAX_AREA;

    /// The largest area that [`Problem::count`] takes.
    pub const MAX_COUNT_AREA: u64 = count::MAX_AREA;

    /// A knight's tour of the whole of `board`, with its ends anywhere.
    pub const fn new(board: Board) -> Self {
        Self { demand: Demand::new(board) }
    }

    /// The tour must start on `first`.
    pub fn from(mut self, first: Square) -> Self {
        self.demand.start = Some(first);
        self
    }

    /// The tour must end on `last`. This takes the place of [`Problem::closed`].
    pub fn to(mut self, last: Square) -> Self {
        self.demand.ending = Ending::At(last);
        self
    }

    /// The tour must end one move from its start. This takes the place of [`Problem::to`].
    pub fn closed(mut self) -> Self {
        self.demand.ending = Ending::Closed;
        self
    }

    /// Adds squares that the piece may leap over, but not land on. Those of earlier calls stay,
    /// whereas [`Distances::blocked`](crate::distance::Distances::blocked) replaces them.
    pub fn blocked(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.demand.blocked.extend(squares);
        merge_sort(&mut self.demand.blocked, |square| square);
        self.demand.blocked.dedup();
        self
    }

    /// The tour is made by `piece` instead of the knight: a [`Leaper`], or a reference to a
    /// [`MoveSet`](crate::MoveSet).
    ///
    /// [`Problem::check`] takes any piece. [`Problem::solve`] needs one that can take back each of
    /// its moves, and lists, counts and puzzles need one leaper. They refuse any other with
    /// [`Error::Unsupported`].
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::tour::Problem;
    /// use knight_core::{Board, Leaper, MoveSet};
    ///
    /// let piece = MoveSet::of_leapers([Leaper::new(0, 3).unwrap(), Leaper::new(2, 2).unwrap()]);
    /// assert_eq!(Problem::new(Board::square(5)?).piece(&piece).closed().solve()?.steps(), 25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn piece(mut self, piece: impl Piece) -> Self {
        // A tour never stays on a square, so it has no use for the move (0, 0).
        let leaps = piece.offsets().filter(|leap| (leap.dx, leap.dy) != (0, 0));
        self.demand.mover = match piece.as_leaper() {
            Some(leaper) => Mover::Leaper(leaper),
            None => Mover::Other(leaps.collect(), search::find_for_any_piece),
        };
        self
    }

    /// Asks for another of the valid tours. The same seed gives the same tour.
    pub fn seed(mut self, seed: u64) -> Self {
        self.demand.seed = Some(seed);
        self
    }

    /// Makes it a puzzle, whose tour must have each of these steps on its square. Steps count
    /// from 0.
    pub fn given(self, steps: impl IntoIterator<Item = (u64, Square)>) -> Puzzle {
        Puzzle::new(self.demand, steps.into_iter().collect())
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
    /// effort, or [`Unsolved::Invalid`] for a square off the board, a blocked end, a board past
    /// the limit, or one-way moves.
    pub fn solve(&self) -> Result<Tour, Unsolved> {
        let demand = &self.demand;
        demand.require_sound()?;
        let find = if let Mover::Other(_, find) = demand.mover { find } else { search::find };
        let searched = || Ok(Tour::of_walk(demand.board, find(demand)?));
        if !matches!(demand.mover, Mover::Leaper(Leaper::KNIGHT)) || !demand.blocked.is_empty() {
            return searched();
        }
        rectangle::require_possible(demand)?;
        // The search makes a tour that is irregular all over, where a seed changes only the few
        // blocks of a built one.
        if demand.seed.is_some() && demand.board.area() <= LARGEST_SEEDED_SEARCH {
            return searched().or_else(|unsolved| rectangle::build(demand).ok_or(unsolved));
        }
        rectangle::build(demand).map_or_else(searched, Ok)
    }

    /// Every tour, in the order of their squares. The seed plays no part.
    ///
    /// A tour and its reverse are two. But a closed problem with no start gives each cycle once,
    /// from the first free square toward the earlier of its two neighbours on the cycle.
    ///
    /// # Errors
    ///
    /// A square off the board, a blocked end, or a board past [`Tours::MAX_AREA`].
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::tour::Problem;
    /// use knight_core::{Board, Square};
    ///
    /// let problem = Problem::new(Board::square(5)?).from(Square::new(0, 0));
    /// assert_eq!(problem.tours()?.count(), 304);
    /// let first = problem.tours()?.next().unwrap();
    /// assert_eq!(first.square_at(1), Some(Square::new(2, 1)));
    /// # Ok::<(), knight_core::Error>(())
    /// ```
    pub fn tours(&self) -> Result<Tours, Error> {
        Tours::new(&self.demand)
    }

    /// Counts the tours without listing them. A tour and its reverse are two, but closed tours with
    /// no given start count once for each cycle.
    ///
    /// The number of operations is linear in the board's length, and exponential in its width.
    ///
    /// # Errors
    ///
    /// At once: [`Error::OffBoard`] or [`Error::Blocked`] for a bad square, [`Error::TooLarge`]
    /// past [`Problem::MAX_COUNT_AREA`], and [`Error::TooHard`] if the board is too wide. For a
    /// knight the short side may be 8 if the tours are closed, and 7 if not. Later,
    /// [`Error::Overflow`] if the count does not fit, or that of some unfinished tours on the way.
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::count::U64;
    /// use knight_core::tour::Problem;
    /// use knight_core::{Board, Square};
    ///
    /// assert_eq!(Problem::new(Board::square(6)?).closed().count(U64)?, 9862);
    /// assert_eq!(Problem::new(Board::square(5)?).from(Square::new(0, 0)).count(U64)?, 304);
    /// # Ok::<(), knight_core::Error>(())
    /// ```
    pub fn count<A>(&self, arithmetic: A) -> Result<A::Number, Error>
    where
        A: Arithmetic + Sync,
        A::Number: Send + Sync,
    {
        self.count_with(arithmetic, &Alone)
    }

    /// As [`Problem::count`], but `workers` do the work and hear of its progress.
    ///
    /// # Errors
    ///
    /// As [`Problem::count`].
    #[allow(clippy::needless_pass_by_value)] // Every count takes its arithmetic by value.
    pub fn count_with<A>(&self, arithmetic: A, workers: &impl Workers) -> Result<A::Number, Error>
    where
        A: Arithmetic + Sync,
        A::Number: Send + Sync,
    {
        count::tours(&self.demand, &arithmetic, workers)
    }

    /// Roughly what [`Problem::count`] would take with the arithmetic `A`. It is `None` where that
    /// gives its answer or its error at once.
    #[must_use]
    pub fn estimate_count<A: Arithmetic>(&self) -> Option<count::Estimate> {
        count::estimate::<A>(&self.demand)
    }

    /// Checks that `squares` is a tour that answers this problem.
    ///
    /// Time and memory are O(area). Where the iterator tells its length, they follow that instead,
    /// so a few squares cost little on any board.
    /// Where every square is blocked, the empty walk passes.
    ///
    /// # Errors
    ///
    /// The first [`Fault`].
    pub fn check(&self, squares: impl IntoIterator<Item = Square>) -> Result<(), Fault> {
        check(&self.demand, squares)
    }
}
