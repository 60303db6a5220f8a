//! Rectangular boards and their squares.

use core::cmp::Ordering;
use core::fmt;

use crate::Error;

/// A square, counted from 0. Squares are ordered row by row, as a grid is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Square {
    /// The column, from the left.
    pub x: u32,
    /// The row, from the top.
    pub y: u32,
}

impl Square {
    /// The square in column `x` and row `y`.
    #[must_use]
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// Whether this square has the colour of (0, 0). Every knight move changes the colour.
    pub(crate) const fn is_even(self) -> bool {
        (self.x ^ self.y) & 1 == 0
    }

    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl From<(u32, u32)> for Square {
    /// The pair is (x, y): the column first.
    #[inline]
    fn from((x, y): (u32, u32)) -> Self {
        Self { x, y }
    }
}

impl Ord for Square {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Square {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The size of a rectangular board. It stores no squares, so a huge one costs nothing.
///
/// # Examples
///
/// ```
/// use knight_core::{Board, Square};
///
/// let board = Board::new(8, 3)?;
/// assert_eq!(board.area(), 24);
/// assert!(board.contains(Square::new(7, 2)));
/// assert!(!board.contains(Square::new(2, 7)));
/// # Ok::<(), knight_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: u32,
    height: u32,
}

impl Board {
    /// The longest side. Every area and step number then fits in 60 bits.
    pub const MAX_SIDE: u32 = 1_000_000_000;

    /// The largest area, 10,000 × 10,000, for work that stores a number for every square.
    pub const MAX_STORED_AREA: u64 = 100_000_000;

    /// A board of `width` columns and `height` rows.
    ///
    /// # Errors
    ///
    /// [`Error::BadSide`] unless both are from 1 to [`Board::MAX_SIDE`].
    pub const fn new(width: u32, height: u32) -> Result<Self, Error> {
        if width == 0 || width > Self::MAX_SIDE {
            Err(Error::BadSide(width))
        } else if height == 0 || height > Self::MAX_SIDE {
            Err(Error::BadSide(height))
        } else {
            Ok(Self { width, height })
        }
    }

    /// A board of `side` by `side` squares.
    ///
    /// # Errors
    ///
    /// As [`Board::new`].
    pub const fn square(side: u32) -> Result<Self, Error> {
        Self::new(side, side)
    }

    /// The number of columns.
    #[must_use]
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[must_use]
    pub const fn height(self) -> u32 {
        self.height
    }

    /// The number of squares.
    #[must_use]
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether `square` is on the board.
    #[must_use]
    pub const fn contains(self, square: Square) -> bool {
        square.x < self.width && square.y < self.height
    }

    /// Every square, row by row from the top.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Square::new(x, y)))
    }

    /// The place of `square` in a grid that is stored row by row. `None` if it is off the board,
    /// or if the place does not fit in a `usize`.
    #[must_use]
    #[inline]
    pub fn index_of(self, square: Square) -> Option<usize> {
        let index = u64::from(square.y) * u64::from(self.width) + u64::from(square.x);
        usize::try_from(index).ok().filter(|_| self.contains(square))
    }

    /// The square at `index` in a grid that is stored row by row, or `None` past its end.
    #[must_use]
    #[inline]
    pub fn square_at(self, index: usize) -> Option<Square> {
        let (index, width) = (index as u64, u64::from(self.width));
        (index < self.area()).then(|| Square::new((index % width) as u32, (index / width) as u32))
    }

    pub(crate) fn short_side(self) -> u32 {
        self.width.min(self.height)
    }

    pub(crate) fn long_side(self) -> u32 {
        self.width.max(self.height)
    }

    pub(crate) const fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub(crate) const fn is_corner(self, square: Square) -> bool {
        (square.x == 0 || square.x == self.width - 1)
            && (square.y == 0 || square.y == self.height - 1)
    }

    /// [`Board::index_of`] unchecked, for a square of a board that has passed [`Board::storable`].
    pub(crate) const fn index(self, square: Square) -> usize {
        square.y as usize * self.width as usize + square.x as usize
    }

    pub(crate) const fn require(self, square: Square) -> Result<(), Error> {
        if self.contains(square) { Ok(()) } else { Err(Error::OffBoard(square)) }
    }

    /// The area, if it is within `limit`. Call it before any allocation that grows with the board.
    pub(crate) const fn storable(self, limit: u64) -> Result<usize, Error> {
        let squares = self.area();
        if squares <= limit {
            Ok(squares as usize)
        } else {
            Err(Error::TooLarge { squares, limit })
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
