//! One description of any distance problem, and the choice of the method that answers it.

use super::formula::on_board;
use super::window::WindowMap;
use super::{DistanceMap, DistanceRows, PathCounts, path, path_counts, walks};
use crate::count::{Arithmetic, F64};
use crate::moves::JUMPS;
use crate::{Board, Error, Leaper, Square};

/// Distances, shortest paths and counts of paths: from the nearest of several sources, around
/// blocked squares, for any leaper.
///
/// A knight with nothing in its way is answered by formula, on a board of any size. Anything else
/// is a breadth-first search. Every answer fails with [`Error::OffBoard`] if a square is, with
/// [`Error::Blocked`] if a source is, and with [`Error::TooLarge`] if it would have to store more
/// than [`Board::MAX_STORED_AREA`] squares. A count also fails with [`Error::Overflow`] if it does
/// not fit its [arithmetic](crate::count), and past the [limit on work](crate::count::MAX_WORK).
///
/// # Examples
///
/// ```
/// use knight_core::distance::Distances;
/// use knight_core::{Board, Leaper, Square};
///
/// // 0 . . . . . .
/// // . . . # . . .     A camel, the (1, 3) leaper, goes around the blocked square.
/// // . . . . 2 . .
/// // . 1 . . . . .
/// let (sources, blocked) = ([Square::new(0, 0)], [Square::new(3, 1)]);
/// let camel = Leaper::new(1, 3).unwrap();
/// let distances = Distances::new(Board::new(7, 4)?, &sources).blocked(&blocked).piece(camel);
/// assert_eq!(distances.to(Square::new(4, 2))?, Some(2));
/// assert_eq!(distances.to(Square::new(1, 0))?, None);
/// assert_eq!(distances.map()?.get(Square::new(1, 3)), Some(1));
/// # Ok::<(), knight_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Distances<'a> {
    pub(super) board: Board,
    pub(super) sources: &'a [Square],
    pub(super) blocked: &'a [Square],
    pub(super) piece: Leaper,
}

#[allow(clippy::needless_pass_by_value)] // An arithmetic is a small value, such as `U64`.
impl<'a> Distances<'a> {
    /// A knight's distances from `sources`, with nothing in its way. No work is done yet.
    pub const fn new(board: Board, sources: &'a [Square]) -> Self {
        Self { board, sources, blocked: &[], piece: Leaper::KNIGHT }
    }

    /// The piece may leap over these squares, but not land on them.
    ///
    /// They replace those of an earlier call, whereas
    /// [`Problem::blocked`](crate::tour::Problem::blocked) adds to them.
    pub const fn blocked(self, blocked: &'a [Square]) -> Self {
        Self { blocked, ..self }
    }

    /// Another piece in place of the knight.
    pub const fn piece(self, piece: Leaper) -> Self {
        Self { piece, ..self }
    }

