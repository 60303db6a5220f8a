//! Pairs of squares, two to a line: `1 1 8 8`, `(1,1) -> (8,8)` or `a1 h8`.

use std::io::Read;

pub use crate::listing::End;
use crate::listing::{Header, Listing};
use crate::report::{ReadError, Unused, refuse};
use crate::text::{Lines, Patience};

const FORM: &str = "a query is two squares, such as `1 1 8 8` or `a1 h8`";

/// What a line holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The start and the goal.
    Query([End; 2]),
    /// Nothing to answer: it is blank, a title, a header or the count.
    Other,
}

/// Reads a line at a time, so that a query can be answered before the next one is sent.
pub struct Queries<'a> {
    lines: Lines<'a>,
    listing: Listing,
    patience: Patience,
}

impl<'a> Queries<'a> {
    /// Nothing is read yet.
    pub fn new(source: impl Read + 'a) -> Self {
        Self { lines: Lines::new(source), listing: Listing::new(2), patience: Patience::default() }
    }

    /// What the next line holds, or `None` at the end.
    ///
    /// # Errors
    ///
    /// If the line is not understood, or the number of queries is not their count.
    #[inline]
    pub fn next_line(&mut self) -> Result<Option<Entry>, ReadError> {
        if self.listing.header.as_ref().is_none_or(Header::is_plain)
            && let Some(([x1, y1, x2, y2], length)) = four_numbers(self.lines.peek()?)
        {
            self.listing.admit(self.lines.number(), 1)?;
            self.lines.pass(length, 1);
            return Ok(Some(Entry::Query([End::Numbers(x1, y1), End::Numbers(x2, y2)])));
        }
        self.any_line()
    }

    fn any_line(&mut self) -> Result<Option<Entry>, ReadError> {
        let Some(line) = self.lines.next_line()? else {
            return self.listing.finish().map(|()| None);
        };
        if line.is_cut {
            refuse!(line.number => "it is too long; {FORM}");
        }
        self.patience.spend(line.number, &line.text, self.listing.entries)?;
        match *self.listing.read(line.number, &line.text)? {
            [] => Ok(Some(Entry::Other)),
            [from, to] => Ok(Some(Entry::Query([from, to]))),
            [_] => refuse!(line.number => "one square stands alone; {FORM}"),
            _ => refuse!(line.number => "too many squares; {FORM}"),
        }
    }

    /// The number of the line that was last read.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.lines.number() - 1
    }

    /// Whether the next line has to be waited for.
    #[must_use]
    pub fn is_drained(&self) -> bool {
        self.lines.is_drained()
    }

    /// The titles and comments that were passed over.
    #[must_use]
    pub fn unused(&self) -> &[Unused] {
        &self.listing.unused
    }
}

/// The fast way through most lines: if the first line of `text` is four plain numbers with one
/// space, tab or comma between them, it gives the numbers and the line's length with its end.
#[inline]
fn four_numbers(text: &[u8]) -> Option<([i64; 4], usize)> {
    /// Eighteen digits cannot overflow.
    const MAX_DIGITS: usize = 18;
    let (mut numbers, mut at) = ([0_i64; 4], 0);
    for (place, number) in numbers.iter_mut().enumerate() {
        let start = at;
        while let digit @ 0..=9 = text.get(at)?.wrapping_sub(b'0') {
            *number = number.wrapping_mul(10).wrapping_add(digit.into());
            at += 1;
        }
        let ends_well = matches!((place, text[at]), (0..3, b' ' | b'\t' | b',') | (3, b'\n'));
        if !ends_well || !(1..=MAX_DIGITS).contains(&(at - start)) {
            return None;
        }
        at += 1;
    }
    Some((numbers, at))
}
