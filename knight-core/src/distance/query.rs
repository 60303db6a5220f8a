//! One description of any distance problem, and its whole map.

use super::map::{DistanceMap, require_squares};
use crate::{Board, Error, Leaper, Piece, Square};

/// Distances, shortest paths and counts of paths: from the nearest of several sources, around
/// blocked squares, for any [`Piece`].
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
pub struct Distances<'a, P = Leaper> {
    pub(super) board: Board,
    pub(super) sources: &'a [Square],
    pub(super) blocked: &'a [Square],
    pub(super) piece: P,
}

impl<'a> Distances<'a> {
    /// A knight's distances from `sources`, with nothing in its way. No work is done yet.
    pub const fn new(board: Board, sources: &'a [Square]) -> Self {
        Self { board, sources, blocked: &[], piece: Leaper::KNIGHT }
    }
}

impl<'a, P: Piece> Distances<'a, P> {
    /// The piece may leap over these squares, but not land on them.
    ///
    /// They replace those of an earlier call, whereas
    /// [`Problem::blocked`](crate::tour::Problem::blocked) adds to them.
    pub const fn blocked(self, blocked: &'a [Square]) -> Self {
        Self { blocked, ..self }
    }

    /// Another piece in place of the knight: a [`Leaper`], or a reference to a
    /// [`MoveSet`](crate::MoveSet). Every path then runs from a source, in the moves' direction.
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::distance::Distances;
    /// use knight_core::{Board, MoveSet, Square};
    ///
    /// let (board, top, bottom) = (Board::square(5)?, Square::new(2, 0), Square::new(2, 4));
    /// let upward = MoveSet::new([(-1, -2), (1, -2)]);
    /// assert_eq!(Distances::new(board, &[bottom]).piece(&upward).to(top)?, Some(2));
    /// assert_eq!(Distances::new(board, &[top]).piece(&upward).to(bottom)?, None);
    /// # Ok::<(), knight_core::Error>(())
    /// ```
    pub const fn piece<Q: Piece>(self, piece: Q) -> Distances<'a, Q> {
        Distances { board: self.board, sources: self.sources, blocked: self.blocked, piece }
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

    pub(super) fn has_formula(self) -> bool {
        self.is_knight() && self.blocked.is_empty()
    }

    fn is_knight(self) -> bool {
        self.piece.as_leaper() == Some(Leaper::KNIGHT)
    }

    pub(super) fn require_squares(self) -> Result<(), Error> {
        require_squares(self.board, self.sources, self.blocked)
    }

    /// A map that holds no distance greater than that of `goal`.
    pub(super) fn search(self, goal: Square) -> Result<DistanceMap, Error> {
        let mut map = DistanceMap::unfilled(self.board);
        self.search_into(&mut map, Some(goal))?;
        Ok(map)
    }

    fn search_into(self, map: &mut DistanceMap, goal: Option<Square>) -> Result<(), Error> {
        let moves_back = (!self.is_knight()).then(|| self.piece.offsets_back().collect());
        map.fill_by_search(self.board, moves_back, self.sources, self.blocked, goal)
    }
}
