//! The two ways to write a square. Here 1 becomes the library's 0.
//!
//! ```text
//!       1    2    3
//!  1   1,1  2,1  3,1        2   a2  b2  c2
//!  2   1,2  2,2  3,2        1   a1  b1  c1
//!                               a   b   c
//! ```

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow};
use knight_core::{Board, Square};

use super::coordinate;

/// How squares are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Notation {
    /// Column and row, with 1,1 at the top left
    #[default]
    Xy,
    /// File and rank, with a1 at the bottom left, and aa after z
    Chess,
}

impl Notation {
    /// The name of `square`. One below the board has no rank, so it is named by numbers.
    pub fn place(self, board: Board, square: Square) -> Place {
        match (self, (board.height() - 1).checked_sub(square.y)) {
            (Self::Chess, Some(rank)) => Place::Chess { file: square.x, rank },
            _ => Place::Xy(square),
        }
    }

    /// The name of column `x`, which counts from 0.
    pub fn column(self, x: u32) -> String {
        match self {
            Self::Xy => (u64::from(x) + 1).to_string(),
            Self::Chess => {
                // Like base 26, but with no digit for zero: a is 1, z is 26 and aa is 27.
                let before = (x / LETTERS).checked_sub(1).map(|x| self.column(x));
                format!("{}{}", before.unwrap_or_default(), char::from(b'a' + (x % LETTERS) as u8))
            }
        }
    }

    /// The number that names row `y` of `board`.
    pub fn row(self, board: Board, y: u32) -> u32 {
        match self {
            Self::Xy => y + 1,
            Self::Chess => board.height() - y,
        }
    }
}

const LETTERS: u32 = 26;

/// A square as a person writes it. Ranks count from the bottom, so it takes a board to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// `X,Y`.
    Xy(Square),
    /// Such as `e2`. Both fields count from 0.
    Chess { file: u32, rank: u32 },
}

impl Place {
    /// Reads letters of either case and then digits, with nothing around them.
    pub fn chess(text: &[u8]) -> Option<Self> {
        let (letters, digits) = text.split_at(text.iter().position(u8::is_ascii_digit)?);
        let from_zero = |text: &[u8], base: u32, value: fn(char) -> Option<u32>| {
            let number = text.iter().try_fold(0_u32, |number, &byte| {
                number.checked_mul(base)?.checked_add(value(byte.into())?)
            })?;
            (1..=Board::MAX_SIDE).contains(&number).then(|| number - 1)
        };
        // In base 36, a is 10.
        let file = from_zero(letters, LETTERS, |letter| Some(letter.to_digit(36)? - 9))?;
        Some(Self::Chess { file, rank: from_zero(digits, 10, |digit| digit.to_digit(10))? })
    }

    /// How it is written.
    pub fn notation(self) -> Notation {
        match self {
            Self::Xy(_) => Notation::Xy,
            Self::Chess { .. } => Notation::Chess,
        }
    }

    /// The square, if it is on `board`. The error blames the argument `name`.
    pub fn on(self, board: Board, name: &str) -> Result<Square> {
        self.square(board).with_context(|| format!("{name} {self} is off the {board} board"))
    }

    /// The square, if it is on `board`.
    pub fn square(self, board: Board) -> Option<Square> {
        let square = match self {
            Self::Xy(square) => square,
            Self::Chess { file, rank } => {
                Square::new(file, (board.height() - 1).checked_sub(rank)?)
            }
        };
        board.contains(square).then_some(square)
    }
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once(',') {
            Some((x, y)) => {
                let from_zero = |text| match coordinate(text) {
                    Ok(from_one) => Ok(from_one - 1),
                    Err(cause) => Err(anyhow!("{cause}: the top left square is 1,1")),
                };
                Ok(Self::Xy(Square::new(from_zero(x)?, from_zero(y)?)))
            }
            None => Self::chess(text.trim().as_bytes())
                .context("a square is X,Y, such as 3,1, or a chess square, such as e2"),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from_one = |index: u32| u64::from(index) + 1;
        match *self {
            Self::Xy(square) => write!(f, "{},{}", from_one(square.x), from_one(square.y)),
            Self::Chess { file, rank } => {
                write!(f, "{}{}", Notation::Chess.column(file), from_one(rank))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn files_run_through_all_words_of_one_letter_then_two_then_three() {
        let words = (1..=3).flat_map(|len| (0..len).map(|_| 'a'..='z').multi_cartesian_product());
        for (file, word) in (0..).zip(words.map(String::from_iter)) {
            let place = Place::Chess { file, rank: 11 };
            assert_eq!(place.to_string(), format!("{word}12"));
            assert_eq!(format!("{word}12").parse::<Place>().unwrap(), place);
            assert_eq!(format!(" {}12 ", word.to_uppercase()).parse::<Place>().unwrap(), place);
        }
    }

    #[test]
    fn a1_is_at_the_bottom_left_of_any_board() {
        let board = Board::square(Board::MAX_SIDE).unwrap();
        let last = Board::MAX_SIDE - 1;
        for (name, square) in [("a1", (0, last)), ("cfdgsxl1000000000", (last, 0))] {
            let square = Square::new(square.0, square.1);
            assert_eq!(name.parse::<Place>().unwrap().square(board), Some(square));
            assert_eq!(Notation::Chess.place(board, square).to_string(), name);
        }
    }

    #[test]
    fn other_text_is_no_square() {
        let past_the_limit = ["cfdgsxm1", "a1000000001", "zzzzzzzzzzzzzzz1", "a99999999999"];
        let malformed = ["", "e", "2", "e0", "2e", "e2e4", "e-2", "e+2", "e 2", "é2", "e,2"];
        for text in past_the_limit.into_iter().chain(malformed) {
            assert!(text.parse::<Place>().is_err(), "{text}");
        }
    }
}
