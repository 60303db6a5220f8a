//! One entry of a grid or a list, packed into the four bytes that a plain number needs.
//!
//! ```text
//! i32::MIN  +1     +2    +3 ...     -MAX_NUMBER        0        MAX_NUMBER
//!    HOLE   BLANK  NULL  letters       |─────────── numbers ───────────|
//! ```

use crate::reading::token::MAX_NUMBER;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(i32);

impl Cell {
    /// `#`.
    pub const HOLE: Self = Self(i32::MIN);
    /// Any other square without a number.
    pub const BLANK: Self = Self(i32::MIN + 1);
    /// JSON's `null`: a hole where `knight tour` wrote it, and else a blank.
    pub const NULL: Self = Self(i32::MIN + 2);

    #[inline]
    pub const fn of_number(number: i32) -> Self {
        Self(number)
    }

    /// The label of a row or a column, with `a` as 1.
    pub const fn of_letter(letter: u32) -> Self {
        Self(Self::NULL.0 + letter as i32)
    }

    #[inline]
    pub fn number(self) -> Option<i32> {
        (self.0 >= -MAX_NUMBER).then_some(self.0)
    }

    /// Its number, or 0 if that is negative or it has none.
    #[inline]
    pub fn positive(self) -> u32 {
        self.0.max(0) as u32
    }

    pub fn letter(self) -> Option<i32> {
        (Self::NULL.0 < self.0 && self.0 < -MAX_NUMBER).then(|| self.0 - Self::NULL.0)
    }

    /// Whether it is neither a number nor a letter.
    #[inline]
    pub fn is_mark(self) -> bool {
        self.0 <= Self::NULL.0
    }
}

/// Whether any of `cells` is `wanted`. With no early exit it becomes vector instructions, which
/// matters on a large plain tour, where the answer is no.
pub fn any(cells: &[Cell], wanted: impl Fn(Cell) -> bool) -> bool {
    cells.iter().fold(false, |found, &cell| found | wanted(cell))
}
