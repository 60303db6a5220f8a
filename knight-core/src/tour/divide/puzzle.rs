//! A path that is wanted over a small rectangle, and the order in which its ends are tried.
//!
//! A search that goes wrong early can take for ever, while a fresh one usually succeeds at once.
//! So each attempt has a budget, and the attempts go round the possible last squares with growing
//! budgets. The search is complete all the same: a last square is dropped only by an attempt that
//! tried every way within its budget.

use alloc::vec::Vec;

use super::backtrack::{Attempt, Backtracker};
use super::frame::{Door, Rectangle};
use crate::Square;
use crate::tour::existence::is_inner;

/// The first budget, in moves for each square: enough to go straight through and then mend the
/// last stretch, which is all that most attempts need.
const FIRST_BUDGET: u64 = 2;

/// Each round adds 1/16 to the budget. Slow growth keeps a run of bad luck cheap, and any growth
/// makes the search complete. With these two numbers, no hub takes a millisecond.
const GROWTH_DIVISOR: u64 = 16;

/// A path from `start` over every square of `area`.
///
/// If `area` is four wide, the path covers only the half that holds `start`. Every move that
/// touches an outer square stays within its half, and only moves between inner squares cross over:
///
/// ```text
///   outer   A B A B A B
///   inner   A B A B A B
///   inner   B A B A B A
///   outer   B A B A B A
/// ```
#[derive(Clone, Copy)]
pub(super) struct Puzzle {
    pub(super) area: Rectangle,
    pub(super) start: Square,
    /// A move that the path must make, corner first.
    pub(super) one_way: Option<Door>,
    /// Chooses among moves that look equally good.
    pub(super) seed: u64,
}

impl Puzzle {
    /// A path whose last square passes `may_end`, or `None` if there is none.
    pub(super) fn solve(self, may_end: &dyn Fn(Square) -> bool) -> Option<Vec<Square>> {
        let half = |square: Square| square.is_even() == self.is_inner(square);
        let squares =
            self.area.squares_where(|at| !self.is_four_wide() || half(at) == half(self.start));
        // Every move changes colour, so the length settles the last square's.
        let ends_even = self.start.is_even() == (squares.len() % 2 == 1);
        let mut ends = squares.clone();
        ends.retain(|&end| {
            end.is_even() == ends_even && (end != self.start || squares.len() == 1) && may_end(end)
        });

        let mut backtracker = Backtracker::new(self, &squares);
        let mut budget = FIRST_BUDGET * squares.len() as u64;
        while !ends.is_empty() {
            let mut undecided = Vec::new();
            for end in ends {
                match backtracker.attempt(end, budget) {
                    Attempt::Found => return Some(backtracker.path),
                    Attempt::OutOfBudget => undecided.push(end),
                    Attempt::Impossible => {}
                }
            }
            ends = undecided;
            budget += budget.div_ceil(GROWTH_DIVISOR);
        }
        None
    }

    pub(super) fn is_four_wide(self) -> bool {
        self.area.width().min(self.area.height()) == 4
    }

    /// Whether `square` is in one of the two middle lines of an area four wide. So short a side is
    /// never cut into blocks, so it starts at 0.
    pub(super) fn is_inner(self, square: Square) -> bool {
        is_inner(if self.area.height() == 4 { square.y } else { square.x })
    }
}
