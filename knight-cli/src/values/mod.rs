//! Sizes, squares, pieces and ranges as the command line writes them.

mod piece;
mod place;

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use knight_core::Board;

pub use piece::PieceArgs;
pub use place::{Goal, Notation, Place, Written};

/// A whole number from 1 to `most`.
pub fn count(text: &str, most: u64) -> Result<u64> {
    number(text, 1, most)
}

/// A whole number from `least` to `most`.
pub fn number(text: &str, least: u64, most: u64) -> Result<u64> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.with_context(|| format!("'{text}' is not a whole number from {least} to {most}"))
}

fn coordinate(text: &str) -> Result<u32> {
    Ok(count(text, Board::MAX_SIDE.into())? as u32)
}

/// `N` or `WxH`.
pub fn size(text: &str) -> Result<Board> {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let (width, height) = text.split_once(TIMES).unwrap_or((text, text));
    let is_solid = height.contains(TIMES) && text.split(TIMES).all(|side| coordinate(side).is_ok());
    ensure!(!is_solid, "boards are flat: a size is N or WxH, with no third side");
    Ok(Board::new(coordinate(width)?, coordinate(height)?)?)
}

/// A board, or the plane that has no edges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Board(Board),
    Plane,
}

impl Size {
    pub fn parse(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("plane") {
            Ok(Self::Plane)
        } else {
            size(text).map(Self::Board)
        }
    }
}

/// `A..B` with both ends included, or `A` alone.
pub fn range(text: &str, most: u64) -> Result<RangeInclusive<u64>> {
    range_from(text, 1, most)
}

/// [`range`] of the numbers from `least` on.
pub fn range_from(text: &str, least: u64, most: u64) -> Result<RangeInclusive<u64>> {
    let is_dashed = !text.contains("..") && text.trim().rfind('-').is_some_and(|at| at > 0);
    ensure!(!is_dashed, "a range is written A..B, such as 4..10");
    let (start, end) = text.split_once("..").unwrap_or((text, text));
    let (start, end) = (number(start, least, most)?, number(end, least, most)?);
    ensure!(start <= end, "the range runs backwards");
    Ok(start..=end)
}
