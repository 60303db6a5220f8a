//! Cuts a sheet into passages, each of which is one tour or a remark beside one.
//!
//! Prose always cuts. A gap that is wider than is usual between the rows cuts only if what follows
//! starts anew, since a blank line may also stray into the middle of a tour.

use std::ops::Range;

use itertools::Itertools;

use super::Hints;
use super::cell::Cell;
use super::labels::{is_label_row, shows_step_one};
use super::shape::{Extent, looks_like_coordinates, square};
use super::sheet::{Band, Entries, LONG_ROW, PROSE, Sheet};

/// The most numbers in a remark: a size and a start.
pub const MAX_REMARK: usize = 4;

/// Drops each row of marks that is not as wide as a row of numbers next to it, and returns their
/// lines. Such a row underlines a title or frames a grid.
pub fn drop_ornaments(bands: &mut Vec<Band>) -> Vec<u64> {
    let is_marks = |band: &Band| band.entries == Entries::Marks;
    if !bands.iter().any(is_marks) {
        return Vec::new();
    }
    let runs = bands.chunk_by(|a, b| is_marks(a) == is_marks(b)).collect_vec();
    let (mut kept, mut dropped, mut gap) = (Vec::new(), Vec::new(), 0_u32);
    for (index, run) in runs.iter().enumerate() {
        let above = index.checked_sub(1).and_then(|index| runs[index].last());
        let below = runs.get(index + 1).map(|run| &run[0]);
        let mut beside = above
            .filter(|_| run[0].gap != PROSE)
            .into_iter()
            .chain(below.filter(|below| below.gap != PROSE));
        let widths = [beside.next(), beside.next()].map(|band| band.map(|band| band.width));
        for band in *run {
            gap = gap.saturating_add(band.gap);
            if is_marks(band) && !widths.contains(&Some(band.width)) {
                dropped.extend([band.first_line, band.last_line]);
                gap = gap.saturating_add(1);
            } else {
                kept.push(Band { gap: std::mem::take(&mut gap), ..*band });
            }
        }
    }
    *bands = kept;
    dropped
}

/// The passages of `sheet`, as ranges of its bands.
pub fn passages(sheet: &Sheet, hints: &Hints) -> Vec<Range<usize>> {
    let is_chess = |band: &Band| band.entries == Entries::Squares;
    let mut passages = Vec::new();
    let mut start = 0;
    for block in sheet.bands.chunk_by(|a, b| b.gap != PROSE && is_chess(a) == is_chess(b)) {
        let usual = usual_gap(block);
        let paragraphs =
            block.chunk_by(|a, b| b.gap <= usual && !is_whole_list(sheet, a, hints)).collect_vec();
        let mut so_far: Option<Progress> = None;
        for (index, paragraph) in paragraphs.iter().enumerate() {
            let end = start + paragraph.len();
            // A lone paragraph is by far the most common, and needs no look at its cells.
            let next = (paragraphs.len() > 1).then(|| Progress::of(sheet, paragraph));
            let gap_below = paragraphs.get(index + 1).map_or(PROSE, |below| below[0].gap);
            match (so_far.as_mut(), next, passages.last_mut()) {
                (Some(so_far), Some(next), Some(Range { end: last_end, .. }))
                    if so_far.goes_on_with(&next, sheet, hints, paragraph[0].gap <= gap_below) =>
                {
                    so_far.extend(&next);
                    *last_end = end;
                }
                (_, next, _) => {
                    so_far = next;
                    passages.push(start..end);
                }
            }
            start = end;
        }
    }
    passages
}

/// The median gap between the rows of `block`, with a lean to 0.
fn usual_gap(block: &[Band]) -> u32 {
    let gaps =
        block[1..].iter().map(|band| (band.gap, band.rows)).chain([(0, 1)]).sorted().collect_vec();
    let mut left = (gaps.iter().map(|&(_, rows)| rows).sum::<usize>()).div_ceil(2);
    let reaches_middle = |&&(_, rows): &&(u32, usize)| {
        left = left.saturating_sub(rows);
        left == 0
    };
    gaps.iter().find(reaches_middle).map_or(0, |&(gap, _)| gap)
}

/// Whether `band` is one line that lists as many squares as their board has.
fn is_whole_list(sheet: &Sheet, band: &Band, hints: &Hints) -> bool {
    // A grid's first two numbers, taken as a square, nearly always show at once that it is none.
    let cells = &sheet.cells[band.range()];
    band.width >= LONG_ROW
        && cells[..2].iter().all(|cell| (cell.positive() as usize) < band.width)
        && Progress::of(sheet, &[*band]).fills_its_board(hints)
}

/// What must be known of some rows to tell whether others go on from them.
struct Progress {
    cells: Range<usize>,
    /// Of the last row.
    width: usize,
    is_list: bool,
    is_labels: bool,
    has_step_one: bool,
    extent: Extent,
}

impl Progress {
    fn of(sheet: &Sheet, bands: &[Band]) -> Self {
        let (first, last) = (bands[0], bands[bands.len() - 1]);
        let cells = first.start..last.range().end;
        let all = &sheet.cells[cells.clone()];
        let is_chess = last.entries == Entries::Squares;
        let is_list = is_chess || last.width == 2 || looks_like_coordinates(all);
        let is_labels = !is_list && bands.len() == 1 && last.rows == 1 && is_label_row(all);
        let has_step_one = if is_list {
            all.contains(&Cell::of_number(1))
        } else {
            shows_step_one(bands, &sheet.cells)
        };
        Self { cells, width: last.width, is_list, is_labels, has_step_one, extent: Extent::of(all) }
    }

    fn extend(&mut self, next: &Self) {
        self.extent = self.extent.join(next.extent);
        self.cells.end = next.cells.end;
        self.has_step_one |= next.has_step_one;
        (self.width, self.is_labels) = (next.width, false);
    }

    fn fills_its_board(&self, hints: &Hints) -> bool {
        let free = hints
            .board
            .map_or(self.extent.area(), |board| board.area() - hints.blocked.len() as u64);
        self.is_list && self.cells.len() as u64 / 2 >= free
    }

    /// `is_nearer` says that `next` is no farther from these rows than from those below it.
    fn goes_on_with(&self, next: &Self, sheet: &Sheet, hints: &Hints, is_nearer: bool) -> bool {
        if self.is_labels || next.is_labels {
            return !self.is_list && !next.is_list && (self.is_labels || is_nearer);
        }
        if self.is_list && next.is_list {
            let visited = || sheet.cells[self.cells.clone()].rchunks(2).map(square);
            let first = square(&sheet.cells[next.cells.clone()][..2]);
            // A single square may be the start again.
            let starts_anew = || {
                next.cells.len() > 2 && self.fills_its_board(hints) && visited().contains(&first)
            };
            return visited().next().is_some_and(|last| hints.piece.attacks(last, first))
                && !starts_anew();
        }
        let is_remark =
            self.cells.len().min(next.cells.len()) <= MAX_REMARK && self.width != next.width;
        let may_be_ragged = !hints.blocked.is_empty();
        !(self.has_step_one && next.has_step_one)
            && ((self.is_list == next.is_list && !is_remark) || may_be_ragged)
    }
}
