//! Lines of numbers that are all equally long.

use anyhow::{Context, Result, ensure};
use knight_core::Board;

use super::Rejection;
use super::rules::number;
use crate::input::Text;

pub struct Table {
    text: Text,
    columns: Option<usize>,
}

impl Table {
    pub fn new(text: Text) -> Self {
        Self { text, columns: None }
    }

    /// Adds the next line to `numbers`, and says whether there was one.
    pub fn append_line(&mut self, numbers: &mut Vec<i32>) -> Result<bool, Rejection> {
        let Some(line) = self.text.next_line()? else { return Ok(false) };
        let before = numbers.len();
        while let Some(word) = self.text.word_on(line)? {
            push(numbers, number(&word)?)?;
        }
        let found = numbers.len() - before;
        let expected = *self.columns.get_or_insert(found);
        if found != expected {
            let hint = if expected == 1 { "; leave out any line that gives the size" } else { "" };
            let why = format!(
                "line {line}: its count of numbers is {found}, but the first line's is {expected}{hint}"
            );
            return Err(Rejection::Presentation(why));
        }
        Ok(true)
    }
}

/// Adds one square's worth to a list whose length an answer decides.
#[inline]
pub fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    let limit = Board::MAX_STORED_AREA;
    ensure!((list.len() as u64) < limit, "the tour is past the limit of {limit} squares");
    list.try_reserve(1).context("the tour does not fit in memory")?;
    list.push(item);
    Ok(())
}
