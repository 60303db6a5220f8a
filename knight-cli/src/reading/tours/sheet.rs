//! The cells of a whole text, in rows, with what stood between them.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use knight_core::{Board, Leaper};

use super::cell::Cell;
use crate::reading::Unreadable;

/// A row with this many cells may be a whole list: the smallest knight's tour has twelve squares.
pub const LONG_ROW: usize = 24;
/// The gap that prose makes. No tour goes on across it.
pub const PROSE: u32 = u32::MAX;

/// What the cells of a row are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entries {
    Numbers,
    /// Numbers, where words say that a row comes before its column.
    RowsFirst,
    /// A file and a rank, from 1, for each chess square.
    Squares,
    /// Only marks, so it may be a border.
    Marks,
}

/// Rows that follow each other and are alike, so that a plain tour of any length takes one or two.
/// The first row after prose, and each long row, has a band to itself.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub first_line: u64,
    pub last_line: u64,
    /// The index of its first cell.
    pub start: usize,
    pub width: usize,
    pub rows: usize,
    /// The blank lines, borders and outer brackets before each row, or [`PROSE`].
    pub gap: u32,
    pub entries: Entries,
    /// The index of the JSON object that it is in, among [`Sheet::objects`].
    pub object: Option<u32>,
}

impl Band {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.width * self.rows
    }

    /// The line of row `index`, given that the rows are evenly spaced.
    pub fn line_of(&self, index: usize) -> u64 {
        let between = (self.last_line - self.first_line) / (self.rows as u64 - 1).max(1);
        self.first_line + between * index as u64
    }
}

/// What a JSON object says about its tour.
#[derive(Clone, Copy, Debug, Default)]
pub struct Claims {
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub piece: Option<Leaper>,
    pub closed: Option<bool>,
    /// The index of the first cell of its `"grid"`.
    pub(super) grid_start: Option<usize>,
}

impl Claims {
    pub fn board(self) -> Option<Board> {
        Board::new(self.width?, self.height?).ok()
    }
}

#[derive(Default)]
pub struct Sheet {
    pub cells: Vec<Cell>,
    /// The columns of text that each cell takes, as far as they were kept.
    pub spans: Vec<Range<u32>>,
    pub bands: Vec<Band>,
    pub objects: Vec<Claims>,
    /// The lines that are prose, in whole or in part, in order.
    pub skipped: Vec<u64>,
    /// The line that could not be read, and why. Reading ended there.
    pub failure: Option<(u64, Unreadable)>,
    /// The line at which reading ended because the text goes round in circles.
    pub stopped: Option<u64>,
}

impl Sheet {
    /// Adds `row`, which is a band of one row.
    #[inline]
    pub fn add(&mut self, row: Band) {
        match self.bands.last_mut() {
            Some(band)
                if (band.width, band.gap, band.entries) == (row.width, row.gap, row.entries)
                    && row.width < LONG_ROW
                    && row.gap <= 1 =>
            {
                band.rows += 1;
                band.last_line = row.last_line;
            }
            _ => self.bands.push(row),
        }
    }

    /// The cells of `bands`, in order.
    pub fn cells_of(&self, bands: &[Band]) -> Cow<'_, [Cell]> {
        match bands {
            [] => Cow::Borrowed(&[]),
            [first, ..] if bands.iter().tuple_windows().all(|(a, b)| a.range().end == b.start) => {
                Cow::Borrowed(&self.cells[first.start..bands[bands.len() - 1].range().end])
            }
            _ => bands.iter().flat_map(|band| &self.cells[band.range()]).copied().collect(),
        }
    }

    /// Whether the last row stands in its band three times, as when a solver loops for ever. A list
    /// names a square at most twice, and only rows without steps repeat in a grid.
    pub fn goes_in_circles(&self) -> bool {
        let Some(band) = self.bands.last() else { return false };
        let mut rows = self.cells[band.range()].rchunks_exact(band.width);
        let Some(last) = rows.next() else { return false };
        let is_pair = last.len() == 2 && !last.iter().any(|cell| cell.is_mark());
        (is_pair || last.iter().any(|cell| cell.positive() > 0))
            && rows.filter(|row| row[0] == last[0] && *row == last).nth(1).is_some()
    }
}
