//! A tour as a grid of step numbers.

use itertools::Itertools;
use knight_core::{Board, Square};

use super::Hints;
use super::written::Evidence;

/// The cell of a `#`, or of JSON's `null`.
pub const HOLE: i32 = i32::MIN;
/// The cell of any other mark. A negative number shows no step either.
pub const BLANK: i32 = -1;

/// Each square's step, as a text gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepGrid {
    /// The grid's own size.
    pub board: Board,
    pub(super) cells: Vec<i32>,
    /// The number of the first step.
    pub first_number: u32,
    /// The index of the 0 that is the first step. Any other 0 is a square without a step.
    zero: Option<usize>,
    /// Whether its labels put a1 at the top.
    pub ranks_run_down: bool,
}

impl StepGrid {
    /// Unless the `hints` say otherwise, it counts from 0 if it has just one 0, a move from its 1.
    pub(super) fn new(cells: Vec<i32>, width: usize, hints: &Hints) -> Self {
        let board = Board::new(width as u32, (cells.len() / width) as u32).expect("it has cells");
        let square = |index: usize| Square::new((index % width) as u32, (index / width) as u32);
        let showing = |number: i32| {
            let places = cells.iter().positions(move |&cell| cell == number);
            places.filter(|&at| !hints.is_blocked(board, square(at)))
        };
        let mut zero = None;
        if hints.first_number != Some(1) && cells.contains(&0) {
            let one = showing(1).next();
            let leads_on =
                |&at: &usize| one.is_none_or(|one| hints.piece.attacks(square(at), square(one)));
            zero = match hints.first_number {
                Some(_) => showing(0).find(leads_on).or(showing(0).next()),
                None => showing(0).exactly_one().ok().filter(leads_on),
            };
        }
        let first_number = hints.first_number.unwrap_or(zero.is_none().into());
        Self { board, cells, first_number, zero, ranks_run_down: false }
    }

    /// If `start` shows 1, takes any 0 for a square that was not visited.
    pub fn count_from_one_at(&mut self, start: Square) {
        if self.board.index_of(start).is_some_and(|at| self.cells[at] == 1) {
            (self.first_number, self.zero) = (1, None);
        }
    }

    /// Each square's step, counted from 0, row by row. `None` where it shows no step.
    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = Option<u64>> + Clone {
        let (first, zero) = (u64::from(self.first_number), self.zero);
        self.cells.iter().enumerate().map(move |(index, &cell)| match cell {
            1.. => Some(cell as u64 - first),
            _ => (Some(index) == zero).then_some(0),
        })
    }

    /// The steps with their squares, in the order of their numbers.
    #[must_use]
    pub fn numbered(&self) -> Vec<(u64, Square)> {
        let all = self.steps().zip(self.board.squares());
        all.filter_map(|(step, square)| Some((step?, square))).sorted_unstable().collect()
    }

    /// The squares that show `#`, in order.
    #[must_use]
    pub fn holes(&self) -> Vec<Square> {
        let all = self.board.squares().zip(&self.cells);
        all.filter(|&(_, &cell)| cell == HOLE).map(|(square, _)| square).collect()
    }

    /// Whether it lacks the step with this `number`, and has one next to it.
    pub(super) fn lacks(&self, number: i32) -> bool {
        let has = |number: i32| number > 0 && self.cells.contains(&number);
        number > 0 && !has(number) && (has(number - 1) || has(number.saturating_add(1)))
    }

    pub(super) fn is_full(&self, hints: &Hints) -> bool {
        let count = |wanted: fn(i32) -> bool| self.cells.iter().filter(|&&it| wanted(it)).count();
        let steps = count(|cell| cell > 0) + usize::from(self.zero.is_some());
        let holes = match hints.board {
            Some(board) if board == self.board => hints.blocked.len(),
            _ => count(|cell| cell == HOLE),
        };
        steps > 0 && steps + holes == self.cells.len()
    }

    pub(super) fn evidence(&self, hints: &Hints) -> Evidence {
        let numbered = self.numbered();
        let gaps = usize::from(numbered.first().is_some_and(|first| first.0 > 0));
        let mut evidence = Evidence { gaps, ..Evidence::default() };
        for (&(before, from), &(step, to)) in numbered.iter().tuple_windows() {
            match step - before {
                1 if hints.piece.attacks(from, to) => evidence.moves += 1,
                0 | 1 => evidence.faults += 1,
                _ => evidence.gaps += 1,
            }
        }
        evidence
    }
}
