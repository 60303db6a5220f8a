//! Sizes, squares and ranges as the command line writes them. Here 1 becomes the library's 0.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use knight_core::{Board, Square};

/// A whole number from 1 to `most`.
pub fn count(text: &str, most: u64) -> Result<u64> {
    let number = text.trim().parse().ok().filter(|number| (1..=most).contains(number));
    number.with_context(|| format!("'{text}' is not a whole number from 1 to {most}"))
}

fn coordinate(text: &str) -> Result<u32> {
    Ok(count(text, Board::MAX_SIDE.into())? as u32)
}

/// `N` or `WxH`.
pub fn size(text: &str) -> Result<Board> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok(Board::new(coordinate(width)?, coordinate(height)?)?)
}

/// `A..B` with both ends included, or `A` alone.
pub fn range(text: &str, most: u64) -> Result<RangeInclusive<u64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let (first, last) = (count(first, most)?, count(last, most)?);
    ensure!(first <= last, "the range runs backwards");
    Ok(first..=last)
}

/// A square that reads and prints as `X,Y` from 1.
#[derive(Clone, Copy)]
pub struct Place(pub Square);

impl Place {
    /// The square, if it is on `board`. The error blames the argument `name`.
    pub fn on(self, board: Board, name: &str) -> Result<Square> {
        ensure!(board.contains(self.0), "{name} {self} is off the {board} board");
        Ok(self.0)
    }
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (x, y) = text.split_once(',').context("a square is X,Y, such as 3,1")?;
        Ok(Self(Square::new(coordinate(x)? - 1, coordinate(y)? - 1)))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0.x + 1, self.0.y + 1)
    }
}
