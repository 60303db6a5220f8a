//! The ways to write a square. Here 1 becomes the library's 0.
//!
//! ```text
//!       1    2    3              0    1    2
//!  1   1,1  2,1  3,1        0   0,0  1,0  2,0        2   a2  b2  c2
//!  2   1,2  2,2  3,2        1   0,1  1,1  2,1        1   a1  b1  c1
//!                                                        a   b   c
//! ```

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow};
use knight_core::{Board, Chess, Square};
use knight_read::queries::End;

use super::coordinate;

/// How squares are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Notation {
    /// Column and row, with 1,1 at the top left
    #[default]
    Xy,
    /// What `--count-from 0` makes of [`Notation::Xy`].
    #[value(skip)]
    XyFromZero,
    /// File and rank, with a1 at the bottom left, and aa after z
    Chess,
}

impl Notation {
    /// The number of the first column and row.
    pub fn first(self) -> u32 {
        (self != Self::XyFromZero).into()
    }

    /// The name of `square`. One off the board is named by numbers.
    pub fn place(self, board: Board, square: Square) -> Written {
        let number = |index: u32| i64::from(index) + i64::from(self.first());
        match (self, Chess::of(board, square)) {
            (Self::Chess, Some(name)) => Written::Chess(name),
            _ => Written::Numbers(number(square.x), number(square.y)),
        }
    }

    /// The name of column `x`, which counts from 0.
    pub fn column(self, x: u32) -> String {
        match self {
            Self::Chess => {
                let square = Chess { file: x, rank: 0 }.to_string();
                square.trim_end_matches(char::is_numeric).to_owned()
            }
            _ => (u64::from(x) + u64::from(self.first())).to_string(),
        }
    }

    /// The number that names row `y` of `board`.
    pub fn row(self, board: Board, y: u32) -> u32 {
        if self == Self::Chess { board.height() - y } else { y + self.first() }
    }
}

/// A square as it is written, before the board and `--count-from` say which one it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    /// `X,Y`.
    Numbers(i64, i64),
    /// Such as `e2`.
    Chess(Chess),
}

impl Written {
    /// The greatest size of a coordinate, which only the plane reaches.
    pub const MAX: u64 = 1_000_000_000_000_000_000;

    /// The square, if it is on `board`, whose columns and rows count from `first`.
    #[inline]
    pub fn square(self, board: Board, first: u64) -> Option<Square> {
        let index = |number: i64| u32::try_from(number.checked_sub_unsigned(first)?).ok();
        match self {
            Self::Numbers(x, y) => {
                Some(Square::new(index(x)?, index(y)?)).filter(|&square| board.contains(square))
            }
            Self::Chess(name) => name.on(board),
        }
    }
}

impl From<End> for Written {
    fn from(end: End) -> Self {
        match end {
            End::Numbers(x, y) => Self::Numbers(x, y),
            End::Chess(name) => Self::Chess(name),
        }
    }
}

impl FromStr for Written {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| {
            let number = text.trim().parse().ok().filter(|n: &i64| n.unsigned_abs() <= Self::MAX);
            number.with_context(|| format!("'{text}' is not a whole number of size up to 10^18"))
        };
        match text.split_once(',') {
            Some((x, y)) => Ok(Self::Numbers(number(x)?, number(y)?)),
            None => Chess::parse(text.trim()).map(Self::Chess).context(FORMS),
        }
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbers(x, y) => write!(f, "{x},{y}"),
            Self::Chess(name) => name.fmt(f),
        }
    }
}

/// The value of `--to`.
#[derive(Clone)]
pub enum Goal {
    Square(Written),
    /// The symbol that a map has on that square, such as `G`.
    Mark(String),
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // A symbol outside ASCII, such as a flag, may take several characters.
        let is_symbol = text.len() == 1 || !(text.is_ascii() || text.contains(','));
        match text.parse() {
            Err(_) if is_symbol => Ok(Self::Mark(text.to_owned())),
            square => square.map(Self::Square),
        }
    }
}

const FORMS: &str = "a square is X,Y, such as 3,1, or a chess square, such as e2";

/// A square for the commands that always count from 1. Ranks count from the bottom, so it takes a
/// board to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// `X,Y`.
    Xy(Square),
    /// Such as `e2`.
    Chess(Chess),
}

impl Place {
    /// The square, if it is on `board`. The error blames the argument `name`.
    pub fn on(self, board: Board, name: &str) -> Result<Square> {
        self.square(board).with_context(|| format!("{name} {self} is off the {board} board"))
    }

    /// The square, if it is on `board`.
    pub fn square(self, board: Board) -> Option<Square> {
        self.written().square(board, 1)
    }

    fn written(self) -> Written {
        match self {
            Self::Xy(Square { x, y }) => Written::Numbers(i64::from(x) + 1, i64::from(y) + 1),
            Self::Chess(name) => Written::Chess(name),
        }
    }
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let from_zero = |text| match coordinate(text) {
            Ok(from_one) => Ok(from_one - 1),
            Err(cause) => Err(anyhow!("{cause}: the top left square is 1,1")),
        };
        match text.split_once(',') {
            Some((x, y)) => Ok(Self::Xy(Square::new(from_zero(x)?, from_zero(y)?))),
            None => Chess::parse(text.trim()).map(Self::Chess).context(FORMS),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written().fmt(f)
    }
}
