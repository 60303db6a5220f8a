//! Sizes, squares, pieces and ranges as the command line writes them.

mod place;

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use knight_core::{Board, Leaper};

pub use place::{Notation, Place};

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
    let is_dashed = !text.contains("..") && text.trim().rfind('-').is_some_and(|at| at > 0);
    ensure!(!is_dashed, "a range is written A..B, such as 4..10");
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let (first, last) = (count(first, most)?, count(last, most)?);
    ensure!(first <= last, "the range runs backwards");
    Ok(first..=last)
}

/// `A,B`, the two lengths of a leap.
pub fn piece(text: &str) -> Result<Leaper> {
    let (a, b) = text.split_once(',').context("a piece is A,B, such as 1,2 for the knight")?;
    let length = |text: &str| {
        let length = text.trim().parse().ok().filter(|&length| length <= Board::MAX_SIDE);
        length.with_context(|| {
            format!("'{text}' is not a whole number from 0 to {}", Board::MAX_SIDE)
        })
    };
    Leaper::new(length(a)?, length(b)?).context("a piece that leaps 0,0 never moves")
}
