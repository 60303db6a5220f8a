//! Finds the tours in a text.
//!
//! | Step | Files | Gives |
//! | --- | --- | --- |
//! | 1 | `scan`, with `plain`, `prose`, `words`, `rows`, `columns`, `json` and `limits` | a `sheet` of cells in rows, without titles and borders |
//! | 2 | `passage` | the rows of each tour, and any `remark` beside it |
//! | 3 | `shape` | whether they are a grid or a list |
//! | 4 | `grid`, with `labels` and `ragged`, or `list` | the typed tour |

mod cell;
mod columns;
mod grid;
mod json;
mod labels;
mod limits;
mod list;
mod passage;
mod plain;
mod prose;
mod ragged;
mod remark;
mod rows;
mod scan;
mod shape;
mod sheet;
mod words;
mod written;

use std::ops::Range;

use knight_core::{Board, Leaper, Square};

pub use grid::StepGrid;
pub use list::{Coordinates, MoveList};
use remark::Remark;
pub use sheet::Claims;
use sheet::{PROSE, Sheet};
pub use written::{Body, WrittenTour};

use super::{Lines, Unreadable};

/// What rows of numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// Each square's step
    Grid,
    /// The squares in order, each as its column and then its row
    Moves,
    /// The squares in order, each as its row and then its column
    RowsFirst,
}

/// What is known of a tour before it is read.
#[derive(Clone, Copy)]
pub struct Hints<'a> {
    pub board: Option<Board>,
    /// Squares of `board`, in order.
    pub blocked: &'a [Square],
    pub piece: Leaper,
    pub layout: Option<Layout>,
    /// What the steps of a grid or the coordinates of a list count from.
    pub first_number: Option<u32>,
    /// How many lines at the top to pass over.
    pub skip: u64,
    /// Whether only the two plain formats are read.
    pub strict: bool,
}

/// A text, cut into its tours.
pub struct Page {
    sheet: Sheet,
    /// The bands of each tour, and the remarks beside it.
    tours: Vec<(Range<usize>, Vec<Remark>)>,
}

impl Page {
    pub fn read(mut lines: Lines, hints: &Hints) -> Self {
        let mut passed = 0;
        while passed < hints.skip && matches!(lines.read(), Ok(Some(_))) {
            passed += 1;
        }
        let mut page = Self { sheet: scan::scan(&mut lines, hints.strict), tours: Vec::new() };
        page.sheet.skipped.extend(1..=passed);
        if !hints.strict {
            let ornaments = passage::drop_ornaments(&mut page.sheet.bands);
            page.sheet.skipped.extend(ornaments);
            page.find_tours(hints);
        } else if !page.sheet.bands.is_empty() {
            page.tours.push((0..page.sheet.bands.len(), Vec::new()));
        }
        // The rows just above a line that cannot be read are the start of the same tour.
        if let (Some((line, _)), Some((bands, _))) = (&page.sheet.failure, page.tours.last())
            && (hints.strict || page.sheet.bands[bands.end - 1].last_line + 3 >= *line)
        {
            page.tours.pop();
        }
        page.sheet.skipped.sort_unstable();
        page.sheet.skipped.dedup();
        page
    }

    fn find_tours(&mut self, hints: &Hints) {
        let sheet = &mut self.sheet;
        let passages = passage::passages(sheet, hints);
        let mut remarks = Vec::new();
        for bands in passages.iter().cloned() {
            let first = sheet.bands[bands.start];
            let is_claimed = |band: sheet::Band| {
                band.object.filter(|&at| sheet.objects[at as usize].board().is_some())
            };
            // A text of nothing but a few numbers is a very small tour, or a very short one.
            let remark = Remark::of(sheet, &sheet.bands[bands.clone()])
                .filter(|_| passages.len() > 1 && is_claimed(first).is_none());
            match (remark, self.tours.last_mut()) {
                // One number under words is the answer to a prompt, or a figure such as a time.
                (Some(remark), _)
                    if remark.is_one_number()
                        && first.gap == PROSE
                        && sheet.skipped.first().is_some_and(|&line| line < first.first_line) =>
                {
                    sheet.skipped.push(first.first_line);
                }
                (Some(remark), _) => remarks.push((bands, remark)),
                // The moves and the grid of one JSON object are one tour.
                (None, Some((last, _)))
                    if is_claimed(first).is_some()
                        && is_claimed(first) == is_claimed(sheet.bands[last.start])
                        && last.end == bands.start =>
                {
                    last.end = bands.end;
                }
                (None, _) => {
                    self.tours.push((bands, remarks.drain(..).map(|(_, remark)| remark).collect()));
                }
            }
        }
        match self.tours.last_mut() {
            Some((_, beside)) => beside.extend(remarks.into_iter().map(|(_, remark)| remark)),
            None => self.tours.extend(remarks.into_iter().map(|(bands, _)| (bands, Vec::new()))),
        }
    }

    /// Each tour, or why it cannot be read. There is at least one item.
    pub fn tours(
        &self,
        hints: &Hints,
    ) -> impl Iterator<Item = Result<WrittenTour<'_>, Unreadable>> {
        let failure = self.sheet.failure.clone().map(|(_, why)| why).or_else(|| {
            let why = if self.sheet.skipped.is_empty() {
                "the answer is empty"
            } else {
                "no line holds a tour"
            };
            self.tours.is_empty().then(|| Unreadable::Layout(why.to_owned()))
        });
        let tour = |(bands, remarks): &(Range<usize>, Vec<Remark>)| {
            WrittenTour::read(&self.sheet, &self.sheet.bands[bands.clone()], remarks.clone(), hints)
        };
        self.tours.iter().map(tour).chain(failure.map(Err))
    }

    /// How many tours were found.
    pub fn count(&self) -> usize {
        self.tours.len()
    }

    /// The lines of prose that belong with item `index` of [`Page::tours`]: those since the tour
    /// before it, and for the last item all the rest.
    pub fn skipped(&self, index: usize) -> &[u64] {
        let skipped = &self.sheet.skipped;
        let items = self.tours.len() + usize::from(self.sheet.failure.is_some());
        let up_to = |index: usize| match self.tours.get(index).filter(|_| index + 1 < items) {
            Some((bands, _)) => {
                skipped.partition_point(|&line| line <= self.sheet.bands[bands.end - 1].last_line)
            }
            None => skipped.len(),
        };
        &skipped[index.checked_sub(1).map_or(0, up_to)..up_to(index)]
    }

    /// The line at which reading was given up, because the text only repeats itself.
    pub fn stopped(&self) -> Option<u64> {
        self.sheet.stopped
    }
}
