//! The rule of doubt: what may keep a verdict from standing.

use std::ops::RangeInclusive;

use knight_core::{Board, Square};

use super::passage::{Pair, Rows};

/// What a check of a tour came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is a tour, as asked.
    Right,
    /// It has a fault that more steps could mend, such as squares left or the wrong start.
    Short,
    /// It is wrong, but right with row and column the other way round.
    Turned,
    /// It has a fault between its steps.
    Faulty,
    /// It is a puzzle, which is not checked and may lack any steps.
    Unfinished,
}

/// Another way to read a text, or a part of it that was not checked.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// The outcomes that it leaves uncertain.
    pub(super) of: &'static [Outcome],
    /// It names the line.
    pub what: String,
    /// How to settle it.
    pub advice: String,
}

pub const IF_RIGHT: &[Outcome] = &[Outcome::Right];
pub const IF_ROW_IS_LOST: &[Outcome] = &[Outcome::Short, Outcome::Unfinished];
pub const IF_TAKEN: &[Outcome] = &[Outcome::Right, Outcome::Unfinished];
pub const IF_RIGHT_OR_SHORT: &[Outcome] = &[Outcome::Right, Outcome::Short];
pub const IF_SHORT: &[Outcome] = &[Outcome::Short];
pub const IF_WRONG: &[Outcome] = &[Outcome::Short, Outcome::Turned, Outcome::Faulty];

impl Doubt {
    pub(super) fn new(of: &'static [Outcome], what: String, advice: impl Into<String>) -> Self {
        Self { of, what, advice: advice.into() }
    }

    /// About a `line` that may be no part of the tour which starts on `first_line`.
    pub(super) fn beside(of: &'static [Outcome], what: String, line: u64, first_line: u64) -> Self {
        if line < first_line {
            Self::new(of, what, format!("if it is a title, give --skip {line}"))
        } else {
            Self::new(of, what, "if it is no part of the tour, remove it")
        }
    }
}

/// A line with words, or a few bare numbers, beside a tour.
#[derive(Clone, Debug)]
pub struct Aside {
    pub lines: RangeInclusive<u64>,
    /// With two for each chess square.
    pub numbers: Vec<i32>,
    pub is_chess: bool,
    /// How many cells it has, if it is shaped like a row: most are numbers or single symbols.
    pub width: Option<usize>,
    /// How many cells stand in a row beside its words, if several of them are marks.
    pub marks: Option<usize>,
    /// The squares that it ends with, which may be the first of a list below.
    pub squares: Vec<Pair>,
    pub action: Option<Action>,
    /// Whether one of its words may be a square or a coordinate with a stray letter.
    pub is_mistyped: bool,
}

/// What words say of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// As in `Start at a3`.
    Starts,
    /// As in `Back to a3`.
    Moves,
}

impl Aside {
    pub fn of_numbers(lines: RangeInclusive<u64>, numbers: Vec<i32>) -> Self {
        let (width, marks, squares, action, is_chess, is_mistyped) = Default::default();
        Self { lines, numbers, is_chess, width, marks, squares, action, is_mistyped }
    }

    pub fn of_rows(rows: Rows) -> Self {
        let numbers = rows.cells.iter().filter_map(|cell| cell.number()).collect();
        Self { is_chess: rows.is_chess, ..Self::of_numbers(rows.lines(), numbers) }
    }

    /// Whether it is true of a tour: its size or a count of its steps or moves, its start, the one
    /// and then the other, or both its ends.
    pub fn is_true_of(&self, board: Board, ends: [Square; 2], steps: RangeInclusive<u64>) -> bool {
        let (width, height) = (board.width() as i32, board.height() as i32);
        let either_way = |numbers: &[i32], a, b| numbers == [a, b] || numbers == [b, a];
        let is_at = |numbers: &[i32], square: Square| {
            let (x, y) = (square.x as i32, square.y as i32);
            let (next_x, next_y) = (x.wrapping_add(1), y.wrapping_add(1));
            if self.is_chess {
                numbers == [next_x, height.wrapping_sub(y)] || numbers == [next_x, next_y]
            } else {
                either_way(numbers, x, y) || either_way(numbers, next_x, next_y)
            }
        };
        let is_size = |numbers: &[i32]| match *numbers {
            [number] => [number; 2] == [width, height] || steps.contains(&(number as u64)),
            _ => !self.is_chess && either_way(numbers, width, height),
        };
        let (front, place) = self.numbers.split_at(self.numbers.len().saturating_sub(2));
        is_size(&self.numbers)
            || (is_at(place, ends[0]) && (front.is_empty() || is_size(front)))
            || (is_at(front, ends[0]) && is_at(place, ends[1]))
    }
}
