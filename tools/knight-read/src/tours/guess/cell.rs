//! The cells of a text, and the gaps between them.

use std::ops::Range;

use itertools::Itertools;

use crate::tours::hints::Pair;

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Number(i32),
    /// A chess square's file and rank, from 1.
    Square(u16, i32),
    /// One letter, in lower case.
    Letter(u8),
    /// A usual mark for a square without a step, such as `.` or `None`.
    Blank,
    /// `#`.
    Hole,
    /// Any other symbol, or digits that are no whole number, such as `1S` or `12.5`.
    Odd,
    /// A cell of separated values with nothing in it.
    Empty,
    /// A piece of a broken border, as in `--- --- ---`.
    Rule,
}

impl Value {
    pub fn number(self) -> Option<i32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub fn square(self) -> Option<Pair> {
        if let Self::Square(file, rank) = self { Some((file.into(), rank)) } else { None }
    }

    /// A number that differs between most values.
    pub fn code(self) -> i32 {
        self.square().map_or(self.number().unwrap_or(-1), |(file, rank)| file ^ (rank << 16))
    }

    /// Whether it only frames or pads other cells.
    pub fn is_hollow(self) -> bool {
        matches!(self, Self::Empty | Self::Rule)
    }
}

/// A number, a square or a mark. Words are not cells: they only widen the gaps.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub value: Value,
    pub line: u32,
    /// What stands between it and the cell before.
    pub gap: Gap,
    /// The words on its line, or else on the nearest line above that has any.
    pub heading: Heading,
    /// Whether the latest names of the two axes had the row first.
    pub rows_first: bool,
}

impl Cell {
    /// A hash of the words on its line, if there are any.
    pub fn words(&self) -> Option<u32> {
        (self.heading.line == self.line).then_some(self.heading.hash)
    }
}

/// The words of a line. They are compared with other lines' words, but never interpreted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    pub line: u32,
    pub hash: u32,
}

/// What stands between two cells. The fields go from the strongest divider to the weakest, so the
/// greater gap is the likelier place for a tour to end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    /// Whether a line has other words than the line before.
    pub has_new_words: bool,
    pub has_word: bool,
    pub blank_lines: u8,
    pub line_ends: u8,
    /// Brackets, colons and semicolons.
    pub brackets: u8,
}

/// Calls `read` on `range`, on its parts, on theirs, and so on, but not within what `read` takes by
/// returning `true`. `gap` gives the gap before an item.
///
/// The parts lie between the widest gaps. A gap that is no wider than its neighbours is only double
/// spacing, and does not count.
pub fn descend(
    range: Range<usize>,
    gap: &impl Fn(usize) -> Gap,
    read: &mut impl FnMut(Range<usize>) -> bool,
) {
    if range.is_empty() || read(range.clone()) {
        return;
    }
    let inner = range.start + 1..range.end;
    let widest = inner.clone().map(gap).max();
    let is_narrower = |at: usize| inner.contains(&at) && Some(gap(at)) < widest;
    let is_cut = |&at: &usize| !is_narrower(at) && (is_narrower(at - 1) || is_narrower(at + 1));
    let ends = [range.start].into_iter().chain(inner.clone().filter(is_cut)).chain([range.end]);
    for (start, end) in ends.tuple_windows().filter(|&(start, end)| end - start < range.len()) {
        descend(start..end, gap, read);
    }
}

/// Cuts the `range` of `cells` at every gap that `is_cut`.
pub fn runs(cells: &[Cell], range: Range<usize>, is_cut: fn(Gap) -> bool) -> Vec<Range<usize>> {
    let mut end = range.start;
    let runs = cells[range].chunk_by(|_, next| !is_cut(next.gap));
    runs.map(|run| {
        end += run.len();
        end - run.len()..end
    })
    .collect()
}

/// Whether `values` are labels: three or more numbers or letters that count from 0, 1 or `a`, in
/// either direction, with perhaps a mark in each corner.
pub fn are_labels(values: impl Iterator<Item = Value> + Clone) -> bool {
    let letter =
        |value| if let Value::Letter(it) = value { Some((it - b'a').into()) } else { None };
    let solid = values.filter(|value| !value.is_hollow());
    [Value::number, letter].into_iter().any(|kind: fn(Value) -> Option<i32>| {
        let labels = solid.clone().filter_map(kind);
        let step = labels.clone().tuple_windows().map(|(a, b)| b.wrapping_sub(a)).all_equal_value();
        matches!((step, labels.clone().min()), (Ok(1 | -1), Some(0 | 1)))
            && labels.count() + 2 >= solid.clone().count().max(5)
    })
}
