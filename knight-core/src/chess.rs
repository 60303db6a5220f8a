//! Squares as chess names them.
//!
//! ```text
//!  2   a2  b2  c2
//!  1   a1  b1  c1
//!      a   b   c  ...  z  aa  ab
//! ```

use core::fmt::{self, Write};

use crate::{Board, Square};

const LETTERS: u32 = 26;

/// A name such as `e2`. Ranks count from the bottom, so it takes a board to find its square.
///
/// # Examples
///
/// ```
/// use knight_core::{Board, Chess, Square};
///
/// let board = Board::square(8)?;
/// assert_eq!(Chess::square(board, "e2"), Some(Square::new(4, 6)));
/// assert_eq!(Chess::square(board, "e9"), None);
/// assert_eq!(Chess::of(board, Square::new(0, 0)).unwrap().to_string(), "a8");
/// # Ok::<(), knight_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chess {
    /// The column, with 0 for `a`.
    pub file: u32,
    /// The row from the bottom, with 0 for rank 1.
    pub rank: u32,
}

impl Chess {
    /// Reads letters of either case and then digits, with nothing around them.
    #[must_use]
    pub fn parse(name: impl AsRef<[u8]>) -> Option<Self> {
        let name = name.as_ref();
        let (letters, digits) = name.split_at(name.iter().position(u8::is_ascii_digit)?);
        let from_zero = |text: &[u8], base: u32, value: fn(char) -> Option<u32>| {
            let number = text.iter().try_fold(0_u32, |number, &byte| {
                number.checked_mul(base)?.checked_add(value(byte.into())?)
            })?;
            (1..=Board::MAX_SIDE).contains(&number).then(|| number - 1)
        };
        // In base 36, a is 10.
        let file = from_zero(letters, LETTERS, |letter| Some(letter.to_digit(36)? - 9))?;
        Some(Self { file, rank: from_zero(digits, 10, |digit| digit.to_digit(10))? })
    }

    /// The square of `board` that has this `name`, or `None` if none has.
    #[must_use]
    pub fn square(board: Board, name: impl AsRef<[u8]>) -> Option<Square> {
        Self::parse(name)?.on(board)
    }

    /// The name of `square`, or `None` if it is off `board`.
    #[must_use]
    pub fn of(board: Board, square: Square) -> Option<Self> {
        board.contains(square).then(|| Self { file: square.x, rank: board.height() - 1 - square.y })
    }

    /// The square of this name, or `None` if it is off `board`.
    #[must_use]
    pub fn on(self, board: Board) -> Option<Square> {
        let square = Square::new(self.file, (board.height() - 1).checked_sub(self.rank)?);
        board.contains(square).then_some(square)
    }
}

impl fmt::Display for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_file(f, self.file)?;
        write!(f, "{}", u64::from(self.rank) + 1)
    }
}

/// Like base 26, but with no digit for zero: a is 1, z is 26 and aa is 27.
fn write_file(f: &mut fmt::Formatter<'_>, file: u32) -> fmt::Result {
    if let Some(before) = (file / LETTERS).checked_sub(1) {
        write_file(f, before)?;
    }
    f.write_char(char::from(b'a' + (file % LETTERS) as u8))
}
