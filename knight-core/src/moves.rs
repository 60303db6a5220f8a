//! Move generation.

use core::iter::FusedIterator;
use core::ops::{Add, Mul};

use crate::{Board, Square};

/// A displacement on the board. Users cannot name it, so they cannot implement [`crate::Piece`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offset {
    pub(crate) dx: i32,
    pub(crate) dy: i32,
}

impl Offset {
    pub(crate) const fn new(dx: i32, dy: i32) -> Self {
        Self { dx, dy }
    }

    /// The move that takes this one back.
    pub(crate) const fn reversed(self) -> Self {
        Self::new(self.dx.wrapping_neg(), self.dy.wrapping_neg())
    }

    /// Whether `board` has room for this move somewhere.
    pub(crate) const fn fits(self, board: Board) -> bool {
        self.dx.unsigned_abs() < board.width() && self.dy.unsigned_abs() < board.height()
    }

    /// How far it goes along the axis on which it goes farther.
    pub(crate) fn length(self) -> u32 {
        self.dx.unsigned_abs().max(self.dy.unsigned_abs())
    }
}

impl Add for Offset {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.dx + other.dx, self.dy + other.dy)
    }
}

impl Mul<i32> for Offset {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self::new(self.dx * times, self.dy * times)
    }
}

/// The knight's moves, clockwise from the top.
pub(crate) const JUMPS: [Offset; 8] = [
    Offset::new(1, -2),
    Offset::new(2, -1),
    Offset::new(2, 1),
    Offset::new(1, 2),
    Offset::new(-1, 2),
    Offset::new(-2, 1),
    Offset::new(-2, -1),
    Offset::new(-1, -2),
];

/// Which of [`JUMPS`] stay on the board along one axis, a bit for each. The two indices are the
/// squares that lie behind the knight and ahead of it on that axis, counted up to 2.
const fn room_masks(vertical: bool) -> [[u8; 3]; 3] {
    let mut masks = [[0; 3]; 3];
    let mut case = 0;
    while case < 9 * 8 {
        let (behind, ahead, jump) = (case / 24, case / 8 % 3, case % 8);
        let delta = if vertical { JUMPS[jump].dy } else { JUMPS[jump].dx };
        if -(behind as i32) <= delta && delta <= ahead as i32 {
            masks[behind][ahead] |= 1 << jump;
        }
        case += 1;
    }
    masks
}

const COLUMN_MASKS: [[u8; 3]; 3] = room_masks(false);
const ROW_MASKS: [[u8; 3]; 3] = room_masks(true);

impl Square {
    /// Whether one knight move leads from this square to `other`.
    #[must_use]
    pub const fn attacks(self, other: Self) -> bool {
        matches!((self.x.abs_diff(other.x), self.y.abs_diff(other.y)), (1, 2) | (2, 1))
    }

    /// The square `dx` columns to the right and `dy` rows down, or `None` unless both it and this
    /// one are on `board`.
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::{Board, Square};
    ///
    /// let (board, from) = (Board::square(8)?, Square::new(1, 0));
    /// assert_eq!(from.step(-1, 3, board), Some(Square::new(0, 3)));
    /// assert_eq!(from.step(-2, 3, board), None);
    /// # Ok::<(), knight_core::Error>(())
    /// ```
    #[must_use]
    #[inline]
    pub const fn step(self, dx: i32, dy: i32, board: Board) -> Option<Self> {
        let to = self.shifted(Offset::new(dx, dy));
        if board.contains(self) && board.contains(to) { Some(to) } else { None }
    }

    /// The square `offset` away. A coordinate below 0 wraps, and so is on no board.
    #[inline]
    pub(crate) const fn shifted(self, offset: Offset) -> Self {
        Self::new(self.x.wrapping_add_signed(offset.dx), self.y.wrapping_add_signed(offset.dy))
    }
}

impl Board {
    /// The squares one knight move from `from`, clockwise from the top. A square off the board
    /// has none.
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::{Board, Square};
    ///
    /// // N . .
    /// // . . 1
    /// // . 2 .
    /// let moves: Vec<Square> = Board::square(3)?.moves(Square::new(0, 0)).collect();
    /// assert_eq!(moves, [Square::new(2, 1), Square::new(1, 2)]);
    /// # Ok::<(), knight_core::Error>(())
    /// ```
    #[inline]
    pub fn moves(self, from: Square) -> Moves {
        let mask = |masks: &[[u8; 3]; 3], at: u32, side: u32| {
            masks[at.min(2) as usize][(side - 1 - at).min(2) as usize]
        };
        let legal = if self.contains(from) {
            mask(&COLUMN_MASKS, from.x, self.width()) & mask(&ROW_MASKS, from.y, self.height())
        } else {
            0
        };
        Moves { from, legal }
    }
}

/// The iterator of [`Board::moves`]. It allocates nothing and knows its length.
#[derive(Clone, Debug)]
#[must_use]
pub struct Moves {
    from: Square,
    /// One bit for each of [`JUMPS`] that is still to come.
    legal: u8,
}

impl Iterator for Moves {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let &jump = JUMPS.get(self.legal.trailing_zeros() as usize)?;
        self.legal &= self.legal - 1;
        Some(self.from.shifted(jump))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.legal.count_ones() as usize;
        (left, Some(left))
    }

    /// Away from the edges every jump is legal, and the loop unrolls with no test.
    #[inline]
    fn fold<B, F: FnMut(B, Square) -> B>(self, mut folded: B, mut combine: F) -> B {
        if self.legal == u8::MAX {
            return JUMPS.iter().map(|&jump| self.from.shifted(jump)).fold(folded, combine);
        }
        for square in self {
            folded = combine(folded, square);
        }
        folded
    }
}

impl ExactSizeIterator for Moves {}
impl FusedIterator for Moves {}
