//! One reading of some cells, with all that is needed to weigh it against others.

use std::mem::replace;
use std::ops::{Range, RangeInclusive};

use super::cell::{Cell, Gap, Heading};
use super::{Sheet, leftovers};
use crate::report::{ErrorKind, ReadError};
use crate::tours::written::Evidence;
use crate::tours::{Body, Hints, WrittenTour};

/// Fewer moves than this come about by chance.
pub const FEWEST_MOVES: usize = 5;

pub struct Found {
    pub tour: WrittenTour,
    pub evidence: Evidence,
    /// Whether the evidence is enough for a verdict.
    pub is_believed: bool,
    /// The cells and the lines that it takes.
    pub range: Range<usize>,
    pub lines: RangeInclusive<u64>,
    /// The gap before it, and the widest gap within it.
    pub lead: Gap,
    pub widest_gap: Gap,
    /// The words that head it, and those on its first and on its last line.
    pub heading: Heading,
    pub words: [Option<u32>; 2],
}

impl Found {
    /// The reading of the `range` of `cells` as `body`.
    pub fn new(body: Body, cells: &[Cell], range: Range<usize>, hints: &Hints) -> Self {
        let (first, last) = (cells[range.start], cells[range.end - 1]);
        let mut evidence @ Evidence { moves, faults, gaps, .. } = body.evidence(hints);
        evidence.is_whole &= moves >= FEWEST_MOVES || hints.free() == Some(moves + 1);
        // Pairing the numbers wrongly still makes about half the moves legal, so a list needs more.
        let majority = if matches!(body, Body::List(_)) { 4 * faults } else { faults + gaps + 1 };
        let lines = first.line.into()..=last.line.into();
        Self {
            tour: WrittenTour::new(body, Some(lines.clone())),
            evidence,
            is_believed: evidence.is_whole || moves >= majority.max(FEWEST_MOVES),
            widest_gap: cells[range.clone()]
                .iter()
                .skip(1)
                .map(|it| it.gap)
                .max()
                .unwrap_or_default(),
            range,
            lines,
            lead: first.gap,
            heading: first.heading,
            words: [first.words(), last.words()],
        }
    }

    /// A `tour` of plain lines that come after all that is on the `sheet`. It may be very long, so
    /// its moves are not counted.
    pub fn plain(tour: WrittenTour, sheet: &mut Sheet, hints: &Hints) -> Self {
        let line_end = Gap { line_ends: 1, ..Gap::default() };
        Self {
            evidence: Evidence { is_whole: tour.body.is_full(hints), ..Evidence::default() },
            is_believed: true,
            range: sheet.cells.len()..sheet.cells.len(),
            lines: tour.lines.clone().unwrap_or(0..=0),
            tour,
            lead: replace(&mut sheet.gap, line_end),
            widest_gap: line_end,
            heading: sheet.heading,
            words: [None; 2],
        }
    }

    /// Keeps any verdict from being given, for this reason unless there is one already.
    pub fn doubt(&mut self, line: impl Into<u64>, why: impl Into<String>) {
        self.tour.doubt.get_or_insert(ReadError::new(ErrorKind::Layout, line.into(), why));
    }

    /// Whether it is a whole tour, or a faulty one with nothing doubtful above it among the `cells`.
    pub fn is_clear(&self, cells: &[Cell], hints: &Hints) -> bool {
        let above = leftovers::doubt(None, &cells[..self.range.start], Some(self), hints);
        self.evidence.is_whole || (self.is_believed && above.is_none())
    }

    /// Whether it is an unfinished grid that has no step but those of `next`. Under the same title as
    /// that, as in `Case 1` and `Case 2`, it is a tour that failed.
    pub fn shows_part_of(&self, next: &Self, hints: &Hints) -> bool {
        let Body::Grid(grid) = &self.tour.body else { return false };
        let is_other_case = self.heading != next.heading && self.heading.hash == next.heading.hash;
        let is_attempt = self.evidence.moves > 0 && !next.evidence.is_whole;
        if self.evidence.is_whole || !next.is_believed || is_attempt || is_other_case {
            return false;
        }
        let board = next.tour.body.board(hints);
        let shown = grid.board.squares().zip(&grid.cells);
        let clues = shown.filter(|&(at, &number)| number > 0 && !hints.is_blocked(grid.board, at));
        let order: Vec<_> = match &next.tour.body {
            // It may be a few rows of a board whose holes are left empty.
            _ if grid.board != board => return clues.map(|it| it.1).all(|&number| number == 1),
            Body::Grid(solved) => solved.numbered().into_iter().map(|it| it.1).collect(),
            Body::List(list) => list.squares(board).collect(),
        };
        // The grid cannot show whether it counts from 0 or from 1.
        let agrees =
            |first| clues.clone().all(|(at, &it)| order.get(it as usize - first) == Some(&at));
        agrees(0) || agrees(1)
    }
}