    /// The distance to `square`, or `None` if it is blocked or out of reach.
    ///
    /// A search stops on arrival, and stores only the part of the board around `square`. So a
    /// near square is quick to find on a board of any size.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    pub fn to(self, square: Square) -> Result<Option<u32>, Error> {
        Ok(if self.has_formula() {
            self.nearest_source(square)?.map(|(distance, _)| distance)
        } else {
            WindowMap::holding_paths(self, square)?.and_then(|window| window.get(square))
        })
    }

    /// A shortest path from a source to `square`, with both its ends. It costs what
    /// [`Distances::to`] does, and O(1) for each square taken.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    pub fn path_to(self, square: Square) -> Result<Option<impl Iterator<Item = Square>>, Error> {
        let (mut lazy, mut stored) = (None, None);
        if !self.has_formula() {
            stored =
                WindowMap::holding_paths(self, square)?.and_then(|window| window.path_to(square));
        } else if let Some((_, source)) = self.nearest_source(square)? {
            lazy = path(self.board, source, square)?;
        }
        let is_joined = lazy.is_some() || stored.is_some();
        Ok(is_joined.then(|| lazy.into_iter().flatten().chain(stored.into_iter().flatten())))
    }

    /// The distance to every square. O(area).
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    pub fn map(self) -> Result<DistanceMap, Error> {
        let mut map = DistanceMap::unfilled(self.board);
        self.refill(&mut map)?;
        Ok(map)
    }

    /// [`Distances::map`] in the memory of an earlier map, of any board.
    ///
    /// # Errors
    ///
    /// See [`Distances`]. The map is then unchanged.
    pub fn refill(self, map: &mut DistanceMap) -> Result<(), Error> {
        match *self.sources {
            [source] if self.has_formula() => map.fill_by_formula(self.board, source),
            _ => self.search_into(map, None),
        }
    }

    /// The distance to every square, a row at a time. Where the formula answers, no map is stored,
    /// and the board may have any size.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    pub fn rows(self) -> Result<DistanceRows, Error> {
        DistanceRows::new(self)
    }

    /// The number of shortest paths to `square` from the nearest sources, which is 0 where there
    /// is none. It looks only at the part of the board that they can cross.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::count::U64;
    /// use knight_core::distance::Distances;
    /// use knight_core::{Board, Square};
    ///
    /// let (board, sources) = (Board::square(8)?, [Square::new(0, 0)]);
    /// assert_eq!(Distances::new(board, &sources).count_paths_to(Square::new(7, 7), U64)?, 108);
    /// # Ok::<(), knight_core::Error>(())
    /// ```
    pub fn count_paths_to<A: Arithmetic>(
        self,
        square: Square,
        arithmetic: A,
    ) -> Result<A::Number, Error> {
        path_counts::to_one_square(self, square, &arithmetic)
    }

    /// The number of shortest paths to every square. O(area) additions.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    pub fn path_counts<A: Arithmetic>(self, arithmetic: A) -> Result<PathCounts<A::Number>, Error> {
        path_counts::to_every_square(self, &arithmetic)
    }

    /// The number of walks of exactly `moves` moves, from any source to anywhere. A walk may come
    /// back to a square, and a source that is listed twice counts once.
    ///
    /// With n free squares in reach it takes O(n × `moves`) or O(n³ log `moves`), whichever is
    /// less. So on a small board `moves` may be any `u64`, with a modulus. The squares between
    /// the sources count as in reach, so count sources that are far apart one at a time.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::count::{Modulo, U64};
    /// use knight_core::distance::Distances;
    /// use knight_core::{Board, Error, Square};
    ///
    /// // On 3 × 3 there are always two moves.
    /// let sources = [Square::new(0, 0)];
    /// let corner = Distances::new(Board::square(3)?, &sources);
    /// assert_eq!(corner.count_walks(10, U64), Ok(1024));
    /// assert_eq!(corner.count_walks(64, U64), Err(Error::Overflow));
    /// assert_eq!(corner.count_walks(10_u64.pow(18), Modulo::new(1000).unwrap()), Ok(376));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn count_walks<A: Arithmetic>(self, moves: u64, arithmetic: A) -> Result<A::Number, Error> {
        walks::count(self, None, moves, &arithmetic, None)
    }

    /// Those of [`Distances::count_walks`] that end on `square`.
    ///
    /// # Errors
    ///
    /// See [`Distances`].
    pub fn count_walks_to<A: Arithmetic>(
        self,
        square: Square,
        moves: u64,
        arithmetic: A,
    ) -> Result<A::Number, Error> {
        walks::count(self, Some(square), moves, &arithmetic, None)
    }

    /// The chance that a piece on a random source makes `moves` random leaps, and never lands off
    /// the board or on a blocked square. It costs what [`Distances::count_walks`] does.
    ///
    /// # Errors
    ///
    /// See [`Distances`]. It never overflows.
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::distance::Distances;
    /// use knight_core::{Board, Square};
    ///
    /// let chance = Distances::new(Board::square(3)?, &[Square::new(0, 0)]).chance_to_stay(2)?;
    /// assert_eq!(chance, 0.25 * 0.25);
    /// # Ok::<(), knight_core::Error>(())
    /// ```
    pub fn chance_to_stay(self, moves: u64) -> Result<f64, Error> {
        let one_in = |count: usize| 1.0 / f64::from(count.max(1) as u32);
        let share = one_in(self.piece.offsets().count());
        let from_all = walks::count(self, None, moves, &F64, Some(share))?;
        Ok(from_all * one_in(walks::distinct(self.sources.to_vec()).len()))
    }

    pub(super) fn has_formula(self) -> bool {
        self.piece == Leaper::KNIGHT && self.blocked.is_empty()
    }

    /// The distance to `square` by formula, and the least of the sources that are so near.
    fn nearest_source(self, square: Square) -> Result<Option<(u32, Square)>, Error> {
        self.board.require(square)?;
        self.require_squares()?;
        let reaching = |&from: &Square| Some((on_board(self.board, from, square)?, from));
        Ok(self.sources.iter().filter_map(reaching).min())
    }

    /// Finds the faults that a search of the whole board would.
    pub(super) fn require_squares(self) -> Result<(), Error> {
        self.sources.iter().try_for_each(|&source| self.board.require(source))?;
        if self.blocked.is_empty() {
            return Ok(());
        }
        let (mut sources, mut verdict) = (self.sources.to_vec(), Ok(()));
        sources.sort_unstable();
        for &square in self.blocked {
            self.board.require(square)?;
            if sources.binary_search(&square).is_ok() {
                verdict = Err(Error::Blocked(square));
            }
        }
        verdict
    }

    /// A map that holds no distance greater than that of `goal`.
    pub(super) fn search(self, goal: Square) -> Result<DistanceMap, Error> {
        let mut map = DistanceMap::unfilled(self.board);
        self.search_into(&mut map, Some(goal))?;
        Ok(map)
    }

    fn search_into(self, map: &mut DistanceMap, goal: Option<Square>) -> Result<(), Error> {
        // A piece with only four leaps has each of them twice.
        let mut jumps = JUMPS;
        for (jump, leap) in jumps.iter_mut().zip(self.piece.offsets().cycle()) {
            *jump = leap;
        }
        map.fill_by_search(self.board, jumps, self.sources, self.blocked, goal)
    }
}
